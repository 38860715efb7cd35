"""Growing a bush's skeleton: rings of leaning stems, and their thorns."""

import math

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng, check_working_memory

from ._hedge import plant_count, plant_row
from ._size import crown_radius, wood_height
from .params import REFERENCE_HEIGHT, BushParams

_OUTLINE_LUMPS = 0.3
_SATELLITE_SIZES = (0.45, 1.0)  # of the first plant's
_UNEVENLY = gk.GOLDEN_ANGLE / gk.TAU  # its multiples, wrapped, give both large and small
_LEAST_LEAN = 3  # degrees
_STEEPEST_CANE = 0.72  # of the height: how high a cane would reach if it did not bend
_BYTES_PER_SEGMENT = 4000  # with its leaves
_FLOOR = 0.6  # design units
_WIDENING = (0.4, 1.4)  # the least and the most that a grown plant is stretched to its width
# How much single stems differ, as factors.
_LEANS, _GIRTHS, _SHORTENING = (0.85, 1.15), (0.65, 1.0), 0.28
_THORN_RADII = (0.33, 0.02)  # design units
_THORN_LENGTH = 0.6  # design units, and as much again at the reference height


def grow_stems(params: BushParams, rng: Rng) -> tuple[gk.Skeleton, gk.Indices]:
    """Grow every plant, and set them in a row or round the first. Also give the number of each segment's plant."""
    plants = []
    for number in range(plant_count(params)):
        plants.append(_grow_plant(params, rng.branch(f"plant {number}")))
        segments = sum(map(len, plants))
        check_working_memory(segments * _BYTES_PER_SEGMENT, f"{segments:,} segments of wood")
    if params.form.clipped or params.shape.row_length:
        stems = plant_row(plants, params)
    else:
        stems = _grown_together(plants, params, rng.branch("layout"))
    return stems, np.repeat(np.arange(len(plants)), [plant.stem_count for plant in plants])[stems.stem]


def _grown_together(plants: list[gk.Skeleton], params: BushParams, rng: Rng) -> gk.Skeleton:
    first_heading, placed = rng.uniform(0, gk.TAU), plants[:1]
    reach = crown_radius(params) * gk.mix(1, params.form.width, 0.5)  # slim plants stand closer
    for number, plant in enumerate(plants[1:], 1):
        size = gk.mix(*_SATELLITE_SIZES, (number * _UNEVENLY + 0.3 * rng.random()) % 1)
        away = reach * gk.mix(0.55, 1, size) * math.sqrt(gk.mix(0.8, 1, number))
        place = gk.direction(first_heading + number * gk.GOLDEN_ANGLE, math.pi / 2) * (away, 0, away)
        placed.append(plant.scaled(size, place).thickened(size))
    return gk.Skeleton.join(placed).fit_height(wood_height(params))


def _grow_plant(params: BushParams, rng: Rng) -> gk.Skeleton:
    form = params.form
    plant = gk.grow_branches(
        _ring_of_stems(params, rng),
        form.habit,
        form.levels,
        rng.branch("branches"),
        unit=gk.mix(0.25, 1, params.shape.height / REFERENCE_HEIGHT),
        envelope=_envelope(params, rng.branch("outline")),
        floor=_FLOOR,
    ).fit_height(wood_height(params))
    widen = gk.clamp(2 * crown_radius(params) * form.width / max(plant.spread, 1.0), *_WIDENING)
    return plant.scaled((widen, 1, widen))


def _ring_of_stems(params: BushParams, rng: Rng) -> gk.Stems:
    """Spread stems over a disc. The farther out one stands, the more it leans and the shorter it is."""
    shape, form, count = params.shape, params.form, rng.integer(*sorted(params.form.stems))
    (lean, shortening, turn, girth), outer = rng.random((4, count)), np.sqrt((np.arange(count) + 0.15) / count)
    heading = rng.uniform(0, gk.TAU) + np.arange(count) * gk.GOLDEN_ANGLE
    tilt = math.radians(shape.lean_deg + _LEAST_LEAN) * gk.mix(*form.lean, outer) * gk.mix(*_LEANS, lean)
    longest = shape.height * min(shape.length_ratio, 0.5 + 0.4 * shape.length_ratio) * form.stem_length
    out = outer * shape.height * (form.stool + 2 * shape.radius_ratio)
    return gk.Stems(
        origin=gk.direction(heading, math.pi / 2) * out[:, None] * (1, 0, 1),
        direction=gk.direction(heading + turn - 0.5 + form.swirl * (np.arange(count) % 2 * 2 - 1), tilt),
        length=longest * (1 - outer * (_SHORTENING * shortening + form.shorter_outside)),
        radius=shape.height * shape.radius_ratio * gk.mix(*_GIRTHS, girth),
    )


def _envelope(params: BushParams, rng: Rng) -> gk.Envelope:
    height, radius = params.shape.height, crown_radius(params)

    def box(points: gk.Vectors) -> gk.Mask:
        return np.maximum(np.abs(points[..., ::2]).max(axis=-1) / radius, np.abs(2 * points[..., 1] / height - 1)) < 1

    if params.form.arching:  # a cane that starts upright never bends over, and would stand far above the rest
        return lambda points: points[..., 1] < _STEEPEST_CANE * height
    return (
        box if params.form.clipped else gk.crown_envelope(-1, height, radius, params.form.outline, _OUTLINE_LUMPS, rng)
    )


def grow_thorns(stems: gk.Skeleton, params: BushParams, rng: Rng) -> gk.Skeleton:
    """Stand spikes out from the stems, long enough to break their outline. The last twigs have none."""
    if not params.look.thorns:
        return gk.Skeleton.join([])
    bearers = stems.take(stems.level < 2)
    spots = gk.spots_along(bearers, 1 / max(params.look.thorns, 1e-3))
    forward, radius = (bearers.end - bearers.start)[spots.segment], bearers.start_radius[spots.segment]
    outward = gk.rotate_around(gk.perpendicular(forward), forward, rng.uniform(0, gk.TAU, len(forward)))
    tips = spots.point + outward * (radius + _THORN_LENGTH * (1 + params.shape.height / REFERENCE_HEIGHT))[:, None]
    fits = (tips[:, 1] > 0) & (tips[:, 1] < params.shape.height)
    return gk.Skeleton.of_paths(np.stack((spots.point, tips), axis=1)[fits], _THORN_RADII)
