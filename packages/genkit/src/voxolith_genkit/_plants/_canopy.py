"""A crown as a whole: its hull, the carving of its inside and its sky holes, and its shading."""

import numpy as np
from numpy.typing import NDArray

from voxolith_engine import VoxolithError
from voxolith_engine.kernels import kernel

from .._checks import check_number, check_points, check_roles, shape_of
from .._grids._scan import Indices
from .._grids._volume import Volume, Voxels
from .._maths._cover import cover_threshold
from .._maths._math import TAU, atan2, smoothstep
from .._maths._noise import Noise
from .._maths._vectors import Floats, Points, Roles

_SECTORS, _LAYERS, _RINGS = 22, 14, 7
_HALF_SHADE = 5.0  # this many voxels overhead take half of the sky
_SHARES = (0.07, 0.33, 0.74)  # of the leaves: the edge tone; that and the light one; those and the mid one


class Hull:
    """The outer envelope of some points, in cylindrical bins about their middle."""

    def __init__(self, points: Points) -> None:
        check_points("points", points)
        if not len(points.x):
            raise VoxolithError("A hull needs at least one point.")
        self.low, self.high = (np.array([pick(axis) for axis in points], float) for pick in (np.min, np.max))
        self._widest = float(max((self.high - self.low)[::2].max(), 1e-6)) * 0.6
        sector, layer, ring, radius = self._bins(points)
        self._radii, self._tops = np.zeros((_SECTORS, _LAYERS)), np.full((_SECTORS, _RINGS), self.low[1])
        np.maximum.at(self._radii, (sector, layer), radius)
        np.maximum.at(self._tops, (sector, ring), points.y)

    def depth(self, points: Points) -> Floats:
        """Give how far inside each point is, from the side or from above, whichever is nearer."""
        check_points("points", points)
        sector, layer, ring, radius = self._bins(points)
        return np.maximum(np.minimum(self._radii[sector, layer] - radius, self._tops[sector, ring] - points.y), 0)

    def _bins(self, points: Points) -> tuple[Indices, Indices, Indices, Floats]:
        middle = (self.low + self.high) / 2
        x, z = points.x - middle[0], points.z - middle[2]
        radius, height = np.sqrt(x * x + z * z), (points.y - self.low[1]) / max(self.high[1] - self.low[1], 1e-6)
        shares = ((atan2(z, x) / TAU + 0.5, _SECTORS), (height, _LAYERS), (radius / self._widest, _RINGS))
        sector, layer, ring = (np.clip(share * bins, 0, bins - 1).astype(np.int64) for share, bins in shares)
        return sector, layer, ring, radius


def carve_canopy(points: Points, hull: Hull, noise: Noise, *, shell_depth: float = 0.0, holes: float = 0.0) -> Floats:
    """Give how much foliage to keep at each point, from 0 to 1: scale clumps by it, or drop voxels under a half.

    What lies more than `shell_depth` inside the hull goes, unless that is 0. Pockets of noise take about
    `holes` squared of the rest, which lets the sky through.
    """
    check_points("points", points)
    shell_depth, holes = check_number("shell_depth", shell_depth, 0), check_number("holes", holes, 0, 1)
    keep = np.ones(len(points.x))
    if shell_depth > 0:
        keep *= smoothstep(1.25 * shell_depth, 0.75 * shell_depth, hull.depth(points))
    if holes > 0:
        pockets = noise.value(points, 9 / max(float((hull.high - hull.low).max()), 1.0))
        level = min(cover_threshold(pockets, min(holes * holes, 0.99)), 2.0)
        keep *= smoothstep(level + 0.02, level - 0.06, pockets)
    return keep


def sky_occlusion(volume: Volume, voxels: Voxels) -> Floats:
    """Give how much of the sky is hidden from each voxel by the others above it, from 0 toward 1."""
    above = np.empty(len(voxels), np.float32)
    _count_above(volume.columns(voxels), np.zeros(volume.size[0] * volume.size[2], np.float32), above)
    return above / (above + _HALF_SHADE)


@kernel
def _count_above(columns: Indices, counts: Floats, above: Floats) -> None:
    for i in range(len(columns) - 1, -1, -1):  # a volume lists each column from the bottom up
        above[i] = counts[columns[i]]
        counts[columns[i]] += 1


def shade_by_exposure(
    tones: tuple[int, int, int, int], outerness: Floats, height: Floats, sky: Floats, noise: Floats
) -> Roles:
    """Give each leaf one of `tones` (dark, mid, light, sunlit edge) from four scores that each run from 0 to 1.

    The tones go by rank, so a crown of any shape has all four in the same proportions.
    """
    shapes = {shape_of("A score", score) for score in (outerness, height, sky, noise)} - {()}
    if len(shapes) != 1 or len(shapes.pop()) != 1:
        raise VoxolithError("The scores must be flat arrays of one length. Some may be single numbers.")
    exposure = 0.45 * outerness + 0.25 * height + 0.2 * sky + 0.1 * noise
    sample = exposure[:: len(exposure) // 4000 + 1]
    rank: NDArray[np.uint8] = np.zeros(len(exposure), np.uint8)
    for share in _SHARES:
        rank += exposure >= cover_threshold(sample, share)
    return check_roles("tones", tones, 4).take(rank)
