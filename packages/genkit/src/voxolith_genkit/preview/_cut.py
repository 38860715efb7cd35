"""Cut-aways, which show a model's inside."""

from typing import Literal

import numpy as np

from voxolith_engine import BRICK, DenseModel, Entity, Model, SparseModel, unknown_name

from .._checks import check_number
from ._subject import model_of

_AXES = ("x", "y", "z")
_SIDES = ("low", "high")


def cut_away(
    model: Model | Entity, axis: Literal["x", "y", "z"] = "z", at: float = 0.5, keep: Literal["low", "high"] = "low"
) -> Model:
    """Copy a model without one side of a plane, to show its inside.

    Args:
        model: A model or an entity. The result is a model in either case.
        axis: The axis that the plane cuts across.
        at: Where it cuts, as a fraction of the model's box.
        keep: The side that stays.
    """
    model = model_of(model)
    if axis not in _AXES:
        raise unknown_name("axis", axis, _AXES)
    if keep not in _SIDES:
        raise unknown_name("side to keep", keep, _SIDES)
    along = _AXES.index(axis)
    plane = round(check_number("at", at, 0, 1) * model.size[along])
    is_kept = (np.arange(model.size[along] + BRICK) < plane) == (keep == "low")
    shape = [-1 if other == along else 1 for other in range(3)]
    if isinstance(model, DenseModel):
        data = model.data * is_kept[: model.size[along]].reshape(shape)
        return DenseModel(data, model.roles, model.anchor, model.voxels_per_metre)

    sparse = model.to_sparse()
    layers = is_kept[sparse.coords[:, along, None] * BRICK + np.arange(BRICK)]
    left = layers.any(axis=1)
    bricks = sparse.bricks[left]
    bricks *= np.expand_dims(layers[left], tuple(other + 1 for other in range(3) if other != along))
    return SparseModel(model.size, sparse.coords[left], bricks, model.roles, model.anchor, model.voxels_per_metre)
