"""A tree's foot: the flare of its trunk, and its buttress roots. Lengths are in trunk radii."""

import math

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from ._ancient import HOLLOW_FACES
from ._wood import trunk_radius
from .params import TreeParams

_ROOTS, _STEPS = (6, 8), 9
_FLARE, _FLARE_HEIGHT = 0.3, 3.6
_GIRTH, _LENGTH, _RISE = (0.42, 0.6), (1.5, 3.3), (1.6, 3.4)
_INSIDE_TRUNK = 0.45  # how far from the axis a buttress starts
_CURL = 0.45  # radians to either side, at the tip
_TAPER = 0.72
_GAP_AT_HOLLOW = 0.7  # radians to either side
_UNEVENNESS = 0.6  # of the angle between two roots


def flare(skeleton: gk.Skeleton, params: TreeParams) -> gk.Skeleton:
    """Widen the foot of the trunk."""
    return skeleton.flared(_FLARE * params.shape.trunk.flare_gain, _FLARE_HEIGHT * trunk_radius(params))


def grow_roots(params: TreeParams, rng: Rng, highest: float = math.inf) -> gk.Skeleton:
    """Grow buttresses that run down the trunk from at most `highest` design units, sweep out, and dive."""
    radius, gain, count = trunk_radius(params), params.shape.trunk.flare_gain, rng.integer(*_ROOTS)
    (place, curl, thickness, size), t = rng.random((4, count, 1)), np.arange(_STEPS + 1) / _STEPS
    gap = _GAP_AT_HOLLOW * (params.shape.stage == "ancient")
    around = (np.arange(count)[:, None] + 0.5 + _UNEVENNESS * (place - 0.5)) / count
    heading = HOLLOW_FACES + gk.mix(gap, gk.TAU - gap, around) + (2 * curl - 1) * _CURL * t * t
    girth = radius * gk.mix(*_GIRTH, thickness) * min(0.5 + gain, 1.1) * (1 - _TAPER * t * t)
    out = radius * (_INSIDE_TRUNK + (0.25 * t + 0.75 * t * t) * (gain * gk.mix(*_LENGTH, size) + 0.4))
    rise = np.minimum(radius * (0.3 + gain * gk.mix(*_RISE, size)), np.maximum(highest - 1.2 * girth[:, :1], 0))
    y = rise * (1 - t) * np.square(1 - t) + 0.15 * girth + 0.05
    # It goes under steeply and straight on: a shallow dive would show at finer scales, beyond the native root.
    y[:, -1], out[:, -1] = -1.2 * girth[:, -1], out[:, -2] + np.minimum(girth[:, -1], 0.8)
    heading[:, -1] = heading[:, -2]
    return gk.Skeleton.of_paths(gk.direction(heading, math.pi / 2) * out[..., None] + gk.vector(0, y, 0), girth)
