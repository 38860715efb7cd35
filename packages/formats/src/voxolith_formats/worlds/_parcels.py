"""Parcels: some facts and some arrays, in a form that both Godot and a browser unpack without a loop."""

import struct
import zlib
from collections.abc import Mapping
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

_COMPRESSION = 5


def parcel_of(facts: Mapping[str, Any], arrays: Mapping[str, NDArray[Any]]) -> bytes:
    """Pack JSON, after its length, and then arrays of bytes or of single floats. All of it is one zlib stream."""
    places, start = {}, 0
    for name, array in arrays.items():
        size = array.size * _type_of(array).itemsize
        places[name] = {"start": start, "size": size, "shape": array.shape, "is_float": array.dtype != np.uint8}
        start += size
    heading = msgspec.json.encode({"facts": facts, "arrays": places}, enc_hook=np.generic.item)
    packer = zlib.compressobj(_COMPRESSION)
    pieces = [packer.compress(struct.pack("<I", len(heading)) + heading)]
    pieces += (packer.compress(array.astype(_type_of(array), copy=False).tobytes()) for array in arrays.values())
    return b"".join([*pieces, packer.flush()])


def _type_of(array: NDArray[Any]) -> np.dtype[Any]:
    return np.dtype("u1" if array.dtype == np.uint8 else "<f4")
