"""What a host sets around a piece of work: who hears of its progress, and how much memory it may take."""

import numbers
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from ._errors import OverBudgetError, VoxolithError, brief
from ._model import BRICK

DEFAULT_MEMORY_BUDGET = 2 << 30
"""The bytes of bricks that one refined model may take, unless its caller allows more."""
COMPILING = "compiling"
"""The stage reported while numba compiles a kernel that is not in its cache yet."""


class Progress(NamedTuple):
    """How far a stage of some long work has come. `total` is 0 when that is not known."""

    stage: str
    done: int
    total: int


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
    """Refuse any model made in the `with` block whose bricks would take more than `budget` bytes."""
    if isinstance(budget, bool) or not isinstance(budget, numbers.Real) or not budget > 0:
        raise VoxolithError(f"A memory budget is a positive number of bytes, not {brief(budget)}.")
    token = _budget.set(budget)
    try:
        yield
    finally:
        _budget.reset(token)


def check_budget(bricks: float) -> None:
    """Raise `OverBudgetError` if this many bricks, of 512 bytes each, would pass the memory budget."""
    needed, budget = bricks * BRICK**3, _budget.get()
    if needed > budget:
        raise OverBudgetError(
            f"This model would take at least {needed / 2**20:,.1f} MB of bricks, over the memory budget of "
            f"{budget / 2**20:,.1f} MB. Choose a coarser scale or a smaller size, or raise the budget "
            "(--memory-budget, or memory_budget=)."
        )
