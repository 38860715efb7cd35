"""Stretching voxels brick by brick: to enlarge a model, or to fit a shell that cannot be laid out densely."""

import math
from itertools import product

import numpy as np
from numpy.typing import NDArray

from ._context import check_budget
from ._model import BRICK, DenseModel, Model, SparseModel
from ._scale import round_off

_BRICKS_PER_PASS = 2048
_WITHIN_BRICK = np.arange(BRICK)

_Places = NDArray[np.int64]


def resample(model: Model, ratio: float) -> Model:
    """Make a model `ratio` times the size. What was joined stays joined, and a closed shell stays closed."""
    source = model.to_sparse()
    size = [max(math.ceil(round_off(side * ratio)), 1) for side in source.size]
    keys = _bricks_touched(source, ratio, size)
    bricks = np.zeros((len(keys), BRICK, BRICK, BRICK), np.uint8)
    coords = np.column_stack(np.unravel_index(keys, _in_bricks(size)))
    if ratio < 1:
        _scatter(source, ratio, size, keys, bricks)
    _gather(source, ratio, coords, bricks)
    used = bricks.any(axis=(1, 2, 3))
    x, y, z = (place * ratio for place in source.anchor)
    result = SparseModel(
        size,
        coords[used].astype(np.int32),
        bricks[used],
        model.roles,
        (x, y, z),
        round_off(model.voxels_per_metre * ratio),
    )
    if isinstance(model, DenseModel) and ratio <= 1:
        return DenseModel(result.to_dense(), result.roles, result.anchor, result.voxels_per_metre)
    return result


def _in_bricks(size: list[int] | tuple[int, ...]) -> tuple[int, ...]:
    return tuple(-(-side // BRICK) for side in size)


def _bricks_touched(source: SparseModel, ratio: float, size: list[int]) -> _Places:
    """List, by flat index in rising order, the bricks of the result that a brick of the source overlaps."""
    check_budget(len(source.coords) * ratio**3)
    grid = _in_bricks(size)
    first = (source.coords * ratio).astype(np.int64)
    last = np.minimum(np.ceil((source.coords + 1) * ratio).astype(np.int64), grid) - 1
    steps = product(range(math.ceil(ratio) + 1), repeat=3)
    keys = np.unique([np.ravel_multi_index(tuple(np.minimum(first + step, last).T), grid) for step in steps])
    check_budget(len(keys))
    return keys


def _scatter(source: SparseModel, ratio: float, size: list[int], keys: _Places, bricks: NDArray[np.uint8]) -> None:
    """Fill every cell that holds the centre of a voxel, so that nothing thin is lost."""
    is_firm = _firm_values(source)
    for start in range(0, len(source.coords), _BRICKS_PER_PASS):
        part = source.bricks[start : start + _BRICKS_PER_PASS]
        brick, *within = np.nonzero(part)
        centres = source.coords[start + brick] * BRICK + np.column_stack(within) + 0.5
        cells = np.minimum((centres * ratio).astype(np.int64), np.array(size) - 1).T
        rows = np.searchsorted(keys, np.ravel_multi_index(tuple(cells // BRICK), _in_bricks(size)))
        places, values = np.vstack([rows, cells % BRICK]), part[(brick, *within)]
        for is_chosen in (~is_firm[values] & ~is_firm[bricks[tuple(places)]], is_firm[values]):
            bricks[tuple(places[:, is_chosen])] = values[is_chosen]


def _gather(source: SparseModel, ratio: float, coords: _Places, bricks: NDArray[np.uint8]) -> None:
    """Give each cell the voxel at its own centre, where there is one."""
    if not len(source.coords):
        return
    grid = tuple(side + 1 for side in _in_bricks(source.size))
    keys = np.ravel_multi_index(tuple(source.coords.T), grid)
    order, is_firm = np.argsort(keys, kind="stable"), _firm_values(source)
    for start in range(0, len(coords), _BRICKS_PER_PASS):
        part = slice(start, start + _BRICKS_PER_PASS)
        x, y, z = (
            np.minimum(((coords[part, axis, None] * BRICK + _WITHIN_BRICK + 0.5) / ratio).astype(np.int64), side)
            for axis, side in enumerate(source.size)
        )
        x, y, z = x[:, :, None, None], y[:, None, :, None], z[:, None, None, :]
        wanted = (x // BRICK * grid[1] + y // BRICK) * grid[2] + z // BRICK
        rows = order.take(np.searchsorted(keys, wanted, sorter=order), mode="clip")
        found = source.bricks[rows, x % BRICK, y % BRICK, z % BRICK] * (keys[rows] == wanted)
        np.copyto(bricks[part], found, where=(found != 0) & (is_firm[found] | ~is_firm[bricks[part]]))


def _firm_values(model: Model) -> NDArray[np.bool_]:
    """Mark the values that no loose one may replace: a leaf in a twig's cell would cut the twig."""
    is_firm = np.zeros(256, bool)
    is_firm[1 : len(model.roles) + 1] = [not role.loose for role in model.roles]
    return is_firm
