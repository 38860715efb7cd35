"""What every kind of land answers. All of it depends on the place alone, which is why tiles join."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .._maps import Map
from .._tile import Floats, Tile

# Metres above the water. Level land stands for a biome's dry ground, and not for its shores or its peaks.
DRY_LAND = 2.0


class Land(ABC):
    """Heights and water, in metres."""

    @abstractmethod
    def height(self, x: Floats, z: Floats) -> Floats:
        """Give the height of the smooth land."""

    @abstractmethod
    def water(self, x: Floats, z: Floats) -> Floats:
        """Give the level up to which water lies, if the land is lower. It is NaN where there is none."""

    @abstractmethod
    def altitude(self, x: Floats, z: Floats) -> Floats:
        """Give the height above the nearest water."""

    def surface(self, x: Floats, z: Floats) -> Floats:
        """Give the height of the water, and NaN where the land is dry."""
        water = self.water(x, z)
        return np.where(water > self.height(x, z), water, np.nan)

    def crop(self, tile: Tile) -> "Land":
        """Keep only what is needed to answer for a tile, so that it can be sent to a worker."""
        return self

    def rivers(self) -> Sequence[Floats]:
        """Give each river's surface as rows of x, y and z, from its source to its mouth."""
        return ()


@dataclass(frozen=True)
class Level(Land):
    """Dry land at height 0."""

    has_lost_its_water: bool

    def height(self, x: Floats, z: Floats) -> Floats:
        return np.zeros(np.shape(x))

    def water(self, x: Floats, z: Floats) -> Floats:
        return np.full(np.shape(x), np.nan)

    def altitude(self, x: Floats, z: Floats) -> Floats:
        return np.full(np.shape(x), DRY_LAND * self.has_lost_its_water)


@dataclass(frozen=True)
class Mapped(Land):
    """A finite land, in which water has a level of its own at each place."""

    heights: Map
    levels: Map
    altitudes: Map
    courses: Sequence[Floats]

    def height(self, x: Floats, z: Floats) -> Floats:
        return self.heights.at(x, z)

    def water(self, x: Floats, z: Floats) -> Floats:
        return self.levels.where_known(x, z)

    def altitude(self, x: Floats, z: Floats) -> Floats:
        return self.altitudes.at(x, z)

    def crop(self, tile: Tile) -> "Mapped":
        return Mapped(self.heights.crop(tile), self.levels.crop(tile), self.altitudes.crop(tile), ())

    def rivers(self) -> Sequence[Floats]:
        return self.courses
