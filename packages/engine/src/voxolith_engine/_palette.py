"""Finding the colour of an artist's palette that looks most like another."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import VoxolithError, brief
from ._roles import Color, as_color

# Oklab, in which distance follows the eye: from linear light to the cones' responses, and from their cube roots.
_TO_CONES = (
    (0.41222147, 0.53633254, 0.05144599),
    (0.2119035, 0.68069955, 0.10739696),
    (0.08830246, 0.28171884, 0.6299787),
)
_TO_LAB = (
    (0.21045426, 0.79361779, -0.00407205),
    (1.9779985, -2.42859221, 0.45059371),
    (0.02590404, 0.78277177, -0.80867577),
)
# With few colours to choose from, a leaf had better turn a darker green than a grey of the same lightness.
_AXIS_WEIGHTS = (1.0, 2.0, 2.0)


def match_colors(colors: ArrayLike, palette: Sequence[Color | str]) -> NDArray[np.float64]:
    """Replace each colour with the one in a palette that looks most like it.

    Args:
        colors: An array `[..., 3]` of sRGB, from 0 to 1.
        palette: The colours to choose from, each as three floats or as `"#rrggbb"`.
    """
    if isinstance(palette, str) or not isinstance(palette, Sequence) or not palette:
        raise VoxolithError(f"A palette is a list of colours, such as read_palette gives, not {brief(palette)}.")
    choices = np.array([as_color(color) for color in palette])
    wanted = _to_oklab(np.asarray(colors, np.float64))
    nearest, least = np.zeros(wanted.shape[:-1], np.intp), np.full(wanted.shape[:-1], np.inf)
    for place, choice in enumerate(_to_oklab(choices)):
        distance = np.square((wanted - choice) * _AXIS_WEIGHTS).sum(axis=-1)
        nearest, least = np.where(distance < least, place, nearest), np.minimum(distance, least)
    return choices[nearest]


def _to_oklab(srgb: NDArray[np.float64]) -> NDArray[np.float64]:
    linear = np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)
    cones = (linear[..., None, :] * _TO_CONES).sum(axis=-1)
    return (np.cbrt(cones)[..., None, :] * _TO_LAB).sum(axis=-1)
