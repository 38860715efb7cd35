"""Files as bytes: writing them within a limit, counting their triangles, and naming them."""

import hashlib
import json
import math
import re
import struct
from collections.abc import Callable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import voxolith_engine as vx

from ._address import USUAL_SEASON, USUAL_SIDES
from ._design import Design, Land, Opened, foremost_choices, opening_state

Files = dict[str, bytes]
"""Contents by name. Those in folders have `/` in theirs."""

_LONGEST_STEM, _MARK_DIGITS = 80, 4
_GLB_JSON_LENGTH_AT, _GLB_JSON_AT = 12, 20


class TooLargeError(Exception):
    """Some files would pass their limit."""


def written(write: Callable[[Path], object], limit: float = math.inf) -> Files:
    """Give the files that `write` leaves in the folder that it is handed."""
    with TemporaryDirectory(prefix="voxolith-") as folder:
        write(Path(folder))
        paths = sorted(path for path in Path(folder).rglob("*") if path.is_file())
        if sum(path.stat().st_size for path in paths) > limit:
            raise TooLargeError
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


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


def stem_of(design: Design) -> str:
    """Name a download, so that another design has another name. A file keeps its own."""
    if isinstance(design, Opened):
        return plain_stem(design.entity.id) + _mark_of(design.colors)
    if isinstance(design, Land):
        season = design.season if design.season != USUAL_SEASON else ""
        side = f"{design.side}m" if design.side != USUAL_SIDES[design.kind] else ""
        return plain_stem(f"{design.name} {design.seed} {season} {side}")
    state, untouched = design.state, design.untouched
    usual = opening_state(design.generator, state.preset).values
    told = [spec.path for spec in foremost_choices(design.generator)]
    words = [vx.find_species(state).name, state.seed, *(state.values[p] for p in told if state.values[p] != usual[p])]
    if state.height != untouched.height:
        words.append(f"{state.height:.4g}m" if isinstance(state.height, float) else state.height or "design")
    if design.scale:
        words.append(f"{design.scale:.4g}vpm")
    others = {
        path: value for path, value in state.values.items() if path not in told and value != untouched.values[path]
    }
    return plain_stem(" ".join(map(str, words))) + _mark_of({**others, **design.colors})


def _mark_of(changes: Mapping[str, object]) -> str:
    """Give a few digits for changes that are too many to spell out."""
    return f"-{hashlib.sha256(repr(sorted(changes.items())).encode()).hexdigest()[:_MARK_DIGITS]}" if changes else ""


def plain_stem(text: str) -> str:
    """Make a file's name of some words."""
    return "-".join(re.findall(r"\w+", text))[:_LONGEST_STEM] or "model"
