"""What a user waits for: the first command in a clone, the first picture, the next one, and a kit of small models."""

import os
import statistics
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from ..members import ROOT
from .cases import YARDSTICK
from .timing import ROUNDS, run_python, seconds

_FIRST_COMMAND = "uv run voxolith generate oak --seed 42 -o oak.png -o oak.vox"
_BOULDERS = 300
_KIT = f'formats = ["vox"]\n[[asset]]\nname = "boulder"\nseeds = {_BOULDERS}\n'
_PLAIN_LOOP = f"""
import sys, voxolith_engine as vx, voxolith_formats as formats
for seed in range(1, {_BOULDERS} + 1):
    formats.save(vx.generate("boulder", seed=seed), f"{{sys.argv[1]}}/{{seed}}.vox")
"""


def waiting_table() -> Iterator[str]:
    """Time whole commands by the clock on the wall, and give the lines of a Markdown table."""
    yield "| Wait | Ratio | Target |"
    yield "|---|--:|--:|"
    first = statistics.median(_first_command("HEAD") / _first_command(YARDSTICK) for _ in range(ROUNDS))
    yield f"| The README's first command in a fresh clone, over the release's | {first:.2f} | 0.33 |"
    with tempfile.TemporaryDirectory() as folder:
        yield from _start_up(Path(folder))
    baking = statistics.median(_bake_over_loop() for _ in range(ROUNDS))
    yield f"| `bake` of {_BOULDERS} boulders as `.vox`, over a plain loop that writes them | {baking:.1f} | 1 |"


def _first_command(commit: str) -> float:
    """Time it with nothing installed or compiled. uv has the downloads, but still asks the index for versions."""
    environment = {name: value for name, value in os.environ.items() if name != "VIRTUAL_ENV"}
    with tempfile.TemporaryDirectory() as folder:

        def run(*command: str) -> None:
            subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)

        run("git", "clone", str(ROOT), ".")
        run("git", "checkout", commit)
        return seconds(lambda: run(*_FIRST_COMMAND.split()))


def _start_up(folder: Path) -> Iterator[str]:
    def import_numba() -> float:
        return seconds(lambda: run_python("-c", "import numba"))

    def make_oak() -> float:
        command = ("-m", "voxolith_cli", "generate", "oak", "-o", str(folder / "oak.png"))
        return seconds(lambda: run_python(*command, NUMBA_CACHE_DIR=str(folder / "cache")))

    first = make_oak() / statistics.median(import_numba() for _ in range(5))
    warm = statistics.median(make_oak() / import_numba() for _ in range(7))
    yield f"| The first `voxolith generate oak -o oak.png`, over `import numba` | {first:.0f} | 10 |"
    yield f"| The same, once compiled | {warm:.1f} | 2.2 |"


def _bake_over_loop() -> float:
    with tempfile.TemporaryDirectory() as folder:
        kit = Path(folder, "kit.toml")
        kit.write_text(_KIT, encoding="utf-8")
        bake = seconds(lambda: run_python("-m", "voxolith_cli", "bake", str(kit), "-o", str(Path(folder, "baked"))))
        return bake / seconds(lambda: run_python("-c", _PLAIN_LOOP, folder))
