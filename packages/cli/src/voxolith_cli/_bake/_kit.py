"""A kit file, checked whole and turned into one job for each model."""

import math
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from reprlib import repr as brief
from typing import Any

import voxolith_engine as vx
import voxolith_formats as formats

from . import _names, _settings
from ._job import Job, Style
from ._settings import at, check_keys

# A kit that names no version is version 1 for ever. Keys may be added within a version, but never change meaning.
VERSION = 1
_MAX_MODELS = 100_000
_DEFAULT_SEED = 1

# These keys are an entry's own, or stand at the top for every entry that lacks them.
_SHARED: dict[str, Callable[[object], Any]] = {
    "formats": _settings.read_formats,
    "scales": _settings.read_scales,
    "seeds": _settings.read_seeds,
    "solid": _settings.read_switch,
    "options": _settings.read_options,
}
_DEFAULTS: dict[str, Any] = {"scales": [vx.NATIVE_SCALE], "solid": False, "options": {}}


@dataclass(frozen=True)
class _Entry:
    """One `[[asset]]`, with every value known to be legal."""

    place: str
    id: str
    start: vx.State
    seeds: Sequence[int]
    choices: Mapping[str, Sequence[vx.Value]]
    scales: Sequence[int]
    suffixes: Sequence[str]
    style: Style

    def count(self) -> int:
        return math.prod(map(len, [self.seeds, *self.choices.values(), self.scales]))

    def jobs(self) -> Iterator[Job]:
        for seed, values in product(self.seeds, product(*self.choices.values())):
            varied = dict(zip(self.choices, values, strict=True))
            code = vx.encode(self.start, seed=seed, values=varied)
            for scale in self.scales:
                stem = _names.stem(self.id, seed, varied, scale)
                paths = tuple(stem + suffix for suffix in self.suffixes)
                yield Job(stem, self.id, self.start.generator, code, seed, varied, scale, self.style, paths)


def read_kit(path: str) -> list[Job]:
    """Give a kit's jobs in order, or an error that names the entry and the key."""
    try:
        with at(path):
            return _jobs_of(_entries_of(formats.read_toml(path, example='name = "oak"')))
    except OSError as error:
        raise vx.VoxolithError(f"Cannot read {path}: {error.strerror or error}.") from None


def _entries_of(kit: Mapping[str, Any]) -> list[_Entry]:
    with at("version"):  # first, since a later version may have keys that this one does not know
        _check_version(kit.get("version", 1))
    check_keys(kit, ["version", *_SHARED, "asset"])
    shared, tables = _DEFAULTS | _shared_in(kit), kit.get("asset")
    if not (isinstance(tables, list) and tables and all(isinstance(table, dict) for table in tables)):
        raise vx.VoxolithError("A kit needs at least one entry, each under a line [[asset]], with both brackets.")
    entries = []
    for number, table in enumerate(tables, 1):
        label = table.get("id", table.get("name"))
        place = f"asset {number}" + (f" ({brief(label)})" if isinstance(label, str) else "")
        with at(place):
            entries.append(_read_entry(place, table, shared))
    with at("options"):
        _check_used(shared["options"], [suffix for entry in entries for suffix in entry.suffixes])
    return entries


def _check_version(version: object) -> None:
    if type(version) is not int or version < 1:
        raise vx.VoxolithError(f"Expected a whole number from 1 up, not {brief(version)}.")
    if version > VERSION:
        raise vx.VoxolithError(f"This release reads kits up to version {VERSION}, not {version}: upgrade to bake it.")


def _shared_in(table: Mapping[str, Any]) -> dict[str, Any]:
    found = {}
    for key in filter(table.__contains__, _SHARED):
        with at(key):
            found[key] = _SHARED[key](table[key])
    return found


def _read_entry(place: str, table: Mapping[str, Any], shared: Mapping[str, Any]) -> _Entry:
    check_keys(table, ["name", "id", "set", "vary", "colors", *_SHARED])
    own = _shared_in(table)
    settings = {**shared, **own}
    with at("name"):
        start, default_id = _read_name(table.get("name"))
    generator = vx.discover().generators[start.generator]
    with at("id"):
        asset_id = _names.check_id(_settings.read_text(table["id"])) if "id" in table else default_id
    with at("set"):
        values = _settings.read_values(table.get("set", {}), generator)
    with at("vary"):
        choices = _settings.read_choices(table.get("vary", {}), generator)
        if both := sorted(values.keys() & choices.keys()):
            raise vx.VoxolithError(f"{both[0]} is varied, so set may not name it too.")
    with at("colors"):
        colors = _settings.read_colors(table.get("colors", {}), generator)
    with at("scales"):
        scales = [vx.check_scale(generator, scale) for scale in settings["scales"]]
    if "formats" not in settings:
        raise vx.VoxolithError('formats: Name some, here or at the top of the kit, as in formats = ["glb", "png"].')
    style = Style(colors, settings["solid"], settings["options"])
    with at("options"):
        _check_used(own.get("options", {}), settings["formats"])
        _check_options(style, generator)
    seeds = settings.get("seeds", [start.seed])
    return _Entry(place, asset_id, vx.resolve(start, values=values), seeds, choices, scales, settings["formats"], style)


def _read_name(value: object) -> tuple[vx.State, str]:
    """Give the state that an entry starts from, and the id that it has unless it names one."""
    if value is None:
        raise vx.VoxolithError(
            'Every entry needs one: a preset, a generator\'s id or a share code, as in name = "oak".'
        )
    name = _settings.read_text(value)
    if vx.find_preset(name):
        state = vx.resolve(name, seed=_DEFAULT_SEED)
        return state, _names.slug(state.preset)
    state = vx.resolve(name)
    return state, f"{_names.slug(state.preset)}-{vx.fingerprint(''.join(name.split()))}"


def _check_used(options: Mapping[str, Any], suffixes: Sequence[str]) -> None:
    for suffix in set(formats.WRITE_SUFFIXES).difference(suffixes):
        for name in filter(options.__contains__, formats.options_of(f"any{suffix}")):
            raise vx.VoxolithError(f"{name} is for {suffix} files, which are not among the formats.")


def _check_options(style: Style, generator: vx.Generator[Any]) -> None:
    for name in [f"any{suffix}" for suffix in formats.WRITE_SUFFIXES]:
        if options := style.options_for(name):
            with tempfile.TemporaryDirectory() as folder:  # nothing is written, but the path must allow it
                formats.check_save(Path(folder, name), roles=generator.roles, **options)


def _jobs_of(entries: Sequence[_Entry]) -> list[Job]:
    if (total := sum(entry.count() for entry in entries)) > _MAX_MODELS:
        largest = max(entries, key=_Entry.count)
        raise vx.VoxolithError(
            f"This kit has {total:,} models, over the limit of {_MAX_MODELS:,}. "
            f"The seeds, vary and scales of {largest.place} make {largest.count():,}."
        )
    jobs, owners = [], dict[str, str]()
    for entry in entries:
        with at(entry.place), at("id"):
            for job in entry.jobs():
                if (folded := _names.fold(job.stem)) in owners:
                    raise vx.VoxolithError(
                        f"The name {job.stem} is taken by {owners[folded]}. "
                        f'Give one of them its own id, as in id = "{entry.id}-2".'
                    )
                owners[folded] = entry.place
                jobs.append(job)
    return jobs
