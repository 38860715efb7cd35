"""The tail of a share code: what makes it exact. docs/share-codes.md lays out both of its versions."""

import json
import struct
import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

from ._errors import VoxolithError
from ._layout import from_index, to_index
from ._scale import Height, check_height
from ._spec import ParamSpec, Value
from ._wire import Reader, damaged, pack_number, pack_string

_METRES = 2
_HEIGHTS: dict[int, Height | None] = {0: None, 1: "life", 3: "design"}
"""The other kinds of height, by the byte that stands for each."""
_LARGEST_SPECIES = 1 << 16  # bytes of JSON
_RAW_DEFLATE = -15


class Tail(NamedTuple):
    """What a tail holds. Version 1 has only the first two."""

    preset: str
    exact_values: dict[str, Value]
    values_checksum: bytes | None = None
    height: Height | None = None
    species: dict[str, Any] | None = None


def values_between_steps(specs: Sequence[ParamSpec], values: dict[str, Value]) -> dict[str, Value]:
    """Pick the values that the body of a code can only come near."""
    return {s.path: values[s.path] for s in specs if from_index(s, to_index(s, values[s.path])) != values[s.path]}


def values_checksum(specs: Sequence[ParamSpec], values: dict[str, Value]) -> bytes:
    """Sum up the values themselves. The body holds only steps from each minimum, and an author may change those."""
    return zlib.crc32(json.dumps([values[spec.path] for spec in specs]).encode()).to_bytes(4, "little")


def write_tail(tail: Tail, specs: Sequence[ParamSpec]) -> bytes:
    """Write a tail, in version 2."""
    assert tail.values_checksum is not None
    data = bytes([2]) + pack_string(tail.preset) + pack_number(len(tail.exact_values))
    for place, spec in enumerate(specs):
        if spec.path in tail.exact_values:
            data += pack_number(place) + struct.pack(">d", tail.exact_values[spec.path])
    return data + tail.values_checksum + _pack_height(tail.height) + _pack_species(tail.species)


def read_tail(data: bytes, specs: Sequence[ParamSpec]) -> Tail:
    """Read a tail, without the checksum that ends the code."""
    reader = Reader(data)
    if (version := reader.take(1)[0]) not in (1, 2):
        raise VoxolithError("This share code was written by a later voxolith-engine: upgrade to open it.")
    preset, exact_values = reader.string(), {}
    for _ in range(reader.number()):
        place, value = reader.number(), _read_float(reader)
        if place >= len(specs):
            raise damaged("it sets a parameter that does not exist")
        exact_values[specs[place].path] = specs[place].parse(value)
    if version == 2:
        return Tail(preset, exact_values, reader.take(4), _read_height(reader), _read_species(reader.rest))
    if reader.rest:
        raise damaged("it goes on past its end")
    return Tail(preset, exact_values)


def _read_float(reader: Reader) -> float:
    return float(struct.unpack(">d", reader.take(8))[0])


def _pack_height(height: Height | None) -> bytes:
    if isinstance(height, float):
        return bytes([_METRES]) + struct.pack(">d", height)
    return bytes(kind for kind, word in _HEIGHTS.items() if word == height)


def _read_height(reader: Reader) -> Height | None:
    kind = reader.take(1)[0]
    if kind == _METRES:
        return check_height(_read_float(reader))
    if kind not in _HEIGHTS:
        raise damaged("its height is of no known kind")
    return _HEIGHTS[kind]


def _pack_species(species: dict[str, Any] | None) -> bytes:
    if species is None:
        return b""
    text = json.dumps(species, separators=(",", ":"), sort_keys=True).encode()
    if len(text) > _LARGEST_SPECIES:
        raise VoxolithError(f"This species is over the limit of {_LARGEST_SPECIES >> 10} KB that a share code holds.")
    deflater = zlib.compressobj(9, wbits=_RAW_DEFLATE)
    return deflater.compress(text) + deflater.flush()


def _read_species(data: bytes) -> dict[str, Any] | None:
    if not data:
        return None
    inflater = zlib.decompressobj(_RAW_DEFLATE)
    try:
        species = json.loads(inflater.decompress(data, _LARGEST_SPECIES))
    except (zlib.error, ValueError, RecursionError):
        species = None
    if not isinstance(species, dict) or inflater.unused_data:
        raise damaged("its species cannot be read")
    return species
