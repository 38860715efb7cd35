"""`voxolith scatter`: a whole landscape."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path

import voxolith_engine as vx
from voxolith_bake import keep_workers
from voxolith_scatter import BIOMES, SUFFIXES, WORLDS, biome_toml, check_outputs, scatter

from .. import _words
from .._console import Console
from .._first_run import Job, compiling_ahead
from .._options import distinct
from .._picture import NO_OCCLUSION, Camera, add_picture_options, is_picture

_EXAMPLES = f"""worlds:
  {", ".join(WORLDS)}
biomes:
  {", ".join(BIOMES)}

examples:
  voxolith scatter valley --seed 7 --godot game
  voxolith scatter island --seed 7 --web site
  voxolith scatter valley --seed 7 -o valley.png
  voxolith scatter valley --seed 7 --origin 431,277 --area 61x47 -o part.vox
  voxolith scatter temperate-forest --seed 7 -o wood.tscn -o wood.png
  voxolith scatter temperate-forest --seed 7 --origin 100,0 -o east.tscn
  voxolith scatter meadow --toml > my-meadow.toml"""

_MESHED = {".tscn", ".glb"}
_OPTIONS = (
    *("seed", "area", "origin", "season", "relief", "heights", "encoding"),
    *("mask", "map_size", "map_origin", "palette", "occlusion", "jobs", "scheduler"),
)


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the subcommand's arguments."""
    parser.epilog = _EXAMPLES
    add = parser.add_argument
    add("scene", nargs="+", metavar="NAME|SCENE.toml", help="a world, a biome, or a scene file of your own")
    formats = f"a file to write ({', '.join(SUFFIXES)}); may be repeated"
    add("-o", "--output", action="append", default=[], dest="files", metavar="FILE", help=formats)
    add("--godot", metavar="DIR", help="write a Godot project in which to walk through it")
    add("--web", metavar="DIR", help="write a web page that does the same")
    add("--seed", type=_words.whole, metavar="N", help="which world (default: a random one)")
    add("--area", type=_words.pair, metavar="WxD", help="in whole metres (default: a world's map, or 100x100)")
    add("--origin", type=_words.pair, default=(0, 0), metavar="X,Z", help="where the tile begins (default: 0,0)")
    add("--season", help="spring, summer, autumn or winter (default: the scene's)")
    add("--ground", dest="land", metavar="terrain|flat|none|FILE", help="the kind of ground, or a height map")
    add("--relief", type=_words.number, metavar="METRES", help="from valley to hilltop, or from black to white")
    add("--heights", type=_words.numbers, metavar="LOW,HIGH", help="the metres of a height map's black and white")
    add("--encoding", metavar="terrarium|mapbox", help="for a height map that holds metres in its colours")
    add("--mask", metavar="FILE.png", help="a picture that is black where the land stays clear")
    add("--map-size", type=_words.pair, metavar="WxD", help="a world's size (default: 1000x1000), and its pictures'")
    add("--map-origin", type=_words.pair, metavar="X,Z", help="where a biome's pictures begin (default: 0,0)")
    add("--palette", metavar="FILE", help="give everything the nearest colours of a palette")
    add("--maps", metavar="DIR", help="write maps of the heights, water, biomes and layers")
    add("--scale", type=_words.whole, metavar="N", help="voxels per metre in a .vox (default: up to 8) or a .schem (1)")
    add("--jobs", type=_words.whole, metavar="N", help="processes to work in (default: one for each core)")
    add("--scheduler", metavar="ADDRESS", help="work on a Dask scheduler's workers")
    add("--toml", action="store_true", help="print the world's or the biome's file, to start a scene from")
    add_picture_options(parser, "for a .png")


def run(args: Namespace, console: Console) -> None:
    """Check the whole request, make the landscape, and write its files."""
    name, folders = " ".join(args.scene), {"maps": args.maps, "godot": args.godot, "web": args.web}
    if args.toml:
        if asked := ["-o"] * bool(args.files) + [f"--{option}" for option, folder in folders.items() if folder]:
            raise vx.VoxolithError(f"--toml prints a biome and writes nothing, so leave out {asked[0]}.")
        console.say(*biome_toml(name).rstrip().split("\n"))
        return
    check_outputs(args.files, area=args.area or (1, 1), scale=args.scale)
    camera = Camera(args)
    if (flags := [flag for flag in camera.flags if flag != NO_OCCLUSION]) and not any(map(is_picture, args.files)):
        raise vx.VoxolithError(f"{flags[0]} is for a picture, so add -o FILE.png.")
    camera.check()
    landscape = scatter(name, ground=args.land, **{option: getattr(args, option) for option in _OPTIONS})
    files = distinct(args.files)
    with keep_workers(), compiling_ahead(console.show_progress, _needed_later(args), wait=False):
        landscape.save(*files, scale=args.scale, picture=camera.options, **folders)
    counts = Counter[str]()
    for layer, count in landscape.counts().items():
        counts[layer.partition(".")[0]] += count  # a world's many layers are summed by biome
    console.say_table(
        [
            ("scene", f"{landscape.name}, seed {landscape.seed}"),
            ("area", "{}x{} m from {},{}".format(*landscape.area, *landscape.origin)),
            ("placed", f"{sum(counts.values()):,}"),
            *((f"  {group}", f"{count:,}") for group, count in counts.items()),
            *(("wrote", file) for file in (*files, *folders.values()) if file),
        ]
    )


def _needed_later(args: Namespace) -> list[Job]:
    """List what to compile while the models grow, unless the user has said which processes are to work."""
    has_meshes = args.godot or args.web or _MESHED & {Path(file).suffix.lower() for file in args.files}
    needs: dict[Job, object] = {"mesher": has_meshes, "renderer": any(map(is_picture, args.files))}
    return [] if args.jobs or args.scheduler else [job for job, is_needed in needs.items() if is_needed]
