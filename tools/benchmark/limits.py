"""What the cases do not show: memory, growth with size, the hardest rock, export and start-up."""

import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import voxolith_engine as vx
from voxolith_formats import save

from .timing import in_units, seconds

_PEAK_MEMORY = """
import re, sys, voxolith_engine as vx
model = vx.generate(sys.argv[1], seed=1, voxels_per_metre=100).model
print(model.bricks.nbytes, int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) * 1024)
"""


def limits_table() -> Iterator[str]:
    """Measure them, and give the lines of a Markdown table."""
    yield "| Measure | Result | Target |"
    yield "|---|--:|--:|"
    for preset in ("oak", "spruce", "outcrop") if sys.platform == "linux" else ():
        bricks, peak = (int(size) / 2**20 for size in _run("-c", _PEAK_MEMORY, preset).split())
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
        yield from _start_up(Path(folder))


def _units_per_voxel(size: int) -> float:
    def generate() -> vx.Model:
        return vx.generate("boulder", seed=1, values={"shape.size": size}, voxels_per_metre=50).model

    return in_units(generate) / generate().count()


def _start_up(folder: Path) -> Iterator[str]:
    def import_numba() -> float:
        return seconds(lambda: _run("-c", "import numba"))

    def make_oak() -> float:
        command = ("-m", "voxolith_cli", "generate", "oak", "-o", str(folder / "oak.png"))
        return seconds(lambda: _run(*command, NUMBA_CACHE_DIR=str(folder / "cache")))

    first = make_oak() / statistics.median(import_numba() for _ in range(5))
    warm = statistics.median(make_oak() / import_numba() for _ in range(7))
    yield f"| `voxolith generate oak -o oak.png` over `import numba`, first run | {first:.0f} | 70 |"
    yield f"| The same, once compiled | {warm:.1f} | 4 |"


def _run(*arguments: str, **environment: str) -> str:
    return subprocess.run(
        [sys.executable, *arguments], env=os.environ | environment, check=True, capture_output=True, text=True
    ).stdout
