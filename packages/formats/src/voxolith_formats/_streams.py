"""Open files in place of paths. Formats seek and measure, and a caller's stream may allow neither."""

import io
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import voxolith_engine as vx

from ._checks import BadFileError

_MAX_STREAM_BYTES = 1 << 32
_BYTES_PER_READ = 1 << 22


def name_of(stream: object) -> str | None:
    """Give the name of the file that a stream was opened on, if it has one."""
    name = getattr(stream, "name", None)
    return str(name) if isinstance(name, (str, Path)) else None


@contextmanager
def write_whole_to(stream: BinaryIO) -> Iterator[BinaryIO]:
    """Open a draft, which is copied to a stream only if the `with` block ends without an error."""
    check_stream(stream, "write")
    try:
        with tempfile.TemporaryFile() as draft:
            yield draft
            draft.seek(0)
            shutil.copyfileobj(draft, stream)
    except OSError as error:
        raise vx.VoxolithError(f"Cannot write to the open file: {error.strerror or error}.") from None


@contextmanager
def read_whole_from(stream: BinaryIO) -> Iterator[BinaryIO]:
    """Open a copy of what is left in a stream."""
    check_stream(stream, "read")
    with tempfile.TemporaryFile() as copy:
        while part := stream.read(_BYTES_PER_READ):
            if isinstance(part, str):
                raise _text_error("read")
            if copy.tell() + len(part) > _MAX_STREAM_BYTES:
                raise BadFileError(f"it is longer than the limit of {_MAX_STREAM_BYTES >> 30} GB")
            copy.write(part)
        copy.seek(0)
        yield copy


def check_stream(stream: BinaryIO, verb: str) -> None:
    """Refuse a stream that is closed, holds text, or was opened the other way. `verb` is `read` or `write`."""
    if getattr(stream, "closed", False):
        raise vx.VoxolithError(f"Cannot {verb} a file that is closed.")
    if hasattr(stream, "encoding") and "b" not in str(getattr(stream, "mode", "")):
        raise _text_error(verb)
    if isinstance(stream, io.IOBase) and not (stream.readable() if verb == "read" else stream.writable()):
        raise vx.VoxolithError(f"Cannot {verb} this file: open it with mode '{verb[0]}b'.")


def _text_error(verb: str) -> vx.VoxolithError:
    return vx.VoxolithError(f"Cannot {verb} a file that is open as text: open it with mode '{verb[0]}b'.")
