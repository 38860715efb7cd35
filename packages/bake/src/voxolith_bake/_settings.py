"""The values in a kit that only a generator or the engine can check."""

from collections.abc import Callable, Sequence
from reprlib import repr as brief
from typing import Any, TypeVar

import voxolith_engine as vx

from ._options import SUFFIXES
from ._schema import Table

_T = TypeVar("_T")


def read_formats(names: list[str]) -> list[str]:
    """Read a list of formats as their suffixes."""
    return _distinct(names, _suffix, '["glb", "png"]')


def read_scales(scales: list[float] | None, state: vx.State) -> Sequence[float | None]:
    """Read a list of scales. Without one it is the native grid, whose scale is known here only at design size."""
    if scales is None:
        return [vx.NATIVE_SCALE if state.height in (None, "design") else None]
    generator = vx.discover().generators[state.generator]
    return _distinct(scales, lambda scale: vx.check_scale(generator, scale, state), "[10, 5]")


def read_seeds(seeds: int | list[int]) -> Sequence[int]:
    """Read a list of seeds, or a count that stands for the seeds from 1 up."""
    if isinstance(seeds, list):
        return _distinct(seeds, lambda seed: vx.seeded_random(seed).state, "[1, 2, 3]")
    if not 1 <= seeds <= vx.MAX_SEED:
        raise vx.VoxolithError(f"Expected a count from 1 up, or a list such as [1, 2, 3], not {brief(seeds)}.")
    return range(1, seeds + 1)


def read_values(table: Table, generator: vx.Generator[Any]) -> dict[str, vx.Value]:
    """Read `set`, by wire path."""
    return {path: generator.param(path).parse(typed) for path, typed in _by_path(table, generator).items()}


def read_choices(table: Table, generator: vx.Generator[Any]) -> dict[str, list[vx.Value]]:
    """Read `vary`, by wire path. It is sorted, so that the order of the keys never renames a file."""
    choices = {}
    for path, typed in sorted(_by_path(table, generator).items()):
        with vx.errors_at(path):
            choices[path] = _distinct(typed, generator.param(path).parse, "[A, B]")
    return choices


def read_colors(table: Table, generator: vx.Generator[Any]) -> dict[str, vx.Color]:
    """Read `colors`, by role id."""
    colors = {}
    for role, typed in _by_key(table, str).items():
        with vx.errors_at(role):
            colors[role] = vx.rgb(typed)
    vx.recolor(generator.roles, colors)
    return colors


def _suffix(name: str) -> str:
    suffix = "." + name.strip().lower().removeprefix(".")
    if suffix not in SUFFIXES:
        raise vx.unknown_name("format", name, [known.removeprefix(".") for known in SUFFIXES])
    return suffix


def _distinct(items: object, read: Callable[[Any], _T], example: str) -> list[_T]:
    if not isinstance(items, list | tuple) or not items:
        raise vx.VoxolithError(f"Expected a list such as {example}, not {brief(items)}.")
    seen: dict[_T, object] = {}
    for typed in items:
        if (item := read(typed)) in seen:
            raise vx.VoxolithError(f"{brief(typed)} means the same as an earlier item, {brief(seen[item])}.")
        seen[item] = typed
    return list(seen)


def _by_path(table: Table, generator: vx.Generator[Any]) -> Table:
    return _by_key(table, lambda key: generator.param(key).path)


def _by_key(table: Table, proper: Callable[[str], str]) -> Table:
    found = {}
    for key, value in vx.flatten_table(table):
        if proper(key) in found:
            raise vx.VoxolithError(f"{proper(key)} is given twice.")
        found[proper(key)] = value
    return found
