"""The table of formats: what each is for, what it takes, and the functions that write and read it."""

import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from ._companions import Endings, glb_endings, obj_endings


@dataclass(frozen=True)
class Format:
    """One kind of file."""

    suffix: str
    name: str
    description: str
    write: Callable[..., None]
    read: Callable[..., Any] | None = None
    write_scenery: Callable[..., None] | None = None
    options: tuple[str, ...] = ()
    """The keywords of `save` that it takes."""
    endings: Endings | None = None
    """Lists the files that may be written beside the named one. Only then is `write` handed `Companions`."""
    holds_voxels: bool = False
    """Whether it holds a grid, and not a mesh."""
    is_for_games: bool = False


def _lazy(name: str) -> Callable[..., Any]:
    """Import a function only when it is called, so that numba is loaded only for a format that needs it."""
    return lambda *arguments: pkgutil.resolve_name(f"{__package__}.{name}")(*arguments)


_GAME_OPTIONS = ("mesh", "wind", "lods", "collider", "game", "occlusion")

_FORMATS = (
    Format(
        ".vox",
        "MagicaVoxel",
        "Voxels to edit, also for Teardown.",
        _lazy("_vox._write:write_vox"),
        _lazy("_vox._read:read_vox"),
        _lazy("_scenery._vox:write_vox"),
        options=("palette",),
        holds_voxels=True,
    ),
    Format(
        ".glb",
        "Mesh",
        "For any engine, Blender and the web.",
        _lazy("_gltf._glb:write_glb"),
        write_scenery=_lazy("_scenery._glb:write_glb"),
        options=("vertex_colors", "merge_faces", *_GAME_OPTIONS),
        endings=glb_endings,
    ),
    Format(
        ".schem",
        "Minecraft schematic",
        "For WorldEdit.",
        _lazy("_minecraft._schem:write_schem"),
        write_scenery=_lazy("_scenery._schem:write_schem"),
        options=("blocks",),
        holds_voxels=True,
    ),
    Format(
        ".nbt",
        "Minecraft structure",
        "For a structure block, with no mod.",
        _lazy("_minecraft._structure:write_structure"),
        options=("blocks",),
        holds_voxels=True,
    ),
    Format(
        ".mts",
        "Luanti schematic",
        "In the nodes of Minetest Game.",
        _lazy("_minecraft._mts:write_mts"),
        options=("blocks",),
        holds_voxels=True,
    ),
    Format(
        ".npz",
        "NumPy",
        "The lossless store.",
        _lazy("_store._npz:write_npz"),
        _lazy("_store._npz:read_npz"),
        holds_voxels=True,
    ),
    Format(
        ".obj",
        "Wavefront",
        "With its material and its palette.",
        _lazy("_obj._obj:write_obj"),
        options=("merge_faces", "lods", "collider"),
        endings=obj_endings,
    ),
    Format(
        ".tscn",
        "Godot scene",
        "One file to drag into Godot 4.",
        _lazy("_godot._tscn:write_tscn"),
        write_scenery=_lazy("_scenery._tscn:write_tscn"),
        options=_GAME_OPTIONS,
        is_for_games=True,
    ),
)

FORMATS: Mapping[str, Format] = {known.suffix: known for known in _FORMATS}
"""Every format, by its suffix."""

WRITE_SUFFIXES = tuple(FORMATS)
"""The suffixes that `save` knows."""
READ_SUFFIXES = tuple(suffix for suffix, known in FORMATS.items() if known.read)
"""The suffixes that `load` knows."""
