"""What hangs under a crown: nuts, strands of small fruit, or hands of fingers. Sizes follow the leaves' length."""

import math
from typing import NamedTuple

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from . import roles as role
from ._meshes import Meshes
from .params import PalmParams

_DOWN = np.array([0, -1.0, 0])
_SMALLEST = 0.5  # voxels of radius: a smaller fruit is left out of a coarse grid
_ALWAYS_FROM = 0.3  # voxels to a design unit: a bunch shows, however small its fruit

_MOST_NUTS, _NUT_RADIUS = 11, 0.042
_NUT_NODES = np.arange(11) / 10
_NUT_GIRTHS = np.array([0, 0.6, 0.82, 0.94, 1, 1, 0.96, 0.86, 0.7, 0.45, 0])

_MOST_BUNCHES, _STRANDS, _BEADS = 9, 22, 7
_BUNCH_REACH, _BUNCH_DROP, _BUNCH_LENGTH, _BUNCH_RADIUS, _BEAD_RADIUS = 0.33, 0.24, 0.27, 0.085, 0.013

_MOST_HANDS, _FINGERS = 4, 7
_FINGER_NODES, _FINGER_GIRTHS = np.array([0, 0.2, 0.4, 0.6, 0.8, 0.95, 1]), np.array([0.3, 0.5, 1, 1, 0.9, 0.4, 0.1])
_HAND_REACH, _HAND_GAP, _FINGER_LENGTH, _FINGER_RADIUS = 0.33, 0.105, 0.15, 0.0135
_BUD_LENGTH, _BUD_RADIUS, _BUD_GIRTHS = 0.15, 0.04, np.array([0, 0.7, 0.95, 1, 0.92, 0.76, 0.56, 0.36, 0.18, 0])


class Top(NamedTuple):
    """The top of a trunk."""

    point: gk.Vectors
    radius: float
    leaf_length: float
    open_side: gk.Vectors
    """The way toward the sun that is clearest of other trunks."""


def grow_fruit(top: Top, params: PalmParams, rng: Rng) -> list[Meshes]:
    """Give this season's crop. In spring the same stalks are in flower."""
    form, season = params.form, gk.SEASONS[params.look.season]
    if form.fruit == "none" or not params.look.fruit or not (form.everbearing or season.fruits or season.blossoms):
        return []
    ripe, unripe = (role.FRUIT, role.FRUIT_UNRIPE) if form.everbearing or season.fruits else (role.BLOSSOM,) * 2
    grow = {"nuts": _nuts, "strands": _strands, "hands": _hands}[form.fruit]
    return grow(top, params.look.fruit, (ripe, unripe), rng)


def _nuts(top: Top, crop: float, tones: tuple[int, int], rng: Rng) -> list[Meshes]:
    number = np.arange(math.ceil(crop * _MOST_NUTS))
    first_heading, (size, luck) = rng.uniform(0, gk.TAU), rng.random((len(number), 2)).T
    radius, out = _NUT_RADIUS * top.leaf_length * gk.mix(0.85, 1.1, size), _outward(first_heading, number)
    drop = radius * (1.6 + 3.4 * (1 - number / _MOST_NUTS))
    tops = top.point + out * (top.radius + 0.55 * radius)[:, None] + _DOWN * drop[:, None]
    axis = gk.normalize(0.9 * out + _DOWN) * 2.3 * radius[:, None]
    paths, radii = tops[:, None] + axis[:, None] * _NUT_NODES[:, None], radius[:, None] * _NUT_GIRTHS
    return [_tubes(paths, radii, np.where(luck < 0.5, *tones)[:, None], 10, inside=tones[0])]


def _strands(top: Top, crop: float, tones: tuple[int, int], rng: Rng) -> list[Meshes]:
    size, number = top.leaf_length, np.arange(math.ceil(crop * _MOST_BUNCHES))
    out = _outward(rng.uniform(0, gk.TAU), number)
    reach, drop = size * rng.uniform(0.75, 1.15, (len(number), 2)).T * np.array([[_BUNCH_REACH], [_BUNCH_DROP]])
    stalks = _arches(top.point + _DOWN * top.radius, out * reach[:, None], drop)
    strand, s = np.arange(_STRANDS), (np.arange(2 * _BEADS + 1) / (2 * _BEADS))[:, None]
    spread = _outward(0, strand) * np.sqrt((strand + 0.5) / _STRANDS)[:, None] * _BUNCH_RADIUS * size
    length, luck = rng.uniform(0.65, 1, (2, len(number), _STRANDS, 1, 1))
    paths = stalks[:, None, -1:] + spread[:, None] * np.sqrt(s * (2 - s)) + _DOWN * s * length * _BUNCH_LENGTH * size
    radii = _BEAD_RADIUS * size * np.resize((0.3, 1), len(s)) * (s[:, 0] > 0.2)
    roles = np.where(s[1:, 0] < 0.25, role.FRUIT_STALK, np.where(luck[..., 0] + 0.15 * s[1:, 0] > 0.86, *tones))
    return [
        _tubes(stalks, np.full(1, 0.7 * _BEAD_RADIUS * size), role.FRUIT_STALK, 4),
        _tubes(paths.reshape(-1, len(s), 3), radii, roles.reshape(-1, len(s) - 1), 4),
    ]


def _hands(top: Top, crop: float, tones: tuple[int, int], rng: Rng) -> list[Meshes]:
    size, hand = top.leaf_length, np.arange(math.ceil(crop * _MOST_HANDS))
    neck = _arches(top.point, top.open_side[None] * _HAND_REACH * size, np.full(1, 0.06 * size))
    knuckles = neck[0, -1] + _DOWN * (size * _HAND_GAP * (hand + 0.7))[:, None]
    heading, s = (np.arange(_FINGERS) + hand[:, None] / 2) * gk.TAU / _FINGERS, _FINGER_NODES[:, None]
    curve = gk.direction(heading, math.pi / 2)[:, :, None] * s * (1.6 - 0.75 * s) - _DOWN * s * (1.4 * s - 0.85)
    fingers = knuckles[:, None, None] + curve * (size * _FINGER_LENGTH * (1.05 - 0.14 * hand))[:, None, None, None]
    roles = np.where(_FINGER_NODES[1:] < 0.4, tones[1], np.where(_FINGER_NODES[1:] < 1, tones[0], tones[1]))
    tail = knuckles[-1] + _DOWN * 0.8 * _HAND_GAP * size
    bud = tail + _DOWN * (np.arange(len(_BUD_GIRTHS)) / (len(_BUD_GIRTHS) - 1) * _BUD_LENGTH * size)[:, None]
    stalk = np.concatenate((neck, tail[None, None]), axis=1)
    return [
        _tubes(stalk, np.full(1, 1.3 * _FINGER_RADIUS * size), role.FRUIT_STALK, 6),
        _tubes(fingers.reshape(-1, len(s), 3), _FINGER_RADIUS * size * _FINGER_GIRTHS, roles, 5),
        _tubes(bud[None], _BUD_RADIUS * size * _BUD_GIRTHS, role.BLOSSOM, 10, inside=role.BLOSSOM),
    ]


def _outward(first_heading: float, number: gk.Indices) -> gk.Vectors:
    return gk.direction(first_heading + number * gk.GOLDEN_ANGLE, math.pi / 2)


def _arches(start: gk.Vectors, reach: gk.Vectors, drop: gk.Floats) -> gk.Vectors:
    """Give stalks that rise a little, reach out, and end pointing down."""
    s = (np.arange(11) / 10)[:, None]
    return start + reach[:, None] * s * (2 - s) + _DOWN * drop[:, None, None] * s * (2.6 * s - 1.6)


def _tubes(paths: gk.Vectors, radii: gk.Floats, roles: gk.Indices | int, sides: int, inside: int = 0) -> Meshes:
    points = gk.tube_points(paths, radii[..., None] * np.ones(sides + 1))
    points[..., 1] = np.maximum(points[..., 1], 0)
    from_k = min(_SMALLEST / float(radii.max()), _ALWAYS_FROM)
    return Meshes(points, np.asarray(roles)[..., None], from_k, inside=inside)
