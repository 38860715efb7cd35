"""The workspace's generator distributions, as discovery finds them."""

from pathlib import Path
from typing import Any, NamedTuple

import voxolith_engine as vx

from ..members import ROOT, read_pyproject


class Package(NamedTuple):
    """A distribution and its generators, of which the first has the most presets."""

    folder: Path
    distribution: str
    description: str
    generators: list[vx.Generator[Any]]

    @property
    def name(self) -> str:
        """The name of its folder, its page and its pictures."""
        return self.folder.name

    @property
    def presets(self) -> list[str]:
        """Every preset's qualified name, which no other package can claim."""
        return [f"{generator.id}:{preset}" for generator in self.generators for preset in generator.presets]


def find_packages() -> list[Package]:
    """List the installed distributions that lie under generators/. A stranger's gets no page here."""
    generators, distributions = vx.generators(), vx.discover().distributions
    packages = []
    for path in sorted(ROOT.glob("generators/*/pyproject.toml")):
        project = read_pyproject(path.parent)["project"]
        own = [generator for generator in generators.values() if distributions.get(generator.id) == project["name"]]
        own.sort(key=lambda generator: -len(generator.presets))
        if own:
            packages.append(Package(path.parent, project["name"], project.get("description", ""), own))
    return packages
