"""Gives the project beside this file its dependencies: every generator in the workspace."""

from pathlib import Path
from typing import Any

import tomli
from hatchling.metadata.plugin.interface import MetadataHookInterface


class EveryGenerator(MetadataHookInterface):
    """Hatchling finds this class by its base."""

    def update(self, metadata: dict[str, Any]) -> None:
        """Fill in the dependencies."""
        files = sorted(Path(self.root).resolve().parents[1].glob("generators/*/pyproject.toml"))
        metadata["dependencies"] = [f"{_name_in(file)} @ {file.parent.as_uri()}" for file in files]


def _name_in(file: Path) -> str:
    return tomli.loads(file.read_text(encoding="utf-8"))["project"]["name"]
