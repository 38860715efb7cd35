"""Saving and loading: the functions that look a path up in the table of formats."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from reprlib import repr as brief
from typing import Any, BinaryIO

import voxolith_engine as vx

from ._artist_palette import Palette, apply_palette, is_teardown
from ._checks import BadFileError, check_model
from ._companions import Companions, check_companion, obj_endings, with_ending
from ._minecraft._block_table import read_block_table
from ._options import Blocks, Options
from ._resize import check_file_scale, with_scale
from ._streams import check_stream, name_of, read_whole_from, write_whole_to
from ._table import FORMATS, READ_SUFFIXES, WRITE_SUFFIXES, Format
from ._vox._extras import without_extras

File = str | os.PathLike[str] | BinaryIO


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
    occlusion: bool | None = None,
) -> list[Path]:
    """Write an entity to a path, or to an open binary file, and give the paths that were written.

    Some options write more files beside the named one. All appear whole, or none does. Those that an earlier
    file of that name had are removed, and any other file of such a name is never replaced.

    Args:
        entity: The model, from `vx.generate` or `load`.
        path: A path, or an open binary file, which is left open.
        format: Such as `"glb"`. By default, the suffix of the file's name.
        palette: A palette file or a list of colours, of which each role takes the nearest. For `.vox`, `"teardown"`
            instead puts each role in that game's range of indices for its material.
        vertex_colors: For `.glb`: one material with vertex colours, in place of one material for each role.
        merge_faces: For `.glb` and `.obj`: `False` writes one quad for each voxel face.
        blocks: For `.schem`, `.nbt` and `.mts`: blocks by role id or substance, as a mapping or a TOML file; or
            `"autumn"`, for coloured blocks in place of turned leaves.
        mesh: For `.glb` and `.tscn`: `"roles"` (a material for each role), `"opaque"` (one texture) or `"cutout"` (one
            texture with holes, and far fewer triangles).
        wind: For `.glb` and `.tscn`: store how each vertex sways.
        lods: For meshes: how many levels of detail, from 1 to 8, each at half the scale of the last.
        collider: For meshes: add convex pieces for a physics engine.
        game: For `.glb` and `.tscn`: the `"cutout"` mesh, 3 levels, a collider, occlusion, and wind for a plant,
            unless those options say otherwise. A `.tscn` gets them anyway.
        occlusion: For `.glb` and `.tscn`: darken the texture where little of the sky is seen.
    """
    if not isinstance(entity, vx.Entity):
        raise vx.VoxolithError(f"Only an Entity can be saved, not {brief(entity)}.")
    with vx.protect_inputs(), vx.write_together() as files:
        asked = Options(palette, vertex_colors, merge_faces, blocks, mesh, wind, lods, collider, game, occlusion)
        chosen, options = _check_request(path, format, asked)
        check_model(entity.model)
        entity, named = apply_palette(entity, options.palette), Path(_name(path) or "model")
        if not chosen.read:
            entity = without_extras(entity, chosen.suffix)
        companions = Companions(named, files)
        with files.open(path) if isinstance(path, (str, os.PathLike)) else write_whole_to(path) as file:
            chosen.write(entity, file, options, *[companions] if chosen.endings else [])
        if not isinstance(path, (str, os.PathLike)):
            return []
        if chosen.endings:
            companions.remove_others(chosen.endings)
    return [named, *companions.written]


def check_save(
    path: File, *, format: str | None = None, roles: Sequence[vx.Role] | None = None, **options: Any
) -> None:
    """Refuse a path or options that `save` would refuse, before any work is spent on a model.

    The arguments are those of `save`, and `roles`: those that the model will have, such as `vx.roles_of` gives. With
    them, the names in `blocks` are checked too.
    """
    with vx.protect_inputs():
        _check_request(path, format, Options(**options), roles)


def files_of(path: str | os.PathLike[str], *, format: str | None = None, **options: Any) -> list[Path]:
    """Name the files that `save` may write, given the same `path`, `format` and `options`.

    It may write fewer: grass, for one, gets no collider.
    """
    chosen, settled = _settle(path, format, Options(**options))
    return [Path(path), *(with_ending(Path(path), ending) for ending in _endings(chosen, settled))]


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
    read = _look_up(path, format, "read").read
    assert read
    if isinstance(path, (str, os.PathLike)):
        vx.note_input(path)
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


def _check_request(
    path: File, format: str | None, asked: Options, roles: Sequence[vx.Role] | None = None
) -> tuple[Format, Options]:
    chosen, options = _settle(path, format, asked)
    read_block_table(options.blocks, roles)
    if isinstance(path, (str, os.PathLike)):
        vx.check_writable(path)
        for ending in _endings(chosen, options):
            check_companion(Path(path), ending)
        if chosen.endings is obj_endings and not Path(path).name.isprintable():
            raise vx.VoxolithError(f"Cannot write {brief(str(path))}: an .obj could not quote that name for its .mtl.")
    else:
        check_stream(path, "write")
        if endings := _endings(chosen, options):
            raise vx.VoxolithError(f"An open file cannot take the files beside it ({', '.join(endings)}). Give a path.")
    return chosen, options


def _settle(path: File, format: str | None, asked: Options) -> tuple[Format, Options]:
    """Find a file's format, refuse the options that it does not take, and fill in those of a game."""
    chosen = _look_up(path, format, "write")
    for name in asked.changed():
        if name not in chosen.options:
            owners = (suffix for suffix, other in FORMATS.items() if name in other.options)
            option = "teardown palette" if name == "palette" else f"option {name}"
            raise vx.VoxolithError(f"The {option} is for {', '.join(owners)} files, not for {_label(path)}.")
    options = asked.for_game() if asked.game or chosen.is_for_games else asked
    if options.occlusion and options.mesh in (None, "roles"):
        raise vx.VoxolithError("Occlusion is kept in a texture, so it needs the cutout or the opaque mesh.")
    return chosen, options


def _endings(chosen: Format, options: Options) -> list[str]:
    return chosen.endings(options) if chosen.endings else []


def _look_up(path: File, format: str | None, verb: str) -> Format:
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
            raise vx.VoxolithError(f"Cannot {verb} {path}: its suffix must be one of {', '.join(suffixes)}.")
        names = ", ".join(known[1:] for known in suffixes)
        raise vx.VoxolithError(f"To {verb} an open file, give its format: one of {names}.")
    return FORMATS[suffix]


def _name(path: File) -> str | None:
    return os.fspath(path) if isinstance(path, (str, os.PathLike)) else name_of(path)


def _label(path: File) -> str:
    return _name(path) or "the open file"
