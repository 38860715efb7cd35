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
_MOST_LIMBS, _BRANCHES_LEFT = 13, 0.3  # and the share of the branches on those
_SNAG_STUBS, _LOG_STUBS, _SPLINTERS = 4, 6, 5
# Of the length of the wood.
_SNAG_STUB_SPAN, _LOG_STUB_SPAN = (0.45, 0.95), 0.75
_SHELVES_ON_SNAG, _SHELVES_ON_STUMP, _SHELVES_ON_LOG = (0.25, 0.5), (0.45, 0.6), (0.2, 0.8)
_LOG_STEPS, _LOG_BEND, _LOG_WAVES = 14, 0.035, 0.7
# In design units.
_SMALLEST_BREAK = 0.9  # of radius: a thinner limb snaps without splinters
_LOWEST_STUMP = 3
# Of the radius of what they stand on.
_SPLINTER_GIRTH, _SPLINTER_LENGTH, _SPLINTER_TAPER = 0.42, (1.2, 3.6), np.array([0.9, 1, 0.15])
_STUMP_HEIGHT, _STUMP_GIRTHS, _HINGE_LENGTH, _HINGE_GIRTH = (1.5, 2.2), np.array([1.18, 1.05]), (0.15, 0.7), 0.4
_LOG_SINKING, _LOG_TAPER = 0.2, 0.72
_STUB_LENGTH, _STUB_GIRTHS, _STUB_BLUNTNESS = (1.15, 2.75), (0.38, 0.2), (1.2, 0.7)  # the last from short to long
_STUB_RAKE = -0.55  # toward the broken end, against 1 outward
_SHELF_SIZE, _SHELF_FOOT, _SHELF_TIER, _SHELF_RISE_ON_LOG = (0.3, 0.6), 0.88, 0.33, 0.1
# In radians.
_HINGE_ARC, _STUB_ROLL, _SHELF_ARC, _SHELF_STRAY = 1.7, 1.3, 2.9, 0.45
_SHELF_SIDES_OF_LOG = np.array([1, 1, 1, -1]) * math.pi / 2

_SHELF_RAYS, _SHELVES_IN_A_GROUP = 13, 3
_SHELF_NODES, _SHELF_THICKNESS = np.array([0, 0.85, 1]), np.array([0.3, 0.2, 0.12])  # of its size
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
    chance = rng.random(tree.stem_count)
    is_limb = tree.is_base & (tree.level == 1) & (tree.end[:, 1] < top)
    limbs = chance[tree.stem] <= np.sort(chance[tree.stem[is_limb]])[:_MOST_LIMBS].max(initial=0)
    branches = chance[tree.stem] < _BRANCHES_LEFT
    left = height * rng.uniform(*_BROKEN_LIMB, tree.stem_count)[tree.stem] / np.maximum(tree.level, 1)
    stays = (tree.level == 0) | (arcs < left) & ((tree.level == 1) & limbs | (tree.level == 2) & branches)
    wood = tree.cut(~stays | (tree.end[:, 1] > top))
    breaks = wood.take(wood.is_tip & (wood.end_radius > _SMALLEST_BREAK))
    splinters = _splinters(breaks, _SPLINTER_LENGTH, gk.TAU, rng.branch("splinters"))
    stubs = grow_stubs(trunk_of(wood), _SNAG_STUBS, _SNAG_STUB_SPAN, rng.branch("stubs"))
    whole = gk.Skeleton.join([wood, splinters, stubs])
    shelves = _shelves_on_standing(trunk_of(wood), _SHELVES_ON_SNAG, rng.branch("shelves"))
    return Deadwood(whole, (whole.level > 1) | (np.arange(len(whole)) >= len(wood)), False, shelves)


def stump_height(radius: float, rng: Rng) -> float:
    """Give the height at which a trunk of this radius is sawn."""
    return max(round(radius * rng.branch("height").uniform(*_STUMP_HEIGHT)), _LOWEST_STUMP)


def stump(radius: float, height: float, rng: Rng) -> Deadwood:
    """Saw the trunk through, but for the hinge of splinters where it tore."""
    wood = gk.Skeleton.of_paths([[(0, 0, 0), (0, height, 0)]], _STUMP_GIRTHS * radius)
    hinge = _splinters(wood, _HINGE_LENGTH, _HINGE_ARC, rng.branch("splinters"), girth=_HINGE_GIRTH)
    return Deadwood(wood, False, True, _shelves_on_standing(wood, _SHELVES_ON_STUMP, rng.branch("shelves")), hinge)


def log(radius: float, height: float, rng: Rng) -> Deadwood:
    """Lay a length of the trunk along x, sawn at its butt and broken at the other end."""
    length, t = height * rng.uniform(*_LOG_LENGTH), np.arange(_LOG_STEPS + 1) / _LOG_STEPS
    radii = radius * gk.mix(_LOG_TAPER, 1, t)
    bend = length * _LOG_BEND * rng.uniform(-1, 1) * gk.sin(gk.TAU * (_LOG_WAVES * t + rng.random()))
    axis = gk.vector(np.floor(length / 2) - (1 - t) * length, radii * (1 - _LOG_SINKING), bend)
    axis[-1, 1:] = axis[-2, 1:]  # a face that is square to the grid stays flat on every one
    wood = gk.Skeleton.of_paths(axis[None], radii)
    broken_end = gk.Skeleton.of_paths(axis[None, 1::-1], radii[0])
    splinters = _splinters(broken_end, _SPLINTER_LENGTH, gk.TAU, rng.branch("splinters"))
    whole = gk.Skeleton.join([wood, _stubs_on_lying(wood, rng.branch("stubs")), splinters])
    origins, girths = places_on(wood, rng.uniform(*_SHELVES_ON_LOG, len(_SHELF_SIDES_OF_LOG)))
    origins[:, 1] += girths * _SHELF_RISE_ON_LOG
    shelves = _shelves(origins, girths, _SHELF_SIDES_OF_LOG, rng.branch("shelves"))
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
    girths = np.broadcast_to(radius * _SPLINTER_GIRTH * girth * _SPLINTER_TAPER, (*shape[:2], 3))
    return gk.Skeleton.of_paths(paths, girths.reshape(-1, 3), level=2)


def _stubs_on_lying(wood: gk.Skeleton, rng: Rng) -> gk.Skeleton:
    """Keep the stubs that point up or sideways: the others broke in the fall."""
    place, roll, size = rng.random((3, _LOG_STUBS))
    origins, radii = places_on(wood, (np.arange(_LOG_STUBS) + place) / _LOG_STUBS * _LOG_STUB_SPAN)
    roll = gk.mix(-_STUB_ROLL, _STUB_ROLL, (np.arange(_LOG_STUBS) * gk.GOLDEN_ANGLE / gk.TAU + roll / 4) % 1)
    lengths = radii * gk.mix(*_STUB_LENGTH, size * size) + 1
    outward = gk.vector(_STUB_RAKE, gk.cos(roll), gk.sin(roll)) * lengths[:, None]
    stubs = gk.Skeleton.of_paths(np.stack((origins, origins + outward), axis=1), radii[:, None] * _STUB_GIRTHS, level=2)
    return replace(stubs, end_radius=stubs.end_radius * gk.mix(*_STUB_BLUNTNESS, size))


def _shelves_on_standing(trunk: gk.Skeleton, span: tuple[float, float], rng: Rng) -> gk.Skeleton:
    origins, radii = places_on(trunk, rng.uniform(*span, 2))
    return _shelves(origins, radii, rng.uniform(0, gk.TAU) + np.array([0, gk.GOLDEN_ANGLE]), rng)


def _shelves(origins: gk.Vectors, radii: gk.Floats, headings: gk.Floats, rng: Rng) -> gk.Skeleton:
    """Grow a tier of level fans out of the bark at each place."""
    shape, radius = (len(origins), _SHELVES_IN_A_GROUP), radii[:, None]
    size = radius * rng.uniform(*_SHELF_SIZE, shape)
    heading = headings[:, None] + rng.uniform(-_SHELF_STRAY, _SHELF_STRAY, shape)
    tiers = gk.vector(0, (np.arange(_SHELVES_IN_A_GROUP) - 1) * _SHELF_TIER * radius, 0)
    feet = origins[:, None] + tiers + gk.direction(heading, math.pi / 2) * (_SHELF_FOOT * radius)[..., None]
    fan = (np.arange(_SHELF_RAYS) / (_SHELF_RAYS - 1) - 0.5) * _SHELF_ARC
    rays = gk.direction(heading[..., None] + fan, math.pi / 2)
    paths = feet[:, :, None, None] + rays[..., None, :] * (size[..., None, None] * _SHELF_NODES)[..., None]
    girths = np.broadcast_to(size[..., None, None] * _SHELF_THICKNESS, paths.shape[:-1])
    return gk.Skeleton.of_paths(paths.reshape(-1, len(_SHELF_NODES), 3), girths.reshape(-1, len(_SHELF_NODES)))
