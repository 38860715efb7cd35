"""Routes that install the whole product."""

import sys
from collections.abc import Iterator

from . import jobs
from .bench import Bench
from .environment import Environment
from .report import Check
from .shell import Word, expect_equal


def from_wheels(bench: Bench) -> Iterator[Check]:
    """`uv build --all-packages`, then `pip install dist/*.whl`."""
    generators = {member.name for member in bench.members if member.generators}
    yield Check(
        "the whole product works after pip install dist/*.whl",
        lambda: _install_and_use(bench, list(bench.wheels.values()), generators),
    )


def from_a_clone(bench: Bench) -> Iterator[Check]:
    """`pip install .` in a clone."""
    yield Check(
        "the whole product works after pip install of a clone's folder",
        lambda: _install_and_use(bench, [bench.repository], bench.generators_of_the_root()),
    )


def from_git(bench: Bench) -> Iterator[Check]:
    """`pip install git+URL`."""
    yield Check(
        "the whole product works after pip install git+URL",
        lambda: _install_and_use(bench, [bench.git_url], bench.generators_of_the_root()),
    )


def through_uvx(bench: Bench) -> Iterator[Check]:
    """`uvx --from git+URL voxolith`."""

    def check() -> None:
        shell, voxolith = bench.shell(), ["uvx", "--python", sys.executable, "--from", bench.git_url, "voxolith"]
        wanted = sum(
            len(member.generators) for member in bench.members if member.name in bench.generators_of_the_root()
        )
        expect_equal("The number of generators listed", len(jobs.listed(shell, voxolith)), wanted)
        jobs.write_files(shell, voxolith, "boulder")

    yield Check("uvx --from git+URL voxolith lists every generator and writes a model", check)


def _install_and_use(bench: Bench, requirements: list[Word], generators: set[str]) -> None:
    environment = bench.environment(with_pip=True)
    environment.pip_install(*requirements)
    expect_equal("The distributions discovered", set(jobs.generate_with_each(environment).values()), generators)
    _use_each_host(environment)


def _use_each_host(environment: Environment) -> None:
    jobs.write_files(environment.shell, [environment.program("voxolith")], "oak", jobs.EVERY_SUFFIX)
    jobs.view(environment, "oak")
    environment.run("contract", "verify", "boulder")
