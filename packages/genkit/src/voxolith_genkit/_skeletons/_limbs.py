"""Redrawing a skeleton at a finer scale, as hollow limbs whose bark can be painted and carved."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from voxolith_engine import BRICK, VoxolithError
from voxolith_engine.kernels import kernel

from .._bricks._slab import Slab, put_listed
from .._bricks._writer import SparseWriter, add_layer
from .._checks import check_array, check_factor, check_list, check_roles
from .._grids._scan import Indices, Mask
from .._grids._volume import Owners, Voxels, check_listed
from .._maths._vectors import Floats, Points, Vectors, float_axes, length, normalize
from .._refine._finish import checked_roles
from .._vec3 import dot, minus, row
from ._segments import fine_segments
from ._skeleton import Skeleton
from ._tubes import Tubes, draw_tubes

_LEAST_RADIUS_FOR_LAYERS = (3.0, 8.0, 28.0)  # fine voxels, for one, two and three painted layers
_HIGHEST_STEP = 2.0  # fine voxels: the wall that is left under the deepest furrow
_BATCH = 32_000
_LARGEST_GUESS = 1 << 22  # cells: most of a limb that seems to need more lies in other slabs


@dataclass(frozen=True, eq=False)
class LimbCells:
    """A batch of cells on the bark of some limbs, at any scale. Lengths are in native voxels."""

    point: Points
    """From the anchor."""
    bark: Points
    """In the limb's own axes: `x` and `z` across it from its centre line, and `y` along it from its base."""
    radius: Floats
    """The limb's, here."""
    segment: Indices
    depth: NDArray[np.uint8]
    """0 for the outermost cells, and 1 or 2 for those beneath them, which only thick limbs have."""

    def __len__(self) -> int:
        return len(self.segment)

    def take(self, which: Indices) -> "LimbCells":
        """Pick some of the cells."""
        point, bark = self.point.take(which), self.bark.take(which)
        return LimbCells(point, bark, self.radius.take(which), self.segment.take(which), self.depth.take(which))


BarkPainter = Callable[[LimbCells], ArrayLike]
"""Gives a role for each cell. At finer scales 0 carves it away, and it is called from several threads at once."""


class _Axes:
    """Each segment's own coordinates."""

    def __init__(self, skeleton: Skeleton) -> None:
        arc = skeleton.arcs()[0] + skeleton.stem % 64 * 37.0  # each stem starts somewhere else in the pattern
        growth = (skeleton.end_radius - skeleton.start_radius) / (skeleton.lengths() + 1e-9)
        sizes = np.column_stack((arc, skeleton.start_radius, growth))
        self._table = np.stack((skeleton.start, *skeleton.frames(), sizes), axis=1).astype(float)

    def cells(self, point: Points, segment: Indices, depth: NDArray[np.uint8]) -> LimbCells:
        x, y, z = float_axes(point)
        if len(x) != len(segment) or segment.max(initial=-1) >= len(self._table):
            raise VoxolithError("These voxels were not drawn from this skeleton with this owner array.")
        placed = np.empty((4, len(segment)), np.float32)
        _place_on_limbs(x, y, z, segment, self._table, placed)
        return LimbCells(point, Points(*placed[:3]), placed[3], segment, depth)


@kernel
def _place_on_limbs(x: Floats, y: Floats, z: Floats, segment: Indices, table: Vectors, placed: Floats) -> None:
    for i in range(len(segment)):
        axes = table[np.uint64(segment[i])]
        offset, (arc, radius, growth) = minus((1.0 * x[i], 1.0 * y[i], 1.0 * z[i]), row(axes, 0)), row(axes, 4)
        along = dot(offset, row(axes, 1))
        placed[0, i], placed[1, i], placed[2, i] = dot(offset, row(axes, 2)), arc + along, dot(offset, row(axes, 3))
        placed[3, i] = radius + growth * along


def limb_cells(skeleton: Skeleton, voxels: Voxels, owner: Owners) -> LimbCells:
    """Find where some native voxels lie on their limbs, in order to paint bark on them.

    Args:
        skeleton: The skeleton that was drawn.
        voxels: Some of the voxels that `skeleton.draw` wrote.
        owner: The array from `volume.owners()` that `skeleton.draw` was given.
    """
    if not isinstance(owner, np.ndarray) or owner.dtype != np.uint16:
        raise VoxolithError("owner must be an array from volume.owners().")
    check_listed(voxels, owner)
    segment = owner.reshape(-1).take(voxels.index).astype(np.int64)
    return _Axes(skeleton).cells(voxels.point, segment, np.zeros(len(voxels), np.uint8))


def draw_limbs(
    writer: SparseWriter,
    skeleton: Skeleton,
    k: float,
    role: ArrayLike,
    *,
    paint: BarkPainter | None = None,
    slim: Sequence[float] = (1.0,),
    overwrite: bool = True,
    open_ends: Mask | None = None,
) -> None:
    """Draw a skeleton's limbs at a finer scale.

    A thick limb is a closed shell, and the thinnest are 6-connected lines.

    Args:
        writer: The model to draw in.
        skeleton: In native voxels, with the anchor at its origin.
        k: The fine voxels along one native voxel.
        role: One role number, or one for each segment.
        paint: Takes a batch of `LimbCells`, and gives their roles. It is not asked about the thinnest limbs.
        slim: A factor on the radii of each level. The last serves every deeper level.
        overwrite: With `False`, write only to empty voxels.
        open_ends: A mask of the segments that end square and open, like a pipe, for the caller to close.
    """
    if not len(skeleton):
        return
    tubes = _tubes(writer, skeleton, check_factor(k), role, slim, paint is not None)
    if open_ends is not None and np.any(open_ends):
        is_open = check_array("open_ends", np.multiply(open_ends, 1), (len(skeleton),))[:, None]
        tubes = tubes._replace(end_mitre=np.where(is_open, normalize(skeleton.end - skeleton.start), tubes.end_mitre))
    radius, span = np.maximum(*tubes.radii.T), length(tubes.end - tubes.start)
    listed = 2 * math.pi * radius * (span + 2) * tubes.layers
    axes = _Axes(skeleton) if paint and tubes.layers.any() else None
    offset = 0.5 - np.array(writer.anchor, np.float32)[:, None]

    def draw_slab(slab: Slab, items: Indices) -> None:
        batch_ends = np.flatnonzero(np.diff(np.cumsum(listed[items]) // _BATCH)) + 1
        for batch in np.split(items, batch_ends):
            found = np.empty((5, int(min(1.3 * listed[batch].sum(), _LARGEST_GUESS))), np.int32)
            while (count := draw_tubes(slab, batch, tubes, bool(overwrite), found)) > found.shape[1]:
                found = np.empty((5, count), np.int32)
            if count and paint and axes:
                x, y, z = (found[:3, :count].astype(np.float32) + offset) * np.float32(1 / k)
                segment, depth = found[3, :count].astype(np.int64), found[4, :count].astype(np.uint8)
                cells = axes.cells(Points(x, y, z), segment, depth)
                put_listed(slab, found, checked_roles(paint(cells), count, len(writer.roles)), bool(overwrite))

    low, high = np.minimum(tubes.start[:, 0], tubes.end[:, 0]), np.maximum(tubes.start[:, 0], tubes.end[:, 0])
    bricks = span * (0.07 + 2 * math.pi * radius * np.minimum(radius + 6, 13) / BRICK**3)
    add_layer(writer, draw_slab, low - 1.1 * radius - 2, high + 1.1 * radius + 2, float(bricks.sum()))


def _tubes(
    writer: SparseWriter, skeleton: Skeleton, k: float, role: ArrayLike, slim: Sequence[float], is_painted: bool
) -> Tubes:
    factors = check_list("slim", slim, 0, 10).take(skeleton.level, mode="clip")[:, None]
    fine_start, fine_end, radii = fine_segments(writer, skeleton, k, factors)
    start, end, count = skeleton.start, skeleton.end, len(skeleton)
    # A gentle joint is mitred, which spares two hidden hemispheres. A sharp one keeps its round ends.
    forward, mitres = normalize(end - start), np.zeros((count + 1, 3))
    halfway = forward[1:] + forward[:-1]
    is_joint = (length(start[1:] - end[:-1]) == 0) & (np.diff(skeleton.stem) == 0) & (length(halfway) > 1.91)
    # Inside a bend both are cut short, so tapering ones meet in a step. One higher than the wall would be a hole.
    slope = (radii[:, 1] - radii[:, 0]) / (length(fine_end - fine_start) + 1e-9)
    cut_short = radii[1:, 0] * length(forward[1:] - forward[:-1]) / np.maximum(length(halfway), 1)
    is_joint &= np.abs(slope[1:] + slope[:-1]) * cut_short < _HIGHEST_STEP
    mitres[1:-1] = normalize(halfway) * is_joint[:, None]
    layers = np.searchsorted(_LEAST_RADIUS_FOR_LAYERS, np.minimum(radii[:, 0], radii[:, 1]), side="right") * is_painted
    roles = check_roles("role", role, count, 1, len(writer.roles))
    return Tubes(fine_start, fine_end, radii, mitres[:-1], mitres[1:], layers.astype(np.int64), roles)
