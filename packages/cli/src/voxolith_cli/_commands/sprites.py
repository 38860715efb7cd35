"""`voxolith sprites`: one model from several directions, as a sprite sheet and the JSON that describes it."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import voxolith_engine as vx
import voxolith_formats as formats

from .. import _words
from .._console import Console
from .._options import NAMES, add_colors, add_height, add_json, add_memory_budget, add_scale, add_values
from .._picture import LIGHT_OPTIONS, ONE_VOXEL, SUFFIX, add_options, given_options, is_picture, write_picture
from .._summary import report_entity

if TYPE_CHECKING:
    from voxolith_genkit.preview import SpriteSheet

# Each is kept under the name of its keyword in `sprite_sheet`, which holds the defaults.
_OPTIONS: dict[str, dict[str, Any]] = {
    "--directions": {"type": _words.whole, "metavar": "N", "help": "views, evenly round the model (default: 8)"},
    "--pixels-per-metre": {"type": _words.number, "metavar": "N", "help": "(default: one pixel for each voxel)"},
    "--yaw": {"type": _words.number, "metavar": "DEG", "help": "where the first view is from (default: 0, from +z)"},
    "--pitch": {"type": _words.number, "metavar": "DEG", "help": "0 from the side, 90 from above (default: 30)"},
    "--columns": {"type": _words.whole, "metavar": "N", "help": "frames in a row (default: as many as fit)"},
    "--palette": {"metavar": "FILE", "help": "use only the colours of a .gpl, .hex or .png palette"},
    **LIGHT_OPTIONS,
}


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the subcommand's arguments."""
    files = ", ".join(formats.READ_SUFFIXES)
    parser.add_argument("name", nargs="+", metavar="NAME", help=f"{NAMES}; or a model file ({files})")
    parser.add_argument("--seed", type=_words.whole, metavar="N", help="which individual (default: a random one)")
    add_height(parser)
    add_scale(parser)
    add_values(parser)
    add_colors(parser)
    add_memory_budget(parser)
    add_json(parser)
    parser.add_argument(
        "-o",
        "--output",
        action="append",
        required=True,
        dest="outputs",
        metavar=f"FILE{SUFFIX}",
        help="the sheet to write; its frames are listed in FILE.json",
    )
    add_options(parser, "sprites", _OPTIONS)


def run(args: Namespace, console: Console) -> None:
    """Check the whole request, then make the model, draw it and write."""
    name, options = " ".join(args.name), given_options(args, _OPTIONS)
    for path in args.outputs:
        _check_output(path, args.palette)
    if args.pixels_per_metre is not None and args.pixels_per_metre <= 0:
        raise vx.VoxolithError(f"--pixels-per-metre must be above 0, not {args.pixels_per_metre:g}.")
    if args.palette is not None:
        options["palette"] = formats.read_palette(args.palette)
    from voxolith_genkit.preview import sprite_sheet

    sprite_sheet(ONE_VOXEL, **options | {"pixels_per_metre": None})  # refuses a wrong option before a long build
    entity = _load(name, args) if Path(name).suffix.lower() in formats.READ_SUFFIXES else _generate(name, args)
    sheet = sprite_sheet(entity, **options)
    console.check_interrupt()
    written = [file for path in dict.fromkeys(args.outputs) for file in _write(sheet, entity, path)]
    report_entity(entity, written, console, as_json=args.json)


def _check_output(path: str, palette: str | None) -> None:
    if not is_picture(path):
        raise vx.VoxolithError(f"Cannot write {path}: a sprite sheet's suffix must be {SUFFIX}.")
    vx.check_writable(path)
    vx.check_writable(_index_of(path))
    if palette and Path(path).exists() and Path(palette).exists() and Path(path).samefile(palette):
        raise vx.VoxolithError(f"Cannot write {path}: it is the palette. Choose another name.")


def _load(path: str, args: Namespace) -> vx.Entity:
    if args.seed is not None or args.height is not None or args.values:
        raise vx.VoxolithError(f"--seed, --height and --set are for a model that is generated, not for {path}.")
    entity = formats.load(path, voxels_per_metre=args.scale, memory_budget=args.memory_budget)
    return entity.with_colors(dict(args.colors))


def _generate(name: str, args: Namespace) -> vx.Entity:
    state = vx.resolve(name, seed=args.seed, values=dict(args.values), height=args.height)
    vx.recolor(vx.roles_of(state), dict(args.colors))
    entity = vx.generate(state, voxels_per_metre=args.scale, memory_budget=args.memory_budget)
    return entity.with_colors(dict(args.colors))


def _write(sheet: "SpriteSheet", entity: vx.Entity, path: str) -> tuple[str, str]:
    """Write both files. Neither takes its place until both are whole."""
    index = {
        "image": Path(path).name,
        "size": sheet.image.size,
        "id": entity.id,
        "code": entity.code,
        "pixels_per_metre": sheet.pixels_per_metre,
        "pitch": sheet.pitch,
        "frames": [frame._asdict() for frame in sheet.frames],
    }
    with vx.write_whole(_index_of(path)) as text:
        text.write(json.dumps(index, indent=2).encode() + b"\n")
        text.flush()
        write_picture(sheet.image, path)
    return path, _index_of(path)


def _index_of(path: str) -> str:
    return str(Path(path).with_suffix(".json"))
