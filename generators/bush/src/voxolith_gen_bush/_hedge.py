"""Training plants into a hedge."""

import numpy as np

import voxolith_genkit as gk

from ._size import crown_radius, leaf_cover, wood_height
from .params import BushParams

_SPACING = 0.55  # of the height
_DEPTH, _END = 0.64, 1.4  # half the depth over a free plant's radius, and an end's length over that
_OVERGROWTH = np.array([1.3, 1.2, 1.3])
_SIDE_COVER = 1.3  # against the leaves on top


def hedge_sides(params: BushParams) -> tuple[float, float]:
    """Give how far a hedge reaches from its middle along x and z."""
    depth = 0.3 + _DEPTH * crown_radius(params)
    return round(_END * depth + _half_line(params)) + 1, round(depth) + 1


def place_in_hedge(plant: gk.Skeleton, number: int, params: BushParams) -> gk.Skeleton:
    """Move a plant to its place in the line."""
    return plant.scaled(1, (number * _SPACING * params.shape.height - _half_line(params), 0, 0))


def train_into_hedge(plant: gk.Skeleton, params: BushParams) -> gk.Skeleton:
    """Let a plant outgrow its share of the hedge, then press it flat, so that the faces fill with leaves."""
    (length, depth), cover = hedge_sides(params), _SIDE_COVER * leaf_cover(params)
    room = np.array([length - _half_line(params) - cover, wood_height(params), depth - cover])
    low, high = plant.end.min(axis=0), plant.end.max(axis=0)
    factors = _OVERGROWTH * room * (2, 1, 2) / np.maximum(high - low * (1, 0, 1), 1)
    return _pressed(plant.scaled(factors, -(low + high) / 2 * factors * (1, 0, 1)), room)


def _half_line(params: BushParams) -> float:
    return _SPACING * params.shape.height * params.shape.clumps / 2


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
