"""What a user waits for, beside the last release: whole commands, from empty caches and from full ones."""

import statistics
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from .timing import release_path, run_python, seconds

_KIT = 'formats = ["vox"]\n[[asset]]\nname = "boulder"\nseeds = 300\n'
_OAK = "generate oak --seed 42 -o {}/oak.png"
_WOOD = "scatter temperate-forest --seed 7 --season autumn -o {0}/wood.tscn"


class _Wait(NamedTuple):
    label: str
    command: str
    rounds: int = 1


# The waits of one list share their caches, which are empty for the first.
_VISITS = (
    (_Wait("The first `generate oak -o oak.png`, which compiles", _OAK), _Wait("The same, once compiled", _OAK, 9)),
    (
        _Wait("A hectare of autumn wood as `.tscn` and `.png`, from empty caches", _WOOD + " -o {0}/wood.png"),
        _Wait("The tile beside it, as `.tscn`", _WOOD + " --origin 100,0"),
        _Wait("`bake` of 300 boulders as `.vox`", "bake {0}/kit.toml -o {0}/kit"),
    ),
)


def waiting_table() -> Iterator[str]:
    """Time whole commands by the clock on the wall, and give the lines of a Markdown table."""
    yield "| Wait | Seconds | Over the last release's |"
    yield "|---|--:|--:|"
    for waits in _VISITS:
        with tempfile.TemporaryDirectory() as ours, tempfile.TemporaryDirectory() as theirs:
            today, release = _Desk(ours, ""), _Desk(theirs, release_path())
            for label, command, rounds in waits:
                times = [(today.wait_for(command), release.wait_for(command)) for _ in range(rounds)]
                ratio = statistics.median(now / then for now, then in times)
                yield f"| {label} | {statistics.median(now for now, _ in times):.1f} | {ratio:.2f} |"


class _Desk:
    """A folder to work in, with caches of its own."""

    def __init__(self, folder: str, python_path: str) -> None:
        caches = {"NUMBA_CACHE_DIR": f"{folder}/kernels", "VOXOLITH_STORE": f"{folder}/store"}
        self._folder, self._python = folder, partial(run_python, PYTHONPATH=python_path, **caches)
        Path(folder, "kit.toml").write_text(_KIT, encoding="utf-8")

    def wait_for(self, command: str) -> float:
        words = [word.format(self._folder) for word in command.split()]
        return seconds(lambda: self._python("-m", "voxolith_cli", *words))
