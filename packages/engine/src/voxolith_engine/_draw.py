"""The one step from what a generator built to voxels, at the scale and the height that were asked for."""

from copy import copy
from typing import NamedTuple

import numpy as np

from ._errors import VoxolithError
from ._model import BRICK, DenseModel, Model, SparseModel
from ._resample import resample
from ._scale import round_off, voxels_per_unit
from ._shape import Shape

_HEIGHT_TOLERANCE = 0.02  # of the height, or else one voxel
_MOST_FITS = 5


class Drawing(NamedTuple):
    """A model, and the metres that a design unit came to in it."""

    model: Model
    unit: float


def draw_at_unit(shape: Shape, unit: float, scale: float | None, declared: tuple[int, ...]) -> Drawing:
    """Draw a shape whose units are `unit` metres long. Without a `scale`, it is on its native grid."""
    scale = round_off(1 / unit) if scale is None else scale
    k = voxels_per_unit(scale, 1 / unit, declared)
    return Drawing(_labelled(_draw(shape, k), scale), unit)


def draw_to_height(shape: Shape, metres: float, scale: float | None, declared: tuple[int, ...]) -> Drawing:
    """Draw a shape so that it is `metres` from its lowest voxel to its highest, to 2% or one voxel."""
    native_scale = height_in_voxels(shape.model) / metres
    scale = round_off(native_scale) if scale is None else scale
    k = voxels_per_unit(scale, native_scale, declared)
    model, k = _fit(shape, k, metres * scale)
    return Drawing(_labelled(_without_headroom(model), scale), k / scale)


def _fit(shape: Shape, k: float, wanted: float) -> tuple[Model, float]:
    """Draw again until the height is right. A tip that fills a native voxel may be only a part of one."""
    for _ in range(_MOST_FITS):
        model = _draw(shape, k)
        height = height_in_voxels(model)
        if abs(height - wanted) <= max(_HEIGHT_TOLERANCE * wanted, 1):
            return model, k
        if height == 1 and not model.count():  # no `k` would be large enough
            raise VoxolithError(f"The generator drew no voxels with {k:.3g} to a design unit.")
        del model  # two at once could be a gigabyte
        k *= wanted / height
    return resample(drawn := _draw(shape, k), ratio := wanted / height_in_voxels(drawn)), k * ratio


def _draw(shape: Shape, k: float) -> Model:
    return shape.model if k == 1 else shape.draw(k) if k < 1 else shape.draw(k).to_sparse()


def height_in_voxels(model: Model) -> int:
    """Count the layers from the floor of a model's box to its highest voxel."""
    if isinstance(model, DenseModel):
        return int(np.flatnonzero(model.data.any(axis=(0, 2))).max(initial=0)) + 1
    sparse = model.to_sparse()
    for row in np.unique(sparse.coords[:, 1])[::-1].tolist():
        layers = np.flatnonzero(sparse.bricks[sparse.coords[:, 1] == row].any(axis=(0, 1, 3)))
        if len(layers):
            return row * BRICK + int(layers[-1]) + 1
    return 1


def _without_headroom(model: Model) -> Model:
    """End the box at the highest voxel, so that the box is as tall as was asked too."""
    width, full_height, depth = model.size
    height = max(height_in_voxels(model), int(np.ceil(model.anchor[1])))
    if height >= full_height or model.rig is not None:
        return model
    if isinstance(model, DenseModel):
        return DenseModel(model.data[:, :height], model.roles, model.anchor)
    sparse = model.to_sparse()
    kept = sparse.coords[:, 1] * BRICK < height
    coords, bricks = (sparse.coords, sparse.bricks) if kept.all() else (sparse.coords[kept], sparse.bricks[kept])
    return SparseModel((width, height, depth), coords, bricks, model.roles, model.anchor)


def _labelled(model: Model, scale: float) -> Model:
    model = copy(model)
    model.voxels_per_metre = scale
    return model
