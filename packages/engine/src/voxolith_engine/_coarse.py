"""Coarser scales: a native model reduced to 5, 2 or 1 voxels per metre, with no help from its generator.

A majority vote would keep a boulder and erase a crown, which is mostly air. So the fullest cells are kept
until they cover as much of the view as the voxels did, and then each is joined to the ground.
"""

import math

import numpy as np
from numpy.typing import NDArray

from ._errors import VoxolithError, brief
from ._model import NATIVE_SCALE, DenseModel, Model

COARSE_SCALES = (1, 2, 5)
"""The voxels per metre that every generator offers below the native 10."""

# On the way to the ground, a cell that has to be added costs as much as this many that are kept anyway.
_COST_OF_FULLEST, _COST_OF_EMPTIEST = 8, 24
# Top, bottom and four sides. A model is seldom seen from below: a mushroom's cap must outvote its gills.
_VOTES_OF_FACE = (2, 0, 1, 1, 1, 1)

_Mask = NDArray[np.bool_]
_Counts = NDArray[np.int64]


def coarsen(model: Model, voxels_per_metre: int) -> DenseModel:
    """Reduce a native model to one of `COARSE_SCALES`, keeping its roles but not its rig.

    Every voxel of the result holds some native voxel and is joined by faces to the lowest layer. The grid is
    centred on the anchor, so the box may be one voxel wider and deeper than the native one, rounded up.
    """
    if isinstance(voxels_per_metre, bool) or voxels_per_metre not in COARSE_SCALES:
        raise VoxolithError(f"A coarse scale is 1, 2 or 5 voxels per metre, not {brief(voxels_per_metre)}.")
    if model.voxels_per_metre != NATIVE_SCALE:
        raise VoxolithError(
            f"Only a model at {NATIVE_SCALE} voxels per metre can be made coarser, not one at {model.voxels_per_metre}."
        )
    k = NATIVE_SCALE // int(voxels_per_metre)
    # A trunk that straddled four cells would come out twice as thick, or lopsided.
    shift = [math.ceil(k / 2 - model.anchor[0]) % k, 0, math.ceil(k / 2 - model.anchor[2]) % k]
    padding = [(before, -(before + side) % k) for before, side in zip(shift, model.size, strict=True)]
    data = np.pad(model.to_dense(), padding)

    is_loose = np.zeros(256, np.bool_)
    is_loose[1 : len(model.roles) + 1] = [role.loose for role in model.roles]
    firm, loose = _choose_cells(data, is_loose, k)
    x, y, z = ((part + before) / k for part, before in zip(model.anchor, shift, strict=True))
    return DenseModel(_choose_roles(data, is_loose, firm, loose, k), model.roles, (x, y, z), NATIVE_SCALE // k)


def _choose_cells(data: NDArray[np.uint8], is_loose: _Mask, k: int) -> tuple[_Mask, _Mask]:
    """Choose the cells that stand for firm voxels (stone, wood), and those that stand for loose ones (leaves)."""
    loose_voxels = is_loose[data]
    firm_voxels = (data != 0) & ~loose_voxels
    firm_counts, loose_counts = _count_by_cell(firm_voxels, k), _count_by_cell(loose_voxels, k)
    counts = firm_counts + loose_counts

    # Twigs bring the bar so low that the fringe of a trunk would pass it, and fatten the trunk.
    massive = 2 * firm_counts > k**3
    fringe = (2 * firm_counts < k**3) & _beside(massive).any(axis=0)
    firm = _cover_like(firm_voxels, firm_counts, k, massive) & ~fringe
    kept = _cover_like(data != 0, np.where(fringe, loose_counts, counts) * (loose_counts > 0), k, firm)
    kept |= _summit(data, counts, kept, k)

    # Where leaves outnumber the wood, they are what is seen, unless the cell is hidden anyway.
    leafy = loose_counts > firm_counts
    firm = firm & (~leafy | _beside(kept).all(axis=0)) | kept & (loose_counts == 0)
    # Wood is joined through wood first, so that leaves never stand in for a part of the trunk.
    firm = _join_to_ground(firm, firm_counts)
    kept = _join_to_ground(kept | firm, counts)
    firm = kept & (firm | (loose_counts == 0))
    return firm, kept & ~firm


def _count_by_cell(voxels: _Mask, k: int) -> _Counts:
    x, y, z = (side // k for side in voxels.shape)
    # One axis at a time is several times faster than all three at once.
    counts = voxels.reshape(x, k, -1).sum(axis=1, dtype=np.uint8).reshape(x, y, k, -1).sum(axis=2, dtype=np.uint8)
    total: _Counts = counts.reshape(x, y, z, k).sum(axis=3, dtype=np.int64)
    return total


def _cover_like(voxels: _Mask, counts: _Counts, k: int, given: _Mask) -> _Mask:
    """Add the fullest cells to those `given`, until their outlines along the three axes have the voxels' area."""
    area = sum(np.count_nonzero(voxels.any(axis=axis)) for axis in range(3))
    ranks = np.where(given, k**3 + 1, counts)
    fullest_in_line = np.sort(np.concatenate([ranks.max(axis=axis).ravel() for axis in range(3)]))
    bars = np.unique(fullest_in_line[fullest_in_line > 0])
    if not len(bars):
        return given
    areas = (len(fullest_in_line) - np.searchsorted(fullest_in_line, bars)) * k * k
    chosen: _Mask = ranks >= bars[np.abs(areas - area).argmin()]
    return chosen


def _summit(data: NDArray[np.uint8], counts: _Counts, kept: _Mask, k: int) -> _Mask:
    """Give the cell that keeps the model's height, to the nearest layer, if a thin tip would lose it."""
    summit = np.zeros_like(kept)
    layers = np.flatnonzero(data.any(axis=(0, 2)))
    if len(layers):
        top = max((layers[-1] + 1 + k // 2) // k - 1, layers[0] // k)
        if not kept[:, top:].any():
            summit[:, top][np.unravel_index(counts[:, top].argmax(), counts[:, top].shape)] = True
    return summit


def _join_to_ground(kept: _Mask, counts: _Counts) -> _Mask:
    """Add the cells on each kept cell's cheapest way down to the lowest layer, and drop those that have none.

    This is Dijkstra's search, taking all the cells at one distance together. Only cells with a count are crossed.
    """
    if not counts.any():
        return np.zeros_like(kept)
    added = _COST_OF_EMPTIEST - (_COST_OF_EMPTIEST - _COST_OF_FULLEST) * counts // counts.max()
    grid = np.pad(np.where(kept, 1, added) * (counts > 0), 1)
    costs, steps = grid.ravel(), _steps(grid.shape)
    parents = np.full(grid.size, -1)
    waiting: dict[int, list[NDArray[np.intp]]] = {}

    def reach(cells: NDArray[np.intp], sources: NDArray[np.intp], distance: int) -> None:
        is_new = (costs[cells] > 0) & (parents[cells] < 0)
        cells, first = np.unique(cells[is_new], return_index=True)
        parents[cells] = sources[is_new][first]
        for cost in np.unique(costs[cells]):
            waiting.setdefault(distance + int(cost), []).append(cells[costs[cells] == cost])

    cells = np.flatnonzero(costs)
    heights = np.unravel_index(cells, grid.shape)[1]
    ground = cells[heights == heights.min()]
    reach(ground, ground, 0)
    while waiting:
        distance = min(waiting)
        cells = np.concatenate(waiting.pop(distance))
        reach((steps[:, None] + cells).ravel(), np.tile(cells, len(steps)), distance)

    joined = np.zeros(grid.size, np.bool_)
    cells = np.flatnonzero(np.pad(kept, 1).ravel() & (parents >= 0))
    while len(cells):
        joined[cells] = True
        cells = parents[cells][~joined[parents[cells]]]
    if not joined.any():  # all that was kept floats, so fall back on what does touch the ground
        joined[ground[costs[ground].argmin()]] = True
    return joined.reshape(grid.shape)[1:-1, 1:-1, 1:-1]


def _choose_roles(data: NDArray[np.uint8], is_loose: _Mask, firm: _Mask, loose: _Mask, k: int) -> NDArray[np.uint8]:
    """Give each cell the role seen most on its voxels' surface, so that bark and moss win over what they cover."""
    kept = np.pad(firm | loose, 1)
    rows = np.where(kept, kept.cumsum().reshape(kept.shape) - 1, -1).ravel()
    voxels = np.flatnonzero(data != 0)
    values = data.ravel()[voxels]
    x, y, z = (part // k + 1 for part in np.unravel_index(voxels, data.shape))
    cells = np.ravel_multi_index((x, y, z), kept.shape)
    shape = int(kept.sum()), int(values.max(initial=0)) + 1

    def tally(cells: NDArray[np.intp], values: NDArray[np.uint8]) -> _Counts:
        counted = rows[cells] >= 0
        ballots = rows[cells[counted]] * shape[1] + values[counted]
        return np.bincount(ballots, minlength=math.prod(shape)).reshape(shape)

    seen = np.repeat(np.arange(len(voxels)), _exposure(data, voxels))
    surface = tally(cells[seen], values[seen])
    # The surface in a dropped cell now lies on its neighbours.
    dropped = seen[rows[cells[seen]] < 0]
    for step in _steps(kept.shape):
        surface += tally(cells[dropped] + step, values[dropped])
    votes = surface * (k**3 + 1) + tally(cells, values)
    votes[is_loose[: shape[1]] != loose[firm | loose][:, None]] = 0

    coarse = np.zeros(firm.shape, np.uint8)
    coarse[firm | loose] = votes.argmax(axis=1)
    return coarse


def _exposure(data: NDArray[np.uint8], voxels: NDArray[np.intp]) -> _Counts:
    """Give the votes of some voxels, known by flat index, for their faces that have air beside them."""
    air = np.pad(data == 0, 1, constant_values=True)
    x, y, z = np.unravel_index(voxels, data.shape)
    places = np.ravel_multi_index((x + 1, y + 1, z + 1), air.shape)
    exposure = np.zeros(len(voxels), np.int64)
    for step, votes in zip(_steps(air.shape), _VOTES_OF_FACE, strict=True):
        exposure += votes * air.ravel()[places + step]
    return exposure


def _beside(cells: _Mask) -> _Mask:
    """Stack what lies on each of the six sides of every cell."""
    padded = np.pad(cells, 1)
    return np.stack([np.roll(padded, way, axis)[1:-1, 1:-1, 1:-1] for axis in range(3) for way in (1, -1)])


def _steps(shape: tuple[int, ...]) -> NDArray[np.intp]:
    """Give the flat offsets to a cell's six neighbours. Up is first, so that ties make upright stems."""
    _, height, depth = shape
    return np.array([depth, -depth, height * depth, -height * depth, 1, -1])
