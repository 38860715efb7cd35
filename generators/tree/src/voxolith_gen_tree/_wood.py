"""Growing a tree's skeleton: the trunk, its branches and its roots."""

import math
from dataclasses import replace

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from .params import REFERENCE_HEIGHT, TreeParams

_USUAL_AGE = 0.6
_TRUNK_STEPS = 30
_ROOT_STEPS = 8
# What the leaves add to the bare wood, as fractions of the height.
_LEAVES_ABOVE = 0.03
_LEAVES_AROUND = 0.05


def grow_tree(params: TreeParams, rng: Rng) -> gk.Skeleton:
    """Grow the trunk and branches toward a crown of this individual's own, then fit them to the height."""
    shape, form, height = params.shape, params.form, params.shape.height
    older = params.look.age - _USUAL_AGE
    # A leader bears branches all the way up, so its crown starts on the trunk; a fork starts lower.
    bole = height * min(shape.crown_start_ratio * (0.72 + 0.28 * form.leader) * (1 + 0.2 * older), 0.85)
    length = gk.mix(bole, height, form.leader)
    width = height * rng.uniform(*form.width) * min(1.7 * (1 - bole / height) + 0.25, 1)

    lean = gk.direction(rng.uniform(0, gk.TAU), math.radians(shape.trunk.lean_deg) * rng.uniform(0.3, 1))
    sweep = gk.direction(rng.uniform(0, gk.TAU), math.pi / 2) * math.radians(shape.trunk.sweep_deg)
    trunk = gk.Stems((0, 0, 0), lean, length, trunk_radius(params), sweep)
    habit = gk.Habit(
        steps=_TRUNK_STEPS,
        wobble=(0.02 + 0.012 * shape.trunk.sweep_deg) * (1 + older),
        narrowing=min(0.8 * length / height + 0.2 * form.leader, 0.985),
        taper=shape.trunk.taper_exp,
    )
    outline = gk.crown_envelope(0.85 * bole, height, width / 2, form.outline, form.lumps, rng.stream("outline"))
    slant = (lean + sweep * 0.4) * (1, 0, 1)

    skeleton = gk.grow_branches(
        trunk,
        habit,
        _levels(params, bole / length, older),
        rng.stream("branches"),
        unit=max(height / REFERENCE_HEIGHT, 0.3 + 0.7 * height / REFERENCE_HEIGHT - 0.1),
        pipe=shape.pipe_exp,
        envelope=lambda points: outline(points - np.minimum(points[..., 1:2], length) * slant),
        shortest=1.5,
        floor=0.02 * height + 0.5,
    )
    return _fitted(skeleton, height - _leaves_above(params), width - max(_LEAVES_AROUND * height, 3.5))


def trunk_radius(params: TreeParams) -> float:
    """Give the radius at the base, flare aside."""
    return params.shape.height * params.shape.trunk.radius_ratio * (1 + 0.6 * (params.look.age - _USUAL_AGE))


def _levels(params: TreeParams, crown_start: float, older: float) -> list[gk.Level]:
    first, *rest = params.form.levels
    levels = [replace(first, span=(min(crown_start, first.span[1]), first.span[1])), *rest]
    return [
        replace(
            level,
            habit=replace(level.habit, droop=level.habit.droop + 0.45 * older, wobble=level.habit.wobble * (1 + older)),
        )
        for level in levels
    ]


def _leaves_above(params: TreeParams) -> float:
    """Leave room for round clumps over a dome. A leader ends in small ones."""
    return max(_LEAVES_ABOVE * (1 - 0.55 * params.form.leader) * params.shape.height, 1.8)


def _fitted(skeleton: gk.Skeleton, height: float, width: float) -> gk.Skeleton:
    skeleton = skeleton.fit_height(height)
    widen = gk.clamp(width / max(skeleton.spread, 1.0), 0.7, 1.4)
    return skeleton.scaled((widen, 1, widen))


def with_roots(skeleton: gk.Skeleton, params: TreeParams, rng: Rng) -> gk.Skeleton:
    """Flare the foot, and add buttresses that sweep out from it and dive under the ground."""
    radius, gain = trunk_radius(params), params.shape.trunk.flare_gain
    skeleton = skeleton.flared(0.45 * gain, 3.2 * radius)
    count = rng.integer(5, 7)
    draws, t = rng.random((4, count, 1)), np.arange(_ROOT_STEPS + 1) / _ROOT_STEPS
    heading = (np.arange(count)[:, None] + 0.6 * draws[0]) * gk.TAU / count + (draws[1] - 0.5) * 1.1 * t * t
    girth = radius * (0.42 + 0.25 * draws[2]) * min(0.45 + gain, 1.2) * (1 - 0.85 * t)
    out = radius * (0.25 + t * gain * (2.6 + 2.6 * draws[3]) + 0.3 * t)
    y = radius * (0.5 + 1.3 * gain) * np.square(np.square(1 - t)) + 0.5 * girth * (1 - t) + 0.05
    # It goes under steeply and straight on: a shallow dive would show at finer scales, beyond the native root.
    y[:, -1], out[:, -1] = -1.2 * girth[:, -1], out[:, -2] + np.minimum(girth[:, -1], 0.8)
    heading[:, -1] = heading[:, -2]
    points = gk.direction(heading, math.pi / 2) * out[..., None] + gk.vector(0, y, 0)
    return gk.Skeleton.join([skeleton, gk.Skeleton.of_paths(points, girth)])
