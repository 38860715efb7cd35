"""A ribbed column under a dome, with arms that turn upward. A stout one with no arms is a globe."""

import math

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from . import roles as role
from ._body import ACROSS_THE_SUN, UP, Body, Sites, middles, organ_count, tone
from .params import CactusForm, CactusParams

_NODES = np.arange(41) / 40
_SHAFT_ROWS, _DOME_ROWS = 70, 26
# Across one rib, from groove to groove: its height at each column, and the light on each patch.
_RIB_RELIEF, _RIB_LIGHT = np.array([0, 0.45, 0.83, 1, 0.83, 0.45]), np.array([0.4, 1.45, 2.35, 2.35, 1.45, 0.4])
_CREST = 3
_TALLEST_DOME, _DIMPLE = 0.55, 0.07  # of the height, and of the dome's
_WAISTS, _LEAN = 0.06, 0.035  # of the radius, and of the height
_STOUTNESS = (0.88, 1.12)  # how individuals differ, as factors
_SLIMMEST = 0.2  # the most of its girth that an old plant lacks: a globe grows into a barrel

_MOST_ARMS = 12
_ARM_FEET, _ARM_RISES = (0.24, 0.68), (0.14, 0.46)  # of the height
_HIGHEST_ARM = 0.88  # of the height
_ARM_FAN, _ARM_STRAY = 0.85, 0.5  # radians from one pair of arms to the next, and by chance
_ARM_GIRTH, _ARM_NECK = (0.68, 0.82), 0.62  # of the column's radius, and of the arm's own
_ARM_REACH, _ELBOW = (2.3, 5.0), 1.6  # in the column's radii
_SAG, _SPLAY = 0.9, 0.15  # the most that a wayward arm droops, over its reach, and leans out, over its rise
_STOUTEST_ARMED = 0.1  # of the height: a stouter column has the arms that one of this radius would
_BUDS, _BUD_ANGLES = 7, (0.45, 0.85)  # on each dome, and radians from its pole


def grow_ribs(params: CactusParams, size: float, rng: Rng) -> Body:
    """Grow the column and its arms, and wrap them in ribs."""
    form, own = params.form, rng.branch("column")
    radius = form.radius * params.shape.girth * own.uniform(*_STOUTNESS) / gk.mix(1, size, 0.6 * (form.radius < 0.2))
    radius *= 1 - _SLIMMEST * form.wayward * size * size * rng.branch("age").random()
    column = gk.vector(0, _NODES, 0) + own.uniform(-_LEAN, _LEAN, 3) * (1, 0, 1) * np.square(_NODES)[:, None]
    count = min(int(organ_count(params, max(2 * size - 1, 0)) * own.uniform(0.7, 1.3) + 0.5), _MOST_ARMS)
    arms, arm_radii = _arms(column, radius, count, form.wayward, rng.branch("arms"))
    axes, radii = np.concatenate((column[None], arms)), np.append(radius, arm_radii)[:, None]
    lengths = np.cumsum(gk.length(np.diff(axes, axis=1)), axis=1)[:, -1:]
    t, girth, meridian = _profile(radii, lengths, form, rng.branch("waists"))

    paths, relief = gk.sample_paths(axes, t), np.append(np.tile(_RIB_RELIEF, form.ribs), 0)
    twist = own.uniform(0, gk.TAU) + math.radians(form.twist) * own.uniform(-1, 1) * meridian
    pole = np.square(np.square(1 - np.minimum(2 * girth / radii, 1))) * (t > 0.9)
    sunk = paths - UP * (_DIMPLE * form.wool * radii * pole)[..., None]
    points = (
        gk.tube_points(paths, girth[..., None] * (1 - form.rib_depth * (1 - relief)), twist)
        + (sunk - paths)[:, :, None]
    )
    light = np.tile(_RIB_LIGHT, form.ribs) + 0.75 * np.square(t[:, 1:, None]) - 0.2
    roles = tone(light + 0.35 * gk.Noise(own.bits()).signed(middles(points), (12, 7, 12)))
    roles = np.where(((girth < 0.6 * form.wool * radii) & (t > 0.5))[:, 1:, None], role.AREOLE, roles)

    crests = points[:, :, _CREST :: len(_RIB_RELIEF)]
    centres = gk.sample_paths(axes, np.minimum(t, 1 - np.minimum(radii / lengths, _TALLEST_DOME)))
    normals = gk.normalize(crests - centres[:, :, None])
    areoles = _areoles(crests, normals, meridian, form.areole_gap / size)
    return Body(points, roles, areoles, _buds(crests, normals, rng.branch("buds")), _core(paths, girth, form))


def _arms(column: gk.Vectors, radius: float, count: int, wayward: float, rng: Rng) -> tuple[gk.Vectors, gk.Floats]:
    """Give each arm's axis, which leaves the column level and turns up at an elbow, and its radius."""
    first_heading, number = ACROSS_THE_SUN + math.pi * rng.integer(0, 1), np.arange(count)[:, None]
    turn, foot, top, reach, girth = rng.random((count, 5, 1)).transpose(1, 0, 2)
    rank = (number + 0.8 * foot) / max(count, 1)
    foot, reach = gk.mix(*_ARM_FEET, rank), gk.mix(1 - rank, reach, 0.2)  # a low arm reaches round those above it
    top *= gk.mix(0.6, 1, rank)
    size = min(radius, _STOUTEST_ARMED)
    elbow, reach = _ELBOW * size, size * gk.mix(*_ARM_REACH, reach) + (radius - size)
    rise = np.maximum(np.minimum(gk.mix(*_ARM_RISES, top), _HIGHEST_ARM - foot), elbow + 1.2 * size)
    level, bend = reach - elbow, elbow * math.pi / 2
    along = _NODES * (level + bend + rise - elbow)
    angle = np.clip((along - level) / elbow, 0, math.pi / 2)
    upright = np.maximum(along - level - bend, 0)
    out, up = np.minimum(along, level) + elbow * gk.sin(angle) + 0.05 * upright, elbow * (1 - gk.cos(angle)) + upright
    sag, splay = wayward * rng.branch("set").random((2, count, 1))
    up = up - _SAG * sag * sag * reach * gk.sin(np.minimum(along / (level + bend), 1) * math.pi / 2)
    out = out + _SPLAY * splay * upright * (1 - upright / (2 * rise))
    fan = _ARM_FAN * ((number + 2) // 4) * np.where(number % 4 < 2, 1, -1)
    heading = first_heading + number * math.pi + fan + _ARM_STRAY * (turn - 0.5)
    feet = gk.sample_paths(column[None], foot.T).reshape(count, 1, 3)
    axes = feet + gk.direction(heading, math.pi / 2) * out[..., None] + UP * up[..., None]
    axes[..., 1] *= np.minimum(0.95 / axes[:, -1:, 1], 1)  # the arms of a stout column would pass its top
    return axes, size * gk.mix(*_ARM_GIRTH, girth[:, 0])


def _profile(radii: gk.Floats, lengths: gk.Floats, form: CactusForm, rng: Rng) -> tuple[gk.Floats, ...]:
    """Give, for each row of each stem: how far along its axis it lies, its radius, and how far up the skin it is."""
    dome = np.minimum(radii / lengths, _TALLEST_DOME)
    shaft = np.concatenate(([0], np.arange(_SHAFT_ROWS) / _SHAFT_ROWS, np.ones(_DOME_ROWS + 1)))
    angle = np.concatenate((np.zeros(_SHAFT_ROWS + 1), np.arange(_DOME_ROWS + 1) / _DOME_ROWS * math.pi / 2))
    t, number = (1 - dome) * shaft + dome * gk.sin(angle), np.arange(len(radii))[:, None]
    foot = np.where(number, _ARM_NECK, form.foot)
    waists = 1 + _WAISTS * gk.Noise(rng.bits()).signed((t * lengths / radii / 2.5, 3.0 * number))
    swelling = gk.mix(1, foot, np.square(1 - np.minimum(shaft / np.where(dome < 0.3, 0.5, 1), 1)))
    girth = radii * swelling * waists * np.maximum(gk.cos(angle), 0)
    girth[:, 0] = 0  # closed underneath
    return t, girth, (1 - dome) * shaft * lengths + angle * radii


def _areoles(crests: gk.Vectors, normals: gk.Vectors, meridian: gk.Floats, gap: float) -> Sites:
    """Space tufts evenly up each crest, those of neighbouring ribs by turns."""
    steps = np.floor(meridian[..., None] / gap + 0.5 * (np.arange(crests.shape[2]) % 2))
    is_site = np.diff(steps, axis=1) > 0
    return Sites(crests[:, 1:][is_site], normals[:, 1:][is_site])


def _buds(crests: gk.Vectors, normals: gk.Vectors, rng: Rng) -> Sites:
    stem, number = np.arange(len(crests)).repeat(_BUDS), np.tile(np.arange(_BUDS), len(crests))
    row = -1 - (rng.uniform(*_BUD_ANGLES, len(stem)) / (math.pi / 2) * _DOME_ROWS).astype(int)
    at = stem, row, number * crests.shape[2] // _BUDS
    return Sites(crests[at], gk.normalize(normals[at] + 0.4 * UP))


def _core(paths: gk.Vectors, girth: gk.Floats, form: CactusForm) -> gk.Skeleton:
    """Give the axes as wood that fills the grooves' circle. Its round end is the dome."""
    rows = np.arange(1, _SHAFT_ROWS + 2, 7)
    paths, radii = paths[:, rows], girth[:, rows] * (1 - form.rib_depth)
    radii = np.minimum(radii, np.minimum(radii[:, :1] + paths[..., 1] / 2, 0.98 - paths[..., 1]))
    return gk.Skeleton.of_paths(paths, np.maximum(radii, 0))  # as trunks, the arms are kept on the coarsest grids
