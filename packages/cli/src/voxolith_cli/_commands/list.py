"""`voxolith list`: the installed generators, with their presets and those presets' tags."""

import textwrap
from argparse import ArgumentParser, Namespace
from collections import Counter
from typing import Any

import voxolith_engine as vx

from .._console import Console
from .._options import add_common
from .._summary import generator_fields, species_fields

_LINE_WIDTH = 100

Listing = dict[vx.Generator[Any], dict[str, tuple[str, ...]]]
"""The tags of each preset of each generator."""


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the subcommand's arguments."""
    parser.add_argument(
        "--tag",
        action="append",
        default=[],
        dest="tags",
        metavar="TAG",
        help="only the presets with this tag; repeat it for those that have all of several",
    )
    add_common(parser, "--json")


def run(args: Namespace, console: Console) -> None:
    """Print the generators. One that could not be loaded is named in a warning."""
    everything = {
        generator: {preset: generator.species_of(preset).tags for preset in generator.presets}
        for generator in vx.generators().values()
    }
    if not everything:
        console.note("No generator is installed. Install one, such as voxolith-gen-rock, beside this command.")
    listing = _with_tags(everything, args.tags)
    if everything and not listing:
        console.note("No preset has all of those tags.")
    if args.json:
        console.say_json([_fields(generator, list(presets)) for generator, presets in listing.items()])
    else:
        _print(listing, console)


def _with_tags(listing: Listing, typed: list[str]) -> Listing:
    known = sorted(_tag_counts(listing))
    wanted = [tag for text in typed for tag in text.split(",")]
    for tag in wanted:
        if vx.fold_name(tag) not in map(vx.fold_name, known):
            raise vx.unknown_name("tag", tag, known)
    needed = set(map(vx.fold_name, wanted))
    chosen = {
        generator: {preset: tags for preset, tags in presets.items() if needed <= set(map(vx.fold_name, tags))}
        for generator, presets in listing.items()
    }
    return {generator: presets for generator, presets in chosen.items() if presets}


def _print(listing: Listing, console: Console) -> None:
    width = max((len(preset) for presets in listing.values() for preset in presets), default=0)
    for generator, presets in listing.items():
        console.say(f"{generator.id} {generator.version}: {generator.description}")
        if not any(presets.values()):
            console.say(f"    {', '.join(presets)}")
            continue
        for preset, tags in presets.items():
            console.say(f"    {preset:<{width}}  {', '.join(tags)}".rstrip())
    if counts := _tag_counts(listing):
        console.say("")
        summary = ", ".join(f"{tag}({times})" for tag, times in sorted(counts.items()))
        for line in textwrap.wrap(
            f"For --tag: {summary}", _LINE_WIDTH, subsequent_indent="    ", break_on_hyphens=False
        ):
            console.say(line)


def _fields(generator: vx.Generator[Any], presets: list[str]) -> dict[str, Any]:
    species = [species_fields(vx.State(generator.id, preset, 1, {})) for preset in presets]
    return generator_fields(generator) | {"presets": presets, "species": species}


def _tag_counts(listing: Listing) -> Counter[str]:
    return Counter(tag for presets in listing.values() for tags in presets.values() for tag in set(tags))
