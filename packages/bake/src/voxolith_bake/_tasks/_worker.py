"""A process that runs one task at a time: both its ends. Pickled messages pass through its stdin and stdout.

It is not from `multiprocessing`, which would run the caller's script again in each one.
"""

import gc
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any, NamedTuple

import cloudpickle

import voxolith_engine as vx

from ._task import Reply, Task, attempt
from ._warnings import divert_warnings

Message = Reply | vx.Progress | None
"""`None` says that the other end has gone."""

_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


class Setup(NamedTuple):
    """What a worker is told once."""

    budget: float
    threads: int
    generators: Sequence[vx.Generator[Any]]
    """Those that were registered by hand, and so are in no other process."""


class Worker:
    """The caller's end. What the process says arrives in `inbox`."""

    def __init__(self, setup: Setup, inbox: "SimpleQueue[tuple[Worker, Message]]") -> None:
        self.place: int | None = None
        """That of the task that it is at work on."""
        self._unsent = _packed(setup)
        self._process = subprocess.Popen(
            [sys.executable, "-c", _PROGRAM, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # A terminal sends Ctrl-C to a whole group of processes, and only the caller should answer it.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        _listen(self._process.stdout, lambda message: inbox.put((self, message)))

    def give(self, place: int, task: Task[Any]) -> None:
        """Have it start on a task."""
        assert self._process.stdin
        self.place, data, self._unsent = place, self._unsent + _packed(task), b""
        with suppress(OSError):  # if it has died, the inbox says so
            self._process.stdin.write(data)
            self._process.stdin.flush()

    def stop(self) -> int:
        """End the process, and give its exit status."""
        assert self._process.stdin
        self._process.kill()
        with suppress(OSError):
            self._process.stdin.close()
        return self._process.wait()


def serve() -> None:
    """Be the worker, until the caller stops it or is gone."""
    gc.set_threshold(200_000)  # importing numba and compiling make many objects, and little garbage
    requests, replies = _take_pipes()
    inbox, lock = SimpleQueue[Any](), threading.Lock()
    # At the pipe's end the caller is gone, and one that was killed could not stop its workers.
    _listen(requests, lambda message: os._exit(1) if message is None else inbox.put(message))

    def reply(message: Message) -> None:
        with lock, suppress(OSError):
            replies.write(pickle.dumps(message))
            replies.flush()

    setup: Setup = pickle.loads(inbox.get())
    os.environ["VOXOLITH_THREADS"] = str(setup.threads)
    for generator in setup.generators:
        vx.register(generator)
    divert_warnings()
    with vx.watch_progress(lambda progress: reply(progress) if progress.stage == vx.COMPILING else None):
        while True:
            # It is unpickled within the attempt, so that a module which is missing here fails only this task.
            reply(attempt(lambda budget: pickle.loads(inbox.get())(budget), setup.budget))
            gc.collect(0)


def _packed(request: object) -> bytes:
    """Pickle twice, so that the imports of unpickling run on the worker's main thread."""
    return pickle.dumps(cloudpickle.dumps(request))


def _take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Keep stdin and stdout for messages alone. What a generator prints goes to stderr."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return requests, replies


def _listen(pipe: Any, deliver: Callable[[Any], None]) -> None:
    """Deliver each message of a pipe, and `None` at its end. On Windows only a thread can wait for a pipe."""

    def read_all() -> None:
        try:
            with pipe, suppress(EOFError, OSError, pickle.UnpicklingError):
                while True:
                    deliver(pickle.load(pipe))
        finally:
            deliver(None)

    threading.Thread(target=read_all, daemon=True).start()
