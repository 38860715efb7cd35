"""The rules that say what a native voxel becomes, and the cells that a detail function sees."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from voxolith_engine import VoxolithError

from .._checks import check_number, check_whole
from .._maths._vectors import Points


@dataclass(frozen=True, eq=False)
class Cells:
    """A batch of fine cells at or just under a surface, as arrays of one length."""

    position: Points
    """In whole fine voxels from the corner of the model's box."""
    point: Points
    """Their centres in native voxels from the anchor, so one pattern serves every scale."""
    normal: Points
    """The outward direction of the surface, of length 1. On the face of a crisp cube it is an axis."""
    depth: NDArray[np.uint8]
    """0 for a cell with an open face, 1 for a cell behind such a face, and so on."""
    role: NDArray[np.uint8]
    """The role that each gets if it is left alone."""
    k: float

    def __len__(self) -> int:
        return len(self.role)

    @property
    def coarse(self) -> Points:
        """The native voxel that each lies in."""
        return Points(*(((axis + 0.5) / self.k).astype(axis.dtype) for axis in self.position))

    @property
    def axis(self) -> NDArray[np.int64]:
        """The axis that each faces most along: 0 for x, 1 for y, 2 for z. `normal` has the sign."""
        return np.argmax(np.abs(self.normal), axis=0)

    def take(self, which: NDArray[Any]) -> "Cells":
        """Pick some of the cells, by mask or indices."""
        vectors = self.position.take(which), self.point.take(which), self.normal.take(which)
        return Cells(*vectors, self.depth[which], self.role[which], self.k)


Detail = Callable[[Cells], ArrayLike]
"""Gives a role for each cell, or 0 to carve it away. It may be called from several threads at once."""

MAX_DETAIL_DEPTH = 3


def _check_detail(detail: Detail | None, depth: int) -> None:
    if not (detail is None or callable(detail)):
        raise VoxolithError(f"detail must be a function of a batch of cells, not {detail!r}.")
    check_whole("detail_depth", depth, 1, MAX_DETAIL_DEPTH)


@dataclass(frozen=True, kw_only=True)
class Smooth:
    """Round the voxels off into one surface, which also grows into notches. The default rule."""

    roughness: float = 0.12
    """How far bumps move the surface, in native voxels."""
    rough_scale: float | None = None
    """How far apart the bumps are, in fine voxels. By default, 2.5 native voxels."""
    jitter: float = 0.7
    """How far, in native voxels, the borders between roles wander from the grid."""
    detail: Detail | None = None
    detail_depth: int = MAX_DETAIL_DEPTH
    """How many layers `detail` sees. At 20 voxels per metre there are only two."""

    def __post_init__(self) -> None:
        check_number("roughness", self.roughness, 0, 1)
        check_number("rough_scale", 1 if self.rough_scale is None else self.rough_scale, 1, 1e4)
        check_number("jitter", self.jitter, 0, 4)
        _check_detail(self.detail, self.detail_depth)


@dataclass(frozen=True, kw_only=True)
class Crisp:
    """Keep each voxel an exact cube."""

    detail: Detail | None = None
    detail_depth: int = MAX_DETAIL_DEPTH

    def __post_init__(self) -> None:
        _check_detail(self.detail, self.detail_depth)


@dataclass(frozen=True, kw_only=True)
class Leaves:
    """Turn each voxel into a few leaves or sprigs of needles, never over what is there. Declare the role loose."""

    count: float = 3
    """For each native voxel, on average."""
    radius: float = 0.35
    """In native voxels. A leaf has the area of such a disc, and a sprig of needles fits in it."""
    point: float = 0.0
    """From 0, a disc, to 1, a leaf twice as long as it is wide, with pointed ends."""
    tilt: float = 0.6
    """From 0, where they all lie level, to 1, where they face any way."""
    needles: bool = False
    buried: float = 0.0
    """The share of the voxels with no open face that bear leaves too, so that a dense mass is not seen through."""
    tones: tuple[int, ...] = ()
    """Roles that a leaf may take instead of its voxel's, which softens the borders between shades."""
    tone_chance: float = 0.25

    def __post_init__(self) -> None:
        check_number("count", self.count, 0, 64)
        check_number("radius", self.radius, 0.01, 1)
        for name in ("point", "tilt", "buried", "tone_chance"):
            check_number(name, getattr(self, name), 0, 1)
        for tone in self.tones:
            check_whole("a tone", tone, 1, 255)


@dataclass(frozen=True, kw_only=True)
class Blades:
    """Turn each column of voxels into a few thin leaning strips that run its whole height."""

    count: int = 3
    lean: float = 0.6
    """How far a strip's tip stands from its foot, at most, in native voxels."""

    def __post_init__(self) -> None:
        check_whole("count", self.count, 1, 64)
        check_number("lean", self.lean, 0, 0.9)


@dataclass(frozen=True)
class Skip:
    """Write nothing, but count as solid to the neighbours: for wood that is redrawn from its skeleton."""


Rule = Smooth | Crisp | Leaves | Blades | Skip
