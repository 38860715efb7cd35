"""What a world costs from an empty store, beside native oaks."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import voxolith_engine as vx
from voxolith_scatter._tables import path_of

from .landscape import Run, run_scatter, seconds_of_oak

_BARE = """extends = "valley"
sites.camp = false
paths.trail = false
[biomes]
{biomes}
[layers]
{layers}
"""


def worlds_table() -> Iterator[str]:
    """Measure the valley, and give the lines of a Markdown table."""
    yield "| The valley as `.json` | CPU time | In native oaks | Peak memory |"
    yield "|---|--:|--:|--:|"
    with tempfile.TemporaryDirectory() as scratch:
        bare, record = Path(scratch, "bare.toml"), f"--output={Path(scratch, 'valley.json')}"
        bare.write_text(_bare_valley(), "utf-8")

        def run(store: str, *arguments: str) -> Run:
            return run_scatter([*arguments, "--seed=7", "--jobs=1", record], Path(scratch, store))

        run("compiling", "valley", "--map-size=300x300")
        cases = {
            "Its land and water alone": ("land", str(bare)),
            "The whole kilometre": ("whole", "valley"),
            "A hectare of it, after that": ("whole", "valley", "--area=100x100", "--origin=450,450"),
            "4 by 4 km": ("large", "valley", "--map-size=4000x4000"),
        }
        for name, case in cases.items():
            seconds, megabytes = run(*case)
            yield f"| {name} | {seconds:.0f} s | {seconds / seconds_of_oak():,.0f} | {megabytes:,.0f} MB |"


def _bare_valley() -> str:
    valley = vx.read_toml(path_of("valley"), example="")
    return _BARE.format(**{key: "\n".join(f"{name} = false" for name in valley[key]) for key in ("biomes", "layers")})
