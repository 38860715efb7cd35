"""Writing a landscape's files."""

import os
from collections.abc import Mapping, Sequence
from numbers import Integral
from pathlib import Path
from reprlib import repr as brief
from typing import TYPE_CHECKING, Any, BinaryIO, NamedTuple

import voxolith_engine as vx
from voxolith_formats import FORMATS

from .._contents import Contents
from .._tile import Tile, check_tile
from ._folder import check_folder, making_folders, write_folder
from ._map_export import map_files
from ._record import write_record
from ._scenery import on_mapped_ground

if TYPE_CHECKING:
    from .._landscape import Landscape

_OF_SCENERY = {suffix: known for suffix, known in FORMATS.items() if known.write_scenery}
_ON_GRID = [suffix for suffix, known in _OF_SCENERY.items() if known.holds_voxels]

SUFFIXES = (".json", *_OF_SCENERY, ".png")
"""The formats that a landscape is written in."""

_PROJECT = "project.godot"
_MAX_MESHED = 250_000  # square metres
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
    if scale is not None:
        if not any(_suffix(path) in _ON_GRID for path in paths):
            raise vx.VoxolithError("A scale is for a .vox or a .schem. In other files, each layer has its own.")
        if isinstance(scale, bool) or not isinstance(scale, Integral) or not 1 <= scale <= _FINEST_SCALE:
            raise vx.VoxolithError(
                f"A landscape's scale is a whole number from 1 to {_FINEST_SCALE}, not {brief(scale)}."
            )
    for path in paths:
        _check_size(tile, _suffix(path), scale)


def checked_folders(**folders: str | os.PathLike[str] | None) -> dict[str, Path]:
    """Give the folders that were asked for, by their option."""
    given = {option: Path(folder) for option, folder in folders.items() if folder is not None}
    for folder in given.values():
        check_folder(folder)
    return given


class Outputs(NamedTuple):
    """One call's files."""

    landscape: "Landscape"
    contents: Contents
    scale: int | None
    picture: Mapping[str, Any]

    def write(self, paths: Paths, folders: Mapping[str, Path]) -> None:
        """Write drafts, which take their places once all are complete."""
        with making_folders() as made, vx.write_together():
            if "maps" in folders:
                write_folder(folders["maps"], map_files(self.contents), made)
            if folders.keys() & {"godot", "web"}:
                self._write_worlds(folders.get("godot"), folders.get("web"), made)
            for path in dict.fromkeys(map(Path, paths)):
                with vx.write_whole(path) as file:
                    self._write(file, _suffix(path))

    def _write_worlds(self, godot: Path | None, web: Path | None, made: list[Path]) -> None:
        from voxolith_formats import worlds  # these load numba, which a refusal should not wait for

        from .._walking._parcels import parcels_of

        name, parcels = Path(self.contents.scene.name).stem, list(parcels_of(self.contents))
        if web:
            write_folder(web, worlds.web_files(name, parcels), made, "data/.voxolith.json")
        if godot:
            write_folder(godot, worlds.godot_files(parcels), made, "world/.voxolith.json")
            # From then on it is the user's: Godot itself writes it again.
            if not any((folder / _PROJECT).exists() for folder in (godot, *godot.resolve().parents)):
                with vx.write_whole(godot / _PROJECT) as file:
                    file.write(worlds.godot_project(name))

    def _write(self, file: BinaryIO, suffix: str) -> None:
        if suffix == ".json":
            write_record(self.contents, file)
        elif suffix == ".png":
            self.landscape.picture(**self.picture).save(file, "PNG")
        elif suffix in _ON_GRID:
            scale = self.scale or _default_scale(self.contents.tile, suffix)
            self.landscape.scenery(scale, overhang=suffix == ".schem").write(file, suffix)
        elif suffix == ".tscn":
            on_mapped_ground(self.contents).write(file, suffix)
        else:
            self.landscape.scenery().write(file, suffix)


def _check_size(tile: Tile, suffix: str, scale: int | None) -> None:
    if suffix in _ON_GRID:
        scale = scale or _default_scale(tile, suffix)
        if (columns := _columns(tile, scale)) > _MAX_COLUMNS:
            raise vx.VoxolithError(
                f"At {scale} voxels per metre this area has {columns:,} columns of voxels, over the limit of "
                f"{_MAX_COLUMNS:,}. Choose a coarser scale or a smaller area."
            )
    elif suffix in _OF_SCENERY and _columns(tile, 1) > _MAX_MESHED:
        raise vx.VoxolithError(
            f"An area of {tile.width}x{tile.depth} is over the limit of {_MAX_MESHED:,} square metres for a {suffix}. "
            "Make it as several tiles, each with its own origin and area, or whole with --godot or --web."
        )


def _default_scale(tile: Tile, suffix: str) -> int:
    fitting = (s for s in _VOX_SCALES if max(tile[2:]) * s <= _VOX_SIDE and _columns(tile, s) <= _MAX_COLUMNS)
    return next(fitting, 1) if suffix == ".vox" else 1


def _columns(tile: Tile, scale: int) -> int:
    return tile.width * tile.depth * scale * scale


def _suffix(path: str | os.PathLike[str]) -> str:
    return Path(path).suffix.lower()
