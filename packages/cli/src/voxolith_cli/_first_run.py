"""Compiling on a second core, on a first run. Numba compiles one thing at a time in each process.

This file is also the script that the second process runs.
"""

import gc
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

import voxolith_engine as vx

Job = Literal["grids", "mesher", "renderer"]


@contextmanager
def compiling_ahead(listener: Callable[[vx.Progress], None], jobs: Sequence[Job], *, wait: bool) -> Iterator[None]:
    """If the `with` block compiles anything, have a second process fill the cache with what will be needed later.

    At the block's end the process is stopped, or else waited for.
    """
    started: list[subprocess.Popen[bytes]] = []
    first = threading.Lock()

    def hear(progress: vx.Progress) -> None:
        listener(progress)
        if progress.stage == vx.COMPILING and jobs and first.acquire(blocking=False) and vx.thread_count() > 1:
            nowhere = subprocess.DEVNULL  # if it fails, this process compiles for itself
            command = [sys.executable, __file__, *jobs]
            started.append(subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere))

    try:
        with vx.watch_progress(hear):
            yield
        if wait:
            for process in started:
                process.wait()
    finally:
        for process in started:
            process.kill()
            process.wait()


def _compile_grids() -> None:
    """Run the loops that nearly every generator ends with."""
    import voxolith_genkit as gk

    volume = gk.Volume((1, 1, 1))
    volume.surface()
    volume.prune_floating()


def _compile_mesher() -> None:
    """Mesh as for a landscape, whose workers would otherwise all compile these loops, and at the same time."""
    import numpy as np

    from voxolith_cli._picture import ONE_VOXEL
    from voxolith_formats import Prop
    from voxolith_formats.worlds import meshed

    levels = [vx.Entity("voxel", "prop", ONE_VOXEL)]
    meshed(Prop("voxel", levels, np.empty((0, 3)), np.empty(0, np.int64), "cover"), has_occlusion=False)


def _compile_renderer() -> None:
    from voxolith_cli._picture import ONE_VOXEL
    from voxolith_genkit.preview import render

    render(ONE_VOXEL, width=1, height=1)


if __name__ == "__main__":
    gc.disable()  # the process is short, and makes little garbage
    for job in sys.argv[1:]:
        {"grids": _compile_grids, "mesher": _compile_mesher, "renderer": _compile_renderer}[job]()
    gc.freeze()  # or the exit would collect after all, while the command waits
