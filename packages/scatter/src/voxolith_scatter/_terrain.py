"""All that is known of a place before anything stands on it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._land._land import DRY_LAND, Land
from ._maps import Map
from ._mask import Mask
from ._patches import patches
from ._tile import Floats, Tile
from ._works._clearings import Clearings

_SURELY_WET = 0.1  # metres. Water this deep is at least a voxel deep, however coarse those are.


class Levels(NamedTuple):
    """The tops of some columns, in voxels."""

    ground: NDArray[np.int64]
    water: NDArray[np.int64]
    """The same as the ground's, where it is dry."""


class Zones(NamedTuple):
    """How the land's heights are counted in a scene's elevations."""

    foot: float = 0
    share: float = 1
    is_dry: bool = False
    """Whether all the land lies above the scene's water, so that altitudes count from its foot too."""


@dataclass(frozen=True)
class Terrain:
    """The land, with its groves, its mask and, in a world, its climate."""

    land: Land
    seed: int
    grove_size: float
    zones: Zones
    mask: Mask | None = None
    layer_masks: Mapping[str, Mask] = field(default_factory=dict)
    clearings: Clearings = field(default_factory=Clearings)
    whole: Tile | None = None
    """A world's map."""
    moisture: Map | None = None
    biomes: Mapping[str, Map] = field(default_factory=dict)
    """Each one's share of a place, added to the shares of those before it."""

    def crop(self, tile: Tile) -> "Terrain":
        """Keep only what is needed to answer for a tile."""
        return replace(
            self,
            land=self.land.crop(tile),
            mask=self.mask and self.mask.crop(tile),
            layer_masks={name: mask.crop(tile) for name, mask in self.layer_masks.items()},
            clearings=self.clearings.crop(tile),
            moisture=self.moisture and self.moisture.crop(tile),
            biomes={name: shares.crop(tile) for name, shares in self.biomes.items()},
        )

    def levels(self, x: Floats, z: Floats, scale: float) -> Levels:
        """Give the tops of the columns that some points lie in."""
        middles = [(np.floor(part * scale) + 0.5) / scale for part in (x, z)]
        heights = self.land.height(*middles)
        surface = np.fmax(self.land.water(*middles), heights)
        ground, water = (np.rint(part * scale).astype(np.int64) for part in (heights, surface))
        return Levels(np.minimum(ground, water - (surface - heights > _SURELY_WET)), water)

    def elevation(self, x: Floats, z: Floats) -> Floats:
        """Give the height that habitats and the treeline go by."""
        return (self.land.height(x, z) - self.zones.foot) * self.zones.share

    def altitude(self, x: Floats, z: Floats) -> Floats:
        """Give the height above the water that habitats go by."""
        return DRY_LAND + self.elevation(x, z) if self.zones.is_dry else self.land.altitude(x, z)

    def gradient(self, x: Floats, z: Floats) -> tuple[Floats, Floats]:
        """Give the rise over one metre, along x and along z."""
        height = self.land.height
        return height(x + 0.5, z) - height(x - 0.5, z), height(x, z + 0.5) - height(x, z - 0.5)

    def grove(self, x: Floats, z: Floats) -> Floats:
        """Give 0 in the middle of a clearing, and 1 in the heart of a grove."""
        return patches(self.seed, x, z, self.grove_size)

    def is_in_biome(self, name: str, x: Floats, z: Floats, rolls: Floats) -> NDArray[np.bool_]:
        """Tell which points a roll from 0 to 1 gives to a biome. With the same rolls, each goes to just one."""
        names = list(self.biomes)
        place = names.index(name)
        is_within = rolls < self.biomes[name].at(x, z) if place + 1 < len(names) else np.ones(np.shape(x), bool)
        return is_within & (rolls >= self.biomes[names[place - 1]].at(x, z)) if place else is_within
