"""`voxolith bake`: every model of a kit file, in one folder."""

from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

import voxolith_engine as vx

from .. import _words
from .._bake import MANIFEST, Report, Runner, bake, on_cluster, on_this_machine, read_kit
from .._console import Console
from .._options import add_memory_budget

_SOME_FAILED = 1
_EXAMPLE = """a kit file:
  formats = ["glb", "png"]
  scales = [10, 5]

  [[asset]]
  name = "oak"          # a preset, a generator's id or a share code
  seeds = [1, 2, 3]     # or a count
  set = { "shape.height" = 120 }
  vary = { "look.season" = ["summer", "autumn"] }"""


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the subcommand's arguments."""
    parser.epilog = _EXAMPLE
    parser.add_argument("kit", metavar="KIT.toml", help="the file that says what to make")
    parser.add_argument("-o", "--output", required=True, metavar="DIR", help="the folder to fill or bring up to date")
    parser.add_argument("--jobs", type=_words.whole, metavar="N", help="models at a time (default: one for each core)")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="bake on the workers of a Dask scheduler")
    parser.add_argument("--force", action="store_true", help="bake even what is up to date")
    add_memory_budget(parser)


def run(args: Namespace, console: Console) -> None:
    """Check the whole kit, then bake what is out of date."""
    if not args.output:
        raise vx.VoxolithError("-o needs the name of a folder.")
    runner, folder = _runner(args), Path(args.output)
    report = bake(read_kit(args.kit), folder, runner, console, force=args.force)
    _say(report, folder, console)
    if report.errors:
        raise SystemExit(_SOME_FAILED)


def _runner(args: Namespace) -> Runner:
    if args.scheduler is None:
        if args.jobs is not None and args.jobs < 1:
            raise vx.VoxolithError(f"--jobs must be from 1 up, not {args.jobs}.")
        return partial(on_this_machine, budget=args.memory_budget, processes=args.jobs)
    if args.jobs is not None:
        raise vx.VoxolithError("--jobs is for this machine. With --scheduler, every thread of every worker is used.")
    if not args.scheduler.strip():
        raise vx.VoxolithError("--scheduler needs an address, as in tcp://127.0.0.1:8786.")
    return partial(on_cluster, budget=args.memory_budget, address=args.scheduler)


def _say(report: Report, folder: Path, console: Console) -> None:
    baked, more = len(report.files) - report.skipped, len(report.sheets) - 1
    console.say_table(
        [
            ("files", f"{baked:,} baked, {report.skipped:,} up to date, {len(report.errors):,} failed"),
            ("manifest", folder / MANIFEST),
            ("overview", f"{folder / report.sheets[0]['path']}{f' and {more:,} more' if more else ''}"),
        ]
    )
