"""Which places suit a plant, a surface of the ground, or a biome."""

import math
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

import voxolith_genkit as gk

from ._maps import Map
from ._patches import patches
from ._schema import RANGES, Habitat
from ._terrain import Terrain
from ._tile import Floats

# How far each limit is blurred to either side, so that nothing ends along a line.
_SHARE_BLUR, _SLOPE_BLUR = 0.1, 4
_ALTITUDE_BLUR, _ALTITUDE_BLUR_PER_METRE = 0.1, 0.12
_ELEVATION_BLUR_PER_METRE, _TONGUE_SIZE = 0.05, 24  # so a snowline runs in tongues some metres wide
_SUNNIEST = 0.35  # the rise at which a slope has most of what facing the sun can give it


class Places:
    """Some points on the land, with what is known about them. Each fact is worked out when first asked for.

    `blur`, from -1 to 1, shifts the limits of every habitat at each point. `rolls`, from 0 to 1, choose its biome.
    """

    def __init__(self, terrain: Terrain, shade: Map | None, x: Floats, z: Floats, blur: Floats, rolls: Floats) -> None:
        self._terrain, self._shade_map, self._x, self._z, self._blur, self._rolls = terrain, shade, x, z, blur, rolls
        self._biomes: dict[str, NDArray[np.bool_]] = {}

    def suit(self, habitat: Habitat, seed: int) -> NDArray[np.bool_]:
        """Tell which lie in a habitat."""
        suits = self._in_biome(habitat.biome).copy() if habitat.biome else np.ones(self._x.shape, bool)
        for fact in RANGES:
            if (limits := getattr(habitat, fact)) and suits.any():
                values = getattr(self, f"_{fact}")
                suits &= (values >= limits[0]) & (values <= limits[1])
        if habitat.share < 1:
            fray = min(_SHARE_BLUR, habitat.share, 1 - habitat.share) * self._blur[suits]
            suits[suits] = patches(seed, self._x[suits], self._z[suits], habitat.patch_size) + fray < habitat.share
        return suits

    def _in_biome(self, name: str) -> NDArray[np.bool_]:
        if name not in self._biomes:
            self._biomes[name] = self._terrain.is_in_biome(name, self._x, self._z, self._rolls)
        return self._biomes[name]

    def _blurred(self, shares: Floats) -> Floats:
        return np.clip(shares + _SHARE_BLUR * self._blur, 0, 1)

    @cached_property
    def _grove(self) -> Floats:
        return self._blurred(self._terrain.grove(self._x, self._z))

    @cached_property
    def _shade(self) -> Floats:
        return self._blurred(self._shade_map.at(self._x, self._z) if self._shade_map else 0 * self._x)

    @cached_property
    def _moisture(self) -> Floats:
        assert self._terrain.moisture
        return self._blurred(self._terrain.moisture.at(self._x, self._z))

    @cached_property
    def _gradient(self) -> tuple[Floats, Floats]:
        return self._terrain.gradient(self._x, self._z)

    @cached_property
    def _slope(self) -> Floats:
        rise = np.sqrt(np.square(self._gradient[0]) + np.square(self._gradient[1]))
        return np.clip(gk.atan2(rise, np.ones_like(rise)) * (180 / math.pi) + _SLOPE_BLUR * self._blur, 0, 90)

    @cached_property
    def _sun(self) -> Floats:
        return self._blurred(sunniness(*self._gradient))

    @cached_property
    def _altitude(self) -> Floats:
        altitude = self._terrain.altitude(self._x, self._z)
        return altitude + (_ALTITUDE_BLUR + _ALTITUDE_BLUR_PER_METRE * np.abs(altitude)) * self._blur

    @cached_property
    def _elevation(self) -> Floats:
        height = self._terrain.elevation(self._x, self._z)
        tongues = gk.Noise(self._terrain.seed).fbm((self._x, self._z), 1 / _TONGUE_SIZE, layer=2) - 0.5
        return height + (_ALTITUDE_BLUR + _ELEVATION_BLUR_PER_METRE * np.abs(height)) * (self._blur / 3 + 4 * tongues)


def sunniness(along_x: Floats, along_z: Floats) -> Floats:
    """Give 1 for a steep slope that falls toward +z, where the sun stands, and 0 for one that falls away from it."""
    return 0.5 - 0.5 * along_z / np.sqrt(along_x * along_x + along_z * along_z + _SUNNIEST * _SUNNIEST)
