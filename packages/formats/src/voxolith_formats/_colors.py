"""Colours as files want them: in bytes, in linear light, or as the nearest of a few."""

import math
from collections.abc import Sequence

import voxolith_engine as vx


def to_bytes(color: vx.Color) -> bytes:
    """Give red, green and blue from 0 to 255."""
    return bytes(round(part * 255) for part in color)


def to_linear(color: vx.Color) -> list[float]:
    """Undo the sRGB curve."""
    return [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in map(float, color)]


def nearest(color: vx.Color, candidates: Sequence[vx.Color]) -> int:
    """Give the index of the candidate that looks most like `color`."""
    distances = [math.dist(_luma_and_tint(color), _luma_and_tint(candidate)) for candidate in candidates]
    return distances.index(min(distances))


def _luma_and_tint(color: vx.Color) -> tuple[float, float, float]:
    """Measured in red, green and blue, a tan is nearer to a grey than to a paler tan."""
    red, green, blue = color
    luma = 0.299 * red + 0.587 * green + 0.114 * blue
    return luma, red - luma, blue - luma
