"""A skeleton's segments in fine voxels, checked for the loops that draw them."""

import numpy as np
from numpy.typing import ArrayLike

from .._bricks._slab import SLAB
from .._bricks._writer import SparseWriter
from .._checks import MAX_STEPS, check_count, check_range
from .._maths._vectors import Floats, Vectors, length
from ._skeleton import Skeleton

_WIDEST = 1024  # fine voxels of radius


def fine_segments(
    writer: SparseWriter, skeleton: Skeleton, k: float, slim: ArrayLike = 1.0
) -> tuple[Vectors, Vectors, Floats]:
    """Give the starts and the ends from the corner of a writer's box, and the radii `[n, 2]` times `slim`."""
    start, end = skeleton.start * k + writer.anchor, skeleton.end * k + writer.anchor
    radii = np.column_stack((skeleton.start_radius, skeleton.end_radius)) * np.multiply(k, slim)
    check_range("A segment's fine start", start)
    check_range("A segment's fine end", end)
    check_range("A segment's fine radius", radii, 0, _WIDEST)
    # Every slab that a segment touches walks the whole of it.
    width = 2 * np.maximum(radii[:, 0], radii[:, 1]) + 1
    slabs = np.minimum(np.abs(end[:, 0] - start[:, 0]) + width, writer.size[0]) / SLAB + 1
    check_count("steps along segments", ((length(end - start) + width) * width * slabs).sum(), MAX_STEPS)
    return start, end, radii
