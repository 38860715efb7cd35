"""The collider of anything without limbs: its firm voxels, cut by planes until each piece is nearly convex."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

from .._voxels._bricks import BRICKS_PER_PASS, by_value
from ._hull import GrowingHull, Hull, Points, grow_together

_SOFT = ("leaf", "grass", "flower", "fruit")
_CELLS_ACROSS = 40
"""The cutting works on a grid of this many cells along the longest side."""
_PIECE_COUNTS = (1, 3, 6, 12)
"""The numbers of pieces that are tried. They share the triangles, so more is not always closer."""
_COST_OF_PIECE = 0.005
"""A piece must mend this share of the solid to be worth its seams, and the time that physics spends on it."""
_SPARE_AIR = 0.03
"""The cutting stops once the pieces take in no more air than this share of the solid."""
_TWIG = 0.25
"""Wood that fills less of its cell than this share of what the trunk does is left out."""
_TOLERANCE = 0.2
"""In cells: how much of the solid may stand outside its hull before more triangles are spent."""
# A piece is judged by the solid that these 13 directions enclose, which is close to its hull and far quicker.
_DIRECTIONS = np.array([way for way in product((1, 0, -1), repeat=3) if way > (0, 0, 0)], np.int16)
_AXES = [_DIRECTIONS.tolist().index(axis) for axis in np.eye(3, dtype=int).tolist()]


class _Grid(NamedTuple):
    """A model in coarse cells, each with the box around its firm voxels."""

    side: int
    solid: NDArray[np.bool_]
    low: Points
    high: Points


class _Piece(NamedTuple):
    """Solid cells, and the empty ones that their hull takes in, each as its distances along the directions."""

    solid: NDArray[np.int16]
    air: NDArray[np.int16]


def voxel_hulls(model: vx.Model, most_triangles: int) -> list[Hull]:
    """Give hulls that follow the firm voxels, or none if the model has only leaves, grass and the like."""
    grid = _coarse_grid(model.to_sparse())
    if grid is None:
        return []
    _, hulls = min((_wrap(grid, pieces, most_triangles) for pieces in _cut_up(grid.solid)), key=lambda trial: trial[0])
    return [hull.finished(model.anchor, model.voxels_per_metre) for hull in hulls]


def _wrap(grid: _Grid, pieces: list[_Piece], most_triangles: int) -> tuple[float, list[GrowingHull]]:
    """Give what some pieces cost, mostly in cells on the wrong side of their hulls, and those hulls."""
    hulls = [GrowingHull(_corners(grid, piece)) for piece in pieces]
    grow_together(hulls, most_triangles, _TOLERANCE * grid.side)
    cost = _COST_OF_PIECE * len(pieces) * int(grid.solid.sum())
    for piece, hull in zip(pieces, hulls, strict=True):
        solid, air = ((grid.low + grid.high)[tuple(cells[:, _AXES].T)] / 2 for cells in piece)
        cost += int((~hull.holds(solid)).sum() + hull.holds(air).sum())
    return cost, hulls


def _coarse_grid(model: vx.SparseModel) -> _Grid | None:
    is_firm = by_value([not role.loose and role.substance not in _SOFT for role in model.roles])
    is_wood = by_value([role.substance == "wood" for role in model.roles])
    side = -(-max(model.size) // _CELLS_ACROSS)
    shape = tuple(-(-length // side) for length in model.size)
    firm, wood = np.zeros((2, int(np.prod(shape))), np.int64)
    low, high = np.full((3, len(firm)), max(model.size), np.int64), np.zeros((3, len(firm)), np.int64)
    for start in range(0, len(model.bricks), BRICKS_PER_PASS):
        values = model.bricks[start : start + BRICKS_PER_PASS]
        brick, *inside = found = np.nonzero(is_firm[values])
        voxels = model.coords[start + brick].T * vx.BRICK + np.array(inside)
        cells = np.ravel_multi_index(tuple(voxels // side), shape)
        firm += np.bincount(cells, minlength=len(firm))
        wood += np.bincount(cells[is_wood[values[found]]], minlength=len(firm))
        for axis in range(3):
            np.minimum.at(low[axis], cells, voxels[axis])
            np.maximum.at(high[axis], cells, voxels[axis] + 1)
    if not firm.any():
        return None
    filled = ((firm > wood) | (wood >= max(_TWIG * wood.max(), 1))).reshape(shape)
    solid, whole_cells = _with_cavities(filled), np.moveaxis(np.indices(shape), 0, -1) * side
    low = np.where(filled[..., None], low.T.reshape(*shape, 3), whole_cells)
    return _Grid(side, solid, low, np.where(filled[..., None], high.T.reshape(*shape, 3), whole_cells + side))


def _with_cavities(filled: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Add the cells that air cannot reach, since a fine model is only a shell."""
    empty = np.pad(~filled, 1, constant_values=True)
    air, reached = np.pad(np.zeros_like(filled), 1, constant_values=True), 0
    while reached < (reached := int(np.count_nonzero(air))):
        for axis, way in product(range(3), (1, -1)):
            air |= np.roll(air, way, axis) & empty
    return ~air[1:-1, 1:-1, 1:-1]


def _cut_up(solid: NDArray[np.bool_]) -> Iterator[list[_Piece]]:
    """Cut the piece with the most air again and again, and give the pieces at each count that is to be tried."""
    pieces = [_piece(*(np.argwhere(cells).astype(np.int16) @ _DIRECTIONS.T for cells in (solid, ~solid)))]
    while len(pieces) < max(_PIECE_COUNTS) and sum(len(piece.air) for piece in pieces) > _SPARE_AIR * solid.sum():
        if len(pieces) in _PIECE_COUNTS:
            yield list(pieces)
        worst = pieces.pop(max(range(len(pieces)), key=lambda place: len(pieces[place].air)))
        _, _, axis, last = min(cut for axis in _AXES for cut in _cuts(worst, axis))
        before = worst.solid[:, axis] <= last
        pieces += [_piece(worst.solid[before], worst.air), _piece(worst.solid[~before], worst.air)]
    yield pieces


def _piece(solid: NDArray[np.int16], air: NDArray[np.int16]) -> _Piece:
    return _Piece(solid, air[((solid.min(axis=0) <= air) & (air <= solid.max(axis=0))).all(axis=1)])


def _cuts(piece: _Piece, axis: int) -> list[tuple[int, float, int, int]]:
    """List each cut across an axis: the air that it leaves, how far off centre it is, the axis, and its last layer."""
    solid = piece.solid[np.argsort(piece.solid[:, axis], kind="stable")]
    layers, starts = np.unique(solid[:, axis], return_index=True)
    lows, highs = np.minimum.reduceat(solid, starts), np.maximum.reduceat(solid, starts)
    cuts = []
    for count in range(1, len(layers)):
        halves = (np.concatenate([lows[half], highs[half]]) for half in (slice(count), slice(count, None)))
        air = sum(len(_piece(half, piece.air).air) for half in halves)
        cuts.append((air, abs(count - len(layers) / 2), axis, int(layers[count - 1])))
    return cuts


def _corners(grid: _Grid, piece: _Piece) -> Points:
    """Give the corners of the boxes that can be on a piece's hull: those in cells that end a line along every axis."""
    cells = np.zeros_like(grid.solid)
    cells[tuple(piece.solid[:, _AXES].T)] = True
    outermost = cells.copy()
    for axis in range(3):
        before = cells.cumsum(axis=axis)
        outermost &= (before == 1) | (before == cells.sum(axis=axis, keepdims=True))
    low, high = grid.low[outermost], grid.high[outermost]
    return np.concatenate([np.where(corner, high, low) for corner in product((False, True), repeat=3)])
