"""The table from suffix to format, and the functions that look a path up in it."""

import os
import pkgutil
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from numbers import Real
from pathlib import Path
from reprlib import repr as brief
from typing import BinaryIO

import voxolith_engine as vx

from ._checks import BadFileError, check_model
from ._minecraft._block_table import read_block_table
from ._options import Blocks, Options
from ._streams import check_stream, name_of, read_whole_from, write_whole_to

File = str | os.PathLike[str] | BinaryIO

_SCALES = (1e-3, 1e6)  # voxels per metre: from a kilometre to a micrometre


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
    path: File,
    *,
    format: str | None = None,
    palette: str | None = None,
    vertex_colors: bool = False,
    merge_faces: bool = True,
    blocks: Blocks | None = None,
) -> None:
    """Write an entity to a path, or to an open binary file. The file appears whole or not at all.

    `format`, such as `"glb"`, is by default the suffix of the file's name.

    For `.vox`, `palette="teardown"` puts each role in that game's range for its material. For `.glb`,
    `vertex_colors` gives one material in place of one per role, and `merge_faces=False` one quad per voxel
    face. For `.schem`, `blocks` maps role ids or substances to blocks, or is a TOML file that does.
    """
    if not isinstance(entity, vx.Entity):
        raise vx.VoxolithError(f"Only an Entity can be saved, not {brief(entity)}.")
    options = Options(palette, vertex_colors, merge_faces, blocks)
    chosen = _check_request(path, format, options)
    check_model(entity.model)
    with vx.write_whole(path) if isinstance(path, (str, os.PathLike)) else write_whole_to(path) as file:
        pkgutil.resolve_name(f"voxolith_formats.{chosen.write}")(entity, file, options)


def check_save(
    path: File,
    *,
    format: str | None = None,
    roles: Sequence[vx.Role] | None = None,
    palette: str | None = None,
    vertex_colors: bool = False,
    merge_faces: bool = True,
    blocks: Blocks | None = None,
) -> None:
    """Refuse a path or options that `save` would refuse, before any work is spent on a model.

    With the `roles` that the model will have, the names in `blocks` are checked too.
    """
    _check_request(path, format, Options(palette, vertex_colors, merge_faces, blocks))
    read_block_table(blocks, roles)


def options_of(path: str | os.PathLike[str]) -> tuple[str, ...]:
    """Name the keywords of `save` that apply to a path. It refuses the others, unless at their defaults."""
    return _look_up(path, None, "write").options


def load(
    path: File,
    *,
    format: str | None = None,
    voxels_per_metre: float | None = None,
    memory_budget: float = vx.DEFAULT_MEMORY_BUDGET,
) -> vx.Entity:
    """Read an entity from a path, or from an open binary file.

    `format`, such as `"vox"`, is by default the suffix of the file's name. `voxels_per_metre` says how large
    the file's voxels are, in place of what it records, or of 10. A file whose voxels would take more than
    `memory_budget` bytes is refused.
    """
    read = pkgutil.resolve_name(f"voxolith_formats.{_look_up(path, format, 'read').read}")
    scale = None if voxels_per_metre is None else _check_scale(voxels_per_metre)
    try:
        with (
            vx.limit_memory(memory_budget),
            Path(path).open("rb") if isinstance(path, (str, os.PathLike)) else read_whole_from(path) as file,
        ):
            entity: vx.Entity = read(file, Path(_name(path) or "model").stem)
    except OSError as error:
        raise vx.VoxolithError(f"Cannot read {_label(path)}: {error.strerror or error}.") from None
    except BadFileError as error:
        raise vx.VoxolithError(f"Cannot read {_label(path)}: {error}.") from None
    return entity if scale is None or scale == entity.model.voxels_per_metre else _with_scale(entity, scale)


def _check_scale(scale: float) -> float:
    least, most = _SCALES
    if isinstance(scale, bool) or not isinstance(scale, Real) or not least <= scale <= most:
        raise vx.VoxolithError(f"A file's scale is from {least} to {most:,.0f} voxels per metre, not {brief(scale)}.")
    return int(scale) if scale == int(scale) else float(scale)


def _with_scale(entity: vx.Entity, scale: float) -> vx.Entity:
    """Give the same voxels another size. A share code would rebuild them at the old one, so it is dropped."""
    model, old = copy(entity.model), entity.model.voxels_per_metre
    model.voxels_per_metre = scale
    unit = entity.meta.get("unit")
    unit = unit if isinstance(unit, (int, float)) else 1 / vx.NATIVE_SCALE
    limbs = tuple(_grown(limb, old / scale) for limb in entity.limbs)
    return replace(entity, model=model, meta={**entity.meta, "unit": unit * old / scale}, code=None, limbs=limbs)


def _grown(limb: vx.Limb, factor: float) -> vx.Limb:
    start, end = ((x * factor, y * factor, z * factor) for x, y, z in (limb.start, limb.end))
    return vx.Limb(start, end, limb.start_radius * factor, limb.end_radius * factor, limb.level)


def _check_request(path: File, format: str | None, options: Options) -> _Format:
    chosen = _look_up(path, format, "write")
    for name in options.changed():
        if name not in chosen.options:
            owners = (suffix for suffix, other in _FORMATS.items() if name in other.options)
            raise vx.VoxolithError(f"The option {name} is for {_listed(owners)} files, not for {_label(path)}.")
    if isinstance(path, (str, os.PathLike)):
        vx.check_writable(path)
    else:
        check_stream(path, "write")
    return chosen


def _look_up(path: File, format: str | None, verb: str) -> _Format:
    """Find the format of a file that is to be read or written, as `verb` says."""
    suffixes = READ_SUFFIXES if verb == "read" else WRITE_SUFFIXES
    if "\0" in str(path) if isinstance(path, (str, os.PathLike)) else not hasattr(path, verb):
        raise vx.VoxolithError(f"{brief(path)} is not the path of a file, nor an open file.")
    if format is not None:
        suffix = "." + str(format).strip().lower().removeprefix(".")
        if suffix not in suffixes:
            raise vx.unknown_name(f"format to {verb}", format, (known[1:] for known in suffixes))
    elif (suffix := Path(_name(path) or "").suffix.lower()) not in suffixes:
        if isinstance(path, (str, os.PathLike)):
            raise vx.VoxolithError(f"Cannot {verb} {path}: its suffix must be one of {_listed(suffixes)}.")
        names = _listed(known[1:] for known in suffixes)
        raise vx.VoxolithError(f"To {verb} an open file, give its format: one of {names}.")
    return _FORMATS[suffix]


def _name(path: File) -> str | None:
    return os.fspath(path) if isinstance(path, (str, os.PathLike)) else name_of(path)


def _label(path: File) -> str:
    return _name(path) or "the open file"


def _listed(suffixes: Iterable[str]) -> str:
    return ", ".join(suffixes)
