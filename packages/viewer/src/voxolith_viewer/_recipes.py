"""A design in words that make it again: a command line, or a species file."""

import os
import shlex
import subprocess
from collections.abc import Sequence
from dataclasses import replace

import voxolith_engine as vx

from ._address import number_text
from ._design import Biome, Generated
from ._individual import individual_line
from ._pictures import View


def command_line(design: Generated | Biome, options: Sequence[str], file_name: str) -> str:
    """Give the command that writes a design's file, quoted for this machine's shell."""
    if isinstance(design, Biome):
        area = f"{design.side}x{design.side}"
        words = ["scatter", design.name, "--seed", str(design.seed), "--area", area, "--season", design.season]
    else:
        scale = ["--scale", number_text(design.scale)] if design.scale else []
        colors = [word for role, color in design.colors.items() for word in ("--color", f"{role}={color}")]
        words = ["generate", design.code, *scale, *colors]
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join(["voxolith", *words, *options, "-o", file_name])


def picture_flags(view: View) -> list[str]:
    """Give the options with which the command draws a view."""
    options = dict(view)
    flags = ["--size", f"{options.pop('width')}x{options.pop('height')}"]
    for name, value in options.items():
        flags += [f"--{name}", ",".join(map(number_text, value if isinstance(value, tuple) else [value]))]
    return flags


def species_file(design: Generated) -> str:
    """Write a species with a design's values, height and colours, and say which individual it was."""
    return _species(design) + individual_line(design.state.seed, number_text(design.scale) if design.scale else None)


def _species(design: Generated) -> str:
    if not design.colors:
        return vx.species_toml(design.state)
    table = dict(design.state.species or {})
    table["colors"] = {**table.get("colors", {}), **design.colors}
    # A season's colours win over the others, and on the page a picked colour lasts through every season.
    seasons = dict(table.get("seasons", {}))
    for season, look in vx.find_species(design.state).seasons.items():
        if picked := {role: color for role, color in design.colors.items() if role in look.colors}:
            own = seasons.get(season, {})
            seasons[season] = {**own, "colors": {**own.get("colors", {}), **picked}}
    return vx.species_toml(replace(design.state, species={**table, "seasons": seasons}))
