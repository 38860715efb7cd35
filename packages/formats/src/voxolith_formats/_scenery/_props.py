"""Scenery: models that are each stored once and placed many times."""

import pkgutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, BinaryIO, Literal

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

from .._meshes._hull import Hull
from .._table import FORMATS
from ._ground import Ground

if TYPE_CHECKING:  # it loads numba
    from .._meshes._mesh import Mesh

TURNS = np.array([[[c, 0, s], [0, 1, 0], [-s, 0, c]] for c, s in ((1, 0), (0, 1), (-1, 0), (0, -1))])
"""The matrix of each number of quarter turns."""


@dataclass(frozen=True, eq=False)
class Prop:
    """A model, and the places where it stands."""

    name: str
    levels: Sequence[vx.Entity]
    """The model, and then any coarser levels of detail, which only a `.tscn` uses."""
    positions: NDArray[np.float64]
    """Where its anchor lies, `[n, 3]`, in metres."""
    turns: NDArray[np.int64]
    """Quarter turns from 0 to 3, `[n]`, counter-clockwise as seen from above."""
    kind: Literal["ground", "obstacle", "plant", "cover"] = "obstacle"
    """Ground stands still. An obstacle has a collider. Cover casts no shadow, and is not drawn from afar."""
    collider: Sequence[Hull] = ()
    """Convex pieces to bump into, in place of any that are fitted to the voxels."""
    meshes: "Sequence[Mesh]" = field(default=(), repr=False)
    """Those of its levels, if they were made ahead."""

    def __post_init__(self) -> None:
        if not self.levels or np.shape(self.positions) != (len(self.turns), 3):
            raise vx.VoxolithError(f"The prop {self.name!r} needs a model, and three coordinates for each turn.")
        if not np.isfinite(self.positions).all() or not np.isin(self.turns, range(len(TURNS))).all():
            raise vx.VoxolithError(f"The prop {self.name!r} needs finite positions, and turns from 0 to 3.")


@dataclass(frozen=True, eq=False)
class Scenery:
    """Props on a rectangle of land. Where voxels overlap, those of the later prop are seen."""

    name: str
    props: Sequence[Prop]
    origin: tuple[int, int]
    """The lowest x and z of the land, in metres."""
    area: tuple[int, int]
    """Its size along x and z, in metres. A `.schem` is cut off there."""
    heights: NDArray[np.floating] | None = field(default=None, repr=False)
    """The surface to walk on, `[x, z]`, at each whole metre from edge to edge."""
    meta: Mapping[str, str | int] = field(default_factory=dict)
    """Where it came from, such as a seed. Every format records this."""
    ground: Ground | None = field(default=None, repr=False)
    """Land and water for a `.tscn` to draw from maps, which is far lighter than props."""
    occlusion: bool = False
    """Whether the meshes are darker where they see less of the sky."""

    def write(self, file: BinaryIO, suffix: str) -> None:
        """Write a `.glb` or a `.tscn`; or, if all models have one scale, a `.vox` or a `.schem`.

        Args:
            file: An open binary file.
            suffix: The format, with its dot: `".glb"`.
        """
        writers = {known: entry.write_scenery for known, entry in FORMATS.items() if entry.write_scenery}
        if suffix not in writers:
            raise vx.unknown_name("suffix for scenery", suffix, writers)
        writers[suffix](self, file)

    def merged(self) -> vx.Model:
        """Give one model of all the props, which must have one scale. Past 255 colours, the nearest are joined."""
        return pkgutil.resolve_name(f"{__package__}._grid:merge")(self)

    def placed(self) -> list[Prop]:
        """List the props that have a place and any voxels. There must be one."""
        props = [prop for prop in self.props if len(prop.turns) and prop.levels[0].model.count()]
        if not (props or self.ground):
            raise vx.VoxolithError(f"There is nothing in {self.name!r} to write.")
        return props
