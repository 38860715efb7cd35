"""Compiling on a second core, on a first run. Numba compiles one thing at a time in each process.

This file is also the script that the second process runs.
"""

import gc
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import voxolith_engine as vx


@contextmanager
def compiling_ahead(listener: Callable[[vx.Progress], None], *, renderer: bool) -> Iterator[None]:
    """If the `with` block compiles anything, have a second process fill the cache with what it will need later."""
    started: list[subprocess.Popen[bytes]] = []
    first = threading.Lock()

    def hear(progress: vx.Progress) -> None:
        listener(progress)
        if progress.stage == vx.COMPILING and first.acquire(blocking=False) and vx.thread_count() > 1:
            nowhere = subprocess.DEVNULL  # if it fails, this process compiles for itself
            started.append(subprocess.Popen([sys.executable, __file__], stdin=nowhere, stdout=nowhere, stderr=nowhere))

    try:
        with vx.watch_progress(hear):
            yield
        if renderer:
            for process in started:
                process.wait()
    finally:
        for process in started:
            process.kill()
            process.wait()


def _compile_what_comes_last() -> None:
    """Run the loops that nearly every generator ends with, and then the renderer. That is about half of the work."""
    import voxolith_genkit as gk
    from voxolith_cli._picture import ONE_VOXEL
    from voxolith_genkit.preview import render

    volume = gk.Volume((1, 1, 1))
    volume.surface()
    volume.prune_floating()
    render(ONE_VOXEL, width=1, height=1)


if __name__ == "__main__":
    gc.disable()  # the process is short, and makes little garbage
    _compile_what_comes_last()
