"""Print the benchmark's tables as Markdown."""

import argparse

from voxolith_engine.kernels import thread_count

from .cases import CASES
from .limits import limits_table
from .speed import speed_table


def main() -> None:
    """Run everything, or only what the arguments pick."""
    parser = argparse.ArgumentParser(prog="python -m tools.benchmark", description=__doc__)
    parser.add_argument("only", nargs="*", metavar="PRESET", help="only these presets' cases, or 'limits'")
    parser.add_argument("--threads", type=int, default=thread_count(), help="with 1, the CPU's time is measured")
    arguments = parser.parse_args()
    only = arguments.only
    if unknown := set(only) - {"limits", *(case.preset for case in CASES)}:
        parser.error(f"there is no case for {', '.join(sorted(unknown))}")
    cases = [case for case in CASES if not only or case.preset in only]
    speeds = speed_table(cases, arguments.threads) if cases else ()
    for table in (speeds, limits_table() if not only or "limits" in only else ()):
        for line in table:
            print(line, flush=True)
        print()


main()
