"""A snag, a stump and a log, each cut from the mature tree's own skeleton."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from ._trunk import grow_stubs, places_on, trunk_of

# Of the tree's height.
_SNAG_TOP, _LOG_LENGTH = (0.52, 0.68), (0.3, 0.42)
_BROKEN_LIMB = (0.02, 0.24)  # what is left of one
_MOST_LIMBS = 13
_SMALLEST_BREAK = 0.9  # design units of radius: a thinner limb snaps without splinters
_SPLINTERS = 5
# Of the radius of what they stand on.
_SPLINTER_GIRTH, _SPLINTER_LENGTH = 0.42, (1.2, 3.6)
_STUMP_HEIGHT, _HINGE_LENGTH = (1.5, 2.2), (0.15, 0.7)
_LOG_SINKING = 0.2
_LOG_STEPS, _LOG_TAPER, _LOG_BEND = 14, 0.72, 0.035  # the bend is of its length
_LOG_STUBS = 6

_SHELF_RAYS = 13
_SHELF_SIZE = (0.3, 0.6)  # of the wood's radius, past the bark
_SHELF_NODES, _SHELF_THICKNESS = np.array([0, 0.85, 1]), np.array([0.3, 0.2, 0.12])  # of its size
_SHELVES_IN_A_GROUP = 3
_NOTHING = gk.Skeleton.join([])


class Deadwood(NamedTuple):
    """What is left of a tree."""

    wood: gk.Skeleton
    bare: gk.Mask | bool
    sawn: gk.Mask | bool
    shelves: gk.Skeleton
    """Fungi, as fans of stems. The last segment of each is the rim."""
    hinge: gk.Skeleton = _NOTHING
    """Splinters that stand on a sawn face."""


def snag(tree: gk.Skeleton, height: float, rng: Rng) -> Deadwood:
    """Break off the top, the limbs and every twig."""
    top, (arcs, _) = height * rng.uniform(*_SNAG_TOP), tree.arcs()
    luck = rng.random(tree.stem_count)
    is_limb = tree.is_base & (tree.level == 1) & (tree.end[:, 1] < top)
    limbs = luck[tree.stem] <= np.sort(luck[tree.stem[is_limb]])[:_MOST_LIMBS].max(initial=0)
    branches = luck[tree.stem] < 0.3
    left = height * rng.uniform(*_BROKEN_LIMB, tree.stem_count)[tree.stem] / np.maximum(tree.level, 1)
    stays = (tree.level == 0) | (arcs < left) & ((tree.level == 1) & limbs | (tree.level == 2) & branches)
    wood = tree.cut(~stays | (tree.end[:, 1] > top))
    breaks = wood.take(wood.is_tip & (wood.end_radius > _SMALLEST_BREAK))
    splinters = _splinters(breaks, _SPLINTER_LENGTH, gk.TAU, rng.branch("splinters"))
    stubs = grow_stubs(trunk_of(wood), 4, (0.45, 0.95), rng.branch("stubs"))
    whole = gk.Skeleton.join([wood, splinters, stubs])
    shelves = _shelves_on_standing(trunk_of(wood), (0.25, 0.5), rng.branch("shelves"))
    return Deadwood(whole, (whole.level > 1) | (np.arange(len(whole)) >= len(wood)), False, shelves)


def stump_height(radius: float, rng: Rng) -> float:
    """Give the height at which a trunk of this radius is sawn."""
    return max(round(radius * rng.branch("height").uniform(*_STUMP_HEIGHT)), 3)


def stump(radius: float, height: float, rng: Rng) -> Deadwood:
    """Saw the trunk through, but for the hinge of splinters where it tore."""
    wood = gk.Skeleton.of_paths([[(0, 0, 0), (0, height, 0)]], (1.18 * radius, 1.05 * radius))
    hinge = _splinters(wood, _HINGE_LENGTH, 1.7, rng.branch("splinters"), girth=0.4)
    return Deadwood(wood, False, True, _shelves_on_standing(wood, (0.45, 0.6), rng.branch("shelves")), hinge)


def log(radius: float, height: float, rng: Rng) -> Deadwood:
    """Lay a length of the trunk along x, sawn at its butt and broken at the other end."""
    length, t = height * rng.uniform(*_LOG_LENGTH), np.arange(_LOG_STEPS + 1) / _LOG_STEPS
    radii = radius * gk.mix(_LOG_TAPER, 1, t)
    bend = length * _LOG_BEND * rng.uniform(-1, 1) * gk.sin(gk.TAU * (0.7 * t + rng.random()))
    axis = gk.vector(np.floor(length / 2) - (1 - t) * length, radii * (1 - _LOG_SINKING), bend)
    axis[-1, 1:] = axis[-2, 1:]  # a face that is square to the grid stays flat on every one
    wood = gk.Skeleton.of_paths(axis[None], radii)
    broken_end = gk.Skeleton.of_paths(axis[None, 1::-1], radii[0])
    splinters = _splinters(broken_end, _SPLINTER_LENGTH, gk.TAU, rng.branch("splinters"))
    whole = gk.Skeleton.join([wood, _stubs_on_lying(wood, rng.branch("stubs")), splinters])
    place = rng.uniform(0.2, 0.8, 4)
    origins, girths = places_on(wood, place)
    sides = np.array([1, 1, 1, -1]) * math.pi / 2
    shelves = _shelves(origins + gk.vector(0, girths * 0.1, 0), girths, sides, rng.branch("shelves"))
    segment = np.arange(len(whole))
    return Deadwood(whole, segment >= len(whole) - len(splinters), segment == len(wood) - 1, shelves)


def _splinters(ends: gk.Skeleton, lengths: tuple[float, float], arc: float, rng: Rng, girth: float = 1) -> gk.Skeleton:
    """Stand spikes on the ends of some segments, along an arc of their rims."""
    shape, radius = (len(ends), _SPLINTERS, 1), ends.end_radius[:, None, None]
    forward, side, up = (axis[:, None] for axis in gk.frame(ends.end - ends.start))
    turn = rng.uniform(0, gk.TAU) + np.arange(_SPLINTERS)[:, None] * arc / _SPLINTERS
    rim = ends.end[:, None] + (side * gk.cos(turn) + up * gk.sin(turn)) * radius * (1 - _SPLINTER_GIRTH * girth)
    tips = rim + forward * radius * gk.mix(*lengths, np.square(rng.random(shape)))
    paths = np.stack((rim - forward * radius / 2, rim, tips), axis=2).reshape(-1, 3, 3)
    girths = np.broadcast_to(radius * _SPLINTER_GIRTH * girth * np.array([0.9, 1, 0.15]), (*shape[:2], 3))
    return gk.Skeleton.of_paths(paths, girths.reshape(-1, 3), level=2)


def _stubs_on_lying(wood: gk.Skeleton, rng: Rng) -> gk.Skeleton:
    """Keep the stubs that point up or sideways: the others broke in the fall."""
    place, roll, size = rng.random((3, _LOG_STUBS))
    origins, radii = places_on(wood, (np.arange(_LOG_STUBS) + place) / _LOG_STUBS * 0.75)
    roll = (np.arange(_LOG_STUBS) * gk.GOLDEN_ANGLE / gk.TAU + roll / 4) % 1 * 2.6 - 1.3
    outward = gk.vector(-0.55, gk.cos(roll), gk.sin(roll)) * (radii * (1.15 + 1.6 * size * size) + 1)[:, None]
    stubs = gk.Skeleton.of_paths(np.stack((origins, origins + outward), axis=1), radii[:, None] * (0.38, 0.2), level=2)
    return replace(stubs, end_radius=stubs.end_radius * gk.mix(1.2, 0.7, size))


def _shelves_on_standing(trunk: gk.Skeleton, span: tuple[float, float], rng: Rng) -> gk.Skeleton:
    origins, radii = places_on(trunk, rng.uniform(*span, 2))
    return _shelves(origins, radii, rng.uniform(0, gk.TAU) + np.array([0, gk.GOLDEN_ANGLE]), rng)


def _shelves(origins: gk.Vectors, radii: gk.Floats, headings: gk.Floats, rng: Rng) -> gk.Skeleton:
    """Grow a tier of level fans out of the bark at each place."""
    shape, radius = (len(origins), _SHELVES_IN_A_GROUP), radii[:, None]
    size, heading = radius * rng.uniform(*_SHELF_SIZE, shape), headings[:, None] + rng.uniform(-0.45, 0.45, shape)
    tiers = gk.vector(0, (np.arange(_SHELVES_IN_A_GROUP) - 1) * 0.33 * radius, 0)
    feet = origins[:, None] + tiers + gk.direction(heading, math.pi / 2) * (0.88 * radius)[..., None]
    rays = gk.direction(heading[..., None] + (np.arange(_SHELF_RAYS) / (_SHELF_RAYS - 1) - 0.5) * 2.9, math.pi / 2)
    paths = feet[:, :, None, None] + rays[..., None, :] * (size[..., None, None] * _SHELF_NODES)[..., None]
    girths = np.broadcast_to(size[..., None, None] * _SHELF_THICKNESS, paths.shape[:-1])
    return gk.Skeleton.of_paths(paths.reshape(-1, len(_SHELF_NODES), 3), girths.reshape(-1, len(_SHELF_NODES)))
