"""One task, and what a worker answers when it has run it."""

import traceback
from collections.abc import Callable, Generator
from typing import Any, NamedTuple, TypeVar

import voxolith_engine as vx

from ._warnings import overheard_warnings

T = TypeVar("T")
Task = Callable[[float], T]
"""It is handed the bytes of memory that it may take."""

HEARTBEAT = 0.5
"""The seconds after which a runner that has finished nothing gives `None`, so that progress is still shown."""


class Reply(NamedTuple):
    """What came of a task."""

    result: Any = None
    error: Exception | None = None
    warnings: tuple[str, ...] = ()


Replies = Generator[tuple[int, Reply] | None, None, None]
"""Each with its task's place in the list, in the order in which they finish."""


def attempt(task: Task[Any], budget: float) -> Reply:
    """Run a task in a worker. Its error becomes one that the caller can unpickle."""
    error: Exception
    with overheard_warnings() as remarks, vx.limit_memory(budget):
        try:
            return Reply(task(budget), None, tuple(remarks))
        except (vx.VoxolithError, MemoryError) as refusal:
            kinds = (vx.OverBudgetError, vx.VoxolithError, MemoryError)
            error = next(kind for kind in kinds if isinstance(refusal, kind))(str(refusal))
        except Exception:  # a stranger's generator can fail in any way
            error = RuntimeError(f"A task failed in its worker.\n{traceback.format_exc()}")
    return Reply(None, error, tuple(remarks))
