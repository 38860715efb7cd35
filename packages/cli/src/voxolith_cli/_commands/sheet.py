"""`voxolith sheet`: many models in one picture."""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

import voxolith_engine as vx

from .. import _words
from .._console import Console
from .._options import (
    NAMES,
    add_common,
    add_output,
    distinct,
)
from .._picture import SUFFIX, Camera, add_picture_options, check_pictures, write_picture
from .._plan import Cell, Plan, plan_sheet

if TYPE_CHECKING:
    from PIL.Image import Image

_CELL_SIDE = 400
# Pillow warns of a larger picture when it opens one, and many viewers give up.
_MAX_PIXELS = 80_000_000


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the subcommand's arguments."""
    parser.add_argument("names", nargs="+", metavar="NAME", help=f"each is {NAMES}")
    parser.add_argument(
        "--seeds",
        "--seed",
        type=_words.ranges,
        action="extend",
        metavar="1-6",
        help="a picture for each, as in 1-6 or 3,7,9 (default: 1, or a code's own)",
    )
    parser.add_argument(
        "--vary",
        type=_words.assignment,
        action="append",
        default=[],
        metavar="PATH=A,B,C",
        help="a picture for each value of a parameter; may be repeated",
    )
    parser.add_argument(
        "--scale",
        "--scales",
        type=_words.numbers,
        action="extend",
        dest="scales",
        metavar="10,50",
        help="a picture for each number of voxels per metre (default: the native grid)",
    )
    add_common(parser, "--height", "--set", "--color", "--memory-budget")
    parser.add_argument("--columns", type=_words.whole, metavar="N", help="pictures in a row")
    parser.add_argument("--title", help="the heading (default: what all the pictures have in common)")
    add_output(parser, f"FILE{SUFFIX}", "the picture to write; may be repeated")
    add_picture_options(parser, "each picture")


def run(args: Namespace, console: Console) -> None:
    """Check every cell, then draw them one model at a time."""
    plan = plan_sheet(args.names, args.seeds, args.values, args.vary, args.scales, args.height)
    camera = Camera(args)
    _check(plan, camera, args)
    from voxolith_genkit.preview import contact_sheet, frame_size

    size = camera.size or frame_size((vx.generate(state) for state in plan.samples), _CELL_SIDE)
    pictures = []
    for number, cell in enumerate(plan.cells, 1):
        console.heading = f"picture {number} of {len(plan.cells)}"
        pictures.append((_draw(cell, camera, size, args), cell.label))
    title = plan.title if args.title is None else args.title
    sheet = contact_sheet(pictures, columns=args.columns or plan.columns, title=title)
    console.check_interrupt()
    with vx.write_together():
        for path in (paths := distinct(args.outputs)):
            write_picture(sheet, path)
    console.say(*(f"wrote {path}" for path in paths))


def _check(plan: Plan, camera: Camera, args: Namespace) -> None:
    check_pictures(args.outputs, "a sheet")
    if args.columns is not None and not 1 <= args.columns <= 1000:
        raise vx.VoxolithError(f"--columns must be from 1 to 1000, not {args.columns}.")
    for state in plan.samples:
        vx.recolor(vx.discover().generators[state.generator].roles, dict(args.colors))
    camera.check()
    if camera.size and (pixels := len(plan.cells) * camera.size[0] * camera.size[1]) > _MAX_PIXELS:
        raise vx.VoxolithError(
            f"This sheet would have {pixels:,} pixels, over the limit of {_MAX_PIXELS:,}. "
            "Choose a smaller --size or fewer pictures."
        )


def _draw(cell: Cell, camera: Camera, size: tuple[int, int], args: Namespace) -> "Image":
    """Generate and draw one cell. Its model is dropped on return, before the next is made."""
    entity = vx.generate(cell.state, voxels_per_metre=cell.scale, memory_budget=args.memory_budget)
    return camera.draw(entity.model.with_colors(dict(args.colors)), size)
