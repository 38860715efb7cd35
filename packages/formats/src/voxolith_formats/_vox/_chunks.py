"""Taking a `.vox` file apart into its models, nodes and palette, trusting no length in it."""

import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from reprlib import repr as brief
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

from .._checks import MAX_SIDE, BadFileError, times
from ._layout import CHUNK_HEADER, MAGIC, NO_LAYER, RECORD_CHUNK, SEAL_CHUNK, VERSION, Pairs, Transform
from ._packed import Packed, inflate

_OLDEST_VERSION, _NEWEST_VERSION = 150, 200
_FIRST_CHUNK = 8 + CHUNK_HEADER.size
_MAX_CHUNKS = 1_000_000
_MODEL_CHUNKS = (b"SIZE", b"XYZI", b"TDCZ")
_NODE_CHUNKS = (b"nTRN", b"nGRP", b"nSHP")
# The palette's order and labels in the editor, the renderer's settings and cameras, and the timeline.
_SETTING_CHUNKS = (b"IMAP", b"NOTE", b"rOBJ", b"rCAM", b"META")
_NEEDED_CHUNKS = (*_MODEL_CHUNKS, *_NODE_CHUNKS, b"RGBA", b"LAYR", RECORD_CHUNK, SEAL_CHUNK)
_KNOWN_CHUNKS = (*_NEEDED_CHUNKS, *_SETTING_CHUNKS, b"MATL", b"MATT", b"PACK")
_IDENTITY = b"4"
_SHIFT = re.compile(rb"\s*([-+]?\d{1,10})(?:\.0*)?\s+([-+]?\d{1,10})(?:\.0*)?\s+([-+]?\d{1,10})(?:\.0*)?\s*")
# `MATT` came before `MATL`. It has a number for the type, and a bit for each property that follows.
_OLD_TYPES = {1: b"_metal", 2: b"_glass", 3: b"_emit"}
_OLD_PROPERTIES = (b"_plastic", b"_rough", b"_spec", b"_ior", b"_att", b"_flux", b"_glow")


class Node(NamedTuple):
    """A transform, a group or a shape. They differ only in which of these they have."""

    hidden: bool
    children: tuple[int, ...] = ()
    transform: Transform = Transform()
    layer: int = NO_LAYER
    model: int | None = None
    name: str = ""
    is_transform: bool = False
    frames: int = 1


class Shape(NamedTuple):
    """One of the file's models."""

    size: tuple[int, ...]
    """As the file states it. Voxels may lie outside."""
    voxels: NDArray[Any]
    """Rows of x, y, z and palette index."""


@dataclass
class VoxFile:
    """What matters to us in a file."""

    version: int = VERSION
    shapes: list[Shape] = field(default_factory=list)
    nodes: dict[int, Node] = field(default_factory=dict)
    layers: dict[int, Pairs] = field(default_factory=dict)
    palette: bytes = b""
    """Four bytes for each index from 1 up, as far as the file gives them."""
    materials: dict[int, Pairs] = field(default_factory=dict)
    settings: list[tuple[bytes, bytes]] = field(default_factory=list)
    """The id and the content of chunks that are only kept to be written again."""
    node_chunks: list[bytes] = field(default_factory=list)
    """The nodes as the file has them, with all their frames."""
    unknown: list[bytes] = field(default_factory=list)
    """The whole of each chunk in `MAIN` that we do not know."""
    trailing: list[bytes] = field(default_factory=list)
    """The same, after `MAIN`."""
    record: bytes | None = None
    checksum: int = 0
    """The CRC-32 of the chunks before the record."""
    needs_seal: bool = False
    seal: bytes | None = None

    @cached_property
    def frames(self) -> int:
        """The most frames that any node has. Without a graph, each model is one."""
        return max((node.frames for node in self.nodes.values()), default=len(self.shapes))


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

    def float_as_text(self) -> bytes:
        return b"%g" % struct.unpack("<f", self.take(4))[0]

    def pairs(self) -> Pairs:
        return {bytes(self.take(self.number())): bytes(self.take(self.number())) for _ in range(self.number())}


def parse_vox(data: bytes) -> VoxFile:
    """Parse a whole file. The voxels of models that are not compressed are views of `data`."""
    file, main = VoxFile(_read_version(data)), _find_main(data)
    model_chunks = []
    for span, chunk in _chunks(memoryview(data), main):
        if chunk.name not in _KNOWN_CHUNKS:
            (file.unknown if span.start in main else file.trailing).append(data[span])
        elif chunk.name in _MODEL_CHUNKS:
            model_chunks.append(chunk)
        elif chunk.name in _NODE_CHUNKS:
            node = chunk.number()
            if node in file.nodes:
                raise BadFileError(f"two nodes of its scene have the id {node}")
            file.nodes[node] = _read_node(chunk)
            file.node_chunks.append(data[span])
        elif chunk.name == RECORD_CHUNK and file.record is None:
            file.record, file.needs_seal = bytes(chunk.rest), span.start not in main
            file.checksum = zlib.crc32(memoryview(data)[_FIRST_CHUNK : span.start])
        elif chunk.name == SEAL_CHUNK:
            file.seal = bytes(chunk.rest)
        else:
            _read_looks(chunk, file)
    file.shapes = _read_shapes(model_chunks)
    return file


def parse_attachment(entity: vx.Entity, name: str) -> VoxFile:
    """Parse what an entity keeps of the file that it came from, which may be nothing."""
    try:
        return parse_vox(entity.attachments[name]) if name in entity.attachments else VoxFile()
    except BadFileError as error:
        raise vx.VoxolithError(f"What {entity.id!r} keeps of its .vox file cannot be read: {error}.") from None


def is_hidden(pairs: Pairs) -> bool:
    """Tell whether the dictionary of a node or a layer hides it."""
    return pairs.get(b"_hidden") == b"1"


def name_in(pairs: Pairs) -> str:
    """Give the name in the dictionary of a node or a layer."""
    return pairs.get(b"_name", b"").decode(errors="replace")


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


def _find_main(data: bytes) -> range:
    """Give the offsets that `MAIN` claims for its children."""
    name, content, children = CHUNK_HEADER.unpack_from(data, 8)
    if name != b"MAIN" or content < 0 or children < 0:
        raise BadFileError("its MAIN chunk is missing or damaged")
    main = range(_FIRST_CHUNK + content, _FIRST_CHUNK + content + children)
    if main.stop > len(data):
        raise BadFileError(f"it is cut off after {len(data):,} of {main.stop:,} bytes")
    return main


def _chunks(data: memoryview, main: range) -> Iterator[tuple[slice, _Cursor]]:
    """Give every chunk with its place in the file."""
    offset, previous = main.start, b""
    # Some exporters give MAIN too short a length, and others leave bytes after it. So go on while chunks do.
    for _ in range(_MAX_CHUNKS):
        start = offset + CHUNK_HEADER.size
        name, content, children = CHUNK_HEADER.unpack(bytes(data[offset:start]).ljust(CHUNK_HEADER.size, b"\0"))
        if content < 0 or children < 0 or start + content + children > len(data) or not name.strip(b"\0"):
            is_ours = name.startswith(RECORD_CHUNK[:1]) or (previous == RECORD_CHUNK and offset > main.stop)
            if offset in main or name in _NEEDED_CHUNKS or is_ours:
                raise BadFileError(f"its chunk at byte {offset:,} is damaged or cut off")
            return
        yield slice(offset, start + content + children), _Cursor(name, data[start : start + content])
        offset, previous = start + content + children, name
    raise BadFileError(f"it is over the limit of {_MAX_CHUNKS:,} chunks")


def _read_looks(chunk: _Cursor, file: VoxFile) -> None:
    """Take in a chunk that says how the scene is shown."""
    if chunk.name == b"RGBA":
        file.palette = bytes(chunk.rest[: min(len(chunk.rest) // 4, 256) * 4])
    elif chunk.name == b"LAYR":
        if (layer := chunk.number()) != NO_LAYER:
            file.layers[layer] = chunk.pairs()
    elif chunk.name in (b"MATL", b"MATT"):
        with suppress(BadFileError):  # a damaged material is no reason to withhold the voxels
            index = chunk.number()
            file.materials[index] = chunk.pairs() if chunk.name == b"MATL" else _read_old_material(chunk)
    elif chunk.name in _SETTING_CHUNKS:
        file.settings.append((chunk.name, bytes(chunk.rest)))


def _read_old_material(chunk: _Cursor) -> Pairs:
    pairs = {b"_type": _OLD_TYPES.get(chunk.number(), b"_diffuse"), b"_weight": chunk.float_as_text()}
    bits = chunk.number()
    return pairs | {key: chunk.float_as_text() for bit, key in enumerate(_OLD_PROPERTIES) if bits >> bit & 1}


def _read_shapes(chunks: list[_Cursor]) -> list[Shape]:
    models: list[Shape | Packed] = []
    size = None
    for chunk in chunks:
        if chunk.name == b"XYZI":
            models.append(_read_shape(chunk, size))
        elif chunk.name == b"TDCZ":
            models.append(Packed(chunk.ints(3), chunk.rest))
        size = chunk.ints(3) if chunk.name == b"SIZE" else None
    inflated = iter(inflate([model for model in models if isinstance(model, Packed)]))
    return [Shape(model.size, next(inflated)) if isinstance(model, Packed) else model for model in models]


def _read_shape(chunk: _Cursor, size: tuple[int, ...] | None) -> Shape:
    if size is None:
        raise BadFileError("it has an XYZI chunk with no SIZE before it")
    if not all(0 <= side <= MAX_SIDE for side in size):
        raise BadFileError(f"it has a model of {times(size)}, and a side must be from 0 to {MAX_SIDE:,}")
    voxels = np.frombuffer(chunk.take(4 * chunk.number()), np.uint8).reshape(-1, 4)
    if not voxels[:, 3].all():
        voxels = voxels[voxels[:, 3] != 0]  # index 0 is empty space, which a few exporters write out
    return Shape(size, voxels)


def _read_node(chunk: _Cursor) -> Node:
    """Read a node. Of an animated one, this gives the first frame."""
    pairs = chunk.pairs()
    node = Node(is_hidden(pairs), name=name_in(pairs))
    if chunk.name == b"nGRP":
        return node._replace(children=chunk.ints(chunk.number()))
    if chunk.name == b"nSHP":
        frames = chunk.number()
        return node._replace(model=chunk.number() if frames else None, frames=frames)
    child, _, layer, frames = chunk.ints(4)
    frame = chunk.pairs() if frames else {}
    transform = Transform(*_read_rotation(frame.get(b"_r") or _IDENTITY), _read_shift(frame.get(b"_t") or b"0 0 0"))
    return node._replace(children=(child,), transform=transform, layer=layer, is_transform=True, frames=frames)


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


def _quoted(text: bytes) -> str:
    return brief(text.decode(errors="replace"))
