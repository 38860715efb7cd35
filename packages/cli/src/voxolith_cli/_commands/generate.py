"""`voxolith generate`: one model, and its files."""

from argparse import ArgumentParser, Namespace

import voxolith_engine as vx
import voxolith_formats as formats

from .._console import Console
from .._first_run import compiling_ahead
from .._options import (
    MODEL,
    add_common,
)
from .._outputs import Outputs, add_output_options
from .._picture import is_picture
from .._summary import report_entity


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the subcommand's arguments."""
    add_common(parser, "name", *MODEL, "--solid", "--json")
    add_output_options(parser, required=False)


def run(args: Namespace, console: Console) -> None:
    """Check the whole request, then generate and write."""
    colors, outputs = dict(args.colors), Outputs(args)
    state = vx.resolve(" ".join(args.name), seed=args.seed, values=dict(args.values), height=args.height)
    if state.height is None and args.game:  # it was stored without one
        state = vx.resolve(state, height="life")
    vx.check_scale(vx.discover().generators[state.generator], args.scale, state)
    outputs.check(vx.recolor(vx.roles_of(state), colors))

    with compiling_ahead(console.show_progress, ["grids", "renderer"], wait=any(map(is_picture, outputs.paths))):
        entity = vx.generate(state, voxels_per_metre=args.scale, memory_budget=args.memory_budget).with_colors(colors)
    if args.solid:
        entity = formats.fill_solid(entity, memory_budget=args.memory_budget)
    console.check_interrupt()
    report_entity(
        entity, outputs.write(entity, console), console, as_json=args.json, values=state.values, height=state.height
    )
