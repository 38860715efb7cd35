"""The choices that a caller can make about a file."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from numbers import Integral
from reprlib import repr as brief

import voxolith_engine as vx

from ._artist_palette import Palette, is_teardown, palette_colors

MESHES = ("roles", "opaque", "cutout")
MAX_LODS = 8

Blocks = str | os.PathLike[str] | Mapping[str, str]

_GAME_LODS = 3
# Any format may be told these, since they ask for nothing.
_PLAIN: dict[str, object] = {"mesh": "roles", "wind": False, "lods": 1, "collider": False, "occlusion": False}


@dataclass(frozen=True)
class Options:
    """The keywords of `save`. Each belongs to some formats only. `None` leaves a choice to `game`, or to the format."""

    palette: Palette | None = None
    vertex_colors: bool = False
    merge_faces: bool = True
    blocks: Blocks | None = None
    mesh: str | None = None
    wind: bool | None = None
    lods: int | None = None
    collider: bool | None = None
    game: bool = False
    occlusion: bool | None = None

    def __post_init__(self) -> None:
        if (colors := palette_colors(self.palette)) is not None:
            object.__setattr__(self, "palette", tuple(colors))  # a file is read once
        for name in ("vertex_colors", "merge_faces", "wind", "collider", "game", "occlusion"):
            if getattr(self, name) not in (True, False, getattr(Options, name)):
                raise vx.VoxolithError(f"{name} must be True or False, not {brief(getattr(self, name))}.")
        if self.lods is not None and not _is_level_count(self.lods):
            raise vx.VoxolithError(f"lods must be a whole number from 1 to {MAX_LODS}, not {brief(self.lods)}.")
        if self.mesh is not None:
            self._check_mesh()

    def changed(self) -> list[str]:
        """Name the options that ask for something which not every format can give."""
        plain = _PLAIN | {"palette": None if is_teardown(self.palette) else self.palette}
        return [
            field.name
            for field in fields(self)
            if getattr(self, field.name) not in (field.default, plain.get(field.name, field.default))
        ]

    def for_game(self) -> "Options":
        """Make the choices that were left open as a game wants them. Wind waits for the model."""
        return replace(
            self,
            mesh=self.mesh or "cutout",
            lods=self.lods or _GAME_LODS,
            collider=self.collider is None or self.collider,
            occlusion=self.mesh != "roles" if self.occlusion is None else self.occlusion,
        )

    def _check_mesh(self) -> None:
        if (mesh := vx.fold_name(str(self.mesh))) not in MESHES:
            raise vx.unknown_name("mesh", self.mesh, MESHES)
        object.__setattr__(self, "mesh", mesh)
        for name in ("vertex_colors", "merge_faces"):
            if mesh != "roles" and getattr(self, name) != getattr(Options, name):
                raise vx.VoxolithError(f"The option {name} is for the roles mesh. The {mesh} mesh has a texture.")


def _is_level_count(lods: object) -> bool:
    return isinstance(lods, Integral) and not isinstance(lods, bool) and 1 <= int(lods) <= MAX_LODS
