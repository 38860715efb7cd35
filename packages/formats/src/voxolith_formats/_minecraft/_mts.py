"""Writing Luanti's schematics, version 4. Its z runs north where ours runs south, so that axis is reversed."""

import math
import struct
import zlib
from typing import BinaryIO

import numpy as np

import voxolith_engine as vx

from .._checks import times
from .._options import Options
from ._build import make_build
from ._nodes import node_of
from ._states import split_state

_VERSION = 4
_MAX_SIDE, _MAX_NODES = 32_767, 1 << 26
_NEVER, _ALWAYS, _FORCED = 0, 127, 255  # only what is forced replaces anything but air
_LASTING = 1  # the param2 of leaves that a player placed, which Minetest Game never lets decay


def write_mts(entity: vx.Entity, file: BinaryIO, options: Options) -> None:
    """Write a header and then, compressed, every cell's node, its chance and its param2."""
    if max(entity.model.size) > _MAX_SIDE or math.prod(entity.model.size) > _MAX_NODES:
        raise vx.VoxolithError(
            f"A Luanti schematic of {times(entity.model.size)} is over the limit of {_MAX_SIDE:,} nodes a side and "
            f"{_MAX_NODES:,} in all. Choose a coarser scale: at 1 voxel per metre, a node is a metre."
        )
    build = make_build(entity, options.blocks)
    nodes = list(map(node_of, build.states, build.colors()))
    names, size = list(dict.fromkeys(nodes)), build.model.size
    file.write(b"MTSM" + struct.pack(">4H", _VERSION, *size) + bytes([_ALWAYS]) * size[1])
    file.write(struct.pack(">H", len(names)) + b"".join(struct.pack(">H", len(one)) + one.encode() for one in names))
    tables = (
        np.array([names.index(node) for node in nodes], ">u2"),
        np.array(list(map(_chance_of, nodes)), np.uint8),
        np.array([_LASTING * (split_state(one)[1].get("persistent") == "true") for one in build.states], np.uint8),
    )
    values, stream = build.model.to_dense(), zlib.compressobj()
    for table in tables:
        for z in reversed(range(size[2])):
            file.write(stream.compress(table[build.ids[values[:, :, z].T]].tobytes()))
    file.write(stream.flush())


def _chance_of(node: str) -> int:
    """Leaves and snow give way to what is there, so that a crown cuts neither a hill nor another trunk."""
    if node == "air":
        return _NEVER
    return _ALWAYS if node.endswith(("leaves", "needles", ":snow")) else _FORCED
