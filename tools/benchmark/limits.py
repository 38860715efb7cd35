"""What the cases do not show: memory, growth with size, the hardest rock and export."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import voxolith_engine as vx
from voxolith_formats import save

from .timing import NOTE_PEAK, run_python, warm_seconds

_PEAK_MEMORY = f"""
import sys, voxolith_engine as vx
model = vx.generate(sys.argv[1], seed=1, voxels_per_metre=100).model
{NOTE_PEAK}
print(model.bricks.nbytes, peak)
"""


def limits_table() -> Iterator[str]:
    """Measure them, and give the lines of a Markdown table."""
    yield "| Measure | Result |"
    yield "|---|--:|"
    for preset in ("oak", "spruce", "outcrop") if sys.platform == "linux" else ():
        bricks, peak = (int(size) / 2**20 for size in run_python("-c", _PEAK_MEMORY, preset).split())
        yield f"| Peak memory for the {preset} at 100, whose bricks take {bricks:.0f} MB | {peak:.0f} MB |"
    growth = _time_per_voxel(150) / _time_per_voxel(48)
    yield f"| Time per voxel of a boulder at 50, size 150 over size 48 | {growth:.2f} |"
    largest = {spec.path: spec.max for spec in vx.generators()["voxolith/rock"].params if spec.group == "Shape"}
    time = warm_seconds(lambda: vx.generate("boulder", seed=2, values=largest))
    yield f"| A rock with every shape parameter at its maximum | {time:.1f} s |"
    with tempfile.TemporaryDirectory() as folder:
        boulder = vx.generate("boulder", seed=1, voxels_per_metre=100)
        time = warm_seconds(lambda: save(boulder, Path(folder, "boulder.glb")))
        yield f"| Writing the boulder at 100 as `.glb` | {time:.1f} s |"


def _time_per_voxel(size: int) -> float:
    def generate() -> vx.Model:
        return vx.generate("boulder", seed=1, values={"shape.size": size}, voxels_per_metre=50).model

    return warm_seconds(generate) / generate().count()
