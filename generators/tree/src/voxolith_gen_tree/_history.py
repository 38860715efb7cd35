"""What has befallen one tree, so that no two of a species have the same outline."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

# The most that each mishap does, where the form's `history` is 1.
_LEAN = math.radians(5)
_CROWDING, _FLAGGING = 0.7, 0.85  # of the crown's radius, lost on one side
_SHEDDING = 0.3  # of the crown's length, whose limbs have died in the shade
_BREAKAGE = 0.2  # of the limbs, which are lost in patches
_VIGOUR = 0.45  # how much fuller or leaner the upper crown is

_WAIST = 0.25  # of the height: where vigour changes nothing
_ABOVE_THE_SKIRT = 0.3  # of the crown's length: lower down, a gap would bare the trunk
_PATCHES = 7  # of lost limbs, in the height
_MANY_LIMBS = 20  # with fewer, a lost one would be a large part of the crown
_FORK_CHANCE, _BREAK_CHANCE = 0.3, 0.15
_FORK_AT, _BROKEN_AT, _TWIN_AT = (0.45, 0.72), (0.8, 0.9), (0.04, 0.12)  # of the trunk's length
_SECOND_LEADER, _NARROWER = (0.68, 0.84), 0.75  # its length over the first's, and its width over that
_SLANT = (0.14, 0.4)  # aside for each unit of height, in a column and in a broad crown
_SHED_BY_TWINS, _TWIN_SLANT = 0.33, 0.17  # of the limbs; and aside for each unit of height
_BROAD = 0.8  # a crown's width over its height: the broader, the more it shades its lowest limbs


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
    leaders: int
    """0 if its top has broken off, and 2 if it has forked."""

    def stunting(self, outline: gk.Envelope, height: float) -> gk.Envelope:
        """Draw a crown's outline in on its bad side: low down for a neighbour, and high up for the wind."""
        if not self.bad_side.any():
            return outline

        def contains(points: gk.Vectors) -> gk.Mask:
            x, y, z = points[..., 0], points[..., 1], points[..., 2]
            toward = np.maximum(x * self.bad_side[0] + z * self.bad_side[2], 0) / (np.sqrt(x * x + z * z) + 1e-9)
            rise = np.minimum(y * (1 / height), 1)
            loss = self.crowding + (self.flagging - self.crowding) * rise
            stretch = 1 / ((1 - toward * loss) * (1 + self.vigour * (rise - _WAIST)))
            return outline(np.moveaxis(np.array((x * stretch, y, z * stretch)), 0, -1))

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
        shedding=_SHEDDING * share * shedding,
        breakage=_BREAKAGE * share * breakage,
        vigour=_VIGOUR * share * (2 * vigour - 1),
        leaders=1 + (fork < _FORK_CHANCE * share) - (fork > 1 - _BREAK_CHANCE * share),
    )


def scarred(tree: gk.Skeleton, history: History, width: float, rng: Rng) -> gk.Skeleton:
    """Take the lost limbs off a tree that has many, and break or double its leader. `width` is over its height."""
    limbs = np.flatnonzero(tree.is_base & (tree.level == 1))
    if len(limbs) < _MANY_LIMBS or not history.bad_side.any():
        return tree
    feet, way = tree.start[limbs], gk.normalize((tree.end - tree.start)[limbs] * (1, 0, 1))
    rise = (feet[:, 1] - feet[:, 1].min()) / max(float(np.ptp(feet[:, 1])), 1)
    is_shaded = rise < history.shedding * min(width / _BROAD, 1)  # whole tiers, or one limb would be left alone
    patches = gk.Noise(rng.bits()).value(gk.Points(way[:, 0], rise * _PATCHES, way[:, 2]))
    is_broken = (
        (patches >= gk.cover_threshold(patches, history.breakage)) & (rise > _ABOVE_THE_SKIRT) & (rise < _FORK_AT[1])
    )
    is_lost = np.zeros(len(tree), bool)
    is_lost[limbs] = is_shaded | is_broken
    tree = tree.cut(is_lost)
    if history.leaders == 0:
        return tree.cut(_on_trunk(tree, rng.uniform(*_BROKEN_AT)))
    return _with_second_leader(tree, width, rng.branch("fork")) if history.leaders == 2 else tree


def twinned(tree: gk.Skeleton, share: float, rng: Rng) -> gk.Skeleton:
    """Give a share of all trees a second trunk. The two shade each other, so each has shed its lowest limbs."""
    if rng.random() >= share:
        return tree
    is_limb = tree.is_base & (tree.level == 1)
    tree = tree.cut(is_limb & (np.cumsum(is_limb) <= _SHED_BY_TWINS * is_limb.sum()))
    slant = gk.normalize(tree.end[tree.stem == 0][-1] * (-1, 0, -1)) * _TWIN_SLANT
    return _regrown(tree, _on_trunk(tree, rng.uniform(*_TWIN_AT)), rng.uniform(*_SECOND_LEADER), math.pi, slant)


def _on_trunk(tree: gk.Skeleton, t: float) -> gk.Mask:
    return np.arange(len(tree)) == int(np.count_nonzero(tree.stem == 0) * t)


def _with_second_leader(tree: gk.Skeleton, width: float, rng: Rng) -> gk.Skeleton:
    is_fork, size = _on_trunk(tree, rng.uniform(*_FORK_AT)), rng.uniform(*_SECOND_LEADER)
    turn, way = rng.uniform(0, gk.TAU), gk.direction(rng.uniform(0, gk.TAU), math.pi / 2) * (1, 0, 1)
    return _regrown(tree, is_fork, size, turn, way * gk.mix(*_SLANT, min(width / _BROAD, 1)))


def _regrown(tree: gk.Skeleton, is_fork: gk.Mask, size: float, turn: float, slant: gk.Vectors) -> gk.Skeleton:
    """Grow the top again from partway up the trunk: turned, smaller, and slanting away with its tiers still level."""
    fork, factors = int(is_fork.argmax()), size * np.array([_NARROWER, 1, _NARROWER])
    top = tree.take(tree.borne_by(is_fork)).scaled(factors, -tree.start[fork] * factors).thickened(size)
    top = top.turned((0, 1, 0), turn)
    start, end = (points + points[:, 1:2] * slant + tree.start[fork] for points in (top.start, top.end))
    forked = gk.Skeleton.join([tree, replace(top, start=start, end=end)])
    return replace(forked, parent=np.where(np.arange(len(forked)) == len(tree), fork - 1, forked.parent))
