"""Seeded random cases, the checks on each, and the shrinking of one that fails."""

import tracemalloc
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import combinations
from time import process_time

import voxolith_engine as vx

from ._case import Case
from ._extremes import extremes_of
from ._fine import MAX_BRICKS, SLOW_SECONDS, FineRun
from ._forms import anywhere, pick, random_form, simpler_forms
from ._native import check_native
from ._report import Fault, Finding

BUDGET = MAX_BRICKS * vx.BRICK**3
"""The memory budget of a random case, in bytes."""

# Below this many changed values, every subset of them can be tried: 62 runs at most.
_FEW_VALUES = 7


@dataclass
class Trial:
    """The checks on one random case, at its scale."""

    case: Case
    is_too_large: bool = False

    def findings(self) -> tuple[Finding, ...]:
        """Apply them."""
        return self.case.findings(self._faults())

    def _faults(self) -> Iterator[Fault]:
        if self.case.scale != vx.NATIVE_SCALE:
            run = FineRun(self.case)
            yield from run.faults()
            self.is_too_large = run.is_too_large
            return
        seconds = self._seconds()
        yield from self._check_memory()
        if seconds > SLOW_SECONDS and (seconds := self._seconds()) > SLOW_SECONDS:  # the first run may have compiled
            yield Fault("time", f"The model took {seconds:.0f} s of processor time, over {SLOW_SECONDS} s.")
        elif not self.is_too_large:
            yield from check_native(self.case)

    def _seconds(self) -> float:
        start = process_time()
        try:
            self.case.generate(BUDGET)
        except vx.OverBudgetError:
            self.is_too_large = True
        return process_time() - start

    def _check_memory(self) -> Iterator[Fault]:
        tracemalloc.start()
        try:
            self._seconds()
            peak = tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()
        if peak > BUDGET:
            yield Fault("memory", f"Under a budget of {BUDGET / 1e6:.0f} MB, it took {peak / 1e6:,.0f} MB.")


def random_cases(presets: Sequence[Case], total: int, seed: int) -> Iterator[Case]:
    """Draw cases, each from one of `presets`: in turn a corner, a point anywhere, and a mixture.

    Every second one has a changed form too. A longer run with the same seed starts with the same cases.
    """
    generator = presets[0].generator
    rng = vx.seeded_random(seed).branch(generator.id)
    styles = ([_extreme], [_anywhere], [_extreme, _anywhere, None])
    for number in range(total):
        base = replace(pick(presets, rng), seed=rng.integer(1, vx.MAX_SEED))
        draws = [(spec, pick(styles[number % len(styles)], rng)) for spec in generator.params]
        case = base.with_values({spec.path: draw(spec, rng) for spec, draw in draws if draw})
        changes = random_form(getattr(base.species.params, "form", None), rng) if number % 2 else {}
        yield case.with_form(case.form | changes)


def shrink(case: Case, still_fails: Callable[[Case], bool]) -> Case:
    """Give as many values and form keys back to the preset as can go while the case still fails."""
    while smaller := next(filter(still_fails, _smaller_cases(case)), None):
        case = smaller
    return case


def _smaller_cases(case: Case) -> Iterator[Case]:
    """List the cases with one change fewer or, once the values are few, with any fewer."""
    changes = len(case.values)
    for size in range(changes) if changes < _FEW_VALUES and not case.form else (0, changes - 1)[:changes]:
        for kept in combinations(case.values.items(), size):
            yield case.with_values(dict(kept))
    if case.form and "generator" not in (case.table or {}):  # a whole species has no preset to go back to
        own = asdict(case.generator.presets[case.preset].form)
        yield from map(case.with_form, simpler_forms(case.form, own))


def _extreme(spec: vx.ParamSpec, rng: vx.Rng) -> vx.Value:
    return pick(extremes_of(spec), rng)


def _anywhere(spec: vx.ParamSpec, rng: vx.Rng) -> vx.Value:
    if spec.min is None or spec.max is None:
        return _extreme(spec, rng)
    if spec.kind == "int":
        return rng.integer(int(spec.min), int(spec.max))
    return spec.parse(anywhere(spec.min, spec.max, rng))  # mostly between steps, which is legal
