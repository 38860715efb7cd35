"""The manifest: what a folder of baked files holds, as versioned JSON."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import voxolith_engine as vx

from ._job import Job

MANIFEST = "manifest.json"
# Keys may be added within a version, and readers ignore those they do not know. Every past version stays readable.
VERSION = 1
_FORMAT = "voxolith-bake"

Record = dict[str, Any]
"""What the manifest says of one file. Each has at least `path`, `recipe` and `digest`."""


def describe(job: Job, facts: Mapping[str, Any]) -> Record:
    """Give the part of a record that all the files of a model share."""
    request = {"code": job.code, "scale": job.scale, "seed": job.seed, "varied": dict(job.varied)}
    return {"asset": job.asset, **request, "generator": job.generator, **facts}


def write_manifest(
    path: Path, files: Iterable[Record], sheets: Iterable[Record], errors: Mapping[str, str], *, is_complete: bool
) -> None:
    """Write a manifest. It holds no time and no place, so the same kit always gives the same bytes."""
    manifest = {
        "format": _FORMAT,
        "version": VERSION,
        "complete": is_complete,
        "files": list(files),
        "sheets": list(sheets),
        "failures": [{"path": name, "error": reason} for name, reason in sorted(errors.items())],
    }
    with path.open("w", encoding="utf-8", newline="\n") as file:
        json.dump(manifest, file, indent=2)
        file.write("\n")


def read_manifest(path: Path) -> list[Record] | None:
    """Give a manifest's records, or `None` if the file is damaged or is something else."""
    manifest = _parse(path.read_bytes())
    if not isinstance(manifest, dict) or manifest.get("format") != _FORMAT or type(manifest.get("version")) is not int:
        return None
    if manifest["version"] > VERSION:
        raise vx.VoxolithError(
            f"{path} has format version {manifest['version']}, and this release reads up to {VERSION}. "
            "Upgrade, or bake into another folder."
        )
    files, sheets = manifest.get("files"), manifest.get("sheets")
    return list(filter(_is_record, files + sheets)) if isinstance(files, list) and isinstance(sheets, list) else None


def read_journal(path: Path) -> list[Record]:
    """Give the records in a file of one to a line. A kill may have cut the last one short."""
    return list(filter(_is_record, map(_parse, path.read_bytes().splitlines())))


def _parse(data: bytes) -> Any:
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        return None


def _is_record(value: object) -> bool:
    return isinstance(value, dict) and all(isinstance(value.get(key), str) for key in ("path", "recipe", "digest"))
