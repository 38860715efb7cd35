"""Routes that install only a part of the product."""

import json
from collections.abc import Iterator
from functools import cache, partial

from ..members import Member
from . import jobs
from .bench import Bench
from .environment import Environment
from .report import Check
from .shell import expect_equal

_ENGINE, _GENKIT, _FORMATS, _ROCK = "voxolith-engine", "voxolith-genkit", "voxolith-formats", "voxolith-gen-rock"
_BAKE = "voxolith-bake"

# The engine's kernel modules belong to its [jit] extra.
_IMPORT_EVERY_MODULE = """
import importlib, importlib.resources, pkgutil, sys
package = importlib.import_module(sys.argv[1])
assert (importlib.resources.files(package) / "py.typed").is_file(), "py.typed is missing"
for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
    if not module.name.endswith(("__main__", "voxolith_engine.kernels", "voxolith_engine._kernel_cache")):
        importlib.import_module(module.name)
"""
_BAKE_PEBBLES = """
from voxolith_bake import bake
report = bake({"formats": ["glb"], "asset": [{"name": "pebbles"}]}, "out")
assert not report.failed, report.failed
"""
_COUNT_VOXELS = """
import json, sys, voxolith_formats
print(json.dumps([voxolith_formats.load(path).model.count() for path in sys.argv[1:]]))
"""


def each_distribution_alone(bench: Bench) -> Iterator[Check]:
    """Each wheel declares all that it imports."""

    def check(member: Member) -> None:
        environment = bench.environment()
        environment.uv_install(bench.wheels[member.name], *bench.only_our_wheels)
        environment.run("python", "-c", _IMPORT_EVERY_MODULE, member.package)

    for member in bench.members:
        yield Check(f"{member.name} imports with only what it declares", partial(check, member))


def each_generator_alone(bench: Bench) -> Iterator[Check]:
    """A generator needs only the engine and the toolkit, and its extra adds the command."""

    @cache
    def what_the_toolkit_brings() -> set[str]:
        environment = bench.environment()
        environment.uv_install(bench.wheels[_GENKIT], *bench.only_our_wheels)
        return environment.distributions()

    def alone(member: Member) -> None:
        wanted = what_the_toolkit_brings() | {member.name}
        environment = bench.environment()
        environment.uv_install(bench.wheels[member.name], *bench.only_our_wheels)
        expect_equal("What is installed", sorted(environment.distributions()), sorted(wanted))
        _expect_only_generator(environment, member.name)
        environment.uv_install(bench.wheels["voxolith-contract"], *bench.only_our_wheels)
        environment.run("contract", "verify", "--strict")
        environment.run("contract", "fine", "--strict", "--scale", "20")

    def with_the_command(member: Member) -> None:
        environment = bench.environment()
        environment.uv_install(f"{member.name}[cli] @ {bench.wheels[member.name].as_uri()}", *bench.only_our_wheels)
        expect_equal("Heavy extras", environment.distributions() & {"flask", "distributed"}, set())
        voxolith = [environment.program("voxolith")]
        ids = jobs.listed(environment.shell, voxolith)
        expect_equal("The number of generators listed", len(ids), len(member.generators))
        jobs.write_files(environment.shell, voxolith, min(ids))

    generators = [member for member in bench.members if member.generators]
    for member in generators:
        yield Check(f"{member.name} alone generates and passes the contract", partial(alone, member))
    yield Check(f"{generators[0].name}[cli] writes .vox and .png", partial(with_the_command, generators[0]))


def one_generator_by_pip(bench: Bench) -> Iterator[Check]:
    """`pip install` of the engine's, the toolkit's and a generator's wheels."""

    def check() -> None:
        environment = bench.environment(with_pip=True)
        environment.pip_install(*(bench.wheels[name] for name in (_ENGINE, _GENKIT, _ROCK)), *bench.only_our_wheels)
        _expect_only_generator(environment, _ROCK)

    yield Check("pip installs one generator from three wheels", check)


def one_generator_from_git(bench: Bench) -> Iterator[Check]:
    """`uv pip install "git+URL#subdirectory=generators/rock"`, and the same with the extra."""

    def check() -> None:
        environment, url = bench.environment(), f"{bench.git_url}#subdirectory=generators/rock"
        environment.uv_install(url)
        _expect_only_generator(environment, _ROCK)
        environment.uv_install(f"{_ROCK}[cli] @ {url}")
        jobs.write_files(environment.shell, [environment.program("voxolith")], "boulder")

    yield Check("uv installs one generator from the git URL, and then its [cli] extra", check)


def baking_without_the_command(bench: Bench) -> Iterator[Check]:
    """A build script needs only the baking library and a generator."""

    def check() -> None:
        environment = bench.environment()
        environment.uv_install(bench.wheels[_ROCK], bench.wheels[_BAKE], *bench.only_our_wheels)
        expect_equal("Our distributions", _ours(environment), {_ENGINE, _GENKIT, _FORMATS, _BAKE, _ROCK})
        environment.run("python", "-c", _BAKE_PEBBLES)
        jobs.expect_file(environment.shell.folder / "out/pebbles_seed-1_10vpm.glb")

    yield Check("voxolith-bake and one generator bake from Python", check)


def loading_without_the_toolkit(bench: Bench) -> Iterator[Check]:
    """A game's build needs neither the toolkit nor a generator to read what was baked elsewhere."""

    def check() -> None:
        baker = bench.environment()
        baker.uv_install(bench.wheels[_ROCK], bench.wheels["voxolith-cli"], *bench.only_our_wheels)
        files = jobs.bake(baker, "boulder")
        generated = (
            baker.run("voxolith", "generate", "boulder", "--seed=1", f"--scale={n}", "--json") for n in (10, 20)
        )
        wanted = sorted(2 * [json.loads(text)["voxels"] for text in generated])
        reader = bench.environment()
        reader.uv_install(bench.wheels[_ENGINE], bench.wheels[_FORMATS], *bench.only_our_wheels)
        expect_equal("Our distributions", _ours(reader), {_ENGINE, _FORMATS})
        expect_equal("The voxels loaded", sorted(json.loads(reader.run("python", "-c", _COUNT_VOXELS, *files))), wanted)

    yield Check("the engine and the formats alone load baked .npz and .vox files", check)


def _ours(environment: Environment) -> set[str]:
    return {name for name in environment.distributions() if name.startswith("voxolith")}


def _expect_only_generator(environment: Environment, name: str) -> None:
    expect_equal("Our distributions", _ours(environment), {_ENGINE, _GENKIT, name})
    expect_equal("The distributions discovered", set(jobs.generate_with_each(environment).values()), {name})
