"""Print the benchmark's tables as Markdown."""

import argparse
from collections.abc import Callable, Iterator
from functools import partial

from voxolith_engine.kernels import thread_count

from .cases import CASES
from .landscape import landscape_table
from .limits import limits_table
from .speed import speed_table
from .waiting import waiting_table
from .walking import walking_table
from .worlds import worlds_table

_TABLES: dict[str, Callable[[], Iterator[str]]] = {
    "limits": limits_table,
    "waiting": waiting_table,
    "landscape": landscape_table,
    "worlds": worlds_table,
    "walking": walking_table,
    "walking-far": partial(walking_table, 4000),
}


def main() -> None:
    """Run everything, or only what the arguments pick."""
    parser = argparse.ArgumentParser(prog="python -m tools.benchmark", description=__doc__)
    parser.add_argument("only", nargs="*", metavar="PRESET", help=f"only these presets, or {', '.join(_TABLES)}")
    parser.add_argument("--threads", type=int, default=thread_count(), help="with 1, the CPU's time is measured")
    arguments = parser.parse_args()
    only = arguments.only
    if unknown := set(only) - {*_TABLES, *(case.preset for case in CASES)}:
        parser.error(f"there is no case for {', '.join(sorted(unknown))}")
    cases = [case for case in CASES if not only or case.preset in only]
    speeds = speed_table(cases, arguments.threads) if cases else ()
    for table in (speeds, *(make() for name, make in _TABLES.items() if not only or name in only)):
        for line in table:
            print(line, flush=True)
        print()


main()
