"""The files that are written beside the one that was named: levels of detail, colliders, materials."""

from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO

import voxolith_engine as vx

from ._options import Options

COLLIDER, MATERIALS, PALETTE = "_collider", ".mtl", "_palette.png"


class Companions:
    """Drafts of files, which take their places only when all of them, and the named file, have been written."""

    def __init__(self, named: Path, drafts: ExitStack) -> None:
        self._named, self._drafts = named, drafts
        self.files: dict[Path, BinaryIO] = {}

    def path(self, ending: str) -> Path:
        """Give the path that has `ending` in place of the named file's suffix."""
        return with_ending(self._named, ending)

    def open(self, ending: str) -> BinaryIO:
        """Begin a file."""
        self.files[self.path(ending)] = file = self._drafts.enter_context(vx.write_whole(self.path(ending)))
        return file


def with_ending(path: Path, ending: str) -> Path:
    """Put `ending` in place of a path's suffix."""
    return path.with_name(path.stem + ending)


def level_ending(level: int, suffix: str) -> str:
    """Give the ending of a coarser level's file."""
    return f"_lod{level}{suffix}"


def glb_endings(options: Options) -> list[str]:
    """List what a `.glb` may have beside it."""
    return _mesh_endings(options, ".glb")


def obj_endings(options: Options) -> list[str]:
    """List what an `.obj` may have beside it."""
    return [MATERIALS, PALETTE, *_mesh_endings(options, ".obj")]


def _mesh_endings(options: Options, suffix: str) -> list[str]:
    levels = [level_ending(level, suffix) for level in range(1, options.lods or 1)]
    return levels + [COLLIDER + suffix] * bool(options.collider)
