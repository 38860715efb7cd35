"""Running checks, with a line for each."""

from collections.abc import Callable, Sequence
from textwrap import indent
from time import monotonic
from typing import NamedTuple

from .shell import CheckError


class Check(NamedTuple):
    """A claim, and a function that raises `CheckError` unless it is true."""

    claim: str
    run: Callable[[], None]


def run_checks(checks: Sequence[tuple[str, Check]]) -> int:
    """Run every check, each given with its route's name, even after a failure. Give the exit status."""
    failed = []
    for route, check in checks:
        start = monotonic()
        try:
            check.run()
        except CheckError as error:
            failed.append(route)
            print(f"FAIL  {route}: {check.claim}\n{indent(str(error), ' ' * 6)}", flush=True)
        else:
            print(f"ok    {route}: {check.claim} ({monotonic() - start:.0f} s)", flush=True)
    print(f"\n{len(checks) - len(failed)} of {len(checks)} checks passed.")
    if failed:
        print(f"To run the others again: uv run python -m tools.installs {' '.join(dict.fromkeys(failed))}")
    return 1 if failed or not checks else 0
