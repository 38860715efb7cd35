"""The files that are written beside the one that was named: levels of detail, colliders, materials.

Nobody typed their names, so a file that has one is replaced or removed only if it shows that we wrote it as such.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO

import voxolith_engine as vx

from ._options import MAX_LODS, Options

COLLIDER, MATERIALS, PALETTE = "_collider", ".mtl", "_palette.png"
OBJ_HEADING = "# Voxolith\n"
PALETTE_WIDTH = vx.MAX_ROLES + 1

Endings = Callable[[Options], list[str]]
"""Lists what a format's companions may have in place of the named file's suffix."""

_HEAD_BYTES = 512


class Companions:
    """The companions of one file, in the set that it is written in."""

    def __init__(self, named: Path, files: vx.FileSet) -> None:
        self._named, self._files = named, files
        self.written: list[Path] = []

    def path(self, ending: str) -> Path:
        """Give the path that has `ending` in place of the named file's suffix."""
        return with_ending(self._named, ending)

    @contextmanager
    def open(self, ending: str) -> Iterator[BinaryIO]:
        """Open a draft of one."""
        with self._files.open(self.path(ending), is_ours=partial(_is_companion, self._named, ending)) as file:
            yield file
        self.written.append(self.path(ending))

    def remove_others(self, endings: Endings) -> None:
        """Remove those that an earlier file of this name had, since they belong to another model."""
        for ending in endings(Options(lods=MAX_LODS, collider=True)):
            self._files.remove(self.path(ending), partial(_is_companion, self._named, ending))


def check_companion(named: Path, ending: str) -> None:
    """Refuse a companion that could not be written, or that would replace some other file."""
    vx.check_writable(with_ending(named, ending), is_ours=partial(_is_companion, named, ending))


def with_ending(path: Path, ending: str) -> Path:
    """Put `ending` in place of a path's suffix."""
    return path.with_name(path.stem + ending)


def level_ending(level: int, suffix: str) -> str:
    """Give the ending of a coarser level's file."""
    return f"_lod{level}{suffix}"


def glb_generator(ending: str | None) -> str:
    """Give what a `.glb` says wrote it. A program that saves the file again puts its own name there."""
    return f"Voxolith ({ending})" if ending else "Voxolith"


def glb_endings(options: Options) -> list[str]:
    """List what a `.glb` may have beside it."""
    return _mesh_endings(options, ".glb")


def obj_endings(options: Options) -> list[str]:
    """List what an `.obj` may have beside it."""
    return [PALETTE, MATERIALS, *_mesh_endings(options, ".obj")]


def _mesh_endings(options: Options, suffix: str) -> list[str]:
    levels = [level_ending(level, suffix) for level in range(1, options.lods or 1)]
    return levels + [COLLIDER + suffix] * bool(options.collider)


def _is_companion(named: Path, ending: str, path: Path) -> bool:
    if ending == PALETTE:
        return _is_palette(path)
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    if ending.endswith(".glb"):
        return f'"generator":"{glb_generator(ending)}"'.encode() in head
    # A level names the materials of the file that it belongs to. One that a user named has its own.
    of_level = f"mtllib {with_ending(named, MATERIALS).name}\n"
    start = OBJ_HEADING + {MATERIALS: "\nnewmtl palette\n", f"{COLLIDER}.obj": "o piece0\n"}.get(ending, of_level)
    # Git may have changed the ends of the lines.
    return head.replace(b"\r\n", b"\n").startswith(start.encode("utf-8", "surrogateescape"))


def _is_palette(path: Path) -> bool:
    """Ours counts up from the left, repeats its first colour, and has none of the notes that an editor adds."""
    from PIL.PngImagePlugin import PngImageFile  # slow to import

    try:
        with PngImageFile(path) as picture:
            if (picture.mode, picture.size, picture.info) != ("P", (PALETTE_WIDTH, 1), {}):
                return False
            values, colors = picture.tobytes().rstrip(b"\0"), picture.getpalette() or []
    except (OSError, SyntaxError, ValueError):
        return False
    return values == bytes(range(len(colors) // 3)) and colors[:3] == colors[3:6]
