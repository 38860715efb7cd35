"""The pictures on a distribution's page: its presets, and the parameters that change the picture most."""

from itertools import chain, zip_longest
from typing import Any

import numpy as np
from PIL import Image

import voxolith_engine as vx

from .packages import Package
from .page import value_text
from .shots import frame_for, row, shoot, stack

_PAGE_WIDTH, _WIDEST_PRESET, _MOST_PRESETS_IN_A_ROW = 1400, 400, 5
_STRIPS, _VALUES_IN_A_STRIP, _STRIP_CELL_WIDTH = 8, 4, 160
_THUMBNAIL = (64, 64)


def draw_presets(package: Package) -> Image.Image:
    """Draw every preset, in rows of even length."""
    rows = -(-len(package.presets) // _MOST_PRESETS_IN_A_ROW)
    columns = -(-len(package.presets) // rows)
    size = frame_for(package.presets, min(_PAGE_WIDTH // columns, _WIDEST_PRESET))
    cells = [(shoot(name, size), name.partition(":")[2]) for name in package.presets]
    return stack([row(cells[start : start + columns]) for start in range(0, len(cells), columns)])


def draw_parameters(package: Package) -> Image.Image:
    """Draw a strip for each main parameter of the first preset."""
    name = package.presets[0]
    size = frame_for([name], _STRIP_CELL_WIDTH)
    strips = [
        row([(shoot(name, size, {spec.path: value}), value_text(value)) for value in spread(spec)], spec.path)
        for spec in main_parameters(package.generators[0])
    ]
    return stack(strips or [row([(shoot(name, size), "no parameters")])], columns=2, gutter=24)


def main_parameters(generator: vx.Generator[Any]) -> list[vx.ParamSpec]:
    """Pick the parameters with most effect. The groups take turns, or shape would crowd out colour."""
    groups: dict[str, list[vx.ParamSpec]] = {}
    for spec in sorted(generator.params, key=lambda spec: -_effect(generator, spec)):
        groups.setdefault(spec.group, []).append(spec)
    chosen = [spec for spec in chain.from_iterable(zip_longest(*groups.values())) if spec][:_STRIPS]
    return [spec for spec in generator.params if spec in chosen]


def spread(spec: vx.ParamSpec) -> list[vx.Value]:
    """Give a few values from one end of a parameter's range to the other."""
    if spec.min is None or spec.max is None:
        return [*spec.options[:_VALUES_IN_A_STRIP]] if spec.options else [False, True]
    step = spec.step or (1 if spec.kind == "int" else (spec.max - spec.min) / 100)
    steps = np.linspace(0, (spec.max - spec.min) / step, _VALUES_IN_A_STRIP).round()
    return list(dict.fromkeys(spec.parse(min(round(spec.min + count * step, 10), spec.max)) for count in steps))


def _effect(generator: vx.Generator[Any], spec: vx.ParamSpec) -> float:
    ends = spread(spec)[0], spread(spec)[-1]
    name = f"{generator.id}:{generator.default_preset}"
    low, high = (shoot(name, _THUMBNAIL, {spec.path: value}, ground=False) for value in ends)
    return float(np.abs(np.asarray(low, float) - np.asarray(high, float)).mean())
