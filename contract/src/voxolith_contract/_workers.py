"""Running stages in this process, or in several."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from itertools import repeat

import voxolith_engine as vx

from ._case import Case
from ._stages import Outcome, Stage

Mapper = Callable[[Stage, list[Case]], Iterable[Outcome]]
"""Applies a stage to cases, and gives the outcomes in order. It may start before they are asked for."""


@contextmanager
def workers(jobs: int) -> Iterator[Mapper]:
    """Start `jobs` processes, unless that is 1. They know only the generators that are installed."""
    if jobs == 1:
        yield map
        return
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _prepare_worker)
    try:
        yield lambda stage, cases: pool.map(
            _run_stage, repeat(stage), [case.state for case in cases], [case.scale for case in cases]
        )
    except BrokenExecutor:
        raise vx.VoxolithError("A worker ended suddenly, perhaps for lack of memory. Try fewer --jobs.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C then ends it without a traceback
    os.environ.setdefault("VOXOLITH_THREADS", "1")


def _run_stage(stage: Stage, state: vx.State, scale: float) -> Outcome:
    generator = vx.discover().generators[state.generator]  # it may hold functions that cannot be pickled
    return stage(Case(generator, state.preset, state.seed, state.values, scale, state.height, state.species))
