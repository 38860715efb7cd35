"""Jointed stone: a great block, a lesser one that has split from it, and low shoulders against them."""

import math

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng
from voxolith_genkit import Vectors

from ._blocks import Blanks, fracture_planes
from ._envelope import Envelope, spread_directions, superellipsoid_reach
from .params import RockForm, RockShape

_SMALLEST_BLOCK = 7.0  # design units of the stone's size for each block
_THINNEST = 1.0  # design units from a block's middle
_ROOT = 0.2  # how far a block goes under the floor, of its height
# The least and most half width, height and half depth, in the stone's.
_GREAT = np.array((0.85, 1, 0.8)), np.array((1.05, 1, 1))
_LESSER = np.array((0.34, 0.48, 0.5)), np.array((0.5, 0.85, 0.7))
_SHOULDER = np.array((0.3, 0.26, 0.32)), np.array((0.46, 0.55, 0.46))
_PRESSING = 0.75  # how far apart the two sides of the split are, over their half widths
_SPLIT_STRAY, _SHOULDER_STRAY = 0.6, 0.35  # radians
_SHOULDER_AZIMUTHS = (1.75, 4.4, 3.0, 0.9, 5.3)  # radians from the lesser block
_SHOULDER_OUT = 0.85  # from the great block's middle, in its radii
_SPLIT_LEAN = (0.12, 0.25)  # radians by which the lesser block has fallen away
_BLOCK_TURN = (0.25, 0.2, 0.13)  # the most yaw and tips, in radians
_CHIPPING = 0.6  # of the fracture depth times a block's width
_FULLNESS, _FRACTURING = 1.06, 0.5  # in a block's radii: a fracture of no depth, and what a depth of 1 takes
_FRACTURE_RISE = (-0.3, 0.8)  # the upward part of a fracture's normal
_ROOF_SLOPE, _ROOF_KEPT = (0.25, 0.55), 0.92  # the first fracture slants the top: by radians, and at this many radii


def jointed_blanks(envelope: Envelope, shape: RockShape, form: RockForm, rng: Rng) -> Blanks:
    """Fill the envelope with blocks that press into one another, each broken by fractures of its own."""
    count = max(min(form.blocks - rng.integer(0, 1), math.ceil(envelope.size / _SMALLEST_BLOCK)), 1)
    feet, sizes = _huddle(count, rng.branch("joints"))
    room = envelope.radii * (1, 0, 1) + (0, envelope.height, 0)
    halves = np.maximum(sizes * room * (1, (1 + _ROOT) / 2, 1), _THINNEST)
    centres = feet * room + (sizes * room - halves) * (0, 1, 0)

    tilts = rng.branch("tilts")
    angles = tilts.uniform(-1, 1, (count, 3)) * _BLOCK_TURN * (not form.squared)
    angles[1:2, 1] -= tilts.uniform(*_SPLIT_LEAN) * np.sign(feet[1:2, 0])

    breaks = rng.branch("fractures")
    normals = spread_directions(count * shape.facets, *_FRACTURE_RISE, breaks).reshape(count, -1, 3)
    normals[..., 1] = np.where(normals[..., 1] < 0, normals[..., 1] * 2 * form.centre_height, normals[..., 1])
    normals = gk.normalize(normals)
    normals[:, 0] = gk.direction(breaks.uniform(0, gk.TAU, count), breaks.uniform(*_ROOF_SLOPE, count))
    kept = _FULLNESS - _FRACTURING * shape.facet_depth * breaks.random((count, shape.facets))
    kept[:, 0] = _ROOF_KEPT
    offsets = gk.dot(normals, centres[:, None]) + superellipsoid_reach(halves[:, None], shape.exponent, normals) * kept
    chipping, rounding = (
        _CHIPPING * shape.facet_depth * 2 * halves.min(axis=1),
        np.full(count, form.wear * envelope.size),
    )
    return Blanks(centres, halves, angles, chipping, rounding, fracture_planes(normals, offsets), np.arange(count))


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
