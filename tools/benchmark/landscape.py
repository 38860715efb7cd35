"""What a whole landscape costs: time, memory, files, and a frame in Godot."""

import json
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import voxolith_engine as vx
from tools.engines import MissingEngineError
from tools.landscapes.standing import View, stand_in

from .timing import NOTE_PEAK, run_python

_SIDE, _TENFOLD_SIDE = 100, 316  # metres
_OAKS_TIMED = 30
_SUFFIXES = (".tscn", ".glb", ".json", ".png")
_HEADINGS = range(0, 360, 45)
_COMMAND = f"""
import sys, time, voxolith_cli
assert voxolith_cli.main(sys.argv[1:]) == 0
{NOTE_PEAK}
print(time.process_time(), peak)
"""


class Run(NamedTuple):
    """What one command took."""

    seconds: float
    """Of the CPU, over all threads. Other work on the machine disturbs that less than the clock."""
    megabytes: float


def landscape_table() -> Iterator[str]:
    """Measure the temperate forest, and give the lines of a Markdown table."""
    yield "| Measure | Result |"
    yield "|---|--:|"
    with tempfile.TemporaryDirectory() as scratch:
        stem = Path(scratch, "wood")
        _scatter(stem, _SIDE)  # compiles
        run = _scatter(stem, _SIDE)
        yield from _contents(stem)
        yield f"| CPU time | {run.seconds:.1f} s, or {run.seconds / seconds_of_oak():,.0f} oaks |"
        yield f"| Peak memory | {run.megabytes:,.0f} MB |"
        yield from _frames(stem.with_suffix(".tscn"))
        large = _scatter(stem, _TENFOLD_SIDE)
        yield f"| CPU time at ten times the area | {large.seconds / run.seconds:.1f} times |"
        yield f"| Peak memory at ten times the area | {large.megabytes / run.megabytes:.1f} times |"


def run_scatter(arguments: Sequence[str], store: Path) -> Run:
    """Run the command in a process of its own. With `--jobs=1` that does all the work, so all is counted."""
    printed = run_python("-c", _COMMAND, "scatter", *arguments, VOXOLITH_STORE=str(store))
    seconds, peak = map(float, printed.split()[-2:])
    return Run(seconds, peak / 2**20)


def _scatter(stem: Path, side: int) -> Run:
    outputs = [f"--output={stem.with_suffix(suffix)}" for suffix in _SUFFIXES]
    with tempfile.TemporaryDirectory() as store:
        return run_scatter(["temperate-forest", "--seed=7", f"--area={side}x{side}", "--jobs=1", *outputs], Path(store))


def _contents(stem: Path) -> Iterator[str]:
    record = json.loads(stem.with_suffix(".json").read_text("utf-8"))
    stages = {name: vx.decode(asset["code"]).values.get("shape.stage") for name, asset in record["assets"].items()}
    trees = sum(stages[one["asset"]] in ("sapling", "young", "mature", "ancient") for one in record["placements"])
    yield f"| Living trees | {trees:,} |"
    yield f"| Placements | {len(record['placements']):,} |"
    yield f"| The `.glb` | {stem.with_suffix('.glb').stat().st_size / 2**20:.0f} MB |"


def seconds_of_oak() -> float:
    """Give the CPU time of one native oak, just now."""
    vx.generate("oak", seed=_OAKS_TIMED + 1)
    start = time.process_time()
    for seed in range(1, _OAKS_TIMED + 1):
        vx.generate("oak", seed=seed)
    return (time.process_time() - start) / _OAKS_TIMED


def _frames(scene: Path) -> Iterator[str]:
    try:
        frames = stand_in(scene, [View(_SIDE / 2, _SIDE / 2, heading) for heading in _HEADINGS], (320, 180))
    except MissingEngineError as error:
        yield f"| A frame in Godot | not measured: {error} |"
        return
    yield f"| Triangles in view in Godot | {max(frame.seen.triangles for frame in frames):,} |"
    yield f"| Draw calls in view | {max(frame.seen.calls for frame in frames)} |"
    yield f"| Further triangles for the sun's shadows | {max(frame.shadows.triangles for frame in frames):,} |"
