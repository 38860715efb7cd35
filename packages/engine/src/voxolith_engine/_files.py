"""Writing a file so that it appears whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from ._errors import VoxolithError


def check_writable(path: str | os.PathLike[str]) -> None:
    """Refuse a path that cannot be written, before any work is spent on its contents."""
    target = Path(path)
    try:
        if target.is_dir():
            raise VoxolithError(f"Cannot write {target}: it is a folder.")
        if not target.parent.is_dir():
            raise VoxolithError(f"Cannot write {target}: the folder {target.parent} does not exist.")
        if not os.access(target.parent, os.W_OK):
            raise VoxolithError(f"Cannot write {target}: the folder {target.parent} is read-only.")
        if target.exists() and not os.access(target, os.W_OK):
            raise VoxolithError(f"Cannot write {target}: it is read-only.")
    except OSError as error:
        raise _cannot_write(target, error) from None


@contextmanager
def write_whole(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Open a file that takes the place of `path` only if the `with` block ends without an error."""
    check_writable(path)
    target = Path(path).resolve()  # write through a link, and do not replace it
    draft = target.with_name(f".voxolith-{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as file:
            yield file
        draft.replace(target)
    except OSError as error:
        raise _cannot_write(Path(path), error) from None
    finally:
        if draft.exists():
            draft.unlink()


def _cannot_write(path: Path, error: OSError) -> VoxolithError:
    return VoxolithError(f"Cannot write {path}: {error.strerror or error}.")
