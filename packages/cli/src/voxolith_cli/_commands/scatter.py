"""`voxolith scatter`: a whole landscape."""

from argparse import ArgumentParser, Namespace

import voxolith_engine as vx
from voxolith_scatter import BIOMES, SUFFIXES, biome_toml, check_outputs, scatter

from .. import _words
from .._console import Console

_EXAMPLES = f"""biomes:
  {", ".join(BIOMES)}

examples:
  voxolith scatter temperate-forest --seed 7 -o wood.tscn -o wood.png
  voxolith scatter temperate-forest --seed 7 --origin 100,0 -o east.tscn
  voxolith scatter meadow --toml > my-meadow.toml"""


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the subcommand's arguments."""
    parser.epilog = _EXAMPLES
    add = parser.add_argument
    add("scene", nargs="+", metavar="BIOME|SCENE.toml", help="a biome, or a scene file of your own")
    formats = f"a file to write ({', '.join(SUFFIXES)}); may be repeated"
    add("-o", "--output", action="append", default=[], dest="files", metavar="FILE", help=formats)
    add("--seed", type=_words.whole, metavar="N", help="which world (default: a random one)")
    add("--area", type=_words.pair, default=(100, 100), metavar="WxD", help="in whole metres (default: 100x100)")
    add("--origin", type=_words.pair, default=(0, 0), metavar="X,Z", help="where the tile begins (default: 0,0)")
    add("--season", help="spring, summer, autumn or winter (default: the scene's)")
    add("--ground", metavar="terrain|flat|none|FILE.png", help="the kind of ground, or a height map")
    add("--relief", type=_words.number, metavar="METRES", help="from valley to hilltop, or from black to white")
    add("--mask", metavar="FILE.png", help="a picture that is black where the land stays clear")
    add("--map-size", type=_words.pair, metavar="WxD", help="the metres that the pictures show (default: the tile)")
    add("--scale", type=_words.whole, metavar="N", help="voxels per metre in a .vox (default: up to 8) or a .schem (1)")
    add("--toml", action="store_true", help="print the biome's file, to start a scene from")


def run(args: Namespace, console: Console) -> None:
    """Check the whole request, make the landscape, and write its files."""
    name = " ".join(args.scene)
    if args.toml:
        if args.files:
            raise vx.VoxolithError("--toml prints a biome and writes nothing, so leave out -o.")
        console.say(biome_toml(name).rstrip())
        return
    check_outputs(args.files, area=args.area, scale=args.scale)
    options = ("seed", "area", "origin", "season", "ground", "relief", "mask", "map_size")
    landscape = scatter(name, **{option: getattr(args, option) for option in options})
    landscape.save(*args.files, scale=args.scale)
    counts = landscape.counts()
    console.say_table(
        [
            ("scene", f"{landscape.name}, seed {landscape.seed}"),
            ("area", "{}x{} m from {},{}".format(*landscape.area, *landscape.origin)),
            ("placed", f"{sum(counts.values()):,}"),
            *((f"  {layer}", f"{count:,}") for layer, count in counts.items()),
            *(("wrote", file) for file in dict.fromkeys(args.files)),
        ]
    )
