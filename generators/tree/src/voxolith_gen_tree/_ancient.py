"""What great age does to the wood: a fluted, hollow bole with burrs, and dead limbs above the crown."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from ._trunk import places_on, trunk_of

# Of the trunk's radius.
_CORE, _RIB_DISTANCE, _RIB_GIRTH = 0.5, 0.7, (0.34, 0.46)
_HOLLOW_HEIGHT = 4.2
_BURR_GIRTH = (0.3, 0.46)
_RIBS, _RIB_STEPS, _BURRS = 10, 10, 7
_TWIST, _OPENING = 0.3, 0.95  # radians: of each rib, and to each side of the hollow
HOLLOW_FACES = 0.95  # radians from +x toward +z: the side that a picture shows unless it is turned

_DEAD_LIMBS = 4
# Of the tree's height.
_DEAD_FROM, _DEAD_TOP, _DEAD_GIRTH = (0.5, 0.78), (1.1, 1.26), 0.017
_DEAD_HABIT = gk.Habit(steps=7, wobble=0.3, kink=0.3, narrowing=0.85)
_DEAD_FORKS = gk.Level(count=(3, 4), span=(0.45, 0.85), length=0.32, share=0.45, habit=replace(_DEAD_HABIT, steps=3))


class Hollowed(NamedTuple):
    """A tree whose bole is a ring of ribs round a dark core."""

    wood: gk.Skeleton
    ribs: gk.Skeleton
    """With the burrs."""
    core: gk.Skeleton


def hollow_out(tree: gk.Skeleton, twist: float, rng: Rng) -> Hollowed:
    """Replace the foot of the trunk by ribs that part on one side, and close again above."""
    trunk, t = trunk_of(tree), np.arange(_RIB_STEPS + 1) / _RIB_STEPS
    reach = min(
        (_HOLLOW_HEIGHT + 2 * twist) * float(trunk.end_radius[len(trunk) // 8]) / math.fsum(trunk.lengths()), 0.9
    )
    axis, radius = places_on(trunk, t * reach)
    around = (np.arange(_RIBS)[:, None] + 0.5) / _RIBS * 2 - 1  # from -1 to 1, with the hollow at both ends
    opening = _OPENING * gk.smoothstep(0.8, 0.15, t)
    heading = HOLLOW_FACES + math.pi + around * (math.pi - opening) + (twist + _TWIST * rng.uniform(-1, 1)) * (t - 0.3)
    sinking = gk.smoothstep(1.0, 0.7, t)  # the ribs end inside the whole trunk
    distance = radius * _RIB_DISTANCE * gk.mix(0.82, 1, sinking) * rng.uniform(0.93, 1.1, heading.shape)
    paths = axis + gk.direction(heading, math.pi / 2) * distance[..., None] * (1, 0, 1)
    girths = radius * rng.uniform(*_RIB_GIRTH, (_RIBS, 1))
    rib, node = rng.integer(1, _RIBS - 2, _BURRS), rng.integer(2, _RIB_STEPS - 1, _BURRS)
    burrs = np.stack((paths[rib, node], gk.mix(axis[node], paths[rib, node], 1.35)), axis=1)
    burr_girths = (radius[node] * rng.uniform(*_BURR_GIRTH, _BURRS))[:, None]
    ribs = gk.Skeleton.join([gk.Skeleton.of_paths(paths, girths), gk.Skeleton.of_paths(burrs, burr_girths)])
    return Hollowed(_thinned(tree, float(axis[-1, 1])), ribs, gk.Skeleton.of_paths(axis[None], _CORE * radius))


def _thinned(tree: gk.Skeleton, top: float) -> gk.Skeleton:
    """Hide the foot of the trunk inside the core."""

    def thin(radius: gk.Floats, points: gk.Vectors) -> gk.Floats:
        return radius * np.where(
            tree.stem == 0, gk.mix(0.6 * _CORE, 1, gk.smoothstep(0.6, 0.95, points[:, 1] / top)), 1
        )

    return replace(tree, start_radius=thin(tree.start_radius, tree.start), end_radius=thin(tree.end_radius, tree.end))


def grow_dead_limbs(tree: gk.Skeleton, height: float, rng: Rng) -> gk.Skeleton:
    """Grow what is left of the crown's old top, from the thickest wood that is high up."""
    rise = tree.end[:, 1] / height
    fitness = tree.end_radius * ((rise > _DEAD_FROM[0]) & (rise < _DEAD_FROM[1])) * rng.uniform(0.4, 1, len(tree))
    origins = tree.end[np.argsort(-fitness, kind="stable")[:_DEAD_LIMBS]]
    count = len(origins)
    heading = rng.uniform(0, gk.TAU) + np.arange(count) * gk.GOLDEN_ANGLE
    directions = gk.direction(heading, rng.uniform(0.1, 0.45, count)) + 0.8 * origins * (1, 0, 1) / height
    lengths = height * rng.uniform(*_DEAD_TOP, count) - origins[:, 1]
    stems = gk.Stems(origins, directions, lengths, _DEAD_GIRTH * height)
    limbs = gk.grow_branches(stems, _DEAD_HABIT, [_DEAD_FORKS], rng.branch("forks"))
    return replace(limbs, level=limbs.level + 2)
