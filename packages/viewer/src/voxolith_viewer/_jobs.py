"""Slow work for a request: it waits its turn, reports its progress, and stops when nobody waits for it."""

import gc
import selectors
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal, get_args

import voxolith_engine as vx

Lane = Literal["model", "thumbnail", "land"]
"""Each has its own turns, so that neither a gallery nor a world holds up a model."""

_JOBS_AT_ONCE = 2  # in a lane
_TURN_POLL, _STOP_WAIT = 0.1, 2.0  # seconds


class AbandonedError(Exception):
    """Unwinds work whose result is no longer wanted."""


class Jobs:
    """The slow work of one server."""

    def __init__(self) -> None:
        self._lanes = {lane: threading.Semaphore(_JOBS_AT_ONCE) for lane in get_args(Lane)}
        self._progress: dict[str, vx.Progress] = {}
        self._running = 0
        self._changed = threading.Condition()
        self._is_closed = False

    @contextmanager
    def running(self, name: str, lane: Lane, connection: socket.socket) -> Iterator[None]:
        """Run the `with` block as a job. It stops at its next report of progress once `connection` has closed."""
        with _watching(connection) as has_closed:

            def check() -> None:
                if self._is_closed or has_closed():
                    raise AbandonedError

            def listener(progress: vx.Progress) -> None:
                self._progress[name] = progress
                if progress.stage != vx.COMPILING:  # the next job will need that kernel too
                    check()

            try:
                with self._turn(lane, check), vx.watch_progress(listener):
                    yield
            finally:
                self._progress.pop(name, None)

    def progress_text(self, name: str) -> str:
        """Say how far a job has come, if it has reported that."""
        text = str(self._progress.get(name, ""))
        return text[:1].upper() + text[1:]

    def close(self) -> None:
        """Stop every job. One that reports no progress cannot be stopped, and is left to end by itself."""
        with self._changed:
            self._is_closed = True
            self._changed.wait_for(lambda: not self._running, _STOP_WAIT)

    @contextmanager
    def _turn(self, lane: Lane, check: Callable[[], None]) -> Iterator[None]:
        while not self._lanes[lane].acquire(timeout=_TURN_POLL):
            check()
        self._count(+1)
        try:
            check()
            yield
        except (AbandonedError, MemoryError, vx.OverBudgetError):
            gc.collect()  # cycles in the tracebacks of earlier failures would hold on to half-made models
            raise
        finally:
            self._lanes[lane].release()
            self._count(-1)

    def _count(self, change: int) -> None:
        with self._changed:
            self._running += change
            self._changed.notify_all()


@contextmanager
def _watching(connection: socket.socket) -> Iterator[Callable[[], bool]]:
    """Give a test for whether the browser has hung up. Its request has been read, so nothing else can arrive."""
    with selectors.DefaultSelector() as selector:
        selector.register(connection, selectors.EVENT_READ)
        yield lambda: bool(selector.select(0))
