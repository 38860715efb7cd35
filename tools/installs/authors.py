"""Routes by which a generator from `voxolith new` gets installed."""

from collections.abc import Iterator
from functools import partial

from . import jobs
from .bench import Bench
from .report import Check
from .shell import expect_equal

_NAMES = {"solid": "trial-solid", "plant": "trial-plant"}
_HOSTS = ("voxolith-cli", "voxolith-viewer", "voxolith-contract")


def outside_the_workspace(bench: Bench) -> Iterator[Check]:
    """It installs with pip, editable or not, and every host then finds it."""

    def check(shape: str, *options: str) -> None:
        name, environment = _NAMES[shape], bench.environment(with_pip=True)
        environment.uv_install(*(bench.wheels[host] for host in _HOSTS), "pytest", *bench.only_our_wheels)
        environment.run("voxolith", "new", name, "--shape", shape)
        environment.pip_install("--no-deps", *options, f"./{name}")
        environment.run("pip", "check")
        ids = jobs.listed(environment.shell, [environment.program("voxolith")])
        expect_equal("The generators listed", ids, {f"local/{name}"})
        jobs.draw_sheet(environment, name)
        jobs.bake(environment, name)
        jobs.view(environment, name)
        environment.run("contract", "full", "--strict")
        environment.run("pytest", name)

    uses = "works in list, sheet, bake, view, the contract and its own tests"
    yield Check(f"a solid, after pip install, {uses}", partial(check, "solid"))
    yield Check(f"a plant, after pip install -e, {uses}", partial(check, "plant", "-e"))


def inside_the_workspace(bench: Bench) -> Iterator[Check]:
    """It needs nothing but `uv sync`."""

    def check() -> None:
        outside = bench.shell()
        outside.run("git", "clone", bench.repository, "clone")
        root, generators = (bench.shell_in(outside.folder / folder) for folder in ("clone", "clone/generators"))
        for shape, name in _NAMES.items():
            generators.run("uv", "run", "voxolith", "new", name, "--shape", shape)
        generators.run("uv", "sync")
        wanted = {f"voxolith/{name}" for name in _NAMES.values()}
        expect_equal("The new generators listed", jobs.listed(root, ["uv", "run", "voxolith"]) & wanted, wanted)
        folders = [f"generators/{name}" for name in _NAMES.values()]
        # The contract has had its turn outside the workspace, and here it would compile every kernel again.
        root.run("uv", "run", "pytest", *folders, "-k", "hosts_find_it or version")
        root.run("uv", "run", "ruff", "check", *folders)
        expect_equal("The files that were edited", root.run("git", "diff", "--name-only"), "")

    yield Check("both shapes, made in generators/, need only uv sync", check)
