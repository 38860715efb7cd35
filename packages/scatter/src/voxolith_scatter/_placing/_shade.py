"""The shade under crowns, on a map of square metres."""

import numpy as np

from .._maps import Map
from .._tile import Tile
from ._instances import Instances

_PENUMBRA = 1.25  # crown radii, at which the shade ends
_CELLS_PER_PASS = 1 << 18


class Shade:
    """The deepest shade that any crown casts on each square metre of some land."""

    def __init__(self, land: Tile) -> None:
        self._land = land
        self._values = np.zeros((land.width, land.depth), np.float32)

    def map(self) -> Map:
        """Give the shade so far."""
        return Map(self._values, (self._land.x + 0.5, self._land.z + 0.5))

    def add(self, instances: Instances) -> None:
        """Add the shade of those instances that have a crown."""
        for asset, own in instances.by_asset():
            if asset.crown:
                for some in np.array_split(own, len(own) * shade_reach(asset.crown) ** 2 // _CELLS_PER_PASS + 1):
                    self._add_crowns(instances.where(some), asset.crown)

    def _add_crowns(self, trees: Instances, crown: float) -> None:
        cells, middle_x, middle_z = shade_reach(crown), trees.x[:, None], trees.z[:, None]
        steps = np.mgrid[-cells : cells + 1, -cells : cells + 1].reshape(2, -1)
        x, z = np.floor(middle_x) + steps[0], np.floor(middle_z) + steps[1]
        squares = np.square(x + 0.5 - middle_x) + np.square(z + 0.5 - middle_z)
        depth = (1 - squares / (_PENUMBRA * crown * _PENUMBRA * crown)).astype(np.float32)
        counts = self._land.holds(x, z) & (depth > 0)
        places = (x[counts] - self._land.x).astype(np.intp), (z[counts] - self._land.z).astype(np.intp)
        np.maximum.at(self._values, places, depth[counts])


def shade_reach(crown: float) -> int:
    """Give the whole metres beyond which a crown changes no reading of the map."""
    return int(_PENUMBRA * crown) + 2
