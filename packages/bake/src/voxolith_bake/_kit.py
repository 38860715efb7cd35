"""A kit, checked whole and turned into one job for each model."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from reprlib import repr as brief
from typing import Any, TypeVar

import voxolith_engine as vx

from . import _names, _options
from ._entry import Entry, read_entry
from ._job import Job
from ._schema import Asset, Shared, Top, Version

Kit = str | os.PathLike[str] | Mapping[str, Any]
_Settings = TypeVar("_Settings", bound=Shared)

# A kit that names no version is version 1 for ever. Keys may be added within a version, but never change meaning.
VERSION = 2
_MAX_MODELS = 100_000


def read_kit(kit: Kit) -> list[Job]:
    """Give a kit's jobs in order, or an error that names the entry and the key."""
    if isinstance(kit, Mapping):
        return _jobs_of(_entries_of(kit, Path()))
    if not isinstance(kit, str | os.PathLike) or "\0" in str(kit):
        raise vx.VoxolithError(f"A kit is the path of a file, or a dict with the same keys, not {brief(kit)}.")
    try:
        with vx.errors_at(os.fspath(kit)):
            return _jobs_of(_entries_of(vx.read_toml(kit, example='name = "oak"'), Path(kit).parent))
    except OSError as error:
        raise vx.VoxolithError(f"Cannot read {kit}: {error.strerror or error}.") from None


def _entries_of(kit: Mapping[str, Any], folder: Path) -> list[Entry]:
    _check_version(vx.read_table(kit, Version, ignore_unknown=True).version)
    top = _read_settings(kit, Top, folder)
    if not (top.asset and isinstance(top.asset, list)):
        raise vx.VoxolithError("A kit needs at least one entry, each under a line [[asset]], with both brackets.")
    entries = []
    for number, table in enumerate(top.asset, 1):
        label = table.get("id", table.get("name"))
        place = f"asset {number}" + (f" ({brief(label)})" if isinstance(label, str) else "")
        with vx.errors_at(place):
            entries.append(read_entry(place, _read_settings(table, Asset, folder), top, folder))
    with vx.errors_at("options"):
        _options.check_used(_options.options_in(top), {suffix for entry in entries for suffix in entry.suffixes})
    return entries


def _check_version(version: int) -> None:
    if version < 1:
        raise vx.VoxolithError(f"version: Expected a whole number from 1 up, not {brief(version)}.")
    if version > VERSION:
        raise vx.VoxolithError(
            f"version: This release reads kits up to version {VERSION}, not {brief(version)}: upgrade to bake it."
        )


def _read_settings(table: Mapping[str, Any], schema: type[_Settings], folder: Path) -> _Settings:
    settings = vx.read_table(table, schema)
    if settings.options is None:
        return settings
    with vx.errors_at("options"):
        return replace(settings, options=_options.read_options(settings.options, folder))


def _jobs_of(entries: Sequence[Entry]) -> list[Job]:
    if (total := sum(entry.count() for entry in entries)) > _MAX_MODELS:
        largest = max(entries, key=Entry.count)
        raise vx.VoxolithError(
            f"This kit has {total:,} models, over the limit of {_MAX_MODELS:,}. "
            f"The seeds, vary and scales of {largest.place} make {largest.count():,}."
        )
    jobs, owners = [], dict[str, str]()
    for entry in entries:
        with vx.errors_at(entry.place), vx.errors_at("id"):
            for job in entry.jobs():
                if (folded := _names.fold(job.stem)) in owners:
                    raise vx.VoxolithError(
                        f"The name {job.stem} is taken by {owners[folded]}. "
                        f'Give one of them its own id, as in id = "{entry.id}-2".'
                    )
                owners[folded] = entry.place
                jobs.append(job)
    return jobs
