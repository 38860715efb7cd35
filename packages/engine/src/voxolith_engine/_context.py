"""What a host sets around a piece of work: who hears of its progress, and how much memory it may take."""

import numbers
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from ._errors import OverBudgetError, VoxolithError, brief
from ._model import BRICK

DEFAULT_MEMORY_BUDGET = 2 << 30
"""The bytes that a model's voxels, or any step in making them, may take unless its caller allows more."""
COMPILING = "compiling"
"""The stage reported while numba compiles a kernel that is not in its cache yet."""
_LEAST_WORKING_MEMORY = 32 << 20  # any budget allows this much, which is less than the interpreter takes


class Progress(NamedTuple):
    """How far a stage of some long work has come. `total` is 0 when that is not known."""

    stage: str
    done: int
    total: int

    def __str__(self) -> str:
        """Word it for a person."""
        if self.stage == COMPILING:
            return "Compiling for the first time. This takes a while, and later runs are quick."
        return self.stage + (f" {100 * self.done // self.total}%" if self.total else "")


_listener: ContextVar[Callable[[Progress], None] | None] = ContextVar("listener", default=None)
_budget: ContextVar[float] = ContextVar("budget", default=DEFAULT_MEMORY_BUDGET)


@contextmanager
def watch_progress(listener: Callable[[Progress], None]) -> Iterator[None]:
    """Report the progress of the work in a `with` block.

    Args:
        listener: Called with a `Progress`, from any thread, as the work advances. If it raises, the work stops.
    """
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def report_progress(stage: str, done: int = 0, total: int = 0) -> None:
    """Tell the listener, if there is one, how far a stage has come.

    Args:
        stage: A short name for the work, such as `"drawing"`.
        done: How many steps are finished.
        total: How many there are, or 0 if that is not known.
    """
    if listener := _listener.get():
        listener(Progress(stage, done, total))


@contextmanager
def limit_memory(budget: float) -> Iterator[None]:
    """Refuse any model in the `with` block whose voxels or whose making would take more than `budget` bytes."""
    if isinstance(budget, bool) or not isinstance(budget, numbers.Real) or not budget > 0:
        raise VoxolithError(f"A memory budget is a positive number of bytes, not {brief(budget)}.")
    token = _budget.set(budget)
    try:
        yield
    finally:
        _budget.reset(token)


def check_budget(bricks: float) -> None:
    """Raise `OverBudgetError` if this many bricks, of 512 bytes each, would pass the memory budget."""
    if (needed := bricks * BRICK**3) > _budget.get():
        raise _over_budget(f"at least {needed / 2**20:,.1f} MB of bricks", "a coarser scale or a smaller size")


def check_working_memory(needed: float, what: str) -> None:
    """Raise `OverBudgetError` if a step would pass the memory budget. Call it before the step takes any.

    Args:
        needed: About the most bytes that are in use during the step.
        what: What they are for, such as `"2,000,000 leaves"`.
    """
    if needed > max(_budget.get(), _LEAST_WORKING_MEMORY):
        raise _over_budget(f"about {needed / 2**20:,.0f} MB for {what}", "smaller settings")


def _over_budget(cost: str, remedy: str) -> OverBudgetError:
    return OverBudgetError(
        f"This model would take {cost}, over the memory budget of {_budget.get() / 2**20:,.1f} MB. "
        f"Choose {remedy}, or raise the budget (--memory-budget, or memory_budget=)."
    )
