"""Cutting a model into the format's own models, which hold at most 256 voxels a side."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

from .._voxels._bricks import BRICKS_PER_PASS, brick_keys, bricks_in_order
from ._layout import CHUNK_HEADER, pack_chunk, pack_ints, swap_sides

_SIDE = 256
_HEADER_BYTES = 2 * CHUNK_HEADER.size + 16


class Tile(NamedTuple):
    """One model of the file: a box in one of ours, and the numbers of the bricks in it."""

    model: vx.SparseModel
    corner: list[int]
    size: list[int]
    bricks: NDArray[np.intp]
    voxels: int

    @property
    def length(self) -> int:
        """The bytes that its chunks take."""
        return _HEADER_BYTES + 4 * self.voxels


def cut_into_tiles(model: vx.SparseModel) -> list[Tile]:
    """List the tiles that hold any voxels."""
    places = model.coords // (_SIDE // vx.BRICK)
    order = bricks_in_order(model)
    order = order[np.argsort(brick_keys(places[order]), kind="stable")]
    tiles = []
    for bricks in np.split(order, np.flatnonzero(np.diff(brick_keys(places[order]))) + 1) if len(order) else ():
        corner = places[bricks[0]] * _SIDE
        voxels = sum(int(np.count_nonzero(model.bricks[some])) for some in _passes(bricks))
        tiles.append(Tile(model, corner.tolist(), np.minimum(model.size - corner, _SIDE).tolist(), bricks, voxels))
    return tiles


def tile_chunks(tile: Tile, indices: Sequence[int]) -> Iterator[bytes]:
    """Give a tile's size, then its voxels as bytes of x, y, z and index. As one number, each is a sum of three."""
    yield pack_chunk(b"SIZE", pack_ints(*swap_sides(tile.size)))
    yield CHUNK_HEADER.pack(b"XYZI", 4 + 4 * tile.voxels, 0) + pack_ints(tile.voxels)
    strides = np.array([1, 1 << 16, -(1 << 8)])  # our y is their third byte, and our z runs against their second
    of_cell = (np.indices((vx.BRICK,) * 3).reshape(3, -1).T * strides).sum(axis=1)
    of_value = np.array([0, *indices]) << 24
    for bricks in _passes(tile.bricks):
        corners = tile.model.coords[bricks] * vx.BRICK - tile.corner
        of_brick = (corners * strides).sum(axis=1) + (tile.size[2] - 1 << 8)
        cells = tile.model.bricks[bricks].reshape(-1)
        solid = np.flatnonzero(cells != 0)
        brick, cell = np.divmod(solid, vx.BRICK**3)
        yield (of_brick[brick] + of_cell[cell] + of_value[cells[solid]]).astype("<u4").tobytes()


def _passes(bricks: NDArray[np.intp]) -> Iterator[NDArray[np.intp]]:
    return (bricks[start : start + BRICKS_PER_PASS] for start in range(0, len(bricks), BRICKS_PER_PASS))
