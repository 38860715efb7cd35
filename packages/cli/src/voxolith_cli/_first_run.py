"""Compiling the renderer beside a generator, on a first run. Numba compiles one thing at a time in each process.

This file is also the script that the second process runs.
"""

import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import voxolith_engine as vx


@contextmanager
def compiling_renderer_too(listener: Callable[[vx.Progress], None]) -> Iterator[None]:
    """If the `with` block compiles anything, have a second process put the renderer in the cache meanwhile."""
    started: list[subprocess.Popen[bytes]] = []
    first = threading.Lock()

    def hear(progress: vx.Progress) -> None:
        listener(progress)
        if progress.stage == vx.COMPILING and first.acquire(blocking=False) and _has_a_spare_core():
            nowhere = subprocess.DEVNULL  # if it fails, this process compiles for itself
            started.append(subprocess.Popen([sys.executable, __file__], stdin=nowhere, stdout=nowhere, stderr=nowhere))

    try:
        with vx.watch_progress(hear):
            yield
        for process in started:
            process.wait()
    finally:
        for process in started:
            process.kill()
            process.wait()


def _has_a_spare_core() -> bool:
    from voxolith_engine.kernels import thread_count

    return thread_count() > 1


if __name__ == "__main__":
    from voxolith_cli._picture import ONE_VOXEL
    from voxolith_genkit.preview import render

    render(ONE_VOXEL, width=1, height=1)
