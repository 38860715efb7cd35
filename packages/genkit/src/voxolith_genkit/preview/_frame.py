"""Choosing the shape of a picture to suit its models."""

import math
from collections.abc import Iterable

from voxolith_engine import Entity, Model, VoxolithError

from .._checks import check_whole
from ._subject import MAX_SIDE, listed, model_of

# A model that is this many times as high as wide gets an upright frame, and the other way round a lying one.
_CLEARLY_LONGER = 1.15


def frame_size(models: Model | Entity | Iterable[Model | Entity], long_side: int = 640) -> tuple[int, int]:
    """Give the width and height of a portrait, a square or a landscape picture, whichever suits some models.

    Args:
        models: One model or entity, or several, which are read one at a time.
        long_side: In pixels. The short side is three quarters of it.
    """
    long_side = check_whole("long_side", long_side, 2, MAX_SIDE)
    logs = [math.log(_tallness(model_of(model))) for model in listed(models, "models or entities")]
    if not logs:
        raise VoxolithError("A frame needs at least one model to suit.")
    typical, short_side = math.exp(sum(logs) / len(logs)), long_side * 3 // 4
    if typical > _CLEARLY_LONGER:
        return short_side, long_side
    if typical < 1 / _CLEARLY_LONGER:
        return long_side, short_side
    return (long_side + short_side) // 2, (long_side + short_side) // 2


def _tallness(model: Model) -> float:
    """Give a model's height above the ground, over its width."""
    width, height, depth = model.size
    return max(height - model.anchor[1], 1) / max(width, depth, 1)
