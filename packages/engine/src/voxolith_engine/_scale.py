"""Scales and heights: which of them may be asked for, and how they are written."""

import math
import numbers
from typing import Literal, cast

from ._errors import VoxolithError, brief, fold_name
from ._model import NATIVE_SCALE
from ._spec import ParamSpec

Height = float | Literal["life", "design"]
"""How tall a model is: in metres, `"life"` for its species' size in nature, or `"design"` for design units of 0.1 m."""

LOWEST, TALLEST = 0.001, 1000.0
"""The heights that may be asked for, in metres."""
_METRES = ParamSpec("height", "number", "", "", "", LOWEST, TALLEST)

# A scale is legal if it lies in either range: small things need more voxels per metre, and vast ones fewer.
_PER_METRE = (0.5, 100.0)
_PER_DESIGN_UNIT = (0.05, 10.0)
_MOST_PER_DESIGN_UNIT = 50.0
_MOST_PER_METRE = 1e6
_DIGITS = 10


def check_height(height: object) -> Height:
    """Give the height that a number, or the text that someone typed, stands for."""
    if isinstance(height, str) and fold_name(height) in ("life", "design"):
        return cast(Height, fold_name(height))
    try:
        return float(_METRES.parse(height))
    except VoxolithError:
        raise VoxolithError(
            f"A height is 'life', 'design' or a number of metres from {_METRES.range_text}, not {brief(height)}."
        ) from None


def round_off(number: float) -> float:
    """Round away what division leaves in the last digits. A whole number comes back as an int."""
    rounded = float(f"{number:.{_DIGITS}g}")
    return int(rounded) if rounded.is_integer() else rounded


def check_number_of_voxels(voxels_per_metre: object) -> float:
    """Refuse what is no scale for any model."""
    is_number = isinstance(voxels_per_metre, numbers.Real) and not isinstance(voxels_per_metre, bool)
    if not (is_number and 0 < voxels_per_metre <= _MOST_PER_METRE):  # type: ignore[operator]
        raise VoxolithError(f"A scale is a positive number of voxels per metre, not {brief(voxels_per_metre)}.")
    return round_off(float(voxels_per_metre))  # type: ignore[arg-type]


def voxels_per_unit(scale: float, native_scale: float, declared: tuple[int, ...]) -> float:
    """Give the voxels to a design unit that a scale comes to, if a model of this size can be drawn at it.

    `native_scale` is the design units in a metre, and `declared` the scales that the generator lists.
    """
    k = scale / native_scale
    k = round(k) if math.isclose(k, round(k), rel_tol=1e-8) else k
    low = round_off(min(_PER_METRE[0], _PER_DESIGN_UNIT[0] * native_scale))
    high = round_off(min(max(_PER_METRE[1], _PER_DESIGN_UNIT[1] * native_scale), _MOST_PER_DESIGN_UNIT * native_scale))
    if not (low <= scale <= high or k * NATIVE_SCALE in declared):
        raise VoxolithError(
            f"A model of this size has no scale {scale:.15g}. Choose from {low} to {high} voxels per metre."
        )
    return k
