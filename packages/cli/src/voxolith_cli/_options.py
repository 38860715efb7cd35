"""The options that more than one subcommand has, apart from those of files and pictures."""

import os
from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path

import voxolith_engine as vx

from . import _words

NAMES = "a preset, a generator's id, a species file (.toml) or a share code"


def is_species_file(name: str) -> bool:
    """Tell whether a name stands for a species file."""
    return name.strip().lower().endswith(".toml")


def holds_seed(name: str) -> bool:
    """Tell a share code from the other names, which leave the seed open."""
    return not (vx.find_preset(name) or is_species_file(name))


def distinct(paths: Iterable[str]) -> list[str]:
    """List the paths that were typed, without those that only spell an earlier one in another way."""
    firsts: dict[tuple[str, str], str] = {}
    for path in paths:
        firsts.setdefault((os.path.realpath(Path(path).parent), Path(path).name), path)
    return list(firsts.values())


def add_name(parser: ArgumentParser) -> None:
    """Add NAME as one or more words, so that `fly agaric` and a code that wrapped need no quotes."""
    parser.add_argument("name", nargs="+", metavar="NAME", help=NAMES)


def add_height(parser: ArgumentParser) -> None:
    """Add `--height`. The engine reads and checks its text."""
    parser.add_argument("--height", metavar="METRES|life", help="how tall the model is; life is its size in nature")


def add_scale(parser: ArgumentParser) -> None:
    """Add `--scale`."""
    parser.add_argument(
        "--scale",
        type=_words.number,
        metavar="N",
        help="voxels per metre, whole or not (default: the native grid, which has 10 unless there is a height)",
    )


def add_values(parser: ArgumentParser) -> None:
    """Add `--set`."""
    parser.add_argument(
        "--set",
        type=_words.assignment,
        action="append",
        default=[],
        dest="values",
        metavar="PATH=VALUE",
        help="change a parameter (voxolith describe NAME lists them); may be repeated",
    )


def add_memory_budget(parser: ArgumentParser) -> None:
    """Add `--memory-budget`."""
    parser.add_argument(
        "--memory-budget",
        type=_words.memory,
        default=vx.DEFAULT_MEMORY_BUDGET,
        metavar="SIZE",
        help=f"refuse a model that would take more than this (default: {vx.DEFAULT_MEMORY_BUDGET >> 30}GB)",
    )


def add_colors(parser: ArgumentParser) -> None:
    """Add `--color`."""
    parser.add_argument(
        "--color",
        type=_words.assignment,
        action="append",
        default=[],
        dest="colors",
        metavar="ROLE=#RRGGBB",
        help="give a role another colour; may be repeated",
    )


def add_solid(parser: ArgumentParser) -> None:
    """Add `--solid`."""
    parser.add_argument("--solid", action="store_true", help="fill a refined model, which is otherwise a hollow shell")


def add_json(parser: ArgumentParser) -> None:
    """Add `--json`."""
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
