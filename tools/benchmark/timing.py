"""Measuring time and memory."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable

from ..members import ROOT, find_members
from ..record.releases import last_release

NOTE_PEAK = r"""
import re, resource, sys
if sys.platform == "linux":  # where ru_maxrss starts at the peak of the process that started this one
    peak = int(re.search(r"VmHWM:\s*(\d+)", open("/proc/self/status").read())[1]) * 1024
else:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
"""
"""Lines for a program given to `run_python`. They set `peak` to the most bytes that it has held."""


def seconds(work: Callable[[], object]) -> float:
    """Time one call."""
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def run_python(*arguments: str, **environment: str) -> str:
    """Run this Python in a new process, and give what it prints."""
    return subprocess.run(
        [sys.executable, *arguments], env=os.environ | environment, check=True, capture_output=True, text=True
    ).stdout


def release_path() -> str:
    """Take the last release's sources from git's history, and give the `PYTHONPATH` that runs them."""
    release = last_release()
    sources = ROOT / "build" / release.commit  # kept between runs, with its compiled kernels
    if not sources.exists():
        release.extract_sources(sources)
    return os.pathsep.join(str(member.folder / "src") for member in find_members(sources))


def warm_seconds(work: Callable[[], object]) -> float:
    """Give the median time of three calls, after one that compiles."""
    work()
    return statistics.median(seconds(work) for _ in range(3))
