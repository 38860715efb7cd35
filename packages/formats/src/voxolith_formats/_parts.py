"""The parts of an entity that can be seen, for formats that have nodes and cannot hide one."""

from dataclasses import replace

import voxolith_engine as vx


def visible_parts(entity: vx.Entity) -> "list[vx.Part]":
    """List the visible parts, parents first. An entity that is just one nameless piece has none.

    A part's `parent` counts in this list, and a model with no voxels is left off its part.
    """
    places: dict[int | None, int | None] = {None: None}
    visible: list[vx.Part] = []
    parts = entity.parts
    filled = {model for model in {part.model for part in parts} if model and model.count()}
    for place, part in enumerate(parts):
        if part.parent in places and not (part.hidden or (part.layer and part.layer.hidden)):
            places[place] = len(visible)
            visible.append(
                replace(part, parent=places[part.parent], model=part.model if part.model in filled else None)
            )
    return [] if len(visible) == 1 and not visible[0].name else visible
