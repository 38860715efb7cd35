"""A biome's own land, which is endless and has one height of water: hills from noise, or from a user's picture."""

from dataclasses import dataclass, replace

import numpy as np

import voxolith_genkit as gk

from .._maps import Map
from .._schema import Ground
from .._tile import Floats, Tile
from ._land import Land

_HILLS, _RIDGES, _STREAMS, _ROUGHNESS = range(4)  # layers of noise
# Nearly all of fractal noise lies between these.
_LOW_NOISE, _HIGH_NOISE = 0.2, 0.8
_STREAM_SPACING, _STREAM_BEND, _STREAM_SWING = 120, 32, 42  # metres
_ACROSS_STREAMS = (0.8, -0.6)
_STREAM_DEPTH, _LAKE_DEPTH = 0.8, 2.5  # metres
_BANK_SLOPE = 0.16
_CLIFF_SHARE = 0.3  # of the land between two ledges
_FINEST = 0.001  # metres. A lower ledge or a narrower stream could not be seen, and dividing by it would overflow.
_ROUGH_SIZE, _ROUGH_HEIGHT = 2.6, 0.18  # metres. Without it, the voxels' steps look like a map's contours.


@dataclass(frozen=True)
class Hills(Land):
    """The land that the keys of `[ground]` describe."""

    ground: Ground
    seed: int
    picture: Map | None
    """Heights in metres, which replace the noise."""

    def height(self, x: Floats, z: Floats) -> Floats:
        if self.picture:
            return self.picture.at(x, z)
        rough = _ROUGH_HEIGHT * gk.Noise(self.seed).signed((x, z), 1 / _ROUGH_SIZE, layer=_ROUGHNESS)
        heights, water = self._with_stream(self._with_ledges(self._hills(x, z)), x, z), self.ground.water
        return (heights if water is None else np.maximum(heights, water - _LAKE_DEPTH)) + rough

    def water(self, x: Floats, z: Floats) -> Floats:
        return np.full(np.shape(x), self.ground.water_level, np.float64)

    def altitude(self, x: Floats, z: Floats) -> Floats:
        return self.height(x, z) - (self.ground.water or 0)

    def crop(self, tile: Tile) -> "Hills":
        return replace(self, picture=self.picture and self.picture.crop(tile))

    def _hills(self, x: Floats, z: Floats) -> Floats:
        noise, frequency = gk.Noise(self.seed), 1 / self.ground.hill_size
        shape = (noise.fbm((x, z), frequency, octaves=3, layer=_HILLS) - _LOW_NOISE) / (_HIGH_NOISE - _LOW_NOISE)
        if self.ground.ridges:
            crests = 1 - 2 * np.abs(noise.signed((x, z), frequency, layer=_RIDGES))
            shape = gk.mix(shape, (crests + shape) / 2, self.ground.ridges)
        return self.ground.relief * shape.astype(np.float64)

    def _with_ledges(self, heights: Floats) -> Floats:
        if (ledge := self.ground.ledges) < _FINEST:
            return heights
        below = np.floor(heights / ledge)
        between = heights / ledge - below
        return ledge * (below + gk.mix(between, gk.smoothstep(1 - _CLIFF_SHARE, 1, between), 1 - _CLIFF_SHARE))

    def _with_stream(self, heights: Floats, x: Floats, z: Floats) -> Floats:
        """Cut valleys along parallel lines that noise bends. The contours of noise itself would close in rings."""
        if (water := self.ground.water) is None or (half_width := self.ground.stream_width / 2) < _FINEST:
            return heights
        noise = gk.Noise(self.seed).fbm((x, z), 1 / _STREAM_BEND, octaves=2, layer=_STREAMS)
        across = _ACROSS_STREAMS[0] * x + _ACROSS_STREAMS[1] * z + _STREAM_SWING * noise + self.seed % _STREAM_SPACING
        beyond_bank = np.abs(across % _STREAM_SPACING - _STREAM_SPACING / 2) - half_width
        above = heights - water
        rise = _BANK_SLOPE * np.maximum(beyond_bank, 0)
        side = np.maximum(above, 0) * rise / np.sqrt(above * above + rise * rise + 1e-9)
        return water + np.minimum(above, side + _STREAM_DEPTH * np.minimum(beyond_bank, 0) / half_width)
