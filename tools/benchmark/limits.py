"""What the cases do not show: memory, growth with size, the hardest rock and export."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import voxolith_engine as vx
from voxolith_formats import save

from .timing import NOTE_PEAK, in_units, run_python

_PEAK_MEMORY = f"""
import sys, voxolith_engine as vx
model = vx.generate(sys.argv[1], seed=1, voxels_per_metre=100).model
{NOTE_PEAK}
print(model.bricks.nbytes, peak)
"""


def limits_table() -> Iterator[str]:
    """Measure them, and give the lines of a Markdown table."""
    yield "| Measure | Result | Target |"
    yield "|---|--:|--:|"
    for preset in ("oak", "spruce", "outcrop") if sys.platform == "linux" else ():
        bricks, peak = (int(size) / 2**20 for size in run_python("-c", _PEAK_MEMORY, preset).split())
        yield f"| Peak memory of a process that makes the {preset} at 100 | {peak:.0f} MB | {2 * bricks + 300:.0f} MB |"
    growth = _units_per_voxel(150) / _units_per_voxel(48)
    yield f"| Time per voxel of a boulder at 50, size 150 over size 48 | {growth:.2f} | 1.5 |"
    largest = {spec.path: spec.max for spec in vx.generators()["voxolith/rock"].params if spec.group == "Shape"}
    units = in_units(lambda: vx.generate("boulder", seed=2, values=largest))
    yield f"| A rock with every shape parameter at its maximum | {units:.1f} units | 60 |"
    with tempfile.TemporaryDirectory() as folder:
        boulder = vx.generate("boulder", seed=1, voxels_per_metre=100)
        units = in_units(lambda: save(boulder, Path(folder, "boulder.glb")))
        yield f"| Writing the boulder at 100 as `.glb` | {units:.1f} units | 20 |"


def _units_per_voxel(size: int) -> float:
    def generate() -> vx.Model:
        return vx.generate("boulder", seed=1, values={"shape.size": size}, voxels_per_metre=50).model

    return in_units(generate) / generate().count()
