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
_SHARP = 1.0  # design units: edges that are worn to a smaller radius are sampled again
_INTERIOR = -0.9  # the distance that a buried voxel is held under, so that no bubble opens along a joint
_PLANING = 0.3  # design units: the most by which the true surface may disagree with a planed voxel
_WIDEST_CHINK = 0.8  # cells
_THINNEST_NECK = 0.2  # design units
_NECK = 12  # cells: how far from a pillar its neck is looked for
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
    if form.planed:
        _keep_near(distance, solid.volume.data != 0)
    distance.reshape(-1)[relief.voxels.index] -= relief.heights
    np.minimum(distance, _INTERIOR, out=distance, where=is_buried)
    if math.prod(mass.size) > _MOST_CELLS_DOUBLED:
        _drop_strays(distance, 1, solid.volume.data, is_buried)
        return gk.Field(distance, mass.corner).sharpened()
    detail = _doubled(distance)
    if form.wear * stones.envelope.size < _SHARP and not form.is_parted:
        edges = stones.carve(fineness=2).distance - _doubled(stones.carve().distance)
        detail += np.clip(edges, -_MOST_ADDED, _MOST_TAKEN, out=edges)
    moss = np.zeros(mass.size, np.float32)
    moss.reshape(-1)[relief.voxels.index] = relief.moss
    chip(detail, moss, form.chipping, is_bedded=form.ledges > 0)
    _drop_strays(detail, 2, solid.volume.data, is_buried)
    return gk.Field(detail, mass.corner, spacing=0.5)


def _keep_near(distance: Floats, is_solid: gk.Mask) -> None:
    """Fill the chinks and drop the slivers that planing has lost. A finer scale must stay near the native one."""
    is_near = is_solid.copy()
    for axis in (0, 2):
        lines, wider = np.moveaxis(is_near.copy(), axis, 0), np.moveaxis(is_near, axis, 0)
        wider[:-1] |= lines[1:]
        wider[1:] |= lines[:-1]
        wider[~lines.reshape(len(lines), -1).any(axis=1)] = False  # what passed the box would be squeezed into it
    np.minimum(distance, _PLANING, out=distance, where=is_solid)
    np.maximum(distance, _PLANING, out=distance, where=~is_near)


def _drop_strays(distance: Floats, fineness: int, native: gk.Roles, is_buried: gk.Mask) -> None:
    """Fill air that is shut in but for a chink, and clear stone that hangs by a thread: both would come loose.

    A whole pillar is too much to lose, so it gets back the neck that it has in the `native` voxels.
    """
    margin = _WIDEST_CHINK / fineness / 2
    pockets = _around_strays(distance > margin)
    distance[pockets] = np.minimum(distance[pockets], _INTERIOR)
    crumbs = _around_strays(distance < -_THINNEST_NECK / 2)
    if is_buried[tuple(axis // fineness for axis in crumbs)].any():
        sides = zip(crumbs, distance.shape, strict=True)
        box = [np.arange(max(int(axis.min()) - _NECK, 0), min(int(axis.max()) + _NECK, side)) for axis, side in sides]
        near, is_held = np.ix_(*box), native[np.ix_(*(axis // fineness for axis in box))] != 0
        distance[near] = np.where(is_held, np.minimum(distance[near], -_THINNEST_NECK), distance[near])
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
