"""What an install would pick on systems that are not at hand. Nothing is run for them."""

import sys
from collections.abc import Iterator
from functools import partial

from .bench import Bench
from .report import Check

# Each with the oldest and the newest Python that it supports. For Intel Macs, numba has no wheel for 3.14.
_PYTHONS = {
    "x86_64-apple-darwin": ("3.10", "3.13"),
    "aarch64-apple-darwin": ("3.10", "3.14"),
    "x86_64-pc-windows-msvc": ("3.10", "3.14"),
}


def need_no_compiler(bench: Bench) -> Iterator[Check]:
    """Every version that an installer picks there has a wheel. Numba's sources would need LLVM to build."""

    def check(platform: str) -> None:
        shell = bench.shell()
        for python in _PYTHONS[platform]:
            target = ("--python-platform", platform, "--python-version", python)
            resolve = ("uv", "pip", "compile", "--python", sys.executable, *target)  # or uv would fetch that Python
            (shell.folder / "picked.txt").write_text(shell.run(*resolve, bench.wheel_list), encoding="utf-8")
            shell.run(*resolve, "--only-binary", ":all:", "picked.txt")

    for platform in _PYTHONS:
        yield Check(f"all that is picked for {platform} has a wheel", partial(check, platform))
