"""The manifest: what a folder of baked files holds, as versioned JSON."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import voxolith_engine as vx

from ._job import Job

MANIFEST = "manifest.json"
# Keys may be added within a version, and readers ignore those they do not know. Every past version stays readable.
VERSION = 1
_FORMAT = "voxolith-bake"

_T = TypeVar("_T")

Record = dict[str, Any]
"""What the manifest says of one file. Each has at least the keys of `_File`."""


@dataclass(frozen=True)
class _Header:
    format: str
    version: int


@dataclass(frozen=True)
class _Lists:
    files: list[Any]
    sheets: list[Any]
    companions: list[Any] = field(default_factory=list)
    outdated: list[Any] = field(default_factory=list)


@dataclass(frozen=True)
class _File:
    path: str
    digest: str
    recipe: str
    companions: list[str] = field(default_factory=list)


def describe(job: Job, facts: Mapping[str, Any]) -> Record:
    """Give the part of a record that all the files of a model share."""
    request = {"code": job.code, "seed": job.seed, "varied": dict(job.varied), "solid": job.style.solid}
    return {"asset": job.asset, **request, "generator": job.generator, **facts}


def is_sheet(record: Record) -> bool:
    """Tell the record of a sheet of the overview from a model's, or a companion's."""
    return "asset" not in record


def write_manifest(
    path: Path, current: Iterable[Record], outdated: Iterable[Record], errors: Mapping[str, str] | None
) -> None:
    """Write a manifest, with no time and no place in it. `errors` is `None` while the bake is at work."""
    records = list(current)
    manifest = {
        "format": _FORMAT,
        "version": VERSION,
        "complete": errors == {},
        "files": [record for record in records if not is_sheet(record) and "companion_of" not in record],
        "companions": [record for record in records if "companion_of" in record],
        "sheets": list(filter(is_sheet, records)),
        "failures": [{"path": name, "error": reason} for name, reason in sorted((errors or {}).items())],
        "outdated": list(outdated),
    }
    with path.open("w", encoding="utf-8", newline="\n") as file:
        json.dump(manifest, file, indent=2)
        file.write("\n")


def read_manifest(path: Path) -> list[Record] | None:
    """Give a manifest's records, or `None` if the file is damaged or is something else."""
    manifest = _parse(path.read_bytes())
    header = _read(manifest, _Header)
    if header is None or header.format != _FORMAT:
        return None
    if header.version > VERSION:
        raise vx.VoxolithError(
            f"{path} has format version {header.version}, and this release reads up to {VERSION}. "
            "Upgrade, or bake into another folder."
        )
    if (lists := _read(manifest, _Lists)) is None:
        return None
    return list(filter(_is_record, [*lists.outdated, *lists.files, *lists.companions, *lists.sheets]))


def is_anothers(path: Path) -> bool:
    """Tell another program's sound JSON from a manifest that was damaged."""
    found = _parse(path.read_bytes())
    return found is not None and not (isinstance(found, dict) and found.get("format") == _FORMAT)


def read_journal(path: Path) -> list[Record]:
    """Give the records in a file of one to a line. A kill may have cut the last one short."""
    return list(filter(_is_record, map(_parse, path.read_bytes().splitlines())))


def _parse(data: bytes) -> Any:
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        return None


def _read(value: object, schema: type[_T]) -> _T | None:
    try:
        return vx.read_table(value, schema, ignore_unknown=True)
    except vx.VoxolithError:
        return None


def _is_record(value: Any) -> bool:
    """A record's keys are spelt exactly, and its path is a plain name, which cannot lead out of the folder."""
    file = _read(value, _File)
    return file is not None and {"digest", "recipe"} <= value.keys() and value.get("path") == Path(file.path).name
