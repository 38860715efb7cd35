"""The stages of a run. Each checks one case and needs no other's outcome, so they can run side by side."""

from collections.abc import Callable, Set
from typing import NamedTuple

from ._case import Case
from ._extremes import Sweep
from ._fine import FineRun
from ._native import check_native
from ._report import Step, count
from ._sizes import check_sizes


class Outcome(NamedTuple):
    """A step of the report, with what the checks on idle roles and parameters need to know of it."""

    step: Step
    roles_seen: Set[str] = frozenset()
    active_paths: Set[str] = frozenset()


Stage = Callable[[Case], Outcome]


def native_stage(case: Case) -> Outcome:
    """Check a case at the native and the coarse scales."""
    return Outcome(Step(str(case), case.findings(check_native(case))))


def fine_stage(case: Case) -> Outcome:
    """Check a case at its own finer scale."""
    run = FineRun(case)
    findings = case.findings(run.faults())
    return Outcome(Step(f"{case}: {run.summary}", findings), run.roles_seen)


def sizes_stage(finer_scales: list[int], case: Case) -> Outcome:
    """Check a case at heights, and at other scales than those that `fine_stage` is given."""
    return Outcome(Step(f"{case}: any scale and height", check_sizes(case, finer_scales)))


def extremes_stage(case: Case) -> Outcome:
    """Check a case with each parameter at each of its limits."""
    sweep = Sweep(case)
    step = Step(f"{case}: {count(len(list(sweep.cases())), 'extreme')}", sweep.run())
    return Outcome(
        step, sweep.roles_seen, {spec.path for spec in case.generator.params if sweep.responds_to(spec.path)}
    )
