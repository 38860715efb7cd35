"""Running tasks on a Dask cluster."""

import logging
import queue
import uuid
from collections import deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from time import monotonic
from typing import Any

import voxolith_engine as vx

from ._task import HEARTBEAT, Replies, Reply, Task, attempt
from ._warnings import divert_warnings, warn

LIBRARIES = ("voxolith-bake", "voxolith-engine", "voxolith-formats", "voxolith-genkit")
"""The distributions, other than generators, that decide the bytes of a file."""
_SECONDS_TO_CONNECT = 10
# Enough to keep every thread busy. With no more in flight, a long list takes no more memory than a short one.
_TASKS_PER_THREAD = 3
_ADVICE = "Install the same Voxolith packages and generators for the scheduler and every worker."


def on_cluster(tasks: Sequence[Task[Any]], budget: float, needs: Collection[str], address: str) -> Replies:
    """Run tasks on a scheduler's workers. Dask gives the tasks of a worker that dies to the others."""
    versions = versions_of([*LIBRARIES, *sorted(needs)])
    with _connected(address) as client:
        _check_scheduler(client)
        for finished in _submit(client, tasks, budget, versions):
            yield finished and (finished[0], _fetch(finished[1]))


def versions_of(names: Collection[str]) -> dict[str, str]:
    """Give the versions of those of some generators and distributions that this process has."""
    from importlib.metadata import PackageNotFoundError, version

    generators, found = vx.discover().generators, {}
    for name in names:
        with suppress(PackageNotFoundError):
            found[name] = generators[name].version if name in generators else version(name)
    return found


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    try:
        import distributed
    except ImportError:
        raise vx.VoxolithError("A scheduler needs Dask: install the package distributed beside Voxolith.") from None
    for name in ("distributed", "distributed.client"):  # they would add tracebacks to the errors below
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError, RuntimeError, TypeError) as error:
        raise vx.VoxolithError(f"Cannot reach a Dask scheduler at {address}: {str(error).rstrip('.')}.") from None
    with client:
        try:
            yield client
        except Exception as error:
            # Dask has no one type of error for a scheduler that has gone.
            signs = (CancelledError, ConnectionError, distributed.comm.CommClosedError)
            if client.status == "running" and not isinstance(error, signs):
                raise
            raise vx.VoxolithError(f"Lost the Dask scheduler at {address}. Run it again to go on from here.") from None


def _check_scheduler(client: Any) -> None:
    try:
        client.run_on_scheduler(versions_of, ())  # it has to unpack every task
    except (ImportError, RuntimeError) as error:
        raise vx.VoxolithError(f"The scheduler cannot read tasks: {error}. {_ADVICE}") from None


def _submit(
    client: Any, tasks: Sequence[Task[Any]], budget: float, versions: Mapping[str, str]
) -> Iterator[tuple[int, Any] | None]:
    """Give each task's place with its future as it finishes, and `None` while none does."""
    waiting, running, finished = deque(enumerate(tasks)), dict[Any, int](), queue.SimpleQueue[Any]()
    threads, next_look, checked = 0, 0.0, set[str]()
    while waiting or running:
        if monotonic() >= next_look:
            threads, next_look = _look_at_workers(client, versions, checked), monotonic() + HEARTBEAT
        while waiting and len(running) < threads * _TASKS_PER_THREAD:
            place, task = waiting.popleft()
            future = client.submit(partial(_attempt_remotely, task, budget, versions), key=f"task-{uuid.uuid4().hex}")
            running[future] = place
            future.add_done_callback(finished.put)
        try:
            future = finished.get(timeout=HEARTBEAT)
        except queue.Empty:
            yield None
        else:
            yield running.pop(future), future


def _look_at_workers(client: Any, versions: Mapping[str, str], checked: set[str]) -> int:
    """Count the workers' threads, and refuse any new worker that differs from this machine."""
    threads: dict[str, int] = client.nthreads()
    if not threads:
        warn("The scheduler has no workers. Waiting for one to join.")
    new = sorted(threads.keys() - checked)
    answers = client.run(versions_of, list(versions), workers=new, on_error="return") if new else {}
    for worker, theirs in answers.items():
        if isinstance(theirs, dict):
            _compare(worker, theirs, versions)
        elif not isinstance(theirs, OSError):  # one that has just gone does no harm
            raise vx.VoxolithError(f"The worker {worker} cannot run tasks: {theirs}. {_ADVICE}")
    checked.update(new)
    return sum(threads.values())


def _fetch(future: Any) -> Reply:
    from distributed import KilledWorker

    try:
        return future.result()
    except KilledWorker:
        reason = "Every worker that took it died. It crashed them, or they ran out of memory."
        return Reply(error=vx.VoxolithError(reason))
    except ImportError as error:
        raise vx.VoxolithError(f"A worker cannot run tasks: {error}. {_ADVICE}") from None
    finally:
        future.release()


def _attempt_remotely(task: Task[Any], budget: float, versions: Mapping[str, str]) -> Reply:
    from distributed import get_worker

    _compare(get_worker().address, versions_of(versions), versions)  # a task can reach it before it has been checked
    divert_warnings()
    return attempt(task, budget)


def _compare(worker: str, theirs: Mapping[str, str], ours: Mapping[str, str]) -> None:
    for name, version in ours.items():
        if theirs.get(name) != version:
            has = f"has {name} {theirs[name]}" if name in theirs else f"lacks {name}"
            raise vx.VoxolithError(f"The worker {worker} {has}, and this machine has {version}. {_ADVICE}")
