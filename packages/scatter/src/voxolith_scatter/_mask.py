"""A user's mask: grey thins what grows, and black is a path on which nothing stands."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ._maps import Map
from ._tile import Floats, Tile

_BLACK = 0.05  # and anything darker
# Half sides, in radii, of three rectangles that cover a disc and little else.
_AROUND_A_DISC = ((1, 0.5), (0.87, 0.87), (0.5, 1))


@dataclass(frozen=True)
class Mask:
    """The brightness of a picture's pixels."""

    greys: Map

    def crop(self, land: Tile) -> "Mask":
        """Keep what lies on some land."""
        return Mask(self.greys.crop(land))

    def blackness(self, x: Floats, z: Floats) -> Floats:
        """Give 1 amid black pixels and 0 amid others."""
        return self._black.at(x, z)

    def touches(self, discs: Floats) -> NDArray[np.bool_]:
        """Tell which discs, rows of x, z and radius, cover any part of a black pixel, however thin the line."""
        (x, z, radii), counts = discs.T, np.zeros(len(discs), np.int64)
        for across, along in _AROUND_A_DISC:
            x0, x1 = (self.greys.nearest(x + side * across * radii, 0) + (side > 0) for side in (-1, 1))
            z0, z1 = (self.greys.nearest(z + side * along * radii, 1) + (side > 0) for side in (-1, 1))
            counts += self._sums[x1, z1] - self._sums[x0, z1] - self._sums[x1, z0] + self._sums[x0, z0]
        return counts > 0

    @cached_property
    def _black(self) -> Map:
        return Map(self.greys.values <= _BLACK, self.greys.origin, self.greys.cell, self.greys.first)

    @cached_property
    def _sums(self) -> NDArray[np.int32]:
        """The black pixels before each, along both axes: a summed-area table."""
        return np.pad(self._black.values, (1, 0)).cumsum(axis=0, dtype=np.int32).cumsum(axis=1, dtype=np.int32)
