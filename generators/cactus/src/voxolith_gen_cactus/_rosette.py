"""A rosette of thick, keeled blades: upright in the middle, and opening outward with age."""

import math

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from . import roles as role
from ._body import NOWHERE, Body, Sites, organ_count, scaled_to_one, tone
from .params import CactusParams

_NODES = np.arange(49) / 48
_WIDTHS = (0.7, 0.66, 0.8, 0.96, 1.0, 0.93, 0.77, 0.54, 0.25, 0.0)  # from the foot to the tip
_LENGTHS = (0.92, 1.0, 1.0, 0.96, 0.88, 0.76)  # from the youngest to the oldest
_TILTS = (2, 66)  # degrees from straight up
_FULLER, _WIDER = 0.3, 0.2  # how much wayward rosettes differ, in their blades' number and in their tilt
_SWERVE = 0.8  # radians by which the tip of a wayward blade turns aside
_HEART = 0.06  # of the height: how far out the oldest blade starts
# Round a blade from one edge, over its hollow face to the other edge and back under its keel.
_ACROSS = np.array([-1, -0.86, -0.43, 0, 0.43, 0.86, 1, 0.86, 0.43, 0, -0.43, -0.86, -1])
_IS_UNDER, _EDGES = np.arange(len(_ACROSS)) > 6, [0, 6]
_GUTTER, _KEEL = (0.8, 0.4), (0.6, 0.15)  # of the half width: young and old, and at the foot and the tip
_FOLD_SPAN, _FOLD_ANGLE = (0.5, 0.75), math.radians(95)
_THORN = 0.95  # of the length: where the spine at the tip begins
_TOOTHED = (0.2, 0.86)


def grow_rosette(params: CactusParams, size: float, rng: Rng) -> Body:
    """Set blades in a spiral, and give each its bands, its thorn and its teeth."""
    form, (fullness, spread, limpness) = params.form, params.form.wayward * rng.branch("habit").uniform(-1, 1, 3)
    count = max(round(organ_count(params, size) * (1 + _FULLER * fullness)), 3)
    first_heading, (turn, tilt, curl, folding, shade) = (
        rng.uniform(0, gk.TAU),
        rng.random((count, 5, 1)).transpose(1, 0, 2),
    )
    number = np.arange(count)[:, None]
    age, heading = number / (count - 1), first_heading + number * gk.GOLDEN_ANGLE + 0.25 * turn
    opening = gk.mix(age, np.sqrt(age), 0.55)
    bend = (
        math.radians(form.curl)
        * (1 + limpness)
        * opening
        * gk.mix(0.4, 1.3, curl)
        * (np.square(_NODES) - 0.9 * _NODES * (1 - _NODES))
    )
    fold = _FOLD_ANGLE * (folding < form.folded * (1 + limpness)) * (age > 0.4) * gk.smoothstep(*_FOLD_SPAN, _NODES)
    swerve = heading + _SWERVE * form.wayward * (2 * shade - 1) * np.square(_NODES)
    forward = gk.direction(
        swerve, gk.mix(*_TILTS, opening * (1 + _WIDER * spread) + 0.08 * (tilt - 0.5)) * (math.pi / 180) + bend + fold
    )
    length = gk.interp(age, _LENGTHS) * gk.mix(0.92 - 0.15 * form.wayward, 1.05, tilt)
    feet = gk.direction(heading, math.pi / 2) * (_HEART * age)[..., None]
    spine = feet + (np.cumsum(forward, axis=1) - forward) * (length / len(_NODES))[..., None]

    side = gk.direction(swerve + math.pi / 2, math.pi / 2)
    up, half = (
        gk.cross(side, forward),
        form.radius * params.shape.girth * gk.interp(_NODES, _WIDTHS) * gk.mix(0.7, 1, opening),
    )
    gutter, keel = gk.mix(*_GUTTER, opening)[..., None], gk.mix(*_KEEL, np.sqrt(_NODES))[:, None]
    rise = half[..., None] * (gutter * _ACROSS * _ACROSS - keel * _IS_UNDER * (1 - _ACROSS * _ACROSS))
    points = (
        spine[:, :, None] + side[:, :, None] * (half[..., None] * _ACROSS)[..., None] + up[:, :, None] * rise[..., None]
    )
    points[:, 0] = feet  # closed at the foot

    t, across = _NODES[1:, None], np.abs(_ACROSS[1:] + _ACROSS[:-1]) / 2
    bands = 0.22 * gk.sin(gk.TAU * (2.2 * t + 0.35 * across + shade[..., None]))  # left by the blade that wrapped it
    light = np.minimum((1.35 - 0.55 * age + 0.3 * shade)[..., None] + 1.0 * t - 0.3 * _IS_UNDER[1:] + bands, 2.9)
    roles = tone(np.where(across > 0.8, 3 if form.margin else light + 0.9, light), role.BLADE_DARK)
    roles = np.where(t > _THORN, role.SPINE, roles)
    return scaled_to_one(Body(points, roles, _teeth(points, forward, side, form.areole_gap / size), NOWHERE))


def _teeth(points: gk.Vectors, forward: gk.Vectors, side: gk.Vectors, gap: float) -> Sites:
    t = np.arange(*_TOOTHED, gap)
    edges = [gk.sample_paths(points[:, :, edge], t) for edge in _EDGES]
    normals = [gk.normalize(gk.sample_paths(side * hand + 0.5 * forward, t)) for hand in (-1, 1)]
    return Sites(np.reshape(edges, (-1, 3)), np.reshape(normals, (-1, 3)))
