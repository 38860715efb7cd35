"""Running jobs in processes on this machine, within one memory budget.

Each process has a pipe of its own. In a `ProcessPoolExecutor`, one that crashed would fail every job.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any

import voxolith_engine as vx

from ._job import Job, Outcome, failure, make
from ._run import HEARTBEAT, Outcomes

_MOST_ON_WINDOWS = 60  # it can wait on no more pipes at once


def on_this_machine(jobs: Sequence[Job], folder: Path, *, budget: float, processes: int | None) -> Outcomes:
    """Run jobs side by side, each with an equal share of the budget.

    A model's size is known only once it is designed. So those that are refused their share run again
    afterwards, half as many at a time, until one has the whole budget.
    """
    from voxolith_engine.kernels import thread_count

    cores = thread_count()
    count = min(processes or cores, _MOST_ON_WINDOWS if sys.platform == "win32" else len(jobs))
    while jobs:
        count, refused = min(count, len(jobs)), []
        with closing(_side_by_side(jobs, folder, count, budget / count, max(cores // count, 1))) as results:
            for result in results:
                if result and result[1].is_over_budget and count > 1:
                    refused.append(result[0])
                else:
                    yield result
        jobs, count = refused, count // 2


def _side_by_side(jobs: Sequence[Job], folder: Path, count: int, budget: float, threads: int) -> Outcomes:
    waiting, workers = deque(jobs), list[_Worker]()
    try:
        while waiting or any(worker.job for worker in workers):
            while waiting and len(workers) < count:
                workers.append(_Worker(folder, budget, threads))
            for worker in workers:
                if waiting and not worker.job:
                    worker.give(waiting.popleft())
            yield from _listen(workers)
    finally:
        for worker in workers:
            worker.stop()


def _listen(workers: list["_Worker"]) -> Outcomes:
    """Give what the busy workers have finished, or `None` after a while. A dead one leaves the list."""
    ready = wait([worker.pipe for worker in workers if worker.job], HEARTBEAT)
    for worker in [worker for worker in workers if worker.pipe in ready]:
        job = worker.job
        assert job
        try:
            message = worker.pipe.recv()
        except (EOFError, OSError):
            workers.remove(worker)
            reason = f"Its process ended with status {worker.stop()}. It crashed, or was killed for lack of memory."
            message = failure(job, reason)
        if isinstance(message, Outcome):
            worker.job = None
            yield job, message
        else:
            vx.report_progress(*message)
    yield None


class _Worker:
    """A process that makes one job at a time."""

    def __init__(self, folder: Path, budget: float, threads: int) -> None:
        context = multiprocessing.get_context("spawn")  # the one way that every system has
        self.job: Job | None = None
        self.pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end, folder, budget, threads), daemon=True)
        with _ctrl_c_held():
            self._process.start()
        far_end.close()

    def give(self, job: Job) -> None:
        self.job = job
        with suppress(OSError):  # if it has died, the next read says so
            self.pipe.send(job)

    def stop(self) -> int | None:
        """End the process, and give its exit status. All that it wrote lies in a scratch folder."""
        self._process.kill()
        self._process.join()
        self.pipe.close()
        return self._process.exitcode


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A process inherits this. Without it, Ctrl-C while that is still importing would print a traceback."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # starting it later would undo the mask
    previous = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, previous)


def _serve(pipe: Any, folder: Path, budget: float, threads: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # a terminal sends Ctrl-C to all, and the parent answers it
    os.environ["VOXOLITH_THREADS"] = str(threads)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    lock = threading.Lock()

    def pass_on(progress: vx.Progress) -> None:
        if progress.stage == vx.COMPILING:
            with lock:
                pipe.send(progress)

    with vx.watch_progress(pass_on), suppress(EOFError, OSError):
        while True:
            pipe.send(make(pipe.recv(), folder, budget))


def _end_with_parent() -> None:
    """A parent that is killed outright cannot stop its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
