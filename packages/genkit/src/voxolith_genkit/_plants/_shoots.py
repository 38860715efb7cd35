"""A plant's slender parts: stalks and thorns, blades, leaflets and petals."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .._bricks._writer import SparseWriter
from .._checks import check_array, check_roles, check_vectors
from .._grids._primitives import capsule
from .._maths._vectors import Vectors
from .._skeletons._limbs import draw_limbs
from .._skeletons._ribbons import draw_ribbons
from .._skeletons._skeleton import Skeleton
from ._part import Grid, Part

_AXES = np.eye(3)
_THINNEST_COARSE = 0.3  # voxels of radius


@dataclass(frozen=True, eq=False)
class Stalks(Part):
    """Round stems with no bark, in one role or one for each segment: stalks, seed heads and thorns."""

    skeleton: Skeleton
    roles: ArrayLike
    overwrite: bool = True
    """Whether it takes voxels that an earlier part has."""

    def thick_at(self, k: float) -> "Stalks":
        """Leave out those that would look swollen on a grid that is coarser than the native one."""
        if k >= 1:
            return self
        is_thick = self.skeleton.end_radius * k >= _THINNEST_COARSE
        return Stalks(
            self.skeleton.take(is_thick), np.broadcast_to(self.roles, len(is_thick))[is_thick], self.overwrite
        )

    def corners(self) -> Vectors:
        """Give the corners of the skeleton's box."""
        return _corners(self.skeleton)

    def fill(self, grid: Grid) -> None:
        """Draw them, at least a voxel thick."""
        if len(self.skeleton):
            grid.place(self.skeleton).draw(grid.volume, self.roles, overwrite=self.overwrite)
            grid.blades.append(self.skeleton)

    def draw_fine(self, writer: SparseWriter, k: float, native: Grid) -> None:
        """Draw them into bricks."""
        draw_limbs(writer, self.skeleton, k, self.roles, overwrite=self.overwrite)


@dataclass(frozen=True, eq=False)
class Ribbons(Part):
    """Flat strips, in one role or one for each segment: blades, petals, and the leaflets of fronds.

    Each reaches its radius to both sides along `across`, which is one direction or one for each segment.
    """

    skeleton: Skeleton
    roles: ArrayLike
    across: ArrayLike

    def corners(self) -> Vectors:
        """Give the corners of the skeleton's box."""
        return _corners(self.skeleton)

    def fill(self, grid: Grid) -> None:
        """Draw each strip as whole lines of voxels, side by side along the axis that is nearest to `across`."""
        if len(self.skeleton):
            strips = grid.place(self.skeleton)
            start, end, roles = strips.start, strips.end, check_roles("roles", self.roles, len(strips))
            lanes = np.maximum(strips.start_radius + strips.end_radius + 0.5, 1).astype(np.int64)
            if lanes.max() > 1:
                strip = np.repeat(np.arange(len(lanes)), lanes)
                lane = np.arange(len(strip)) - (np.cumsum(lanes) - lanes + (lanes - 1) // 2)[strip]
                axis = np.abs(check_array("across", self.across, start.shape)).argmax(axis=1)
                shift = _AXES[axis[strip]] * lane[:, None]
                start, end, roles = start[strip] + shift, end[strip] + shift, roles[strip]
            capsule(grid.volume, start, end, 0.0, 0.0, roles)
            grid.blades.append(self.skeleton)

    def draw_fine(self, writer: SparseWriter, k: float, native: Grid) -> None:
        """Draw them into bricks."""
        draw_ribbons(writer, self.skeleton, k, self.roles, self.across)


@dataclass(frozen=True, eq=False)
class Dots(Part):
    """Single voxels at `points`, in one role or one each: a flower that is too small for petals."""

    points: ArrayLike
    roles: ArrayLike

    def corners(self) -> Vectors:
        """Give the corners of the points' box."""
        axes = np.ascontiguousarray(check_vectors("points", self.points).T)
        return np.array([axes.min(axis=1), axes.max(axis=1)]) if axes.size else np.empty((0, 3))

    def fill(self, grid: Grid) -> None:
        """Set the voxels that hold the points."""
        grid.volume.set(check_vectors("points", self.points) * grid.k + grid.origin, self.roles)

    def draw_fine(self, writer: SparseWriter, k: float, native: Grid) -> None:
        """Do the same in bricks."""
        writer.set(check_vectors("points", self.points) * k + writer.anchor, self.roles)


def _corners(skeleton: Skeleton) -> Vectors:
    return skeleton.corners() if len(skeleton) else np.empty((0, 3))
