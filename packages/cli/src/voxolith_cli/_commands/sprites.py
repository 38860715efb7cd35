"""`voxolith sprites`: one model from several directions, as a sprite sheet and the JSON that describes it."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import voxolith_engine as vx
import voxolith_formats as formats

from .. import _words
from .._console import Console
from .._options import (
    MODEL,
    NAMES,
    Options,
    add_common,
    add_options,
    add_output,
    distinct,
    given_options,
)
from .._picture import LIGHT_OPTIONS, ONE_VOXEL, SUFFIX, check_pictures, write_picture
from .._sprite_index import index_of, index_text, is_index
from .._summary import report_entity

# Each is kept under the name of its keyword in `sprite_sheet`, which holds the defaults.
_OPTIONS: Options = {
    "--directions": {"type": _words.whole, "metavar": "N", "help": "views, evenly round the model (default: 8)"},
    "--pixels-per-metre": {"type": _words.number, "metavar": "N", "help": "(default: one pixel for each voxel)"},
    "--yaw": {"type": _words.number, "metavar": "DEG", "help": "where the first view is from (default: 0, from +z)"},
    "--pitch": {"type": _words.number, "metavar": "DEG", "help": "0 from the side, 90 from above (default: 30)"},
    "--columns": {"type": _words.whole, "metavar": "N", "help": "frames in a row (default: as many as fit)"},
    "--palette": {"metavar": "FILE", "help": "use only the colours of a .gpl, .hex, .pal, .png or .txt palette"},
    **LIGHT_OPTIONS,
}


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the subcommand's arguments."""
    files = ", ".join(formats.READ_SUFFIXES)
    parser.add_argument("name", nargs="+", metavar="NAME", help=f"{NAMES}; or a model file ({files})")
    add_common(parser, *MODEL, "--json")
    add_output(parser, f"FILE{SUFFIX}", "the sheet to write; its frames are listed in FILE.json")
    add_options(parser, "sprites", _OPTIONS)


def run(args: Namespace, console: Console) -> None:
    """Check the whole request, then make the model, draw it and write."""
    name, options, paths = " ".join(args.name), given_options(args, _OPTIONS), distinct(args.outputs)
    if args.pixels_per_metre is not None and args.pixels_per_metre <= 0:
        raise vx.VoxolithError(f"--pixels-per-metre must be above 0, not {args.pixels_per_metre:g}.")
    if args.palette is not None:
        options["palette"] = formats.read_palette(args.palette)
    check_pictures(paths, "a sprite sheet")
    for path in paths:
        vx.check_writable(index_of(path), is_ours=is_index)
    from voxolith_genkit.preview import sprite_sheet

    sprite_sheet(ONE_VOXEL, **options | {"pixels_per_metre": None})  # refuses a wrong option before a long build
    entity = _load(name, args) if Path(name).suffix.lower() in formats.READ_SUFFIXES else _generate(name, args)
    sheet = sprite_sheet(entity, **options)
    console.check_interrupt()
    with vx.write_together() as files:
        for path in paths:
            write_picture(sheet.image, path)
            with files.open(index_of(path), is_ours=is_index) as file:
                file.write(index_text(sheet, entity, path))
    report_entity(entity, [str(file) for path in paths for file in (path, index_of(path))], console, as_json=args.json)


def _load(path: str, args: Namespace) -> vx.Entity:
    if args.seed is not None or args.height is not None or args.values:
        raise vx.VoxolithError(f"--seed, --height and --set are for a model that is generated, not for {path}.")
    entity = formats.load(path, voxels_per_metre=args.scale, memory_budget=args.memory_budget)
    return formats.without_extras(entity, SUFFIX).with_colors(dict(args.colors))


def _generate(name: str, args: Namespace) -> vx.Entity:
    state = vx.resolve(name, seed=args.seed, values=dict(args.values), height=args.height)
    vx.recolor(vx.roles_of(state), dict(args.colors))
    entity = vx.generate(state, voxels_per_metre=args.scale, memory_budget=args.memory_budget)
    return entity.with_colors(dict(args.colors))
