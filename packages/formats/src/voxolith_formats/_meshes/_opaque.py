"""The `opaque` mesher: each sheet's open faces are covered by rectangles that never stand in open air.

A rectangle may run through the inside of the model, where nobody sees it. Only there may it overlap another:
in a path tracer, two faces in one place shade each other black.
"""

import numpy as np
from numpy.typing import NDArray

from voxolith_engine.kernels import inline_kernel, kernel

from ._sheets import (
    BURIED,
    EMPTY,
    SHEET_SIDE,
    Canvas,
    Cells,
    Rectangles,
    Stack,
    blank_canvas,
    paint,
    place_of,
    put_rectangle,
)

# How many texels a rectangle looks past the last face that it gained. Further costs time, and hidden area to draw.
_REACH = 12

_Box = tuple[int, int, int, int]


def cover(stack: Stack, longest: int) -> Rectangles:
    """Give rectangles, none longer than `longest`, that hold all of a stack's open faces."""
    found, gains = np.empty((len(stack.cells), 5), np.int32), np.empty(SHEET_SIDE, np.int64)
    return found[: _cover_sheets(stack.cells, stack.starts, longest, blank_canvas(), gains, found)].copy()


@inline_kernel
def _is_uncovered(canvas: Canvas, row: int, column: int) -> bool:
    return bool(canvas[row, column] >> 8 > BURIED)


@inline_kernel
def _run_end(canvas: Canvas, row: int, column: int, step: int, limit: int, reach: int) -> int:
    """Walk along a row, up to `limit`, while there is no air and an uncovered face was within reach."""
    since = 0
    while column != limit and since < reach and canvas[row, column + step]:
        column += step
        since = 0 if _is_uncovered(canvas, row, column) else since + 1
    return column


@inline_kernel
def _best_box(canvas: Canvas, top: int, column: int, longest: int, gains: NDArray[np.int64]) -> _Box:
    """Find the box with the most uncovered faces that has one of them in its top row."""
    right = _run_end(canvas, top, column, 1, min(column + longest, SHEET_SIDE) - 1, _REACH)
    left = _run_end(canvas, top, column, -1, max(right - longest + 1, 0), _REACH)
    for place in range(left, right + 1):
        gains[place] = 0
    most, best, row = 0, (top, top, column, column), top
    while row < min(top + longest, best[1] + 1 + _REACH, SHEET_SIDE) and canvas[row, column]:
        left = _run_end(canvas, row, column, -1, left, SHEET_SIDE)
        right = _run_end(canvas, row, column, 1, right, SHEET_SIDE)
        gain, first, last = 0, column, column
        for place in range(left, right + 1):
            gains[place] += _is_uncovered(canvas, row, place)
            if gains[place]:
                gain, first, last = gain + gains[place], min(first, place), max(last, place)
        if gain > most:
            most, best = gain, (top, row, first, last)
        row += 1
    return best


@kernel
def _cover_sheets(
    cells: Cells, starts: NDArray[np.int64], longest: int, canvas: Canvas, gains: NDArray[np.int64], found: Rectangles
) -> int:
    """Take the best box at each face that is still uncovered. A covered face then counts as air."""
    count = 0
    for sheet in range(len(starts) - 1):
        paint(canvas, cells, starts[sheet], starts[sheet + 1], True)
        for place in range(starts[sheet], starts[sheet + 1]):
            top, start = place_of(cells[place], 0), place_of(cells[place], 1)
            if _is_uncovered(canvas, top, start):
                box = _best_box(canvas, top, start, longest, gains)
                count = put_rectangle(found, count, sheet, box)
                for row in range(box[0], box[1] + 1):
                    for column in range(box[2], box[3] + 1):
                        if _is_uncovered(canvas, row, column):
                            canvas[row, column] = EMPTY
        paint(canvas, cells, starts[sheet], starts[sheet + 1], False)
    return count
