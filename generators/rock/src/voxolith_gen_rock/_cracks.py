"""Cracks: where bounded planes meet the surface, so they run fairly straight and taper to nothing."""

import math

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng
from voxolith_genkit import Floats

_MOST_CRACKS = 16
_NEAR = 1.5  # voxels: points farther from a crack's plane are not looked at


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
        self._cracks = list(
            zip(centres.tolist(), gk.normalize(gk.cross(run, outward)).tolist(), lengths.tolist(), strict=True)
        )[:count]
        self._wander = min(span / 45, 1.5)

    def gap(self, points: gk.Points, normals: gk.Points) -> Floats:
        """Give the distance along the surface to the nearest crack, in voxels, stretched toward a crack's ends."""
        gap = np.full(len(points.x), 9.0, np.float32)
        if self._cracks:
            wander = self._noise.signed(points, 0.13) * self._wander + self._noise.signed(points, 0.6, layer=1) * 0.3
        for (x, y, z), across, length in self._cracks:
            off_plane = np.abs(points.along(across) + wander - (x * across[0] + y * across[1] + z * across[2]))
            near = np.flatnonzero(off_plane < _NEAR)
            if len(near):
                px, py, pz = points.take(near)
                taper = 1 - (np.square(px - x) + np.square(py - y) + np.square(pz - z)) / (length * length)
                # Where the plane only grazes the surface, the line would widen into a blot.
                crossing = 1 - np.square(normals.take(near).along(across))
                stretched = (off_plane[near] + 0.01) / np.sqrt(np.maximum(np.minimum(taper * 1.6, 1) * crossing, 1e-6))
                gap[near] = np.minimum(gap[near], stretched)
        return gap
