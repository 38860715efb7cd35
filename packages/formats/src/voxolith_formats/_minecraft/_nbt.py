"""The few tags of NBT, Minecraft's big-endian binary format, that our files need."""

import gzip
import struct
from typing import BinaryIO

import numpy as np

import voxolith_engine as vx

END = b"\0"
SHORT, INT, LONG, DOUBLE, BYTE_ARRAY, STRING, LIST, COMPOUND, INT_ARRAY = 2, 3, 4, 6, 7, 8, 9, 10, 11

_MAX_TEXT = 10_000  # characters: at six bytes each, they fit an NBT string


def open_gzip(file: BinaryIO) -> gzip.GzipFile:
    """Compress into a file, with no name or time that would differ between runs."""
    return gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0)


def tag(kind: int, name: str) -> bytes:
    """Start a tag. Its content follows."""
    return bytes([kind]) + _text(name)


def integer(name: str, value: int) -> bytes:
    """Make a 32-bit number."""
    return tag(INT, name) + struct.pack(">i", value)


def string(name: str, text: str) -> bytes:
    """Make a text."""
    return tag(STRING, name) + _text(text)


def fact(name: str, value: str | int) -> bytes:
    """Make a text or a 64-bit number, whichever a value is."""
    return string(name, value) if isinstance(value, str) else tag(LONG, name) + struct.pack(">q", value)


def compound(name: str, *tags: bytes) -> bytes:
    """Make a table of tags."""
    return tag(COMPOUND, name) + b"".join(tags) + END


def start_list(name: str, kind: int, length: int) -> bytes:
    """Start a list. Its items follow, as bare content."""
    return tag(LIST, name) + struct.pack(">bi", kind, length)


def provenance(entity: vx.Entity) -> bytes:
    """Make the tags of our own, which the game skips: how many blocks make a metre, and the share code."""
    scale = tag(DOUBLE, "VoxolithVoxelsPerMetre") + struct.pack(">d", entity.model.voxels_per_metre)
    return scale + (string("VoxolithCode", entity.code) if entity.code and len(entity.code) <= _MAX_TEXT else b"")


def _text(text: str) -> bytes:
    """Write Java's own UTF-8, which takes UTF-16 a unit at a time and has no zero byte."""
    units = np.frombuffer(text[:_MAX_TEXT].encode("utf-16-be", "replace"), ">u2").tolist()
    data = b"".join(chr(unit).encode(errors="surrogatepass") if unit else b"\xc0\x80" for unit in units)
    return struct.pack(">H", len(data)) + data
