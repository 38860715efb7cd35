"""`voxolith convert`: a model file, written in other formats."""

from argparse import ArgumentParser, Namespace

import voxolith_engine as vx
import voxolith_formats as formats

from .. import _words
from .._console import Console
from .._options import (
    add_common,
)
from .._outputs import Outputs, add_output_options
from .._summary import report_entity


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the subcommand's arguments."""
    parser.add_argument("input", metavar="IN", help=f"the file to read ({', '.join(formats.READ_SUFFIXES)})")
    parser.add_argument(
        "--scale",
        type=_words.number,
        metavar="N",
        help="say that N of the file's voxels make a metre (default: what the file records, or else 10)",
    )
    add_common(parser, "--color", "--solid", "--memory-budget", "--json")
    add_output_options(parser, required=True)


def run(args: Namespace, console: Console) -> None:
    """Check the request as far as it can be without the file, then read and write."""
    colors, outputs = {role: vx.rgb(color) for role, color in args.colors}, Outputs(args)
    vx.note_input(args.input)
    outputs.check()
    entity = formats.load(args.input, voxels_per_metre=args.scale, memory_budget=args.memory_budget)
    entity = entity.with_colors(colors)
    outputs.check(entity.model.roles)
    if args.solid:
        entity = formats.fill_solid(entity, memory_budget=args.memory_budget)
    report_entity(entity, outputs.write(entity, console), console, as_json=args.json)
