"""Cells of `k` voxels a side, and their neighbours."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Counts = NDArray[np.int64]
Values = NDArray[np.uint8]
_T = TypeVar("_T", bound=np.generic)


def count_by_cell(voxels: Mask, k: int) -> Counts:
    """Count the marked voxels in each cell."""
    x, y, z = (side // k for side in voxels.shape)
    small = np.min_scalar_type(k * k)
    # One axis at a time is several times faster than all three at once.
    counts = voxels.reshape(x, k, -1).sum(axis=1, dtype=small).reshape(x, y, k, -1).sum(axis=2, dtype=small)
    total: Counts = counts.reshape(x, y, z, k).sum(axis=3, dtype=np.int64)
    return total


def beside(cells: NDArray[_T]) -> NDArray[_T]:
    """Stack what lies on each of the six sides of every cell."""
    padded = np.pad(cells, 1)
    return np.stack([np.roll(padded, way, axis)[1:-1, 1:-1, 1:-1] for axis in range(3) for way in (1, -1)])


def around(cells: Mask) -> Mask:
    """Spread cells to their 26 neighbours."""
    for axis in range(3):
        cells = cells | beside(cells)[2 * axis : 2 * axis + 2].any(axis=0)
    return cells


def neighbour_steps(shape: tuple[int, ...]) -> NDArray[np.intp]:
    """Give the flat offsets to a cell's six neighbours. Up is first, so that ties make upright stems."""
    _, height, depth = shape
    return np.array([depth, -depth, height * depth, -height * depth, 1, -1])
