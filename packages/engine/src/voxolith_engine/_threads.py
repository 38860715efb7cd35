"""Running jobs on threads that live for one call.

A lasting pool hangs in a forked child, and numba's `prange` dies there or under concurrent callers.
"""

import contextvars
import os
import threading
import time
from collections.abc import Callable, Iterable
from typing import TypeVar

from ._context import report_progress
from ._errors import VoxolithError, brief

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")

_SECONDS_TO_WIND_DOWN = 1.0


def thread_count() -> int:
    """Give the number of threads to work on: `VOXOLITH_THREADS`, or else one for each usable core."""
    setting = os.environ.get("VOXOLITH_THREADS", "").strip()
    if not setting:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if not (setting.isdecimal() and len(setting) < 6 and int(setting) > 0):
        raise VoxolithError(f"VOXOLITH_THREADS must be a whole number from 1 up, not {brief(setting)}.")
    return int(setting)


def parallel_map(work: Callable[[_Job], _Result], jobs: Iterable[_Job], *, stage: str = "") -> list[_Result]:
    """Give `[work(job) for job in jobs]`, computed on several threads.

    Keep jobs short: an error or Ctrl-C stops the work only between them. With a `stage`, each finished
    job is reported as progress.
    """
    pending = list(enumerate(jobs))[::-1]
    total, lock = len(pending), threading.Lock()
    results: dict[int, _Result] = {}
    errors: list[BaseException] = []

    def take_jobs() -> None:
        try:
            while not errors:
                with lock:
                    if not pending:
                        return
                    place, job = pending.pop()
                results[place] = work(job)
                if stage:
                    with lock:
                        report_progress(stage, len(results), total)
        except BaseException as error:  # raised again below, in the caller's thread
            errors.append(error)

    helpers = [
        threading.Thread(target=contextvars.copy_context().run, args=(take_jobs,), daemon=True)
        for _ in range(min(thread_count(), total) - 1)
    ]
    for helper in helpers:
        helper.start()
    take_jobs()
    _wait_for(helpers, has_failed=bool(errors))
    if errors:
        raise errors[0]
    return [results[place] for place in range(total)]


def _wait_for(helpers: list[threading.Thread], *, has_failed: bool) -> None:
    # Ctrl-C inside numba's compiler can leave its lock with this thread, and a helper waiting for that lock
    # for ever. It can also come out as another error, so no failure waits long.
    deadline = time.monotonic() + _SECONDS_TO_WIND_DOWN
    for helper in helpers:
        helper.join(max(deadline - time.monotonic(), 0) if has_failed else None)
