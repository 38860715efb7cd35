"""The land that sites, paths and props keep for themselves."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from .._neighbours import nearest_within, overlaps
from .._tile import Floats, Tile

Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Clearings:
    """Discs are rows of x, z and radius."""

    plots: Floats = field(default_factory=lambda: np.empty((0, 4)))
    """Each site's middle, and half its size."""
    trails: Floats = field(default_factory=lambda: np.empty((0, 3)))
    """Discs along the paths."""
    feet: Floats = field(default_factory=lambda: np.empty((0, 3)))
    """Discs under the props."""

    def crop(self, tile: Tile) -> "Clearings":
        """Keep those that may reach onto a tile."""
        middle, half = np.add(tile[:2], np.divide(tile[2:], 2)), np.divide(tile[2:], 2)
        near = (rows[(np.abs(rows[:, :2] - middle) <= half + rows[:, 2:]).all(axis=1)] for rows in vars(self).values())
        return Clearings(*near)

    def on_a_plot(self, x: Floats, z: Floats, margin: Floats | float = 0) -> Flags:
        """Tell which places lie on a site, or within a margin of one."""
        is_on = np.zeros(np.shape(x), bool)
        for plot in self.plots:
            is_on |= beyond_plot(plot, x, z) <= margin
        return is_on

    def beyond_trails(self, x: Floats, z: Floats) -> Floats:
        """Give the distance from the edge of a path. It is negative on one, and may be infinite past two metres."""
        return _beyond_discs(self.trails, x, z)

    def is_built_on(self, x: Floats, z: Floats, margin: float) -> Flags:
        """Tell which places lie within a margin, of at most two metres, of a site or a prop."""
        return self.on_a_plot(x, z, margin) | (_beyond_discs(self.feet, x, z) <= margin)

    def are_touched(self, discs: Floats) -> Flags:
        """Tell which discs overlap a path or a prop."""
        is_touching = np.zeros(len(discs), bool)
        for others in (self.trails, self.feet):
            for mine, _ in overlaps(discs, others):
                is_touching[mine] = True
        return is_touching


def _beyond_discs(discs: Floats, x: Floats, z: Floats) -> Floats:
    if not len(discs):
        return np.full(np.shape(x), np.inf)
    nearest, distances = nearest_within(x, z, discs, discs[:, 2].max() + 2)
    return distances - discs[nearest, 2]


def beyond_plot(plot: Floats, x: Floats, z: Floats) -> Floats:
    """Give the distance from a site's rectangle, which is 0 within it."""
    across, along = np.maximum(np.abs(x - plot[0]) - plot[2], 0), np.maximum(np.abs(z - plot[1]) - plot[3], 0)
    return np.sqrt(across * across + along * along)
