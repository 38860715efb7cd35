"""The objects of a `.vox` scene as an entity's parts, in our axes."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

import voxolith_engine as vx

from .._checks import warn
from ._chunks import Shape, VoxFile, is_hidden, name_in
from ._layout import NO_LAYER, TO_OUR_AXES, TO_THEIR_AXES, Transform, pivot_of, swap_sides
from ._scene import Placement, SceneObject
from ._voxels import Box, Scene


def part_boxes(vox: VoxFile, objects: Sequence[SceneObject], name: str) -> dict[int, Box]:
    """Give a box for each model that an object uses and that has voxels, by the model's number."""
    used = sorted({found.model for found in objects if found.model is not None})
    boxes = {model: _box_of(vox.shapes, model) for model in used if len(vox.shapes[model].voxels)}
    grown = [vox.shapes[model] for model, box in boxes.items() if swap_sides(box.size) != vox.shapes[model].size]
    if strays := sum(int((shape.voxels[:, :3] >= shape.size).any(axis=1).sum()) for shape in grown):
        warn(
            f"{name!r} has {strays:,} voxel{'s' * (strays > 1)} outside the size that its file states for the "
            "model. The model is made larger, so that none is lost."
        )
    return boxes


def assemble(
    vox: VoxFile, objects: Sequence[SceneObject], models: Mapping[int, vx.Model], whole: vx.Model, corner: Sequence[int]
) -> vx.Assembly:
    """Make the parts of `whole`, whose lowest cell is at `corner` in the file's world."""
    numbers = sorted({*vox.layers, *(found.layer for found in objects)} - {NO_LAYER})
    settings = {number: vox.layers.get(number, {}) if vox.nodes else {} for number in numbers}
    layers = {number: vx.Layer(number, name_in(pairs), is_hidden(pairs)) for number, pairs in settings.items()}
    anchor = np.add(corner, whole.anchor)
    parts = []
    for name, parent, transform, model, layer, hidden in objects:
        axes, signs, shift = TO_OUR_AXES.after(transform).after(TO_THEIR_AXES)
        x, y, z = (shift - anchor * (parent is None)).tolist()
        first, second, third = (
            (sign * (axis == 0), sign * (axis == 1), sign * (axis == 2)) for axis, sign in zip(axes, signs, strict=True)
        )
        own = None if model is None else models.get(model)
        parts.append(vx.Part(name, own, parent, (x, y, z), (first, second, third), layers.get(layer), hidden))
    # With no graph to place it, a model stands on the ground.
    x, y, z = (-low for low in corner) if vox.nodes else map(math.floor, whole.anchor)
    return vx.Assembly(tuple(parts), tuple(layers.values()), (x, y, z), whole.digest())


def _box_of(shapes: Sequence[Shape], model: int) -> Box:
    """Give a model's own box, grown to hold its voxels, with the pivot that its stated size gives it."""
    scene = Scene(shapes, [Placement(model, Transform())])
    size = swap_sides(shapes[model].size)
    low = np.negative(pivot_of(size))
    high = np.maximum(low + size, np.add(scene.high, 1))
    low = np.minimum(low, scene.low)
    x, y, z = (-low).tolist()
    return Box(scene, low.tolist(), (high - low).tolist(), (x, y, z))
