"""`voxolith describe`: a generator's parameters and roles, with the values of a preset, a species or a code."""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from typing import Any

import voxolith_engine as vx

from .._console import Console
from .._options import (
    add_common,
    holds_seed,
)
from .._summary import generator_fields, height_text, role_fields, species_fields, value_text

# A longer list of options goes after the help, or it would push every row's help to the right.
_WIDEST_RANGE = 16


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the subcommand's arguments."""
    add_common(parser, "name", "--height", "--set", "--json")
    parser.add_argument("--toml", action="store_true", help="print a whole species file, to save and change")


def run(args: Namespace, console: Console) -> None:
    """Print all that can be known of a name without generating."""
    if args.json and args.toml:
        raise vx.VoxolithError("Choose one of --json and --toml.")
    name = " ".join(args.name)
    state = vx.resolve(name, values=dict(args.values), height=args.height)
    generator, seed = vx.discover().generators[state.generator], state.seed if holds_seed(name) else None
    if args.toml:
        console.say(*vx.species_toml(state).removesuffix("\n").split("\n"))
    elif args.json:
        console.say_json(generator_fields(generator) | _fields(generator, state, seed))
    else:
        _say_heading(generator, state, seed, console)
        _say_parameters(generator, state, console)
        console.say("", "Roles, with their colours here (--color ROLE=#RRGGBB)")
        console.say_table([(role.id, vx.hex_color(role.color), role.name) for role in vx.roles_of(state)], "  ")


def _fields(generator: vx.Generator[Any], state: vx.State, seed: int | None) -> dict[str, Any]:
    return {
        "preset": state.preset,
        "seed": seed,
        "height": state.height,
        "species": species_fields(state),
        "params": [{**asdict(spec), "value": state.values[spec.path]} for spec in generator.params],
        "roles": [role_fields(role) for role in vx.roles_of(state)],
    }


def _say_heading(generator: vx.Generator[Any], state: vx.State, seed: int | None, console: Console) -> None:
    console.say(f"{generator.id} {generator.version}: {generator.description}", "")
    species = species_fields(state)
    rows = [
        ("species", species["name"]) if state.species else ("preset", state.preset),
        ("about", species["description"]),
        ("tags", ", ".join(species["tags"])),
        ("seed", seed),
        ("height", state.height and height_text(state.height)),
        ("life size", f"{species['life_unit']:g} m to a design unit, which is one voxel of the native grid"),
        ("presets", ", ".join(generator.presets)),
    ]
    console.say_table([row for row in rows if row[1]])


def _say_parameters(generator: vx.Generator[Any], state: vx.State, console: Console) -> None:
    console.say("", "Parameters, with their values here (--set PATH=VALUE)")
    rows = []
    for spec in generator.params:
        legal, meaning = spec.range_text, ": ".join(filter(None, [spec.label, spec.help]))
        if len(legal) > _WIDEST_RANGE:
            legal, meaning = "a choice", f"{meaning} ({legal})"
        rows.append((spec.path, value_text(state.values[spec.path]), legal, meaning))
    console.say_table(rows, "  ")
