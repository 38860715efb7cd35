"""The land that a model stands on, as a row of discs. One disc round a fallen log would clear a whole glade."""

import numpy as np
from numpy.typing import NDArray

from .._tile import Floats

_MOST_DISCS = 12
_TURNS = np.array([[[c, s], [-s, c]] for c, s in ((1, 0), (0, 1), (-1, 0), (0, -1))])


def discs_around(points: Floats, voxel: float) -> Floats:
    """Give rows of x, z and radius that hold the voxels whose middles are `points`, `[n, 2]`, in metres."""
    first = points[np.square(points - points[0]).sum(axis=1).argmax()]
    offsets = points - first
    axis = offsets[np.square(offsets).sum(axis=1).argmax()]
    length = np.sqrt(np.square(axis).sum()) + voxel
    along = (offsets * axis).sum(axis=1) / length
    width = np.ptp(offsets[:, 0] * axis[1] - offsets[:, 1] * axis[0]) / length + voxel
    count = min(int(1.5 * length / width - 0.5) or 1, _MOST_DISCS)
    pieces = np.clip((along / length * count).astype(int), 0, count - 1)
    return np.array([_disc_around(points[pieces == piece], voxel) for piece in np.unique(pieces)])


def turned(offsets: Floats, turns: NDArray[np.integer]) -> tuple[Floats, Floats]:
    """Give the x and the z of some offsets `[k, 2]` after each number of quarter turns, as arrays `[n, k]`."""
    moved = (_TURNS[turns][:, None] * offsets[None, :, None, :]).sum(axis=3)
    return moved[..., 0], moved[..., 1]


def _disc_around(points: Floats, voxel: float) -> tuple[float, float, float]:
    x, z = (points.min(axis=0) + points.max(axis=0)) / 2
    return x, z, np.sqrt(np.square(np.abs(points - (x, z)) + voxel / 2).sum(axis=1).max())
