"""The loops that turn one tile of a fine distance field into a closed shell.

A tile's rows along z are 64 cells long, halo included, so a row's occupancy is one word and peeling a layer
off the whole tile takes a few thousand operations.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from voxolith_engine.kernels import inline_kernel, kernel

from .._maths._resample import Cell
from .._maths._vectors import Floats

TILE = 48
ROW = 64
MAX_HALO = (ROW - TILE) // 2
TILE_BRICKS = (TILE // 8) ** 3

# What a native cell allows its fine cells to be.
EMPTY, BY_FIELD, SOLID = range(3)

Rows = NDArray[np.uint64]
Bytes = NDArray[np.uint8]
Lookup = tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int64]]
"""For each axis, the cell of a padded native grid that each fine position (counted from the halo) lies in."""


class Listing(NamedTuple):
    """Room for the cells whose roles are decided afterwards, in NumPy."""

    place: NDArray[np.int32]
    """Where each is in the flattened bricks."""
    position: NDArray[np.int32]
    normal: Floats
    depth: Bytes

    @classmethod
    def blank(cls, room: int) -> "Listing":
        """Make room for this many cells."""
        position, normal = np.empty((3, room), np.int32), np.empty((3, room), np.float32)
        return cls(np.empty(room, np.int32), position, normal, np.empty(room, np.uint8))


def mark_solid(level: Floats, allows: Bytes, lookup: Lookup, start: Cell, rows: Rows) -> bool:
    """Set a bit for each solid cell. Tell whether there are both solid and empty ones."""
    rows[...] = np.packbits(level < 0, bitorder="little").view("<u8").reshape(rows.shape)
    return _keep_allowed(allows, lookup, start, rows)


@kernel
def _keep_allowed(allows: Bytes, lookup: Lookup, start: Cell, rows: Rows) -> bool:
    some, every = np.uint64(0), ~np.uint64(0)
    by_field = forced = np.uint64(0)
    for x in range(rows.shape[0]):
        cell_x, cell_y = lookup[0][start[0] + x], -1
        for y in range(rows.shape[1]):
            if cell_y != lookup[1][start[1] + y]:
                cell_y, by_field, forced = lookup[1][start[1] + y], np.uint64(0), np.uint64(0)
                for z in range(ROW):
                    allowed = allows[cell_x, cell_y, np.uint64(lookup[2][np.uint64(start[2] + z)])]
                    by_field |= np.uint64(allowed & BY_FIELD) << np.uint64(z)
                    forced |= np.uint64(allowed >> 1) << np.uint64(z)
            rows[x, y] = rows[x, y] & by_field | forced
            some, every = some | rows[x, y], every & rows[x, y]
    return bool(some != 0 and ~every != 0)


@inline_kernel
def _with_both_neighbours(bits: Any) -> Any:
    return bits & bits << np.uint64(1) & bits >> np.uint64(1)


@kernel
def peel(rows: Rows, open_layers: int) -> None:
    """Fill each of `rows[1:]` with the one before it, less its outermost layer.

    The first `open_layers` lose the cells with an open face. The rest lose open edges and corners too, so
    they seal the shell whatever is carved from the layers above.
    """
    for layer in range(1, rows.shape[0]):
        outer = rows[layer - 1]
        for x in range(1, rows.shape[1] - 1):
            for y in range(1, rows.shape[2] - 1):
                beside = outer[x - 1, y] & outer[x + 1, y] & outer[x, y - 1] & outer[x, y + 1]
                diagonal = outer[x - 1, y - 1] & outer[x - 1, y + 1] & outer[x + 1, y - 1] & outer[x + 1, y + 1]
                by_faces = _with_both_neighbours(outer[x, y]) & beside
                by_corners = _with_both_neighbours(outer[x, y] & beside & diagonal)
                rows[layer, x, y] = by_faces if layer <= open_layers else by_corners


@inline_kernel
def _note_normal(listing: Listing, count: int, level: Floats, x: int, y: int, z: int) -> None:
    rise_x, rise_y = level[x + 1, y, z] - level[x - 1, y, z], level[x, y + 1, z] - level[x, y - 1, z]
    rise_z = level[x, y, z + 1] - level[x, y, z - 1]
    squared = rise_x * rise_x + rise_y * rise_y + rise_z * rise_z + np.float32(1e-20)
    scale = np.float32(1) / np.float32(math.sqrt(squared))
    listing.normal[0, count], listing.normal[1, count] = rise_x * scale, rise_y * scale
    listing.normal[2, count] = rise_z * scale


@kernel
def write_shell(
    rows: Rows,
    level: Floats,
    roles: Bytes,
    lookup: Lookup,
    start: Cell,
    seen_layers: Bytes,
    cells: Bytes,
    first: int,
    listing: Listing,
    count: int,
) -> int:
    """Write the shell's roles into `cells[first:]`, brick by brick, and list the cells that rules look at.

    `seen_layers` has, for each role, how many layers to list. Gives the new length of the list.
    """
    halo = rows.shape[0] - 1
    own_cells = np.uint64((1 << TILE) - 1) << np.uint64(halo)
    for x in range(TILE):
        for y in range(TILE):
            line = roles[lookup[0][start[0] + halo + x], lookup[1][start[1] + halo + y]]
            first_brick = ((x >> 3) * (TILE // 8) + (y >> 3)) * (TILE // 8)
            row_start = first + (first_brick << 9) + ((x & 7) << 6) + ((y & 7) << 3)
            for depth in range(halo):
                bits = rows[depth, halo + x, halo + y] & ~rows[depth + 1, halo + x, halo + y] & own_cells
                while bits:
                    z = np.int64(trailing_zeros(bits)) - halo
                    bits &= bits - np.uint64(1)
                    role = line[np.uint64(lookup[2][np.uint64(start[2] + halo + z)])]
                    place = row_start + (z >> 3 << 9) + (z & 7)
                    cells[np.uint64(place)] = role
                    if depth < seen_layers[role]:
                        _note_normal(listing, count, level, halo + x, halo + y, halo + z)
                        listing.position[0, count], listing.position[1, count] = start[0] + x, start[1] + y
                        listing.position[2, count] = start[2] + z
                        listing.place[count], listing.depth[count] = place, depth
                        count += 1
    return count
