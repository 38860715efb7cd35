"""The choices that a caller can make about a file."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, fields
from reprlib import repr as brief

import voxolith_engine as vx

PALETTES = ("teardown",)

Blocks = str | os.PathLike[str] | Mapping[str, str]


@dataclass(frozen=True)
class Options:
    """The keywords of `save`. Each belongs to one format."""

    palette: str | None = None
    vertex_colors: bool = False
    merge_faces: bool = True
    blocks: Blocks | None = None

    def __post_init__(self) -> None:
        if self.palette is not None and self.palette not in PALETTES:
            raise vx.unknown_name("palette", self.palette, PALETTES)
        for name in ("vertex_colors", "merge_faces"):
            if getattr(self, name) not in (True, False):
                raise vx.VoxolithError(f"{name} must be True or False, not {brief(getattr(self, name))}.")

    def changed(self) -> list[str]:
        """Name the options that are not at their defaults."""
        return [field.name for field in fields(self) if getattr(self, field.name) != field.default]
