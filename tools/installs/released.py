"""The route by which a game keeps its world: released generators, beside today's engine and toolkit."""

from collections.abc import Iterator
from functools import partial

from ..members import find_members
from ..record import voxels
from ..record.releases import HistoryError, Release, find_releases
from . import jobs
from .bench import Bench
from .report import Check
from .shell import CheckError


def beside_todays_libraries(bench: Bench) -> Iterator[Check]:
    """They install from git's history, and give exactly the recorded voxels."""

    def check(release: Release) -> None:
        sources = bench.shell()
        try:
            release.extract_sources(sources.folder)
        except HistoryError as error:
            raise CheckError(str(error)) from None
        for member in find_members(sources.folder):
            if member.generators:
                sources.run("uv", "build", "--wheel", "--package", member.name)
        environment = bench.environment()
        libraries = [bench.wheels[member.name] for member in bench.members if not member.generators]
        environment.uv_install(*sources.folder.glob("dist/*.whl"), *libraries)
        environment.run("python", voxels.__file__, release.folder / "voxels.json")
        jobs.write_files(environment.shell, [environment.program("voxolith")], "oak", jobs.EVERY_SUFFIX)

    for release in find_releases():
        yield Check(f"the generators of {release.commit} give their recorded voxels", partial(check, release))
