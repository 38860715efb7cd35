"""The workspace's distributions, as their pyproject.toml files declare them."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tomli

ROOT = Path(__file__).parents[1]


@dataclass(frozen=True)
class Member:
    """One distribution."""

    folder: Path
    name: str
    version: str
    generators: Mapping[str, str]
    """The `module:object` of each generator that it declares, by the entry point's name."""

    @property
    def package(self) -> str:
        """The name that Python imports it by, which also starts its wheel's."""
        return self.name.replace("-", "_")


def read_pyproject(folder: Path) -> dict[str, Any]:
    """Read a folder's pyproject.toml."""
    return tomli.loads((folder / "pyproject.toml").read_text(encoding="utf-8"))


def find_members(root: Path) -> list[Member]:
    """Find the members by the root's own patterns, so that no tool keeps a list of them."""
    patterns = read_pyproject(root)["tool"]["uv"]["workspace"]["members"]
    return [_member(file.parent) for pattern in patterns for file in sorted(root.glob(f"{pattern}/pyproject.toml"))]


def _member(folder: Path) -> Member:
    project = read_pyproject(folder)["project"]
    generators = project.get("entry-points", {}).get("voxolith.generators", {})
    return Member(folder, project["name"], project["version"], generators)
