"""Which places suit a plant, or a surface of the ground."""

import math
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

import voxolith_genkit as gk

from ._maps import Map
from ._schema import Habitat
from ._terrain import Terrain, patches
from ._tile import Floats

# How far each limit is blurred to either side, so that nothing ends along a line.
_SHARE_BLUR, _SLOPE_BLUR = 0.1, 4
_ALTITUDE_BLUR, _ALTITUDE_BLUR_PER_METRE = 0.1, 0.12


class Sites:
    """Some points on the land, with what is known about them. Each fact is worked out when first asked for."""

    def __init__(self, terrain: Terrain, shade: Map, x: Floats, z: Floats) -> None:
        self._terrain, self._shade_map, self.x, self.z = terrain, shade, x, z

    def suit(self, habitat: Habitat, seed: int, blur: Floats) -> NDArray[np.bool_]:
        """Tell which lie in a habitat. `blur`, from -1 to 1, shifts the limits at each."""
        suits = np.ones(self.x.shape, bool)
        if habitat.grove:
            suits &= _within(np.clip(self._grove + _SHARE_BLUR * blur, 0, 1), habitat.grove)
        if habitat.shade:
            suits &= _within(np.clip(self._shade + _SHARE_BLUR * blur, 0, 1), habitat.shade)
        if habitat.slope:
            suits &= _within(np.clip(self._slope + _SLOPE_BLUR * blur, 0, 90), habitat.slope)
        if habitat.altitude:
            reach = _ALTITUDE_BLUR + _ALTITUDE_BLUR_PER_METRE * np.abs(self._altitude)
            suits &= _within(self._altitude + reach * blur, habitat.altitude)
        if habitat.share < 1:
            fray = min(_SHARE_BLUR, habitat.share, 1 - habitat.share) * blur
            suits &= patches(seed, self.x, self.z, habitat.patch_size) + fray < habitat.share
        return suits

    @cached_property
    def _grove(self) -> Floats:
        return self._terrain.grove(self.x, self.z)

    @cached_property
    def _shade(self) -> Floats:
        return self._shade_map.at(self.x, self.z)

    @cached_property
    def _slope(self) -> Floats:
        along_x, along_z = self._terrain.gradient(self.x, self.z)
        rise = np.sqrt(along_x * along_x + along_z * along_z)
        return gk.atan2(rise, np.ones_like(rise)) * (180 / math.pi)

    @cached_property
    def _altitude(self) -> Floats:
        return self._terrain.height(self.x, self.z) - (self._terrain.water or 0)


def is_in_season(habitat: Habitat, season: str) -> bool:
    """Tell whether something is there at all in a season."""
    return habitat.seasons is None or season in habitat.seasons


def _within(values: Floats, limits: tuple[float, ...]) -> NDArray[np.bool_]:
    return (values >= limits[0]) & (values <= limits[1])
