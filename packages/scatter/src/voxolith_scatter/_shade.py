"""The shade under crowns, on a map of square metres."""

import numpy as np

from ._copies import Copies
from ._maps import Map
from ._tile import Tile

_PENUMBRA = 1.25  # crown radii, at which the shade ends


class Shade:
    """The deepest shade that any crown casts on each square metre of some land."""

    def __init__(self, land: Tile) -> None:
        self._land = land
        self._values = np.zeros((land.width, land.depth), np.float32)

    def map(self) -> Map:
        """Give the shade so far."""
        return Map(self._values, (self._land.x, self._land.z), (1, 1))

    def add(self, copies: Copies) -> None:
        """Add the shade of those copies that have a crown."""
        for asset, own in copies.by_asset():
            if not asset.crown:
                continue
            cells = shade_reach(asset.crown)
            steps = np.mgrid[-cells : cells + 1, -cells : cells + 1].reshape(2, -1)
            x, z = np.floor(copies.x[own, None]) + steps[0], np.floor(copies.z[own, None]) + steps[1]
            squares = np.square(x + 0.5 - copies.x[own, None]) + np.square(z + 0.5 - copies.z[own, None])
            depth = (1 - squares / (_PENUMBRA * asset.crown * _PENUMBRA * asset.crown)).astype(np.float32)
            counts = self._land.holds(x, z) & (depth > 0)
            places = (x[counts] - self._land.x).astype(np.intp), (z[counts] - self._land.z).astype(np.intp)
            np.maximum.at(self._values, places, depth[counts])


def shade_reach(crown: float) -> int:
    """Give the whole metres beyond which a crown changes no reading of the map."""
    return int(_PENUMBRA * crown) + 2
