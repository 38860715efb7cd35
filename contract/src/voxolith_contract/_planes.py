"""Bricks at one bit a cell, for flooding.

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


def planes_of(model: vx.SparseModel, ignored: Sequence[int] = ()) -> NDArray[np.uint64]:
    """Mark the voxels of each brick, apart from those whose value is in `ignored`."""
    counted = np.ones(256, np.uint64)
    counted[[0, *ignored]] = 0
    solid = np.zeros((len(model.bricks), vx.BRICK), np.uint64)
    _pack(*rows_of(model), counted, solid)
    return solid


def rows_of(model: vx.SparseModel) -> tuple[NDArray[np.uint8], NDArray[np.uint64]]:
    """View the bricks as cells `[brick, 8 x + y, z]`, and as one word a row, by which to skip the empty rows."""
    cells = model.bricks.reshape(-1, vx.BRICK**2, vx.BRICK)
    return cells, cells.view(np.uint64).reshape(-1, vx.BRICK**2)


@inline_kernel
def fill_brick(solid: NDArray[np.uint64], reached: NDArray[np.uint64], brick: int) -> None:
    """Spread `reached` through the marked cells of one brick."""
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
def touched(reached: NDArray[np.uint64], brick: int, side: int, x: int) -> np.uint64:
    """Give the cells, in plane `x` of the neighbour on `side`, that touch a reached cell of `brick`."""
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
def count_bits(planes: NDArray[np.uint64]) -> int:
    """Count the marked cells of a flat list of planes."""
    total = 0
    for plane in planes:
        while plane:
            plane &= plane - _CELL
            total += 1
    return total
