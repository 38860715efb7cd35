"""Parameters declared once, on the fields of frozen dataclasses, and addressed by path.

They are listed, and lie in a share code, in the order of their fields. One that a later version adds in the
middle is declared with `added=1` (then 2, and so on), which puts it after all the earlier ones.
"""

import dataclasses
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from typing import Any, NamedTuple, TypeVar, cast

from ._errors import VoxolithError, brief, fold_name, unknown_name
from ._spec import ParamSpec, Value

P = TypeVar("P")
_SPEC, _ADDED = "voxolith", "voxolith.added"


def number(
    default: float,
    low: float,
    high: float,
    step: float | None = None,
    *,
    label: str,
    help: str = "",
    group: str = "",
    added: int = 0,
) -> float:
    """Declare a field as a parameter that takes any number from `low` to `high`.

    Args:
        default: Its value in a preset that does not set it.
        low: The smallest legal value.
        high: The largest legal value.
        step: A slider's step. Values between steps are legal too.
        label: The short name beside its control.
        help: A sentence that says what it does.
        group: The heading that it is listed under. By default, the name of the field that holds its dataclass.
        added: 1 for a parameter that a later version adds, 2 for the next such version, and so on. It is then encoded
            after the earlier ones, so that old share codes still open.
    """
    return cast(float, _field(float(default), ParamSpec("", "number", label, help, group, low, high, step), added))


def integer(default: int, low: int, high: int, *, label: str, help: str = "", group: str = "", added: int = 0) -> int:
    """Declare a field as a parameter that takes a whole number from `low` to `high`.

    The arguments are those of `number`, without a step.
    """
    return cast(int, _field(default, ParamSpec("", "int", label, help, group, low, high), added))


def choice(default: str, options: Sequence[str], *, label: str, help: str = "", group: str = "", added: int = 0) -> str:
    """Declare a field as a parameter that takes one of the names in `options`.

    The other arguments are those of `number`.
    """
    return cast(str, _field(default, ParamSpec("", "enum", label, help, group, options=tuple(options)), added))


def toggle(default: bool, *, label: str, help: str = "", group: str = "", added: int = 0) -> bool:
    """Declare a field as a parameter that is on or off.

    The arguments are those of `number`.
    """
    return cast(bool, _field(default, ParamSpec("", "bool", label, help, group), added))


def _field(default: Value, spec: ParamSpec, added: int) -> Any:
    return dataclasses.field(default=default, metadata={_SPEC: spec, _ADDED: added})


class _Binding(NamedTuple):
    spec: ParamSpec
    attributes: tuple[str, ...]
    added: int


class Schema:
    """The parameters of one dataclass and of those nested in it."""

    def __init__(self, example: Any) -> None:
        if not dataclasses.is_dataclass(example) or isinstance(example, type):
            raise VoxolithError(f"A preset must be an instance of a dataclass, not {brief(example)}.")
        self.type: type = type(example)
        self._bindings = tuple(sorted(_bind(example, ()), key=lambda binding: binding.added))
        self._by_path = {fold_name(binding.spec.path): binding for binding in self._bindings}
        self.specs = tuple(binding.spec for binding in self._bindings)

    def spec(self, path: str) -> ParamSpec:
        """Find a parameter by its path, in either spelling."""
        return self._binding(path).spec

    def read(self, params: Any) -> dict[str, Any]:
        """Give every parameter's value as it stands, by wire path."""
        try:
            if isinstance(params, self.type):
                return {spec.path: reduce(getattr, attributes, params) for spec, attributes, _ in self._bindings}
        except AttributeError as error:
            raise VoxolithError(f"A part of these {self.type.__name__} has the wrong type: {error}.") from None
        raise VoxolithError(f"Expected {self.type.__name__}, not {brief(params)}.")

    def write(self, params: P, values: Mapping[str, object]) -> P:
        """Copy `params` with `values` checked and set."""
        if not isinstance(values, Mapping):
            raise VoxolithError(f"Values must map parameter paths to values, not be {brief(values)}.")
        for path, value in values.items():
            spec, attributes, _ = self._binding(path)
            params = _replace(params, attributes, spec.parse(value))
        return params

    def _binding(self, path: str) -> _Binding:
        binding = self._by_path.get(fold_name(path)) if isinstance(path, str) else None
        if binding is None:
            raise unknown_name("parameter", path, (spec.path for spec in self.specs))
        return binding


def _bind(group: Any, above: tuple[str, ...]) -> Iterator[_Binding]:
    for field in dataclasses.fields(group):
        attributes, value = (*above, field.name), getattr(group, field.name)
        if spec := field.metadata.get(_SPEC):
            heading = spec.group or (above[0].replace("_", " ").capitalize() if above else "General")
            path = ".".join(map(_camel_case, attributes))
            yield _Binding(dataclasses.replace(spec, path=path, group=heading), attributes, field.metadata[_ADDED])
        elif dataclasses.is_dataclass(value):
            yield from _bind(value, attributes)


def _replace(group: Any, attributes: tuple[str, ...], value: Value) -> Any:
    old = getattr(group, attributes[0])
    new = _replace(old, attributes[1:], value) if attributes[1:] else value
    unchanged = new is old or (not attributes[1:] and type(new) is type(old) and repr(new) == repr(old))
    return group if unchanged else dataclasses.replace(group, **{attributes[0]: new})


def _camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.capitalize() for word in rest)
