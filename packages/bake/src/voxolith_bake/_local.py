"""Running jobs in processes on this machine, within one memory budget.

Each process is on its own. In a `ProcessPoolExecutor`, one that crashed would fail every job.
"""

from collections import deque
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from queue import Empty, SimpleQueue

import voxolith_engine as vx

from ._job import HEARTBEAT, Job, Outcome, Outcomes, failure
from ._worker import Message, Setup, Worker


def on_this_machine(jobs: Sequence[Job], folder: Path, *, budget: float, processes: int | None) -> Outcomes:
    """Run jobs side by side, each with an equal share of the budget.

    A model's size is known only once it is designed. So those that are refused their share run again
    afterwards, half as many at a time, until one has the whole budget.
    """
    cores = vx.thread_count()
    count, installed = processes or cores, vx.discover().generators
    generators = [installed[name] for name in {job.generator for job in jobs}]
    while jobs:
        count, refused = min(count, len(jobs)), []
        setup = Setup(folder, budget / count, max(cores // count, 1), generators)
        with closing(_side_by_side(jobs, count, setup)) as results:
            for result in results:
                if result and result[1].is_over_budget and count > 1:
                    refused.append(result[0])
                else:
                    yield result
        jobs, count = refused, count // 2


def _side_by_side(jobs: Sequence[Job], count: int, setup: Setup) -> Outcomes:
    waiting, workers, inbox = deque(jobs), list[Worker](), SimpleQueue[tuple[Worker, Message]]()

    def hand_out_jobs() -> None:
        while waiting and len(workers) < count:
            workers.append(Worker(setup, inbox))
        for worker in workers:
            if waiting and not worker.job:
                worker.give(waiting.popleft())

    try:
        hand_out_jobs()
        while any(worker.job for worker in workers):
            outcome = _next_outcome(inbox, workers)
            hand_out_jobs()  # first, so that no worker waits while its last files are moved into place
            yield outcome
    finally:
        for worker in workers:
            worker.stop()


def _next_outcome(inbox: "SimpleQueue[tuple[Worker, Message]]", workers: list[Worker]) -> tuple[Job, Outcome] | None:
    """Give what a worker has finished, or `None` after a while. A dead worker leaves the list."""
    try:
        worker, message = inbox.get(timeout=HEARTBEAT)
    except Empty:
        return None
    if isinstance(message, vx.Progress):
        vx.report_progress(*message)
        return None
    job, worker.job = worker.job, None
    if message is None:
        workers.remove(worker)
        reason = f"Its process ended with status {worker.stop()}. It crashed, or was killed for lack of memory."
        return (job, failure(job, reason)) if job else None
    return (job, message) if job else None
