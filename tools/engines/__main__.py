"""Measure the table of docs/games.md in three.js, or draw its picture in Godot."""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import voxolith_engine as vx

from . import MissingEngineError
from .costs import costs_table
from .glade import draw_glade
from .three import open_three

_PAGE = Path(__file__).parents[2] / "docs/games.md"
_PICTURE, _WEBP_QUALITY = _PAGE.parent / "images/godot.webp", 80
_TABLE = re.compile(r"^\| Model \| Triangles .*\n(?:\|.*\n)*", re.MULTILINE)
_MODELS = [("oak", 10), ("oak", 5), *((name, None) for name in ("spruce", "bush", "boulder", "grass"))]


def main() -> None:
    """Do the job that was asked for."""
    parser = argparse.ArgumentParser(prog="python -m tools.engines", description=__doc__)
    jobs = parser.add_subparsers(dest="job", required=True)
    jobs.add_parser("picture", help="draw the picture again")
    costs = jobs.add_parser("costs", help="rewrite the table")
    costs.add_argument("presets", nargs="*", metavar="PRESET", help="only print the table, for these")
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        try:
            if arguments.job == "picture":
                draw_glade(Path(scratch)).save(_PICTURE, quality=_WEBP_QUALITY, method=6)
            elif arguments.presets:
                _measure([(name, None) for name in arguments.presets], Path(scratch))
            else:
                table = _measure(_MODELS, Path(scratch))
                _PAGE.write_text(_TABLE.sub(table, _PAGE.read_text("utf-8")), "utf-8")
        except (MissingEngineError, vx.VoxolithError) as error:
            parser.error(str(error))


def _measure(models: Sequence[tuple[str, float | None]], scratch: Path) -> str:
    """Give the table, and print each line as it is ready."""
    table = ""
    with open_three() as three:
        for line in costs_table(models, three, scratch):
            print(line, flush=True)
            table += f"{line}\n"
    return table


if __name__ == "__main__":
    main()
