"""The solid form of a bush's foliage, and the places on it where tufts of leaves stand."""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike

import voxolith_genkit as gk
from voxolith_engine import Rng

_DARK = 1.6


class Sites(NamedTuple):
    """Places in the foliage, one to a row."""

    point: gk.Vectors
    facing: gk.Vectors
    """The way out of the foliage."""
    shade: gk.Floats
    """From about -1 in full light to 1."""
    plant: gk.Indices

    def take(self, which: gk.Indices | gk.Mask) -> "Sites":
        """Pick some of them."""
        return Sites._make(column[which] for column in self)

    def join(self, *others: "Sites") -> "Sites":
        """Put others after them."""
        return Sites._make(map(np.concatenate, zip(self, *others, strict=True)))


class Layer(NamedTuple):
    """Ellipsoids of foliage, one to a row."""

    middle: gk.Vectors
    radii: gk.Vectors
    shade: gk.Floats
    plant: gk.Indices

    @classmethod
    def dark(cls, middle: gk.Vectors, radii: ArrayLike) -> "Layer":
        """Make ellipsoids that lie under the leaves, and show only as the shadow between them."""
        count = len(middle)
        return cls(middle, np.broadcast_to(radii, middle.shape), np.full(count, _DARK), np.zeros(count, np.int64))


class Body(Protocol):
    """Cushions, or the block of a hedge."""

    def holds(self, points: gk.Vectors) -> gk.Mask:
        """Mark the points that are inside it."""

    def shrunk(self, factor: float) -> "Body":
        """Give the body of a plant that has fewer leaves."""

    def cores(self) -> Layer:
        """Give ellipsoids that fill it."""

    def surface(self, spacing: float, rng: Rng) -> Sites:
        """Spread sites evenly over what shows of it."""
