"""Each case's speed beside the last release's, measured in turns in one run."""

import json
import os
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from .cases import Case
from .timing import release_path

_FEWEST_ROUNDS, _MOST_ROUNDS = 3, 41
_SECONDS_FOR_ROUNDS = 0.5  # of the release's mean time: a quick case gets more rounds


class _Timing(NamedTuple):
    seconds: float
    voxels: int


_Runner = Callable[[Case, int], _Timing]


def speed_table(cases: Sequence[Case], threads: int) -> Iterator[str]:
    """Measure the cases, and give the lines of a Markdown table."""
    yield "| Case | Voxels | Milliseconds | Over the last release's |"
    yield "|---|--:|--:|--:|"
    ratios = []
    with _runner("") as today, _runner(release_path()) as release:
        for case in cases:
            voxels, _ = today(case, threads).voxels, release(case, threads)  # these also warm both up
            rounds = list(_rounds(today, release, case, threads))
            ratios.append(statistics.median(ours / released for ours, released in rounds))
            time = 1000 * statistics.median(ours for ours, _ in rounds)
            yield f"| {case.job} {case.preset} at {case.scale} | {voxels:,} | {time:,.0f} | {ratios[-1]:.2f} |"
    yield f"| **Geometric mean** | | | {statistics.geometric_mean(ratios):.2f} |"


def _rounds(today: _Runner, release: _Runner, case: Case, threads: int) -> Iterator[tuple[float, float]]:
    """Give today's seconds and the release's, for some rounds."""
    spent = 0.0
    for done in range(_MOST_ROUNDS):
        if done >= _FEWEST_ROUNDS and spent >= _SECONDS_FOR_ROUNDS:
            return
        ours, released = today(case, threads).seconds, release(case, threads).seconds
        spent += released
        yield ours, released


@contextmanager
def _runner(python_path: str) -> Iterator[_Runner]:
    """Start a process that times cases, and imports from `python_path` before what is installed."""
    command = sys.executable, Path(__file__).with_name("runner.py")
    environment = os.environ | {"PYTHONPATH": python_path}
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment, text=True
    ) as process:

        def run(case: Case, threads: int) -> _Timing:
            assert process.stdin
            assert process.stdout
            print(json.dumps([case.job, case.preset, case.scale, threads]), file=process.stdin, flush=True)
            return _Timing(*json.loads(process.stdout.readline()))

        yield run
