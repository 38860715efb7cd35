"""Running tasks in processes on this machine, within one memory budget.

Each process is on its own. In a `ProcessPoolExecutor`, one that crashed would fail every task.
"""

from collections import deque
from collections.abc import Collection, Iterable, Sequence
from contextlib import closing
from queue import Empty, SimpleQueue
from typing import Any

import voxolith_engine as vx

from ._task import HEARTBEAT, Replies, Reply, Task
from ._worker import Message, Setup, Worker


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
    waiting, workers, inbox = deque(tasks), list[Worker](), SimpleQueue[tuple[Worker, Message]]()

    def hand_out_tasks() -> None:
        while waiting and len(workers) < count:
            workers.append(Worker(setup, inbox))
        for worker in workers:
            if waiting and worker.place is None:
                worker.give(*waiting.popleft())

    try:
        hand_out_tasks()
        while any(worker.place is not None for worker in workers):
            reply = _next_reply(inbox, workers)
            hand_out_tasks()  # first, so that no worker waits while the caller deals with its last result
            yield reply
    finally:
        for worker in workers:
            worker.stop()


def _next_reply(inbox: "SimpleQueue[tuple[Worker, Message]]", workers: list[Worker]) -> tuple[int, Reply] | None:
    """Give what a worker has finished, or `None` after a while. A dead worker leaves the list."""
    try:
        worker, message = inbox.get(timeout=HEARTBEAT)
    except Empty:
        return None
    if isinstance(message, vx.Progress):
        vx.report_progress(*message)
        return None
    place, worker.place = worker.place, None
    if message is None:
        workers.remove(worker)
        reason = f"Its process ended with status {worker.stop()}. It crashed, or was killed for lack of memory."
        message = Reply(error=vx.VoxolithError(reason))
    return None if place is None else (place, message)
