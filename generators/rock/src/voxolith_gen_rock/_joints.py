"""Jointed stone: a great block, and ever smaller ones that have split from it and lean away."""

import math

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng
from voxolith_genkit import Vectors

from ._beds import Beds, bed_thickness
from ._blocks import QUARTER_TURN, Blanks, axes_of, fracture_planes
from ._envelope import Envelope, superellipsoid_reach
from .params import RockForm, RockShape

_SMALLEST_BLOCK = 4.0  # design units of the stone's size for each block
_THINNEST = 1.0  # design units from a block's middle
_FILL = 1.15  # of the envelope in plan, since the outermost corners are broken off
_ROOT = 0.2  # how far a block goes under the floor, of its height
_SECOND, _LAST = np.array((0.72, 0.8, 0.8)), np.array((0.48, 0.27, 0.48))  # sizes, in the great block's
_SIZE_STRAY, _AZIMUTH_STRAY = (0.22, 0.14, 0.22), 0.45  # of those sizes, and in radians
_SIDEWAYS = 0.3  # radians from the stone's length: the second block lies toward one of its ends
_LEAN = (0.04, 0.16)  # radians by which a block has fallen away
_BLOCK_TURN = (0.25, 0.2, 0.13)  # the most yaw and tips, in radians
_CHIPPING = 0.3  # of the fracture depth times a block's width
_FULLNESS, _FRACTURING = 1.08, 0.35  # in a block's radii: a fracture of no depth, and what a depth of 1 takes
# Fractures slope one way only, and by simple ratios. Voxels draw those as even stairs, and any other as a rasp.
_RISES = np.array((1 / 4, 1, 1 / 6, 1 / 2, -1 / 2, 1 / 3, 2))
_SQUARING = 0.6  # on the exponent: worn edges round a block again
_ROOF_RISES, _ROOF_KEPT = np.array((2.0, 3.0, 4.0)), 0.92  # the first fracture slants the top


def jointed_blanks(envelope: Envelope, shape: RockShape, form: RockForm, beds: Beds, rng: Rng) -> Blanks:
    """Fill the envelope with blocks that press into one another, each broken by fractures of its own."""
    most = math.ceil((form.blocks - rng.integer(0, 1)) * (envelope.size / shape.size) * (envelope.size / shape.size))
    count = max(min(most, math.ceil(envelope.size / _SMALLEST_BLOCK)), 1)
    feet, sizes = _huddle(count, form.pressing, rng.branch("joints"))
    spare = form.jut * envelope.size * form.has_worn_beds  # what the beds will lose
    room = envelope.radii * (_FILL, 0, _FILL) + (spare, envelope.height, spare)
    halves = np.maximum(sizes * room * (1, (1 + _ROOT) / 2, 1), _THINNEST)
    centres = feet * room + (sizes * room - halves) * (0, 1, 0)
    if form.ledges:
        beds.to_nearest_top(centres, halves, bed_thickness(envelope, form), form)

    tilts, away = rng.branch("tilts"), feet - feet[0]
    away[0, 0] = feet[0, 0]  # the great block leans too
    angles = tilts.uniform(-1, 1, (count, 3)) * _BLOCK_TURN * (not form.squared)
    leans, is_beside = tilts.uniform(*_LEAN, count) * (not form.ledges), np.abs(away[:, 0]) > np.abs(away[:, 2])
    angles[:, 1] += math.radians(form.ledge_tilt_deg) - leans * np.sign(away[:, 0]) * is_beside
    angles[:, 2] += leans * np.sign(away[:, 2]) * ~is_beside

    normals, offsets = _fractures(halves, shape, form, rng.branch("fractures"))
    normals = gk.dot(normals[:, :, None], axes_of(angles).transpose(0, 2, 1)[:, None])
    fractures = fracture_planes(normals, offsets + gk.dot(normals, centres[:, None]))
    chipping = _CHIPPING * shape.facet_depth * 2 * halves.min(axis=1)
    rounding = form.wear * envelope.size * np.sqrt(sizes[:, 0] / sizes[0, 0])
    return Blanks(centres, halves, angles, chipping, rounding, fractures, np.arange(count))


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


def _huddle(count: int, pressing: float, rng: Rng) -> tuple[Vectors, Vectors]:
    """Give where each block stands, and its half width, height and half depth. Together they span -1 to 1."""
    order, draws = np.arange(count) - 1, rng.uniform(-1, 1, (count, 4))
    sizes = gk.mix(_SECOND, _LAST, order[:, None] / max(count - 2, 1)) * (1 + draws[:, :3] * _SIZE_STRAY)
    sizes[0] = 1
    azimuths = math.pi * (draws[0, 0] > 0) + order * math.copysign(gk.GOLDEN_ANGLE, draws[0, 1])
    ways = gk.direction(azimuths + _AZIMUTH_STRAY * draws[:, 3], QUARTER_TURN)[:, ::2].tolist()
    plans, places = sizes[:, ::2].tolist(), [(0.0, 0.0)]
    for way, own in zip(ways[1:], plans[1:], strict=True):
        out = max(_clear_of(place, other, own, way, pressing) for place, other in zip(places, plans, strict=False))
        places.append((way[0] * out, way[1] * out))
    feet = np.insert(places, 1, 0, axis=1)
    low, high = (feet - sizes).min(axis=0), (feet + sizes).max(axis=0)
    return (2 * feet - low - high) / (high - low) * (1, 0, 1), 2 * sizes / (high - low)


def _clear_of(place: tuple[float, float], other: list[float], own: list[float], way: list[float], pressing: float) -> float:
    """Give how far a block must go along a way from the origin to be past another, or 0 if it never meets it."""
    enters, leaves = -math.inf, math.inf
    for middle, half, own_half, step in zip(place, other, own, way, strict=True):
        reach = half + own_half * (1 - 2 * pressing)
        first, last = sorted(((middle - reach) / (step or 1e-9), (middle + reach) / (step or 1e-9)))
        enters, leaves = max(enters, first), min(leaves, last)
    return leaves if enters < leaves else 0.0
