"""The `contract` command."""

import argparse
import os
import sys
import warnings
from collections.abc import Sequence

import voxolith_engine as vx

from ._report import Finding, Report
from ._run import DEFAULT_CASES, DEFAULT_SEED, Run

_FAILED, _MISTAKE, _INTERRUPTED, _PIPE_CLOSED = 1, 2, 130, 141
_CASES_PER_NOTE = 100

_LEVELS = {
    "verify": "check the declaration, and every preset at the native and the coarse scales",
    "fine": "check every preset at every finer scale",
    "sizes": "check every preset at scales in between, and at heights",
    "full": "verify, fine, sizes, and every parameter's extremes, one at a time",
    "fuzz": "check random settings, and shrink those that fail",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command. Its status is 0 if the contract holds, 1 if not, and 2 for a wrong request."""
    try:
        args = _parse(argv)
        with warnings.catch_warnings(), vx.watch_progress(_note_progress):
            warnings.simplefilter("default", vx.VoxolithWarning)
            warnings.showwarning = lambda message, *_, **__: print(vx.printable(f"warning: {message}"), file=sys.stderr)
            report = _run_aloud(Run(args.level, args.names, args.seed, args.cases, args.scales, args.jobs))
        passed = report.passed(strict=args.strict)
        print(f"\n{report} The contract {'holds' if passed else 'does not hold'}.", flush=True)
    except vx.VoxolithError as error:
        print(f"contract: {error}", file=sys.stderr)
        return _MISTAKE
    except KeyboardInterrupt:
        print("contract: interrupted.", file=sys.stderr)
        return _INTERRUPTED
    except OSError as error:  # a generator's own errors have become findings
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again as it exits
        if isinstance(error, BrokenPipeError):
            return _PIPE_CLOSED
        print(f"contract: Cannot write to the standard output: {error.strerror or error}.", file=sys.stderr)
        return _MISTAKE
    return 0 if passed else _FAILED


def _parse(argv: Sequence[str] | None) -> argparse.Namespace:
    try:
        return _parser().parse_args(argv)
    finally:
        print(end="", flush=True)  # the help may still be in the buffer


def _run_aloud(run: Run) -> Report:
    findings: list[Finding] = []
    for step in run.steps():
        print(f"{'--' if step.findings else 'ok':<6}{vx.printable(step.title)}", *step.findings, sep="\n", flush=True)
        findings += step.findings
    return Report(tuple(findings))


def _note_progress(progress: vx.Progress) -> None:
    is_fuzzing = progress.stage in vx.discover().generators
    if is_fuzzing and progress.done % _CASES_PER_NOTE == 0 and progress.done < progress.total:
        print(f"      {progress.stage}: {progress.done} of {progress.total} cases", file=sys.stderr)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="contract", description="Check that voxel generators keep the contract.")
    parser.set_defaults(cases=DEFAULT_CASES, scales=[], jobs=1)
    levels = parser.add_subparsers(dest="level", required=True, metavar="LEVEL")
    for name, summary in _LEVELS.items():
        level = levels.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        level.add_argument(
            "names",
            nargs="*",
            metavar="NAME",
            help="a generator or one of its presets; or a share code or a species file (default: every generator)",
        )
        level.add_argument("--strict", action="store_true", help="fail on warnings too")
        level.add_argument("--seed", type=int, default=DEFAULT_SEED, metavar="S", help="(default: %(default)s)")
        if name == "fuzz":
            cases = "how many to try for each generator and scale (default: %(default)s)"
            level.add_argument("--cases", type=int, default=DEFAULT_CASES, metavar="N", help=cases)
        else:
            jobs = "how many presets to check at once, each in a process (default: %(default)s)"
            level.add_argument("--jobs", type=int, default=1, metavar="N", help=jobs)
        if name in ("fine", "fuzz"):
            scale = "apply the fine checks at this scale alone; may be repeated"
            level.add_argument("--scale", type=int, action="append", default=[], dest="scales", metavar="N", help=scale)
    return parser
