"""Bending space, so that no face is bare. Unlike noise added to the distance, it opens no air inside a joint."""

from typing import NamedTuple

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng
from voxolith_genkit import Floats

from ._patterns import plates
from .params import RockForm, RockShape

_SWELL = 0.3  # the height of the lumps, over the roughness times the size
_STEEPEST_DETAIL = 1.6  # closer lumps are lower too, or space would fold
_GRIT, _MOST_GRIT = 0.45, 0.06  # of the grit asked for, and of the size
_GRIT_FREQUENCY = 0.36  # per design unit
_MOST_FLAKING, _FLAKE_WIDTH = 0.6, 8.0  # design units

Shifts = tuple[Floats, Floats, Floats]
"""The shift along x for each `[y, z]`, along y for each `[x, z]`, and along z for each `[x, y]`."""


class Warp(NamedTuple):
    """The relief of a rock's faces. Lengths are in design units."""

    noise: gk.Noise
    swell: float
    """The height of the broad lumps."""
    lump_width: float
    grit: float
    """The height of the fine texture."""
    flaking: float
    """The height of the thin plates that show at finer scales."""

    @classmethod
    def of(cls, shape: RockShape, form: RockForm, rng: Rng) -> "Warp":
        """Make the relief that a rock's parameters ask for."""
        swell = _SWELL * shape.roughness * shape.size * min(_STEEPEST_DETAIL / shape.detail, 1)
        grit = _GRIT * shape.grit / (1 + _GRIT * shape.grit / (_MOST_GRIT * shape.size))
        flaking = min(form.flaking * shape.size, _MOST_FLAKING) if shape.facets else 0.0
        lump_width = shape.size / (2 * shape.detail)
        return cls(gk.Noise(rng.bits()), swell * form.relief, lump_width, grit * form.relief, flaking)

    @property
    def most(self) -> float:
        """The farthest that it moves a point along an axis, flakes aside."""
        return self.swell + self.grit

    def shifts(self, size: tuple[int, int, int], fineness: int) -> Shifts:
        """Give the shifts for a grid with `fineness` cells to a design unit."""
        # The three are one sheet, read from different corners, since noise is dear.
        width, height, depth = size
        rows, columns = max(width, height), max(depth, height)
        sheet = self._lumps(rows, columns, fineness)
        if fineness > 1:  # on the native grid they would only be noise
            sheet += plates(rows, columns, _FLAKE_WIDTH * fineness) * np.float32(self.flaking)
        return sheet[::-1][:height, :depth].copy(), sheet[:width, :depth].copy(), sheet[:width, ::-1][:, :height].copy()

    def _lumps(self, rows: int, columns: int, fineness: int) -> Floats:
        places = (np.arange(max(rows, columns), dtype=np.float32) + 0.5) / fineness
        grid = places[:rows, None], places[:columns]
        sheet = self.noise.signed(grid, 1 / self.lump_width) * np.float32(self.swell)
        return sheet + self.noise.signed(grid, _GRIT_FREQUENCY, layer=1) * np.float32(self.grit)
