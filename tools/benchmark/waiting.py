"""What a user waits for: the first picture, the next one, and a kit of small models."""

import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from .timing import run_python, seconds

_KIT = 'version = 2\nformats = ["vox"]\n[[asset]]\nname = "boulder"\nseeds = 300\n'


def waiting_table() -> Iterator[str]:
    """Time whole commands by the clock on the wall, and give the lines of a Markdown table."""
    yield "| Wait | Seconds |"
    yield "|---|--:|"
    with tempfile.TemporaryDirectory() as folder:

        def wait_for(*words: str) -> float:
            return seconds(lambda: run_python("-m", "voxolith_cli", *words, NUMBA_CACHE_DIR=f"{folder}/cache"))

        first, *later = (wait_for("generate", "oak", "-o", f"{folder}/oak.png") for _ in range(6))
        yield f"| The first `voxolith generate oak -o oak.png`, which compiles | {first:.0f} |"
        yield f"| The same, once compiled | {statistics.median(later):.1f} |"
        Path(folder, "kit.toml").write_text(_KIT, encoding="utf-8")
        wait_for("generate", "boulder", "-o", f"{folder}/boulder.vox")
        yield f"| `bake` of 300 boulders as `.vox` | {wait_for('bake', f'{folder}/kit.toml', '-o', folder):.0f} |"
