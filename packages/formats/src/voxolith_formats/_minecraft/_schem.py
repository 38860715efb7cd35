"""Writing Sponge schematics, version 2, which WorldEdit pastes with the anchor at the player's feet."""

import gzip
import math
import struct
import warnings
from collections.abc import Iterator
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

from .._checks import times
from .._options import Options
from ._block_table import read_block_table
from ._blocks import choose_block

_VERSION = 2  # WorldEdit 7.2 cannot read 3
_DATA_VERSION = 3463  # Minecraft 1.20
_MAX_SIDE = 32_767
_MAX_BLOCKS = 1 << 28
_WORLD_HEIGHT = 384
_BLOCKS_PER_PASS = 1 << 20
_MAX_TEXT = 10_000  # characters: at six bytes each, they fit an NBT string
_ONE_BYTE_IDS = 128

_END, _SHORT, _INT, _BYTE_ARRAY, _STRING, _COMPOUND = b"\0", 2, 3, 7, 8, 10


def write_schem(entity: vx.Entity, file: BinaryIO, options: Options) -> None:
    """Write gzipped NBT. The format lists every block of the box, so they are made a strip at a time."""
    _check_size(entity.model)
    model = entity.model.to_sparse()
    counts = _count_values(model)
    palette, ids = _make_palette(entity, counts, options)
    length = math.prod(model.size) + int(counts[ids >= _ONE_BYTE_IDS].sum())

    with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0) as stream:
        stream.write(_tag(_COMPOUND, "Schematic") + _describe(entity, palette))
        stream.write(_tag(_BYTE_ARRAY, "BlockData") + struct.pack(">i", length))
        for strip in _strips(model):
            stream.write(_varints(ids[strip].reshape(-1)))
        stream.write(_END)


def _check_size(model: vx.Model) -> None:
    if max(model.size) > _MAX_SIDE or math.prod(model.size) > _MAX_BLOCKS:
        raise vx.VoxolithError(
            f"A schematic of {times(model.size)} is over the limit of {_MAX_SIDE:,} blocks a side and "
            f"{_MAX_BLOCKS:,} in all. Choose a coarser scale: at 1 voxel per metre, a block is a metre."
        )
    if model.size[1] > _WORLD_HEIGHT:
        warnings.warn(
            f"This schematic is {model.size[1]:,} blocks high, and a Minecraft world only {_WORLD_HEIGHT}.",
            vx.VoxolithWarning,
            stacklevel=4,
        )


def _count_values(model: vx.SparseModel) -> NDArray[np.int64]:
    counts = np.zeros(256, np.int64)
    cells = model.bricks.reshape(-1)
    for start in range(0, len(cells), _BLOCKS_PER_PASS):
        counts += np.bincount(cells[start : start + _BLOCKS_PER_PASS], minlength=256)
    return counts


def _make_palette(
    entity: vx.Entity, counts: NDArray[np.int64], options: Options
) -> tuple[dict[str, int], NDArray[np.uint8]]:
    """Number the block states in use, and give the number for each voxel value."""
    overrides = read_block_table(options.blocks, entity.model.roles)
    palette, ids = {"minecraft:air": 0}, np.zeros(256, np.uint8)
    for value, role in enumerate(entity.model.roles, 1):
        if counts[value]:
            ids[value] = palette.setdefault(choose_block(role, entity, overrides), len(palette))
    return palette, ids


def _describe(entity: vx.Entity, palette: dict[str, int]) -> bytes:
    model = entity.model
    metadata = [_int(f"WEOffset{axis}", -math.floor(part)) for axis, part in zip("XYZ", model.anchor, strict=True)]
    metadata.append(_tag(_STRING, "Name") + _text(entity.id))
    if entity.code:
        metadata.append(_tag(_STRING, "VoxolithCode") + _text(entity.code))
    sides = zip(("Width", "Height", "Length"), model.size, strict=True)
    return b"".join(
        [
            _int("Version", _VERSION),
            _int("DataVersion", _DATA_VERSION),
            _tag(_COMPOUND, "Metadata") + b"".join(metadata) + _END,
            *(_tag(_SHORT, name) + struct.pack(">h", side) for name, side in sides),
            _int("PaletteMax", len(palette)),
            _tag(_COMPOUND, "Palette") + b"".join(_int(*entry) for entry in palette.items()) + _END,
        ]
    )


def _strips(model: vx.SparseModel) -> Iterator[NDArray[np.uint8]]:
    """Give the box's values in `[y, z, x]` order, as strips `[z, x]` of one layer."""
    width, height, length = model.size
    columns, rows = -(-width // vx.BRICK), -(-length // vx.BRICK)
    rows_per_strip = max(1, _BLOCKS_PER_PASS // (columns * vx.BRICK**2))
    keys = model.coords[:, 1].astype(np.int64) * rows + model.coords[:, 2]
    order = np.argsort(keys)
    keys = keys[order]
    for y in range(height):
        for first in range(0, rows, rows_per_strip):
            last = min(first + rows_per_strip, rows)
            start, stop = np.searchsorted(keys, y // vx.BRICK * rows + np.array([first, last]))
            bricks = order[start:stop]
            strip = np.zeros((last - first, vx.BRICK, columns, vx.BRICK), np.uint8)
            squares = model.bricks[bricks, :, y % vx.BRICK].transpose(0, 2, 1)
            strip[model.coords[bricks, 2] - first, :, model.coords[bricks, 0]] = squares
            yield strip.reshape(-1, columns * vx.BRICK)[: length - first * vx.BRICK, :width]
        vx.report_progress("writing", y + 1, height)


def _varints(ids: NDArray[np.uint8]) -> bytes:
    """Write ids in LEB128. From 128 to 255, that is the id's own byte and then a 1."""
    return np.insert(ids, np.flatnonzero(ids >= _ONE_BYTE_IDS) + 1, 1).tobytes()


def _tag(kind: int, name: str) -> bytes:
    return bytes([kind]) + _text(name)


def _int(name: str, value: int) -> bytes:
    return _tag(_INT, name) + struct.pack(">i", value)


def _text(text: str) -> bytes:
    """Write Java's own UTF-8, which takes UTF-16 a unit at a time and has no zero byte."""
    units = np.frombuffer(text[:_MAX_TEXT].encode("utf-16-be", "replace"), ">u2").tolist()
    data = b"".join(chr(unit).encode(errors="surrogatepass") if unit else b"\xc0\x80" for unit in units)
    return struct.pack(">H", len(data)) + data
