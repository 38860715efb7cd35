"""Sheets: the faces on one plane of the grid, whichever way they face, as a picture with a texel for each.

The back of a face lies inside a solid voxel, so faces of both directions can share one double-sided quad.
A sheet is kept as a list of its cells, since most of a plane is empty.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx
from voxolith_engine.kernels import inline_kernel, kernel

from .._voxels._bricks import BRICKS_PER_PASS
from .._voxels._outside import Bits, Outside

SHEET_SIDE = 256
"""A wider plane is cut into square sheets of this many texels a side."""
EMPTY, BURIED, FACES_BACK, FACES_FORTH = range(4)
"""What a texel shows: nothing, a face that nobody sees, or an open face and its direction."""

Cells = NDArray[np.int64]
"""From its highest bits down, a cell holds its sheet's number, its row (8 bits), column (8), kind (2) and value (8)."""
Canvas = NDArray[np.int16]
"""One sheet as a picture, of each cell's kind and value."""
Rectangles = NDArray[np.int32]
"""Pieces of sheets, `[n, 5]`: the sheet's place in its stack, the first row and column, and the rows and columns."""

_SHEET_SHIFT = 26
_BRICKS_ACROSS = SHEET_SIDE // vx.BRICK


class Stack(NamedTuple):
    """Parallel sheets that lie one behind another. Rows and columns run along the two axes after `axis`."""

    axis: int
    corner: tuple[int, int]
    """Where the first row and column lie in the model."""
    planes: NDArray[np.int64]
    """Where each sheet lies along the axis."""
    cells: Cells
    """Sorted, so a sheet's cells lie together."""
    starts: NDArray[np.int64]
    """The first cell of each sheet, and then the number of cells."""


class Slab(NamedTuple):
    """The bricks from which one stack is made."""

    axis: int
    bricks: NDArray[np.intp]
    planes: range
    faces: tuple[Bits, Bits]
    """The open faces of those bricks that look back along the axis, and those that look forth."""


def slabs_along(outside: Outside, axis: int, back: Bits, forth: Bits) -> Iterator[Slab]:
    """Cut the faces along an axis into slabs that are one sheet wide, and small enough to work on at once."""
    bricks = np.flatnonzero((back | forth).any(axis=1))
    layers, rows, columns = np.roll(outside.coords[bricks].astype(np.int64), -axis, axis=1).T
    windows = rows // _BRICKS_ACROSS << 32 | columns // _BRICKS_ACROSS
    order = np.lexsort((layers, windows))
    for window in np.split(order, np.flatnonzero(np.diff(windows[order])) + 1) if len(order) else ():
        depths = layers[window]
        firsts = np.unique(depths[::BRICKS_PER_PASS]).tolist()
        for first, end in zip(firsts, [*firsts[1:], int(depths[-1]) + 2], strict=True):
            # The faces on its first plane belong to the layer before, too.
            chosen = bricks[window[slice(*np.searchsorted(depths, [first - 1, end]))]]
            yield Slab(axis, chosen, range(first * vx.BRICK, end * vx.BRICK), (back[chosen], forth[chosen]))


def stack_of(
    model: vx.SparseModel, outside: Outside, slab: Slab, shown: NDArray[np.bool_], *, buried: bool, cut_at: int
) -> Stack:
    """List a slab's open faces whose value is `shown`, and its `buried` ones if asked.

    No sheet crosses the height `cut_at`.
    """
    cells = model.bricks[outside.order[slab.bricks]].reshape(len(slab.bricks), -1)
    origins = outside.coords[slab.bricks].astype(np.int64) * vx.BRICK
    found = []
    for step, faces in enumerate(slab.faces):
        is_open = np.unpackbits(faces.astype("<u8").view(np.uint8), bitorder="little").reshape(cells.shape)
        packed = np.empty(np.count_nonzero(cells if buried else is_open), np.int64)
        choice = _Choice(slab.axis, step, slab.planes.start, slab.planes.stop, int(cut_at), bool(buried))
        found.append(packed[: _list_faces(packed, cells, is_open, origins, shown, choice)])
    listed = np.sort(np.concatenate(found))
    starts = np.flatnonzero(np.diff(listed >> _SHEET_SHIFT, prepend=-1, append=-1))
    row, column = (int(origins[0, (slab.axis + turn) % 3]) // SHEET_SIDE * SHEET_SIDE for turn in (1, 2))
    return Stack(slab.axis, (row, column), listed[starts[:-1]] >> _SHEET_SHIFT + 1, listed, starts.astype(np.int64))


class _Choice(NamedTuple):
    """Which faces to list."""

    axis: int
    step: int
    """0 for those that look back, and 1 for those that look forth."""
    first_plane: int
    end_plane: int
    cut_at: int
    buried: bool


@kernel
def _list_faces(
    packed: Cells,
    cells: NDArray[np.uint8],
    is_open: NDArray[np.uint8],
    origins: NDArray[np.int64],
    shown: NDArray[np.bool_],
    choice: _Choice,
) -> int:
    axis, count = choice.axis, 0
    for brick in range(cells.shape[0]):
        for place in range(cells.shape[1]):
            value = cells[brick, place]
            if not (shown[value] if is_open[brick, place] else choice.buried and value != 0):
                continue
            x, y = origins[brick, 0] + (place >> 6), origins[brick, 1] + (place >> 3 & 7)
            voxel = (x, y, origins[brick, 2] + (place & 7))
            plane = voxel[axis] + choice.step
            if choice.first_plane <= plane < choice.end_plane:
                row, column = voxel[(axis + 1) % 3] % SHEET_SIDE, voxel[(axis + 2) % 3] % SHEET_SIDE
                sheet = 2 * plane + (y >= choice.cut_at and axis != 1)
                kind = FACES_BACK + choice.step if is_open[brick, place] else BURIED
                packed[count] = sheet << _SHEET_SHIFT | row << 18 | column << 10 | kind << 8 | value
                count += 1
    return count


def blank_canvas() -> Canvas:
    """Make a canvas with nothing on it."""
    return np.zeros((SHEET_SIDE, SHEET_SIDE), np.int16)


@inline_kernel
def place_of(cell: int, axis: int) -> int:
    """Give a cell's row (axis 0) or column (axis 1)."""
    return cell >> 18 - 8 * axis & 255


@inline_kernel
def paint(canvas: Canvas, cells: Cells, start: int, end: int, is_drawn: bool) -> None:
    """Draw some cells on a canvas, or rub them out."""
    for place in range(start, end):
        canvas[place_of(cells[place], 0), place_of(cells[place], 1)] = cells[place] & 1023 if is_drawn else 0


@inline_kernel
def put_rectangle(found: Rectangles, count: int, sheet: int, box: tuple[int, int, int, int]) -> int:
    """Add a box, as its first and last row and its first and last column, to `count` rectangles."""
    found[count, 0], found[count, 1], found[count, 2] = sheet, box[0], box[2]
    found[count, 3], found[count, 4] = box[1] - box[0] + 1, box[3] - box[2] + 1
    return count + 1
