"""The leaves' midribs, and their tones. A leaf is shaped about its own foot, and set on its trunk afterwards."""

import math
from typing import NamedTuple

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from . import roles as role
from .params import CROWN_SPAN, PalmParams

DEGREE = math.pi / 180
_NODES = np.arange(17) / 16
_STEEPEST = 172 * DEGREE
_LENGTHS = (0.72, 0.95, 1.0, 1.0, 0.95, 0.88)  # from the youngest to the oldest
_LENGTHS_DOWN_A_CULM = (0.5, 0.8, 1.0, 1.0, 0.9, 0.7)
_INDIVIDUAL = (0.09, 0.18, 0.4)  # how far plants differ in the length of their leaves, their arch and their skirt
_TILT_SCATTER, _ROLL = 7 * DEGREE, 0.45
_WINDS = (0.2, 0.9)  # at a leaf's tip, against 1 along it
_DEAD_TILT, _DEAD_ARCH, _DEAD_LENGTH = (128 * DEGREE, 152 * DEGREE), 60 * DEGREE, 0.86
_DEAD_STALK = 0.5  # the share of it that has folded up: on the whole of a long one, a blade would dangle
_LEAVES_PER_BLOCK = 2.2  # for each voxel of a leaf's length: more would fill a coarse crown in
_FEWEST_LEAVES = 9  # on a trunk: about this many show on any grid
_GREENS = np.array([role.LEAF_DARK, role.LEAF_MID, role.LEAF_LIGHT, role.LEAF_EDGE])
_YELLOW_FROM, _BROWN_FROM = 0.0, 0.14  # of a leaf's age, past the health


class Leaves(NamedTuple):
    """One row for each leaf."""

    trunk: gk.Indices
    t: gk.Floats
    """How far up its trunk it stands."""
    age: gk.Floats
    """From 0, the youngest, to 1."""
    is_dead: gk.Mask
    length: gk.Floats
    path: gk.Vectors
    """Its midrib."""
    forward: gk.Vectors
    side: gk.Vectors
    from_k: gk.Floats
    """The fewest voxels to a design unit at which it is drawn."""

    def at(self, t: gk.Floats) -> tuple[gk.Vectors, gk.Vectors, gk.Vectors, gk.Vectors]:
        """Give points on the midribs, and there the ways forward, sideways and up from the blade."""
        point, forward, side = (gk.sample_paths(nodes, t) for nodes in (self.path, self.forward, self.side))
        return point, forward, side, gk.cross(side, forward)


def grow_leaves(params: PalmParams, sizes: gk.Floats, rng: Rng) -> Leaves:
    """Set leaves in a spiral down each trunk: the young upright, the old level, and the dead hanging."""
    form, foliage = params.form.leaf, params.foliage
    vigour, slump, shed = rng.branch("individual").uniform(-1, 1, 3) * _INDIVIDUAL + 1
    living = np.maximum(np.round(form.count * foliage.density * gk.mix(0.35, 1, sizes)), 3).astype(int)
    dead = np.floor(form.skirt * shed * sizes * sizes).astype(int)
    trunk = np.repeat(np.arange(len(sizes)), living + dead)
    number = np.concatenate([np.arange(count) for count in living + dead])
    is_dead, (turn, tilt, arch, size, roll) = number >= living[trunk], rng.uniform(-1, 1, (len(trunk), 5)).T
    age = np.where(is_dead, (number - living[trunk]) / np.maximum(dead[trunk], 1), number / (living[trunk] - 1))
    heading = gk.TAU * gk.hash01(rng.bits(), trunk) + number * gk.GOLDEN_ANGLE + 0.22 * turn

    first_tilt = gk.mix(*form.tilt, gk.mix(age, np.sqrt(age), 0.4)) * DEGREE
    first_tilt = np.where(is_dead, gk.mix(*_DEAD_TILT, np.sqrt(age)), first_tilt) + _TILT_SCATTER * tilt
    bend = form.arch * slump * DEGREE * foliage.droop * (1 + 0.22 * arch) * gk.interp(age, (0.55, 0.98, 1.05, 0.9, 0.7))
    turned = np.where(is_dead[:, None], _DEAD_ARCH * _NODES, bend[:, None] * _NODES * np.sqrt(_NODES))
    forward = gk.direction(heading[:, None], np.minimum(first_tilt[:, None] + turned, _STEEPEST))
    level = gk.direction(heading + math.pi / 2, math.pi / 2)[:, None]
    if form.flagging:
        forward = gk.normalize(forward + _wind(form.flagging, rng.branch("wind")) * _NODES[:, None])
        level = gk.normalize(level - forward * gk.dot(level, forward)[..., None])
    side = gk.rotate_around(level, forward, _ROLL * roll[:, None] * _NODES)

    length = params.shape.height * form.length * foliage.length * gk.mix(0.25, 1, sizes[trunk]) * (vigour + 0.09 * size)
    length *= np.where(
        is_dead,
        _DEAD_LENGTH - _DEAD_STALK * form.stalk,
        gk.interp(age, _LENGTHS if form.span < CROWN_SPAN else _LENGTHS_DOWN_A_CULM),
    )
    steps = (forward[:, 1:] + forward[:, :-1]) * (length / (2 * len(_NODES) - 2))[:, None, None]
    path = np.pad(np.cumsum(steps, axis=1), ((0, 0), (1, 0), (0, 0)))
    t = np.maximum(1 - np.where(is_dead, form.span + age * form.skirt_span * shed, age * form.span), 0.05)
    return Leaves(trunk, t, age, is_dead, length, path, forward, side, _thinning(number, living[trunk], length))


def _wind(flagging: float, rng: Rng) -> gk.Vectors:
    return gk.direction(rng.uniform(0, gk.TAU), math.pi / 2) * (flagging * rng.uniform(*_WINDS))


def _thinning(number: gk.Indices, count: gk.Indices, length: gk.Floats) -> gk.Floats:
    """Thin a crown evenly for the coarse grids, down to the few leaves that still look like a star."""
    rank = (number * math.sqrt(2)) % 1
    thinned = np.minimum(rank * count / (_LEAVES_PER_BLOCK * length), 1)
    return np.where(rank < _FEWEST_LEAVES / count, 0, thinned)


def tones(leaves: Leaves, health: float, light: gk.Floats, wear: gk.Floats) -> gk.Indices:
    """Give roles to patches, `[leaves, sheets, rows, columns]`.

    Young leaves are lighter, and so is a patch with more `light`. Old ones wither, first where `wear` is high.
    Both are about 0 on the whole, and reach about 0.5 each way.
    """
    age, is_dead = (column[:, None, None, None] for column in (leaves.age, leaves.is_dead))
    own = gk.hash01(np.arange(len(age)))[:, None, None, None] - 0.5
    green = _GREENS[np.clip(2.3 - 1.4 * age + 0.7 * own + 2 * light, 0, 3).astype(int)]
    withering = 0.92 * age + 0.2 * wear - gk.mix(0.15, 1.04, health)
    brown = np.where(light + own < -0.05, role.LEAF_DEAD_DARK, role.LEAF_DEAD)
    return np.select([is_dead | (withering > _BROWN_FROM), withering > _YELLOW_FROM], [brown, role.LEAF_ACCENT], green)
