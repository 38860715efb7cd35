"""A tree's foot: the flare of its trunk, and its buttresses or stilts. Lengths are in trunk radii."""

import math

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from ._ancient import HOLLOW_FACES
from ._wood import trunk_radius
from .params import TreeParams

_ROOTS, _STEPS = (6, 7), 8
_FLARE, _FLARE_HEIGHT = 0.3, 3.6
_GIRTH, _LENGTH, _RISE = (0.42, 0.6), (1.5, 3.3), (1.6, 3.4)
_INSIDE_TRUNK = 0.45  # how far from the axis a buttress starts
_CURL = 0.45  # radians to either side, at the tip
_TAPER = 0.72
_GAP_AT_HOLLOW = 0.7  # radians to either side
_PLANK, _PLANK_LAYERS = (0.36, 1.5), 14  # factors on a buttress's girth and rise
_STILT_GIRTH = (0.24, 0.38)
_STILT_TOP = 0.72  # of the crown start
_STILT_REACH, _STILT_ARCH = (0.75, 1.35), 0.35  # of the height at which one starts
_UNEVENNESS = 0.6  # of the angle between two roots


def flare(skeleton: gk.Skeleton, params: TreeParams) -> gk.Skeleton:
    """Widen the foot of the trunk."""
    return skeleton.flared(_FLARE * params.shape.trunk.flare_gain, _FLARE_HEIGHT * trunk_radius(params))


def grow_roots(params: TreeParams, rng: Rng, highest: float = math.inf) -> gk.Skeleton:
    """Grow the roots that show, which leave the trunk at most `highest` design units up."""
    if params.form.stilts:
        return _stilts(params, rng, highest)
    paths, girths = _buttresses(params, rng, highest)
    if params.form.planks:  # a plank is a thin root, many times over, each lower than the last
        layers = (np.arange(_PLANK_LAYERS, 0, -1) / _PLANK_LAYERS)[:, None, None]
        paths = np.concatenate(paths * gk.vector(1, layers, 1))
        paths[:, -1, 1] = -girths[0, -1]
        girths = np.tile(girths, (_PLANK_LAYERS, 1))
    return gk.Skeleton.of_paths(paths, girths)


def _stilts(params: TreeParams, rng: Rng, highest: float) -> gk.Skeleton:
    """Arch roots from the bole to the ground. The higher one starts, the farther out it lands."""
    count, shape, t = params.form.stilts, params.shape, np.arange(_STEPS + 1) / _STEPS
    (place, size), order = rng.random((2, count, 1)), np.arange(count)[:, None]
    girth = trunk_radius(params) * gk.mix(*_STILT_GIRTH, size)
    start = min(shape.height * shape.crown_start_ratio * _STILT_TOP, 0.6 * highest) * gk.mix(0.3, 1, order / count)
    out = (start * gk.mix(*_STILT_REACH, place) + 2 * trunk_radius(params)) * gk.sin(t * math.pi / 2)
    y = start * (gk.cos(t * math.pi / 2) + _STILT_ARCH * t * (1 - t)) - girth * (t == 1)
    outward = gk.direction(order * gk.GOLDEN_ANGLE + _CURL * (place - 0.5) * t, math.pi / 2)
    return gk.Skeleton.of_paths(outward * out[..., None] + gk.vector(0, y, 0), girth * gk.mix(1, 0.7, t))


def _buttresses(params: TreeParams, rng: Rng, highest: float) -> tuple[gk.Vectors, gk.Floats]:
    """Give the paths and radii of roots that run down the trunk, sweep out, and dive."""
    radius, gain, count = trunk_radius(params), params.shape.trunk.flare_gain, rng.integer(*_ROOTS)
    slimness, tallness = _PLANK if params.form.planks else (1, 1)
    (place, curl, thickness, size), t = rng.random((4, count, 1)), np.arange(_STEPS + 1) / _STEPS
    gap = _GAP_AT_HOLLOW * (params.shape.stage == "ancient")
    around = (np.arange(count)[:, None] + 0.5 + _UNEVENNESS * (place - 0.5)) / count
    heading = HOLLOW_FACES + gk.mix(gap, gk.TAU - gap, around) + (2 * curl - 1) * _CURL * t * t
    girth = radius * gk.mix(*_GIRTH, thickness) * min(0.5 + gain, 1.1) * (1 - _TAPER * t * t) * slimness
    out = radius * (_INSIDE_TRUNK + (0.25 * t + 0.75 * t * t) * (gain * gk.mix(*_LENGTH, size) + 0.4))
    rise = np.minimum(
        radius * (0.3 + gain * tallness * gk.mix(*_RISE, size)), np.maximum(highest - 1.2 * girth[:, :1], 0)
    )
    y = rise * np.square(1 - t) * (1 if params.form.planks else 1 - t) + 0.15 * girth + 0.05
    # It goes under steeply and straight on: a shallow dive would show at finer scales, beyond the native root.
    y[:, -1], out[:, -1] = -1.2 * girth[:, -1], out[:, -2] + np.minimum(girth[:, -1], 0.8)
    heading[:, -1] = heading[:, -2]
    return gk.direction(heading, math.pi / 2) * out[..., None] + gk.vector(0, y, 0), girth
