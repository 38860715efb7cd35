"""What is done to the blocks once they are one mass: the weather carves it, and hummocks grow on it."""

import math

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng
from voxolith_engine.kernels import kernel
from voxolith_genkit import Floats

from ._beds import Beds, bed_thickness
from ._carving import FAR
from ._hummocks import raise_hummocks
from ._stones import Stones
from .params import RockForm

_LEAST_RECESS = 1.0  # design units: less would fall between the voxels
_BED_JOINT = 1.6  # design units wide, with no scour
_WORN_EDGE, _SCOURED_EDGE = 0.2, 0.3  # the most radius that wear and scour give a ledge's edges, over its thickness
_NARROWEST_BLOCK = 7.0  # design units
_RUNNEL_WIDTH, _NARROWEST_RUNNEL = 4.5, 7.0  # in depths, and in design units
_PIT_RADIUS = (0.018, 0.05)  # of the size
_ROOM_FOR_PITS = 40 * 40  # a size squared: as many pits would crumble a smaller stone
_SWARMS, _SWARMING = 4, 0.1  # across the rock, and how much they count against chance
_OPENING_RISE, _HIGHEST_OPENING = 1.36, 0.72  # of the stone's height: over the opening's share, and at most
_SPRINGING = 0.42  # of the opening's height: where it is widest
_OPENING_STRAY, _OPENING_SKEW = 0.3, 0.22  # of the legs' width, and its most lean
_OPENING_RAGGEDNESS, _OPENING_BAYS = 0.13, 2.2  # of the opening's half width, and how many to that
_GULLY_AT, _GULLY_WIDTH, _GULLY_FLARE = (0.1, 0.35), 0.04, 0.22  # of the stone's half width twice, and a slope
_LIP = 0.45  # the radius to which the lips of an arch or a gully are worn, of the stone's half depth
_NOTCH, _NOTCH_TOP = (0.5, 0.9, 1.0, 0.8, 0.3, 0.0), 0.45  # its depths from the ground up, to this share of the height
_IN_THE_LEE = 0.1  # of those depths
_BACK, _BACK_THICKNESS = (0.92, 0.74), 4  # of a wall's width and height, and in design units
_CORE = -0.75  # the distance at the voxels that are always kept


def sculpt(stones: Stones, beds: Beds, form: RockForm, rng: Rng) -> gk.Mass:
    """Sample the stones, and apply whatever the form asks for."""
    size, mass = stones.envelope.size, _eroded(stones, beds, form, rng)
    if form.hummocks:
        raise_hummocks(mass, stones, form, _plan(mass), rng.branch("hummocks"))
    if form.buttresses:
        _flatten_back(mass, stones)
    if form.pits:
        _dissolve_pits(mass, math.ceil(form.pits * min(size * size / _ROOM_FOR_PITS, 1)), size, rng.branch("pits"))
    # A ledge that ended a cell above the floor would count as standing on it, but not at finer scales.
    np.minimum(mass.distance[:, 0], mass.distance[:, 1], out=mass.distance[:, 0])
    return _with_core(mass)


def planed(mass: gk.Mass) -> gk.Mass:
    """Give a copy whose walls step by two voxels. By ones, a slanting wall is a rasp, and has twice the triangles."""
    copy = gk.Mass(mass.distance.copy(), mass.corner)
    _average_pairs(copy.distance)
    copy.labels[...] = mass.labels
    return _with_core(copy)


@kernel
def _average_pairs(distance: Floats) -> None:
    for x in range(0, distance.shape[0] - 1, 2):
        for y in range(distance.shape[1]):
            near, far = distance[x, y], distance[x + 1, y]
            for pair in range(len(near) // 2):
                z, beside = np.uint64(2 * pair), np.uint64(2 * pair + 1)
                mean = ((near[z] + far[z]) + (near[beside] + far[beside])) * np.float32(0.25)
                near[z] = near[beside] = far[z] = far[beside] = mean


def _eroded(stones: Stones, beds: Beds, form: RockForm, rng: Rng) -> gk.Mass:
    """Make the largest cuts first, so that the finer ones show on their walls."""
    size, lip = stones.envelope.size, _LIP * float(stones.envelope.radii[2])
    depths = (form.jut + form.recess) * form.has_worn_beds, form.fissure_depth * bool(form.fissures)
    mass = stones.carve(
        max(size * (max(depths) + form.runnels + form.undercut), lip * bool(form.opening or form.gully))
    )
    if form.opening:
        _cut_through(mass, _opening(mass, stones, form.opening, rng.branch("opening")), lip)
    if form.gully:
        _cut_through(mass, _gully(mass, stones, form.gully, rng.branch("gully")), lip / 2)
    if form.undercut:
        _undercut(mass, stones, form.undercut * size, rng.branch("undercut"))
    if form.fissures:
        spacing, way = max(form.fissures * size, _NARROWEST_BLOCK), 2 * rng.branch("lean").integer(0, 1) - 1
        lean = math.radians(form.fissure_lean_deg) * way
        joints = gk.Joints(spacing, form.fissure_width * size, form.jut * size, form.wear * size, lean)
        gk.open_joints(mass, joints, form.fissure_depth * size, rng.branch("fissures"), softness=stones.softness)
    if form.has_worn_beds:
        _wear_ledges(mass, stones, beds, form, rng.branch("ledges"))
    if form.runnels:
        depth = form.runnels * size
        spacing = max(_RUNNEL_WIDTH * depth, _NARROWEST_RUNNEL)
        gk.flute(mass, depth, spacing, rng.branch("runnels"), softness=stones.softness)
    return mass


def _plan(mass: gk.Mass) -> tuple[Floats, Floats]:
    x, z = (np.arange(mass.size[axis], dtype=np.float32) + (mass.corner[axis] + 0.5) for axis in (0, 2))
    return x[:, None].repeat(len(z), axis=1), z[None].repeat(len(x), axis=0)


def _elevation(mass: gk.Mass, stones: Stones) -> tuple[Floats, Floats]:
    """Give a column of each cell's x, and a row of its height over the floor."""
    x, y = (np.arange(mass.size[axis], dtype=np.float32) + (mass.corner[axis] + 0.5) for axis in (0, 1))
    return x[:, None], y + stones.ground


def _wear_ledges(mass: gk.Mass, stones: Stones, beds: Beds, form: RockForm, rng: Rng) -> None:
    """Undercut the beds. Steps are beds that are all hard."""
    size, dip = stones.envelope.size, math.radians(form.ledge_tilt_deg)
    thickness = bed_thickness(stones.envelope, form)
    x, y = _elevation(mass, stones)
    levels = (y[[0, -1]] * gk.cos(dip) - x[[0, -1]] * gk.sin(dip)) / thickness
    layers = beds.ledges(math.floor(levels.min()), math.ceil(levels.max()), form.fusing) * thickness
    layers -= stones.ground * gk.cos(dip)
    if not form.ledges:
        layers[:, 1] = layers[:, 0] - 1
    rounding = min(form.wear * size, _WORN_EDGE * thickness) + _SCOURED_EDGE * form.scour * thickness
    spacing, recess = max(form.block_length * size, _NARROWEST_BLOCK), max(form.recess * size, _LEAST_RECESS)
    joints = gk.Joints(spacing, _BED_JOINT * (1 - form.scour) * bool(form.ledges), form.jut * size, rounding)
    gk.undercut_beds(mass, layers, joints, recess, rng, dip=dip, scour=form.scour, softness=stones.softness)


def _undercut(mass: gk.Mass, stones: Stones, depth: float, rng: Rng) -> None:
    """Wear a notch round the foot, most on the windward side."""
    (x, z), wind = _plan(mass), gk.direction(rng.uniform(0, gk.TAU), math.pi / 2).tolist()
    exposure = gk.mix(_IN_THE_LEE, 1, gk.clamp(0.5 + (x * wind[0] + z * wind[2]) / stones.envelope.size))
    rise = (_elevation(mass, stones)[1] - stones.ground) / (_NOTCH_TOP * stones.height)
    notch = (depth * gk.interp(gk.clamp(rise[rise < 1]), _NOTCH)).astype(np.float32)
    foot, labels = mass.distance[:, : len(notch)], mass.labels[:, : len(notch)]
    foot += notch[:, None] * exposure[:, None].astype(np.float32) * stones.softness.astype(np.float32)[labels]


def _opening(mass: gk.Mass, stones: Stones, share: float, rng: Rng) -> Floats:
    """Give how far each `[x, y]` is inside an arch, which leans and is widest some way up."""
    (x, y), width = _elevation(mass, stones), float(stones.envelope.radii[0])
    half, rise = max(share * width, 1), max(min(_OPENING_RISE * share, _HIGHEST_OPENING) * stones.height, 1)
    spring, (stray, skew) = _SPRINGING * rise, rng.uniform(-1, 1, 2).tolist()
    across = (x - stray * _OPENING_STRAY * (width - half) - skew * _OPENING_SKEW * (y - spring)) / half
    up = (y - spring) / (rise - spring)
    inside: Floats = (1 - np.sqrt(across * across + up * up)) * min(half, rise - spring)
    return inside + gk.Noise(rng.bits()).signed((x, y), _OPENING_BAYS / half) * (_OPENING_RAGGEDNESS * half)


def _gully(mass: gk.Mass, stones: Stones, share: float, rng: Rng) -> Floats:
    """Give how far each `[x, y]` is inside a cleft that widens upward."""
    (x, y), width = _elevation(mass, stones), float(stones.envelope.radii[0])
    at, up = width * rng.uniform(*_GULLY_AT) * (2 * rng.integer(0, 1) - 1), y - (1 - share) * stones.height
    return np.minimum(_GULLY_WIDTH * width + _GULLY_FLARE * up - np.abs(x - at), up)


def _cut_through(mass: gk.Mass, inside: Floats, lip: float) -> None:
    """Take a hole out right along z, and round its lips."""
    mass.distance[inside >= FAR] = FAR
    near = np.nonzero((inside > -lip - FAR) & (inside < FAR))
    stone, hole = mass.distance[near] + np.float32(lip), inside[near][:, None].astype(np.float32) + np.float32(lip)
    outside = np.sqrt(np.square(np.maximum(stone, 0)) + np.square(np.maximum(hole, 0)))
    mass.distance[near] = np.minimum(outside + np.minimum(np.maximum(stone, hole), 0) - lip, FAR)


def _flatten_back(mass: gk.Mass, stones: Stones) -> None:
    """Cut a wall off at its back, and stop the joints that have opened right through it."""
    (x, y), (width, _, depth) = _elevation(mass, stones), stones.envelope.radii.tolist()
    back = 2 * round((-depth - mass.corner[2]) / 2)  # between two pairs of cells, in case the wall is planed
    sheet = mass.distance[..., max(back, 0) : back + _BACK_THICKNESS]
    outline = np.maximum(np.abs(x) - _BACK[0] * width, y - _BACK[1] * stones.height)
    np.minimum(sheet, np.maximum(outline, -1).astype(np.float32)[..., None], out=sheet)
    mass.cut(gk.Planes(np.array([(0.0, 0.0, -1.0)]), np.array([-back - mass.corner[2]], float)))


def _dissolve_pits(mass: gk.Mass, count: int, size: float, rng: Rng) -> None:
    """Scoop out a few large hollows and many small ones, in swarms."""
    skin = mass.to_volume(1).surface().point
    swarms = gk.Noise(rng.bits()).value(skin, _SWARMS / size) * _SWARMING + rng.random(len(skin.x))
    chosen = np.argsort(np.where(skin.y > 0, -swarms, 0), kind="stable")[:count]
    spread = rng.random(len(chosen))
    mass.hollow(skin.take(chosen).stacked(), size * gk.mix(*_PIT_RADIUS, spread * spread * spread))


def _with_core(mass: gk.Mass) -> gk.Mass:
    """Keep a few voxels at the origin, whatever is done to the smallest stone."""
    if not (mass.distance[:, 0] < 0).any():
        x, z = -mass.corner[0], -mass.corner[2]
        core = mass.distance[max(x - 1, 0) : max(x + 1, 0), 0, max(z - 1, 0) : max(z + 1, 0)]
        np.minimum(core, _CORE, out=core)
    return mass
