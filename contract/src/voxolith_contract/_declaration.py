"""Checks on what a generator declares. Nothing is generated."""

import math
import numbers
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import voxolith_engine as vx

from ._report import Fault

_ID = re.compile(r"[a-z0-9.-]+/[a-z0-9.-]+")
_WHOLE = r"(0|[1-9][0-9]*)"
_LABELS = r"[0-9A-Za-z-]+(\.[0-9A-Za-z-]+)*"
_SEMVER = re.compile(rf"{_WHOLE}\.{_WHOLE}\.{_WHOLE}(-{_LABELS})?(\+{_LABELS})?")
# How far from a step, as a fraction of one, rounding may leave a value that is meant to be on it.
_STEP_TOLERANCE = 1e-6


def check_declaration(generator: vx.Generator[Any]) -> Iterator[Fault]:
    """Check the id, the version, the roles, the parameters and every preset's values."""
    if not _matches(_ID, generator.id):
        yield Fault("id", f"{generator.id!r} is not namespace/name in lower-case letters, digits, '.' and '-'.")
    if not _matches(_SEMVER, generator.version):
        yield Fault("version", f"{generator.version!r} is not a semantic version, such as 0.1.0.")
    yield from _check_roles(generator.roles)
    for preset in generator.presets:
        yield from _check_preset(generator, preset)


def is_usable(generator: vx.Generator[Any], preset: str) -> bool:
    """Tell whether the engine accepts a preset. If not, the declaration's checks have said why."""
    try:
        generator.values(generator.presets[preset])
    except vx.VoxolithError:
        return False
    return True


def _check_roles(roles: tuple[vx.Role, ...]) -> Iterator[Fault]:
    if not 1 <= len(roles) <= vx.MAX_ROLES:
        yield Fault("roles", f"There are {len(roles)} roles, and must be 1 to {vx.MAX_ROLES}.")
    for role_id in repeated(role.id for role in roles):
        yield Fault("roles", f"More than one role has the id {role_id!r}.")
    yield from check_colors(roles)


def check_colors(roles: Iterable[vx.Role]) -> Iterator[Fault]:
    """Check that each role's colour is three numbers in 0..1."""
    for role in roles:
        parts = list(role.color) if isinstance(role.color, Iterable) else []
        if len(parts) != 3 or not all(isinstance(part, numbers.Real) and 0 <= float(part) <= 1 for part in parts):
            yield Fault("roles", f"The colour of {role.id!r} must be three numbers from 0 to 1, not {role.color!r}.")


def _check_preset(generator: vx.Generator[Any], preset: str) -> Iterator[Fault]:
    try:
        values = generator.values(generator.presets[preset])
    except vx.VoxolithError as error:
        yield Fault("presets", f"In the preset {preset!r}: {error}")
        return
    if preset != generator.default_preset:
        return
    # Two spellings that the engine takes for one path lead to the same spec.
    for path in repeated(generator.param(spec.path).path for spec in generator.params):
        yield Fault("parameters", f"More than one parameter answers to the path {path}.")
    for spec in generator.params:
        if spec.step and spec.min is not None:
            steps = (float(values[spec.path]) - spec.min) / spec.step
            if not math.isclose(steps, round(steps), abs_tol=_STEP_TOLERANCE):
                grid = f"steps of {spec.step:g} from {spec.min:g}"
                yield Fault("parameters", f"The default of {spec.path}, {values[spec.path]}, lies between {grid}.")


def repeated(names: Iterable[str]) -> list[str]:
    """List the names that occur more than once."""
    return [name for name, times in Counter(names).items() if times > 1]


def _matches(pattern: re.Pattern[str], text: object) -> bool:
    return isinstance(text, str) and pattern.fullmatch(text) is not None
