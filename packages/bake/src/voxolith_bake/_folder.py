"""The folder that a kit is baked into: what is up to date there, and how a new file gets in.

A file is made in a scratch folder, moved into place, and then noted in a journal. So a kill leaves no half
file in sight and loses only the models under way, and no file's cost depends on how many came before it.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import voxolith_engine as vx

from . import _manifest
from ._job import THUMBNAIL_SUFFIX
from ._manifest import MANIFEST, Record
from ._names import fold
from ._tasks._warnings import warn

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
    except OSError as error:
        where = f" ({error.filename})" if error.filename else ""
        raise vx.VoxolithError(f"Cannot bake into {path}: {error.strerror or error}{where}.") from None


class Folder:
    """A folder of baked files. Whatever else is in it is never replaced."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.thumbnails = path / _PRIVATE / "thumbnails"
        # Not from `mkdtemp`, which is for its owner alone: on Windows, files would keep that when they are moved out.
        self.scratch = path / _PRIVATE / f"{_SCRATCH_PREFIX}{os.urandom(6).hex()}"
        self.scratch.mkdir()
        self._journal = path / _PRIVATE / "journal.jsonl"
        earlier = _earlier_records(path)
        if earlier is None:
            warn(f"{path / MANIFEST} is damaged, so its files are baked again. It is now {self._set_aside(MANIFEST)}.")
        noted = _manifest.read_journal(self._journal) if self._journal.exists() else []
        self.records = {record["path"]: record for record in [*(earlier or []), *noted]}
        """What bakes have written, by name. It may have changed or gone since."""
        self._by_folded_name = {fold(name): record for name, record in self.records.items()}

    def is_unchanged(self, name: str) -> bool:
        """Tell whether a file is there just as a bake wrote it."""
        record = self._record_of(name)
        return record is not None and _digest(self.path / name) == record["digest"]

    def is_up_to_date(self, name: str, recipe: str) -> bool:
        """Tell whether a file and its companions were made by this recipe, and have not changed since."""
        names = [name, *self.records.get(name, {}).get("companions", [])]
        return all(self.records.get(name, {}).get("recipe") == recipe and self.is_unchanged(name) for name in names)

    def is_free_for(self, name: str, made: Path) -> bool:
        """Tell whether a file that was just made can have a name with nothing lost."""
        target = self.path / name
        return not os.path.lexists(target) or self.is_unchanged(name) or _digest(target) == _digest(made)

    def take(self, files: Mapping[str, Record], recipe: str) -> None:
        """Move files in from the scratch folder, all or none, and record each with its fields."""
        in_the_way = [name for name in files if not self.is_free_for(name, self.scratch / name)]
        for name in in_the_way:
            if not (self._record_of(name) and (self.path / name).is_file()):
                raise vx.VoxolithError(f"{name} is not from a bake, and would be lost. Move it, or choose another id.")
            if not (self.path / name).is_symlink():
                vx.check_writable(self.path / name)  # an input of this bake is never set aside
        for name in in_the_way:
            warn(f"{self.path / name} was edited after it was baked. The edited file is now {self._set_aside(name)}.")
        records = {}
        with vx.write_together() as moved:
            for name, fields in files.items():
                made = self.scratch / name
                facts = {"bytes": made.stat().st_size, "digest": _digest(made), "recipe": recipe}
                records[name] = {"path": name, **fields, **facts}
                moved.move(made, self.path / name)
        self.records |= records
        with self._journal.open("a", encoding="utf-8") as journal:
            journal.writelines(f"\n{json.dumps(record)}" for record in records.values())

    def take_thumbnail(self, name: str) -> None:
        """Move a picture for the overview in from the scratch folder."""
        (self.scratch / name).replace(self.thumbnails / name)

    def keep_thumbnails(self, names: Iterable[str]) -> None:
        """Delete all other pictures for the overview."""
        wanted = set(names)
        for path in self.thumbnails.glob(f"*{THUMBNAIL_SUFFIX}"):
            if path.name not in wanted and path.is_file():
                path.unlink()

    def outdated(self, current: Sequence[str]) -> list[Record]:
        """Give the records of the other files that bakes have written, and that are still there."""
        others = {path.name for path in self.path.iterdir()}.difference(current)
        return [self.records[name] for name in sorted(others & self.records.keys())]

    def write_manifest(self, current: Sequence[str], errors: Mapping[str, str] | None) -> None:
        """Put a manifest in the place of the old one and the journal. If nothing differs, the old one stays."""
        draft, target = self.scratch / MANIFEST, self.path / MANIFEST
        _manifest.write_manifest(draft, [self.records[name] for name in current], self.outdated(current), errors)
        if _digest(draft) != _digest(target):
            draft.replace(target)
        self._journal.unlink(missing_ok=True)

    def _record_of(self, name: str) -> Record | None:
        """On macOS and Windows, a file still answers to its name when only the case of an id has changed."""
        if name in self.records:
            return self.records[name]
        twin = self._by_folded_name.get(fold(name))
        with suppress(OSError):
            if twin and (self.path / name).samefile(self.path / twin["path"]):
                return twin
        return None

    def _set_aside(self, name: str) -> str:
        """Give a file a name that nothing has, and that game engines do not import."""
        names = (f"{name}.bak" if number == 1 else f"{name}.{number}.bak" for number in count(1))
        free = next(other for other in names if not os.path.lexists(self.path / other))
        (self.path / name).rename(self.path / free)
        return free


def _earlier_records(folder: Path) -> list[Record] | None:
    """Give the manifest's records, or `None` if it is damaged."""
    path = folder / MANIFEST
    if not os.path.lexists(path):
        return []
    records = _manifest.read_manifest(path)
    if records is None and (not (folder / _PRIVATE).is_dir() or _manifest.is_anothers(path)):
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
