"""Cracks: where bounded planes meet the surface, so they run fairly straight and taper to nothing."""

import math

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng
from voxolith_engine.kernels import kernel
from voxolith_genkit import Floats

_MOST_CRACKS = 16
_BLUNTNESS = np.float32(1.6)  # more keeps a crack at its full width nearer to its ends
_HAIRLINE, _TINY = np.float32(0.01), np.float32(1e-6)


class Cracks:
    """Cracks that start from points of a surface. Every second one branches from the one before."""

    def __init__(self, amount: float, points: gk.Points, normals: gk.Points, rng: Rng) -> None:
        self._noise = gk.Noise(rng.bits())
        draws = rng.random((_MOST_CRACKS, 6))
        span = math.sqrt(len(points.x) / 2.2)  # about the rock's width, from its area
        origins = (draws[::2, 0] * len(points.x)).astype(np.int64).repeat(2)
        centres, outward = points.take(origins).stacked().astype(float), normals.take(origins).stacked()
        # Mostly downhill: rock splits under its own weight.
        run = gk.rotate_around(gk.cross(outward, gk.perpendicular(outward)), outward, (draws[:, 1] - 0.5) * 1.5)
        run[1::2] = gk.rotate_around(run[::2], outward[::2], np.where(draws[1::2, 2] < 0.5, 0.7, -0.7))
        lengths = span * (0.3 + 0.3 * draws[:, 3]) * np.tile((1, 0.42), _MOST_CRACKS // 2)
        centres[1::2] += run[1::2] * lengths[1::2, None] * 0.7
        count = math.ceil(amount * _MOST_CRACKS * min(0.6 + span / 60, 1.5))
        self._cracks = np.column_stack((centres, gk.normalize(gk.cross(run, outward)), lengths))[:count].astype(
            np.float32
        )
        self._wander = min(span / 45, 1.5)

    def gap(self, points: gk.Points, normals: gk.Points) -> Floats:
        """Give the distance along the surface to the nearest crack, in voxels, stretched toward a crack's ends."""
        gap = np.full(len(points.x), 9.0, np.float32)
        if len(self._cracks):
            wander = self._noise.signed(points, 0.13) * self._wander + self._noise.signed(points, 0.6, layer=1) * 0.3
            _narrow_gap(gap, self._cracks, points, normals, wander)
        return gap


@kernel
def _narrow_gap(gap: Floats, cracks: Floats, points: gk.Points, normals: gk.Points, wander: Floats) -> None:
    one = np.float32(1)  # a plain 1 would widen the loop to doubles
    for centre_x, centre_y, centre_z, across_x, across_y, across_z, length in cracks:
        for i in range(len(gap)):
            x, y, z = points.x[i] - centre_x, points.y[i] - centre_y, points.z[i] - centre_z
            off_plane = abs(x * across_x + y * across_y + z * across_z + wander[i])
            taper = min((one - (x * x + y * y + z * z) * (one / (length * length))) * _BLUNTNESS, one)
            # Where the plane only grazes the surface, the line would widen into a blot.
            grazing = normals.x[i] * across_x + normals.y[i] * across_y + normals.z[i] * across_z
            width = np.sqrt(max(taper * (one - grazing * grazing), _TINY))
            gap[i] = min(gap[i], (off_plane + _HAIRLINE) / width)
