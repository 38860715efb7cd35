"""A thread for slow work, on which the latest request wins."""

import gc
import threading
from collections.abc import Callable, Hashable
from time import monotonic

import voxolith_engine as vx

Listener = Callable[[vx.Progress], None]
OnError = Callable[[Exception], None]
Job = Callable[[Listener], None]
"""It is given the listener that watches it, to call from any listener of its own."""

# In seconds. If every outdated job were dropped at once, nothing would appear until a slider came to rest.
_PATIENCE = 1.0
_STOP_WAIT = 2.0


class _OutdatedError(Exception):
    """Unwinds a job whose result is no longer wanted."""


class Worker:
    """Runs jobs one at a time. A job replaces any that waits under its key, and stops a long one that runs."""

    def __init__(self, on_progress: Listener | None = None) -> None:
        self._on_progress = on_progress
        self._waiting: dict[Hashable, tuple[Job, OnError]] = {}
        self._changed = threading.Condition()
        self._is_closed = False
        self._thread = threading.Thread(target=self._take_jobs, daemon=True)
        self._thread.start()

    def submit(self, job: Job, on_error: OnError, key: Hashable = None) -> None:
        """Have a job run. `on_error` hears of its failure, unless it is outdated by then."""
        with self._changed:
            self._waiting[key] = job, on_error
            self._changed.notify()

    def close(self) -> None:
        """Drop every job. One that reports no progress cannot be stopped, and is left to end by itself."""
        with self._changed:
            self._is_closed = True
            self._changed.notify()
        self._thread.join(_STOP_WAIT)

    def _take_jobs(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting or self._is_closed)
                if self._is_closed:
                    return
                key = next(iter(self._waiting))
                job, on_error = self._waiting.pop(key)
            if not self._run(job, on_error, key):
                gc.collect()  # a traceback's cycles would hold on to the half-made model

    def _run(self, job: Job, on_error: OnError, key: Hashable) -> bool:
        """Run a job, and tell whether it came to its end."""
        safe_until = monotonic() + _PATIENCE

        def listener(progress: vx.Progress) -> None:
            is_outdated = self._is_closed or (key in self._waiting and monotonic() >= safe_until)
            if is_outdated and progress.stage != vx.COMPILING:  # the next job will need that kernel too
                raise _OutdatedError
            if self._on_progress:
                self._on_progress(progress)

        try:
            with vx.watch_progress(listener):
                job(listener)
        except Exception as error:  # a stranger's generator can fail in any way
            if key not in self._waiting and not self._is_closed:
                on_error(error)
            return False
        return True
