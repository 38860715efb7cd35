"""Recutting blocks as steps. On voxels a slanting face is a rasp, and steps along the grid are clean planes."""

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng
from voxolith_genkit import Indices

from ._blocks import BOX, Blocks, fracture_planes

_CORNERS = np.array([(1, 1, 1), (-1, 1, -1), (1, 1, -1), (-1, 1, 1)], float)  # a tier has a step toward each
_TIERS_PER_AREA, _MOST_TIERS = 0.25, 16  # the area is the square of a block's three reaches together, in steps
_STRIDES = np.array((0.7548776662466927, 0.5698402909980532))  # from tier to tier: they fill a square evenly
_RISE, _RISE_STRAY = (-0.4, 0.95), 0.8  # the upward part of the way to a step's corner, and its stray in tiers
_BEARING = (0.15, 1.42)  # of that way: radians from the x axis
_GROUNDED_RISE, _ROOT = 0.1, 2.0  # steps that rise less go this many design units under the floor
_PROUD = 0.17  # how far a corner stands out of its block, in steps
_KEYING, _LEAST_KEYING = 0.3, 1.5  # how far a step reaches past the block's middle: of its own reach, and design units
_NEAREST_PLANE = 0.1  # design units from a block's middle


def terrace(blocks: Blocks, step: float, rng: Rng) -> tuple[Blocks, Indices]:
    """Replace each block with boxes that reach from its middle to points about `step` apart on its faces.

    Gives the boxes, and the block of each.
    """
    across = blocks.reach.sum(axis=1) / max(step, 1)
    owners, is_lowest, ways = _ways(np.clip(_TIERS_PER_AREA * across * across, 1, _MOST_TIERS).astype(np.int64), rng)
    middles, reach, planes, rounding = (array[owners] for array in blocks)
    is_grounded, ways = is_lowest | (ways[:, 1] < _GROUNDED_RISE), ways * reach
    nearness = gk.dot(planes[..., :3], ways[:, None]) / np.maximum(planes[..., 3], _NEAREST_PLANE)
    proud = _PROUD * np.minimum(step, reach.min(axis=1, keepdims=True) / 2)
    corners = ways / nearness.max(axis=1, keepdims=True) + np.sign(ways) * proud
    backs = np.copysign(np.maximum(_KEYING * np.abs(corners), _LEAST_KEYING), -ways)
    lows, highs = (np.rint(middles + end(corners, backs)) for end in (np.minimum, np.maximum))
    lows[is_grounded, 1] = np.minimum(middles - reach, 0)[is_grounded, 1] - _ROOT
    halves = (highs - lows) / 2
    faces = fracture_planes(BOX.faces, gk.dot(np.abs(BOX.faces), halves[:, None]))
    return Blocks(lows + halves, halves, faces, np.minimum(rounding, halves.min(axis=1))), owners


def _ways(tiers: Indices, rng: Rng) -> tuple[Indices, gk.Mask, gk.Vectors]:
    """For blocks of so many tiers, give each step's block, whether it is in the lowest tier, and its direction."""
    counts = tiers * len(_CORNERS)
    owners = np.arange(len(counts)).repeat(counts)
    tier, corner = np.divmod(np.arange(len(owners)) - (counts.cumsum() - counts)[owners], len(_CORNERS))
    strays, turns = ((rng.random((len(counts), len(_CORNERS), 2))[owners, corner] + tier[:, None] * _STRIDES) % 1).T
    rise = gk.mix(*_RISE, (tier + 0.5 + (strays - 0.5) * _RISE_STRAY) / tiers[owners])
    level, bearing = np.sqrt(1 - rise * rise), gk.mix(*_BEARING, turns)
    return owners, tier == 0, gk.vector(level * gk.cos(bearing), rise, level * gk.sin(bearing)) * _CORNERS[corner]
