"""The places that a layer tries: one at random in each square of a grid that is fixed to the world."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import voxolith_genkit as gk

from ._assets import Asset
from ._copies import Copies
from ._schema import Layer
from ._terrain import Terrain, patches
from ._tile import Floats, Tile

# Places are whole multiples of this, in metres. That makes sums exact, and so the same from any tile's corner.
_STEP = 1 / 64
_STAND_SIZE = 25  # metres
_STRAYS = 0.35  # the share of a stand that is of any species
_X, _Z, _SPECIES, _STRAY, _VARIANT, _TURN, _LUCK, _BLUR, _MASK = range(9)


class Candidates(NamedTuple):
    """Copies that may yet be turned down, each with a roll of the dice for its habitat and for the mask."""

    copies: Copies
    blur: Floats
    boldness: Floats


def candidates(layer: Layer, assets: Sequence[Asset], seed: int, terrain: Terrain, land: Tile) -> Candidates:
    """Give all that lie on some land. `assets` holds as many of each species, one species after another."""
    side = math.sqrt(100 / layer.density)
    spans = ((land.x, land.width), (land.z, land.depth))
    across, along = (slice(math.floor(low / side) - 1, math.ceil((low + size) / side) + 1) for low, size in spans)
    column, row = np.mgrid[across, along].reshape(2, -1)

    def roll(use: int) -> Floats:
        return gk.hash01(seed, use, column, row).astype(np.float64)

    x, z = (np.floor((cell + roll(use)) * side / _STEP) * _STEP for cell, use in ((column, _X), (row, _Z)))
    is_on_land = land.holds(x, z)
    column, row, x, z = column[is_on_land], row[is_on_land], x[is_on_land], z[is_on_land]
    kinds = len(layer.species)
    stands = np.where(roll(_STRAY) < _STRAYS, roll(_SPECIES), patches(seed, x, z, _STAND_SIZE, layer=1))
    choices = _one_of(kinds, stands) * (len(assets) // kinds) + _one_of(len(assets) // kinds, roll(_VARIANT))
    turns = _turns_downhill(terrain, x, z) if layer.faces_downhill else _one_of(4, roll(_TURN))
    return Candidates(Copies(assets, layer.floats, x, z, choices, turns, roll(_LUCK)), 2 * roll(_BLUR) - 1, roll(_MASK))


def _one_of(count: int, rolls: Floats) -> NDArray[np.int64]:
    return np.minimum((rolls * count).astype(np.int64), count - 1)


def _turns_downhill(terrain: Terrain, x: Floats, z: Floats) -> NDArray[np.int64]:
    """Turn each model's front, which looks along +z, the way that the land falls."""
    along_x, along_z = terrain.gradient(x, z)
    return np.argmax([-along_z, -along_x, along_z, along_x], axis=0)
