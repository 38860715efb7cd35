"""The library's entry points: they check a request whole, and have its models made."""

import os
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from reprlib import repr as brief
from typing import Any

import voxolith_engine as vx

from ._job import Job, Outcomes
from ._kit import Kit, read_kit
from ._make import failure, make
from ._remote import make_and_pack, unpack
from ._report import Report
from ._run import bring_up_to_date
from ._tasks._running import run_tasks


def bake(
    kit: Kit,
    folder: str | os.PathLike[str],
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    force: bool = False,
    memory_budget: float = vx.DEFAULT_MEMORY_BUDGET,
    on_failure: Callable[[str, str], None] | None = None,
) -> Report:
    """Bring a folder up to date with a kit. A file that fails is in the report, and the others are still made.

    Args:
        kit: The path of a kit file, or a dict with the same keys.
        folder: Where the files go. It is made if need be.
        jobs: How many models to make at a time. The default is one for each core.
        scheduler: The address of a Dask scheduler, whose workers then make the models.
        force: Make even the files that are up to date.
        memory_budget: The bytes that all the models under way may take; on a cluster, that each may.
        on_failure: Called with a model's name and the reason, as soon as one of its files fails.
    """
    if not (isinstance(folder, str | os.PathLike) and os.fspath(folder)) or "\0" in str(folder):
        raise vx.VoxolithError(f"A bake needs the name of a folder, not {brief(folder)}.")
    workers: dict[str, Any] = {"jobs": jobs, "scheduler": scheduler, "memory_budget": memory_budget}
    run_tasks([], **workers)  # it checks them
    with vx.protect_inputs(), vx.limit_memory(memory_budget):
        runner = partial(_make_all, workers)
        return bring_up_to_date(Path(folder), read_kit(kit), runner, force=force, on_failure=on_failure)


def list_files(kit: Kit) -> list[str]:
    """Check a kit, given as for `bake`, and name the file of each model in each format. Nothing is made."""
    return [path for job in read_kit(kit) for path in job.paths]


def _make_all(workers: dict[str, Any], jobs: Sequence[Job], folder: Path) -> Outcomes:
    is_remote = workers["scheduler"] is not None
    results = run_tasks(
        [partial(make_and_pack, job) if is_remote else partial(make, job, folder) for job in jobs],
        needs={job.generator for job in jobs},
        stage="baked {done:,} of {total:,} models",
        on_error=lambda place, error: failure(jobs[place], error),
        **workers,
    )
    with closing(results):
        for place, outcome in results:
            yield jobs[place], unpack(jobs[place], outcome, folder) if is_remote else outcome
