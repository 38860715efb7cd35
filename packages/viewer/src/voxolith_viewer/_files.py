"""Files as bytes: writing them within a limit, counting their triangles, and naming them."""

import json
import re
import struct
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import voxolith_engine as vx

from ._design import Generated, Opened

Files = dict[str, bytes]
"""Contents by name."""

_LONGEST_STEM = 80
_GLB_JSON_LENGTH_AT, _GLB_JSON_AT = 12, 20


class TooLargeError(Exception):
    """Some files would pass their limit."""


def written(write: Callable[[Path], object], limit: int) -> Files:
    """Give the files that `write` leaves in the folder that it is handed."""
    with TemporaryDirectory(prefix="voxolith-") as folder:
        write(Path(folder))
        paths = sorted(Path(folder).iterdir())
        if sum(path.stat().st_size for path in paths) > limit:
            raise TooLargeError
        return {path.name: path.read_bytes() for path in paths}


def count_triangles(name: str, contents: bytes) -> int | None:
    """Count the triangles that a file stores, if it is of a kind that has any."""
    if name.endswith(".glb"):
        (length,) = struct.unpack_from("<I", contents, _GLB_JSON_LENGTH_AT)
        document = json.loads(contents[_GLB_JSON_AT : _GLB_JSON_AT + length])
        parts = [part for mesh in document.get("meshes", ()) for part in mesh["primitives"]]
        return sum(document["accessors"][part["indices"]]["count"] for part in parts) // 3
    if name.endswith(".tscn"):
        return sum(map(int, re.findall(rb'"index_count": ?(\d+)', contents))) // 3
    if name.endswith(".obj"):
        return 2 * contents.count(b"\nf ")  # its faces are quads
    return None


def stem_of(design: Generated | Opened) -> str:
    """Name a download after its model, its seed and a scale that was chosen. A file keeps its own name."""
    if isinstance(design, Opened):
        return plain_stem(design.entity.id)
    scale = f"{design.scale:.4g}vpm" if design.scale else ""
    return plain_stem(f"{vx.find_species(design.state).name} {design.state.seed} {scale}")


def plain_stem(text: str) -> str:
    """Make a file's name of some words."""
    return "-".join(re.findall(r"\w+", text))[:_LONGEST_STEM] or "model"
