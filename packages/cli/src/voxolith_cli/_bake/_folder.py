"""The folder that a kit is baked into: what is up to date there, and how a new file gets in.

A file is made in a scratch folder, moved into place, and then noted in a journal. So a kill leaves no half
file in sight and loses only the models under way, and no file's cost depends on how many came before it.
"""

import hashlib
import json
import shutil
import tempfile
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import voxolith_engine as vx

from . import _manifest
from ._manifest import MANIFEST, Record

# Game engines import nothing from a folder whose name starts with a dot.
_PRIVATE = ".bake"
_SCRATCH_PREFIX = "scratch-"
_BLOCK_BYTES = 1 << 20


@contextmanager
def open_folder(path: Path) -> Iterator["Folder"]:
    """Have a folder, which is made if need be, to this bake alone."""
    from filelock import FileLock, Timeout

    private = path / _PRIVATE
    try:
        if path.exists() and not path.is_dir():
            raise vx.VoxolithError(f"Cannot bake into {path}: it is not a folder.")
        _earlier_records(path)  # someone else's folder is refused before anything is added to it
        for own in (private, private / "thumbnails"):
            if own.is_symlink():
                raise vx.VoxolithError(f"Cannot bake into {path}: {own} is a link, which may lead out of it.")
            own.mkdir(parents=True, exist_ok=True)
        with FileLock(private / "lock", timeout=0):
            try:
                yield Folder(path)
            finally:
                for scratch in private.glob(f"{_SCRATCH_PREFIX}*"):  # those of killed bakes too
                    shutil.rmtree(scratch, ignore_errors=True)
    except Timeout:
        raise vx.VoxolithError(f"Cannot bake into {path}: another bake is at work there.") from None
    except BrokenPipeError:
        raise
    except OSError as error:
        where = f" ({error.filename})" if error.filename else ""
        raise vx.VoxolithError(f"Cannot bake into {path}: {error.strerror or error}{where}.") from None


class Folder:
    """A folder of baked files."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.thumbnails = path / _PRIVATE / "thumbnails"
        self.scratch = Path(tempfile.mkdtemp(prefix=_SCRATCH_PREFIX, dir=path / _PRIVATE))
        self._journal = path / _PRIVATE / "journal.jsonl"
        earlier = _earlier_records(path)
        if earlier is None:
            message = f"{path / MANIFEST} is damaged, so its files are baked again."
            warnings.warn(message, vx.VoxolithWarning, stacklevel=1)
        noted = _manifest.read_journal(self._journal) if self._journal.exists() else []
        self.earlier = {record["path"]: record for record in [*(earlier or []), *noted]}
        """What earlier bakes made, by path. It may have changed or gone since."""

    def intact(self, path: str, recipe: str) -> Record | None:
        """Give a file's record, if the file was made by this recipe and has not changed since."""
        record = self.earlier.get(path)
        if record and record["recipe"] == recipe and _digest(self.path / path) == record["digest"]:
            return record
        return None

    def take(self, path: str, recipe: str, fields: Record) -> Record:
        """Move a file in from the scratch folder, and give its record."""
        made = self.scratch / path
        record = {"path": path, **fields, "bytes": made.stat().st_size, "digest": _digest(made), "recipe": recipe}
        made.replace(self.path / path)  # this replaces a link, where writing would follow it out of the folder
        with self._journal.open("a", encoding="utf-8") as journal:
            journal.write(f"\n{json.dumps(record)}")
        return record

    def take_thumbnail(self, name: str) -> None:
        """Move a picture for the overview in from the scratch folder."""
        (self.scratch / name).replace(self.thumbnails / name)

    def keep_thumbnails(self, names: Iterable[str]) -> None:
        """Delete all other pictures for the overview."""
        wanted = set(names)
        for path in self.thumbnails.iterdir():
            if path.name not in wanted and path.is_file():
                path.unlink()

    def write_manifest(
        self, files: Iterable[Record], sheets: Iterable[Record], errors: Mapping[str, str], *, is_complete: bool
    ) -> None:
        """Put a manifest in the place of the old one and the journal. If nothing differs, the old one stays."""
        draft, target = self.scratch / MANIFEST, self.path / MANIFEST
        _manifest.write_manifest(draft, files, sheets, errors, is_complete=is_complete)
        if _digest(draft) != _digest(target):
            draft.replace(target)
        self._journal.unlink(missing_ok=True)


def _earlier_records(folder: Path) -> list[Record] | None:
    path = folder / MANIFEST
    if not path.exists():
        return []
    records = _manifest.read_manifest(path)
    if records is None and not (folder / _PRIVATE).is_dir():
        raise vx.VoxolithError(f"Cannot bake into {folder}: its {path.name} is not from a bake, and would be lost.")
    return records


def _digest(path: Path) -> str | None:
    if not path.is_file():
        return None
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(_BLOCK_BYTES):
            digest.update(block)
    return digest.hexdigest()
