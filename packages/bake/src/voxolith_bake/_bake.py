"""The library's entry points: they check a request whole, and choose where it runs."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from reprlib import repr as brief

import voxolith_engine as vx

from ._cluster import on_cluster
from ._job import Runner
from ._kit import Kit, read_kit
from ._local import on_this_machine
from ._report import Report
from ._run import bring_up_to_date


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
        memory_budget: The bytes of bricks that all the models under way may take; on a cluster, that each may.
        on_failure: Called with a model's name and the reason, as soon as one of its files fails.
    """
    if not (isinstance(folder, str | os.PathLike) and os.fspath(folder)) or "\0" in str(folder):
        raise vx.VoxolithError(f"A bake needs the name of a folder, not {brief(folder)}.")
    with vx.limit_memory(memory_budget):
        runner = _runner(jobs, scheduler, memory_budget)
        return bring_up_to_date(Path(folder), read_kit(kit), runner, force=force, on_failure=on_failure)


def list_files(kit: Kit) -> list[str]:
    """Check a kit, given as for `bake`, and name the file of each model in each format. Nothing is made."""
    return [path for job in read_kit(kit) for path in job.paths]


def _runner(jobs: int | None, scheduler: str | None, budget: float) -> Runner:
    if scheduler is None:
        if jobs is not None and (type(jobs) is not int or jobs < 1):
            raise vx.VoxolithError(f"The number of jobs must be a whole number from 1 up, not {brief(jobs)}.")
        return partial(on_this_machine, budget=budget, processes=jobs)
    if jobs is not None:
        raise vx.VoxolithError("A number of jobs is for this machine. A scheduler uses every thread of every worker.")
    if not (isinstance(scheduler, str) and scheduler.strip()):
        raise vx.VoxolithError(f"A scheduler is an address, as in tcp://127.0.0.1:8786, not {brief(scheduler)}.")
    return partial(on_cluster, budget=budget, address=scheduler)
