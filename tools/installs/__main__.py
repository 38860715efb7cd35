"""Run the checks that the command line picks."""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from ..members import ROOT
from . import authors, parts, platforms, whole
from .bench import Bench
from .report import Check, run_checks
from .shell import CheckError

ROUTES = {
    "imports": parts.each_distribution_alone,
    "generators": parts.each_generator_alone,
    "three-wheels": parts.one_generator_by_pip,
    "git-generator": parts.one_generator_from_git,
    "baking": parts.baking_without_the_command,
    "loading": parts.loading_without_the_toolkit,
    "wheels": whole.from_wheels,
    "clone": whole.from_a_clone,
    "git": whole.from_git,
    "platforms": platforms.need_no_compiler,
    "uvx": whole.through_uvx,
    "new": authors.outside_the_workspace,
    "new-member": authors.inside_the_workspace,
}


def main() -> int:
    """Build the wheels, try the routes, and give the exit status."""
    parser = argparse.ArgumentParser(prog="python -m tools.installs", description=sys.modules[__package__].__doc__)
    parser.add_argument("routes", nargs="*", metavar="ROUTE", help=f"only these, of: {', '.join(ROUTES)}")
    parser.add_argument("--wheel", type=Path, metavar="FILE", help="try this wheel in place of the one built here")
    args = parser.parse_args()
    if unknown := [route for route in args.routes if route not in ROUTES]:
        parser.error(f"there is no route {', '.join(unknown)}; choose from {', '.join(ROUTES)}")
    with TemporaryDirectory(prefix="voxolith-installs-", ignore_cleanup_errors=True) as scratch:
        try:
            bench = Bench(ROOT, Path(scratch).resolve(), args.wheel)
        except CheckError as error:
            print(f"FAIL  the wheels could not be prepared\n{error}")
            return 1
        checks: list[tuple[str, Check]] = [
            (route, check) for route in args.routes or ROUTES for check in ROUTES[route](bench)
        ]
        return run_checks(checks)


sys.exit(main())
