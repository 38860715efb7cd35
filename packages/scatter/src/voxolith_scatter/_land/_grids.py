"""Arrays `[x, z]` whose values lie at the corners of square cells. They are single floats, since a map has millions."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from .._tile import Floats, Tile

Grid = NDArray[np.float32]

_POINTS_IN_STRIP = 1 << 16


def strips(land: Tile, cell: int) -> Iterator[tuple[slice, Floats, Floats]]:
    """Give a grid's rows some at a time, with the x and the z of their points, to keep temporary arrays small."""
    xs, zs = (
        np.arange(low, low + side + 1, cell, dtype=np.float64) for low, side in zip(land[:2], land[2:], strict=True)
    )
    step = max(_POINTS_IN_STRIP // len(zs), 1)
    for start in range(0, len(xs), step):
        rows = slice(start, start + step)
        x, z = np.meshgrid(xs[rows], zs, indexing="ij")
        yield rows, x, z


def sampled(field: Callable[[Floats, Floats], NDArray[np.floating]], land: Tile, cell: int) -> Grid:
    """Give a function of x and z at every point of a grid."""
    return np.concatenate([field(x, z).astype(np.float32) for _, x, z in strips(land, cell)])


def blurred(grid: Grid, times: int = 1) -> Grid:
    """Average each value with its neighbours. It spreads by the root of half of `times`, in cells."""
    for _ in range(2 * times):
        padded = np.concatenate([grid[:1], grid, grid[-1:]])
        grid = ((padded[:-2] + padded[2:]) * np.float32(0.25) + grid * np.float32(0.5)).T
    return np.ascontiguousarray(grid)


def doubled(grid: Grid) -> Grid:
    """Give a grid with cells half as wide. The new values lie on cubic curves, which leave no creases."""
    for _ in range(2):
        padded = np.concatenate([grid[:1], grid, grid[-1:]])
        finer = np.empty((2 * len(grid) - 1, grid.shape[1]), np.float32)
        finer[::2] = grid
        finer[1::2] = (grid[:-1] + grid[1:]) * np.float32(9 / 16) - (padded[:-3] + padded[3:]) * np.float32(1 / 16)
        grid = finer.T
    return np.ascontiguousarray(grid)


def slopes(grid: Grid, cell: int) -> Grid:
    """Give the rise over a metre, in the steepest direction."""
    along_x, along_z = np.gradient(grid, np.float32(cell))
    return np.sqrt(along_x * along_x + along_z * along_z)


def quantile(values: NDArray[np.floating], share: float) -> float:
    """Give the value that some share of the others lie below."""
    place = round(share * (values.size - 1))
    return float(np.partition(values, place, axis=None)[place])
