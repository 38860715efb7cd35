"""Times cases with whichever Voxolith it imports. It is a script, so that a release's sources can run it too.

For each line of JSON that it reads, `[job, preset, scale, threads]`, it writes one: `[seconds, voxels]`.
"""

import json
import os
import sys
import time
from dataclasses import replace

import voxolith_engine as vx
from voxolith_genkit.preview import render

_SEEDS = (1, 2, 3)


def _measure(job: str, preset: str, scale: int, threads: int) -> tuple[float, int]:
    """Give the mean time and voxels over the seeds. On one thread the time is the CPU's, which others disturb less."""
    os.environ["VOXOLITH_THREADS"] = str(threads)
    clock = time.process_time if threads == 1 else time.perf_counter
    seconds, voxels = 0.0, 0
    for seed in _SEEDS:
        # With no height, as in an old share code, every release draws it at design size.
        state = replace(vx.resolve(preset, seed=seed), height=None)
        start = clock()
        model = vx.generate(state, voxels_per_metre=scale).model
        if job == "render":
            start = clock()
            render(model, samples=1)
        seconds += clock() - start
        voxels += model.count()
        del model
    return seconds / len(_SEEDS), voxels // len(_SEEDS)


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(_measure(*json.loads(line))), flush=True)
