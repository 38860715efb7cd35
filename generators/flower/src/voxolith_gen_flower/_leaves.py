"""Leaves: arching blades on a stem and at its foot, or pads that lie flat around it."""

import math

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from . import roles as role
from .params import FlowerParams

_OUTLINES = {
    "heart": (0, 0.03, 0.03, 0.85, 1, 0.95, 0.78, 0.55, 0.25, 0),
    "lance": (0.1, 0.55, 0.9, 1, 0.88, 0.55, 0),
    "lobed": (0, 0.1, 0.1, 0.6, 0.15, 0.9, 0.2, 1, 0.2, 0.8, 0.2, 0.5, 0),
}
_ROWS = gk.even_steps(24)
_COLUMNS = np.array([-1, -0.55, -0.1, 0.1, 0.55, 1])
_FOLD = 0.3  # how far a blade's edges rise, over its half width
_SMALLEST_LEAF = 0.6  # of the length, at the top of a stem
_LOWEST_LEAF = 0.16  # of a stem
_AUTUMN_GREEN = 0.5  # the share of the leaves that autumn leaves green
_FLATTEST_BARE = 0.88  # the upward part of a patch's normal, above which snow lies on it
_PAD_RINGS = np.array([0, 0.14, 0.5, 0.9, 1])
_PAD_TURNS = gk.mix(0.24, gk.TAU - 0.24, gk.even_steps(28))  # radians: the rest is the notch
_PAD_ROOM = 0.94  # of two pads' radii: how near their middles may lie
_PAD_TRIES = 400


def add_blades(sketch: gk.Sketch, stem: gk.Vectors, params: FlowerParams, rng: Rng) -> None:
    """Add a stem's leaves in a spiral: those at its foot, and then smaller ones up its length."""
    form = params.form
    up_the_stem = gk.mix(_LOWEST_LEAF, 1, gk.even_steps(max(form.stem_leaves - 1, 1))[: form.stem_leaves])
    t = np.concatenate([np.zeros(0 if form.leaf == "pad" else form.ground_leaves), up_the_stem])
    if not (count := len(t)):
        return
    bearing = rng.uniform(0, gk.TAU) + np.arange(count) * gk.GOLDEN_ANGLE
    length = (form.leaf_length * gk.mix(1, _SMALLEST_LEAF, t * t) * rng.uniform(0.8, 1.1, count))[:, None]
    first, last = (math.radians(angle) + rng.uniform(-0.22, 0.22, (count, 1)) for angle in form.arch)
    out, up = gk.arc(first, last, _ROWS)
    midrib = gk.direction(bearing, math.pi / 2)[:, None] * (out * length)[..., None] + gk.vector(0, up * length, 0)
    midrib += gk.sample_paths(stem[None], t * form.leafy)[0, :, None]
    side = gk.direction(bearing + math.pi / 2, math.pi / 2)[:, None, None]
    face = gk.direction(bearing[:, None], gk.mix(first, last, _ROWS) - math.pi / 2)[:, :, None]
    width = form.leaf_width * length * gk.interp(_ROWS, _OUTLINES.get(form.leaf, _OUTLINES["lance"]))
    across = (width[..., None] * _COLUMNS)[..., None]
    points = midrib[:, :, None] + side * across + face * _FOLD * np.abs(across)

    tones = rng.integer(role.LEAF_DARK, role.LEAF_MID, (count, 1, 1)) + np.array([0, 0, 0, 1, 1])
    tones[..., 2] = role.VEIN
    sketch.add_sheets(points, _weathered(points, tones, params, rng.branch("weather")))


def add_pads(sketch: gk.Sketch, stems: int, params: FlowerParams, rng: Rng) -> None:
    """Add round, notched leaves, each at the innermost free place of a spiral round the stems."""
    form, middles, radii = params.form, np.empty((0, 3)), np.empty(0)
    if not (count := form.ground_leaves * stems):
        return
    wanted = form.leaf_length * rng.uniform(0.6, 1.1, count)
    tries = np.arange(_PAD_TRIES)
    places = gk.direction(rng.uniform(0, gk.TAU) + tries * gk.GOLDEN_ANGLE, math.pi / 2) * (1, 0, 1)
    places *= (1.5 * form.leaf_length * params.shape.spread * np.sqrt(count * (tries + 1) / _PAD_TRIES))[:, None]
    for radius in wanted:
        is_free = (gk.length(places[:, None] - middles) > _PAD_ROOM * (radii + radius) + 0.2 * radius).all(axis=1)
        if is_free.any():
            middles, radii = np.vstack([middles, places[is_free.argmax()]]), np.append(radii, radius)
    outward = gk.direction(rng.uniform(0, gk.TAU, (len(radii), 1, 1)) + _PAD_TURNS, math.pi / 2) * (1, 0, 1)
    points = middles[:, None, None] + outward * (radii[:, None] * _PAD_RINGS)[..., None, None]

    tones = np.empty(points[:, 1:, 1:, 0].shape, np.uint8)
    tones[:] = rng.integer(role.LEAF_DARK, role.LEAF_MID, (len(radii), 1, 1))
    tones[:, 1:3, 1::3] += 1
    tones[:, 0], tones[:, -1] = role.VEIN, role.LEAF_LIGHT
    sketch.add_sheets(points, _weathered(points, tones, params, rng.branch("weather")))


def _weathered(points: gk.Vectors, tones: gk.Roles, params: FlowerParams, rng: Rng) -> gk.Roles:
    """Dry whole leaves out, and in winter whiten what lies nearly level."""
    season = params.look.season
    green = 1 if params.form.evergreen else {"autumn": _AUTUMN_GREEN, "winter": 0}.get(season, 1)
    is_green = rng.random((len(points), 1, 1)) < green * params.look.health
    roles = np.where(is_green, tones, np.where(tones == role.VEIN, role.STEM_DRY, role.LEAF_DRY))
    if not gk.SEASONS[season].snows:
        return roles
    normal = gk.cross(points[:, 1:, 1:] - points[:, :-1, :-1], points[:, 1:, :-1] - points[:, :-1, 1:])
    return np.where(np.abs(gk.normalize(normal)[..., 1]) > _FLATTEST_BARE, role.SNOW, roles)
