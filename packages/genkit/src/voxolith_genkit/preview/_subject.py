"""What the preview functions take: a model or an entity, or several."""

from collections.abc import Iterable, Mapping
from typing import Any

from PIL.Image import Image

from voxolith_engine import Entity, Model, VoxolithError

MAX_SIDE = 8192
"""The longest side of one picture, in pixels."""


def model_of(subject: Model | Entity) -> Model:
    """Give a model, or an entity's."""
    model = subject.model if isinstance(subject, Entity) else subject
    if not isinstance(model, Model):
        hint = " To draw a preset, generate it first." if isinstance(model, str) else ""
        raise VoxolithError(f"Only a model or an entity can be rendered, not a {type(model).__name__}.{hint}")
    return model


def listed(items: object, what: str) -> Iterable[Any]:
    """Take a single thing for a list of one. `what` names the things, for a message."""
    if isinstance(items, (Model, Entity, Image)):
        return [items]
    if isinstance(items, (str, bytes, Mapping)) or not isinstance(items, Iterable):
        raise VoxolithError(f"Give a list of {what}, not a {type(items).__name__}.")
    return items
