"""The shape at finer scales: crisper edges than the native grid holds, with moss standing proud and cracks cut in."""

import math
from typing import NamedTuple

import numpy as np

import voxolith_genkit as gk
from voxolith_genkit import Floats

from ._chipping import chip
from ._stones import Stones
from .params import RockForm

_MOST_CELLS_DOUBLED = 3_000_000  # a larger rock's edges are crisp enough for its size
_MOST_ADDED, _MOST_TAKEN = 1.0, 0.45  # design units by which the finer sampling may move the surface
_LEAST_WEAR = 0.3  # of the native rounding: what is left of it on the edges of chipped stone
_INTERIOR = -0.75  # the distance that a buried voxel is held under, so that no bubble opens along a joint
_WIDEST_CHINK = 0.8  # cells
_THINNEST_NECK = 0.2  # design units
_AROUND = np.indices((3, 3, 3)).reshape(3, -1).T - 1


class Relief(NamedTuple):
    """What finer scales do at the voxels near the surface."""

    voxels: gk.Voxels
    heights: Floats
    """How far each is raised: moss and snow up, and cracks down."""
    moss: Floats
    """From 0 where it is bare to 1 under thick moss."""


def close_up(stones: Stones, mass: gk.Mass, solid: gk.Solid, form: RockForm, relief: Relief) -> gk.Field:
    """Give the field that finer scales are drawn from."""
    distance = mass.distance.copy()
    is_buried = solid.volume.data != 0
    is_buried.reshape(-1)[solid.surface.index] = False
    distance.reshape(-1)[relief.voxels.index] -= relief.heights
    np.minimum(distance, _INTERIOR, out=distance, where=is_buried)
    if math.prod(mass.size) > _MOST_CELLS_DOUBLED:
        _drop_strays(distance, 1.0)
        return gk.Field(distance, mass.corner).sharpened()
    rounding = stones.blocks.rounding * gk.mix(1, _LEAST_WEAR, form.chipping)
    detail = stones._replace(blocks=stones.blocks._replace(rounding=rounding)).carve(2).distance
    detail -= _doubled(stones.carve().distance)
    np.clip(detail, -_MOST_ADDED, _MOST_TAKEN, out=detail)
    detail += _doubled(distance)
    moss = np.zeros(mass.size, np.float32)
    moss.reshape(-1)[relief.voxels.index] = relief.moss
    chip(detail, moss, form.chipping, is_bedded=form.ledges > 0)
    _drop_strays(detail, 0.5)
    return gk.Field(detail, mass.corner, spacing=0.5)


def _drop_strays(distance: Floats, spacing: float) -> None:
    """Fill air that is shut in but for a chink, and clear stone that hangs by a thread: both would come loose."""
    margin = _WIDEST_CHINK * spacing / 2
    pockets = _around_strays(distance > margin)
    distance[pockets] = np.minimum(distance[pockets], _INTERIOR)
    crumbs = _around_strays(distance < -_THINNEST_NECK / 2)
    distance[crumbs] = np.maximum(distance[crumbs], margin)


def _around_strays(cells: gk.Mask) -> tuple[gk.Indices, ...]:
    """List the marked cells that are not joined to the lowest ones, and their neighbours."""
    joined = gk.Volume(cells.shape)
    joined.data[...] = cells
    strays = joined.voxels(cells > joined.data).point.stacked() if joined.prune_floating() else np.zeros((0, 3))
    return tuple(np.clip(strays.astype(np.int64)[:, None] + _AROUND, 0, np.subtract(cells.shape, 1)).T)


def _doubled(values: Floats) -> Floats:
    """Blend samples onto a grid of half the spacing."""
    for axis in (2, 1, 0):
        lines = np.moveaxis(values, axis, 0)
        rise = (lines[1:] - lines[:-1]) * np.float32(0.25)
        values = values.repeat(2, axis)
        doubled = np.moveaxis(values, axis, 0)
        doubled[1:-1:2] += rise
        doubled[2::2] -= rise
    return values
