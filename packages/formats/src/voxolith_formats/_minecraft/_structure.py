"""Writing structures, which Minecraft places from a data pack with no mod. Air is left out, so it replaces nothing."""

import struct
from collections.abc import Iterator
from typing import BinaryIO

import numpy as np

import voxolith_engine as vx

from .._checks import times, warn
from .._options import Options
from .._voxels._bricks import bricks_in_order
from . import _nbt as nbt
from ._build import Build, make_build
from ._states import DATA_VERSION, split_state

_MAX_BLOCKS = 1 << 23
_STRUCTURE_BLOCK_SIDE = 48
_BRICKS_PER_PASS = 512

# Every block is a compound of the same length, so all can be made at once as rows of an array.
_BEFORE_POSITION, _BEFORE_STATE = nbt.start_list("pos", nbt.INT, 3), nbt.tag(nbt.INT, "state")
_BLOCK = np.dtype(
    [
        ("before_position", f"S{len(_BEFORE_POSITION)}"),
        ("position", ">i4", 3),
        ("before_state", f"S{len(_BEFORE_STATE)}"),
        ("state", ">i4"),
        ("end", "u1"),
    ]
)


def write_structure(entity: vx.Entity, file: BinaryIO, options: Options) -> None:
    """Write gzipped NBT, a few hundred bricks at a time."""
    if (voxels := entity.model.count()) > _MAX_BLOCKS:
        raise vx.VoxolithError(
            f"A structure of {voxels:,} blocks is over the limit of {_MAX_BLOCKS:,}. Choose a coarser scale: "
            "at 1 voxel per metre, a block is a metre."
        )
    build = make_build(entity, options.blocks)
    if max(build.model.size) > _STRUCTURE_BLOCK_SIDE:
        warn(
            f"This structure is {times(build.model.size)}, and a structure block takes {_STRUCTURE_BLOCK_SIDE} a "
            "side. Place it with /place template."
        )
    with nbt.open_gzip(file) as stream:
        stream.write(nbt.tag(nbt.COMPOUND, "") + _describe(entity, build))
        stream.write(nbt.start_list("blocks", nbt.COMPOUND, int(build.counts[build.ids > 0].sum())))
        for blocks in _blocks(build):
            stream.write(blocks)
        stream.write(nbt.END)


def _describe(entity: vx.Entity, build: Build) -> bytes:
    return b"".join(
        [
            nbt.integer("DataVersion", DATA_VERSION),
            nbt.provenance(entity),
            nbt.start_list("size", nbt.INT, 3) + struct.pack(">3i", *build.model.size),
            nbt.start_list("entities", nbt.COMPOUND, 0),
            nbt.start_list("palette", nbt.COMPOUND, len(build.states) - 1),
            *map(_palette_entry, build.states[1:]),
        ]
    )


def _palette_entry(state: str) -> bytes:
    name, properties = split_state(state)
    table = nbt.compound("Properties", *(nbt.string(*pair) for pair in properties.items())) if properties else b""
    return nbt.string("Name", name) + table + nbt.END


def _blocks(build: Build) -> Iterator[bytes]:
    model = build.model
    order = bricks_in_order(model)
    for start in range(0, len(order), _BRICKS_PER_PASS):
        bricks = order[start : start + _BRICKS_PER_PASS]
        ids = build.ids[model.bricks[bricks]]
        cells = np.argwhere(ids)
        rows = np.zeros(len(cells), _BLOCK)
        rows["before_position"], rows["before_state"] = _BEFORE_POSITION, _BEFORE_STATE
        rows["position"] = model.coords[bricks[cells[:, 0]]] * vx.BRICK + cells[:, 1:]
        rows["state"] = ids[ids > 0] - 1
        yield rows.tobytes()
        vx.report_progress("writing", start + len(bricks), len(order))
