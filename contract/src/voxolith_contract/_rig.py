"""Checks on a model's rig."""

import numbers
from collections.abc import Iterator

import numpy as np

import voxolith_engine as vx

from ._declaration import repeated
from ._report import Fault, count

_MAX_BONES = 255


def check_rig(model: vx.DenseModel) -> Iterator[Fault]:
    """Check that a rig, if there is one, has sound bones and binds every voxel to one of them."""
    if model.rig is not None:
        for message in (*_bone_faults(model.rig.bones), *_binding_faults(model.rig, model)):
            yield Fault("rig", message)


def _bone_faults(bones: tuple[vx.Bone, ...]) -> Iterator[str]:
    if not 1 <= len(bones) <= _MAX_BONES:
        yield f"There are {len(bones)} bones, and must be 1 to {_MAX_BONES}."
    for bone_id in repeated(bone.id for bone in bones):
        yield f"More than one bone has the id {bone_id!r}."
    for place, bone in enumerate(bones):
        if bone.parent is not None and not (isinstance(bone.parent, numbers.Integral) and 0 <= bone.parent < place):
            yield f"The parent of {bone.id!r} must be the index of an earlier bone, not {bone.parent!r}."
        if not all(len(point) == 3 and np.isfinite(point).all() for point in (bone.head, bone.tail)):
            yield f"The head and the tail of {bone.id!r} must each be three finite numbers."


def _binding_faults(rig: vx.Rig, model: vx.DenseModel) -> Iterator[str]:
    binding = rig.binding
    if not isinstance(binding, np.ndarray) or binding.shape != model.size or binding.dtype != np.uint8:
        yield f"The binding must be a uint8 array of the model's size, {model.size}."
        return
    solid = model.data != 0
    if unbound := int(np.count_nonzero(solid & (binding == 0))):
        yield f"No bone holds {count(unbound, 'voxel')}."
    if bound_air := int(np.count_nonzero(binding[~solid])):
        yield f"The binding must be 0 where the model is empty, and is not in {count(bound_air, 'cell')}."
    if (highest := int(binding.max(initial=0))) > len(rig.bones):
        yield f"A voxel is bound to bone number {highest}, and the rig has {count(len(rig.bones), 'bone')}."
