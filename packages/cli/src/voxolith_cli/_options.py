"""The options that more than one subcommand has, apart from those of files and pictures."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import voxolith_engine as vx

from . import _words

NAMES = "a preset, a generator's id, a species file (.toml) or a share code"
MODEL = ("--seed", "--height", "--scale", "--set", "--color", "--memory-budget")
"""The options that choose one model of a name."""

Options = dict[str, dict[str, Any]]
"""The keywords of `add_argument`, by flag."""

_ASSIGNMENTS = {"type": _words.assignment, "action": "append", "default": []}
_COMMON: Options = {
    # One or more words, so that `fly agaric` and a code that wrapped need no quotes.
    "name": {"nargs": "+", "metavar": "NAME", "help": NAMES},
    "--seed": {"type": _words.whole, "metavar": "N", "help": "which individual (default: a random one)"},
    "--height": {
        "metavar": "METRES|life|design",
        "help": "how tall the model is: by default life, its size in nature; design is ten design units to a metre",
    },
    "--scale": {
        "type": _words.number,
        "metavar": "N",
        "help": "voxels per metre, whole or not (default: the native grid, with a voxel to a design unit)",
    },
    "--set": {
        **_ASSIGNMENTS,
        "dest": "values",
        "metavar": "PATH=VALUE",
        "help": "change a parameter (voxolith describe NAME lists them); may be repeated",
    },
    "--color": {
        **_ASSIGNMENTS,
        "dest": "colors",
        "metavar": "ROLE=#RRGGBB",
        "help": "give a role another colour; may be repeated",
    },
    "--memory-budget": {
        "type": _words.memory,
        "default": vx.DEFAULT_MEMORY_BUDGET,
        "metavar": "SIZE",
        "help": f"refuse a model that would take more than this (default: {vx.DEFAULT_MEMORY_BUDGET >> 30}GB)",
    },
    "--solid": {"action": "store_true", "help": "fill a refined model, which is otherwise a hollow shell"},
    "--json": {"action": "store_true", "help": "print the result as JSON"},
}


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


def add_common(parser: ArgumentParser, *names: str) -> None:
    """Add arguments that mean the same in every subcommand."""
    for name in names:
        parser.add_argument(name, **_COMMON[name])


def add_output(parser: ArgumentParser, metavar: str, meaning: str, *, required: bool = True) -> None:
    """Add `-o`, whose paths are listed in `outputs`."""
    parser.add_argument(
        "-o", "--output", action="append", default=[], required=required, dest="outputs", metavar=metavar, help=meaning
    )


def add_options(parser: ArgumentParser, title: str, options: Options) -> None:
    """Add a group of options that stand for some function's keywords. It holds their defaults."""
    group = parser.add_argument_group(title)
    for flag, settings in options.items():
        group.add_argument(flag, dest=keyword_of(flag), default=None, **settings)


def given_options(args: Namespace, flags: Iterable[str]) -> dict[str, Any]:
    """Give the values of those of `flags` that were typed, by keyword."""
    return {name: getattr(args, name) for name in map(keyword_of, flags) if getattr(args, name) is not None}


def keyword_of(flag: str) -> str:
    """Give the keyword that an option stands for: `merge_faces` for `--no-merge-faces`."""
    return flag.removeprefix("--").removeprefix("no-").replace("-", "_")
