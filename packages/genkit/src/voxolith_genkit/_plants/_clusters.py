"""Clumps of leaves, hung on real twigs so that a crown ends where its branches do."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from voxolith_engine import Rng, Vec3
from voxolith_engine.kernels import kernel

from .._checks import check_array, check_number, check_vector, check_vectors, check_whole
from .._connect import Indices
from .._noise import scalar_noise
from .._primitives import Brush, Owners, cell_range, dab, make_brush
from .._vec3 import row
from .._vectors import Floats, Vectors
from .._volume import Volume
from ._skeleton import Skeleton

_TUFT_FREQUENCY = 0.5  # per voxel: the size of the tufts on a clump's surface


class Spots(NamedTuple):
    """Places on a skeleton."""

    point: Vectors
    segment: Indices
    t: Floats
    """How far along its stem each is, from 0 at the base to 1 at the tip."""


def spots_along(skeleton: Skeleton, spacing: float) -> Spots:
    """Mark every stem at its tip, and every `spacing` voxels back from there."""
    spacing = check_number("spacing", spacing, 0.05)
    (arcs, totals), lengths = skeleton.arcs(), skeleton.lengths()
    to_tip = np.where(skeleton.is_tip, 0, totals - arcs - lengths)
    first, stop = np.ceil(to_tip / spacing), np.ceil((to_tip + lengths) / spacing)
    counts = (stop - first).astype(np.int64)
    segment = np.repeat(np.arange(len(skeleton)), counts)
    back = (first[segment] + np.arange(len(segment)) - (np.cumsum(counts) - counts)[segment]) * spacing
    from_end = ((back - to_tip[segment]) / lengths[segment])[:, None]
    points = skeleton.end[segment] + (skeleton.start[segment] - skeleton.end[segment]) * from_end
    return Spots(points, segment, 1 - back / totals[segment])


def place_clusters(
    volume: Volume,
    centres: ArrayLike,
    radii: ArrayLike,
    role: int,
    rng: Rng,
    *,
    ragged: float = 0.6,
    bounds: tuple[ArrayLike, ArrayLike] = (-1e6, 1e6),
    owner: Owners | None = None,
) -> int:
    """Draw an ellipsoid at each centre, never over what is there, and give the number of voxels written.

    `radii` fits `[n, 3]`. Noise eats into the outer `ragged` share of each. Nothing is drawn outside the two
    corners of `bounds`, and `owner` receives each voxel's cluster.
    """
    centres = check_vectors("centres", centres) - volume.corner
    radii = check_array("radii", radii, centres.shape, 0)
    low, high = (check_vector("bounds", np.subtract(corner, volume.corner), -2e6, 2e6) for corner in bounds)
    brush, role = make_brush(volume, False, owner), check_whole("role", role, 1, 255)
    return _draw_clusters(brush, centres, radii, role, check_number("ragged", ragged, 0.01, 2), low, high, rng.bits())


@kernel
def _draw_clusters(
    brush: Brush, centres: Vectors, radii: Vectors, role: int, ragged: float, low: Vec3, high: Vec3, seed: int
) -> int:
    (width, height, depth), written = brush.data.shape, 0
    for i in range(len(centres)):
        (cx, cy, cz), (rx, ry, rz) = row(centres, i), row(radii, i)
        for x in cell_range(max(cx - rx, low[0]), min(cx + rx, high[0]), width):
            for y in cell_range(max(cy - ry, low[1]), min(cy + ry, high[1]), height):
                dx, dy = (x + 0.5 - cx) / rx, (y + 0.5 - cy) / ry
                left = 1 - dx * dx - dy * dy
                half = rz * np.sqrt(left) if left > 0 else -1.0
                for z in cell_range(max(cz - half, low[2]), min(cz + half, high[2]), depth):
                    if brush.data[np.uint64(x), np.uint64(y), np.uint64(z)]:
                        continue
                    dz, to_side = (
                        (z + 0.5 - cz) / rz,
                        min(min(x - low[0], high[0] - 1 - x), min(z - low[2], high[2] - 1 - z)),
                    )
                    solid = min((left - dz * dz) / ragged, 0.3 + 0.5 * min(to_side, high[1] - 0.6 - y))
                    # Each clump has its own noise, or overlapping ones would share their holes. A clipped
                    # face has one for all, or they would fill each other's and leave it smooth.
                    pattern, at = seed + i * (to_side > 1 and y + 2 < high[1]), _TUFT_FREQUENCY
                    if solid > 1 or solid > scalar_noise(pattern, x * at, y * at, z * at) * 2 - 0.5:
                        written += dab(brush, x, y, z, role, i)
    return written
