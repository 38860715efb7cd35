"""Finding the few filled cells of a large grid. Each plane is tested as a whole, then read eight cells at a time."""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from voxolith_engine.kernels import inline_kernel, kernel

from .._maths._vectors import Roles

Indices = NDArray[np.int64]
Mask = NDArray[np.bool_]

FILLED, SURFACE, RUN_EDGES = range(3)


def scan(grid: Roles | Mask, what: int) -> Indices:
    """List, as flat indices in rising order, the cells that are not 0, or only those of them with an open face.

    With `RUN_EDGES`, list in turn where each run of such cells along z starts, and the index after its end.
    """
    planes = np.ascontiguousarray(grid).view(np.uint8).reshape(len(grid), -1)
    words = np.zeros(planes.shape[1] // 8 + 1, "<u8")
    found = np.empty(min(2 * planes.size, planes.size // 16 + 200_000), np.int64)
    while (count := _scan(planes, grid.shape[2], what, words.view(np.uint8), words, found)) > len(found):
        found = np.empty(count, np.int64)
    return found[:count]


@inline_kernel
def _unmark_buried(planes: Roles, x: int, row: int, marks: Roles) -> None:
    # Slices, not offset indices, which would be checked for being negative and could not be vectorised.
    plane, inner, west, east = planes[x], marks[row:], planes[x - 1][row:], planes[x + 1][row:]
    before, after, above = plane[max(row - 1, 0) :], plane[row + 1 :], plane[2 * row :]
    for i in range(len(above)):
        inner[i] &= (
            (plane[i] == 0) | (above[i] == 0) | (before[i] == 0) | (after[i] == 0) | (west[i] == 0) | (east[i] == 0)
        )
    for first in range(0, len(plane), row):
        marks[first], marks[first + row - 1] = plane[first] != 0, plane[first + row - 1] != 0


@inline_kernel
def _mark_run_edges(plane: Roles, row: int, marks: Roles) -> None:
    """Set bit 0 where a run starts, and bit 1 where it ends."""
    inner, here, after = marks[1:], plane[1:], plane[2:]
    for i in range(len(after)):
        inner[i] = (here[i] != 0) * np.uint8((plane[i] == 0) + 2 * (after[i] == 0))
    for first in range(0, len(plane), row):
        last = first + row - 1
        for i in (first, last):
            marks[i] = (plane[i] != 0) * ((i == first or plane[i - 1] == 0) + 2 * (i == last or plane[i + 1] == 0))


@kernel
def _scan(planes: Roles, row: int, what: int, marks: Roles, words: NDArray[np.uint64], found: Indices) -> int:
    count = 0
    for x in range(len(planes)):
        if what == RUN_EDGES:
            _mark_run_edges(planes[x], row, marks)
        else:
            for i in range(planes.shape[1]):
                marks[i] = planes[x, i] != 0
            if what == SURFACE and 0 < x < len(planes) - 1:
                _unmark_buried(planes, x, row, marks)
        for word in range(len(words)):
            bits = words[word]
            while bits:
                bit = np.int64(trailing_zeros(bits))
                if count < len(found):
                    found[np.uint64(count)] = x * planes.shape[1] + 8 * word + (bit >> 3) + (bit & 1)
                bits, count = bits & bits - np.uint64(1), count + 1
    return count
