"""The contract's levels, as functions for an author's own tests.

Each takes `Generator` objects, installed or not, or names and share codes. With none, it checks every
generator that is found. It returns a `Report`, and raises `VoxolithError` only for a wrong request.
"""

from collections.abc import Sequence

from ._report import Report
from ._run import DEFAULT_CASES, DEFAULT_SEED, Run
from ._targets import Subject


def verify(*generators: Subject, seed: int = DEFAULT_SEED) -> Report:
    """Check the declaration, and every preset at the native and the coarse scales."""
    return _report(Run("verify", generators, seed))


def fine(*generators: Subject, seed: int = DEFAULT_SEED, scales: Sequence[int] = ()) -> Report:
    """Check every preset at every finer scale, or only at `scales`."""
    return _report(Run("fine", generators, seed, scales=scales))


def sizes(*generators: Subject, seed: int = DEFAULT_SEED) -> Report:
    """Check every preset at scales that no generator declares, whole or not, and at heights."""
    return _report(Run("sizes", generators, seed))


def full(*generators: Subject, seed: int = DEFAULT_SEED) -> Report:
    """Run `verify`, `fine` and `sizes`, try each parameter's extremes, and warn of idle parameters and roles."""
    return _report(Run("full", generators, seed))


def fuzz(
    *generators: Subject, cases: int = DEFAULT_CASES, seed: int = DEFAULT_SEED, scales: Sequence[int] = ()
) -> Report:
    """Check random settings, and shrink those that fail. With `scales`, the fine checks run at those."""
    return _report(Run("fuzz", generators, seed, cases, scales))


def _report(run: Run) -> Report:
    return Report(tuple(finding for step in run.steps() for finding in step.findings))
