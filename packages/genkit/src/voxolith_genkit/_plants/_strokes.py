"""Drawing sprays: leaf by leaf, or on a grid too coarse for that, as the cells that they would darken."""

import math

import numpy as np

from voxolith_engine import Vec3
from voxolith_engine.kernels import inline_kernel, kernel

from .._grids._primitives import Brush, cell_range, make_brush
from .._grids._scan import Indices
from .._grids._volume import Owners, Volume
from .._maths._math import mix
from .._maths._noise import hash01
from .._maths._vectors import Floats, Vectors, length
from .._vec3 import add_scaled, cell_of, cells_crossed, crossed, dot, lerp, minus, row, squared, step_toward, unit
from ._sprays import Sprays

OPEN_UNDER = 0.15
"""Voxels to a design unit. A coarser crown is opened up to show its limbs, as a builder's is."""

_COLUMN_WEIGHTS = (0.5, 1.5)
_NARROWEST = 1.2  # voxels: a leaf that is narrower is only its midrib
_LEAF_SHAPE = 0.75  # a leaf's area, over its length times its width
_LEAST_COVER = 0.4  # of a coarse cell's face: leaves of less area would hardly stop the light through it
_MOST_LOST, _HALF_LOST_AT = 0.55, 0.13  # of all the leaf, in the emptiest cells; and in voxels to a design unit

_Box = tuple[Vectors, Vectors]
_Cells = tuple[tuple[int, int, int], tuple[int, int, int]]


def draw_strokes(
    volume: Volume, sprays: Sprays, k: float, origin: Vectors, role: int, bounds: _Box, owner: Owners, marks: Indices
) -> None:
    """Draw each leaf as a flat ellipsoid round its midrib, never over what is there. `owner` receives its mark."""
    low, high = np.clip(np.array(bounds) - volume.corner, 0, volume.size).astype(np.int64).tolist()
    brush, offset = make_brush(volume, 1, False, owner), tuple((origin - volume.corner).tolist())
    _draw(brush, sprays, float(k), offset, role, (tuple(low), tuple(high)), marks)


def draw_cover(
    volume: Volume, sprays: Sprays, k: float, origin: Vectors, role: int, bounds: _Box, owner: Owners, marks: Indices
) -> None:
    """Fill the empty cells that hold much leaf. A cell for every leaf would make the airiest crown a solid lump."""
    feet, tips = sprays.ends[:, 0], sprays.ends[:, 1]
    middles = np.clip((feet + tips) * (k / 2) + origin, bounds[0], bounds[1] - 0.5)
    places = np.floor(middles - volume.corner).astype(np.int64)
    cells = np.ravel_multi_index(tuple(places.T), volume.size, mode="clip")
    cells, first, cell = np.unique(cells, return_index=True, return_inverse=True)
    areas = length(tips - feet) * np.maximum(_LEAF_SHAPE * sprays.girth[:, 0], 1)
    cover = np.bincount(cell, areas) * (k * k)
    if k < OPEN_UNDER:  # whole columns give way, so that a curtain parts
        cover *= mix(*_COLUMN_WEIGHTS, hash01(places[first, 0], places[first, 2]))
    is_leafy, data = cover >= _least_cover(cover, k), volume.data.reshape(-1)
    is_new = is_leafy & (data[cells] == 0)
    data[cells[is_new]], owner.reshape(-1)[cells[is_new]] = role, marks[first[is_new]]
    if k >= OPEN_UNDER:  # ribs hold on to the cells that touch only by an edge
        ribs = is_leafy[cell] & (sprays.girth[:, 0] == 0)
        draw_strokes(volume, Sprays._make(part[ribs] for part in sprays), k, origin, role, bounds, owner, marks[ribs])


def _least_cover(cover: Floats, k: float) -> float:
    """Give up the emptiest cells: the more of them, the coarser the grid."""
    ranked, ratio = np.sort(cover), k / _HALF_LOST_AT
    lost = np.cumsum(ranked)
    least = ranked[np.searchsorted(lost, lost[-1] * _MOST_LOST / (1 + ratio * ratio * ratio))]
    return float(min(max(least, _LEAST_COVER), ranked[-1]))


@inline_kernel
def _dab(brush: Brush, x: int, y: int, z: int, role: int, mark: int) -> None:
    at = np.uint64(x), np.uint64(y), np.uint64(z)
    if not brush.data[at]:
        brush.data[at], brush.owner[at] = role, mark


@inline_kernel
def _over(a: Vec3, radius: float) -> Vec3:
    return a[0] / radius, a[1] / radius, a[2] / radius


@inline_kernel
def _draw_blade(
    brush: Brush, foot: Vec3, tip: Vec3, across: Vec3, girth: Floats, k: float, role: int, mark: int, box: _Cells
) -> None:
    (low, high), middle, run = box, lerp(foot, tip, 0.5), minus(tip, foot)
    along = unit(run)
    facing = crossed(along, across)
    # A slab is joined through its faces if it is as thick as the sum of its normal's parts.
    thinnest = abs(facing[0]) + abs(facing[1]) + abs(facing[2])
    a, b, c = max(math.sqrt(dot(run, run)) / 2, 0.5), girth[0] * k / 2, max(girth[1] * k, 1.15 * thinnest) / 2
    u, v, w = _over(along, a), _over(across, b), _over(facing, c)
    by_x, by_y, by_z = (u[0], v[0], w[0]), (u[1], v[1], w[1]), (u[2], v[2], w[2])
    reach_x = math.sqrt(squared(along[0] * a) + squared(across[0] * b) + squared(facing[0] * c))
    reach_y = math.sqrt(squared(along[1] * a) + squared(across[1] * b) + squared(facing[1] * c))
    steep = dot(by_z, by_z)
    inverse = 1 / steep
    for x in cell_range(max(middle[0] - reach_x, low[0]), middle[0] + reach_x, high[0]):
        at_x = add_scaled((0.0, 0.0, 0.0), by_x, x + 0.5 - middle[0])
        for y in cell_range(max(middle[1] - reach_y, low[1]), middle[1] + reach_y, high[1]):
            here = add_scaled(at_x, by_y, y + 0.5 - middle[1])
            slope = dot(here, by_z)
            left = slope * slope - steep * (dot(here, here) - 1)
            if left > 0:
                centre, half = middle[2] - slope * inverse, math.sqrt(left) * inverse
                for z in cell_range(max(centre - half, low[2]), centre + half, high[2]):
                    _dab(brush, x, y, z, role, mark)


@kernel
def _draw(brush: Brush, sprays: Sprays, k: float, offset: Vec3, role: int, box: _Cells, marks: Indices) -> None:
    low, high = box
    for i in range(len(marks) - 1, -1, -1):  # tips first, so that a leaf keeps the voxels that its rib runs through
        foot, tip = add_scaled(offset, row(sprays.ends[i], 0), k), add_scaled(offset, row(sprays.ends[i], 1), k)
        if sprays.girth[i, 0] * k > _NARROWEST:
            _draw_blade(brush, foot, tip, row(sprays.across, i), sprays.girth[i], k, role, marks[i], box)
        x, y, z = cell_of(foot)
        for _ in range(cells_crossed(foot, tip)):
            if low[0] <= x < high[0] and low[1] <= y < high[1] and low[2] <= z < high[2]:
                _dab(brush, x, y, z, role, marks[i])
            x, y, z = step_toward(x, y, z, foot, tip)
