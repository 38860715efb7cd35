"""Sampling blocks as a distance field."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import voxolith_genkit as gk
from voxolith_engine import check_working_memory
from voxolith_engine.kernels import inline_kernel, kernel
from voxolith_genkit import Floats, Indices

from ._blocks import Blocks
from ._warp import Shifts, Warp

FAR = np.float32(3)
"""The design units up to which distances are true outside the stone, and at least inside it."""

_MARGIN = 1.0  # design units of air around the blocks' boxes, which are seldom full to their walls
_BYTES_PER_CELL = 12  # with the masks and copies that are made from it
_TILE_X, _TILE_Y, _TILE_Z = _TILE = 4, 4, 8  # cells: a tile is measured against only the planes that come near it
_TILE_CELLS = _TILE_X * _TILE_Y * _TILE_Z
_X, _Y, _Z, _FARTHEST, _SQUARES, _NEAREST, _LABEL = range(7)  # the rows of a tile's scratch space
_ZERO, _HALF = np.float32(0), np.float32(0.5)

Labels = NDArray[np.uint8]


def carve(blocks: Blocks, labels: Labels, warp: Warp, depth: float, fineness: int = 1) -> gk.Mass:
    """Sample blocks from the floor at y = 0 upward, with `fineness` cells to a design unit each way.

    The mass's corner and its distances are in design units, whatever the fineness. They are true down to `depth`.
    """
    bend = warp.most
    corner = np.floor((blocks.centres - blocks.reach).min(axis=0) - bend - _MARGIN) * (1, 0, 1)
    tiles = np.ceil(((blocks.centres + blocks.reach).max(axis=0) + bend + _MARGIN + (0, 2, 0) - corner) / _TILE)
    size = (tiles * _TILE * fineness).astype(np.int64)
    check_working_memory(size.prod(dtype=float) * _BYTES_PER_CELL, f"a stone of {'x'.join(map(str, size))} cells")
    mass = gk.Mass(np.empty(size, np.float32), corner)

    centres, step = blocks.centres - corner, 1 / fineness
    spans = np.stack((centres, blocks.reach + FAR), axis=1)
    planes = blocks.planes.astype(np.float32)
    # An edge is rounded by growing a smaller block.
    planes[..., 3] += gk.dot(blocks.planes[..., :3], centres[:, None]) - blocks.rounding[:, None]
    shifts = warp.shifts(mass.size, fineness)
    lists = tuple(np.arange(count, dtype=np.int64) for count in (planes.shape[1], *[len(planes)] * 3))
    scratch = np.empty((_LABEL + 1, _TILE_CELLS), np.float32)
    slack = bend + warp.flaking + _TILE_X / 2
    rounding, spans, marks = (array.astype(np.float32) for array in (blocks.rounding, spans, labels))
    solids = _Solids(planes, rounding, spans, marks, slack, max(FAR, np.float32(depth + 1)))
    _carve(mass.distance, mass.labels, solids, shifts, np.float32(step), lists, scratch)
    return mass


class _Solids(NamedTuple):
    planes: Floats
    rounding: Floats
    spans: Floats
    """For each block, the middle of the box that it matters in, and half its size."""
    labels: Floats
    slack: float
    """How far a bent cell can be from the middle of its tile, along x or y."""
    deepest: np.float32


Bounds = tuple[np.float32, ...]
"""A box's middle, and then half its size."""


@inline_kernel
def _shift_range(shifts: Floats, row: int, rows: int, column: int, columns: int) -> tuple[np.float32, np.float32]:
    least = most = shifts[row, column]
    for i in range(rows):
        for j in range(columns):
            shift = shifts[np.uint64(row + i), np.uint64(column + j)]
            least, most = (shift if shift < least else least), (shift if shift > most else most)
    return (most + least) * _HALF, (most - least) * _HALF


@inline_kernel
def _bent_bounds(shifts: Shifts, x: int, y: int, z: int, step: np.float32) -> Bounds:
    shift_x, spread_x = _shift_range(shifts[0], y, _TILE_Y, z, _TILE_Z)
    shift_y, spread_y = _shift_range(shifts[1], x, _TILE_X, z, _TILE_Z)
    shift_z, spread_z = _shift_range(shifts[2], x, _TILE_X, y, _TILE_Y)
    return (
        np.float32(x + _TILE_X / 2) * step + shift_x,
        np.float32(y + _TILE_Y / 2) * step + shift_y,
        np.float32(z + _TILE_Z / 2) * step + shift_z,
        np.float32((_TILE_X - 1) / 2) * step + spread_x,
        np.float32((_TILE_Y - 1) / 2) * step + spread_y,
        np.float32((_TILE_Z - 1) / 2) * step + spread_z,
    )


@inline_kernel
def _bend_tile(scratch: Floats, shifts: Shifts, x: int, y: int, z: int, step: np.float32) -> None:
    for row in range(_TILE_X * _TILE_Y):
        at_x, at_y = np.uint64(x + row // _TILE_Y), np.uint64(y + row % _TILE_Y)
        for i in range(_TILE_Z):
            cell, at_z = np.uint64(row * _TILE_Z + i), np.uint64(z + i)
            scratch[_X, cell] = (np.float32(x + row // _TILE_Y) + _HALF) * step + shifts[0][at_y, at_z]
            scratch[_Y, cell] = (np.float32(y + row % _TILE_Y) + _HALF) * step + shifts[1][at_x, at_z]
            scratch[_Z, cell] = (np.float32(z + i) + _HALF) * step + shifts[2][at_x, at_y]


@inline_kernel
def _list_blocks_near(near: Indices, blocks: Indices, solids: _Solids, axis: int, middle: np.float32) -> int:
    """List those of some blocks that may matter to tiles with this middle along an axis, and give how many."""
    count = 0
    for block in blocks:
        near[count] = block
        count += abs(middle - solids.spans[block, 0, axis]) <= solids.spans[block, 1, axis] + solids.slack
    return count


@inline_kernel
def _list_near_planes(near: Indices, solids: _Solids, block: int, bounds: Bounds) -> int:
    """List a block's planes that matter within some bounds, and give how many: or -1 if the block is far away."""
    spans = solids.spans
    if (
        (abs(bounds[0] - spans[block, 0, 0]) > bounds[3] + spans[block, 1, 0])
        | (abs(bounds[1] - spans[block, 0, 1]) > bounds[4] + spans[block, 1, 1])
        | (abs(bounds[2] - spans[block, 0, 2]) > bounds[5] + spans[block, 1, 2])
    ):
        return -1
    count, planes, radius = 0, solids.planes, solids.rounding[block]
    for i in range(planes.shape[1]):
        x, y, z = planes[block, i, 0], planes[block, i, 1], planes[block, i, 2]
        beyond = bounds[0] * x + bounds[1] * y + bounds[2] * z - planes[block, i, 3]
        spread = bounds[3] * abs(x) + bounds[4] * abs(y) + bounds[5] * abs(z)
        if beyond - spread > FAR + radius:
            return -1
        near[count] = i
        count += beyond + spread > min(radius - solids.deepest, _ZERO)
    return count


@inline_kernel
def _add_block(scratch: Floats, solids: _Solids, block: int, near: Indices, count: int) -> None:
    radius, label = solids.rounding[block], solids.labels[block]
    for i in range(_TILE_CELLS):
        scratch[_FARTHEST, i], scratch[_SQUARES, i] = -solids.deepest, _ZERO
    for listed in range(count):
        plane = solids.planes[block, near[listed]]
        x, y, z, offset = plane[0], plane[1], plane[2], plane[3]
        for i in range(_TILE_CELLS):
            beyond = scratch[_X, i] * x + scratch[_Y, i] * y + scratch[_Z, i] * z - offset
            outside = beyond if beyond > _ZERO else _ZERO
            scratch[_FARTHEST, i] = (beyond if beyond > scratch[_FARTHEST, i] else scratch[_FARTHEST, i]) + _ZERO
            scratch[_SQUARES, i] += outside * outside
    for i in range(_TILE_CELLS):
        inside = scratch[_FARTHEST, i] if scratch[_FARTHEST, i] < _ZERO else _ZERO
        new, old = inside + np.sqrt(scratch[_SQUARES, i]) - radius, scratch[_NEAREST, i]
        # With the sums these are plain vector stores. A bare choice would become a masked store, which is slow.
        scratch[_LABEL, i] = (label if new < old else scratch[_LABEL, i]) + _ZERO
        scratch[_NEAREST, i] = (new if new < old else old) + _ZERO


@inline_kernel
def _store_tile(distance: Floats, labels: Labels, scratch: Floats, x: int, y: int, z: int) -> None:
    for row in range(_TILE_X * _TILE_Y):
        at_x, at_y = np.uint64(x + row // _TILE_Y), np.uint64(y + row % _TILE_Y)
        for i in range(_TILE_Z):
            cell, at_z = np.uint64(row * _TILE_Z + i), np.uint64(z + i)
            distance[at_x, at_y, at_z] = scratch[_NEAREST, cell]
            labels[at_x, at_y, at_z] = np.uint8(np.int32(scratch[_LABEL, cell]))


@kernel
def _carve(
    distance: Floats,
    labels: Labels,
    solids: _Solids,
    shifts: Shifts,
    step: np.float32,
    lists: tuple[Indices, ...],
    scratch: Floats,
) -> None:
    near, every, in_slab, in_row = lists
    for x in range(0, distance.shape[0], _TILE_X):
        slab_count = _list_blocks_near(in_slab, every, solids, 0, (x + _TILE_X / 2) * step)
        for y in range(0, distance.shape[1], _TILE_Y):
            row_count = _list_blocks_near(in_row, in_slab[:slab_count], solids, 1, (y + _TILE_Y / 2) * step)
            for z in range(0, distance.shape[2], _TILE_Z):
                bounds, is_bent = _bent_bounds(shifts, x, y, z, step), False
                for i in range(_TILE_CELLS):
                    scratch[_NEAREST, i], scratch[_LABEL, i] = FAR, _ZERO
                for block in in_row[:row_count]:
                    count = _list_near_planes(near, solids, block, bounds)
                    if count >= 0:
                        if not is_bent:
                            _bend_tile(scratch, shifts, x, y, z, step)
                            is_bent = True
                        _add_block(scratch, solids, block, near, count)
                    if count == 0:  # the tile is deep inside this block
                        break
                _store_tile(distance, labels, scratch, x, y, z)
