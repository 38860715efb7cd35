"""Bedding: the tilted layers that both the ledges and the painted strata follow."""

import math
from typing import NamedTuple

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng
from voxolith_engine.kernels import inline_kernel
from voxolith_genkit import Floats

from ._blocks import Blanks, fracture_planes
from ._envelope import Envelope, simple_slopes, spread_directions
from .params import RockForm, RockShape

_TABLE = 32  # beds, after which their thicknesses repeat
_FLOOR, _SOFT, _TONE = range(3)  # the table's columns
_UNEVENNESS = (-0.1, 0.33)  # how far a bed's floor strays, up and down by turns, in mean thicknesses
_SOFT_SHARE = (0.18, 0.26)  # the soft layer at the bottom of a bed, in mean thicknesses
_LOWEST_LEDGE = 2.0  # design units over the ground
_THICKEST_LEDGE = 3  # beds
_TONE_TURN = 13 / _TABLE  # of the range of tones, from one bed to the next
_THINNEST = 3.0  # design units: thinner beds would fall between the voxels
_BLOCK_LENGTH = (0.65, 1.35)  # of the form's
_JOINT_STRAY = 0.3  # of a block's length
_JOINT = 0.45  # design units: half the gap between two blocks of a bed
_KEYING = 2.0  # design units by which it goes into the bed below
_THINNEST_BLOCK = 0.9  # design units from its middle
_BLOCK_TURN = (0.1, 0.025, 0.025)  # the most yaw and tips, in radians
_CHIPPING, _THICK = 0.6, 5.0  # of the fracture depth times the size, for blocks from a size over this many half heights
_FULLNESS, _FRACTURING = 1.02, 0.6  # in the envelope's radii: a fracture of no depth, and what a depth of 1 takes
_SHORT_BLOCK = 0.5  # of the size: shorter blocks round the outline by their joints, so fractures cut less
_STEEP = 0.35  # radians: beds that dip more make no stair
_JUTTING = (-0.7, 0.6)  # of the form's jut
_WORN_END = (-0.3, 0.7)  # how far each of the two blocks at the end of a bed is worn back, of the jut
_GULLY_AT, _GULLY_WIDTH, _GULLY_FLARE = (0.06, 0.14), 0.055, 0.025  # of a bed's length: off its middle, and half widths
_STACK_DEPTHS = (0.72, 0.48)  # the tall stack's and the low one's, of their bed's
_GIRTH_STRAY = 0.07  # of the width that a profile gives a bed
_BULGES, _BULGE = (1.0, 2.6), 0.2  # how many a profile has from seed to seed, and their size over its range
_TAPER = 0.5  # the share of its depth that a bed has lost at its ends
_JUTTING_ACROSS = (-1.3, 1.3)  # of the form's jut, times the bed's depth
_CHANGEOVER = 0.42  # mean thicknesses under a floor: no soft layer strays past this
_MEASURED_AT = 0.35  # of the way up a bed, or the top one would shrink to nothing
_SLIVER = 2.0  # of its thickness: the least length of the top bed
_SAMPLES = np.arange(-16, 17) / 16


class Beds:
    """Beds of uneven thickness, each a soft layer under a hard one. A level counts mean thicknesses from the floor."""

    def __init__(self, rng: Rng) -> None:
        draws, turns = rng.random((_TABLE, 3)), (np.arange(_TABLE) + rng.integer(0, 1)) % 2 * 2 - 1
        floors = gk.mix(*_UNEVENNESS, draws[:, _FLOOR]) * turns
        self._phase = rng.random()
        # Tones go by turns, so that no two neighbours merge into one band.
        tones = (draws[0, _TONE] + np.arange(_TABLE) * _TONE_TURN) % 1
        self.table = gk.vector(floors, gk.mix(*_SOFT_SHARE, draws[:, _SOFT]), 2 * tones - 1)

    def ledges(self, lowest: int, highest: int, fusing: float) -> gk.Vectors:
        """Give the levels of the floor, the soft layer's top and the top of each ledge that some beds make."""
        beds = np.arange(lowest - _THICKEST_LEDGE, highest + _THICKEST_LEDGE)
        beds = beds[(self._phase + beds * gk.GOLDEN_ANGLE / gk.TAU) % 1 >= fusing]
        floors = beds + self.table[beds % _TABLE, _FLOOR]
        return gk.vector(floors[:-1], (floors + self.table[beds % _TABLE, _SOFT])[:-1], floors[1:])


@inline_kernel
def bed_at(table: Floats, level: float) -> tuple[float, float]:
    """Give how far inside a soft layer a level is (negative outside), and its bed's tone, from -1 to 1."""
    bed = math.floor(level + _CHANGEOVER)
    half = table[bed % _TABLE, _SOFT] / 2
    above = level - bed - table[bed % _TABLE, _FLOOR] - half
    return half - abs(above), table[(bed - (above < 0)) % _TABLE, _TONE]


class _Bed(NamedTuple):
    """The part of a bed that is in the envelope, in design units along it, up through it and across."""

    start: float
    end: float
    floor: float
    soft_top: float
    top: float
    depth: float
    """From the middle to the front."""


def bedded_blanks(
    envelope: Envelope, shape: RockShape, form: RockForm, beds: Beds, thickness: float, rng: Rng
) -> Blanks:
    """Stack beds up through the envelope, each a row of hard blocks on a soft slab that is worn back."""
    tilt, layout, breaks = math.radians(form.ledge_tilt_deg), rng.branch("layout"), rng.branch("fractures")
    along, up = axes = gk.direction((0, math.pi), (math.pi / 2 - tilt, tilt))
    recess = max(form.recess * envelope.size, 1.0)
    stack = _stack(envelope, axes, beds, max(thickness, _THINNEST), form.fusing)
    if form.squared and abs(tilt) < _STEEP:
        stack = _grounded(stack, shape.sink * thickness * form.ledges)
    stack = _worn_back(stack, envelope, form, layout)
    girths = _girths(stack, form, layout)
    stack = [
        bed._replace(start=bed.start * girth, end=bed.end * girth, depth=bed.depth * girth)
        for bed, girth in zip(stack, girths, strict=True)
    ]
    if form.gully:
        stack, girths = _gullied(stack, girths, form.gully, rng.branch("gully"))
    rows = [_bed_boxes(bed, shape.size, form, recess, layout) for bed in stack]
    boxes, box_girths = np.array([box for row in rows for box in row]), np.repeat(girths, [len(row) for row in rows])
    lows, highs, is_hard = boxes[:, :3], boxes[:, 3:6], boxes[:, 6:]
    middles, halves = (lows + highs) / 2, np.maximum((highs - lows) / 2, _THINNEST_BLOCK)
    centres = middles[:, :1] * along + middles[:, 1:2] * up + middles[:, 2:] * (0, 0, 1)
    angles = layout.uniform(-1, 1, (len(boxes), 3)) * _BLOCK_TURN * is_hard * (not form.squared) + (0, tilt, 0)

    # Fractures run straight down through the beds, and each block has worn back from them by itself.
    flat, draws = spread_directions(shape.facets, 0, 0, breaks), breaks.random((len(boxes) + 1, shape.facets))
    in_bed = flat[:, :1] * along + flat[:, 2:] * (0, 0, 1)
    normals = simple_slopes(flat) if form.squared else in_bed
    hearts = envelope.middle * along[1] * along + middles[:, 1:2] * up
    kept = _FULLNESS - _FRACTURING * shape.facet_depth * draws[0] + form.jut * gk.mix(*_JUTTING, draws[1:]) * is_hard
    kept += max(_SHORT_BLOCK - form.block_length, 0)
    offsets = gk.dot(normals, hearts[:, None]) + envelope.reach(in_bed) * kept * box_girths[:, None]
    offsets -= recess * (1 - is_hard)
    chipping = _CHIPPING * shape.facet_depth * np.minimum(envelope.size, _THICK * halves.min(axis=1))
    rounding = form.wear * envelope.size * is_hard[:, 0]
    return Blanks(centres, halves, angles, chipping, rounding, fracture_planes(normals, offsets), np.arange(len(boxes)))


def _stack(envelope: Envelope, axes: gk.Vectors, beds: Beds, thickness: float, fusing: float) -> list[_Bed]:
    """List the beds that pass through the envelope, from the lowest."""
    (along, up), (length, reach) = axes, envelope.reach(axes).tolist()
    middle, (width, height, depth) = envelope.middle * float(up[1]), envelope.radii.tolist()
    layers = beds.ledges(math.floor((middle - reach) / thickness), math.ceil((middle + reach) / thickness), fusing)
    layers, places = layers * thickness, _SAMPLES * length + envelope.middle * float(along[1])
    measured = gk.mix(layers[:, :1], layers[:, 2:], _MEASURED_AT)
    x, y = (places * along[axis] + measured * up[axis] for axis in (0, 1))
    depths = envelope.left_over(x / width, np.maximum(y - envelope.middle, 0) / height) * (y > -thickness / 2) * depth
    starts, ends = places[(depths > 0).argmax(axis=1)], places[::-1][(depths[:, ::-1] > 0).argmax(axis=1)]
    rows = np.column_stack((starts, ends, layers, depths.max(axis=1))).tolist()
    stack = [_Bed(*row) for row in rows if row[-1]] or [_Bed(-width, width, -1, 0, envelope.height, depth)]
    last = stack[-1]  # a mere sliver of a bed would stand on top like a chimney
    return stack[:-1] if len(stack) > 1 and last.end - last.start < _SLIVER * (last.top - last.floor) else stack


def _grounded(stack: list[_Bed], ground: float) -> list[_Bed]:
    """Join the beds that barely rise from the ground to the next, or they would lie round the stone like a puddle."""
    first = min(sum(bed.top < ground + _LOWEST_LEDGE for bed in stack), len(stack) - 1)
    return [stack[first]._replace(floor=stack[0].floor, soft_top=stack[0].floor), *stack[first + 1 :]]


def _worn_back(stack: list[_Bed], envelope: Envelope, form: RockForm, rng: Rng) -> list[_Bed]:
    """Make one end of level beds a stair, and the other end of any a scarp from which some beds jut."""
    tilt, jut = math.radians(form.ledge_tilt_deg), form.jut * envelope.size
    levelness, worn = max(1 - abs(tilt) / _STEEP, 0), []
    stair_is_first = rng.random() < 0.5 if levelness else tilt > 0
    for number, bed in enumerate(stack):
        lost = form.stair * number / len(stack) * rng.uniform(0.6, 1.3)
        stair, scarp = -lost * (bed.end - bed.start), jut * rng.uniform(*_JUTTING)
        before, after = (stair, scarp) if stair_is_first else (scarp, stair)
        worn.append(bed._replace(start=bed.start - before, end=bed.end + after, depth=bed.depth * (1 - lost / 2)))
    return worn


def _gullied(stack: list[_Bed], girths: list[float], share: float, rng: Rng) -> tuple[list[_Bed], list[float]]:
    """Cut a gully, which widens upward, across the upper beds. Give the parts of the beds and their girths."""
    first = max(round((1 - share) * len(stack)), 1)
    if first >= len(stack):
        return stack, girths
    start, end, way = stack[first].start, stack[first].end, rng.integer(0, 1) * 2 - 1
    at, parts = (start + end) / 2 + way * rng.uniform(*_GULLY_AT) * (end - start), []
    for number, bed in enumerate(stack[first:], first):
        half = (end - start) * (_GULLY_WIDTH + _GULLY_FLARE * (number - first))
        sides = [bed._replace(end=min(at - half, bed.end)), bed._replace(start=max(at + half, bed.start))]
        tall, low = (
            side._replace(depth=side.depth * kept) for side, kept in zip(sides[::way], _STACK_DEPTHS, strict=True)
        )
        kept = [tall] + [low] * (number < max(len(stack) - 1, first + 1))
        parts += [(part, girths[number]) for part in kept if part.end - part.start > _THINNEST]
    return stack[:first] + [part for part, _ in parts], girths[:first] + [girth for _, girth in parts]


def _girths(stack: list[_Bed], form: RockForm, rng: Rng) -> list[float]:
    """Give the share of the envelope's width that the form's profile leaves to each bed."""
    if not form.profile:
        return [1.0] * len(stack)
    rises = np.arange(len(stack)) / max(len(stack) - 1, 1)
    bulges = gk.sin(gk.TAU * (rng.random() + rng.uniform(*_BULGES) * rises))
    girths = gk.interp(rises, form.profile)
    girths += _BULGE * np.ptp(girths) * bulges
    return list((np.maximum(girths, min(form.profile)) * (1 + _GIRTH_STRAY * rng.uniform(-1, 1, len(stack)))).tolist())


def _bed_boxes(bed: _Bed, size: float, form: RockForm, recess: float, rng: Rng) -> list[tuple[float, ...]]:
    """Break a bed into blocks. Each is its low corner, its high corner, and then 1 if it is hard."""
    count = max(round((bed.end - bed.start) / (size * form.block_length * rng.uniform(*_BLOCK_LENGTH))), 1)
    boxes: list[tuple[float, ...]] = []
    low, least_back, least_front = bed.start, -math.inf, math.inf
    for number in range(1, count + 1):
        high = gk.mix(bed.start, bed.end, (number + rng.uniform(-1, 1) * _JOINT_STRAY * (number < count)) / count)
        off_middle = (low + high - bed.start - bed.end) / max(bed.end - bed.start, 1)
        depth = bed.depth * (1 - _TAPER * off_middle * off_middle)
        back, front = (way * depth * (1 + form.jut * rng.uniform(*_JUTTING_ACROSS)) for way in (-1, 1))
        joint = gk.mix(back, front, 0.5 + rng.uniform(-1, 1) * _JOINT_STRAY)
        is_deep = front - back > size * form.block_length * _BLOCK_LENGTH[1]
        for first, last in ((back, joint - _JOINT), (joint + _JOINT, front)) if is_deep else ((back, front),):
            worn = size * form.jut * rng.uniform(*_WORN_END) * (number == count and is_deep)
            end = high - _JOINT - min(worn, (high - low) / 2)
            boxes.append((low + _JOINT, bed.soft_top, first, end, bed.top, last, 1))
        low, least_back, least_front = high, max(least_back, back), min(least_front, front)
    core_top = max(bed.top - recess, bed.soft_top + 1)
    boxes.append(
        (
            bed.start + recess,
            bed.floor - _KEYING,
            least_back + recess,
            bed.end - recess,
            core_top,
            least_front - recess,
            0,
        )
    )
    return boxes
