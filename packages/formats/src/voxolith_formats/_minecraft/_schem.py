"""Writing Sponge schematics, version 2, which WorldEdit pastes with the anchor at the player's feet."""

import math
import struct
from collections.abc import Iterator, Mapping
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

from .._checks import times
from .._options import Options
from . import _nbt as nbt
from ._build import Build, make_build
from ._states import DATA_VERSION

_VERSION = 2  # WorldEdit 7.2 cannot read 3
_MAX_SIDE = 32_767
_MAX_BLOCKS = 1 << 28
_BLOCKS_PER_PASS = 1 << 20
_ONE_BYTE_IDS = 128


def write_schem(entity: vx.Entity, file: BinaryIO, options: Options, facts: Mapping[str, str | int] = {}) -> None:
    """Write gzipped NBT. The format lists every block of the box, so they are made a strip at a time."""
    _check_size(entity.model)
    build = make_build(entity, options.blocks)
    length = math.prod(build.model.size) + int(build.counts[build.ids >= _ONE_BYTE_IDS].sum())

    with nbt.open_gzip(file) as stream:
        stream.write(nbt.tag(nbt.COMPOUND, "Schematic") + _describe(entity, build, facts))
        stream.write(nbt.tag(nbt.BYTE_ARRAY, "BlockData") + struct.pack(">i", length))
        for strip in _strips(build.model):
            stream.write(_varints(build.ids[strip].reshape(-1)))
        stream.write(nbt.END)


def _check_size(model: vx.Model) -> None:
    if max(model.size) > _MAX_SIDE or math.prod(model.size) > _MAX_BLOCKS:
        raise vx.VoxolithError(
            f"A schematic of {times(model.size)} is over the limit of {_MAX_SIDE:,} blocks a side and "
            f"{_MAX_BLOCKS:,} in all. Choose a coarser scale: at 1 voxel per metre, a block is a metre."
        )


def _describe(entity: vx.Entity, build: Build, facts: Mapping[str, str | int]) -> bytes:
    offset = [-math.floor(part) for part in build.model.anchor]
    paste_offset = (nbt.integer(f"WEOffset{axis}", part) for axis, part in zip("XYZ", offset, strict=True))
    ours = (nbt.fact(f"Voxolith{name.title()}", value) for name, value in facts.items())
    sides = zip(("Width", "Height", "Length"), build.model.size, strict=True)
    return b"".join(
        [
            nbt.integer("Version", _VERSION),
            nbt.integer("DataVersion", DATA_VERSION),
            nbt.compound("Metadata", *paste_offset, nbt.string("Name", entity.id), nbt.provenance(entity), *ours),
            *(nbt.tag(nbt.SHORT, name) + struct.pack(">h", side) for name, side in sides),
            # The format lets these three be left out, and litemapy does not.
            nbt.tag(nbt.INT_ARRAY, "Offset") + struct.pack(">4i", len(offset), *offset),
            nbt.start_list("Entities", nbt.COMPOUND, 0),
            nbt.start_list("BlockEntities", nbt.COMPOUND, 0),
            nbt.integer("PaletteMax", len(build.states)),
            nbt.compound("Palette", *(nbt.integer(state, number) for number, state in enumerate(build.states))),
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
