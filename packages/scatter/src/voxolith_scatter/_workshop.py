"""Doing each piece of work once: it comes from the store, or else from this process, other ones, or a cluster."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import voxolith_engine as vx

from ._store import Store, key_of


class Task(NamedTuple):
    """A call that always gives the same result, and that can be pickled."""

    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    recipe: object = None
    """All that decides the result, if that is not just the arguments."""


class Workshop:
    """Keeps each result as soon as it has it, so that a run which was killed goes on from there."""

    def __init__(self, jobs: int | None = None, scheduler: str | None = None) -> None:
        self._jobs, self._scheduler, self._store = jobs, scheduler, Store()

    def make(self, stage: str, tasks: Sequence[Task], worth_workers: int = 2) -> list[Any]:
        """Give the results in order. Unless workers were asked for, fewer than `worth_workers` tasks are done here."""
        keys = [key_of(task.function.__name__, task.recipe or task.arguments) for task in tasks]
        results = [self._store.get(key) for key in keys]
        missing = [place for place, result in enumerate(results) if result is None]
        calls = [partial(tasks[place].function, *tasks[place].arguments) for place in missing]
        for done, (index, result) in enumerate(self._run(stage, calls, worth_workers), 1):
            results[missing[index]] = result
            self._store.put(keys[missing[index]], result)
            vx.report_progress(stage, done, len(missing))
        if missing:
            self._store.trim()
        return results

    def make_here(self, task: Task) -> Any:
        """Give one result. A worker would only have to send it back."""
        return Workshop(jobs=1).make("", [task])[0]

    def _run(self, stage: str, calls: Sequence[Callable[[], Any]], worth_workers: int) -> Iterator[tuple[int, Any]]:
        return ((index, call()) for index, call in enumerate(calls))
