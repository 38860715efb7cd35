"""The table from suffix to format, and the functions that look a path up in it."""

import os
import pkgutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from reprlib import repr as brief
from typing import Any, BinaryIO

import voxolith_engine as vx

from ._artist_palette import Palette, apply_palette, is_teardown
from ._checks import BadFileError, check_model
from ._companions import Companions, glb_endings, obj_endings, with_ending
from ._minecraft._block_table import read_block_table
from ._options import Blocks, Options
from ._resize import check_file_scale, with_scale
from ._streams import check_stream, name_of, read_whole_from, write_whole_to

File = str | os.PathLike[str] | BinaryIO


@dataclass(frozen=True)
class _Format:
    """Functions are named, not imported, so that numba is loaded only for a format that needs it."""

    write: str
    read: str | None = None
    options: tuple[str, ...] = ()
    endings: Callable[[Options], list[str]] | None = None
    """Lists the files that may be written beside the named one. A format that has this is handed `Companions`."""
    is_for_games: bool = False


_GAME_OPTIONS = ("mesh", "wind", "lods", "collider", "game")
_FORMATS = {
    ".vox": _Format("_vox._write:write_vox", "_vox._read:read_vox", options=("palette",)),
    ".glb": _Format(
        "_gltf._glb:write_glb", options=("vertex_colors", "merge_faces", *_GAME_OPTIONS), endings=glb_endings
    ),
    ".schem": _Format("_minecraft._schem:write_schem", options=("blocks",)),
    ".nbt": _Format("_minecraft._structure:write_structure", options=("blocks",)),
    ".npz": _Format("_store._npz:write_npz", "_store._npz:read_npz"),
    ".obj": _Format("_obj._obj:write_obj", options=("merge_faces", "lods", "collider"), endings=obj_endings),
    ".tscn": _Format("_godot._tscn:write_tscn", options=_GAME_OPTIONS, is_for_games=True),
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
    palette: Palette | None = None,
    vertex_colors: bool = False,
    merge_faces: bool = True,
    blocks: Blocks | None = None,
    mesh: str | None = None,
    wind: bool | None = None,
    lods: int | None = None,
    collider: bool | None = None,
    game: bool = False,
) -> list[Path]:
    """Write an entity to a path, or to an open binary file, and give the paths that were written.

    Some options write more files beside the named one. All appear whole, or none does.

    Args:
        entity: The model, from `vx.generate` or `load`.
        path: A path, or an open binary file, which is left open.
        format: Such as `"glb"`. By default, the suffix of the file's name.
        palette: A palette file or a list of colours, of which each role takes the nearest. For `.vox`, `"teardown"`
            instead puts each role in that game's range of indices for its material.
        vertex_colors: For `.glb`: one material with vertex colours, in place of one material for each role.
        merge_faces: For `.glb` and `.obj`: `False` writes one quad for each voxel face.
        blocks: For `.schem` and `.nbt`: Minecraft blocks by role id or substance, as a mapping or a TOML file; or
            `"autumn"`, for coloured blocks in place of turned leaves.
        mesh: For `.glb` and `.tscn`: `"roles"` (a material for each role), `"opaque"` (one texture) or `"cutout"` (one
            texture with holes, and far fewer triangles).
        wind: For `.glb` and `.tscn`: store how each vertex sways.
        lods: For meshes: how many levels of detail, from 1 to 8, each at half the scale of the last.
        collider: For meshes: add convex pieces for a physics engine.
        game: For `.glb` and `.tscn`: the `"cutout"` mesh, wind, 3 levels and a collider, unless those options say
            otherwise. A `.tscn` gets them anyway, but wind only if it is a plant.
    """
    if not isinstance(entity, vx.Entity):
        raise vx.VoxolithError(f"Only an Entity can be saved, not {brief(entity)}.")
    asked = Options(palette, vertex_colors, merge_faces, blocks, mesh, wind, lods, collider, game)
    chosen, options = _check_request(path, format, asked)
    check_model(entity.model)
    entity = apply_palette(entity, options.palette)
    write, is_path = pkgutil.resolve_name(f"voxolith_formats.{chosen.write}"), isinstance(path, (str, os.PathLike))
    named = Path(_name(path) or "model")
    with ExitStack() as drafts:
        file = drafts.enter_context(
            vx.write_whole(path) if isinstance(path, (str, os.PathLike)) else write_whole_to(path)
        )
        companions = Companions(named, drafts)
        write(entity, file, options, *[companions] if chosen.endings else [])
        for draft in (file, *companions.files.values()):
            draft.flush()  # a full disk must show before any file takes its place
    return [named, *companions.files] if is_path else []


def check_save(
    path: File,
    *,
    format: str | None = None,
    roles: Sequence[vx.Role] | None = None,
    palette: Palette | None = None,
    vertex_colors: bool = False,
    merge_faces: bool = True,
    blocks: Blocks | None = None,
    mesh: str | None = None,
    wind: bool | None = None,
    lods: int | None = None,
    collider: bool | None = None,
    game: bool = False,
) -> None:
    """Refuse a path or options that `save` would refuse, before any work is spent on a model.

    The arguments are those of `save`, and `roles`: those that the model will have, such as `vx.roles_of` gives. With
    them, the names in `blocks` are checked too.
    """
    _check_request(path, format, Options(palette, vertex_colors, merge_faces, blocks, mesh, wind, lods, collider, game))
    read_block_table(blocks, roles)


def files_of(path: str | os.PathLike[str], *, format: str | None = None, **options: Any) -> list[Path]:
    """Name the files that `save` may write, given the same `path`, `format` and `options`.

    It may write fewer: grass, for one, gets no collider.
    """
    chosen, settled = _settle(path, format, Options(**options))
    return [Path(path), *_companion_paths(path, chosen, settled)]


def options_of(path: str | os.PathLike[str]) -> tuple[str, ...]:
    """Name the keywords of `save` that are for a path's format.

    It refuses the others, unless they are at their defaults. Any format takes a `palette` of colours.
    """
    return _look_up(path, None, "write").options


def options_for(path: str | os.PathLike[str], options: Mapping[str, Any]) -> dict[str, Any]:
    """Pick the keywords of `save` that apply to one file, when one set of options serves several formats.

    Args:
        path: The file, whose suffix gives its format.
        options: Keywords of `save`, with their values.
    """
    names = (*options_of(path), *([] if is_teardown(options.get("palette")) else ["palette"]))
    return {name: value for name, value in options.items() if name in names}


def load(
    path: File,
    *,
    format: str | None = None,
    voxels_per_metre: float | None = None,
    memory_budget: float = vx.DEFAULT_MEMORY_BUDGET,
) -> vx.Entity:
    """Read an entity from a path, or from an open binary file.

    Args:
        path: A `.vox` or `.npz` file, or an open binary file, which is left open.
        format: `"vox"` or `"npz"`. By default, the suffix of the file's name.
        voxels_per_metre: How many of the file's voxels make a metre. By default what the file records, or else 10. The
            voxels are not resampled.
        memory_budget: The most bytes that the voxels may take. A larger file is refused.
    """
    read = pkgutil.resolve_name(f"voxolith_formats.{_look_up(path, format, 'read').read}")
    scale = None if voxels_per_metre is None else check_file_scale(voxels_per_metre)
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
    return entity if scale is None or scale == entity.model.voxels_per_metre else with_scale(entity, scale)


def _check_request(path: File, format: str | None, asked: Options) -> tuple[_Format, Options]:
    chosen, options = _settle(path, format, asked)
    if isinstance(path, (str, os.PathLike)):
        for target in (path, *_companion_paths(path, chosen, options)):
            vx.check_writable(target)
        if chosen.endings is obj_endings and not Path(path).name.isprintable():
            raise vx.VoxolithError(f"Cannot write {brief(str(path))}: an .obj could not quote that name for its .mtl.")
    else:
        check_stream(path, "write")
        if chosen.endings and (endings := chosen.endings(options)):
            raise vx.VoxolithError(f"An open file cannot take the files beside it ({_listed(endings)}). Give a path.")
    return chosen, options


def _settle(path: File, format: str | None, asked: Options) -> tuple[_Format, Options]:
    """Find a file's format, refuse the options that it does not take, and fill in those of a game."""
    chosen = _look_up(path, format, "write")
    for name in asked.changed():
        if name not in chosen.options:
            owners = (suffix for suffix, other in _FORMATS.items() if name in other.options)
            option = "teardown palette" if name == "palette" else f"option {name}"
            raise vx.VoxolithError(f"The {option} is for {_listed(owners)} files, not for {_label(path)}.")
    return chosen, asked.for_game() if asked.game or chosen.is_for_games else asked


def _companion_paths(path: str | os.PathLike[str], chosen: _Format, options: Options) -> list[Path]:
    return [with_ending(Path(path), ending) for ending in chosen.endings(options)] if chosen.endings else []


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
