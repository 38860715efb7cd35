"""The one way to have tasks run: it checks the request, chooses where, and passes on what the workers say."""

from collections.abc import Callable, Collection, Generator, Sequence
from contextlib import closing
from reprlib import repr as brief

import voxolith_engine as vx

from ._cluster import on_cluster
from ._local import on_this_machine
from ._task import Replies, T, Task
from ._warnings import warn


def run_tasks(
    tasks: Sequence[Task[T]],
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    memory_budget: float = vx.DEFAULT_MEMORY_BUDGET,
    needs: Collection[str] | None = None,
    stage: str = "working",
    on_error: Callable[[int, Exception], T] | None = None,
) -> Generator[tuple[int, T], None, None]:
    """Run tasks in other processes, and give each one's place and result as it finishes.

    The arguments are checked at once. Workers start with the first step of the generator, and stop when it is closed.

    Args:
        tasks: Functions that cloudpickle can send. Each is handed the bytes of memory that it may take. One that
            raises `OverBudgetError` runs again with a larger share, if there is one.
        jobs: How many to run at a time on this machine. The default is one for each core.
        scheduler: The address of a Dask scheduler, whose workers then run them.
        memory_budget: The bytes that all the tasks under way may take; on a cluster, that each may.
        needs: The generators' ids, and any distributions, that a worker must have as they are here. By default,
            every generator.
        stage: What `vx.watch_progress` hears. It may hold `{done}` and `{total}`.
        on_error: Gives the result of a task that failed or lost its worker. Without it, the error is raised.
    """
    _check_workers(jobs, scheduler)
    with vx.limit_memory(memory_budget):
        needs = list(vx.discover().generators if needs is None else needs)
    if scheduler is None:
        replies = on_this_machine(tasks, memory_budget, needs, jobs)
    else:
        replies = on_cluster(tasks, memory_budget, needs, scheduler)
    return _results(replies, len(tasks), stage, on_error)


def _check_workers(jobs: object, scheduler: object) -> None:
    if scheduler is None:
        if jobs is not None and (type(jobs) is not int or jobs < 1):
            raise vx.VoxolithError(f"The number of jobs must be a whole number from 1 up, not {brief(jobs)}.")
    elif jobs is not None:
        raise vx.VoxolithError("A number of jobs is for this machine. A scheduler uses every thread of every worker.")
    elif not (isinstance(scheduler, str) and scheduler.strip()):
        raise vx.VoxolithError(f"A scheduler is an address, as in tcp://127.0.0.1:8786, not {brief(scheduler)}.")


def _results(
    replies: Replies, total: int, stage: str, on_error: Callable[[int, Exception], T] | None
) -> Generator[tuple[int, T], None, None]:
    done = 0
    with closing(replies):
        for finished in replies if total else ():
            if finished:
                place, (result, error, remarks) = finished
                for remark in remarks:
                    warn(remark)
                if error:
                    if on_error is None:
                        raise error
                    result = on_error(place, error)
                yield place, result
                done += 1
            vx.report_progress(stage.format(done=done, total=total), done, total)
