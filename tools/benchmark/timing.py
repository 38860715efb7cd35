"""Timing in calibration units, which carry from one machine, and one noisy moment, to another."""

import hashlib
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable

ROUNDS = 3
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


def unit() -> float:
    """Give the seconds in one unit now: the fastest of three SHA-3 hashes of 32 MB."""
    return min(seconds(lambda: hashlib.sha3_256(bytes(32 << 20)).digest()) for _ in range(3))


def in_units(work: Callable[[], object]) -> float:
    """Time some warmed-up work: the median of three rounds, each against the unit just before and just after it."""
    work()
    rounds, before = [], unit()
    for _ in range(ROUNDS):
        taken, after = seconds(work), unit()
        rounds.append(taken / ((before + after) / 2))
        before = after
    return statistics.median(rounds)
