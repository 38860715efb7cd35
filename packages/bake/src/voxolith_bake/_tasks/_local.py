"""Running tasks in processes on this machine, within one memory budget.

Each process is on its own. In a `ProcessPoolExecutor`, one that crashed would fail every task.
"""

from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from contextvars import ContextVar
from queue import Empty, SimpleQueue
from typing import Any

import voxolith_engine as vx

from ._task import HEARTBEAT, Replies, Reply, Task
from ._worker import Message, Setup, Worker

_resting: ContextVar["list[_Crew] | None"] = ContextVar("resting", default=None)


@contextmanager
def keep_workers() -> Iterator[None]:
    """Have each `run_tasks` in the `with` block take over the last one's processes, where they suit it.

    That saves each a second of imports. They hold their memory, and the code that they have imported, until the end.
    """
    resting: list[_Crew] = []
    token = _resting.set(resting)
    try:
        yield
    finally:
        _resting.reset(token)
        for crew in resting:
            crew.stop()


def on_this_machine(
    tasks: Sequence[Task[Any]], budget: float, needs: Collection[str], processes: int | None
) -> Replies:
    """Run tasks side by side, each with an equal share of the budget.

    A model's size is known only once it is designed. So those that are refused their share run again
    afterwards, half as many at a time, until one has the whole budget.
    """
    cores, found = vx.thread_count(), vx.discover()
    by_hand = [found.generators[name] for name in needs if name in found.generators.keys() - found.distributions.keys()]
    count, places = processes or cores, list(range(len(tasks)))
    while places:
        count, refused = min(count, len(places)), []
        setup = Setup(budget / count, max(cores // count, 1), by_hand)
        with closing(_side_by_side(((place, tasks[place]) for place in places), count, setup)) as replies:
            for reply in replies:
                if reply and isinstance(reply[1].error, vx.OverBudgetError) and count > 1:
                    refused.append(reply[0])
                else:
                    yield reply
        places, count = refused, count // 2


def _side_by_side(tasks: Iterable[tuple[int, Task[Any]]], count: int, setup: Setup) -> Replies:
    waiting, crew = deque(tasks), _crew_for(setup)
    try:
        crew.hand_out(waiting, count)
        while crew.is_busy():
            reply = crew.next_reply()
            crew.hand_out(waiting, count)  # first, so that no worker waits while the caller deals with its last result
            yield reply
    finally:
        if (resting := _resting.get()) is None or crew.is_busy():
            crew.stop()
        else:
            resting.append(crew)


def _crew_for(setup: Setup) -> "_Crew":
    resting = _resting.get()
    while resting:
        if (crew := resting.pop()).suits(setup):
            return crew
        crew.stop()
    return _Crew(setup)


class _Crew:
    """Workers that were set up alike."""

    def __init__(self, setup: Setup) -> None:
        self._setup, self._workers, self._inbox = setup, list[Worker](), SimpleQueue[tuple[Worker, Message]]()

    def suits(self, setup: Setup) -> bool:
        """A message that came while it rested says that a worker has died."""
        return setup == self._setup and self._inbox.empty()

    def is_busy(self) -> bool:
        return any(worker.place is not None for worker in self._workers)

    def hand_out(self, waiting: deque[tuple[int, Task[Any]]], count: int) -> None:
        while waiting and len(self._workers) < count:
            self._workers.append(Worker(self._setup, self._inbox))
        for worker in self._workers[:count]:
            if waiting and worker.place is None:
                worker.give(*waiting.popleft())

    def next_reply(self) -> tuple[int, Reply] | None:
        """Give what a worker has finished, or `None` after a while. A dead worker leaves the crew."""
        try:
            worker, message = self._inbox.get(timeout=HEARTBEAT)
        except Empty:
            return None
        if isinstance(message, vx.Progress):
            vx.report_progress(*message)
            return None
        place, worker.place = worker.place, None
        if message is None:
            self._workers.remove(worker)
            reason = f"Its process ended with status {worker.stop()}. It crashed, or was killed for lack of memory."
            message = Reply(error=vx.VoxolithError(reason))
        return None if place is None else (place, message)

    def stop(self) -> None:
        for worker in self._workers:
            worker.stop()
