"""A design in words that make it again: a command line, a species file or a scene file."""

import os
import re
import shlex
import subprocess
from collections.abc import Sequence
from dataclasses import replace

import voxolith_engine as vx
from voxolith_scatter import biome_toml

from ._address import number_text
from ._design import Generated, Land
from ._individual import individual_line
from ._pictures import View

_SEASON_LINE = re.compile(r"^season = .*\n", re.MULTILINE)


def command_line(design: Generated | Land, options: Sequence[str]) -> str:
    """Give the command that makes a design, with the options that say what to write."""
    if isinstance(design, Land):
        side = ["--map-size" if design.kind == "world" else "--area", f"{design.side}x{design.side}"]
        words = ["scatter", design.name, "--seed", str(design.seed), *side, "--season", design.season]
    else:
        scale = ["--scale", number_text(design.scale)] if design.scale else []
        colors = [word for role, color in design.colors.items() for word in ("--color", f"{role}={color}")]
        words = ["generate", design.code, *scale, *colors]
    return _quoted([*words, *options])


def scene_file(land: Land) -> str:
    """Write a land's own file with its season, and a world's with its size."""
    size = f"map_size = [{land.side}, {land.side}]\n" if land.kind == "world" else ""
    head, bracket, tables = biome_toml(land.name).partition("\n[")  # a layer may have a season of its own
    return f'season = "{land.season}"\n{size}' + _SEASON_LINE.sub("", head) + bracket + tables


def scene_command(land: Land, file_name: str) -> str:
    """Give the command that makes a land again from its scene file, which holds no seed and no tile."""
    area = ["--area", f"{land.side}x{land.side}"] if land.kind == "biome" else []
    return _quoted(["scatter", file_name, "--seed", str(land.seed), *area, "--web", "site"])


def _quoted(words: Sequence[str]) -> str:
    """Give a command as this machine's shell takes it."""
    return (subprocess.list2cmdline if os.name == "nt" else shlex.join)(["voxolith", *words])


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
