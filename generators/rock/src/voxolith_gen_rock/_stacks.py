"""Stacks: blocks that are built again bed by bed. Grooves worn into one block leave a loaf; these have ledges."""

import math

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng
from voxolith_genkit import Floats

from ._beds import Beds, bed_thickness
from ._blocks import Blanks, Blocks, no_fractures
from ._envelope import Envelope, superellipsoid_reach
from .params import RockForm, RockShape

_SECOND_TOWER, _LAST_TOWER = np.array((0.75, 0.8, 0.75)), np.array((0.48, 0.26, 0.48))  # sizes, in the highest's
_TOWER_STRAY, _PRESSING = 0.15, 0.7  # of those, and how far apart two stand, over their half widths
# Every second side faces along the grid, where voxels draw a clean plane. The rest cut the corners off.
_SIDES = 8
_SIDE_STRAY = np.tile((0.06, 0.4), _SIDES // 2)  # radians by which a side turns
_FULLNESS = np.tile((0.88, 0.8), _SIDES // 2), np.tile((1.05, 1.05), _SIDES // 2)  # in the block's radii
_SQUARING = 4  # on the exponent of a squared stack's plan
_RETREAT = (0.3, 1.3)  # what a side has lost at the top, over the form's `stair`
_NARROWEST, _LOWEST_LEDGE = 0.22, 0.22  # of a side's reach, and of the height: a lower ledge is a puddle of stone
_SHARED_JUT = 0.5  # of what a bed has lost: the part that is the same in every stack
_WEDGE = 0.03  # the most slope of a plate's floor from the bedding
_FRACTURES_PER_CHIP, _CHIP_DEPTH = 3, 1.7  # the depth is of a plate's thickness times the fracture depth
_CHIP_RISE, _CHIP_KEPT = (0.6, 1.3), 0.95  # a slope, and the share of a plate's reach that a chip leaves
_THINNEST, _ROOT = 2.0, 5.0  # design units: a hard bed, and how far a soft one goes down into the one below
_STEEPEST_DEG = 50


def tower_blanks(envelope: Envelope, shape: RockShape, form: RockForm, rng: Rng) -> Blanks:
    """Stand lower and lower towers round the highest. An extra stone has fewer."""
    count = math.ceil(form.blocks * envelope.size * envelope.size / (shape.size * shape.size))
    order, draws = np.arange(count) - 1, rng.uniform(-1, 1, (count, 4))
    sizes = gk.mix(_SECOND_TOWER, _LAST_TOWER, order[:, None] / max(count - 2, 1))
    sizes *= 1 + _TOWER_STRAY * draws[:, :3]
    sizes[0] = 1
    azimuths = math.pi * (draws[0, 0] > 0) + order * gk.GOLDEN_ANGLE + draws[:, 3] / 2
    feet = gk.direction(azimuths, math.pi / 2) * (1 + sizes) * _PRESSING * (order >= 0)[:, None]
    low, high = (feet - sizes).min(axis=0), (feet + sizes).max(axis=0)
    centres, halves = (length / (high - low) * envelope.radii for length in (2 * feet - low - high, 2 * sizes))
    centres[:, 1] = halves[:, 1] = sizes[:, 1] * envelope.height / 2
    zeros, rounding = np.zeros((count, 3)), np.full(count, form.wear * envelope.size)
    return Blanks(centres, halves, zeros, zeros[:, 0], rounding, no_fractures(count, shape.facets), order + 1)


def stack_beds(
    blanks: Blanks, envelope: Envelope, beds: Beds, shape: RockShape, form: RockForm, rng: Rng
) -> tuple[Blocks, gk.Indices]:
    """Give a hard plate and a soft core for each bed of each blank, and the blank that each belongs to."""
    dip = math.radians(min(max(form.ledge_tilt_deg, -_STEEPEST_DEG), _STEEPEST_DEG))
    lean = math.copysign(math.radians(form.fissure_lean_deg), dip)
    slope, lean = (float(gk.sin(angle) / gk.cos(angle)) for angle in (dip, lean))
    feet, widths = blanks.centres[:, :1], blanks.halves[:, :1]
    heights = np.maximum(blanks.centres[:, 1:2] + blanks.halves[:, 1:2] - abs(slope) * widths / 3, _THINNEST)

    floors, soft_tops, tops = _crossings(feet, heights, slope, lean, envelope, beds, form)
    is_there = (floors < heights - 1) & (tops > -abs(slope) * widths)
    tops = np.minimum(tops, heights)
    soft_tops = np.minimum(soft_tops, tops - _THINNEST)

    shares = is_there * (floors > _LOWEST_LEDGE * heights) * (tops - floors)
    azimuths, reaches, steps = _outlines(blanks, shares, envelope, form, rng)
    stack, bed = np.nonzero(is_there)
    azimuths, reaches, steps = azimuths[stack], reaches[is_there], steps[is_there]
    floors, soft_tops, tops = floors[is_there], soft_tops[is_there], tops[is_there]

    # Each plate stands out by itself, and its sides may slope. The core under it lies behind it and the one below.
    draws, scale = rng.uniform(-1, 1, (3, len(stack), _SIDES)), widths[stack] / widths.max()
    losses = gk.mix((draws[0] + 1) / 2, rng.random(is_there.shape[1])[bed, None], _SHARED_JUT)
    jut, recess = form.jut * envelope.size * scale, form.recess * envelope.size * scale
    hard = reaches + form.scour * steps / 2 - jut * (losses - 0.5)
    batter = np.clip((form.scour * steps + jut * _SIDE_STRAY * draws[1]) / (tops - soft_tops)[:, None], -1, 1)
    soft = np.minimum(hard, reaches) - recess

    lows, highs = np.append(soft_tops, floors - _ROOT), np.append(tops, np.minimum(soft_tops + _ROOT / 2, tops - 1))
    stack, middles = np.tile(stack, 2), (lows + highs) / 2
    sides = gk.direction(np.vstack((azimuths + _SIDE_STRAY * draws[2] / 2, azimuths)), math.pi / 2)
    sides[..., 1] = np.vstack((batter, 0 * batter))
    planes, reach = _plates(sides, np.maximum(np.vstack((hard, soft)), 1), (highs - lows) / 2, slope, lean, shape, rng)
    centres = gk.vector(feet[stack, 0] - lean * (middles - heights[stack, 0] / 2), middles, blanks.centres[stack, 2])
    order = np.argsort(stack, kind="stable")
    rounding = np.minimum(blanks.rounding[stack], _THINNEST / 2)
    return Blocks(centres[order], reach[order], planes[order], rounding[order]), stack[order]


def _crossings(
    feet: Floats, heights: Floats, slope: float, lean: float, envelope: Envelope, beds: Beds, form: RockForm
) -> Floats:
    """Give `[stack, bed]` heights of the floors, soft tops and tops. The same beds cross every stack's leaning axis."""
    thickness = bed_thickness(envelope, form) * math.sqrt(1 + slope * slope)
    spread = abs(slope) * (envelope.size + envelope.height)
    levels = beds.ledges(-math.ceil(spread / thickness), math.ceil((heights.max() + spread) / thickness), form.fusing)
    return (levels.T[:, None] * thickness + (feet + lean * heights / 2) * slope) / (1 + lean * slope)


def _outlines(
    blanks: Blanks, shares: Floats, envelope: Envelope, form: RockForm, rng: Rng
) -> tuple[Floats, Floats, Floats]:
    """Give each `[stack, side]` an azimuth, and each `[stack, bed, side]` its reach and its step back from the last.

    A bed's step grows with its `shares`. Most steps are small and a few large, so that there are broad ledges.
    """
    draws = rng.random((3, len(shares), _SIDES))
    azimuths = np.arange(_SIDES) * (gk.TAU / _SIDES) + _SIDE_STRAY * (2 * draws[0] - 1)
    full = superellipsoid_reach(
        blanks.halves[:, None], envelope.exponent + _SQUARING * form.squared, gk.direction(azimuths, math.pi / 2)
    )
    full *= gk.mix(*_FULLNESS, draws[1])
    steps = shares[..., None] * np.square(np.square(rng.random((*shares.shape, _SIDES)))) + 1e-9
    lost = full * np.minimum(form.stair * gk.mix(*_RETREAT, draws[2]), 1 - _NARROWEST)
    steps *= (lost / np.cumsum(steps, axis=1)[:, -1])[:, None]
    return azimuths, (full + lost / 8)[:, None] - np.cumsum(steps, axis=1), steps


def _plates(
    sides: gk.Vectors, offsets: Floats, halves: Floats, slope: float, lean: float, shape: RockShape, rng: Rng
) -> tuple[Floats, gk.Vectors]:
    """Give the planes and the reach of upright plates with chipped rims, sheared to the dip and the lean."""
    (x, batter, z), after = sides.transpose(2, 0, 1), (np.arange(_SIDES) + 1) % _SIDES
    crossing = x * z[:, after] - z * x[:, after]
    corner_x = (offsets * z[:, after] - offsets[:, after] * z) / crossing
    corner_z = (offsets[:, after] * x - offsets * x[:, after]) / crossing

    draws = rng.random((4, len(sides), max(shape.facets // _FRACTURES_PER_CHIP, 2)))
    chips = gk.direction(np.floor(_SIDES * draws[0]) * (gk.TAU / _SIDES), math.pi / 2)
    chips[..., 1] = gk.mix(*_CHIP_RISE, draws[1])
    rims = (chips[..., :1] * corner_x[:, None] + chips[..., 2:] * corner_z[:, None]).max(axis=2)
    depths = _CHIP_DEPTH * shape.facet_depth * draws[2]
    rims = np.maximum(rims + chips[..., 1] * halves[:, None] * (1 - 2 * depths), _CHIP_KEPT * rims)
    chips[:, 0, 1] *= -1  # the first undercuts the plate
    faces = gk.vector(0, np.array((1.0, -1.0)), _WEDGE * (2 * draws[3, :, :2] - 1) * (0, 1))

    normals = np.hstack((sides, chips, faces))
    normals[..., :2] += normals[..., 1::-1] * (-slope, lean)
    offsets = np.hstack((offsets, rims, halves[:, None].repeat(2, axis=1) * (1 + lean * slope)))
    flare = np.abs(batter).max(axis=1) * halves
    width, depth = np.abs(corner_x).max(axis=1) + flare, np.abs(corner_z).max(axis=1) + flare
    reach = gk.vector(width + abs(lean) * halves, halves + abs(slope) * width + _WEDGE * depth, depth)
    return np.dstack((normals, offsets)) / gk.length(normals)[..., None], reach
