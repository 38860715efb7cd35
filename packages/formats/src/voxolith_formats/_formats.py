"""The table from suffix to format, and the functions that look a path up in it."""

import os
import pkgutil
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from reprlib import repr as brief

import voxolith_engine as vx

from ._checks import BadFileError, check_model
from ._minecraft._block_table import read_block_table
from ._options import Blocks, Options


@dataclass(frozen=True)
class _Format:
    """Functions are named, not imported, so that numba is loaded only for a format that needs it."""

    write: str
    read: str | None = None
    options: tuple[str, ...] = ()


_FORMATS = {
    ".vox": _Format("_vox._write:write_vox", "_vox._read:read_vox", options=("palette",)),
    ".glb": _Format("_gltf._glb:write_glb", options=("vertex_colors", "merge_faces")),
    ".schem": _Format("_minecraft._schem:write_schem", options=("blocks",)),
    ".npz": _Format("_store._npz:write_npz", "_store._npz:read_npz"),
}

WRITE_SUFFIXES = tuple(_FORMATS)
"""The suffixes that `save` knows."""
READ_SUFFIXES = tuple(suffix for suffix, known in _FORMATS.items() if known.read)
"""The suffixes that `load` knows."""


def save(
    entity: vx.Entity,
    path: str | os.PathLike[str],
    *,
    palette: str | None = None,
    vertex_colors: bool = False,
    merge_faces: bool = True,
    blocks: Blocks | None = None,
) -> None:
    """Write an entity in the format that the path's suffix names. The file appears whole or not at all.

    For `.vox`, `palette="teardown"` puts each role in that game's range for its material. For `.glb`,
    `vertex_colors` gives one material in place of one per role, and `merge_faces=False` one quad per voxel
    face. For `.schem`, `blocks` maps role ids or substances to blocks, or is a TOML file that does.
    """
    if not isinstance(entity, vx.Entity):
        raise vx.VoxolithError(f"Only an Entity can be saved, not {brief(entity)}.")
    options = Options(palette, vertex_colors, merge_faces, blocks)
    chosen = _check_request(path, options)
    check_model(entity.model)
    with vx.write_whole(path) as file:
        pkgutil.resolve_name(f"voxolith_formats.{chosen.write}")(entity, file, options)


def check_save(
    path: str | os.PathLike[str],
    *,
    roles: Sequence[vx.Role] | None = None,
    palette: str | None = None,
    vertex_colors: bool = False,
    merge_faces: bool = True,
    blocks: Blocks | None = None,
) -> None:
    """Refuse a path or options that `save` would refuse, before any work is spent on a model.

    With the `roles` that the model will have, the names in `blocks` are checked too.
    """
    _check_request(path, Options(palette, vertex_colors, merge_faces, blocks))
    read_block_table(blocks, roles)


def options_of(path: str | os.PathLike[str]) -> tuple[str, ...]:
    """Name the keywords of `save` that apply to a path. It refuses the others, unless at their defaults."""
    return _look_up(path, "write", WRITE_SUFFIXES).options


def load(path: str | os.PathLike[str]) -> vx.Entity:
    """Read an entity from a file in the format that its suffix names."""
    chosen = _look_up(path, "read", READ_SUFFIXES)
    read = pkgutil.resolve_name(f"voxolith_formats.{chosen.read}")
    try:
        with Path(path).open("rb") as file:
            entity: vx.Entity = read(file, Path(path).stem)
    except OSError as error:
        raise vx.VoxolithError(f"Cannot read {path}: {error.strerror or error}.") from None
    except BadFileError as error:
        raise vx.VoxolithError(f"Cannot read {path}: {error}.") from None
    return entity


def _check_request(path: str | os.PathLike[str], options: Options) -> _Format:
    chosen = _look_up(path, "write", WRITE_SUFFIXES)
    for name in options.changed():
        if name not in chosen.options:
            owners = (suffix for suffix, other in _FORMATS.items() if name in other.options)
            raise vx.VoxolithError(f"The option {name} is for {_listed(owners)} files, not for {path}.")
    vx.check_writable(path)
    return chosen


def _look_up(path: str | os.PathLike[str], verb: str, suffixes: tuple[str, ...]) -> _Format:
    if not isinstance(path, (str, os.PathLike)) or "\0" in str(path):
        raise vx.VoxolithError(f"{brief(path)} is not the path of a file.")
    suffix = Path(path).suffix.lower()
    if suffix not in suffixes:
        raise vx.VoxolithError(f"Cannot {verb} {path}: its suffix must be one of {_listed(suffixes)}.")
    return _FORMATS[suffix]


def _listed(suffixes: Iterable[str]) -> str:
    return ", ".join(suffixes)
