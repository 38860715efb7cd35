"""Lines on the map, as rows of points, and values along them."""

import math

import numpy as np
from numpy.typing import NDArray

import voxolith_genkit as gk

from ._tile import Floats


def smoothed(points: Floats, reach: int) -> Floats:
    """Smooth a line over some points to either side, and leave its ends where they are."""
    reach = max(min(reach, len(points) // 2 - 1), 0)
    for _ in range(2):
        mirrored = [2 * points[0] - points[reach:0:-1], points, 2 * points[-1] - points[-2 : -reach - 2 : -1]]
        points = _running_mean(np.concatenate(mirrored), reach)
    return points


def averaged(values: Floats, reach: int) -> Floats:
    """Average each value with some to either side."""
    return _running_mean(np.pad(values, reach, "edge"), reach)


def evenly_spaced(points: Floats, step: float) -> tuple[Floats, NDArray[np.intp]]:
    """Give a line's points at equal steps of at most `step`, and the old point that each comes after."""
    steps = np.sqrt(np.square(np.diff(points, axis=0)).sum(axis=1)) + 1e-9
    metres = np.concatenate([[0], np.cumsum(steps)])
    count = math.ceil(metres[-1] / step)
    wanted = np.arange(count + 1) / count * metres[-1]
    before = np.minimum(np.searchsorted(metres, wanted, side="right"), len(steps)) - 1
    return gk.mix(points[before], points[before + 1], ((wanted - metres[before]) / steps[before])[:, None]), before


def runs_of(is_set: NDArray[np.bool_]) -> list[slice]:
    """Give each stretch in which something holds."""
    ends = np.flatnonzero(np.diff(is_set, prepend=False, append=False)).reshape(-1, 2)
    return [slice(start, end) for start, end in ends.tolist()]


def _running_mean(padded: Floats, reach: int) -> Floats:
    sums = np.cumsum(np.concatenate([0 * padded[:1], padded]), axis=0)
    return (sums[2 * reach + 1 :] - sums[: -2 * reach - 1]) / (2 * reach + 1)
