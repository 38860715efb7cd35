"""How a function is called, and whether every call that once worked still does."""

import inspect
from collections.abc import Callable, Iterator
from typing import Any

from .growth import as_json

Parameter = dict[str, Any]
"""`name`, `kind`, whether it is `optional`, and its `default` if that is plain data."""

_BY_POSITION = ("positional_only", "positional_or_keyword")
_BY_KEYWORD = ("positional_or_keyword", "keyword_only")
_VARIADIC = ("var_positional", "var_keyword")
# None may take the place of these defaults. That it still means the same is for a test of its own.
_MAY_BECOME_NONE = ("voxels_per_metre",)


def describe_parameters(function: Callable[..., Any]) -> list[Parameter]:
    """Describe the parameters of a function, or of a class's constructor."""
    described = []
    for name, parameter in inspect.signature(function).parameters.items():
        kind = parameter.kind.name.lower()
        entry = {"name": name, "kind": kind, "optional": parameter.default is not parameter.empty or kind in _VARIADIC}
        described.append(entry | ({"default": as_json(parameter.default)} if is_plain(parameter.default) else {}))
    return described


def is_plain(value: object) -> bool:
    """Tell whether JSON can hold a value."""
    if isinstance(value, tuple | list):
        return all(map(is_plain, value))
    return value is None or isinstance(value, int | float | str)


def signature_breaks(recorded: list[Parameter], present: list[Parameter], *, holds_defaults: bool) -> Iterator[str]:
    """Say which calls that fitted the `recorded` parameters would now fail, or mean something else."""
    matched = []
    for place, old in enumerate(recorded):
        new = _counterpart(old, place, present)
        matched.append(new)
        if new is None:
            yield f"{old['name']} is gone, or is no longer passed in the same way"
        elif old["optional"] and not new["optional"]:
            yield f"{old['name']} has lost its default"
        elif holds_defaults and not _has_same_default(old, new):
            yield f"the default of {old['name']} was {old['default']!r}, and is {new.get('default', ...)!r}"
    names = {old["name"] for old in recorded}
    for new in present:
        if new not in matched and new["name"] not in names and not new["optional"]:
            yield f"{new['name']} is new and has no default"


def _counterpart(old: Parameter, place: int, present: list[Parameter]) -> Parameter | None:
    for now, new in enumerate(present):
        keeps_position = old["kind"] not in _BY_POSITION or (new["kind"] in _BY_POSITION and now == place)
        keeps_keyword = old["kind"] not in _BY_KEYWORD or (new["kind"] in _BY_KEYWORD and new["name"] == old["name"])
        if keeps_position and keeps_keyword and (old["kind"] not in _VARIADIC or new["kind"] == old["kind"]):
            return new
    return None


def _has_same_default(old: Parameter, new: Parameter) -> bool:
    if "default" not in old:
        return True
    return "default" in new and new["default"] in [old["default"], *[None] * (old["name"] in _MAY_BECOME_NONE)]
