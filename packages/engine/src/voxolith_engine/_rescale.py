"""The same entity at another scale, as for a level of detail."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache

from ._coarse._coarsen import coarsen
from ._context import DEFAULT_MEMORY_BUDGET, limit_memory
from ._discovery import discover
from ._entity import Entity
from ._errors import VoxolithError, brief
from ._generate import drawer_of
from ._request import settle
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
    return next(rescale_each(entity, [voxels_per_metre], memory_budget=memory_budget))


def rescale_each(
    entity: Entity, scales: Iterable[float], *, memory_budget: float = DEFAULT_MEMORY_BUDGET
) -> Iterator[Entity]:
    """Give what `rescale` does for each of several scales, but build the entity's shape only once.

    Args:
        entity: A generated or a loaded entity.
        scales: The new scales, in voxels per metre.
        memory_budget: The most bytes that each new model's voxels may take.
    """
    if not isinstance(entity, Entity):
        raise VoxolithError(f"Only an Entity can be rescaled, not {brief(entity)}.")
    drawer = cache(lambda: _own_drawer(entity, memory_budget))
    for scale in map(check_number_of_voxels, scales):
        if scale == entity.model.voxels_per_metre:
            yield entity
        else:
            yield _drawn_again(entity, drawer(), scale) or _from_voxels(entity, scale, memory_budget)


def _from_voxels(entity: Entity, scale: float, budget: float) -> Entity:
    ratio, box = scale / entity.model.voxels_per_metre, math.prod(entity.model.size)
    if ratio < 1 and box <= _MOST_VOXELS and box * ratio**3 <= _MOST_CELLS:
        return coarsen(entity, scale)
    with limit_memory(budget):
        model = resample(entity.model, ratio)
    model.voxels_per_metre = scale
    return replace(entity, model=model)


def _own_drawer(entity: Entity, budget: float) -> Callable[[float], Entity] | None:
    """Give what draws an entity's shape, if its share code gives this very model."""
    generator = discover().generators.get(str(entity.meta.get("generator")))
    if entity.code is None or generator is None or generator.version != entity.meta.get("version"):
        return None
    with suppress(VoxolithError):  # the code does not open here
        draw = drawer_of(settle(entity.code, None, None, None), entity.code, budget)
        same = draw(entity.model.voxels_per_metre).model
        if same.digest() == entity.model.digest() and len(same.roles) == len(entity.model.roles):
            return draw
    return None


def _drawn_again(entity: Entity, draw: Callable[[float], Entity] | None, scale: float) -> Entity | None:
    if draw is None:
        return None
    try:
        drawn = draw(scale)
    except VoxolithError:  # a scale beyond the generator's range
        return None
    drawn.model.roles = entity.model.roles
    return replace(entity, model=drawn.model, meta={**entity.meta, **drawn.meta}, limbs=drawn.limbs)
