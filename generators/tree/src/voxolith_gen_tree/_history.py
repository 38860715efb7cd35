"""What has befallen one tree, so that no two of a species have the same outline."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

# The most that each mishap does, where the form's `history` is 1.
_LEAN = math.radians(5)
_CROWDING, _FLAGGING = 0.6, 0.7  # of the crown's radius, lost on one side
_SHEDDING = 0.3  # of the crown's length, whose limbs have died in the shade
_BREAKAGE = 0.2  # of the limbs, which are lost in patches
_VIGOUR = 0.3  # how much fuller or leaner the upper crown is

_CROWDED_UP_TO, _FLAGGED_FROM = (0.75, 0.2), (0.2, 0.85)  # of the height: from no effect to all of it
_PATCHES = 7  # of lost limbs, in the height
_MANY_LIMBS = 20  # with fewer, a lost one would be a large part of the crown
_FORK_CHANCE, _FORK_AT = 0.35, (0.45, 0.72)  # the second is of the trunk's length
_SECOND_LEADER, _SPLAY = (0.72, 0.92), (0.3, 0.16)  # its length over the first's; and its lean, squat and slender
_SLENDER = 0.3  # a crown's width over its height


class History(NamedTuple):
    """One individual's. Each mishap is a share of what it could take."""

    lean: gk.Vectors
    """How far the trunk stands aside for each unit of height."""
    bad_side: gk.Vectors
    """The way to its neighbour, or into the wind."""
    crowding: float
    flagging: float
    shedding: float
    breakage: float
    vigour: float
    is_forked: bool

    def stunting(self, outline: gk.Envelope, height: float) -> gk.Envelope:
        """Draw a crown's outline in on its bad side: low down for a neighbour, and high up for the wind."""
        if not self.bad_side.any():
            return outline

        def contains(points: gk.Vectors) -> gk.Mask:
            x, y, z = points[..., 0], points[..., 1], points[..., 2]
            toward = np.maximum(x * self.bad_side[0] + z * self.bad_side[2], 0) / (np.sqrt(x * x + z * z) + 1e-9)
            stretch = 1 / ((1 - toward * gk.interp(y, loss, 0, height)) * gk.interp(y, fullness, 0, height))
            return outline(gk.vector(x * stretch, y, z * stretch))

        rise = gk.even_steps(8)
        loss = self.crowding * gk.smoothstep(*_CROWDED_UP_TO, rise) + self.flagging * gk.smoothstep(*_FLAGGED_FROM, rise)
        fullness = 1 + self.vigour * np.minimum(rise * 2 - 0.4, 1)
        return contains


def draw_history(share: float, rng: Rng) -> History:
    """Choose one. A tree is crowded or flagged, and seldom much of both."""
    lean, harm, exposure, shedding, breakage, vigour, fork = rng.random(7).tolist()
    bad_side = gk.direction(rng.uniform(0, gk.TAU), math.pi / 2) * (1, 0, 1) * (share > 0)
    harm, exposure = share * gk.mix(0.3, 1, harm), float(gk.smoothstep(0.4, 0.8, exposure))
    return History(
        lean=bad_side * (-_LEAN * share * lean),
        bad_side=bad_side,
        crowding=_CROWDING * harm * (1 - exposure),
        flagging=_FLAGGING * harm * exposure,
        shedding=_SHEDDING * share * shedding * shedding,
        breakage=_BREAKAGE * share * breakage,
        vigour=_VIGOUR * share * (2 * vigour - 1),
        is_forked=fork < _FORK_CHANCE * share,
    )


def scarred(tree: gk.Skeleton, history: History, width: float, rng: Rng) -> gk.Skeleton:
    """Take the lost limbs off a tree that has many, and double its leader if it forked. `width` is over its height."""
    limbs = np.flatnonzero(tree.is_base & (tree.level == 1))
    if len(limbs) < _MANY_LIMBS or not history.bad_side.any():
        return tree
    feet, way = tree.start[limbs], gk.normalize((tree.end - tree.start)[limbs] * (1, 0, 1))
    rise = (feet[:, 1] - feet[:, 1].min()) / max(float(np.ptp(feet[:, 1])), 1)
    is_shaded = rise < history.shedding * (1 + 0.5 * gk.dot(way, history.bad_side))
    patches = gk.Noise(rng.bits()).value(gk.Points(way[:, 0], rise * _PATCHES, way[:, 2]))
    is_broken = (patches >= gk.cover_threshold(patches, history.breakage)) & (rise < _FORK_AT[1])
    is_lost = np.zeros(len(tree), bool)
    is_lost[limbs] = is_shaded | is_broken
    tree = tree.cut(is_lost)
    return _with_second_leader(tree, width, rng.branch("fork")) if history.is_forked else tree


def _with_second_leader(tree: gk.Skeleton, width: float, rng: Rng) -> gk.Skeleton:
    """Grow the top again from partway up the trunk: turned, shorter, and leaning away."""
    fork = int(np.count_nonzero(tree.stem == 0) * rng.uniform(*_FORK_AT))
    is_above, above = np.append(np.arange(len(tree)) == fork, False), np.append(tree.parent, -1)
    while (above >= 0).any():
        is_above, above = is_above | is_above[above], above[above]
    top, foot, size = tree.take(is_above[:-1]), tree.start[fork], rng.uniform(*_SECOND_LEADER)
    top = top.scaled(size, -foot * size).thickened(size).turned((0, 1, 0), rng.uniform(0, gk.TAU))
    axis = gk.direction(rng.uniform(0, gk.TAU), math.pi / 2) * (1, 0, 1)
    top = top.turned(axis, _SPLAY[width < _SLENDER]).scaled(1, foot)
    forked = gk.Skeleton.join([tree, top])
    return replace(forked, parent=np.where(np.arange(len(forked)) == len(tree), fork - 1, forked.parent))
