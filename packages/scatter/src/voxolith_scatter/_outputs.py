"""Writing a landscape's files."""

import json
import os
from collections.abc import Sequence
from contextlib import ExitStack
from numbers import Integral
from pathlib import Path
from reprlib import repr as brief
from typing import TYPE_CHECKING, BinaryIO

import voxolith_engine as vx

from ._tile import Tile, check_tile

if TYPE_CHECKING:
    from ._landscape import Landscape

SUFFIXES = (".json", ".glb", ".tscn", ".vox", ".schem", ".png")
"""The formats that a landscape is written in."""

_ON_GRID = (".vox", ".schem")
_FINEST_SCALE = 32
_MAX_COLUMNS = 2_000_000
_VOX_SCALES = (8, 4, 2, 1)
_VOX_SIDE = 1800  # voxels. MagicaVoxel's world has 2,000, and crowns hang over the edge.

Paths = Sequence[str | os.PathLike[str]]


def check_outputs(paths: Paths, *, area: Sequence[float], scale: int | None = None) -> None:
    """Refuse what `Landscape.save` would refuse, before any work is spent on a landscape."""
    tile = check_tile((0, 0), area)
    for path in paths:
        vx.check_writable(path)
        if _suffix(path) not in SUFFIXES:
            raise vx.VoxolithError(f"Cannot write {path}: its suffix must be one of {', '.join(SUFFIXES)}.")
    if scale is None:
        return
    if not any(_suffix(path) in _ON_GRID for path in paths):
        raise vx.VoxolithError("A scale is for a .vox or a .schem. In other files, each layer has its own.")
    if isinstance(scale, bool) or not isinstance(scale, Integral) or not 1 <= scale <= _FINEST_SCALE:
        raise vx.VoxolithError(f"A landscape's scale is a whole number from 1 to {_FINEST_SCALE}, not {brief(scale)}.")
    if (columns := _columns(tile, scale)) > _MAX_COLUMNS:
        raise vx.VoxolithError(
            f"At {scale} voxels per metre this area has {columns:,} columns of voxels, over the limit of "
            f"{_MAX_COLUMNS:,}. Choose a coarser scale or a smaller area."
        )


def write_outputs(landscape: "Landscape", paths: Paths, scale: int | None) -> None:
    """Write drafts, which take their places once all are complete."""
    check_outputs(paths, area=landscape.area, scale=scale)
    with ExitStack() as drafts:
        for path in dict.fromkeys(map(Path, paths)):
            file = drafts.enter_context(vx.write_whole(path))
            _write(landscape, file, _suffix(path), scale)
            file.flush()  # a full disk must show before any file takes its place


def _write(landscape: "Landscape", file: BinaryIO, suffix: str, scale: int | None) -> None:
    if suffix == ".json":
        file.write(json.dumps(landscape.record(), separators=(",", ":")).encode() + b"\n")
    elif suffix == ".png":
        landscape.picture().save(file, "PNG")
    elif suffix == ".schem":
        landscape.scenery(scale or 1, overhang=True).write(file, suffix)
    elif suffix == ".vox":
        landscape.scenery(scale or _vox_scale(Tile(0, 0, *landscape.area))).write(file, suffix)
    else:
        landscape.scenery().write(file, suffix)


def _vox_scale(tile: Tile) -> int:
    return next(s for s in _VOX_SCALES if max(tile) * s <= _VOX_SIDE and _columns(tile, s) <= _MAX_COLUMNS)


def _columns(tile: Tile, scale: int) -> int:
    return tile.width * tile.depth * scale * scale


def _suffix(path: str | os.PathLike[str]) -> str:
    return Path(path).suffix.lower()
