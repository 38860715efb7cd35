"""Each case's speed beside the release's, measured in turns in one run."""

import json
import os
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from ..members import ROOT, find_members
from ..record.releases import RECORDS, Release
from .cases import YARDSTICK, Case

_FEWEST_ROUNDS, _MOST_ROUNDS = 3, 41
_SECONDS_FOR_ROUNDS = 0.5  # of the release's mean time: a quick case gets more rounds
_SOURCES = ROOT / "build" / YARDSTICK  # kept between runs, with its compiled kernels


class _Timing(NamedTuple):
    seconds: float
    voxels: int


_Runner = Callable[[Case, int], _Timing]


def speed_table(cases: Sequence[Case], threads: int) -> Iterator[str]:
    """Measure the cases, and give the lines of a Markdown table."""
    titles = "Time over the release's", "The same, per voxel", "Times as fast as theirs"
    yield _row("Case", *titles, "Our voxels", "The release's", "Theirs")
    yield "|---|--:|--:|--:|--:|--:|--:|"
    ratios = []
    with _runner([]) as today, _runner(_release_packages()) as release:
        for case in cases:
            ours, released = today(case, threads), release(case, threads)  # these also warm both up
            time = _time_ratio(today, release, case, threads)
            ratios.append((time, time * released.voxels / ours.voxels, (case.release_speed or 0) / time))
            voxels = (f"{count:,}" for count in (ours.voxels, released.voxels, case.their_voxels))
            yield _row(f"{case.job} {case.preset} at {case.scale}", *map(_figure, ratios[-1]), *voxels)
    columns = ([ratio for ratio in column if ratio] for column in zip(*ratios, strict=True))
    yield _row("**Geometric mean**", *(_figure(statistics.geometric_mean(column)) for column in columns), "", "", "")


def _time_ratio(today: _Runner, release: _Runner, case: Case, threads: int) -> float:
    """Give the median, over some rounds, of today's time over the release's."""
    ratios, spent = list[float](), 0.0
    while len(ratios) < _FEWEST_ROUNDS or (spent < _SECONDS_FOR_ROUNDS and len(ratios) < _MOST_ROUNDS):
        ours, released = today(case, threads).seconds, release(case, threads).seconds
        ratios.append(ours / released)
        spent += released
    return statistics.median(ratios)


def _figure(ratio: float) -> str:
    return f"{ratio:.2f}" if ratio else ""


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def _release_packages() -> list[Path]:
    """Take the release's sources from git's history, and list where its packages are."""
    if not _SOURCES.exists():
        Release(RECORDS / YARDSTICK).extract_sources(_SOURCES)
    return [member.folder / "src" for member in find_members(_SOURCES)]


@contextmanager
def _runner(sources: Sequence[Path]) -> Iterator[_Runner]:
    """Start a process that times cases, and imports from `sources` before what is installed."""
    command = sys.executable, Path(__file__).with_name("runner.py")
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sources))}
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment, text=True
    ) as process:

        def run(case: Case, threads: int) -> _Timing:
            assert process.stdin
            assert process.stdout
            print(json.dumps([case.job, case.preset, case.scale, threads]), file=process.stdin, flush=True)
            return _Timing(*json.loads(process.stdout.readline()))

        yield run
