"""How parameters lie in a share code: one whole number each, under a hash of their order."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from ._generator import Generator, Layout
from ._rng import fnv1a
from ._spec import ParamSpec, Value

_STEPS_WITHOUT_A_STEP = 1000
_DECIMALS = 10


def layout_hash(specs: Sequence[ParamSpec]) -> int:
    """Hash the paths, kinds and options of some parameters to 16 bits."""
    return _hash_text("".join(f"{spec.path}:{spec.kind}:{','.join(spec.options)}" for spec in specs))


@lru_cache(maxsize=256)
def _hash_text(text: str) -> int:
    return fnv1a(text.encode()) & 0xFFFF


def find_layout(generator: Generator[Any], wanted_hash: int) -> Sequence[ParamSpec] | None:
    """Find the generator's present or past parameters that have this hash."""
    layouts = [generator.params, *(_past_specs(generator, past) for past in generator.past_layouts)]
    return next((specs for specs in layouts if layout_hash(specs) == wanted_hash), None)


def to_index(spec: ParamSpec, value: Value) -> int:
    """Give the number of the step nearest to a legal value. Halves round up."""
    if spec.kind == "enum":
        return spec.options.index(str(value))
    low, _, step = _grid(spec)
    return math.floor((float(value) - low) / step + 0.5)


def from_index(spec: ParamSpec, index: int) -> Value | None:
    """Give the value at a step, or `None` if there is no such step."""
    if spec.kind == "enum":
        return spec.options[index] if index < len(spec.options) else None
    low, high, step = _grid(spec)
    if index > to_index(spec, high):
        return None
    if spec.kind == "number":
        # Where the range is not a whole number of steps, the last one is short.
        return float(min(max(round(low + index * step, _DECIMALS), low), high)) + 0.0
    return bool(index) if spec.kind == "bool" else int(low) + index


def _grid(spec: ParamSpec) -> tuple[float, float, float]:
    if spec.min is None or spec.max is None:
        return 0, 1, 1
    if spec.kind == "int":
        return spec.min, spec.max, 1
    return spec.min, spec.max, spec.step or (spec.max - spec.min) / _STEPS_WITHOUT_A_STEP or 1


def _past_specs(generator: Generator[Any], past: Layout) -> list[ParamSpec]:
    specs = map(generator.param, past.paths)
    return [replace(spec, options=spec.options[: past.option_counts.get(spec.path)]) for spec in specs]
