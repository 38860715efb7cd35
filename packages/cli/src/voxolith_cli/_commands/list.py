"""`voxolith list`: the installed generators."""

from argparse import ArgumentParser, Namespace
from typing import Any

import voxolith_engine as vx

from .._console import Console
from .._options import add_json
from .._summary import generator_fields, species_fields


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the subcommand's arguments."""
    add_json(parser)


def run(args: Namespace, console: Console) -> None:
    """Print every generator. One that could not be loaded is named in a warning."""
    generators = vx.generators().values()
    if not generators:
        console.note("No generator is installed. Install one, such as voxolith-gen-rock, beside this command.")
    if args.json:
        console.say_json(
            [generator_fields(generator) | {"species": _species_of(generator)} for generator in generators]
        )
        return
    for generator in generators:
        console.say(f"{generator.id} {generator.version}: {generator.description}")
        console.say(f"    {', '.join(generator.presets)}")


def _species_of(generator: vx.Generator[Any]) -> list[dict[str, Any]]:
    return [species_fields(vx.State(generator.id, preset, 1, {})) for preset in generator.presets]
