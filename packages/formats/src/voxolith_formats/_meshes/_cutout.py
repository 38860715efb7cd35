"""The `cutout` mesher: each sheet is cut into a few rectangles, whose texels are clear where there is no face."""

import numpy as np
from numpy.typing import NDArray

from voxolith_engine.kernels import inline_kernel, kernel

from ._sheets import SHEET_SIDE, Cells, Rectangles, Stack, place_of, put_rectangle

# The clear texels allowed in a rectangle. Twice as many save a third of an oak's triangles, and draw a quarter more.
_MOST_CLEAR = 256

_Box = tuple[int, int, int, int]
# By line: its faces, the first and the last of them, and the cost of all lines from it on.
_Lines = NDArray[np.int64]


def cut_out(stack: Stack, longest: int) -> Rectangles:
    """Give rectangles, none longer than `longest`, that hold each of a stack's faces once."""
    found = np.empty((len(stack.cells), 5), np.int32)
    lines, pending = np.empty((SHEET_SIDE, 4), np.int64), np.empty(2 * SHEET_SIDE + 1, np.int64)
    return found[: _cut_sheets(stack.cells, stack.starts, longest, lines, pending, found)].copy()


@inline_kernel
def _box_of(cells: Cells, start: int, end: int) -> _Box:
    top, bottom, left, right = SHEET_SIDE, -1, SHEET_SIDE, -1
    for place in range(start, end):
        row, column = place_of(cells[place], 0), place_of(cells[place], 1)
        top, bottom, left, right = min(top, row), max(bottom, row), min(left, column), max(right, column)
    return top, bottom, left, right


@inline_kernel
def _cost(length: int, width: int, faces: int, longest: int) -> int:
    """Guess how many rectangles a box will end as, in clear texels. The less area, the better among equals."""
    clear = length * width - faces
    pieces = max(-(-clear // _MOST_CLEAR), -(-length // longest) * -(-width // longest))
    return pieces * _MOST_CLEAR + clear


@inline_kernel
def _best_cut(cells: Cells, start: int, end: int, axis: int, box: _Box, longest: int, lines: _Lines) -> tuple[int, int]:
    """Give the cost of the best cut across an axis, and the last line before it."""
    first, last = (box[0], box[1]) if axis == 0 else (box[2], box[3])
    for line in range(first, last + 1):
        lines[line, 0], lines[line, 1], lines[line, 2] = 0, SHEET_SIDE, -1
    for place in range(start, end):
        line, across = place_of(cells[place], axis), place_of(cells[place], 1 - axis)
        lines[line, 0] += 1
        lines[line, 1], lines[line, 2] = min(lines[line, 1], across), max(lines[line, 2], across)
    faces, low, high, cost = 0, SHEET_SIDE, -1, 0
    for line in range(last, first, -1):
        if lines[line, 0]:
            faces, low, high = faces + lines[line, 0], min(low, lines[line, 1]), max(high, lines[line, 2])
            cost = _cost(last - line + 1, high - low + 1, faces, longest)
        lines[line, 3] = cost
    faces, low, high, best = 0, SHEET_SIDE, -1, (1 << 60, first)
    for line in range(first, last):
        if lines[line, 0]:
            faces, low, high = faces + lines[line, 0], min(low, lines[line, 1]), max(high, lines[line, 2])
            cost = _cost(line - first + 1, high - low + 1, faces, longest) + lines[line + 1, 3]
            if cost < best[0]:
                best = (cost, line)
    return best


@inline_kernel
def _partition(cells: Cells, start: int, end: int, axis: int, last: int) -> int:
    """Bring the cells up to a line to the front, and give the place of the first of the others."""
    middle = start
    for place in range(start, end):
        if place_of(cells[place], axis) <= last:
            cells[middle], cells[place] = cells[place], cells[middle]
            middle += 1
    return middle


@kernel
def _cut_sheets(
    cells: Cells, starts: NDArray[np.int64], longest: int, lines: _Lines, pending: NDArray[np.int64], found: Rectangles
) -> int:
    """Crop each sheet to its faces, and cut it in two until every piece is full enough."""
    count = 0
    for sheet in range(len(starts) - 1):
        # Pieces lie end to end in `cells`, so only their ends wait. Each cut takes at least a line off a piece.
        start, waiting, pending[0] = starts[sheet], 1, starts[sheet + 1]
        while waiting:
            end = pending[waiting - 1]
            box = _box_of(cells, start, end)
            rows, columns = box[1] - box[0] + 1, box[3] - box[2] + 1
            if rows * columns - (end - start) <= _MOST_CLEAR and max(rows, columns) <= longest:
                count, start, waiting = put_rectangle(found, count, sheet, box), end, waiting - 1
                continue
            least, best_axis, best_line = 1 << 61, 0, 0
            for axis in range(2):
                cost, line = _best_cut(cells, start, end, axis, box, longest, lines)
                if cost < least:
                    least, best_axis, best_line = cost, axis, line
            pending[waiting] = _partition(cells, start, end, best_axis, best_line)
            waiting += 1
    return count
