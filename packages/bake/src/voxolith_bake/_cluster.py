"""Running jobs on a Dask cluster. Files come back as bytes, so the workers need no shared disk."""

import logging
import queue
import tempfile
import uuid
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from time import monotonic
from typing import Any

import voxolith_engine as vx

from ._job import HEARTBEAT, Job, Outcome, Outcomes, failure, package_versions
from ._make import make
from ._options import files_for
from ._warnings import divert_warnings, warn

_SECONDS_TO_CONNECT = 10
# Enough to keep every thread busy. With no more in flight, a large kit takes no more memory than a small one.
_JOBS_PER_THREAD = 3
_ADVICE = "Install the same Voxolith packages and generators for the scheduler and every worker."


def on_cluster(jobs: Sequence[Job], folder: Path, *, budget: float, address: str) -> Outcomes:
    """Run jobs on a scheduler's workers. Dask gives the jobs of a worker that dies to the others."""
    installed = _versions_here()
    versions = {name: installed[name] for name in [*package_versions(), *sorted({job.generator for job in jobs})]}
    with _connected(address) as client:
        _check_scheduler(client)
        for finished in _submit(client, jobs, budget, versions):
            yield finished and (finished[0], _fetch(*finished, folder))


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
            raise vx.VoxolithError(f"Lost the Dask scheduler at {address}. Bake again to go on from here.") from None


def _check_scheduler(client: Any) -> None:
    try:
        client.run_on_scheduler(package_versions)  # it has to unpack every job
    except (ImportError, RuntimeError) as error:
        raise vx.VoxolithError(f"The scheduler cannot read jobs: {error}. {_ADVICE}") from None


def _submit(
    client: Any, jobs: Sequence[Job], budget: float, versions: Mapping[str, str]
) -> Iterator[tuple[Job, Any] | None]:
    """Give each job with its future as it finishes, and `None` while none does."""
    waiting, running, finished = deque(jobs), dict[Any, Job](), queue.SimpleQueue[Any]()
    threads, next_look, checked = 0, 0.0, set[str]()
    while waiting or running:
        if monotonic() >= next_look:
            threads, next_look = _look_at_workers(client, versions, checked), monotonic() + HEARTBEAT
        while waiting and len(running) < threads * _JOBS_PER_THREAD:
            job = waiting.popleft()
            future = client.submit(partial(_make_remotely, job, budget, versions), key=f"bake-{uuid.uuid4().hex}")
            running[future] = job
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
    for worker, theirs in (client.run(_versions_here, workers=new, on_error="return") if new else {}).items():
        if isinstance(theirs, dict):
            _compare(worker, theirs, versions)
        elif not isinstance(theirs, OSError):  # one that has just gone does no harm
            raise vx.VoxolithError(f"The worker {worker} cannot bake: {theirs}. {_ADVICE}")
    checked.update(new)
    return sum(threads.values())


def _fetch(job: Job, future: Any, folder: Path) -> Outcome:
    from distributed import KilledWorker

    try:
        outcome, contents = future.result()
    except KilledWorker:
        return failure(job, "Every worker that took it died. It crashed them, or they ran out of memory.")
    except ImportError as error:
        raise vx.VoxolithError(f"A worker cannot bake: {error}. {_ADVICE}") from None
    finally:
        future.release()
    # By this machine's names, whatever the worker sent.
    names = {path: files_for(path, job.style.options) for path in job.paths if path not in outcome.errors}
    outcome.written = {path: [name for name in names[path] if name in contents] for path in names}
    for name in chain(*outcome.written.values()):
        (folder / name).write_bytes(contents[name])
    return outcome


def _make_remotely(job: Job, budget: float, versions: Mapping[str, str]) -> tuple[Outcome, dict[str, bytes]]:
    from distributed import get_worker

    worker = get_worker()
    _compare(worker.address, _versions_here(), versions)  # a job can reach it before it has been checked
    divert_warnings()
    # Dask clears its own folder after a worker is killed.
    with tempfile.TemporaryDirectory(dir=worker.local_directory) as scratch:
        outcome = make(job, Path(scratch), budget)
        return outcome, {name: Path(scratch, name).read_bytes() for name in chain(*outcome.written.values())}


def _versions_here() -> dict[str, str]:
    return package_versions() | {name: generator.version for name, generator in vx.discover().generators.items()}


def _compare(worker: str, theirs: Mapping[str, str], ours: Mapping[str, str]) -> None:
    for name, version in ours.items():
        if theirs.get(name) != version:
            has = f"has {name} {theirs[name]}" if name in theirs else f"lacks {name}"
            raise vx.VoxolithError(f"The worker {worker} {has}, and this machine has {version}. {_ADVICE}")
