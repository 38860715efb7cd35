"""Grids of values that lie over the land."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._tile import Floats, Tile


@dataclass(frozen=True)
class Map:
    """Values `[x, z]` at evenly spaced points. Past its edges it stays level."""

    values: NDArray[Any]
    origin: tuple[float, float]
    """Where the first point of the whole map lies, in metres."""
    cell: tuple[float, float] = (1, 1)
    """The metres between points."""
    first: tuple[int, int] = (0, 0)
    """The points that were cropped from the low sides. Counting from the whole map's origin keeps readings exact."""

    def at(self, x: Floats, z: Floats) -> Floats:
        """Read it between its points."""
        (near_left, near_right, far_left, far_right), along_x, along_z = self._corners(x, z)
        near, far = near_left + (near_right - near_left) * along_x, far_left + (far_right - far_left) * along_x
        return near + (far - near) * along_z

    def on_triangles(self, x: Floats, z: Floats) -> Floats:
        """Read it as if each square were two flat triangles, which meet from its right near corner to its left far."""
        (near_left, near_right, far_left, far_right), right, far = self._corners(x, z)
        first = near_left + (near_right - near_left) * right + (far_left - near_left) * far
        return first + (near_left + far_right - near_right - far_left) * np.maximum(right + far - 1, 0)

    def where_known(self, x: Floats, z: Floats) -> Floats:
        """Read it between those of its points that are not NaN. Among equal ones, the reading is exactly theirs."""
        corners, along_x, along_z = self._corners(x, z)
        top = np.fmax.reduce(corners)
        is_near = ~np.isnan(top)
        corners, right, far = corners[:, is_near], along_x[is_near], along_z[is_near]
        weights = np.stack([(1 - right) * (1 - far), right * (1 - far), (1 - right) * far, right * far]) + 1e-9
        weights[np.isnan(corners)] = 0
        top[is_near] += sum(weights * np.nan_to_num(corners - top[is_near])) / sum(weights)
        return top

    def crop(self, land: Tile) -> "Map":
        """Keep what is needed to read it on some land."""
        x, z = (self.span(land[axis], land[axis] + land[axis + 2], axis) for axis in (0, 1))
        return replace(self, values=self.values[x, z], first=(self.first[0] + x.start, self.first[1] + z.start))

    def span(self, low: float, high: float, axis: int) -> slice:
        """Give the points from just before one place to just after another."""
        first, last = (math.floor((at - self.origin[axis]) / self.cell[axis]) - self.first[axis] for at in (low, high))
        most = self.values.shape[axis] - 1
        return slice(min(max(first, 0), most), min(max(last + 1, 0), most) + 1)

    def nearest(self, place: Floats, axis: int) -> NDArray[np.intp]:
        """Give the index of the point that is nearest to each place."""
        index = np.floor((place - self.origin[axis]) / self.cell[axis] + 0.5).astype(np.intp) - self.first[axis]
        return np.clip(index, 0, self.values.shape[axis] - 1)

    def _corners(self, x: Floats, z: Floats) -> tuple[Floats, Floats, Floats]:
        (x0, x1, along_x), (z0, z1, along_z) = self._between(x, 0), self._between(z, 1)
        corners = [self.values[at_x, at_z] for at_z in (z0, z1) for at_x in (x0, x1)]
        return np.array(corners, np.float64), along_x, along_z

    def _between(self, place: Floats, axis: int) -> tuple[NDArray[np.intp], NDArray[np.intp], Floats]:
        cells, last = (place - self.origin[axis]) / self.cell[axis], self.values.shape[axis] - 1
        below = np.floor(cells)
        index = below.astype(np.intp) - self.first[axis]
        return np.clip(index, 0, last), np.clip(index + 1, 0, last), cells - below
