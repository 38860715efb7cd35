"""Land as a game engine has it: two flat triangles to each square metre."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from .._maps import Map
from .._tile import Floats, Tile
from ._grids import Grid, sampled
from ._land import Land, Mapped

_STEPS_IN_METRE = 128  # rounded heights compress to half the size


@dataclass(frozen=True)
class Faceted(Mapped):
    """The triangles are those of Godot's `HeightMapShape3D`, so what is drawn is what is walked on."""

    def height(self, x: Floats, z: Floats) -> Floats:
        return self.heights.on_triangles(x, z)


def faceted(land: Land, tile: Tile) -> Faceted:
    """Sample some land at each whole metre."""
    heights, surface = _rounded(sampled(land.height, tile, 1)), _rounded(sampled(land.surface, tile, 1))
    levels, no_altitudes = _up_to_banks(surface, heights), np.zeros((1, 1))  # all has been placed by now
    return Faceted(Map(heights, tile[:2]), Map(levels, tile[:2]), Map(no_altitudes, tile[:2]), land.rivers())


def _rounded(grid: Grid) -> Grid:
    return (np.rint(grid * _STEPS_IN_METRE) / _STEPS_IN_METRE).astype(np.float32, copy=False)


def _up_to_banks(surface: Grid, heights: Grid) -> Grid:
    """Give the dry points beside the water its level too, so that a sheet of it reaches into the bank."""
    padded, beside, (width, depth) = np.pad(surface, 1, "edge"), surface.copy(), surface.shape
    for x, z in product(range(3), repeat=2):
        np.fmax(beside, padded[x : x + width, z : z + depth], out=beside)
    return np.where(np.isnan(surface), np.minimum(beside, heights), surface)
