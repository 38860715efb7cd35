"""Doing each piece of work once: it comes from the store, or else from this process, other ones, or a cluster."""

from collections.abc import Callable, Collection, Generator, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import Any, NamedTuple

import voxolith_engine as vx
from voxolith_bake import run_tasks

from ._store import Store, key_of

Results = Generator[tuple[int, Any], None, None]


class Task(NamedTuple):
    """A call that always gives the same result, and that can be pickled."""

    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    recipe: object = None
    """All that decides the result, if that is not just the arguments."""

    def run(self, _budget: float = 0) -> Any:
        """Make the call."""
        return self.function(*self.arguments)


class Workshop:
    """Keeps each result as soon as it has it, so that a run which was killed goes on from there."""

    def __init__(self, jobs: int | None = None, scheduler: str | None = None) -> None:
        self._on_workers = partial(run_tasks, jobs=jobs, scheduler=scheduler)
        self._on_workers([])  # checks the arguments
        self._is_alone = scheduler is None and (jobs or vx.thread_count()) == 1
        self._were_workers_asked_for, self._store = bool(jobs or scheduler), Store()

    def make(
        self, stage: str, tasks: Sequence[Task], worth_workers: int, generators: Collection[str] = ()
    ) -> Iterator[Any]:
        """Give the results in order. Unless workers were asked for, fewer than `worth_workers` tasks are done here."""
        keys = [key_of(task.function.__name__, task.recipe or task.arguments) for task in tasks]
        missing = [place for place, key in enumerate(keys) if not self._store.has(key)]
        early: dict[int, Any] = {}
        with closing(self._start(stage, [tasks[place] for place in missing], worth_workers, generators)) as made:
            for place, key in enumerate(keys):
                while place in missing and place not in early:
                    index, result = next(made)
                    early[missing[index]] = self._store.put(keys[missing[index]], result)
                result = early.pop(place) if place in early else self._store.get(key)
                if result is None:  # its file is damaged, or has just been deleted
                    vx.report_progress(stage, place, len(tasks))
                    result = self._store.put(key, tasks[place].run())
                yield result
        if missing:
            self._store.trim()

    def make_here(self, stage: str, task: Task) -> Any:
        """Give one large result, which a worker would only have to send back."""
        (result,) = Workshop(jobs=1).make(stage, [task], 1)
        return result

    def _start(self, stage: str, tasks: Sequence[Task], worth_workers: int, generators: Collection[str]) -> Results:
        if self._is_alone or len(tasks) < (1 if self._were_workers_asked_for else worth_workers):
            return _here(tasks, stage)
        return self._on_workers([task.run for task in tasks], stage=stage, needs=["voxolith-scatter", *generators])


def _here(tasks: Sequence[Task], stage: str) -> Results:
    for done, task in enumerate(tasks):
        vx.report_progress(stage, done, len(tasks))
        yield done, task.run()
