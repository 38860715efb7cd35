"""A plant's slender parts: stalks and thorns, blades and leaflets, and the flowers on stalks."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .._bricks._writer import SparseWriter
from .._checks import check_vectors
from .._maths._vectors import Vectors
from .._skeletons._limbs import draw_limbs
from .._skeletons._ribbons import draw_ribbons
from .._skeletons._skeleton import Skeleton
from ._flowers import draw_flowers
from ._plant import DrawFiner, Grid, Part

_PETALS = np.array([(1, 0, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1)])


@dataclass(frozen=True, eq=False)
class Stalks(Part):
    """Round stems with no bark, in one role or one for each segment: stalks, seed heads and thorns."""

    skeleton: Skeleton
    roles: ArrayLike
    girth: float = 1.0
    """A factor on the radii in a dense grid, where a part must be bold to show at all."""
    overwrite: bool = True
    """Whether it takes voxels that an earlier part has."""

    def corners(self) -> Vectors:
        """Give the corners of the skeleton's box."""
        return _corners(self.skeleton, self.girth)

    def fill(self, grid: Grid) -> DrawFiner:
        """Draw them, unless the grid is coarser than the native one."""
        if grid.k >= 1 and len(self.skeleton):
            grid.place(self.skeleton, self.girth).draw(grid.volume, self.roles, overwrite=self.overwrite)
            grid.blades += [self.skeleton] * (grid.wood is None)
        return lambda writer, k: draw_limbs(writer, self.skeleton, k, self.roles, overwrite=self.overwrite)


@dataclass(frozen=True, eq=False)
class Ribbons(Part):
    """Flat strips, in one role or one for each segment: blades, and the leaflets of fronds.

    Each reaches its radius to both sides along `across`, which is one direction or one for each segment.
    """

    skeleton: Skeleton
    roles: ArrayLike
    across: ArrayLike
    girth: float = 0.0
    """A factor on the radii in a dense grid, where a strip is round. At 0 it is a line of single voxels."""

    def corners(self) -> Vectors:
        """Give the corners of the skeleton's box."""
        return _corners(self.skeleton, self.girth)

    def fill(self, grid: Grid) -> DrawFiner:
        """Draw each strip as a line."""
        if len(self.skeleton):
            grid.place(self.skeleton, self.girth).draw(grid.volume, self.roles)
            grid.blades.append(self.skeleton)
        return lambda writer, k: draw_ribbons(writer, self.skeleton, k, self.roles, self.across)


@dataclass(frozen=True, eq=False)
class Flowers(Part):
    """Open flowers at `points`, each with `petals` of `role` round a `centre`."""

    points: ArrayLike
    role: int
    centre: int
    petals: int = 5
    radius: float = 1.45
    """In design units."""

    def corners(self) -> Vectors:
        """Give the flowers' middles."""
        return check_vectors("points", self.points)

    def fill(self, grid: Grid) -> DrawFiner | None:
        """Draw four petals round each centre, or on a coarse grid one dot of their colour."""
        points, rng = self.corners(), grid.rng
        if not len(points):
            return None
        middles = points * grid.k + grid.origin
        if grid.k >= 1:
            grid.volume.set((middles[:, None] + _PETALS).reshape(-1, 3), self.role)
        grid.volume.set(middles, self.centre if grid.k >= 1 else self.role)

        def draw_finer(writer: SparseWriter, k: float) -> None:
            poses = rng.branch(f"flowers {self.role}")
            draw_flowers(
                writer, points, k, self.role, poses, radius=self.radius, centre=self.centre, petals=self.petals
            )

        return draw_finer


def _corners(skeleton: Skeleton, girth: float) -> Vectors:
    if not len(skeleton):
        return np.empty((0, 3))
    return (skeleton.thickened(girth) if girth > 1 else skeleton).corners()
