"""Jointed stone: a great block, and ever smaller ones that have split from it and lean away."""

import math
from itertools import pairwise

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng
from voxolith_engine.kernels import kernel
from voxolith_genkit import Indices, Vectors

from ._beds import Beds, bed_thickness
from ._blocks import QUARTER_TURN, Blanks, axes_of, fracture_planes
from ._envelope import Envelope, superellipsoid_reach
from .params import RockForm, RockShape

_SMALLEST_BLOCK = 4.0  # design units of the stone's size for each block
_THINNEST = 1.0  # design units from a block's middle
_FILL = 1.07  # of the envelope in plan, since the outermost corners are broken off
_ROOT = 0.2  # how far a block goes under the floor, of its height
_SECOND, _LAST = np.array((0.72, 0.8, 0.8)), np.array((0.48, 0.27, 0.48))  # sizes, in the great block's
_SIZE_STRAY, _AZIMUTH_STRAY = (0.22, 0.14, 0.22), 0.45  # of those sizes, and in radians
_LEAN = (0.04, 0.16)  # radians by which a block has fallen away
_BLOCK_TURN = (0.25, 0.2, 0.13)  # the most yaw and tips, in radians
_CHIPPING = 0.3  # of the fracture depth times a block's width
_FULLNESS, _FRACTURING = 1.08, 0.35  # in a block's radii: a fracture of no depth, and what a depth of 1 takes
# Fractures slope one way only, and by simple ratios. Voxels draw those as even stairs, and any other as a rasp.
_RISES = np.array((1 / 4, 1, 1 / 6, 1 / 2, -1 / 2, 1 / 3, 2))
_SQUARING = 0.6  # on the exponent: worn edges round a block again
_ROOF_RISES, _ROOF_KEPT = np.array((2.0, 3.0, 4.0)), 0.92  # the first fracture slants the top


def jointed_blanks(envelopes: list[Envelope], shape: RockShape, form: RockForm, beds: Beds, rng: Rng) -> list[Blanks]:
    """Fill each envelope with blocks that press into one another, each broken by fractures of its own."""
    widths, most = np.array([envelope.size for envelope in envelopes]), form.blocks - rng.integer(0, 1)
    counts = np.ceil(np.minimum(most * np.square(widths / shape.size), widths / _SMALLEST_BLOCK))
    counts = np.maximum(counts, 1).astype(np.int64)
    ends, count, widths = np.cumsum(counts), int(counts.sum()), widths.repeat(counts)
    firsts = (ends - counts).repeat(counts)
    parts = np.arange(count) - firsts
    feet, sizes = _huddles(parts, firsts, counts.repeat(counts), form.pressing, rng.branch("joints"))
    room = np.repeat(
        [envelope.radii * (_FILL, 0, _FILL) + (0, envelope.height, 0) for envelope in envelopes], counts, 0
    )
    room[:, ::2] += form.jut * form.has_worn_beds * widths[:, None]  # what the beds will lose
    halves = np.maximum(sizes * room * (1, (1 + _ROOT) / 2, 1), _THINNEST)
    centres = feet * room + (sizes * room - halves) * (0, 1, 0)

    angles = _tilts(feet - feet[firsts] * (parts > 0)[:, None], form, rng.branch("tilts"))
    axes = axes_of(angles)
    if form.ledges:
        centres[:, 0] += axes[:, 1, 0] * centres[:, 1]  # all dipping about their middles, their feet would part
        beds.to_nearest_top(centres, halves, bed_thickness(envelopes[0], form), form)

    normals, offsets = _fractures(halves, shape, form, rng.branch("fractures"))
    normals = gk.dot(normals[:, :, None], axes.transpose(0, 2, 1)[:, None])
    fractures = fracture_planes(normals, offsets + gk.dot(normals, centres[:, None]))
    chipping = _CHIPPING * shape.facet_depth * 2 * halves.min(axis=1)
    rounding = form.wear * widths * np.sqrt(sizes[:, 0] / sizes[firsts, 0])
    table = centres, halves, angles, chipping, rounding, fractures, parts
    return [Blanks._make(column[first:end] for column in table) for first, end in pairwise([0, *ends.tolist()])]


def _tilts(away: Vectors, form: RockForm, rng: Rng) -> Vectors:
    """Give the angles of blocks that lie along their beds, or else have each fallen away along x or z."""
    angles = rng.uniform(-1, 1, away.shape) * _BLOCK_TURN * (not form.squared)
    leans, is_beside = rng.uniform(*_LEAN, len(away)) * (not form.ledges), np.abs(away[:, 0]) > np.abs(away[:, 2])
    angles[:, 1] += math.radians(form.ledge_tilt_deg) * bool(form.ledges) - leans * np.sign(away[:, 0]) * is_beside
    angles[:, 2] += leans * np.sign(away[:, 2]) * ~is_beside
    return angles


def _fractures(halves: Vectors, shape: RockShape, form: RockForm, rng: Rng) -> tuple[Vectors, gk.Floats]:
    """Give `[block, fracture]` normals in each block's own axes, and offsets from its centre."""
    order, starts = np.arange(shape.facets), (rng.random((3, len(halves), 1)) * 84).astype(np.int64)
    turns = order * (QUARTER_TURN if form.squared else gk.GOLDEN_ANGLE)
    normals = gk.direction(starts[0] * (QUARTER_TURN if form.squared else 1) + turns, QUARTER_TURN)
    draws, exponent = rng.random((2, len(halves), shape.facets)), shape.exponent + _SQUARING * form.squared
    kept = _FULLNESS - _FRACTURING * shape.facet_depth * draws[0]
    if form.ledges and form.stair:  # a slope from the foot, which the beds then make a stair of
        reach = superellipsoid_reach(halves[:, None], exponent, normals) * kept
        lost = reach * form.stair * draws[1]
        normals[..., 1] = lost / halves[:, 1:2] / 2
        return gk.normalize(normals), (reach - lost / 2) / gk.length(normals)
    normals[..., 1] = _RISES.take(starts[1] + order, mode="wrap")
    normals[:, :1, 1], kept[:, 0] = _ROOF_RISES.take(starts[2], mode="wrap"), _ROOF_KEPT
    normals = gk.normalize(normals)
    return normals, superellipsoid_reach(halves[:, None], exponent, normals) * kept


def _huddles(parts: Indices, firsts: Indices, counts: Indices, pressing: float, rng: Rng) -> tuple[Vectors, Vectors]:
    """Give where each block stands, and its half width, height and half depth. A stone's span -1 to 1 together."""
    order, draws = parts - 1, rng.uniform(-1, 1, (len(parts), 4))
    sizes = gk.mix(_SECOND, _LAST, (order / np.maximum(counts - 2, 1))[:, None]) * (1 + draws[:, :3] * _SIZE_STRAY)
    sizes[parts == 0] = 1
    azimuths = math.pi * (draws[firsts, 0] > 0) + order * np.copysign(gk.GOLDEN_ANGLE, draws[firsts, 1])
    feet, starts = np.zeros_like(sizes), np.flatnonzero(parts == 0)
    _push_out(feet, sizes, gk.direction(azimuths + _AZIMUTH_STRAY * draws[:, 3], QUARTER_TURN), firsts, pressing)
    low, high = np.minimum.reduceat(feet - sizes, starts), np.maximum.reduceat(feet + sizes, starts)
    low, high = low.repeat(counts[starts], axis=0), high.repeat(counts[starts], axis=0)
    return (2 * feet - low - high) / (high - low) * (1, 0, 1), 2 * sizes / (high - low)


@kernel
def _push_out(feet: Vectors, sizes: Vectors, ways: Vectors, firsts: Indices, pressing: float) -> None:
    """Move each block from the origin along its way, until it only presses into the earlier ones of its stone."""
    for block in range(len(feet)):
        out = 0.0
        for other in range(firsts[block], block):
            enters, leaves = -np.inf, np.inf
            for axis in (0, 2):
                step = ways[block, axis] + 1e-12
                middle = feet[other, axis] / step
                reach = abs((sizes[other, axis] + sizes[block, axis] * (1 - 2 * pressing)) / step)
                enters, leaves = max(enters, middle - reach), min(leaves, middle + reach)
            out = max(out, leaves * (enters < leaves))
        feet[block, 0], feet[block, 2] = ways[block, 0] * out, ways[block, 2] * out
