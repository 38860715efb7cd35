"""Jointed stone: a few great blocks that interlock, with ledges and one deep split."""

import math

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from ._blocks import Blanks, fracture_planes
from ._envelope import Envelope, spread_directions
from .params import RockForm, RockShape

_SMALLEST_BLOCK = 7.0  # design units of the stone's size for each block
_FILL = (0.915, 1, 0.85)  # of the envelope, which leaves room for sheets and for blocks to lean
_THINNEST = 0.5  # design units from a block's middle: the sheet of a narrow block may be set in to nothing
_ROOT = 0.15  # how far blocks go under the floor, of the height
_SPLIT_SHARE, _SPLIT_HEIGHT = (0.24, 0.44), (0.6, 0.92)  # the lesser side of the deep split, of the whole
_SPLIT_LEAN = (0.12, 0.22)  # radians by which it has fallen away
_LEDGE_SHARE, _LEDGE_HEIGHT = (0.24, 0.38), (0.48, 0.76)  # a ledge, of the block that it parts from
_CAP_SHARE = (0.3, 0.45)  # of a block's height
_SETBACK = 0.12  # the most by which a new block's sides are set in, of its width
_KEYING = 0.05  # how far blocks reach into each other, of the stone's size
_BLOCK_TURN, _STONE_TURN = (0.16, 0.06, 0.06), (0.2, 0.2, 0.16)  # the most yaw and tips, in radians
_CHIPPING = 0.52  # of the fracture depth, times the mean of the stone's size and the block's
_FULLNESS, _FRACTURING = 1.13, 0.6  # in the envelope's radii: a fracture of no depth, and what a depth of 1 takes
_STEP = 0.06  # how far a fracture steps from block to block, in the envelope's radii
_FRACTURE_RISE = (-0.3, 0.75)  # the upward part of a fracture's normal
_SHEET = (0.035, 0.06)  # how far a sheet stands out from its block, of the stone's size
_OUTER, _SHEETED = 0.3, 0.8  # how far out an outer side is, of its block's width, and the share that keep a sheet
_SHEET_SHARE = (0.45, 0.8)  # of its block's height

Box = list[list[float]]
"""The low and high ends along x, y and z."""


def jointed_blanks(envelope: Envelope, shape: RockShape, form: RockForm, rng: Rng) -> Blanks:
    """Part the envelope along joints, and break all the blocks along the stone's fractures."""
    count = max(min(form.blocks - rng.integer(0, 1), math.ceil(envelope.size / _SMALLEST_BLOCK)), 1)
    boxes, leans = _part(envelope, count, rng.branch("joints"))
    # Each block keeps a part of an outer sheet that has spalled off the rest of it, which leaves low ledges.
    sheets = rng.branch("sheets")
    standing = [sheets.uniform(*_SHEET) * envelope.size for _ in boxes]
    ends = np.array(boxes + [_sheet(box, out, sheets) for box, out in zip(boxes, standing, strict=True)])
    centres, halves = (ends[..., 1] + ends[..., 0]) / 2, np.maximum((ends[..., 1] - ends[..., 0]) / 2, _THINNEST)
    parts, draws = np.arange(2 * count) % count, rng.branch("tilts").uniform(-1, 1, (count + 1, 3))
    angles, lean = draws[1:][parts] * _BLOCK_TURN + draws[0] * _STONE_TURN, np.array(leans * 2)
    angles[:, 1] += lean
    centres[:, 0] -= lean * centres[:, 1]

    breaks = rng.branch("fractures")
    normals = spread_directions(shape.facets, *_FRACTURE_RISE, breaks)
    kept = _FULLNESS - _FRACTURING * shape.facet_depth * breaks.random(shape.facets)
    kept = kept + breaks.uniform(-_STEP, _STEP, (count, shape.facets))
    offsets = normals[:, 1] * envelope.middle + envelope.reach(normals) * kept
    fractures = fracture_planes(normals, np.vstack((offsets, offsets + np.array(standing)[:, None])))
    chipping = _CHIPPING * shape.facet_depth * np.sqrt(envelope.size * halves.min(axis=1) * 2)
    return Blanks(centres, halves, angles, chipping, np.full(len(parts), form.wear * envelope.size), fractures, parts)


def _sheet(box: Box, standing: float, rng: Rng) -> Box:
    """Give a box that is lower than a block, and stands out from the sides that face away from the stone's middle."""
    sheet = [list(ends) for ends in box]
    sheet[1][1] = gk.mix(box[1][0], box[1][1], rng.uniform(*_SHEET_SHARE))
    for axis in (0, 2):
        for end, way in enumerate((-1, 1)):
            is_outer = box[axis][end] * way > _OUTER * (box[axis][1] - box[axis][0])
            sheet[axis][end] += way * standing * (1 if is_outer and rng.random() < _SHEETED else -2)
    return sheet


def _part(envelope: Envelope, count: int, rng: Rng) -> tuple[list[Box], list[float]]:
    """Halve the bulkiest box again and again, so that each joint ends on an earlier one. Give boxes and leans."""
    width, _, depth = (envelope.radii * _FILL).tolist()
    boxes, leans = [[[-width, width], [-_ROOT * envelope.height, envelope.height], [-depth, depth]]], [0.0]
    keying = _KEYING * envelope.size
    for joint in range(count - 1):
        parent = max(range(len(boxes)), key=lambda box: math.prod(high - low for low, high in boxes[box]))
        box, end = boxes[parent], rng.integer(0, 1)
        lean = leans[parent]
        if joint == 0:
            piece = _break_off(box, 0, end, rng.uniform(*_SPLIT_SHARE), 0.0, rng)
            piece[1][1] *= rng.uniform(*_SPLIT_HEIGHT)
            lean = rng.uniform(*_SPLIT_LEAN) * (1 - 2 * end)
        elif joint % 3 == 0:
            piece = _break_off(box, 1, 1, rng.uniform(*_CAP_SHARE), keying, rng)
        else:
            axis = 0 if box[0][1] - box[0][0] > box[2][1] - box[2][0] else 2
            piece = _break_off(box, axis, end, rng.uniform(*_LEDGE_SHARE), 2 * keying, rng)
            piece[1][1] = gk.mix(piece[1][0], piece[1][1], rng.uniform(*_LEDGE_HEIGHT))
        boxes.append(piece)
        leans.append(lean)
    return boxes, leans


def _break_off(box: Box, axis: int, end: int, share: float, keying: float, rng: Rng) -> Box:
    """Take a share off one end of a box, and give it, with its sides set in."""
    piece, joint = [list(ends) for ends in box], gk.mix(box[axis][end], box[axis][1 - end], share)
    outward = keying * (2 * end - 1)
    box[axis][end], piece[axis][1 - end] = joint + outward / 2, joint - outward
    for side in {0, 2} - {axis}:
        low, high = piece[side]
        piece[side] = [gk.mix(low, high, _SETBACK * rng.random()), gk.mix(high, low, _SETBACK * rng.random())]
    return piece
