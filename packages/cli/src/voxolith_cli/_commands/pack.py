"""`voxolith pack`: biomes that grow in Minecraft or Luanti."""

from argparse import ArgumentParser, Namespace

from voxolith_scatter import BIOMES, GAMES, pack

from .. import _words
from .._console import Console

_EXAMPLES = f"""biomes:
  {", ".join(BIOMES)}

examples:
  voxolith pack temperate-forest meadow --for minecraft -o forests.zip
  voxolith pack temperate-forest meadow --for luanti -o mods/voxolith"""


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the subcommand's arguments."""
    parser.epilog = _EXAMPLES
    add = parser.add_argument
    add("scenes", nargs="+", metavar="BIOME|SCENE.toml", help="biomes, or scene files of your own")
    add("--for", dest="game", required=True, metavar="|".join(GAMES), help="the game")
    add("-o", "--output", required=True, metavar="PATH", help="a data pack's .zip, or a mod's folder")
    add("--seed", type=_words.whole, metavar="N", help="which individuals (default: a random one)")
    add("--season", help="spring, summer, autumn or winter (default: each scene's)")
    add("--jobs", type=_words.whole, metavar="N", help="processes to work in (default: one for each core)")
    add("--scheduler", metavar="ADDRESS", help="work on a Dask scheduler's workers")


def run(args: Namespace, console: Console) -> None:
    """Write the pack, and say where its biomes grow."""
    options = {option: getattr(args, option) for option in ("game", "seed", "season", "jobs", "scheduler")}
    made = pack(args.scenes, args.output, **options)
    console.say_table(
        [
            ("pack", f"{made.name}, seed {made.seed}"),
            ("models", f"{made.models:,}"),
            *((f"  {scene}", ", ".join(biomes)) for scene, biomes in made.biomes.items()),
            ("wrote", args.output),
        ]
    )
