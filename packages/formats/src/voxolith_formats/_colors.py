"""Colours as files want them: in bytes, in linear light, or as the nearest of a few."""

from collections.abc import Sequence

import voxolith_engine as vx

# The eye tells greens apart best, and this weighting is enough to choose among a handful of colours.
_WEIGHTS = (2, 4, 3)


def to_bytes(color: vx.Color) -> bytes:
    """Give red, green and blue from 0 to 255."""
    return bytes(round(part * 255) for part in color)


def to_linear(color: vx.Color) -> list[float]:
    """Undo the sRGB curve."""
    return [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in map(float, color)]


def nearest(color: vx.Color, candidates: Sequence[vx.Color]) -> int:
    """Give the index of the candidate that looks most like `color`."""

    def distance(place: int) -> float:
        return sum(w * (a - b) * (a - b) for w, a, b in zip(_WEIGHTS, color, candidates[place], strict=True))

    return min(range(len(candidates)), key=distance)
