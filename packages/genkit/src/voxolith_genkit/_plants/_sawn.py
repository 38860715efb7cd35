"""The flat face of a sawn limb, with its growth rings."""

import math
from typing import NamedTuple

import numpy as np

from .._bricks._writer import SparseWriter
from .._grids._volume import Volume
from .._maths._noise import Noise
from .._maths._vectors import Floats, Points, Roles, Vectors, dot, length

_RING_WIDTH, _FEWEST_VOXELS_PER_RING = 0.7, 2.6  # in design units, and in voxels
_LATE_WOOD = 0.38  # of a ring: its dark part
_RING_WANDER, _WANDER_FREQUENCY = 0.09, 1.3  # of the radius, and per radius
_DENSE_BARK, _FINE_BARK = 0.9, 2.5  # voxels round the face that are left to the bark
_FINE_OVERLAP = 1.0  # voxels from the rim: the face fills any gap this far out, so that the shell is closed
_FINE_LAYERS = 3


class SawnFace(NamedTuple):
    """A disc, in design units."""

    centre: Vectors
    normal: Vectors
    radius: float
    tones: tuple[int, int]
    """The roles of a ring's pale part and of its dark one."""
    noise: Noise

    def cut(self, volume: Volume, k: float, origin: Vectors) -> None:
        """Saw a limb's round end off in a dense grid, and paint the face."""
        voxels, radius = volume.voxels(), self.radius * k
        offsets = voxels.point.stacked() - (self.centre * k + origin)
        past, distance = dot(offsets, self.normal), length(offsets)
        volume.paint(voxels.take((past > 0) & (distance < 1.5 * radius + 1)), 0)
        is_face = (past <= 0) & (past > -1) & (distance < max(radius - _DENSE_BARK, 1))
        volume.paint(voxels.take(is_face), self._rings(offsets[is_face] / k, k))

    def draw(self, writer: SparseWriter, k: float) -> None:
        """Close the open end of a finely drawn limb."""
        up = int(np.argmax(np.abs(self.normal)))
        centre, reach = self.centre * k + writer.anchor, math.ceil(self.radius * k)
        cells = np.insert(np.indices((2 * reach + 1,) * 2).reshape(2, -1).T - reach, up, 0, axis=1) + np.floor(centre)
        offsets = cells + 0.5 - centre
        offsets[:, up] -= dot(offsets, self.normal) / self.normal[up]
        offsets = offsets[length(offsets) < self.radius * k - _FINE_OVERLAP]
        is_inner = length(offsets) < self.radius * k - _FINE_BARK
        roles, inward = self._rings(offsets / k, k), -np.sign(self.normal) * (np.arange(3) == up)
        for layer in range(_FINE_LAYERS):
            places = centre + offsets + inward * (layer + 0.4)
            writer.set(places[is_inner], roles[is_inner])
            writer.set(places[~is_inner], roles[~is_inner], overwrite=False)

    def _rings(self, offsets: Vectors, k: float) -> Roles:
        wander = _RING_WANDER * self.noise.signed(Points(*offsets.T), _WANDER_FREQUENCY / self.radius)
        years: Floats = length(offsets) * (1 + wander) / max(_RING_WIDTH, _FEWEST_VOXELS_PER_RING / k)
        return np.where(years % 1 < _LATE_WOOD, self.tones[1], self.tones[0]).astype(np.uint8)
