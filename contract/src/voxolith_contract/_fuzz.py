"""Seeded random cases, and the shrinking of one that fails."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import TypeVar

import voxolith_engine as vx

from ._case import Case
from ._extremes import extremes_of

_T = TypeVar("_T")

# Below this many changed values, every subset of them can be tried: 62 runs at most.
_FEW_VALUES = 7


def random_cases(presets: Sequence[Case], total: int, seed: int) -> Iterator[Case]:
    """Draw cases, each from one of `presets`: in turn a corner, a point anywhere, and a mixture.

    A longer run with the same seed starts with the same cases.
    """
    generator = presets[0].generator
    rng = vx.seeded_random(seed).branch(generator.id)
    styles = ([_extreme], [_anywhere], [_extreme, _anywhere, None])
    for number in range(total):
        base = replace(_pick(presets, rng), seed=rng.integer(1, vx.MAX_SEED))
        draws = [(spec, _pick(styles[number % len(styles)], rng)) for spec in generator.params]
        yield base.with_values({spec.path: draw(spec, rng) for spec, draw in draws if draw})


def shrink(case: Case, still_fails: Callable[[Case], bool]) -> Case:
    """Give as many values back to the preset as can go while the case still fails."""
    while smaller := next(filter(still_fails, _smaller_cases(case)), None):
        case = smaller
    return case


def _smaller_cases(case: Case) -> Iterator[Case]:
    """List the cases with one change fewer or, once the changes are few, with any fewer."""
    changes = len(case.values)
    for size in range(changes) if changes < _FEW_VALUES else (0, changes - 1):
        for kept in combinations(case.values.items(), size):
            yield case.with_values(dict(kept))


def _extreme(spec: vx.ParamSpec, rng: vx.Rng) -> vx.Value:
    return _pick(extremes_of(spec), rng)


def _anywhere(spec: vx.ParamSpec, rng: vx.Rng) -> vx.Value:
    if spec.min is None or spec.max is None:
        return _extreme(spec, rng)
    if spec.kind == "int":
        return rng.integer(int(spec.min), int(spec.max))
    # Mostly between steps, which is legal, and short enough to read in a command.
    return spec.parse(min(max(float(f"{rng.uniform(spec.min, spec.max):.3g}"), spec.min), spec.max))


def _pick(options: Sequence[_T], rng: vx.Rng) -> _T:
    return options[rng.integer(0, len(options) - 1)]
