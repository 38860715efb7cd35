"""Redrawing a skeleton at a finer scale as flat ribbons: blades of grass, and the leaflets of a frond."""

import numpy as np
from numpy.typing import ArrayLike

from voxolith_engine.kernels import kernel

from .._bricks._slab import Slab, put_line
from .._bricks._writer import SparseWriter, add_layer
from .._checks import check_array, check_factor, check_roles
from .._grids._scan import Indices
from .._maths._vectors import Roles, Vectors, length, normalize
from .._vec3 import add_scaled, row
from ._segments import fine_segments
from ._skeleton import Skeleton

_LANE = 0.7  # fine voxels between the lines that make up a ribbon: close enough to leave no hole


def draw_ribbons(writer: SparseWriter, skeleton: Skeleton, k: float, role: ArrayLike, across: ArrayLike) -> None:
    """Draw each segment of a skeleton as a flat strip, such as a blade of grass, at a finer scale.

    Args:
        writer: The model to draw in.
        skeleton: In native voxels, with the anchor at its origin. A radius is half of the strip's width.
        k: The fine voxels along one native voxel.
        role: One role number, or one for each segment.
        across: The direction of the strip's width: one vector, or one for each segment.
    """
    if not len(skeleton):
        return
    starts, ends, widths = fine_segments(writer, skeleton, check_factor(k))
    sides = normalize(check_array("across", across, starts.shape))
    roles = check_roles("role", role, len(starts), 1, len(writer.roles))

    def paint(slab: Slab, chosen: Indices) -> None:
        _draw_ribbons(slab, chosen, starts, ends, sides, widths, roles)

    reach = widths.max(axis=1) + 1
    low, high = np.minimum(starts[:, 0], ends[:, 0]) - reach, np.maximum(starts[:, 0], ends[:, 0]) + reach
    bricks = float((length(ends - starts) * (0.07 + 0.02 * reach)).sum())
    add_layer(writer, paint, low, high, bricks)


@kernel
def _draw_ribbons(
    slab: Slab, chosen: Indices, starts: Vectors, ends: Vectors, sides: Vectors, widths: Vectors, roles: Roles
) -> None:
    for i in chosen:
        # A line is already a voxel wide.
        first, last = max(widths[i, 0] - 0.5, 0.0), max(widths[i, 1] - 0.5, 0.0)
        lanes, side = int(max(first, last) / _LANE + 0.5), row(sides, i)
        last_start = row(starts, i)
        for lane in range(-lanes, lanes + 1):
            share = lane / max(lanes, 1)
            a, b = add_scaled(row(starts, i), side, first * share), add_scaled(row(ends, i), side, last * share)
            put_line(slab, a, b, roles[i], True)
            # Upright lanes can lie corner to corner all the way, so tie each to the one before.
            put_line(slab, last_start, a, roles[i], True)
            last_start = a
