"""Sheets: the faces on one plane of the grid, whichever way they face, as a picture with a texel for each.

The back of a face lies inside a solid voxel, so faces of both directions can share one double-sided quad.
A sheet is kept as a list of its cells, since most of a plane is empty.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx
from voxolith_engine.kernels import inline_kernel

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
    cells = model.bricks[outside.order[slab.bricks]].reshape(-1)
    origins = outside.coords[slab.bricks].astype(np.int64) * vx.BRICK
    is_solid, found = cells != 0, []
    for step, faces in enumerate(slab.faces):
        is_open = np.unpackbits(faces.astype("<u8").view(np.uint8), bitorder="little").view(np.bool_)
        places = np.flatnonzero(is_solid if buried else is_open)
        places = places[shown[cells[places]] | ~is_open[places]]
        voxel = [origins[places >> 9, axis] + (places >> 6 - 3 * axis & 7) for axis in range(3)]
        plane, row, column = (voxel[(slab.axis + turn) % 3] for turn in range(3))
        plane = plane + step
        sheet = 2 * plane + ((voxel[1] >= cut_at) & (slab.axis != 1))
        kind = np.where(is_open[places], FACES_BACK + step, BURIED)
        packed = sheet << _SHEET_SHIFT | row % SHEET_SIDE << 18 | column % SHEET_SIDE << 10 | kind << 8 | cells[places]
        found.append(packed[(slab.planes.start <= plane) & (plane < slab.planes.stop)])
    listed = np.sort(np.concatenate(found))
    starts = np.flatnonzero(np.diff(listed >> _SHEET_SHIFT, prepend=-1, append=-1))
    row, column = (int(origins[0, (slab.axis + turn) % 3]) // SHEET_SIDE * SHEET_SIDE for turn in (1, 2))
    return Stack(slab.axis, (row, column), listed[starts[:-1]] >> _SHEET_SHIFT + 1, listed, starts.astype(np.int64))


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
