"""What weather does to a mass: it opens joints, undercuts soft beds, and flutes steep faces."""

import math
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from voxolith_engine import Rng, VoxolithError
from voxolith_engine.kernels import inline_kernel, kernel

from .._checks import check_array, check_number, shape_of
from .._grids._scan import Indices
from .._maths._math import TAU, cos, sin
from .._maths._vectors import Floats
from ._masses import Labels, Mass

# Joints and flutes are read from one tile of polygons, which repeats.
_POLYGONS, _SIDE = 6, 256  # along it, and its texels
_TO_EDGE, _TO_MIDDLE, _OWN_DRAW, _EDGE_DRAW = range(4)
_LABELS = 256
_SOFTNESS, _BLOCKS = range(2)  # the rows of a kernel's scratch space
_ZERO, _ONE, _NO_BLOCK = np.float32(0), np.float32(1), np.float32(1e4)
_OUTSIDE = np.float32(2.5)  # voxels: air that is farther from the surface is left as it is
_CORE_JUT = 0.6  # the soft layers lie behind a block that has lost this share of the jut
_UNDERCUTTING = 1.6  # how quickly an undercut dies away along its bed
_BED_SHARE = 0.45  # of a block's loss: the part that its whole bed shares
_RIB = 0.3  # the squared distance from a flute's middle, in spacings, at which nothing is taken
_MEANDER, _MEANDER_LENGTH = 0.22, 6.0  # in a flute's spacings
_ONE_BED = np.array([(-1e5, -1e5, 1e5)])


class Joints(NamedTuple):
    """How a stone parts into blocks. Lengths are in voxels."""

    spacing: float
    """From one joint to the next."""
    mouth: float = 1.5
    """The usual width of a joint at the surface. It narrows inward, like a wedge."""
    jut: float = 0.0
    """How far one block may stand out from the next."""
    rounding: float = 0.0
    """The radius to which the blocks' edges are worn."""
    lean: float = 0.0
    """How far the joints lean toward -x, in radians."""


class _Bedding(NamedTuple):
    layers: Floats
    across: tuple[float, float]
    """The x and y of the beds' normal, or zeros if there are no beds."""
    recess: float
    scour: float


class _Layout(NamedTuple):
    plan: Floats
    """The tile's columns, over the ground and in voxels."""
    starts: Indices
    """For each bed, the x and z at which it begins to read the plan."""
    losses: Floats
    """For each bed, what all its blocks have lost."""
    leans: Floats
    """For each height, how much farther along x the plan is read."""


def open_joints(mass: Mass, joints: Joints, depth: float, rng: Rng, *, softness: ArrayLike = 1.0) -> None:
    """Part a mass into blocks, as deep as `depth`, and wear each back by itself.

    The mass's distances must be true down to that depth. `softness` multiplies all wear: one number, or one for each
    of the 256 labels.
    """
    _part(mass, joints, _Bedding(_ONE_BED, (0.0, 0.0), 0.0, 0.0), check_number("depth", depth, 0), softness, rng)


def undercut_beds(
    mass: Mass,
    layers: ArrayLike,
    joints: Joints,
    recess: float,
    rng: Rng,
    *,
    dip: float = 0.0,
    scour: float = 0.0,
    softness: ArrayLike = 1.0,
) -> None:
    """Wear a mass into ledges: hard beds, each with joints of its own, over soft layers that lie farther back.

    Args:
        mass: Its distances must be true as deep as the recess and the joints' jut together.
        layers: A row for each bed, from the lowest: the levels of its floor, of its soft layer's top and of its top.
        joints: Those in each bed.
        recess: How far back the soft layers lie, in voxels.
        rng: For the blocks.
        dip: How far the beds rise toward +x, in radians. Levels are measured square to them, from the origin.
        scour: At 0 ledges are upright steps. At 1 they follow the mass's slope, and flow into the soft layers.
        softness: As for `open_joints`.
    """
    shape = shape_of("layers", layers)
    if len(shape) != 2 or shape[0] < 1 or shape[1] != 3:
        raise VoxolithError(f"Layers must be an array [beds, 3] with one bed or more, not {shape}.")
    across = -float(sin(check_number("dip", dip, -TAU / 4, TAU / 4))), float(cos(dip))
    recess, scour = check_number("recess", recess, 0), check_number("scour", scour, 0, 1)
    bedding = _Bedding(check_array("layers", layers, shape), across, recess, scour)
    _part(mass, joints, bedding, recess + _CORE_JUT * check_number("jut", joints.jut, 0), softness, rng)


def flute(mass: Mass, depth: float, spacing: float, rng: Rng, *, softness: ArrayLike = 1.0) -> None:
    """Dissolve round channels down a mass's sides, `spacing` voxels apart and with sharp ribs between them."""
    depth, spacing = check_number("depth", depth, 0), check_number("spacing", spacing, 1)
    turns = TAU * (np.arange(mass.size[1])[:, None] / (_MEANDER_LENGTH * spacing) * (1, 1.4) + rng.random(2))
    shifts = rng.uniform(0, _POLYGONS, 2) + _MEANDER * sin(turns)
    _flute(mass.distance, mass.labels, depth * _by_label(softness), 1 / spacing, shifts, _tile())


def _by_label(softness: ArrayLike) -> Floats:
    return check_array("softness", softness, (_LABELS,), 0, 1).astype(np.float32)


def _part(mass: Mass, joints: Joints, bedding: _Bedding, depth: float, softness: ArrayLike, rng: Rng) -> None:
    spacing, lean = check_number("spacing", joints.spacing, 1), check_number("lean", joints.lean, -1.2, 1.2)
    mouth, jut, rounding = (check_number(name, getattr(joints, name), 0) for name in ("mouth", "jut", "rounding"))
    (width, height, rows), slope, beds = mass.size, float(sin(lean) / cos(lean)), len(bedding.layers)
    # All beds read one plan of joints, each from a place of its own.
    play, draws = math.ceil(min(spacing, max(width, rows))) * (beds > 1), rng.random((beds, 3))
    plan = np.empty((4, width + math.ceil(abs(slope) * height) + 1 + play, rows + play), np.float32)
    turn, start = rng.uniform(0, TAU), rng.uniform(0, _POLYGONS, 2)
    _lay_plan(plan, _tile(), float(cos(turn)) / spacing, float(sin(turn)) / spacing, start)
    shared = _BED_SHARE * (beds > 1)
    plan[_TO_EDGE] *= spacing
    plan[_EDGE_DRAW] *= mouth
    plan[_OWN_DRAW] *= jut * (1 - shared)
    # An undercut dies away in the middle of a block. This column now holds the depth of the stone that is spared.
    plan[_TO_MIDDLE] = depth - bedding.recess * np.minimum(_UNDERCUTTING * plan[_TO_MIDDLE], 1)
    leans = slope * np.arange(height) - min(slope * height, 0)
    layout = _Layout(plan, (draws[:, :2] * play).astype(np.int64), draws[:, 2] * jut * shared, leans)
    stone, corner = (
        (mass.distance.copy(), mass.labels, _by_label(softness)),
        (mass.corner[0] + 0.5, mass.corner[1] + 0.5),
    )
    _wear(mass.distance, stone, corner, bedding, layout, (depth + 1e-6, rounding), np.empty((2, rows), np.float32))


@cache
def _tile() -> Floats:
    spots, places = Rng(5).random((3, _POLYGONS, _POLYGONS)), (np.arange(_SIDE) + 0.5) * (_POLYGONS / _SIDE)
    cells, near = places.astype(np.int64), []
    for step_u, step_v in product((-1, 0, 1), repeat=2):
        u, v, draw = (spot[np.ix_((cells + step_u) % _POLYGONS, (cells + step_v) % _POLYGONS)] for spot in spots)
        u, v = (cells + step_u - places)[:, None] + 0.1 + 0.8 * u, cells + step_v - places + 0.1 + 0.8 * v
        near.append((u * u + v * v, u, v, draw))
    table = np.array(near)
    first, second = np.take_along_axis(table, np.argsort(table[:, :1], axis=0, kind="stable")[:2], axis=0)
    apart = np.sqrt(np.square(second[1] - first[1]) + np.square(second[2] - first[2]))
    columns = (second[0] - first[0]) / (2 * apart), first[0], first[3], (first[3] + second[3]) % 1
    return np.stack(columns, axis=-1).astype(np.float32)


@inline_kernel
def _read(tile: Floats, u: float, v: float) -> tuple[float, float, float, float]:
    """Give the tile's columns at a place that is measured in polygons. The two distances are blended."""
    u, v, last = u * (_SIDE / _POLYGONS), v * (_SIDE / _POLYGONS), _SIDE - 1
    low_u, low_v = math.floor(u), math.floor(v)
    u, v = u - low_u, v - low_v
    u0, v0 = np.uint64(low_u & last), np.uint64(low_v & last)
    u1, v1 = np.uint64(low_u + 1 & last), np.uint64(low_v + 1 & last)
    a, b, c, d = (1 - u) * (1 - v), (1 - u) * v, u * (1 - v), u * v
    edge = a * tile[u0, v0, _TO_EDGE] + b * tile[u0, v1, _TO_EDGE]
    edge += c * tile[u1, v0, _TO_EDGE] + d * tile[u1, v1, _TO_EDGE]
    middle = a * tile[u0, v0, _TO_MIDDLE] + b * tile[u0, v1, _TO_MIDDLE]
    middle += c * tile[u1, v0, _TO_MIDDLE] + d * tile[u1, v1, _TO_MIDDLE]
    return edge, middle, 1.0 * tile[u0, v0, _OWN_DRAW], 1.0 * tile[u0, v0, _EDGE_DRAW]


@kernel
def _lay_plan(plan: Floats, tile: Floats, cosine: float, sine: float, start: Floats) -> None:
    for x in range(plan.shape[1]):
        for z in range(plan.shape[2]):
            read = _read(tile, x * cosine + z * sine + start[0], z * cosine - x * sine + start[1])
            for column in range(4):
                plan[column, x, z] = read[column]


# From here on all is in single precision and without branches, so that a row of cells is worked as vectors.
@inline_kernel
def _larger(first: np.float32, second: np.float32) -> np.float32:
    return first if first > second else second


@inline_kernel
def _smaller(first: np.float32, second: np.float32) -> np.float32:
    return first if first < second else second


@inline_kernel
def _rounded(face: np.float32, joint: np.float32, floor: np.float32, radius: np.float32) -> np.float32:
    """Give the distance to a block, from those to its three kinds of side."""
    a, b, c = _larger(face + radius, _ZERO), _larger(joint + radius, _ZERO), _larger(floor + radius, _ZERO)
    inside = _smaller(_larger(_larger(face, joint), floor) + radius, _ZERO)
    return np.float32(np.sqrt(a * a + b * b + c * c) + inside - radius)


@inline_kernel
def _add_bed(
    scratch: Floats,
    layer: Floats,
    y: int,
    middle: float,
    plan: Floats,
    at: tuple[float, int],
    bed: tuple[np.float32, ...],
) -> None:
    """Join one bed's blocks to a row of cells. They have the outline that `layer` has at the height `middle`."""
    (floor, loss, rounding, closing), held = bed, min(max(middle, 0.0), len(layer) - 1.0)
    here, below, above = layer[y], layer[int(held)], layer[min(int(held) + 1, len(layer) - 1)]
    up, on, x, start = np.float32(held - int(held)), np.float32(at[0] - int(at[0])), int(at[0]), at[1]
    edges, next_edges = plan[_TO_EDGE, x, start:], plan[_TO_EDGE, x + 1, start:]
    losses, mouths = plan[_OWN_DRAW, x, start:], plan[_EDGE_DRAW, x, start:]
    softness, blocks = scratch[_SOFTNESS], scratch[_BLOCKS]
    for z in range(len(here)):
        soft = softness[z]
        face = here[z] + (below[z] + (above[z] - below[z]) * up - here[z]) * soft
        joint = mouths[z] * soft * (_ONE + _smaller(face, _ZERO) * closing) - edges[z] - (next_edges[z] - edges[z]) * on
        block = _rounded(face + (loss + losses[z]) * soft, joint, floor, rounding * soft)
        blocks[z] = _smaller(blocks[z], block) + _ZERO


@inline_kernel
def _join_core(worn: Floats, here: Floats, scratch: Floats, depths: Floats, fillet: np.float32) -> None:
    """Blend a row's blocks into the stone that lies too deep for the weather."""
    softness, blocks = scratch[_SOFTNESS], scratch[_BLOCKS]
    for z in range(len(here)):
        core, reach = here[z] + depths[z] * softness[z], fillet * softness[z] + np.float32(1e-6)
        overlap = _larger(reach - abs(core - blocks[z]), _ZERO)
        joined = _smaller(core, blocks[z]) - overlap * overlap / (np.float32(4) * reach)
        worn[z] = (joined if here[z] < _OUTSIDE else here[z]) + _ZERO


@kernel
def _wear(
    distance: Floats,
    stone: tuple[Floats, Labels, Floats],
    corner: tuple[float, float],
    bedding: _Bedding,
    layout: _Layout,
    wear: tuple[float, float],
    scratch: Floats,
) -> None:
    (whole, labels, softness), (layers, across, _, scour), (depth, rounding) = stone, bedding, wear
    plan, starts, losses, leans = layout
    for x in range(distance.shape[0]):
        bed = 0
        for y in range(distance.shape[1]):
            level, at, near_cells = (x + corner[0]) * across[0] + (y + corner[1]) * across[1], x + leans[y], 0
            while bed < len(layers) - 1 and level > layers[bed, 2]:
                bed += 1
            for z in range(distance.shape[2]):
                near_cells += whole[x, y, z] < _OUTSIDE
            if not near_cells:
                continue
            for z in range(distance.shape[2]):
                scratch[_SOFTNESS, z], scratch[_BLOCKS, z] = softness[labels[x, y, z]], _NO_BLOCK
            for near in range(max(bed - 1, 0), min(bed + 2, len(layers))):
                half = (layers[near, 2] - layers[near, 1]) / 2
                rise = layers[near, 1] + half - level
                if near == bed or abs(rise) - half < _OUTSIDE:
                    floor, middle = np.float32(abs(rise) - half), y + rise * across[1] * (1 - scour)
                    figures = floor, np.float32(losses[near]), np.float32(min(rounding, half)), np.float32(1 / depth)
                    _add_bed(scratch, whole[x], y, middle, plan, (at + starts[near, 0], starts[near, 1]), figures)
            depths = plan[_TO_MIDDLE, int(at) + starts[bed, 0], starts[bed, 1] :]
            _join_core(distance[x, y], whole[x, y], scratch, depths, np.float32(scour * depth))


@kernel
def _flute(distance: Floats, labels: Labels, depths: Floats, frequency: float, shifts: Floats, tile: Floats) -> None:
    for x in range(distance.shape[0]):
        for y in range(distance.shape[1]):
            for z in range(distance.shape[2]):
                depth = depths[labels[x, y, z]]
                if -depth - _OUTSIDE < distance[x, y, z] < _OUTSIDE:
                    _, middle, _, _ = _read(tile, x * frequency + shifts[y, 0], z * frequency + shifts[y, 1])
                    distance[x, y, z] += depth * max(1 - middle / _RIB, 0.0)
