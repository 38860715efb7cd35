"""A hedge's foliage: a block with round shoulders, which reaches the ground and swells at each plant."""

import math
from typing import NamedTuple

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from ._body import Layer, Sites
from ._hedge import hedge_sides, plant_places
from ._size import body_height
from .params import BushParams

# Of the height.
_LEGS, _SHOULDER, _LEAF_ROOM, _END_ROOM, _SWELL = 0.13, 0.16, 0.03, 0.07, 0.08
_OUT_OF_ROW = 0.35  # of the spacing: straight rows of tufts look like brickwork
_FOLD_FREQUENCY, _FOLD_WANDER = 0.6, 0.5  # for a shoulder of radius 1
_FOLD_ON_TOP = 0.9  # of a fold's depth at the sides
_BOX_MARGIN = 0.8  # of the shoulder: a box this much larger has about the block's area
_BATTER = 0.07  # how much narrower the top is than the foot
_SHADE_BY_FACING, _SHADE_IN_A_FOLD, _SHADE_OF_PLANT = 0.3, 0.6, 0.15


class Block(NamedTuple):
    """All that lies within `shoulder` of the box from `low` to `high`, less the folds between the plants."""

    low: gk.Vectors
    high: gk.Vectors
    shoulder: float
    swell: float
    plants: gk.Floats
    """Where each stands along x."""

    def holds(self, points: gk.Vectors) -> gk.Mask:
        """Mark the points that are inside it."""
        upright = points / self._narrowing(points)
        return gk.length(upright - np.clip(upright, self.low, self.high)) < self.shoulder - self.swell

    def shrunk(self, factor: float) -> "Block":
        """Make it thinner."""
        return self._replace(
            low=self.low * (1, 1, factor) + (0, (1 - factor) * self.shoulder, 0), high=self.high * (1, 1, factor)
        )

    def cores(self) -> Layer:
        """Give balls that fill it."""
        radius = self.shoulder - self.swell / 2
        axes = (_steps(low, high, radius) for low, high in zip(self.low, self.high, strict=True))
        middles = np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 3)
        return Layer.dark(middles * self._narrowing(middles), radius)

    def surface(self, spacing: float, rng: Rng) -> Sites:
        """Lay sites in staggered rows on a box round it, and draw them in to its surface."""
        points = _on_box(self.low - self.shoulder * _BOX_MARGIN, self.high + self.shoulder * _BOX_MARGIN, spacing)
        points[:, 1] += rng.uniform(-_OUT_OF_ROW, _OUT_OF_ROW, len(points)) * spacing
        inner = np.clip(points, self.low, self.high)
        facing = gk.normalize(points - inner)
        plant, fold = self._folds(points, rng)
        sinking = self.swell * fold * gk.mix(1, _FOLD_ON_TOP, np.maximum(facing[:, 1], 0))
        points = inner + facing * (self.shoulder - sinking)[:, None]
        shade = _SHADE_OF_PLANT * rng.uniform(-1, 1, len(self.plants))[plant] + _SHADE_IN_A_FOLD * fold
        shade -= _SHADE_BY_FACING * facing[:, 1]
        return Sites(points * self._narrowing(points), facing, shade, plant)

    def _folds(self, points: gk.Vectors, rng: Rng) -> tuple[gk.Indices, gk.Floats]:
        """Give each point's plant, and a number that rises from 0 at that plant to 1 halfway to the next."""
        noise = gk.Noise(rng.bits()).signed(gk.Points(*points.T), _FOLD_FREQUENCY / self.shoulder)
        wander = noise * self.shoulder * _FOLD_WANDER
        away = np.abs(points[:, :1] + wander[:, None] - self.plants)
        gap = self.plants[1] - self.plants[0] if len(self.plants) > 1 else np.inf
        fold = np.minimum(away.min(axis=1) * 2 / gap, 1)
        return away.argmin(axis=1), fold * fold * (np.abs(points[:, 0]) < self.plants[-1])

    def _narrowing(self, points: gk.Vectors) -> gk.Vectors:
        return gk.vector(1, 1, 1 - _BATTER * gk.clamp(points[:, 1] / self.high[1]))


def hedge_block(params: BushParams) -> Block:
    """Give the block that a hedge is clipped to."""
    height, (length, depth) = params.shape.height, hedge_sides(params)
    depth -= _LEAF_ROOM * height
    shoulder = min(_SHOULDER * height, depth)
    half_length = length if params.shape.row_length else length - _END_ROOM * height - shoulder
    high = np.array([half_length, body_height(params) - shoulder, depth - shoulder])
    low = np.array([-high[0], _LEGS * height + shoulder, -high[2]])
    return Block(low, high, shoulder, _SWELL / _SHOULDER * shoulder, plant_places(params))


def _steps(low: float, high: float, most: float) -> gk.Floats:
    count = max(math.ceil((high - low) / most), 1)
    return low + (high - low) * np.arange(count + 1) / count


def _on_box(low: gk.Vectors, high: gk.Vectors, spacing: float) -> gk.Vectors:
    """Give points in staggered rows on the top and the four sides of a box."""
    faces = []
    for along, across, out, walls in ((0, 1, 2, (low, high)), (2, 1, 0, (low, high)), (0, 2, 1, (high,))):
        u, v = np.meshgrid(*(_steps(low[axis], high[axis], spacing) for axis in (along, across)))
        u[1::2] += spacing / 2
        for wall in walls:
            face = np.empty((u.size, 3))
            face[:, along], face[:, across], face[:, out] = u.reshape(-1), v.reshape(-1), wall[out]
            faces.append(face)
    return np.vstack(faces)
