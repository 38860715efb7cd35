"""The three kinds of blade: a feather of leaflets, a pleated fan, and a paddle that the wind has torn."""

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng, check_working_memory

from . import roles as role
from ._leaves import DEGREE, Leaves, tones
from ._meshes import BYTES_PER_POINT, Meshes
from .params import LeafForm

_DOWN = np.array([0, -1.0, 0])
_HANDS = np.array([-1.0, 1.0])
_RIBS_FROM = 0.7  # voxels to a design unit
_SHORTEST_BLADE, _NARROWEST_PADDLE = (
    3.0,
    1.0,
)  # voxels: a blade that reaches less far from its midrib would only blur it

_MIDRIB_NODES, _MIDRIB_GIRTHS = np.arange(17) / 16, (2.0, 1.2, 0.9, 0.7, 0.5, 0.35, 0.1)
_MIDRIB_RADIUS = {"feather": 0.0075, "fan": 0.008, "paddle": 0.014}  # of the leaf's length
_MIDRIB_LIGHT, _MIDRIB_WEAR = (-0.25, 0.25), -0.5  # at its foot and its tip; and it withers last
_MIDRIB_SIDES = 4

_LEAFLET_NODES, _LEAFLET_WIDTHS = np.array([0, 0.25, 0.5, 0.75, 1]), np.array([0.55, 1, 0.9, 0.55, 0.02])
_LEAFLET_LENGTHS = (0.6, 0.92, 1.0, 0.97, 0.86, 0.68, 0.42)  # along the feather
_LEAFLET_SWEEP = (16, 22, 28, 36, 48, 72)  # degrees forward
_SWEEP_SCATTER, _LENGTH_SCATTER = 0.6, 0.3  # radians and a share, where the form's `scatter` is 1
_DEAD_SWEEP, _DEAD_SAG = 0.25, 0.3  # what a dead leaf adds
_LIFT_LOST, _SAG_BY_AGE = 0.6, (0.55, 1.3)  # the oldest leaf's share of the lift, and factors on the sag
_MIDDLE = 0.6  # of a leaflet or a ray: beyond this it is lighter than its leaf, and more worn
# How much lighter a patch is toward its leaflet's tip, toward its leaf's tip, and by chance.
_OUTWARD_LIGHT, _ALONG_LIGHT, _CHANCE_LIGHT, _CHANCE_WEAR = 0.45, 0.3, 0.2, 0.4
_UNDER_A_VOXEL = 0.98
_DOUBLED_UNDER = 3.0  # design units: leaflets this close hide those between them on the native grid

_RAYS, _FAN_ANGLE, _DEAD_FAN_ANGLE = 15, 2.0, 0.9  # and radians to each side
_RAY_NODES, _RAY_WIDTHS = np.array([0, 0.16, 0.32, 0.46, 0.64, 0.82, 1]), np.array([1, 1, 1, 1, 0.45, 0.18, 0.0])
_PLEAT, _CUP = 0.045, 0.16  # of the fan's radius
_FAN_NOD = (0.0, 0.0, 0.85, 0.9, 0.7)  # radians from the line of its stalk, by age: a level fan shows only its edge
_JOINED_TO = _RAY_NODES[3]  # of a ray's length
_SHORTER_AT_EDGE, _SHORTER_BY_CHANCE = 0.22, 0.16  # of the fan's radius
_MIDDLE_DIP, _RAY_SAG, _RAY_HANG = 0.3, 0.3, (0.3, 1.4)  # factors: on the cup, on the form's `sag`, and by chance
# How much lighter a ray is at each end than halfway, and then: halfway, on one side of its pleat, and by chance.
_ENDS_LIGHT, _HALFWAY_LIGHT, _PLEAT_LIGHT, _RAY_LIGHT, _TIP_WEAR = 0.55, -0.15, 0.13, 0.1, 1.5

_STRIPS, _STRIP_NODES = 22, np.array([0, 0.25, 0.5, 0.75, 0.93, 1])
_PADDLE_WIDTHS = (0.12, 0.62, 0.85, 0.95, 1.0, 1.0, 1.0, 0.98, 0.93, 0.84, 0.66, 0.1)
_TEAR_OPENING, _TORN_DROOP = 0.95, 0.75  # of a strip's width at the edge, and radians
_YOUNG_TEARS, _YOUNG_DROOP, _DEAD_WIDTH = 0.05, 0.2, 0.6  # factors
_RIPPLE, _RIPPLES, _RIPPLE_SHIFT = 0.1, 5, 9  # radians at the edge, how many, and radians from youngest to oldest
_PADDLE_SWEEP = 0.15  # forward, over the width
_VEIN_LIGHT, _FLAP_LIGHT, _EDGE_LIGHT, _EDGE_WEAR = 0.3, 0.15, 0.2, 0.8


def grow_blades(leaves: Leaves, form: LeafForm, health: float, rng: Rng) -> list[Meshes]:
    """Give the midribs, and the blades that they bear: `[leaves, sheets, ...]`, each about its leaf's foot."""
    grow = {"feather": _feathers, "fan": _fans, "paddle": _paddles}[form.blade]
    return [grow(leaves, form, health, rng), *_midribs(leaves, form, health)]


def _midribs(leaves: Leaves, form: LeafForm, health: float) -> list[Meshes]:
    """Give a green line, which is all of a leaf on the coarsest grids, and the pale rib that covers it on the rest."""
    t = _MIDRIB_NODES * (form.stalk if form.blade == "fan" else 1)
    radii = _MIDRIB_RADIUS[form.blade] * leaves.length[:, None] * gk.interp(t, _MIDRIB_GIRTHS)
    path, from_k = leaves.at(t)[0], leaves.from_k[:, None]
    roles = tones(leaves, health, gk.mix(*_MIDRIB_LIGHT, t[1:, None]), np.full(1, _MIDRIB_WEAR))
    rib = gk.tube_points(path, radii[..., None] * np.ones(_MIDRIB_SIDES + 1))
    return [
        Meshes(np.stack((path, path), axis=2)[:, None], roles, from_k),
        Meshes(rib[:, None], np.where(roles < role.LEAF_DEAD, role.MIDRIB, roles), np.maximum(from_k, _RIBS_FROM)),
    ]


def _feathers(leaves: Leaves, form: LeafForm, health: float, rng: Rng) -> Meshes:
    is_doubled, bearing = form.gap < _DOUBLED_UNDER, leaves.length * (1 - form.stalk)
    pairs = np.ceil(bearing / form.gap)[:, None] * (1 + is_doubled)
    from_tip = np.arange(int(pairs.max()) + 1).repeat(2)
    _check_room(leaves, len(from_tip) * 2 * len(_LEAFLET_NODES))
    hand, u = np.resize(_HANDS, len(from_tip))[:, None], np.maximum(1 - from_tip / pairs, 0)
    point, forward, side, up = leaves.at(gk.mix(form.stalk, 1, u))
    swing, flap, size = form.scatter * rng.uniform(-1, 1, (3, *u.shape))
    is_dead, is_between = leaves.is_dead[:, None], is_doubled & (from_tip % 2 == 1)
    sweep = gk.interp(u, _LEAFLET_SWEEP) * DEGREE + _SWEEP_SCATTER * swing + _DEAD_SWEEP * is_dead
    lift = form.lift * DEGREE * (1 - _LIFT_LOST * leaves.age[:, None]) + flap
    out = _turned(_turned(side * hand, up, lift), forward, sweep)
    length = form.width * leaves.length[:, None] * gk.interp(u, _LEAFLET_LENGTHS) * (1 + _LENGTH_SCATTER * size)
    sag = form.sag * gk.mix(*_SAG_BY_AGE, leaves.age[:, None]) + _DEAD_SAG * is_dead
    s = _LEAFLET_NODES[:, None]
    bent = gk.normalize(out[:, :, None] + _DOWN * sag[..., None, None] * s) * s
    spine = point[:, :, None] + bent * length[..., None, None]
    across = gk.normalize(forward - out * gk.dot(forward, out)[..., None])[:, :, None] * _LEAFLET_WIDTHS[:, None]
    points = spine[:, :, :, None] + across[:, :, :, None] * (_HANDS * form.leaflet_width / 2)[:, None]
    if is_doubled:
        points = _with_those_between(points)
    outward, chance = (_LEAFLET_NODES[1:] - _MIDDLE)[:, None], rng.uniform(-0.5, 0.5, (*u.shape, 1, 1))
    along = u[..., None, None] - 0.5
    light = _OUTWARD_LIGHT * outward + _ALONG_LIGHT * along + _CHANCE_LIGHT * chance
    roles = tones(leaves, health, light, outward + along + _CHANCE_WEAR * chance)
    from_k = np.maximum(leaves.from_k[:, None], _SHORTEST_BLADE / (form.width * leaves.length[:, None]))
    from_k = np.where(is_between, gk.FIRST_FINE, np.minimum(from_k, 1))
    return Meshes(points, roles * (from_tip <= pairs)[..., None, None], from_k)


def _with_those_between(points: gk.Vectors) -> gk.Vectors:
    """Move every second pair halfway between its neighbours, but within a voxel of one that the native grid has."""
    pairs = points.reshape(len(points), -1, 2, *points.shape[2:]).copy()
    outer, inner = pairs[:, :-1:2], pairs[:, 2::2]
    pairs[:, 1::2] = outer + np.clip((inner - outer) / 2, -_UNDER_A_VOXEL, _UNDER_A_VOXEL)
    return pairs.reshape(points.shape)


def _fans(leaves: Leaves, form: LeafForm, health: float, rng: Rng) -> Meshes:
    """Each ray is one pleat, joined to its neighbours for half its length."""
    _check_room(leaves, _RAYS * 3 * len(_RAY_NODES))
    hub, forward, side, up = (axis[:, :, None, None] for axis in leaves.at(np.array([form.stalk])))
    is_dead, fold = leaves.is_dead[:, None, None, None], np.array([-1.0, 0, 1])
    nod = np.where(is_dead, 0, gk.interp(leaves.age, _FAN_NOD)[:, None, None, None])
    forward, up = _turned(forward, up, -nod), _turned(up, forward, nod)
    ray, (size, hang) = (np.arange(_RAYS) * 2 / (_RAYS - 1) - 1)[:, None, None], rng.random((2, len(hub), _RAYS, 1, 1))
    s, widths = _RAY_NODES[:, None], _RAY_WIDTHS[:, None]
    angle = np.where(is_dead, _DEAD_FAN_ANGLE, _FAN_ANGLE) * (ray + fold * widths / (_RAYS - 1))
    free = np.maximum(s - _JOINED_TO, 0) / (1 - _JOINED_TO)
    reach = s * (1 - _SHORTER_AT_EDGE * ray * ray) * (1 - _SHORTER_BY_CHANCE * size * free)
    rise = s * (_PLEAT * (1 - np.abs(fold)) * widths + _CUP * (ray * ray - _MIDDLE_DIP * s) * np.where(is_dead, -1, 1))
    sag = _RAY_SAG * form.sag * free * free * gk.mix(*_RAY_HANG, hang)
    blade = _turned(forward, side, angle) * reach[..., None] + up * rise[..., None] + _DOWN * sag[..., None]
    radius = (leaves.length * (1 - form.stalk))[:, None, None, None, None]
    light = _ENDS_LIGHT * np.abs(s[1:] - 0.5) + _HALFWAY_LIGHT + _PLEAT_LIGHT * _HANDS + _RAY_LIGHT * (size - 0.5)
    roles = tones(leaves, health, light, _TIP_WEAR * (s[1:] - _MIDDLE) + size - 0.5)
    return Meshes(hub + blade * radius, roles, leaves.from_k[:, None])


def _paddles(leaves: Leaves, form: LeafForm, health: float, rng: Rng) -> Meshes:
    """Each half is strips from the midrib to the edge. Those between two tears hang together."""
    _check_room(leaves, 2 * _STRIPS * 2 * len(_STRIP_NODES))
    shape, age = (len(leaves.age), 2, _STRIPS), leaves.age[:, None, None]
    is_torn = rng.random(shape) < form.scatter * gk.mix(_YOUNG_TEARS, 1, age)
    flap = np.cumsum(is_torn).reshape(shape) + np.arange(shape[0] * 2).reshape(-1, 2, 1)
    hang = gk.hash01(rng.bits(), flap) * _TORN_DROOP * gk.mix(_YOUNG_DROOP, 1, age) + leaves.is_dead[:, None, None]
    s = _STRIP_NODES[:, None]
    opening = _TEAR_OPENING * is_torn[..., None, None] * s * (1, 0)
    u = (np.arange(_STRIPS)[:, None, None] + np.array([0, 1]) + opening) / _STRIPS
    at = leaves.at(gk.mix(form.stalk, 1, u).reshape(shape[0], -1))
    point, forward, side, up = (axis.reshape(*u.shape, 3) for axis in at)
    ripple = _RIPPLE * gk.sin(_RIPPLES * gk.TAU * u + _RIPPLE_SHIFT * age[..., None, None]) * s
    lift = (form.lift * DEGREE * (1 - age))[..., None, None] - (form.sag / 2 + hang[..., None, None]) * s + ripple
    out = _turned(side * _HANDS[:, None, None, None, None], up, lift) + _PADDLE_SWEEP * forward
    half = (form.width * leaves.length * np.where(leaves.is_dead, _DEAD_WIDTH, 1))[:, None, None, None, None]
    points = point + out * (half * gk.interp(u, _PADDLE_WIDTHS) * s)[..., None]
    veins, patches = (values.reshape(shape[0], -1, 1, 1) - 0.5 for values in (rng.random(shape), gk.hash01(flap)))
    is_edge = s[1:] == 1
    light = _VEIN_LIGHT * veins + _FLAP_LIGHT * patches + _EDGE_LIGHT * is_edge
    roles = tones(leaves, health, light, _EDGE_WEAR * is_edge + s[1:] - _EDGE_WEAR + patches)
    from_k = np.minimum(np.maximum(leaves.from_k, _NARROWEST_PADDLE / half.ravel()), 1)
    return Meshes(points.reshape(shape[0], -1, *points.shape[3:]), roles, from_k[:, None])


def _check_room(leaves: Leaves, points_each: int) -> None:
    check_working_memory(len(leaves.age) * points_each * BYTES_PER_POINT, f"{len(leaves.age):,} leaves")


def _turned(start: gk.Vectors, toward: gk.Vectors, angle: gk.Floats) -> gk.Vectors:
    return start * gk.cos(angle)[..., None] + toward * gk.sin(angle)[..., None]
