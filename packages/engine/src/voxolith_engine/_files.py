"""Writing a file so that it appears whole or not at all."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ._errors import VoxolithError, brief


def check_writable(path: str | os.PathLike[str]) -> None:
    """Refuse a path that cannot be written, before any work is spent on its contents."""
    if not isinstance(path, (str, os.PathLike)) or "\0" in str(path):
        raise VoxolithError(f"{brief(path)} is not the path of a file.")
    named = Path(path)
    try:
        obstacle = _obstacle(_behind_links(named) if named.is_symlink() else named)
    except OSError as error:
        raise _cannot_write(named, error) from None
    if obstacle:
        raise VoxolithError(f"Cannot write {named}: {obstacle}.")


@contextmanager
def write_whole(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Open a file that takes the place of `path` only if the `with` block ends without an error."""
    check_writable(path)
    target = _behind_links(path)  # write through a link, and do not replace it
    draft = target.with_name(f".voxolith-{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as file:
            if target.exists():
                with suppress(OSError):  # not every file system has permissions
                    draft.chmod(stat.S_IMODE(target.stat().st_mode))
            yield file
        draft.replace(target)
    except OSError as error:
        raise _cannot_write(Path(path), error) from None
    finally:
        if draft.exists():
            draft.unlink()


def _obstacle(target: Path) -> str | None:
    if target.is_dir():
        return "it is a folder"
    if not target.parent.is_dir():
        return f"the folder {target.parent} does not exist"
    if not os.access(target.parent, os.W_OK):
        return f"the folder {target.parent} is read-only"
    try:
        mode = target.stat().st_mode
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(mode):
        return "it is not an ordinary file"  # a pipe or a device would be replaced, not written to
    return None if os.access(target, os.W_OK) else "it is read-only"


def _behind_links(path: str | os.PathLike[str]) -> Path:
    return Path(os.path.realpath(path))  # Path.resolve() treats a loop differently in each Python


def _cannot_write(path: Path, error: OSError) -> VoxolithError:
    return VoxolithError(f"Cannot write {path}: {error.strerror or error}.")
