"""The plan of a contact sheet: its cells in order, their labels, its title and its columns."""

import math
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import voxolith_engine as vx

from ._options import holds_seed
from ._summary import height_text, scale_text, species_name, value_text

_MAX_CELLS = 500
_DEFAULT_SEED = 1
_LONGEST_ROW = 8


class Cell(NamedTuple):
    """One picture of a sheet."""

    state: vx.State
    scale: float | None
    label: str


class Plan(NamedTuple):
    """A sheet whose every cell is known to be a legal request."""

    cells: list[Cell]
    title: str
    columns: int | None

    @property
    def samples(self) -> list[vx.State]:
        """One state for each species on the sheet."""
        return list({(cell.state.generator, species_name(cell.state)): cell.state for cell in self.cells}.values())


def plan_sheet(
    names: Sequence[str],
    seeds: Sequence[range] | None,
    values: Sequence[tuple[str, str]],
    vary: Sequence[tuple[str, str]],
    scales: Sequence[float | None] | None,
    height: vx.Height | None = None,
) -> Plan:
    """Plan a cell for each mix of name, seed, varied values and scale. The last of them changes fastest."""
    choices = [[(path, value) for value in text.split(",")] for path, text in vary]
    scales = scales or [None]
    lengths = [len(names), sum(map(len, seeds)) if seeds else 1, *map(len, choices), len(scales)]
    if (total := math.prod(lengths)) > _MAX_CELLS:
        raise vx.VoxolithError(f"This sheet would have {total:,} pictures, over the limit of {_MAX_CELLS}.")

    states = [
        _cell_state(start, seed, values, varied)
        for start in (_starting_state(name, height) for name in names)
        for seed in ([seed for span in seeds for seed in span] if seeds else [None])
        for varied in product(*choices)
    ]
    requests = list(product(states, scales))
    facts = [_facts(state, scale, [path for path, _ in (*values, *vary)]) for state, scale in requests]
    # What all cells have in common is said once, in the title.
    common = [fact for fact in facts[0] if all(fact in others for others in facts)]
    labels = [", ".join(fact for fact in own if fact not in common) for own in facts]
    cells = [Cell(state, scale, label) for (state, scale), label in zip(requests, labels, strict=True)]
    row = next((length for length in reversed(lengths) if length > 1), 1)
    return Plan(cells, ", ".join(common), row if row <= _LONGEST_ROW else None)


def _starting_state(name: str, height: vx.Height | None) -> vx.State:
    return vx.resolve(name, seed=None if holds_seed(name) else _DEFAULT_SEED, height=height)


def _cell_state(
    start: vx.State, seed: int | None, values: Sequence[tuple[str, str]], varied: Sequence[tuple[str, str]]
) -> vx.State:
    generator = vx.discover().generators[start.generator]
    taken = {generator.param(path).path for path, _ in values}
    for path in (generator.param(path).path for path, _ in varied):
        if path in taken:
            raise vx.VoxolithError(f"{path} is varied, so no other --vary or --set may name it.")
        taken.add(path)
    return vx.resolve(start, seed=seed, values=dict([*values, *varied]))


def _facts(state: vx.State, scale: float | None, typed_paths: Sequence[str]) -> list[str]:
    generator = vx.discover().generators[state.generator]
    paths = dict.fromkeys(generator.param(path).path for path in typed_paths)
    values = [f"{path}={value_text(state.values[path])}" for path in paths]
    facts = [species_name(state), f"seed {state.seed}", *values]
    if state.height is not None:
        facts.append(height_text(state.height))
    elif scale is None:
        scale = vx.NATIVE_SCALE
    return facts if scale is None else [*facts, scale_text(vx.check_scale(generator, scale, state))]
