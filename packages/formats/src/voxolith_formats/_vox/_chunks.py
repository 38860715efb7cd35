"""Taking a `.vox` file apart into its models, nodes and palette, trusting no length in it."""

import re
import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from reprlib import repr as brief
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._checks import MAX_SIDE, BadFileError, times
from ._layout import CHUNK_HEADER, MAGIC, RECORD_CHUNK

_OLDEST_VERSION, _NEWEST_VERSION = 150, 200
_FIRST_CHUNK = 8 + CHUNK_HEADER.size
_MAX_CHUNKS = 1_000_000
_KNOWN_CHUNKS = (b"SIZE", b"XYZI", b"RGBA", b"nTRN", b"nGRP", b"nSHP", b"LAYR", RECORD_CHUNK)
_NO_LAYER = -1
_IDENTITY = b"4"
_SHIFT = re.compile(rb"\s*([-+]?\d{1,10})(?:\.0*)?\s+([-+]?\d{1,10})(?:\.0*)?\s+([-+]?\d{1,10})(?:\.0*)?\s*")


class Transform(NamedTuple):
    """A turn or a mirroring, and then a shift: part `i` of the result is `signs[i] * v[axes[i]] + shift[i]`."""

    axes: tuple[int, ...] = (0, 1, 2)
    signs: tuple[int, ...] = (1, 1, 1)
    shift: tuple[int, ...] = (0, 0, 0)

    def after(self, inner: "Transform") -> "Transform":
        """Give the transform that applies `inner` and then this one."""
        rows = list(zip(self.axes, self.signs, self.shift, strict=True))
        return Transform(
            tuple(inner.axes[axis] for axis, _, _ in rows),
            tuple(sign * inner.signs[axis] for axis, sign, _ in rows),
            tuple(sign * inner.shift[axis] + shift for axis, sign, shift in rows),
        )


class Node(NamedTuple):
    """A transform, a group or a shape. They differ only in which of these they have."""

    hidden: bool
    children: tuple[int, ...] = ()
    transform: Transform = Transform()
    layer: int = _NO_LAYER
    model: int | None = None


class Shape(NamedTuple):
    """One of the file's models."""

    size: tuple[int, ...]
    voxels: NDArray[np.uint8]
    """Rows of x, y, z and palette index."""


@dataclass
class VoxFile:
    """What matters to us in a file."""

    version: int
    shapes: list[Shape] = field(default_factory=list)
    nodes: dict[int, Node] = field(default_factory=dict)
    hidden_layers: set[int] = field(default_factory=set)
    palette: bytes = b""
    """Four bytes for each index from 1 up, as far as the file gives them."""
    record: bytes | None = None
    checksum: int = 0
    """The CRC-32 of the chunks before the record."""


class _Cursor:
    """Reads the content of one chunk, and refuses to go past its end."""

    def __init__(self, name: bytes, content: memoryview) -> None:
        self.name, self.rest = name, content

    def take(self, length: int) -> memoryview:
        if not 0 <= length <= len(self.rest):
            raise BadFileError(f"its {self.name.decode()} chunk is damaged: it holds less than it says")
        taken, self.rest = self.rest[:length], self.rest[length:]
        return taken

    def ints(self, count: int) -> tuple[int, ...]:
        return struct.unpack_from(f"<{max(count, 0)}i", self.take(4 * count))

    def number(self) -> int:
        return self.ints(1)[0]

    def pairs(self) -> dict[bytes, bytes]:
        # Left as bytes: names come in any encoding, and only numbers matter here.
        return {bytes(self.take(self.number())): bytes(self.take(self.number())) for _ in range(self.number())}


def parse_vox(data: bytes) -> VoxFile:
    """Parse a whole file. The models' voxels are views of `data`."""
    file = VoxFile(_read_version(data))
    size, record_offset = None, 0
    for offset, chunk in _chunks(memoryview(data)):
        if chunk.name == b"SIZE":
            size = chunk.ints(3)
        elif chunk.name == b"XYZI":
            file.shapes.append(_read_shape(chunk, size))
            size = None
        elif chunk.name == b"RGBA":
            file.palette = bytes(chunk.rest[: min(len(chunk.rest) // 4, 255) * 4])
        elif chunk.name == b"LAYR":
            layer = chunk.number()
            if _is_hidden(chunk.pairs()) and layer != _NO_LAYER:
                file.hidden_layers.add(layer)
        elif chunk.name == RECORD_CHUNK:
            file.record, record_offset = bytes(chunk.rest), offset
        else:
            node = chunk.number()
            if node in file.nodes:
                raise BadFileError(f"two nodes of its scene have the id {node}")
            file.nodes[node] = _read_node(chunk)
    file.checksum = zlib.crc32(memoryview(data)[_FIRST_CHUNK:record_offset])
    return file


def _read_version(data: bytes) -> int:
    if not data:
        raise BadFileError("it is empty")
    if not MAGIC.startswith(data[:4]):
        raise BadFileError(f"it is not a MagicaVoxel file, which would start with {MAGIC.decode()!r}")
    if len(data) < _FIRST_CHUNK:
        raise BadFileError(f"it is cut off after {len(data)} bytes")
    version = int.from_bytes(data[4:8], "little")
    if not _OLDEST_VERSION <= version <= _NEWEST_VERSION:
        raise BadFileError(f"it has version {version}, and only {_OLDEST_VERSION} to {_NEWEST_VERSION} are known")
    return version


def _chunks(data: memoryview) -> Iterator[tuple[int, _Cursor]]:
    """Give the chunks that we know, each with its offset."""
    name, content, children = CHUNK_HEADER.unpack_from(data, 8)
    if name != b"MAIN" or content < 0 or children < 0:
        raise BadFileError("its MAIN chunk is missing or damaged")
    offset = _FIRST_CHUNK + content
    promised = offset + children
    if promised > len(data):
        raise BadFileError(f"it is cut off after {len(data):,} of {promised:,} bytes")
    # Some exporters give MAIN too short a length, and others leave bytes after it. So go on while chunks do.
    for _ in range(_MAX_CHUNKS):
        start = offset + CHUNK_HEADER.size
        name, content, children = CHUNK_HEADER.unpack(bytes(data[offset:start]).ljust(CHUNK_HEADER.size, b"\0"))
        if content < 0 or children < 0 or start + content + children > len(data) or not name.strip(b"\0"):
            if offset < promised or name in _KNOWN_CHUNKS:
                raise BadFileError(f"its chunk at byte {offset:,} is damaged or cut off")
            return
        if name in _KNOWN_CHUNKS:
            yield offset, _Cursor(name, data[start : start + content])
        offset = start + content + children
    raise BadFileError(f"it is over the limit of {_MAX_CHUNKS:,} chunks")


def _read_shape(chunk: _Cursor, size: tuple[int, ...] | None) -> Shape:
    if size is None:
        raise BadFileError("it has an XYZI chunk with no SIZE before it")
    if not all(0 <= side <= MAX_SIDE for side in size):
        raise BadFileError(f"it has a model of {times(size)}, and a side must be from 0 to {MAX_SIDE:,}")
    voxels = np.frombuffer(chunk.take(4 * chunk.number()), np.uint8).reshape(-1, 4)
    if not voxels[:, 3].all():
        voxels = voxels[voxels[:, 3] != 0]  # index 0 is empty space, which a few exporters write out
    if len(voxels) and any(int(voxels[:, axis].max()) >= side for axis, side in enumerate(size)):
        raise BadFileError(f"it has a voxel outside its model of {times(size)}")
    return Shape(size, voxels)


def _read_node(chunk: _Cursor) -> Node:
    """Read a node. Of an animated one, only the first frame counts."""
    hidden = _is_hidden(chunk.pairs())
    if chunk.name == b"nGRP":
        return Node(hidden, chunk.ints(chunk.number()))
    if chunk.name == b"nSHP":
        return Node(hidden, model=chunk.number() if chunk.number() else None)
    child, _, layer, frames = chunk.ints(4)
    frame = chunk.pairs() if frames else {}
    axes, signs = _read_rotation(frame.get(b"_r") or _IDENTITY)
    return Node(hidden, (child,), Transform(axes, signs, _read_shift(frame.get(b"_t") or b"0 0 0")), layer)


def _read_rotation(text: bytes) -> tuple[tuple[int, ...], tuple[int, ...]]:
    bits = int(text) if text.strip().isdigit() and len(text) < 10 else 0
    first, second = bits & 3, bits >> 2 & 3
    if bits > 255 or first == second or 3 in (first, second):
        raise BadFileError(f"its scene has {_quoted(text)} for a rotation")
    return (first, second, 3 - first - second), tuple(-1 if bits >> row & 16 else 1 for row in range(3))


def _read_shift(text: bytes) -> tuple[int, ...]:
    if not (match := _SHIFT.fullmatch(text)):
        raise BadFileError(f"its scene has {_quoted(text)} for a position, which takes three whole numbers")
    return tuple(map(int, match.groups()))


def _is_hidden(pairs: dict[bytes, bytes]) -> bool:
    return pairs.get(b"_hidden") == b"1"


def _quoted(text: bytes) -> str:
    return brief(text.decode(errors="replace"))
