"""Snow: ridges on whatever lies nearly level, and a drift round the foot of each tuft."""

import numpy as np

import voxolith_genkit as gk

from ._shoots import QUARTER_TURN, Shoots
from ._tufts import Tufts
from .params import GrassParams
from .roles import VALUES

_STEEPEST_SLOPE = 0.62  # radians from level, that snow stays on
_RIDGE_RADIUS = 0.45  # design units
_DRIFT_DEPTHS = (0.05, 0.085)  # of the height, at the weakest tuft and the strongest
_TALLEST_DRIFTED = 30  # design units: a taller patch has no deeper snow
_DRIFT_SINKING = 2.5  # a drift is the top of a ball, whose centre lies this many of its depths underground


def snow_parts(shoots: Shoots, tufts: Tufts, params: GrassParams, k: float) -> list[gk.Stalks]:
    """Lay snow on a patch. It takes no voxel of the plants."""
    height, paths = params.shape.height, shoots.paths()
    ridges = gk.Skeleton.of_paths(paths + (0, 1 / k if k < gk.FIRST_FINE else 0.8 * _RIDGE_RADIUS, 0), _RIDGE_RADIUS)
    is_laden = (np.abs(shoots.tilt - QUARTER_TURN) < _STEEPEST_SLOPE).reshape(-1)
    ridges = ridges.take(is_laden & (np.maximum(ridges.start[:, 1], ridges.end[:, 1]) < height - 1))
    depth = min(height, _TALLEST_DRIFTED) * gk.mix(*_DRIFT_DEPTHS, tufts.vigour)[:, None]
    centres = tufts.centre - depth * (0, _DRIFT_SINKING, 0)
    drifts = gk.Skeleton.of_paths(centres[:, None].repeat(2, 1), depth * (1 + _DRIFT_SINKING))
    return [gk.Stalks(skeleton, VALUES["snow"], overwrite=False) for skeleton in (ridges, drifts)]
