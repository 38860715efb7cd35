"""The three kinds of blade: a feather of leaflets, a pleated fan, and a paddle that the wind has torn."""

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from . import roles as role
from ._leaves import DEGREE, Blades, Leaves, tones
from .params import LeafForm

_DOWN = np.array([0, -1.0, 0])
_HANDS = np.array([-1.0, 1.0])
_RIBS_FROM = 0.7  # voxels to a design unit
_SHORTEST_BLADE = 3.0  # voxels: a blade that reaches less far from its midrib would only blur it

_MIDRIB_NODES, _MIDRIB_GIRTHS = np.arange(17) / 16, (2.0, 1.2, 0.9, 0.7, 0.5, 0.35, 0.1)
_MIDRIB_RADIUS = {"feather": 0.0075, "fan": 0.008, "paddle": 0.014}  # of the leaf's length

_LEAFLET_NODES, _LEAFLET_WIDTHS = np.array([0, 0.25, 0.5, 0.75, 1]), np.array([0.55, 1, 0.9, 0.55, 0.02])
_LEAFLET_LENGTHS = (0.6, 0.92, 1.0, 0.97, 0.86, 0.68, 0.42)  # along the feather
_LEAFLET_SWEEP = (16, 22, 28, 36, 48, 72)  # degrees forward
_UNDER_A_VOXEL = 0.98
_DOUBLED_UNDER = 3.0  # design units: leaflets this close hide those between them on the native grid

_RAYS, _FAN_ANGLE, _DEAD_FAN_ANGLE = 19, 2.15, 0.8  # and radians to each side
_RAY_NODES, _RAY_WIDTHS = np.array([0, 0.2, 0.4, 0.56, 0.7, 0.85, 1]), np.array([1, 1, 1, 1, 0.55, 0.24, 0.0])
_PLEAT, _CUP = 0.045, 0.16  # of the fan's radius
_FAN_NOD = 0.6  # radians: how far the oldest hangs from the line of its stalk

_STRIPS, _STRIP_NODES = 36, np.array([0, 0.25, 0.5, 0.75, 0.93, 1])
_PADDLE_WIDTHS = (0.12, 0.62, 0.85, 0.95, 1.0, 1.0, 1.0, 0.98, 0.93, 0.84, 0.66, 0.1)
_TEAR_OPENING, _TORN_DROOP = 0.8, 0.75  # of a strip's width at the edge, and radians


def grow_blades(leaves: Leaves, form: LeafForm, health: float, rng: Rng) -> list[Blades]:
    """Give the midribs, and the blades that they bear."""
    grow = {"feather": _feathers, "fan": _fans, "paddle": _paddles}[form.blade]
    return [grow(leaves, form, health, rng), *_midribs(leaves, form, health)]


def _midribs(leaves: Leaves, form: LeafForm, health: float) -> list[Blades]:
    """Give a green line, which is all of a leaf on the coarsest grids, and the pale rib that covers it on the rest."""
    t = _MIDRIB_NODES * (form.stalk if form.blade == "fan" else 1)
    radii = _MIDRIB_RADIUS[form.blade] * leaves.length[:, None] * gk.interp(t, _MIDRIB_GIRTHS)
    path, coarsest = leaves.at(t)[0], leaves.coarsest[:, None]
    roles = tones(leaves, health, 0.5 * t[1:, None] - 0.25, np.full(1, -0.5))
    rib = gk.tube_points(path, radii[..., None] * np.ones(5))
    return [
        Blades(np.stack((path, path), axis=2)[:, None], roles, coarsest),
        Blades(rib[:, None], np.where(roles < role.LEAF_DEAD, role.MIDRIB, roles), np.maximum(coarsest, _RIBS_FROM)),
    ]


def _feathers(leaves: Leaves, form: LeafForm, health: float, rng: Rng) -> Blades:
    is_doubled, bearing = form.gap < _DOUBLED_UNDER, leaves.length * (1 - form.stalk)
    pairs = np.ceil(bearing / form.gap)[:, None] * (1 + is_doubled)
    from_tip = np.arange(int(pairs.max()) + 1).repeat(2)
    hand, u = np.resize(_HANDS, len(from_tip))[:, None], np.maximum(1 - from_tip / pairs, 0)
    point, forward, side, up = leaves.at(gk.mix(form.stalk, 1, u))
    swing, flap, size = form.scatter * rng.uniform(-1, 1, (3, *u.shape))
    is_dead, is_between = leaves.is_dead[:, None], is_doubled & (from_tip % 2 == 1)
    sweep = gk.interp(u, _LEAFLET_SWEEP) * DEGREE + 0.6 * swing + 0.25 * is_dead
    lift = form.lift * DEGREE * (1 - 0.6 * leaves.age[:, None]) + flap
    out = _turned(_turned(side * hand, up, lift), forward, sweep)
    length = form.width * leaves.length[:, None] * gk.interp(u, _LEAFLET_LENGTHS) * (1 + 0.3 * size)
    sag = form.sag * gk.mix(0.55, 1.3, leaves.age[:, None]) + 0.3 * is_dead
    s = _LEAFLET_NODES[:, None]
    bent = gk.normalize(out[:, :, None] + _DOWN * sag[..., None, None] * s) * s
    spine = point[:, :, None] + bent * length[..., None, None]
    across = gk.normalize(forward - out * gk.dot(forward, out)[..., None])[:, :, None] * _LEAFLET_WIDTHS[:, None]
    points = spine[:, :, :, None] + across[:, :, :, None] * (_HANDS * form.leaflet_width / 2)[:, None]
    if is_doubled:
        points = _with_those_between(points)
    outward, luck = (_LEAFLET_NODES[1:] - 0.6)[:, None], rng.uniform(-0.5, 0.5, (*u.shape, 1, 1))
    along = u[..., None, None] - 0.5
    roles = tones(leaves, health, 0.45 * outward + 0.3 * along + 0.2 * luck, outward + along + 0.4 * luck)
    coarsest = np.maximum(leaves.coarsest[:, None], _SHORTEST_BLADE / (form.width * leaves.length[:, None]))
    coarsest = np.where(is_between, 2, np.minimum(coarsest, 1))
    return Blades(points, roles * (from_tip <= pairs)[..., None, None], coarsest)


def _with_those_between(points: gk.Vectors) -> gk.Vectors:
    """Move every second pair halfway between its neighbours, but within a voxel of one that the native grid has."""
    pairs = points.reshape(len(points), -1, 2, *points.shape[2:]).copy()
    outer, inner = pairs[:, :-1:2], pairs[:, 2::2]
    pairs[:, 1::2] = outer + np.clip((inner - outer) / 2, -_UNDER_A_VOXEL, _UNDER_A_VOXEL)
    return pairs.reshape(points.shape)


def _fans(leaves: Leaves, form: LeafForm, health: float, rng: Rng) -> Blades:
    """Each ray is one pleat, joined to its neighbours for half its length."""
    hub, forward, side, up = (axis[:, :, None, None] for axis in leaves.at(np.array([form.stalk])))
    is_dead, fold = leaves.is_dead[:, None, None, None], np.array([-1.0, 0, 1])
    nod = np.where(is_dead, 0, _FAN_NOD * leaves.age[:, None, None, None])
    forward, up = _turned(forward, up, -nod), _turned(up, forward, nod)
    ray, (size, hang) = (np.arange(_RAYS) * 2 / (_RAYS - 1) - 1)[:, None, None], rng.random((2, len(hub), _RAYS, 1, 1))
    s, widths = _RAY_NODES[:, None], _RAY_WIDTHS[:, None]
    angle = np.where(is_dead, _DEAD_FAN_ANGLE, _FAN_ANGLE) * (ray + fold * widths / (_RAYS - 1))
    free = np.maximum(s - _RAY_NODES[3], 0) / (1 - _RAY_NODES[3])
    reach = s * (1 - 0.22 * ray * ray) * (1 - 0.16 * size * free)
    rise = s * (_PLEAT * (1 - np.abs(fold)) * widths + _CUP * (ray * ray - 0.3 * s) * np.where(is_dead, -1, 1))
    sag = 0.3 * form.sag * free * free * gk.mix(0.3, 1.4, hang)
    blade = _turned(forward, side, angle) * reach[..., None] + up * rise[..., None] + _DOWN * sag[..., None]
    radius = (leaves.length * (1 - form.stalk))[:, None, None, None, None]
    outward = s[1:] - 0.6
    light = 0.55 * np.abs(outward + 0.1) - 0.15 + 0.13 * _HANDS + 0.1 * (size - 0.5)
    roles = tones(leaves, health, light, 1.5 * outward + size - 0.5)
    return Blades(hub + blade * radius, roles, leaves.coarsest[:, None])


def _paddles(leaves: Leaves, form: LeafForm, health: float, rng: Rng) -> Blades:
    """Each half is strips from the midrib to the edge. Those between two tears hang together."""
    shape, age = (len(leaves.age), 2, _STRIPS), leaves.age[:, None, None]
    is_torn = rng.random(shape) < form.scatter * gk.mix(0.05, 1, age)
    flap = np.cumsum(is_torn).reshape(shape) + np.arange(shape[0] * 2).reshape(-1, 2, 1)
    hang = gk.hash01(rng.bits(), flap) * _TORN_DROOP * gk.mix(0.2, 1, age) + leaves.is_dead[:, None, None]
    s = _STRIP_NODES[:, None]
    opening = _TEAR_OPENING * is_torn[..., None, None] * s * (1, 0)
    u = (np.arange(_STRIPS)[:, None, None] + np.array([0, 1]) + opening) / _STRIPS
    at = leaves.at(gk.mix(form.stalk, 1, u).reshape(shape[0], -1))
    point, forward, side, up = (axis.reshape(*u.shape, 3) for axis in at)
    ripple = 0.1 * gk.sin(5 * gk.TAU * u + 9 * age[..., None, None]) * s
    lift = (form.lift * DEGREE * (1 - age))[..., None, None] - (form.sag / 2 + hang[..., None, None]) * s + ripple
    out = _turned(side * _HANDS[:, None, None, None, None], up, lift) + 0.15 * forward
    half = (form.width * leaves.length * np.where(leaves.is_dead, 0.6, 1))[:, None, None, None, None]
    points = point + out * (half * gk.interp(u, _PADDLE_WIDTHS) * s)[..., None]
    veins, patches = (values.reshape(shape[0], -1, 1, 1) - 0.5 for values in (rng.random(shape), gk.hash01(flap)))
    is_edge = s[1:] == 1
    roles = tones(leaves, health, 0.22 * veins + 0.15 * patches + 0.2 * is_edge, 0.8 * is_edge + s[1:] - 0.8 + patches)
    coarsest = np.minimum(np.maximum(leaves.coarsest, _SHORTEST_BLADE / 3 / half.ravel()), 1)
    return Blades(points.reshape(shape[0], -1, *points.shape[3:]), roles, coarsest[:, None])


def _turned(start: gk.Vectors, toward: gk.Vectors, angle: gk.Floats) -> gk.Vectors:
    return start * gk.cos(angle)[..., None] + toward * gk.sin(angle)[..., None]
