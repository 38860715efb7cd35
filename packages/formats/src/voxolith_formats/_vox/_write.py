"""Writing MagicaVoxel's `.vox`: tiles of up to 256 voxels a side, placed around the anchor by a scene graph."""

import struct
import warnings
import zlib
from collections.abc import Iterator, Mapping, Sequence
from typing import BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

from .._checks import times
from .._colors import to_bytes
from .._options import Options
from .._store._record import write_record
from .._voxels._bricks import BRICKS_PER_PASS, brick_keys, bricks_in_order
from ._layout import CHUNK_HEADER, MAGIC, MAX_TILES, MAX_VOXELS, RECORD_CHUNK, RECORD_HEADER, world_corner
from ._palette import palette_indices

_VERSION = 150  # some readers refuse 200, which adds nothing that we use
_TILE = 256
_WORLD_REACH = 1000
_NOTE_ROWS, _INDICES_PER_ROW = 32, 8
_MAX_NAME_BYTES = 60  # some readers keep a node's name in a small, fixed buffer
_UNUSED_COLOR = b"\x4b\x4b\x4b"


class _Tile(NamedTuple):
    """One model of the file: a box in our axes, and the numbers of the bricks in it."""

    corner: list[int]
    size: list[int]
    bricks: NDArray[np.intp]


def write_vox(entity: vx.Entity, file: BinaryIO, options: Options) -> None:
    """Write the file a few thousand bricks at a time."""
    model = entity.model.to_sparse()
    tiles = _cut_into_tiles(model)
    _check_size(model, tiles)
    indices, owners = palette_indices(model, options.palette)
    record = write_record(entity)

    file.write(MAGIC + _ints(_VERSION) + CHUNK_HEADER.pack(b"MAIN", 0, 0))
    start, checksum = file.tell(), 0
    for part in _chunks(entity, model, tiles, indices, owners):
        file.write(part)
        checksum = zlib.crc32(part, checksum)
    role_numbers = bytes(owners.get(index, 0) for index in range(256))
    file.write(_chunk(RECORD_CHUNK, RECORD_HEADER.pack(checksum, role_numbers), record))
    length = file.tell() - start
    file.seek(start - CHUNK_HEADER.size)
    file.write(CHUNK_HEADER.pack(b"MAIN", 0, length))


def _cut_into_tiles(model: vx.SparseModel) -> list[_Tile]:
    places = model.coords // (_TILE // vx.BRICK)
    order = bricks_in_order(model)
    order = order[np.argsort(brick_keys(places[order]), kind="stable")]
    tiles = []
    for bricks in np.split(order, np.flatnonzero(np.diff(brick_keys(places[order]))) + 1):
        corner = places[bricks[0]] * _TILE
        tiles.append(_Tile(corner.tolist(), np.minimum(model.size - corner, _TILE).tolist(), bricks))
    return tiles


def _check_size(model: vx.SparseModel, tiles: Sequence[_Tile]) -> None:
    if (count := model.count()) > MAX_VOXELS or len(tiles) > MAX_TILES:
        raise vx.VoxolithError(
            f"This model has {count:,} voxels in {len(tiles):,} tiles, and a .vox file is limited to "
            f"{MAX_VOXELS:,} in {MAX_TILES:,}. Choose a coarser scale, or save it as .npz."
        )
    low = np.array(world_corner((0, 0, 0), model.size, model.anchor))
    if low.min() < -_WORLD_REACH or (low + _their_size(model.size)).max() > _WORLD_REACH:
        warnings.warn(
            f"This model is {times(model.size)}, and MagicaVoxel's world ends about {_WORLD_REACH:,} voxels from "
            "the anchor. The file is complete, but the editor may cut it off.",
            vx.VoxolithWarning,
            stacklevel=4,
        )


def _chunks(
    entity: vx.Entity, model: vx.SparseModel, tiles: Sequence[_Tile], indices: Sequence[int], owners: Mapping[int, int]
) -> Iterator[bytes]:
    for done, tile in enumerate(tiles, 1):
        parts = list(_packed_voxels(model, tile, indices))
        length = sum(map(len, parts))
        yield _chunk(b"SIZE", _ints(*_their_size(tile.size)))
        yield CHUNK_HEADER.pack(b"XYZI", 4 + length, 0) + _ints(length // 4)
        yield from parts
        vx.report_progress("writing", done, len(tiles))
    yield from _scene(entity.id, tiles, model.anchor)
    roles = {index: model.roles[number - 1] for index, number in owners.items()}
    # Entry i colours index i + 1, and the last entry colours nothing.
    colors = (to_bytes(roles[index].color) if index in roles else _UNUSED_COLOR for index in range(1, 257))
    yield _chunk(b"RGBA", *(color + b"\xff" for color in colors))
    yield _notes(roles, entity.code)


def _packed_voxels(model: vx.SparseModel, tile: _Tile, indices: Sequence[int]) -> Iterator[bytes]:
    """Give a tile's voxels as bytes of x, y, z and index. As one number, that is a sum of three parts."""
    strides = np.array([1, 1 << 16, -(1 << 8)])  # our y is their third byte, and our z runs against their second
    of_cell = (np.indices((vx.BRICK,) * 3).reshape(3, -1).T * strides).sum(axis=1)
    of_value = np.array([0, *indices]) << 24
    for start in range(0, len(tile.bricks), BRICKS_PER_PASS):
        bricks = tile.bricks[start : start + BRICKS_PER_PASS]
        of_brick = ((model.coords[bricks] * vx.BRICK - tile.corner) * strides).sum(axis=1) + (tile.size[2] - 1 << 8)
        cells = model.bricks[bricks].reshape(-1)
        solid = np.flatnonzero(cells != 0)
        brick, cell = np.divmod(solid, vx.BRICK**3)
        yield (of_brick[brick] + of_cell[cell] + of_value[cells[solid]]).astype("<u4").tobytes()


def _scene(name: str, tiles: Sequence[_Tile], anchor: vx.Vec3) -> Iterator[bytes]:
    """Give the root, one group, and a transform over a shape for each tile."""
    nodes = range(2, 2 + 2 * len(tiles), 2)
    name = name.encode(errors="replace")[:_MAX_NAME_BYTES].decode(errors="ignore")
    yield _chunk(b"nTRN", _ints(0), _dict(), _ints(1, -1, -1, 1), _dict())
    yield _chunk(b"nGRP", _ints(1), _dict(), _ints(len(nodes), *nodes))
    for place, (node, tile) in enumerate(zip(nodes, tiles, strict=True)):
        corner = world_corner(tile.corner, tile.size, anchor)
        # A model hangs by its middle, rounded down.
        middle = " ".join(str(low + side // 2) for low, side in zip(corner, _their_size(tile.size), strict=True))
        yield _chunk(b"nTRN", _ints(node), _dict(_name=name), _ints(node + 1, -1, 0, 1), _dict(_t=middle))
        yield _chunk(b"nSHP", _ints(node + 1), _dict(), _ints(1, place), _dict())
    yield _chunk(b"LAYR", _ints(0), _dict(), _ints(-1))


def _notes(roles: Mapping[int, vx.Role], code: str | None) -> bytes:
    """Name each row of the palette after its roles, and put the share code beside the last free row."""
    rows = []
    for first in range(1, 1 + _NOTE_ROWS * _INDICES_PER_ROW, _INDICES_PER_ROW):
        rows.append(", ".join(roles[index].name for index in range(first, first + _INDICES_PER_ROW) if index in roles))
    rows.reverse()  # the last note names indices 1 to 8
    if code and "" in rows:
        rows[rows.index("")] = code
    return _chunk(b"NOTE", _ints(len(rows)), *map(_string, rows))


def _their_size(size: Sequence[int]) -> tuple[int, int, int]:
    return size[0], size[2], size[1]


def _chunk(name: bytes, *parts: bytes) -> bytes:
    content = b"".join(parts)
    return CHUNK_HEADER.pack(name, len(content), 0) + content


def _ints(*numbers: int) -> bytes:
    return struct.pack(f"<{len(numbers)}i", *numbers)


def _string(text: str) -> bytes:
    data = text.encode(errors="replace")
    return _ints(len(data)) + data


def _dict(**pairs: str) -> bytes:
    return _ints(len(pairs)) + b"".join(_string(key) + _string(value) for key, value in pairs.items())
