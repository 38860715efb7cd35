"""How much of a model is joined to the ground, found brick by brick at one bit a cell.

A brick becomes eight 64-bit planes, one for each x, in which cell `(y, z)` is bit `8 * y + z`.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx
from voxolith_engine.kernels import inline_kernel, kernel

_ROW, _CELL, _NONE = np.uint64(8), np.uint64(1), np.uint64(0)
_ACROSS_Y, _ACROSS_Z = np.uint64(56), np.uint64(7)
_FIRST_Z, _LAST_Z = np.uint64(0x0101010101010101), np.uint64(0x8080808080808080)
# The bits of a plane's lowest 0, 1, ... 8 rows.
_LOWEST_ROWS = np.array([(1 << 8 * rows) - 1 for rows in range(vx.BRICK + 1)], np.uint64)


def count_grounded(model: vx.Model, layers: int, ignored: Sequence[int] = ()) -> tuple[int, int]:
    """Count the voxels that are 6-connected to the lowest `layers`, and all voxels.

    Voxels whose value is in `ignored` neither count nor connect.
    """
    sparse = model.to_sparse()
    counted = np.ones(256, np.uint64)
    counted[[0, *ignored]] = 0
    solid = np.zeros((len(sparse.bricks), vx.BRICK), np.uint64)
    _pack(*rows_of(sparse), counted, solid)

    ground_rows = np.clip(layers - sparse.coords[:, 1] * vx.BRICK, 0, vx.BRICK)
    reached = solid & _LOWEST_ROWS[ground_rows, None]
    is_waiting = np.any(reached, axis=1)
    waiting = np.zeros(len(solid), np.int64)
    starts = np.flatnonzero(is_waiting)
    waiting[: len(starts)] = starts
    _flood(solid, reached, _neighbours(sparse), waiting, len(starts), is_waiting)
    return _count_bits(reached.reshape(-1)), _count_bits(solid.reshape(-1))


def rows_of(model: vx.SparseModel) -> tuple[NDArray[np.uint8], NDArray[np.uint64]]:
    """View the bricks as cells `[brick, 8 x + y, z]`, and as one word a row, by which to skip the empty rows."""
    cells = model.bricks.reshape(-1, vx.BRICK**2, vx.BRICK)
    return cells, cells.view(np.uint64).reshape(-1, vx.BRICK**2)


def brick_keys(model: vx.SparseModel) -> tuple[NDArray[np.int64], tuple[int, int, int]]:
    """Number each brick by its place, and give the step from a number to the next along each axis."""
    # A spare place ends each row, so that a step off one row never lands on the next.
    _, height, depth = (side // vx.BRICK + 2 for side in model.size)
    x, y, z = model.coords.T.astype(np.int64)
    return (x * height + y) * depth + z, (height * depth, depth, 1)


def _neighbours(model: vx.SparseModel) -> NDArray[np.int32]:
    """Index the bricks at -x, +x, -y, +y, -z and +z of each brick, with -1 for none."""
    keys, steps = brick_keys(model)
    order = np.argsort(keys)
    keys = keys[order]
    neighbours = np.full((len(keys), 6), -1, np.int32)
    for axis, step in enumerate(steps):
        places = np.minimum(np.searchsorted(keys, keys + step), len(keys) - 1)
        found = keys[places] == keys + step
        lower, upper = order[found], order[places[found]]
        neighbours[upper, 2 * axis], neighbours[lower, 2 * axis + 1] = lower, upper
    return neighbours


@inline_kernel
def _fill_brick(solid: NDArray[np.uint64], reached: NDArray[np.uint64], brick: int) -> None:
    growing = True
    while growing:
        growing = False
        for x in range(8):
            plane = reached[brick, x]
            grown = reached[brick, max(x - 1, 0)] | reached[brick, min(x + 1, 7)] | plane << _ROW | plane >> _ROW
            grown |= (plane & ~_LAST_Z) << _CELL | (plane & ~_FIRST_Z) >> _CELL
            if grown & solid[brick, x] & ~plane:
                reached[brick, x] |= grown & solid[brick, x]
                growing = True


@inline_kernel
def _touched(reached: NDArray[np.uint64], brick: int, side: int, x: int) -> np.uint64:
    """The cells, in plane `x` of the neighbour on `side`, that touch a reached cell of `brick`."""
    if side < 2:
        return np.uint64(reached[brick, 7 - x]) if x == 7 - 7 * side else _NONE
    plane = np.uint64(reached[brick, x])
    if side < 4:
        return plane << _ACROSS_Y if side == 2 else plane >> _ACROSS_Y
    return (plane & _FIRST_Z) << _ACROSS_Z if side == 4 else (plane & _LAST_Z) >> _ACROSS_Z


@kernel
def _pack(
    cells: NDArray[np.uint8], rows: NDArray[np.uint64], counted: NDArray[np.uint64], solid: NDArray[np.uint64]
) -> None:
    for brick in range(len(rows)):
        for row in range(64):
            if rows[brick, row]:
                bits = _NONE
                for z in range(8):
                    bits |= counted[cells[brick, row, z]] << np.uint64(z)
                solid[brick, row >> 3] |= bits << np.uint64(8 * (row & 7))


@kernel
def _flood(
    solid: NDArray[np.uint64],
    reached: NDArray[np.uint64],
    neighbours: NDArray[np.int32],
    waiting: NDArray[np.int64],
    top: int,
    is_waiting: NDArray[np.bool_],
) -> None:
    """Spread `reached` through `solid`. The stack `waiting` never overflows, as no brick is on it twice."""
    while top:
        top -= 1
        brick = waiting[top]
        is_waiting[brick] = False
        _fill_brick(solid, reached, brick)
        for side in range(6):
            other = neighbours[brick, side]
            for x in range(8 if other >= 0 else 0):
                gained = _touched(reached, brick, side, x) & solid[other, x] & ~reached[other, x]
                reached[other, x] |= gained
                if gained and not is_waiting[other]:
                    is_waiting[other] = True
                    waiting[top] = other
                    top += 1


@kernel
def _count_bits(planes: NDArray[np.uint64]) -> int:
    total = 0
    for plane in planes:
        while plane:
            plane &= plane - _CELL
            total += 1
    return total
