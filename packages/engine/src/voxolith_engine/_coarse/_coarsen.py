"""Coarser scales: a model reduced with no help from its generator."""

import math
from dataclasses import replace
from typing import overload

import numpy as np

from .._entity import Entity
from .._errors import VoxolithError, brief
from .._model import DenseModel, Model
from .._scale import check_number_of_voxels, round_off
from ._cells import Mask, Values
from ._coverage import choose_cells
from ._snow import lift_snow, settle_snow
from ._vote import choose_roles

COARSE_SCALES = (1, 2, 5)
"""The usual scales below the native 10 voxels per metre. Any other can be asked for too."""


@overload
def coarsen(model: Entity, voxels_per_metre: float) -> Entity: ...
@overload
def coarsen(model: Model, voxels_per_metre: float) -> DenseModel: ...
def coarsen(model: Model | Entity, voxels_per_metre: float) -> DenseModel | Entity:
    """Reduce a model, or an entity's, to fewer voxels per metre than it has. It keeps its roles but not its rig.

    Every voxel of the result holds some voxel of the original, and what was joined to the ground still is. The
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
    side = min(round_off(1 / ratio), 2 * max(model.size))  # of a cell: any larger would hold the whole model too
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
    data = model.to_dense()
    shift = [_shift(data, 0, model.anchor[0], k), 0, _shift(data, 2, model.anchor[2], k)]
    padding = [(before, -(before + side) % k) for before, side in zip(shift, model.size, strict=True)]
    data = np.pad(data, padding)

    is_loose = _by_value([role.loose for role in model.roles])
    snow = lift_snow(data, _by_value([role.loose and role.substance == "snow" for role in model.roles]))
    firm, loose = choose_cells(data, is_loose, k)
    coarse = choose_roles(data, model.roles, firm, loose, k)
    settle_snow(coarse, loose, snow, k)
    x, y, z = ((part + before) / k for part, before in zip(model.anchor, shift, strict=True))
    height = max(np.flatnonzero(coarse.any(axis=(0, 2))).max(initial=0) + 1, math.ceil(y))
    return DenseModel(coarse[:, :height], model.roles, (x, y, z), round_off(model.voxels_per_metre / k))


def _shift(data: Values, axis: int, anchor: float, k: int) -> int:
    """Centre a cell on the anchor, or a trunk would come out twice as thick. A crate that fits the grid stays."""
    slices = np.moveaxis(data, axis, 0)
    first, middle, last = (np.count_nonzero(slices[place]) for place in (0, len(slices) // 2, -1))
    is_crate = len(slices) % k == 0 and 2 * min(first, last) >= middle
    return 0 if is_crate else math.ceil(k / 2 - anchor) % k


def _by_value(of_roles: list[bool]) -> Mask:
    return np.pad(np.array(of_roles, np.bool_), (1, 255 - len(of_roles)))
