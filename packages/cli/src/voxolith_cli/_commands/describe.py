"""`voxolith describe`: a generator's parameters and roles, with the values of a preset or a share code."""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from typing import Any

import voxolith_engine as vx

from .._console import Console
from .._options import add_json, add_name
from .._summary import generator_fields, role_fields, value_text

# A longer list of options goes after the help, or it would push every row's help to the right.
_WIDEST_RANGE = 16


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the subcommand's arguments."""
    add_name(parser)
    add_json(parser)


def run(args: Namespace, console: Console) -> None:
    """Print all that can be known of a name without generating."""
    name = " ".join(args.name)
    state = vx.resolve(name)
    generator = vx.discover().generators[state.generator]
    seed = None if vx.find_preset(name) else state.seed  # only a code holds one
    if args.json:
        params = [{**asdict(spec), "value": state.values[spec.path]} for spec in generator.params]
        roles = [role_fields(role) for role in generator.roles]
        fields = {"preset": state.preset, "seed": seed, "params": params, "roles": roles}
        console.say_json(generator_fields(generator) | fields)
        return
    _say_heading(generator, state.preset, seed, console)
    _say_parameters(generator, state, console)
    console.say("\nRoles, with default colours (--color ROLE=#RRGGBB)")
    console.say_table([(role.id, vx.hex_color(role.color), role.name) for role in generator.roles], "  ")


def _say_heading(generator: vx.Generator[Any], preset: str, seed: int | None, console: Console) -> None:
    console.say(f"{generator.id} {generator.version}: {generator.description}\n")
    scales = sorted((*vx.COARSE_SCALES, *generator.scales))
    rows = [
        ("preset", preset),
        ("seed", seed),
        ("presets", ", ".join(generator.presets)),
        ("scales", f"{', '.join(map(str, scales))} voxels per metre"),
    ]
    console.say_table([row for row in rows if row[1] is not None])


def _say_parameters(generator: vx.Generator[Any], state: vx.State, console: Console) -> None:
    console.say("\nParameters, with their values here (--set PATH=VALUE)")
    rows = []
    for spec in generator.params:
        legal, meaning = spec.range_text, ": ".join(filter(None, [spec.label, spec.help]))
        if len(legal) > _WIDEST_RANGE:
            legal, meaning = "a choice", f"{meaning} ({legal})"
        rows.append((spec.path, value_text(state.values[spec.path]), legal, meaning))
    console.say_table(rows, "  ")
