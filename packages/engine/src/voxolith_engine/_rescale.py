"""The same entity at another scale, as for a level of detail."""

import math
from dataclasses import replace

from ._coarse._coarsen import coarsen
from ._context import DEFAULT_MEMORY_BUDGET, limit_memory
from ._discovery import discover
from ._entity import Entity
from ._errors import VoxolithError, brief
from ._generate import generate
from ._resample import resample
from ._scale import check_number_of_voxels

# Reducing lays a model out densely, and works on 64-bit counts of its cells. Both of these come to about a gigabyte.
_MOST_VOXELS, _MOST_CELLS = 2**27, 2**22


def rescale(entity: Entity, voxels_per_metre: float, *, memory_budget: float = DEFAULT_MEMORY_BUDGET) -> Entity:
    """Give an entity at another scale, with the same size in metres, origin and colours.

    If its share code gives this very model, it is drawn again from its shape. Otherwise (a file from an
    editor, or a model that was changed) its voxels are enlarged, or reduced as by `coarsen`.

    Args:
        entity: A generated or a loaded entity.
        voxels_per_metre: The new scale, finer or coarser.
        memory_budget: The most bytes that the new model's voxels may take.
    """
    if not isinstance(entity, Entity):
        raise VoxolithError(f"Only an Entity can be rescaled, not {brief(entity)}.")
    scale = check_number_of_voxels(voxels_per_metre)
    if scale == entity.model.voxels_per_metre:
        return entity
    if drawn := _drawn_again(entity, scale, memory_budget):
        drawn.model.roles = entity.model.roles
        return replace(entity, model=drawn.model, meta={**entity.meta, **drawn.meta}, limbs=drawn.limbs)
    ratio, box = scale / entity.model.voxels_per_metre, math.prod(entity.model.size)
    if ratio < 1 and box <= _MOST_VOXELS and box * ratio**3 <= _MOST_CELLS:
        return coarsen(entity, scale)
    with limit_memory(memory_budget):
        model = resample(entity.model, ratio)
    model.voxels_per_metre = scale
    return replace(entity, model=model)


def _drawn_again(entity: Entity, scale: float, budget: float) -> Entity | None:
    generator = discover().generators.get(str(entity.meta.get("generator")))
    if entity.code is None or generator is None or generator.version != entity.meta.get("version"):
        return None
    try:
        same = generate(entity.code, voxels_per_metre=entity.model.voxels_per_metre, memory_budget=budget).model
        if same.digest() != entity.model.digest() or len(same.roles) != len(entity.model.roles):
            return None
        del same
        return generate(entity.code, voxels_per_metre=scale, memory_budget=budget)
    except VoxolithError:  # a scale beyond the generator's range, or a code that does not open here
        return None
