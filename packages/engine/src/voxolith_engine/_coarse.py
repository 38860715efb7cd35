"""Coarser scales: a model reduced with no help from its generator.

A majority vote would keep a boulder and erase a crown, which is mostly air. So the fullest cells are kept
until they cover as much of the view as the voxels did, and then each is joined to the ground.
"""

import math
from dataclasses import replace
from typing import TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from ._entity import Entity
from ._errors import VoxolithError, brief
from ._ground_paths import GroundPaths, neighbour_steps
from ._model import DenseModel, Model
from ._scale import check_number_of_voxels, tidy

COARSE_SCALES = (1, 2, 5)
"""The usual scales below the native 10 voxels per metre. Any other can be asked for too."""

# A cell next to solid ones that is emptier than this is only their fringe.
_FULLEST_FRINGE = 0.375
# Top, bottom and four sides. A model is seldom seen from below: a mushroom's cap must outvote its gills.
_VOTES_OF_FACE = (2, 0, 1, 1, 1, 1)

_Mask = NDArray[np.bool_]
_Counts = NDArray[np.int64]
_T = TypeVar("_T", bound=np.generic)


@overload
def coarsen(model: Entity, voxels_per_metre: float) -> Entity: ...
@overload
def coarsen(model: Model, voxels_per_metre: float) -> DenseModel: ...
def coarsen(model: Model | Entity, voxels_per_metre: float) -> DenseModel | Entity:
    """Reduce a model, or an entity's, to fewer voxels per metre than it has. It keeps its roles but not its rig.

    Every voxel of the result holds some voxel of the original and is joined by faces to the lowest layer. The
    grid is centred on the anchor, so the box may be one voxel wider and deeper. It ends at the highest voxel.

    Args:
        model: A model, or an entity. The result is of the same kind.
        voxels_per_metre: The new scale, which must be under the model's own.
    """
    if isinstance(model, Entity):
        return replace(model, model=coarsen(model.model, voxels_per_metre))
    if not isinstance(model, Model):
        raise VoxolithError(f"Only a model or an entity can be made coarser, not {brief(model)}.")
    scale = check_number_of_voxels(voxels_per_metre)
    if scale >= model.voxels_per_metre:
        raise VoxolithError(
            f"A coarser scale is under this model's {model.voxels_per_metre:.15g} voxels per metre, not {scale:.15g}."
        )
    coarse = reduce_model(model, scale / model.voxels_per_metre)
    coarse.voxels_per_metre = scale
    return coarse


def reduce_model(model: Model, ratio: float) -> DenseModel:
    """Reduce a model to `ratio` of its size: stretch it a little, so that a whole number of voxels makes a cell."""
    side = min(tidy(1 / ratio), 2 * max(model.size))  # of a cell: any larger would hold the whole model too
    k = math.ceil(side)
    if k == side:
        return _reduce(model, k)
    stretch = k / side
    picks = [((np.arange(round(length * stretch)) + 0.5) / stretch).astype(np.intp) for length in model.size]
    data = model.to_dense()
    for axis, pick in enumerate(picks):
        data = data.take(pick, axis, mode="clip")
    x, y, z = (place * stretch for place in model.anchor)
    return _reduce(DenseModel(data, model.roles, (x, y, z), model.voxels_per_metre * stretch), k)


def _reduce(model: Model, k: int) -> DenseModel:
    # A trunk that straddled four cells would come out twice as thick, or lopsided.
    shift = [math.ceil(k / 2 - model.anchor[0]) % k, 0, math.ceil(k / 2 - model.anchor[2]) % k]
    padding = [(before, -(before + side) % k) for before, side in zip(shift, model.size, strict=True)]
    data = np.pad(model.to_dense(), padding)

    is_loose = _by_value([role.loose for role in model.roles])
    snow = _lift_snow(data, _by_value([role.loose and role.substance == "snow" for role in model.roles]))
    firm, loose = _choose_cells(data, is_loose, k)
    coarse = _choose_roles(data, is_loose, firm, loose, k)
    _settle_snow(coarse, loose, snow, k)
    x, y, z = ((part + before) / k for part, before in zip(model.anchor, shift, strict=True))
    height = max(np.flatnonzero(coarse.any(axis=(0, 2))).max(initial=0) + 1, math.ceil(y))
    return DenseModel(coarse[:, :height], model.roles, (x, y, z), tidy(model.voxels_per_metre / k))


def _by_value(of_roles: list[bool]) -> _Mask:
    return np.pad(np.array(of_roles, np.bool_), (1, 255 - len(of_roles)))


def _lift_snow(data: NDArray[np.uint8], is_snow: _Mask) -> NDArray[np.uint8]:
    """Take the top layer of loose snow out of `data`. It is too thin to win a cell from what it lies on."""
    lying = is_snow[data]
    lying[:, 0] = False
    lying[:, 1:] &= data[:, :-1] != 0
    lying[:, :-1] &= data[:, 1:] == 0
    snow: NDArray[np.uint8] = data * lying
    data -= snow
    return snow


def _settle_snow(coarse: NDArray[np.uint8], loose: _Mask, snow: NDArray[np.uint8], k: int) -> None:
    """Lay about the same area of snow back where most of it was: on top of a cell, or in place of leaves."""
    counts = _count_by_cell(snow != 0, k)
    filled = np.pad(coarse != 0, [(0, 0), (1, 1), (0, 0)])
    room = (loose | (coarse == 0) & filled[:, :-2]) & ~filled[:, 2:]
    cells = np.flatnonzero(room & (counts > 0))
    cells = cells[np.argsort(-counts.ravel()[cells], kind="stable")][: counts.sum() // k**2]
    x, y, z = np.unravel_index(cells, coarse.shape)
    width, height, depth = coarse.shape
    coarse[x, y, z] = snow.reshape(width, k, height, k, depth, k)[x, :, y, :, z].max(axis=(1, 2, 3))


def _choose_cells(data: NDArray[np.uint8], is_loose: _Mask, k: int) -> tuple[_Mask, _Mask]:
    """Choose the cells that stand for firm voxels (stone, wood), and those that stand for loose ones (leaves)."""
    loose_voxels = is_loose[data]
    firm_voxels = (data != 0) & ~loose_voxels
    firm_counts, loose_counts = _count_by_cell(firm_voxels, k), _count_by_cell(loose_voxels, k)
    counts = firm_counts + loose_counts

    # Twigs bring the bar so low that the fringe of a trunk would pass it, and fatten the trunk.
    massive = 2 * firm_counts > k**3
    fringe = (firm_counts < _FULLEST_FRINGE * k**3) & _around(massive)
    # A twig that is kept brings the whole branch that bears it, so that must count toward the area too.
    limbs = GroundPaths(firm_counts, massive)
    firm = _cover_like(firm_voxels, limbs.carry_down(_break_ties(firm_counts, k)), k, massive) & ~fringe
    # Without the fringe, the tips of roots would stand about alone.
    firm &= massive | _beside(firm).any(axis=0) | ~_around(fringe)
    kept = _cover_like(data != 0, np.where(fringe, loose_counts, counts) * (loose_counts > 0), k, firm)
    kept |= _summit(data, counts, kept, k)

    # Where leaves outnumber the wood, they are what is seen, unless the cell is hidden anyway.
    leafy = loose_counts > firm_counts
    firm = firm & (~leafy | _beside(kept).all(axis=0)) | kept & (loose_counts == 0)
    # Wood is joined through wood first, so that leaves never stand in for a part of the trunk.
    firm = limbs.join(firm)
    kept = GroundPaths(counts, kept | firm).join(kept | firm)
    firm = kept & (firm | (loose_counts == 0))
    firm |= limbs.carry_down(firm.astype(np.int64)) > 0
    return firm, kept & ~firm


def _count_by_cell(voxels: _Mask, k: int) -> _Counts:
    x, y, z = (side // k for side in voxels.shape)
    small = np.min_scalar_type(k * k)
    # One axis at a time is several times faster than all three at once.
    counts = voxels.reshape(x, k, -1).sum(axis=1, dtype=small).reshape(x, y, k, -1).sum(axis=2, dtype=small)
    total: _Counts = counts.reshape(x, y, z, k).sum(axis=3, dtype=np.int64)
    return total


def _break_ties(counts: _Counts, k: int) -> _Counts:
    """Rank cells by their count, and then by their neighbours'. At 5 voxels per metre there are only 8 counts."""
    return (counts * (6 * k**3 + 1) + _beside(counts).sum(axis=0)) * (counts > 0)


def _cover_like(voxels: _Mask, counts: _Counts, k: int, given: _Mask) -> _Mask:
    """Add the fullest cells to those `given`, until their outlines along the three axes have the voxels' area."""
    area = sum(np.count_nonzero(voxels.any(axis=axis)) for axis in range(3))
    ranks = np.where(given, counts.max() + 1, counts)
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
    for step in neighbour_steps(kept.shape):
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
    for step, votes in zip(neighbour_steps(air.shape), _VOTES_OF_FACE, strict=True):
        exposure += votes * air.ravel()[places + step]
    return exposure


def _beside(cells: NDArray[_T]) -> NDArray[_T]:
    """Stack what lies on each of the six sides of every cell."""
    padded = np.pad(cells, 1)
    return np.stack([np.roll(padded, way, axis)[1:-1, 1:-1, 1:-1] for axis in range(3) for way in (1, -1)])


def _around(cells: _Mask) -> _Mask:
    """Spread cells to their 26 neighbours."""
    for axis in range(3):
        cells = cells | _beside(cells)[2 * axis : 2 * axis + 2].any(axis=0)
    return cells
