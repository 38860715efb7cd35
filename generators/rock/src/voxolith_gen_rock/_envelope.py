"""The envelope: the superellipsoid that a stone's blocks are fitted into."""

from typing import NamedTuple

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng
from voxolith_genkit import Floats, Vectors

from .params import RockForm, RockShape

_SMALLEST_RADIUS = 1.5  # design units
_AZIMUTH_STRAY, _SLOPE_STRAY = 0.9, 0.2  # radians, and of the range of slopes
_ROOT_2 = 1.4142135623730951


class Envelope(NamedTuple):
    """The room for one stone, which stands on y = 0 around the origin."""

    size: float
    radii: Vectors
    middle: float
    """The height of its centre."""
    exponent: float

    @classmethod
    def of(cls, shape: RockShape, form: RockForm, size: float) -> "Envelope":
        """Make the envelope of a stone `size` wide."""
        tallness = shape.aspect * form.stretch / (1 + form.centre_height)
        radii = np.array([0.5, tallness, shape.elongation / 2 / form.thinning]) * size
        radii = np.maximum(radii, _SMALLEST_RADIUS)
        return cls(size, radii, float(radii[1]) * form.centre_height, shape.exponent)

    @property
    def height(self) -> float:
        """The height of its top."""
        return self.middle + float(self.radii[1])

    def left_over(self, first: Floats, second: Floats) -> Floats:
        """Give the share of one radius that is inside, at shares of the other two from the centre."""
        taken = gk.power(np.abs(first) + 1e-9, self.exponent) + gk.power(np.abs(second) + 1e-9, self.exponent)
        return np.where(taken < 1, gk.power(np.maximum(1 - taken, 1e-9), 1 / self.exponent), 0)


def superellipsoid_reach(radii: Vectors, exponent: float, normals: Vectors) -> Floats:
    """Give how far a superellipsoid extends from its centre along some directions."""
    dual = exponent / (exponent - 1)
    parts = gk.power(np.abs(normals) * radii + 1e-9, dual)
    return gk.power(parts[..., 0] + parts[..., 1] + parts[..., 2], 1 / dual)


def spread_directions(count: int, lowest: float, highest: float, rng: Rng) -> Vectors:
    """Give directions that spiral evenly round, with upward parts between two limits."""
    draws, order = rng.random((count + 1, 2)), np.arange(count)
    azimuth = gk.TAU * draws[-1, 0] + gk.GOLDEN_ANGLE * order + (draws[:-1, 0] - 0.5) * _AZIMUTH_STRAY
    # Slopes are spread in an order of their own, so that neighbouring faces differ.
    rise = gk.mix(lowest, highest, (order * _ROOT_2 + draws[-1, 1] + draws[:-1, 1] * _SLOPE_STRAY) % 1)
    level = np.sqrt(1 - rise * rise)
    return gk.vector(level * gk.cos(azimuth), rise, level * gk.sin(azimuth))
