"""Setting plants in a row, and training them into a hedge."""

import math
from collections.abc import Sequence

import numpy as np

import voxolith_genkit as gk

from ._size import crown_radius, leaf_cover, wood_height
from .params import BushParams

_SPACING = 0.55  # of the height
_MOST_PLANTS = 20  # in a longer row they are stretched instead, to keep within the toolkit's limit on segments
_DEPTH, _END = 0.64, 1.4  # half the depth over a free plant's radius, and an end's length over that
_OVERGROWTH = np.array([1.3, 1.2, 1.3])
_SIDE_COVER = 1.3  # against the leaves on top
_PAST_A_JOINT = 4  # design units: leaves are drawn this far, and then cut off, so that the face is full
_NO_WALL = 1e4


def plant_count(params: BushParams) -> int:
    """Count the plants: those asked for, or those that fill a row of the length asked for."""
    shape = params.shape
    if not shape.row_length:
        return 1 + shape.clumps
    return min(math.ceil(shape.row_length / (_SPACING * shape.height)) + 1, _MOST_PLANTS)


def hedge_sides(params: BushParams) -> tuple[float, float]:
    """Give how far a hedge's leaves are drawn from its middle along x and z."""
    depth = 0.3 + _DEPTH * crown_radius(params)
    end = _PAST_A_JOINT if params.shape.row_length else _END * depth
    return round(end + _half_line(params)) + 1, round(depth) + 1


def plant_places(params: BushParams) -> gk.Floats:
    """Give where along x the plants of a row stand."""
    count, half = plant_count(params), _half_line(params)
    return np.arange(count) * (2 * half / max(count - 1, 1)) - half


def plant_row(plants: Sequence[gk.Skeleton], params: BushParams) -> gk.Skeleton:
    """Set plants along x. Those of a hedge outgrow it and are pressed flat, so that its faces fill with leaves."""
    (length, depth), cover, half = hedge_sides(params), _SIDE_COVER * leaf_cover(params), _half_line(params)
    room = np.array([length - cover, wood_height(params), depth - cover if params.form.clipped else _NO_WALL])
    spacing = 2 * half / max(len(plants) - 1, 1)
    stretch = max(spacing / (_SPACING * params.shape.height), 1)
    if params.form.clipped:
        plants = [_filling(plant, np.array([_END * depth - cover, *room[1:]])) for plant in plants]
    row = gk.Skeleton.join(
        [plant.scaled((stretch, 1, 1), (n * spacing - half, 0, 0)) for n, plant in enumerate(plants)]
    )
    if params.shape.row_length:
        room[0] = max(half - cover, 0)
    return _pressed(row, room)


def _filling(plant: gk.Skeleton, room: gk.Vectors) -> gk.Skeleton:
    low, high = plant.end.min(axis=0), plant.end.max(axis=0)
    factors = _OVERGROWTH * room * (2, 1, 2) / np.maximum(high - low * (1, 0, 1), 1)
    return plant.scaled(factors, -(low + high) / 2 * factors * (1, 0, 1))


def _half_line(params: BushParams) -> float:
    """Give how far the outermost plants stand from the middle."""
    return (params.shape.row_length or _SPACING * params.shape.height * params.shape.clumps) / 2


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
    last_piece_of_parent = np.searchsorted(segment, plant.parent[segment], side="right") - 1
    parent = np.where(np.diff(segment, prepend=-1) == 0, np.arange(len(segment)) - 1, last_piece_of_parent)
    level, stem = plant.level[segment], plant.stem[segment]
    return gk.Skeleton(points[first], points[last], radii[first], radii[last], level, stem, parent)
