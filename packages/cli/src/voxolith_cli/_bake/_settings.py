"""The keys of a kit file, and how the value of each is checked."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from reprlib import repr as brief
from typing import Any, TypeVar

import voxolith_engine as vx
import voxolith_formats as formats

from .._outputs import SUFFIXES
from .._summary import value_text

_T = TypeVar("_T")


@contextmanager
def at(place: str) -> Iterator[None]:
    """Say where in the kit an error in the `with` block lies. Nested places read from the outside in."""
    try:
        yield
    except vx.VoxolithError as error:
        raise vx.VoxolithError(f"{place}: {error}") from None


def check_keys(table: Mapping[str, Any], valid: Sequence[str]) -> None:
    """Refuse a key that would otherwise be ignored."""
    for key in table:
        if key not in valid:
            raise vx.unknown_name("key", key, valid)


def read_text(value: object) -> str:
    """Read a value that must be text."""
    if not isinstance(value, str):
        raise _expected("text in quotes", value)
    return value


def read_switch(value: object) -> bool:
    """Read a value that must be on or off."""
    if not isinstance(value, bool):
        raise _expected("true or false", value)
    return value


def read_formats(value: object) -> list[str]:
    """Read a list of formats as their suffixes."""
    return _distinct(value, _suffix, '["glb", "png"]')


def read_scales(value: object) -> list[int]:
    """Read a list of scales. Each generator knows which it offers."""
    return _distinct(value, _whole, "[10, 5]")


def read_seeds(value: object) -> Sequence[int]:
    """Read a list of seeds, or a count that stands for the seeds from 1 up."""
    if isinstance(value, list):
        return _distinct(value, _seed, "[1, 2, 3]")
    if type(value) is not int or not 1 <= value <= vx.MAX_SEED:
        raise _expected("a count from 1 up, or a list such as [1, 2, 3]", value)
    return range(1, value + 1)


def read_options(value: object) -> dict[str, Any]:
    """Read the options of the model formats, which are the keywords of `save`."""
    options = dict(_table(value))
    check_keys(options, [name for suffix in formats.WRITE_SUFFIXES for name in formats.options_of(f"any{suffix}")])
    if "blocks" in options:
        with at("blocks"):  # never a path, which a worker on another machine could not open
            options["blocks"] = _by_key(options["blocks"], str)
    return options


def read_values(value: object, generator: vx.Generator[Any]) -> dict[str, vx.Value]:
    """Read `set`, by wire path."""
    return {path: generator.param(path).parse(typed) for path, typed in _by_path(value, generator).items()}


def read_choices(value: object, generator: vx.Generator[Any]) -> dict[str, list[vx.Value]]:
    """Read `vary`, by wire path. It is sorted, so that the order of the keys never renames a file."""
    choices = {}
    for path, typed in sorted(_by_path(value, generator).items()):
        with at(path):
            choices[path] = _distinct(typed, generator.param(path).parse, "[A, B]")
    return choices


def read_colors(value: object, generator: vx.Generator[Any]) -> dict[str, vx.Color]:
    """Read `colors`, by role id."""
    colors = {}
    for role, typed in _by_key(value, str).items():
        with at(role):
            colors[role] = vx.rgb(typed)
    vx.recolor(generator.roles, colors)
    return colors


def _suffix(value: object) -> str:
    suffix = "." + read_text(value).strip().lower().removeprefix(".")
    if suffix not in SUFFIXES:
        raise vx.unknown_name("format", value, [known.removeprefix(".") for known in SUFFIXES])
    return suffix


def _whole(value: object) -> int:
    if type(value) is not int:
        raise _expected("a whole number", value)
    return value


def _seed(value: object) -> int:
    return vx.seeded_random(_whole(value)).state


def _distinct(value: object, read: Callable[[object], _T], example: str) -> list[_T]:
    if not isinstance(value, list) or not value:
        raise _expected(f"a list such as {example}", value)
    seen: dict[_T, object] = {}
    for typed in value:
        if (item := read(typed)) in seen:
            raise vx.VoxolithError(f"{value_text(typed)} means the same as an earlier item, {brief(seen[item])}.")
        seen[item] = typed
    return list(seen)


def _by_path(value: object, generator: vx.Generator[Any]) -> dict[str, Any]:
    return _by_key(value, lambda key: generator.param(key).path)


def _by_key(value: object, proper: Callable[[str], str]) -> dict[str, Any]:
    found = {}
    for key, inner in _flatten(_table(value)):
        if proper(key) in found:
            raise vx.VoxolithError(f"{proper(key)} is given twice.")
        found[proper(key)] = inner
    return found


def _flatten(table: Mapping[str, Any]) -> Iterable[tuple[str, Any]]:
    """To TOML, an unquoted `shape.height` is a table within a table."""
    pending = list(table.items())
    for key, value in pending:
        if isinstance(value, dict) and value:
            pending += [(f"{key}.{part}", inner) for part, inner in value.items()]
        else:
            yield key, value


def _table(value: object) -> Mapping[str, Any]:
    if not isinstance(value, dict):
        raise _expected("a table such as { key = value }", value)
    return value


def _expected(what: str, value: object) -> vx.VoxolithError:
    return vx.VoxolithError(f"Expected {what}, not {brief(value)}.")
