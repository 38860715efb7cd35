"""`voxolith bake`: every model of a kit file, in one folder."""

from argparse import ArgumentParser, Namespace
from collections import Counter

import voxolith_engine as vx
from voxolith_bake import Report, bake

from .. import _words
from .._console import Console
from .._options import add_common, add_output

_SOME_FAILED = 1
_EXAMPLE = """a kit file:
  formats = ["glb", "png"]
  scales = [10, 5]

  [[asset]]
  name = "oak"          # a preset, a generator's id, a species file or a share code
  seeds = [1, 2, 3]     # or a count
  set = { "shape.height" = 120 }
  vary = { "look.season" = ["summer", "autumn"] }"""


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the subcommand's arguments."""
    parser.epilog = _EXAMPLE
    parser.add_argument("kit", metavar="KIT.toml", help="the file that says what to make")
    add_output(parser, "DIR", "the folder to fill or bring up to date")
    parser.add_argument("--jobs", type=_words.whole, metavar="N", help="models at a time (default: one for each core)")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="bake on the workers of a Dask scheduler")
    parser.add_argument("--force", action="store_true", help="bake even what is up to date")
    add_common(parser, "--memory-budget")


def run(args: Namespace, console: Console) -> None:
    """Check the whole kit, then bake what is out of date."""
    if len(set(args.outputs)) > 1:
        raise vx.VoxolithError("A bake fills one folder, so -o may be given only once.")
    report = bake(
        args.kit,
        args.outputs[0],
        jobs=args.jobs,
        scheduler=args.scheduler,
        force=args.force,
        memory_budget=args.memory_budget,
        on_failure=lambda model, reason: console.note(f"failed: {model}: {reason}"),
    )
    _say(report, console)
    if report.failed:
        raise SystemExit(_SOME_FAILED)


def _say(report: Report, console: Console) -> None:
    if left := report.left_over:
        console.note(
            f"No longer in the kit, but left in {report.manifest.parent}: {left[0]}{_and_more(len(left) - 1)}."
        )
    counts = f"{len(report.baked):,} baked, {len(report.up_to_date):,} up to date, {len(report.failed):,} failed"
    changes = [
        ("changed", f"{count:,} {'file has' if count == 1 else 'files have'} other voxels than before: {reason}")
        for reason, count in Counter(report.changed.values()).items()
    ]
    overview = f"{report.overview[0]}{_and_more(len(report.overview) - 1)}"
    console.say_table([("files", counts), *changes, ("manifest", report.manifest), ("overview", overview)])


def _and_more(count: int) -> str:
    return f" and {count:,} more" if count else ""
