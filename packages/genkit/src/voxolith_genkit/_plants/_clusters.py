"""Clumps of leaves, hung on real twigs so that a crown ends where its branches do."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from voxolith_engine import Rng, Vec3
from voxolith_engine.kernels import kernel, parallel_map

from .._checks import FARTHEST, check_array, check_count, check_number, check_vector, check_vectors, check_whole
from .._grids._primitives import Brush, cell_range, make_brush
from .._grids._scan import Indices
from .._grids._volume import Owners, Volume
from .._maths._resample import add_resampled, bump_lattice, bump_taps
from .._maths._vectors import Floats, Vectors
from .._skeletons._skeleton import Skeleton
from .._vec3 import row, squared

_TUFT_SIZE = 1.5  # voxels: the grain of a clump's surface
_PATTERN_SIDE = 32
_MANY_CLUSTERS = 400
_MOST_SPOTS, _BYTES_PER_SPOT = 20_000_000, 600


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
    check_count("spots", (stop - first).sum(), _MOST_SPOTS, _BYTES_PER_SPOT)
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
    bounds: tuple[ArrayLike, ArrayLike] = (-FARTHEST, FARTHEST),
    owner: Owners | None = None,
) -> int:
    """Draw an ellipsoid at each centre, never over what is there, and give the number of voxels written.

    `radii` fits `[n, 3]`. Noise eats into the outer `ragged` share of each. Nothing is drawn outside the two
    corners of `bounds`, and `owner` receives each voxel's cluster.
    """
    centres = check_vectors("centres", centres) - volume.corner
    radii = check_array("radii", radii, centres.shape, 0)
    low, high = (_from_corner(volume, check_vector("bounds", corner)) for corner in bounds)
    brush, role = make_brush(volume, len(centres), False, owner), check_whole("role", role, 1, 255)
    # One block of noise, read at a different offset for each clump, is many times quicker than fresh noise.
    pattern, taps = np.empty((_PATTERN_SIDE,) * 3, np.float32), bump_taps(np.arange(_PATTERN_SIDE) / _TUFT_SIZE)
    add_resampled(pattern, bump_lattice(rng, 1.0), (taps, taps, taps), keep=False)
    pattern, ragged = np.minimum(pattern + 0.5, 0.999), check_number("ragged", ragged, 0.01, 2)
    # Each job draws every clump, but only within its own slice along x.
    width = volume.size[0] if len(centres) < _MANY_CLUSTERS else -(-volume.size[0] // 6)
    slices = [(x, min(x + width, volume.size[0])) for x in range(0, volume.size[0], width)]
    return sum(
        parallel_map(lambda xs: _draw_clusters(brush, centres, radii, role, ragged, (low, high), pattern, xs), slices)
    )


def _from_corner(volume: Volume, point: Vec3) -> Vec3:
    return point[0] - volume.corner[0], point[1] - volume.corner[1], point[2] - volume.corner[2]


@kernel
def _draw_clusters(
    brush: Brush,
    centres: Vectors,
    radii: Vectors,
    role: int,
    ragged: float,
    bounds: tuple[Vec3, Vec3],
    pattern: Floats,
    xs: tuple[int, int],
) -> int:
    (_, height, depth), (low, high), written, wrap = brush.data.shape, bounds, 0, np.uint64(_PATTERN_SIDE - 1)
    for i in range(len(centres)):
        (cx, cy, cz), (rx, ry, rz) = row(centres, i), row(radii, i)
        for x in cell_range(max(max(cx - rx, low[0]), xs[0]), min(cx + rx, high[0]), xs[1]):
            left_at_x = 1 - squared((x + 0.5 - cx) / rx)
            half = ry * math.sqrt(left_at_x) if left_at_x > 0 else -1.0
            for y in cell_range(max(cy - half, low[1]), min(cy + half, high[1]), height):
                left = left_at_x - squared((y + 0.5 - cy) * (1 / ry))
                reach = rz * math.sqrt(left) if left > 0 else -1.0
                to_wall = min(min(x - low[0], high[0] - 1 - x), high[1] - 0.6 - y)
                for z in cell_range(max(cz - reach, low[2]), min(cz + reach, high[2]), depth):
                    at = np.uint64(x), np.uint64(y), np.uint64(z)
                    if brush.data[at]:
                        continue
                    clearance = min(to_wall, min(z - low[2], high[2] - 1 - z))
                    solid = min((left - squared((z + 0.5 - cz) * (1 / rz))) * (1 / ragged), 0.3 + 0.5 * clearance)
                    # Overlapping clumps share their holes only on a clipped face, which would otherwise be smooth.
                    shift = i * (clearance > 1.5)
                    u, v, w = np.uint64(x + 7 * shift), np.uint64(y + (shift >> 5)), np.uint64(z + 13 * shift)
                    is_leaf = solid > pattern[u & wrap, v & wrap, w & wrap]
                    brush.data[at], written = role * is_leaf, written + is_leaf
                    if brush.owner.size:
                        brush.owner[at] = i
    return written
