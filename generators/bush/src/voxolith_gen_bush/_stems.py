"""Growing a bush's skeleton: rings of leaning stems, and their thorns."""

import math

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from .params import REFERENCE_HEIGHT, BushParams

_OUTLINE = (0.86, 1.0, 1.0, 0.95, 0.82, 0.6, 0.25)
_CANE_LENGTH = 1.85  # against an upright stem's, since a cane must come down again
_HEDGE_SPACING = 0.55  # of the height
_HEDGE_OVERGROWTH = np.array([1.3, 1.2, 1.3])
_LEAF_COVER = 0.045  # of the height: how far the leaves stand out from the wood


def grow_stems(params: BushParams, rng: Rng) -> gk.Skeleton:
    """Grow the first plant and its satellites, and fit them to the height."""
    shape, layout = params.shape, rng.stream("layout")
    first_heading, plants = layout.uniform(0, gk.TAU), []
    for number in range(1 + shape.clumps):
        plant, size = _grow_plant(params, rng.stream(f"plant {number}")), layout.uniform(0.55, 1.05)
        if params.form.clipped:
            plant = plant.scaled(1, ((number - shape.clumps / 2) * _HEDGE_SPACING * shape.height, 0, 0))
        elif number:
            away = _radius(params) * (0.55 + 0.45 * size) * math.sqrt(0.8 + 0.2 * number)
            place = gk.direction(first_heading + number * gk.GOLDEN_ANGLE, math.pi / 2) * (away, 0, away)
            plant = plant.scaled(size, place).thickened(size)
        plants.append(plant)
    return gk.Skeleton.join(plants).fit_height(shape.height - _leaf_cover(params))


def hedge_sides(params: BushParams) -> tuple[float, float]:
    """Give how far a hedge reaches from its middle along x and z."""
    depth = 0.3 + 0.64 * _radius(params)
    return round(1.4 * depth + _HEDGE_SPACING * params.shape.height * params.shape.clumps / 2) + 1, round(depth) + 1


def _radius(params: BushParams) -> float:
    shape = params.shape
    return shape.height * shape.length_ratio * (0.4 + gk.sin(math.radians(shape.lean_deg)))


def _leaf_cover(params: BushParams) -> float:
    return max(_LEAF_COVER * params.shape.height, 0.9)


def _grow_plant(params: BushParams, rng: Rng) -> gk.Skeleton:
    shape, form, radius = params.shape, params.form, _radius(params)
    count = rng.integer(*form.stems)
    draws, outer = rng.random((4, count)), np.sqrt((np.arange(count) + 0.15) / count)
    heading = rng.uniform(0, gk.TAU) + np.arange(count) * gk.GOLDEN_ANGLE
    lean = (
        math.radians(shape.lean_deg + 3)
        * (0.42 + 0.3 * outer if form.arching else 1.75 * outer)
        * (0.85 + 0.3 * draws[0])
    )
    length = (
        shape.height
        * min(shape.length_ratio, 0.5 + 0.4 * shape.length_ratio)
        * (1 - outer * (0.28 * draws[1] + (0 if form.arching else 0.1)))
    )
    stems = gk.Stems(
        origin=gk.direction(heading, math.pi / 2)
        * (outer * shape.height * (0.07 + 2 * shape.radius_ratio))[:, None]
        * (1, 0, 1),
        direction=gk.direction(heading + draws[2] - 0.5, lean),
        length=length * (_CANE_LENGTH if form.arching else 1),
        radius=shape.height * shape.radius_ratio * (0.65 + 0.35 * draws[3]),
    )
    outline = gk.crown_envelope(-1, shape.height, radius, _OUTLINE, 0.3, rng.stream("outline"))

    def box(points: gk.Vectors) -> gk.Mask:
        return (
            np.maximum(np.abs(points[..., ::2]).max(axis=-1) / radius, np.abs(2 * points[..., 1] / shape.height - 1))
            < 1
        )

    plant = gk.grow_branches(
        stems,
        form.habit,
        form.levels,
        rng.stream("branches"),
        unit=0.25 + 0.75 * shape.height / REFERENCE_HEIGHT,
        envelope=None if form.arching else box if form.clipped else outline,
        floor=0.6,
    ).fit_height(shape.height - _leaf_cover(params))
    if form.clipped:
        return _trained_into_hedge(plant, params)
    widen = gk.clamp(2 * radius * (0.95 if form.arching else 1) / max(plant.spread, 1.0), 0.6, 1.4)
    return plant.scaled((widen, 1, widen))


def _trained_into_hedge(plant: gk.Skeleton, params: BushParams) -> gk.Skeleton:
    """Let a plant outgrow its share of the hedge, then press it flat, so that the faces fill with leaves."""
    (length, depth), height, cover = hedge_sides(params), params.shape.height, _leaf_cover(params)
    half_length = length - _HEDGE_SPACING * height * params.shape.clumps / 2
    room = np.array([half_length - 1.3 * cover, height - cover, depth - 1.3 * cover])
    low, high = plant.end.min(axis=0), plant.end.max(axis=0)
    factors = _HEDGE_OVERGROWTH * room * (2, 1, 2) / np.maximum(high - low * (1, 0, 1), 1)
    return _pressed(plant.scaled(factors, -(low + high) / 2 * factors * (1, 0, 1)), room)


def _pressed(plant: gk.Skeleton, room: gk.Vectors) -> gk.Skeleton:
    """Lay what passes `room` from the origin flat against its walls.

    Segments are first split where they cross a wall. Otherwise a parent would cut the corner, and leave its children.
    """
    start, run = plant.start[:, None], (plant.end - plant.start)[:, None]
    crossings = ((np.array([-room, room]) - start) / (run + 1e-12)).reshape(-1, 6)
    t = np.sort(np.clip(np.pad(crossings, ((0, 0), (1, 1)), constant_values=(0, 1)), 0, 1))
    points = np.clip(start + run * t[..., None], -room, room)
    radii = gk.mix(plant.start_radius[:, None], plant.end_radius[:, None], t)
    segment, piece = np.nonzero(np.diff(t) > 0)
    first, last = (segment, piece), (segment, piece + 1)
    return gk.Skeleton(
        points[first], points[last], radii[first], radii[last], plant.level[segment], plant.stem[segment]
    )


def grow_thorns(stems: gk.Skeleton, params: BushParams, rng: Rng) -> gk.Skeleton:
    """Stand spikes out from the stems, long enough to break their outline. The last twigs have none."""
    bearers = stems.take((stems.level < 2) & (params.look.thorns > 0))
    spots = gk.spots_along(bearers, 1 / max(params.look.thorns, 1e-3))
    forward, radius = (bearers.end - bearers.start)[spots.segment], bearers.start_radius[spots.segment]
    outward = gk.rotate_around(gk.perpendicular(forward), forward, rng.uniform(0, gk.TAU, len(forward)))
    tips = spots.point + outward * (radius + 0.6 + 0.6 * params.shape.height / REFERENCE_HEIGHT)[:, None]
    fits = (tips[:, 1] > 0) & (tips[:, 1] < params.shape.height)
    return gk.Skeleton.of_paths(np.stack((spots.point, tips), axis=1)[fits], (0.33, 0.02))
