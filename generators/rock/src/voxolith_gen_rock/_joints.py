"""Jointed stone: a great block, a lesser one that has split from it, and low shoulders against them."""

import math
from itertools import pairwise, product

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng
from voxolith_genkit import Vectors

from ._blocks import Blanks, fracture_planes
from ._envelope import Envelope, simple_slopes, spread_directions, superellipsoid_reach
from .params import RockForm, RockShape

_SMALLEST_BLOCK = 7.0  # design units of the stone's size for each block
_THINNEST = 1.0  # design units from a block's middle
_FILL = 1.08  # of the envelope in plan, since the outermost corners are broken off
_ROOT = 0.05  # how far a block goes under the floor, of its height
# The least and most half width, height and half depth, in the stone's.
_GREAT = np.array((0.85, 1, 0.8)), np.array((1.05, 1, 1))
_LESSER = np.array((0.34, 0.48, 0.5)), np.array((0.5, 0.85, 0.7))
_SHOULDER = np.array((0.3, 0.26, 0.32)), np.array((0.46, 0.55, 0.46))
_PRESSING = 0.75  # how far apart the two sides of the split are, over their half widths
_SPLIT_STRAY, _SHOULDER_STRAY = 0.6, 0.35  # radians
_SHOULDER_AZIMUTHS = (1.75, 4.4, 3.0, 0.9, 5.3)  # radians from the lesser block
_SHOULDER_OUT = 0.85  # from the great block's middle, in its radii
_SPLIT_LEAN = (0.12, 0.25)  # radians by which the lesser block has fallen away
_BLOCK_TURN = (0.6, 0.14, 0.1)  # the most yaw and tips, in radians
_CHIPPING = 0.7  # of the fracture depth times a block's width
_FULLNESS, _FRACTURING = 1.03, 0.4  # in a block's radii: a fracture of no depth, and what a depth of 1 takes
_FRACTURE_RISE = (0.05, 0.7)  # the upward part of a fracture's normal
_ROOF_SLOPE, _ROOF_KEPT = (0.25, 0.55), 0.92  # the first fracture slants the top: by radians, and at this many radii
_FISSURE, _FISSURE_STRAY = 1.7, 0.25  # design units wide, and how far one strays in spacings
_PILLAR_LOSS, _PILLAR_CHIPPING = 0.3, 0.5  # the most that a pillar has lost: of its height, and of its half width
_CORE, _CORE_DROP = 0.72, 0.3  # the core's share of its block's width, and how much lower it is


def jointed_blanks(envelope: Envelope, shape: RockShape, form: RockForm, rng: Rng) -> Blanks:
    """Fill the envelope with blocks that press into one another, each broken by fractures of its own."""
    count = max(min(form.blocks - rng.integer(0, 1), math.ceil(envelope.size / _SMALLEST_BLOCK)), 1)
    feet, sizes = _huddle(count, rng.branch("joints"))
    room = envelope.radii * (_FILL, 0, _FILL) + (0, envelope.height, 0)
    halves = np.maximum(sizes * room * (1, (1 + _ROOT) / 2, 1), _THINNEST)
    centres = feet * room + (sizes * room - halves) * (0, 1, 0)

    tilts = rng.branch("tilts")
    angles = tilts.uniform(-1, 1, (count, 3)) * _BLOCK_TURN * (not form.squared)
    angles[1:2, 1] -= tilts.uniform(*_SPLIT_LEAN) * np.sign(feet[1:2, 0])

    breaks = rng.branch("fractures")
    normals = spread_directions(count * shape.facets, *_FRACTURE_RISE, breaks).reshape(count, -1, 3)
    normals[:, 0] = gk.direction(breaks.uniform(0, gk.TAU, count), breaks.uniform(*_ROOF_SLOPE, count))
    if form.squared:
        normals = simple_slopes(normals)
    kept = _FULLNESS - _FRACTURING * shape.facet_depth * breaks.random((count, shape.facets))
    kept[:, 0] = _ROOF_KEPT
    offsets = gk.dot(normals, centres[:, None]) + superellipsoid_reach(halves[:, None], shape.exponent, normals) * kept
    chipping, rounding = (
        _CHIPPING * shape.facet_depth * 2 * halves.min(axis=1),
        np.full(count, form.wear * envelope.size),
    )
    blanks = Blanks(centres, halves, angles, chipping, rounding, fracture_planes(normals, offsets), np.arange(count))
    return _fissured(blanks, form.fissures * envelope.size, rng.branch("fissures")) if form.fissures else blanks


def _fissured(blanks: Blanks, spacing: float, rng: Rng) -> Blanks:
    """Part each block into pillars of uneven height, which share its fractures and stand on a core."""
    spacing, boxes = max(spacing, _SMALLEST_BLOCK), []
    for block, (half_x, half_y, half_z) in enumerate(blanks.halves.tolist()):
        plan = list(product(_slices(half_x, spacing, rng), _slices(half_z, spacing, rng)))
        tallest = rng.integer(0, len(plan) - 1)
        for number, ((x, width), (z, depth)) in enumerate(plan):
            lost = half_y * _PILLAR_LOSS * rng.random() * (number != tallest)
            boxes.append((block, x, -lost, z, width, half_y - lost, depth))
        if len(plan) > 1:
            drop = _CORE_DROP * half_y
            boxes.append((block, 0, -drop, 0, _CORE * half_x, half_y - drop, _CORE * half_z))
    table = np.array(boxes)
    pillars = Blanks._make(array[table[:, 0].astype(np.int64)] for array in blanks)
    halves = np.maximum(table[:, 4:], _THINNEST)
    return pillars._replace(
        centres=pillars.centres + table[:, 1:4],
        halves=halves,
        chipping=np.minimum(pillars.chipping, _PILLAR_CHIPPING * halves.min(axis=1)),
        parts=np.arange(len(table)),
    )


def _slices(half: float, spacing: float, rng: Rng) -> list[tuple[float, float]]:
    """Cut a width unevenly, and give the middle and the half width of what stands between the fissures."""
    count = max(round(2 * half / spacing), 1)
    strays = [0, *(rng.uniform(-1, 1) * _FISSURE_STRAY for _ in range(count - 1)), 0]
    cuts = [half * (2 * (number + stray) / count - 1) for number, stray in enumerate(strays)]
    return [((low + high) / 2, (high - low - _FISSURE) / 2) for low, high in pairwise(cuts)]


def _huddle(count: int, rng: Rng) -> tuple[Vectors, Vectors]:
    """Give where each block stands, and its half width, height and half depth. Together they span -1 to 1."""
    ranges = np.array([_GREAT, _LESSER, *[_SHOULDER] * count])[:count]
    sizes = gk.mix(ranges[:, 0], ranges[:, 1], rng.random((count, 3)))
    split, way = math.pi * rng.integer(0, 1) + rng.uniform(-1, 1) * _SPLIT_STRAY, rng.integer(0, 1) * 2 - 1
    turns = np.resize(_SHOULDER_AZIMUTHS, count) + rng.uniform(-1, 1, count) * _SHOULDER_STRAY
    azimuths = split + way * np.append((0, 0), turns)[:count]
    away = np.vstack((np.zeros(3), _PRESSING * sizes[:2].sum(axis=0), *[_SHOULDER_OUT * sizes[0]] * count))[:count]
    feet = gk.direction(azimuths, math.pi / 2) * away
    low, high = (feet - sizes).min(axis=0), (feet + sizes).max(axis=0)
    return (2 * feet - low - high) / (high - low) * (1, 0, 1), 2 * sizes / (high - low)
