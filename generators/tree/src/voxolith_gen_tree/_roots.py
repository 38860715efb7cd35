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
_PLANK, _PLANK_LAYERS = (0.36, 1.7, 1.45), 16  # factors on a buttress's girth, rise and length
_STILT_GIRTH = (0.26, 0.48)
_STILT_TOP = 0.72  # of the crown start
_STILT_REACH, _STILT_ARCH = (0.55, 1.0), 0.9  # of the height at which one starts
_STILT_KINK = 0.035  # of its reach
_STILT_GENERATIONS, _STILT_FORKING = 3, 0.7  # and the share of each that bears the next
_STILT_FORKS_AT, _STILT_SWERVE = (4, 6), 1.1  # nodes, and radians to either side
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
    """Arch roots from the bole to the ground, and from the back of each a lesser one, and so on outward."""
    count, shape, radius = params.form.stilts, params.shape, trunk_radius(params)
    place, size, turn = rng.random((3, count))
    top = min(shape.height * shape.crown_start_ratio * _STILT_TOP, 0.6 * highest)
    starts = gk.vector(0, top * gk.mix(0.3, 1, (np.arange(count) + place) / count), 0)
    heading, girth = np.arange(count) * gk.GOLDEN_ANGLE + turn, radius * gk.mix(*_STILT_GIRTH, size)
    reach, arches = starts[:, 1] * gk.mix(*_STILT_REACH, turn) + 2 * radius, []
    for _ in range(_STILT_GENERATIONS):
        paths = _arches(starts, heading, reach, girth, rng)
        arches.append(gk.Skeleton.of_paths(paths, girth[:, None] * gk.mix(1, 0.7, gk.even_steps(_STEPS))))
        forks = np.flatnonzero(rng.random(len(paths)) < _STILT_FORKING)
        starts, girth = paths[forks, rng.integer(*_STILT_FORKS_AT, len(forks))], girth[forks] * 0.75
        heading = heading[forks] + rng.uniform(-_STILT_SWERVE, _STILT_SWERVE, len(forks))
        reach = starts[:, 1] * rng.uniform(*_STILT_REACH, len(forks)) + radius
    return gk.Skeleton.join(arches)


def _arches(starts: gk.Vectors, heading: gk.Floats, reach: gk.Floats, girth: gk.Floats, rng: Rng) -> gk.Vectors:
    """Give crooked paths that leave their starts level, and end in the ground."""
    t, (curl, arch) = gk.even_steps(_STEPS), rng.random((2, len(starts), 1))
    out = reach[:, None] * gk.mix(gk.sin(t * math.pi / 2), t, 0.3)
    y = starts[:, 1:2] * (gk.cos(t * math.pi / 2) + _STILT_ARCH * arch * t * (1 - t)) - girth[:, None] * (t == 1)
    paths = gk.direction(heading[:, None] + _CURL * (2 * curl - 1) * t, math.pi / 2) * out[..., None] * (1, 0, 1)
    paths[:, 1:-1] += rng.uniform(-_STILT_KINK, _STILT_KINK, paths[:, 1:-1].shape) * reach[:, None, None]
    return paths + starts[:, None] * (1, 0, 1) + gk.vector(0, y, 0)


def _buttresses(params: TreeParams, rng: Rng, highest: float) -> tuple[gk.Vectors, gk.Floats]:
    """Give the paths and radii of roots that run down the trunk, sweep out, and dive."""
    radius, gain, count = trunk_radius(params), params.shape.trunk.flare_gain, rng.integer(*_ROOTS)
    slimness, tallness, reach = _PLANK if params.form.planks else (1, 1, 1)
    (place, curl, thickness, size), t = rng.random((4, count, 1)), np.arange(_STEPS + 1) / _STEPS
    gap = _GAP_AT_HOLLOW * (params.shape.stage == "ancient")
    around = (np.arange(count)[:, None] + 0.5 + _UNEVENNESS * (place - 0.5)) / count
    heading = HOLLOW_FACES + gk.mix(gap, gk.TAU - gap, around) + (2 * curl - 1) * _CURL * t * t
    girth = radius * gk.mix(*_GIRTH, thickness) * min(0.5 + gain, 1.1) * (1 - _TAPER * t * t) * slimness
    out = radius * (_INSIDE_TRUNK + (0.25 * t + 0.75 * t * t) * (gain * reach * gk.mix(*_LENGTH, size) + 0.4))
    rise = np.minimum(
        radius * (0.3 + gain * tallness * gk.mix(*_RISE, size)), np.maximum(highest - 1.2 * girth[:, :1], 0)
    )
    y = rise * np.square(1 - t) * (1 if params.form.planks else 1 - t) + 0.15 * girth + 0.05
    # It goes under steeply and straight on: a shallow dive would show at finer scales, beyond the native root.
    y[:, -1], out[:, -1] = -1.2 * girth[:, -1], out[:, -2] + np.minimum(girth[:, -1], 0.8)
    heading[:, -1] = heading[:, -2]
    return gk.direction(heading, math.pi / 2) * out[..., None] + gk.vector(0, y, 0), girth
