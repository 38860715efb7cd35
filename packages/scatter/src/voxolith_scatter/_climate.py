"""How moist each part of a world is, and which biomes share it."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx
import voxolith_genkit as gk

from ._habitat import Places, sunniness
from ._land._grids import Grid, blurred, sampled
from ._maps import Map
from ._schema import Biome, Scene, is_in_season
from ._terrain import Terrain
from ._tile import Floats, Tile, stream

_CELL = 4  # metres
_BLEND = 14  # passes of blurring, after which a biome gives way to the next over about 30 metres
_HALF_AS_MOIST = 9  # metres above the nearest water
_DRYING_SUN, _CHANCE_RAIN = 0.3, 0.45  # beside the water's 1
_RAIN_SIZE, _BORDER_SIZE = 190, 45  # metres


def with_climate(terrain: Terrain, scene: Scene, whole: Tile, seed: int) -> Terrain:
    """Add a world's moisture and the shares of its biomes."""
    land = Tile(0, 0, whole.width + -whole.width % _CELL, whole.depth + -whole.depth % _CELL)
    moisture = _moisture(terrain, land, stream(seed, "moisture"))
    terrain, biomes = replace(terrain, whole=whole, moisture=_map_of(moisture)), list(scene.biomes.items())
    left, sums = np.ones_like(moisture), {}
    for name, biome in biomes[:0:-1]:
        sums[name] = _map_of(left)
        left = left * (1 - _suitability(terrain, biome, scene.season, land, stream(seed, "biome", vx.fold_name(name))))
    sums |= {name: _map_of(left) for name, _ in biomes[:1]}
    return replace(terrain, biomes=dict(reversed(sums.items())))


def biome_shares(terrain: Terrain, tile: Tile) -> dict[str, float]:
    """Give each biome's share of a tile."""
    sums = [float(sampled(shares.at, tile, _CELL).mean(dtype=np.float64)) for shares in terrain.biomes.values()]
    return dict(zip(terrain.biomes, np.diff([0, *sums]).round(4).tolist(), strict=True))


def _moisture(terrain: Terrain, land: Tile, seed: int) -> Grid:
    """Rank the dry land by its nearness to water, its shade from the sun, and some chance."""

    def wetness(x: Floats, z: Floats) -> NDArray[np.floating]:
        nearness = 1 / (1 + np.maximum(terrain.land.altitude(x, z), 0) / _HALF_AS_MOIST)
        rain = gk.Noise(seed).fbm((x, z), 1 / _RAIN_SIZE)
        return nearness - _DRYING_SUN * sunniness(*terrain.gradient(x, z)) + _CHANCE_RAIN * rain

    values = blurred(sampled(wetness, land, _CELL), 2)
    ranked = np.sort(values[sampled(terrain.land.altitude, land, _CELL) >= 0])
    return (np.searchsorted(ranked, values) / max(len(ranked), 1)).astype(np.float32)


def _suitability(terrain: Terrain, biome: Biome, season: str, land: Tile, seed: int) -> Grid:
    def suits(x: Floats, z: Floats) -> NDArray[np.floating]:
        blur = 2 * gk.Noise(seed).value((x, z), 1 / _BORDER_SIZE, layer=1).astype(np.float64) - 1
        return Places(terrain, None, x, z, blur, blur).suit(biome, seed) * float(is_in_season(biome, season))

    # Easing the blurred shares keeps a biome whole where only most of the land suits it.
    return blurred(gk.smoothstep(0.2, 0.8, blurred(sampled(suits, land, _CELL), 4)), _BLEND)


def _map_of(grid: Grid) -> Map:
    return Map(grid, (0, 0), (_CELL, _CELL))
