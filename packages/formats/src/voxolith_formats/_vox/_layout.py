"""What the `.vox` reader and writer share: chunks, axes and our own chunks.

Both spaces are right-handed, so going between them is a turn and never a swap, which would mirror:

    ours   y                theirs   z  y
           |                         | /
           +-- x                     +-- x        (x, y, z) -> (x, -z, y)
          /
         z
"""

import struct
from collections.abc import Mapping, Sequence
from typing import NamedTuple

MAGIC = b"VOX "
VERSION = 150
"""What we write. Some readers refuse 200, which adds nothing that we use."""
CHUNK_HEADER = struct.Struct("<4sii")
"""A chunk's id, the length of its content and the length of its children."""
RECORD_CHUNK = b"VXLT"
"""Ours: `RECORD_HEADER`, then the entity's record. It follows `MAIN`, as some readers refuse a strange chunk in it."""
RECORD_HEADER = struct.Struct("<I256s")
"""The CRC-32 of the chunks before this one, then the role number that each palette index stands for."""
SEAL_CHUNK = b"VXCK"
"""Ours, and last: the CRC-32 of the record chunk's content. Release 0.1.0 wrote none, and its record inside `MAIN`."""
ATTACHMENT = "vox"
"""The entity's attachment that holds a file's palette and settings, as a `.vox` file with no models."""
EXTRAS = "vox extras"
"""The one that holds its animation and the chunks that we do not know."""
NO_LAYER = -1
MAX_VOXELS = 250_000_000
"""The most voxels in a scene, counting a model each time that it is placed. They make a file of 1 GB."""
MAX_TILES = 50_000
"""The most models that a scene may place."""

Pairs = dict[bytes, bytes]
"""The format's dictionary. It is left as bytes, since names come in any encoding."""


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


TO_OUR_AXES = Transform((0, 2, 1), (1, 1, -1))
TO_THEIR_AXES = Transform((0, 2, 1), (1, -1, 1))


def swap_sides(size: Sequence[int]) -> tuple[int, int, int]:
    """Give their size of a box of ours, or our size of a box of theirs."""
    return size[0], size[2], size[1]


def pivot_of(size: Sequence[int]) -> tuple[int, int, int]:
    """Give the point that a box of ours hangs by: its middle, rounded down in their axes."""
    return size[0] // 2, size[1] // 2, size[2] - size[2] // 2


def file_header(length: int, version: int = VERSION) -> bytes:
    """Start a file whose chunks will take `length` bytes."""
    return MAGIC + pack_ints(version) + CHUNK_HEADER.pack(b"MAIN", 0, length)


def pack_chunk(name: bytes, *parts: bytes) -> bytes:
    """Make a chunk that has no children."""
    content = b"".join(parts)
    return CHUNK_HEADER.pack(name, len(content), 0) + content


def pack_ints(*numbers: int) -> bytes:
    """Write 32-bit numbers."""
    return struct.pack(f"<{len(numbers)}i", *numbers)


def pack_string(data: bytes) -> bytes:
    """Write a length, and then that many bytes."""
    return pack_ints(len(data)) + data


def clipped(text: str, most_bytes: int) -> str:
    """Cut a text short, between two characters, so that it fits a reader's buffer."""
    return text.encode(errors="replace")[:most_bytes].decode(errors="ignore")


def pack_pairs(pairs: Mapping[bytes, bytes]) -> bytes:
    """Write a dictionary, without its empty values."""
    entries = [pack_string(key) + pack_string(value) for key, value in pairs.items() if value]
    return pack_ints(len(entries)) + b"".join(entries)
