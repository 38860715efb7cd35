"""The shape of the land. Everything here depends on the place alone, which is why tiles join."""

import numpy as np
from numpy.typing import NDArray

import voxolith_genkit as gk

from ._maps import read_map
from ._schema import Scene
from ._tile import Floats, Tile, stream

_HILLS, _RIDGES, _STREAMS, _GROVES, _ROUGHNESS = range(5)  # layers of noise
# Nearly all of fractal noise lies between these.
_LOW_NOISE, _HIGH_NOISE = 0.2, 0.8
_STREAM_SPACING, _STREAM_BEND, _STREAM_SWING = 120, 32, 42  # metres
_ACROSS_STREAMS = (0.8, -0.6)
_STREAM_DEPTH, _LAKE_DEPTH = 0.8, 2.5  # metres
_BANK_SLOPE = 0.16
_CLIFF_SHARE = 0.3  # of the land between two ledges
_ROUGH_SIZE, _ROUGH_HEIGHT = 2.6, 0.18  # metres. Without it, the voxels' steps look like a map's contours.


class Terrain:
    """Heights, water, groves and the mask, for a scene and a seed."""

    def __init__(self, scene: Scene, seed: int, tile: Tile) -> None:
        ground = self._ground = scene.ground
        self._is_level, self._grove_size = ground.kind != "terrain", scene.grove_size
        self._mask = None if scene.mask is None else read_map(scene.mask, "mask", tile, scene.map_size)
        picture = None if self._is_level else ground.height_map
        self._heights = None if picture is None else read_map(picture, "height map", tile, scene.map_size)
        self._seed = stream(seed, "terrain")
        self.water = None if self._is_level else ground.water
        """The height of the water's surface, if there is any."""

    def height(self, x: Floats, z: Floats) -> Floats:
        """Give the height of the smooth land, in metres."""
        if self._is_level:
            return np.zeros(np.shape(x))
        if self._heights:
            return self._ground.relief * self._heights.at(x, z)
        noise = gk.Noise(self._seed)
        rough = _ROUGH_HEIGHT * noise.signed((x, z), 1 / _ROUGH_SIZE, layer=_ROUGHNESS)
        heights = self._with_stream(self._with_ledges(self._hills(x, z)), x, z)
        return (heights if self.water is None else np.maximum(heights, self.water - _LAKE_DEPTH)) + rough

    def level(self, x: Floats, z: Floats, scale: int) -> NDArray[np.int64]:
        """Give the height, in voxels, of the top of the column that each point lies in."""
        middles = ((np.floor(part * scale) + 0.5) / scale for part in (x, z))
        return np.rint(self.height(*middles) * scale).astype(np.int64)

    def water_level(self, scale: int) -> int | None:
        """Give the height of the water in voxels."""
        return None if self.water is None else round(self.water * scale)

    def gradient(self, x: Floats, z: Floats) -> tuple[Floats, Floats]:
        """Give the rise over one metre, along x and along z."""
        return self.height(x + 0.5, z) - self.height(x - 0.5, z), self.height(x, z + 0.5) - self.height(x, z - 0.5)

    def grove(self, x: Floats, z: Floats) -> Floats:
        """Give 0 in the middle of a clearing, and 1 in the heart of a grove."""
        return patches(self._seed, x, z, self._grove_size, _GROVES)

    def freedom(self, x: Floats, z: Floats) -> Floats:
        """Give 0 where the mask keeps the land clear, and 1 where anything may grow."""
        return self._mask.at(x, z) if self._mask else np.ones(np.shape(x))

    def _hills(self, x: Floats, z: Floats) -> Floats:
        noise, frequency = gk.Noise(self._seed), 1 / self._ground.hill_size
        shape = (noise.fbm((x, z), frequency, octaves=3, layer=_HILLS) - _LOW_NOISE) / (_HIGH_NOISE - _LOW_NOISE)
        if self._ground.ridges:
            crests = 1 - 2 * np.abs(noise.signed((x, z), frequency, layer=_RIDGES))
            shape = gk.mix(shape, (crests + shape) / 2, self._ground.ridges)
        return self._ground.relief * shape.astype(np.float64)

    def _with_ledges(self, heights: Floats) -> Floats:
        if not (ledge := self._ground.ledges):
            return heights
        below = np.floor(heights / ledge)
        between = heights / ledge - below
        return ledge * (below + gk.mix(between, gk.smoothstep(1 - _CLIFF_SHARE, 1, between), 1 - _CLIFF_SHARE))

    def _with_stream(self, heights: Floats, x: Floats, z: Floats) -> Floats:
        """Cut valleys along parallel lines that noise bends. The contours of noise itself would close in rings."""
        if self.water is None or not (half_width := self._ground.stream_width / 2):
            return heights
        noise = gk.Noise(self._seed).fbm((x, z), 1 / _STREAM_BEND, octaves=2, layer=_STREAMS)
        across = _ACROSS_STREAMS[0] * x + _ACROSS_STREAMS[1] * z + _STREAM_SWING * noise + self._seed % _STREAM_SPACING
        beyond_bank = np.abs(across % _STREAM_SPACING - _STREAM_SPACING / 2) - half_width
        above = heights - self.water
        rise = _BANK_SLOPE * np.maximum(beyond_bank, 0)
        side = np.maximum(above, 0) * rise / np.sqrt(above * above + rise * rise + 1e-9)
        return self.water + np.minimum(above, side + _STREAM_DEPTH * np.minimum(beyond_bank, 0) / half_width)


def patches(seed: int, x: Floats, z: Floats, size: float, layer: int = 0) -> Floats:
    """Give noise whose values are spread about evenly from 0 to 1."""
    return gk.smoothstep(0.19, 0.81, gk.Noise(seed).fbm((x, z), 1 / size, octaves=2, layer=layer).astype(np.float64))
