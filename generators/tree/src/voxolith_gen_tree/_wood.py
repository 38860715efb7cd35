"""Growing a tree's skeleton: the trunk and its branches."""

import math
from dataclasses import replace

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from ._crown import leaf_scale
from ._history import draw_history, scarred, twinned
from .params import DEAD_STAGES, REFERENCE_HEIGHT, TreeParams

# What each step of `look.age` past the usual adds.
_USUAL_AGE = 0.6
_AGE_BOLE, _AGE_GIRTH, _AGE_DROOP = 0.2, 0.6, 0.45

_TRUNK_STEPS = 30
_FORK_LOWERING = 0.28  # of the crown start: a leader bears branches all the way up, and a fork starts lower
_LONGEST_BOLE = 0.85  # of the height
_SKIRT = 0.85  # of the bole: how low the crown may hang
_WOBBLE, _WOBBLE_PER_SWEEP = 0.02, 0.012  # and for each degree
_BLUNTEST_TIP = 0.985  # of the way to a trunk with no radius left
_SHORTEST_TWIG = 1.5  # design units
_LOWEST_TWIG = 0.028  # of the height
_STRONGEST_BEND = 100  # that a `Habit` may have
_WIDENING = (0.7, 1.4)  # the least and the most that a grown crown is stretched to its width
# What the leaves add to the bare wood: a fraction of the height, and at least this many design units.
_LEAVES_ABOVE, _LEAVES_AROUND = (0.03, 1.8), (0.05, 3.5)
_USUAL_CLUMP = 5.0  # design units of radius: the foliage's own parameter must not change the wood
_ON_A_SPIRE, _MOST_ABOVE = 0.6, 0.1  # of the sprays' height, and of the tree's


def grow_tree(params: TreeParams, rng: Rng) -> gk.Skeleton:
    """Grow the trunk and branches toward a crown of this individual's own, then fit them to the height."""
    shape, form, height = params.shape, params.form, params.shape.height
    older = params.look.age - _USUAL_AGE
    crown_start = shape.crown_start_ratio * (1 - _FORK_LOWERING * (1 - form.leader)) * (1 + _AGE_BOLE * older)
    bole = height * min(crown_start, _LONGEST_BOLE)
    length = gk.mix(bole, height, form.leader)
    width = height * rng.uniform(*form.width) * min(1.7 * (1 - bole / height) + 0.25, 1)  # a short crown is narrow

    history = draw_history(form.history, rng.branch("history"))
    lean = gk.direction(rng.uniform(0, gk.TAU), math.radians(shape.trunk.lean_deg) * rng.uniform(0.3, 1)) + history.lean
    sweep = gk.direction(rng.uniform(0, gk.TAU), math.pi / 2) * math.radians(shape.trunk.sweep_deg)
    habit = gk.Habit(
        steps=_TRUNK_STEPS,
        wobble=(_WOBBLE + _WOBBLE_PER_SWEEP * shape.trunk.sweep_deg) * (1 + older),
        narrowing=min(gk.mix(length / height, form.leader, 0.2), _BLUNTEST_TIP),
        taper=shape.trunk.taper_exp,
    )
    skirt = 0 if form.spire else _SKIRT * bole  # a spire's lowest boughs sag to the ground
    outline = gk.crown_envelope(skirt, height, width / 2, form.outline, form.lumps, rng.branch("outline"))
    outline = history.stunting(outline, height)
    trunk = gk.Stems((0, 0, 0), lean, length, trunk_radius(params), sweep)
    slant = (lean + sweep * 0.4) * (1, 0, 1)  # the crown follows the trunk
    if form.spire:  # to its very tip, or that would stand bare beside the crown's point
        slant = gk.grow_branches(trunk, habit, (), rng.branch("branches")).end[-1] * (1, 0, 1) / length

    skeleton = gk.grow_branches(
        trunk,
        habit,
        _levels(params, bole / length, older),
        rng.branch("branches"),
        unit=max(height / REFERENCE_HEIGHT, 0.2 + 0.7 * height / REFERENCE_HEIGHT),
        pipe=shape.pipe_exp,
        envelope=lambda points: outline(points - np.minimum(points[..., 1:2], length) * slant),
        shortest=_SHORTEST_TWIG,
        floor=_LOWEST_TWIG * height + 0.5,
    )
    skeleton = _swollen(skeleton, form.bole) if form.bole else skeleton
    skeleton = _fitted(scarred(skeleton, history, width / height, rng.branch("scars")), params, width)
    return twinned(skeleton, form.twins * (shape.stage not in DEAD_STAGES), rng.branch("twin"))


def trunk_radius(params: TreeParams) -> float:
    """Give the radius at the base, flare aside."""
    girth = params.form.girth * (1 + _AGE_GIRTH * (params.look.age - _USUAL_AGE))
    return params.shape.height * params.shape.trunk.radius_ratio * girth


def _swollen(tree: gk.Skeleton, factors: tuple[float, ...]) -> gk.Skeleton:
    along = np.arange(len(tree)) / np.count_nonzero(tree.stem == 0)
    start, end = (np.where(tree.stem == 0, gk.interp(gk.clamp(along + t), factors), 1) for t in (0, along[1]))
    return replace(tree, start_radius=tree.start_radius * start, end_radius=tree.end_radius * end)


def _levels(params: TreeParams, crown_start: float, older: float) -> list[gk.Level]:
    def aged(habit: gk.Habit) -> gk.Habit:
        bends = habit.droop + _AGE_DROOP * older, habit.wobble * (1 + older)
        droop, wobble = (min(max(bend, -_STRONGEST_BEND), _STRONGEST_BEND) for bend in bends)
        return replace(habit, droop=droop, wobble=wobble)

    first, *rest = params.form.levels
    first = replace(first, span=(min(crown_start, first.span[1]), first.span[1]))
    return [replace(level, habit=aged(level.habit)) for level in (first, *rest)]


def _fitted(skeleton: gk.Skeleton, params: TreeParams, width: float) -> gk.Skeleton:
    """Leave room for the leaves: round clumps over a dome, and small ones on a leader."""
    height = params.shape.height
    above = max(_LEAVES_ABOVE[0] * (1 - 0.55 * params.form.leader) * height, _LEAVES_ABOVE[1])
    sprays = _USUAL_CLUMP * params.form.clump_size * leaf_scale(params) * params.form.spray.height
    above = max(above, min(sprays * (_ON_A_SPIRE if params.form.spire else 1), _MOST_ABOVE * height))
    around = max(_LEAVES_AROUND[0] * height, _LEAVES_AROUND[1])
    skeleton = skeleton.fit_height(height - above)
    widen = gk.clamp((width - around) / max(skeleton.spread, 1.0), *_WIDENING)
    return skeleton.scaled((widen, 1, widen))
