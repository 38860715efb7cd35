"""Growing a tree's skeleton: the trunk, its branches and its roots."""

import math
from dataclasses import replace

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from .params import REFERENCE_HEIGHT, TreeParams

# What each step of `look.age` past the usual adds.
_USUAL_AGE = 0.6
_AGE_BOLE, _AGE_GIRTH, _AGE_DROOP = 0.2, 0.6, 0.45

_TRUNK_STEPS = 30
_FORK_LOWERING = 0.28  # of the crown start: a leader bears branches all the way up, and a fork starts lower
_LONGEST_BOLE = 0.85  # of the height
_WOBBLE, _WOBBLE_PER_SWEEP = 0.02, 0.012  # and for each degree
_BLUNTEST_TIP = 0.985  # of the way to a trunk with no radius left
_SHORTEST_TWIG = 1.5  # design units
_LOWEST_TWIG = 0.02  # of the height
_WIDENING = (0.7, 1.4)  # the least and the most that a grown crown is stretched to its width
# What the leaves add to the bare wood: a fraction of the height, and at least this many design units.
_LEAVES_ABOVE, _LEAVES_AROUND = (0.03, 1.8), (0.05, 3.5)

# Lengths of roots are in trunk radii.
_ROOTS, _ROOT_STEPS = (5, 7), 8
_FLARE, _FLARE_HEIGHT = 0.45, 3.2
_ROOT_GIRTH, _ROOT_LENGTH = (0.42, 0.67), (2.6, 5.2)
_ROOT_CURL = 0.55  # radians to either side, at the tip
_ROOT_TAPER = 0.85


def grow_tree(params: TreeParams, rng: Rng) -> gk.Skeleton:
    """Grow the trunk and branches toward a crown of this individual's own, then fit them to the height."""
    shape, form, height = params.shape, params.form, params.shape.height
    older = params.look.age - _USUAL_AGE
    crown_start = shape.crown_start_ratio * (1 - _FORK_LOWERING * (1 - form.leader)) * (1 + _AGE_BOLE * older)
    bole = height * min(crown_start, _LONGEST_BOLE)
    length = gk.mix(bole, height, form.leader)
    width = height * rng.uniform(*form.width) * min(1.7 * (1 - bole / height) + 0.25, 1)  # a short crown is narrow

    lean = gk.direction(rng.uniform(0, gk.TAU), math.radians(shape.trunk.lean_deg) * rng.uniform(0.3, 1))
    sweep = gk.direction(rng.uniform(0, gk.TAU), math.pi / 2) * math.radians(shape.trunk.sweep_deg)
    habit = gk.Habit(
        steps=_TRUNK_STEPS,
        wobble=(_WOBBLE + _WOBBLE_PER_SWEEP * shape.trunk.sweep_deg) * (1 + older),
        narrowing=min(gk.mix(length / height, form.leader, 0.2), _BLUNTEST_TIP),
        taper=shape.trunk.taper_exp,
    )
    outline = gk.crown_envelope(0.85 * bole, height, width / 2, form.outline, form.lumps, rng.branch("outline"))
    slant = (lean + sweep * 0.4) * (1, 0, 1)  # the crown follows the trunk

    skeleton = gk.grow_branches(
        gk.Stems((0, 0, 0), lean, length, _trunk_radius(params), sweep),
        habit,
        _levels(params, bole / length, older),
        rng.branch("branches"),
        unit=max(height / REFERENCE_HEIGHT, 0.2 + 0.7 * height / REFERENCE_HEIGHT),
        pipe=shape.pipe_exp,
        envelope=lambda points: outline(points - np.minimum(points[..., 1:2], length) * slant),
        shortest=_SHORTEST_TWIG,
        floor=_LOWEST_TWIG * height + 0.5,
    )
    return _fitted(skeleton, params, width)


def flare(skeleton: gk.Skeleton, params: TreeParams) -> gk.Skeleton:
    """Widen the foot of the trunk."""
    return skeleton.flared(_FLARE * params.shape.trunk.flare_gain, _FLARE_HEIGHT * _trunk_radius(params))


def grow_roots(params: TreeParams, rng: Rng) -> gk.Skeleton:
    """Grow buttresses that sweep out from the foot and dive under the ground."""
    radius, gain, count = _trunk_radius(params), params.shape.trunk.flare_gain, rng.integer(*_ROOTS)
    (place, curl, thickness, reach), t = rng.random((4, count, 1)), np.arange(_ROOT_STEPS + 1) / _ROOT_STEPS
    heading = (np.arange(count)[:, None] + 0.6 * place) * gk.TAU / count + (2 * curl - 1) * _ROOT_CURL * t * t
    girth = radius * gk.mix(*_ROOT_GIRTH, thickness) * min(_FLARE + gain, 1.2) * (1 - _ROOT_TAPER * t)
    out = radius * (0.25 + t * (gain * gk.mix(*_ROOT_LENGTH, reach) + 0.3))
    y = radius * (0.5 + 1.3 * gain) * np.square(np.square(1 - t)) + 0.5 * girth * (1 - t) + 0.05
    # It goes under steeply and straight on: a shallow dive would show at finer scales, beyond the native root.
    y[:, -1], out[:, -1] = -1.2 * girth[:, -1], out[:, -2] + np.minimum(girth[:, -1], 0.8)
    heading[:, -1] = heading[:, -2]
    return gk.Skeleton.of_paths(gk.direction(heading, math.pi / 2) * out[..., None] + gk.vector(0, y, 0), girth)


def _trunk_radius(params: TreeParams) -> float:
    """Give the radius at the base, flare aside."""
    return params.shape.height * params.shape.trunk.radius_ratio * (1 + _AGE_GIRTH * (params.look.age - _USUAL_AGE))


def _levels(params: TreeParams, crown_start: float, older: float) -> list[gk.Level]:
    def aged(habit: gk.Habit) -> gk.Habit:
        return replace(habit, droop=habit.droop + _AGE_DROOP * older, wobble=habit.wobble * (1 + older))

    first, *rest = params.form.levels
    first = replace(first, span=(min(crown_start, first.span[1]), first.span[1]))
    return [replace(level, habit=aged(level.habit)) for level in (first, *rest)]


def _fitted(skeleton: gk.Skeleton, params: TreeParams, width: float) -> gk.Skeleton:
    """Leave room for the leaves: round clumps over a dome, and small ones on a leader."""
    height = params.shape.height
    above = max(_LEAVES_ABOVE[0] * (1 - 0.55 * params.form.leader) * height, _LEAVES_ABOVE[1])
    around = max(_LEAVES_AROUND[0] * height, _LEAVES_AROUND[1])
    skeleton = skeleton.fit_height(height - above)
    widen = gk.clamp((width - around) / max(skeleton.spread, 1.0), *_WIDENING)
    return skeleton.scaled((widen, 1, widen))
