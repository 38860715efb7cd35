"""Writing files so that none is lost: they appear whole and together, and never in the place of an input."""

import os
import shutil
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO, NamedTuple

from ._errors import VoxolithError, brief

StrPath = str | os.PathLike[str]
Recognizer = Callable[[Path], bool]
"""Tells whether a file is one that we wrote, as a certain kind of companion to a file that the user named."""

_inputs: ContextVar[set[Path] | None] = ContextVar("inputs", default=None)
_open_set: ContextVar["FileSet | None"] = ContextVar("open_set", default=None)


@contextmanager
def protect_inputs(*paths: StrPath) -> Iterator[set[Path]]:
    """Refuse to write over `paths`, or over any file that is read in the `with` block. Gives the set of both."""
    inputs = _inputs.get()
    token = _inputs.set(inputs := set() if inputs is None else inputs)
    try:
        for path in paths:
            note_input(path)
        yield inputs
    finally:
        _inputs.reset(token)


def note_input(path: StrPath) -> None:
    """Tell `protect_inputs` that a file is being read. Every reader of a user's file calls this."""
    if (inputs := _inputs.get()) is not None:
        inputs.add(_behind_links(path))


def check_writable(path: StrPath, *, is_ours: Recognizer | None = None) -> None:
    """Refuse a path that cannot be written, before any work is spent on its contents.

    Args:
        path: The file.
        is_ours: For a file that the user did not name. What is there is replaced only if this accepts it.
    """
    if not isinstance(path, (str, os.PathLike)) or "\0" in str(path):
        raise VoxolithError(f"{brief(path)} is not the path of a file.")
    named = Path(path)
    with _writing(named):
        if _is_input(named):
            raise VoxolithError(f"Cannot write {named}: it is one of the inputs. Choose another name.")
        if obstacle := _obstacle(_behind_links(named) if named.is_symlink() else named):
            raise VoxolithError(f"Cannot write {named}: {obstacle}.")
        if is_ours and os.path.lexists(named) and not (named.exists() and is_ours(named)):
            raise VoxolithError(
                f"Cannot write {named} beside the file that you named: the one that is there would be lost. "
                "Move it, or choose another name."
            )


class _Change(NamedTuple):
    named: Path
    draft: Path | None
    """What is to take the file's place. With none, the file is to go."""

    def is_made(self) -> bool:
        return not os.path.lexists(self.draft or self.named)


class FileSet:
    """Changes to files, which wait until the end of `write_together`."""

    def __init__(self) -> None:
        self._changes: dict[Path, _Change] = {}

    @contextmanager
    def open(self, path: StrPath, *, is_ours: Recognizer | None = None) -> Iterator[BinaryIO]:
        """Open a draft of a file. The arguments are those of `check_writable`."""
        check_writable(path, is_ours=is_ours)
        target = _behind_links(path)  # write through a link, and do not replace it
        draft = _spare_path(target)
        try:
            with _writing(Path(path)), draft.open("xb") as file:
                if target.exists():
                    with suppress(OSError):  # not every file system has permissions
                        draft.chmod(stat.S_IMODE(target.stat().st_mode))
                yield file
            self._add(target, _Change(Path(path), draft))
        except BaseException:
            _discard(draft)
            raise

    def move(self, draft: Path, path: Path) -> None:
        """Give a finished file on the same disk the name `path`. A link there is replaced, and not followed."""
        if _is_input(path):
            check_writable(path)
        self._add(_behind_links(path.parent) / path.name, _Change(path, draft))

    def remove(self, path: Path, is_ours: Recognizer) -> None:
        """Remove a companion that an earlier file left behind. Anything else of that name stays."""
        with suppress(OSError):  # what cannot be read is not known to be ours
            if path.is_file() and is_ours(path) and not _is_input(path):
                self._add(_behind_links(path.parent) / path.name, _Change(path, None))

    def _add(self, target: Path, change: _Change) -> None:
        earlier = self._changes.get(target)
        if earlier is None or earlier.draft is None:
            self._changes[target] = change
        elif change.draft:
            raise VoxolithError(f"Cannot write both {earlier.named} and {change.named}: they are one file.")

    def _apply(self) -> None:
        """Make all changes, or undo those that were made. The last is never undone, so the largest file goes last."""
        drafted = {target for target, change in self._changes.items() if change.draft}
        # A link that is written through is not stale.
        targets = [target for target in self._changes if target in drafted or _behind_links(target) not in drafted]
        targets.sort(key=lambda target: target.stat().st_size if target.is_file() else 0)
        backups = {target: _spare_path(target) for target in targets[:-1] if os.path.lexists(target)}
        try:
            for target, backup in backups.items():
                with _writing(self._changes[target].named):
                    shutil.copy2(target, backup, follow_symlinks=False)
            for target in targets:
                named, draft = self._changes[target]
                with _writing(named):
                    draft.replace(target) if draft else target.unlink()
        finally:
            made = [target for target in targets if self._changes[target].is_made()]
            undone = {target: backups.pop(target, None) for target in made if len(made) < len(targets)}
            _discard(*backups.values())
            _put_back(undone)


@contextmanager
def write_together() -> Iterator[FileSet]:
    """Have all the files of a `with` block take their places at its end, or none if anything fails.

    Those of `write_whole`, and of a block inside this one, wait for it too.
    """
    files, outer = FileSet(), _open_set.get()
    token = _open_set.set(files)
    try:
        yield files
        if outer:
            for target, change in files._changes.items():
                outer._add(target, change)
        else:
            files._apply()
    except BaseException:
        _discard(*(change.draft for change in files._changes.values() if change.draft))
        raise
    finally:
        _open_set.reset(token)


@contextmanager
def write_whole(path: StrPath) -> Iterator[BinaryIO]:
    """Open a file that takes the place of `path` only if the `with` block ends without an error."""
    with write_together() as files, files.open(path) as file:
        yield file


def _put_back(backups: dict[Path, Path | None]) -> None:
    """Give each file its old contents again, or remove it if it had none."""
    failures = []
    for target, backup in backups.items():
        try:
            backup.replace(target) if backup else target.unlink()
        except OSError:
            failures.append(f"{target}, whose old contents are in {backup.name}" if backup else str(target))
    if failures:
        raise VoxolithError(f"Not all files could be written, and these could not be put back: {'; '.join(failures)}.")


def _is_input(path: Path) -> bool:
    for other in _inputs.get() or ():
        with suppress(OSError):  # one of them is not there
            if path.samefile(other):
                return True
    return False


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


def _behind_links(path: StrPath) -> Path:
    return Path(os.path.realpath(path))  # Path.resolve() treats a loop differently in each Python


def _spare_path(target: Path) -> Path:
    return target.with_name(f".voxolith-{os.urandom(6).hex()}.part")


def _discard(*paths: Path) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise VoxolithError(f"Cannot write {path}: {error.strerror or error}.") from None
