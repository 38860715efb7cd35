"""The plan of a world, before any water has run on it: where mountains rise, and where the rain can leave."""

import numpy as np

import voxolith_genkit as gk

from .._patches import patches
from .._schema import Ground, Landform
from .._tile import Floats, Tile, stream
from ._grids import quantile, sampled

COARSEST = 32
"""The metres in a cell of the first grid. All later ones divide it."""

_MARGIN = 96  # metres beyond the map. Without it the summits would lie on the edge, as far as can be from any river.
_MASSIFS, _WARP_X, _WARP_Z, _BENDS, _BAYS, _COVES, _TILT = range(7)  # layers of noise
_WARP = 0.3  # of a hill's size
_BEND_LENGTH, _BEND_SWING = 430, 380  # metres, for a valley's axis
_ROOM_TO_RISE = 0.75  # hill sizes from a valley's axis or from the coast, past which the hills are their full height
_ISLAND_RADIUS, _BAY_DEPTH, _COVE_DEPTH = 0.86, 1.1, 0.28  # of half the map
_COVE_SIZE = 90  # metres
_HIGHNESS_AT_EDGE = 0.55  # so that summits lie within the map
_PLAIN_UPLIFT = 0.035  # of that under the highest peaks
_RIM_RISE = 0.25  # of the relief, from the mouth to the far side


class Layout:
    """Functions of the place, for one seed."""

    def __init__(self, landform: Landform, ground: Ground, whole: Tile, seed: int) -> None:
        self.whole, self._landform, self._ground, self._seed = whole, landform, ground, seed
        margin = whole.grown(_MARGIN)
        self.land = margin._replace(width=_whole_cells(margin.width), depth=_whole_cells(margin.depth))
        """The map and its margin."""
        self.rock_seed = stream(seed, "rock")
        angle = gk.TAU * float(gk.hash01(seed, _TILT))
        self._upstream = gk.cos(angle), gk.sin(angle)
        ranks = sampled(self._highness, whole, COARSEST // 4)
        ranks = ranks[sampled(self.inland, whole, COARSEST // 4) > 0] if landform.form == "island" else ranks
        self._foot, self._peak = quantile(ranks, landform.lowland), quantile(ranks, 1) + 1e-6
        self.inflow = self._head() if landform.form == "valley" else None
        """Where a river comes in from beyond the map, in metres from the corner of `land`."""

    def uplift(self, x: Floats, z: Floats) -> Floats:
        """Give how fast the land rises: 0 under the sea, a little on the plains, and 1 under the highest peaks."""
        rise = gk.clamp((self._highness(x, z) - self._foot) / (self._peak - self._foot))
        uplift = gk.mix(_PLAIN_UPLIFT, 1, rise)
        return uplift * (self.inland(x, z) > 0) if self._landform.form == "island" else uplift

    def rim(self, x: Floats, z: Floats) -> Floats:
        """Give the height at which water leaves, were the edge here. It is lowest where the main river should go."""
        if self._landform.form == "island":
            return np.zeros(x.shape)
        along = self._along(x, z) / self._along(*self._upstream_corner())
        return self._ground.relief * _RIM_RISE * (np.maximum(0.6 * along + 0.45, 0) + 1.3 * self.uplift(x, z))

    def inland(self, x: Floats, z: Floats) -> Floats:
        """Give about how many metres from an island's coast a place lies. It is negative at sea."""
        width, depth = self.whole.width / 2, self.whole.depth / 2
        across, along, radius = x / width - 1, z / depth - 1, min(width, depth)
        outward = np.sqrt(np.sqrt(np.square(across * across) + np.square(along * along)))  # 1 along the edges
        bays = gk.smoothstep(0.66, 0.15, gk.Noise(self._seed).fbm((x, z), 2.4 / radius, octaves=2, layer=_BAYS))
        coves = gk.Noise(self._seed).fbm((x, z), 1 / _COVE_SIZE, octaves=4, layer=_COVES) - 0.5
        return radius * (_ISLAND_RADIUS - outward * (1 + _BAY_DEPTH * bays) + _COVE_DEPTH * coves)

    def _highness(self, x: Floats, z: Floats) -> Floats:
        """Rank places by how high they should become."""
        noise, size = gk.Noise(self._seed), self._ground.hill_size
        dx, dz = (_WARP * size * noise.signed((x, z), 1.5 / size, layer=layer) for layer in (_WARP_X, _WARP_Z))
        massifs = patches(self._seed, x + dx, z + dz, size, _MASSIFS)
        inward = np.minimum(np.minimum(x, self.whole.width - x), np.minimum(z, self.whole.depth - z))
        massifs *= gk.mix(_HIGHNESS_AT_EDGE, 1, gk.smoothstep(0, size / 2, inward))
        if self._landform.form == "upland":
            return massifs
        is_valley = self._landform.form == "valley"
        room = np.abs(self._across(x + dx / 2, z + dz / 2)) if is_valley else self.inland(x, z)
        return gk.clamp(room / (_ROOM_TO_RISE * size)) * (0.2 + massifs)

    def _along(self, x: Floats, z: Floats) -> Floats:
        """Give the metres upstream of the map's middle."""
        return (x - self.whole.width / 2) * self._upstream[0] + (z - self.whole.depth / 2) * self._upstream[1]

    def _across(self, x: Floats, z: Floats) -> Floats:
        """Give the metres to one side of a valley's bent axis."""
        along = self._along(x, z)
        bend = gk.Noise(self._seed).fbm((along, 0 * along), 1 / _BEND_LENGTH, octaves=2, layer=_BENDS) - 0.5
        swing = min(2 * _BEND_SWING, 0.8 * min(self.whole[2:]))
        straight = (z - self.whole.depth / 2) * self._upstream[0] - (x - self.whole.width / 2) * self._upstream[1]
        return straight + swing * bend

    def _upstream_corner(self) -> tuple[Floats, Floats]:
        return np.array(self.whole.width * (self._upstream[0] > 0)), np.array(
            self.whole.depth * (self._upstream[1] > 0)
        )

    def _head(self) -> tuple[int, int]:
        """Find where a valley's axis comes through the margin."""
        ring = self.whole.grown(COARSEST)
        x, z = np.mgrid[ring.x : ring.x + ring.width + 1 : 8, ring.z : ring.z + ring.depth + 1 : 8].astype(np.float64)
        is_head = ~ring.grown(-8).holds(x, z) & (self._along(x, z) > 0)
        best = np.abs(self._across(x[is_head], z[is_head])).argmin()
        return int(x[is_head][best]) - self.land.x, int(z[is_head][best]) - self.land.z


def _whole_cells(metres: int) -> int:
    return metres + -metres % COARSEST
