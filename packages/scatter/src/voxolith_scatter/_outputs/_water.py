"""The water as voxels."""

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx
import voxolith_genkit as gk

from .._terrain import Terrain
from .._tile import Floats, Tile

_WATER, _FOAM = 1, 2
_FOAM_ROLE = vx.Role("foam", "Foam", (0.9, 0.95, 0.96), material=vx.Material(roughness=0.6, opacity=0.92))
_CLEAR = vx.Material(roughness=0.15, opacity=0.72)
_FOAMING_FALL, _FOAM_SIZE = 0.9, 0.4  # the fall over a metre at which all is foam; the metres of a fleck
_PIECE_VOXELS = 256


def water_of(terrain: Terrain, tile: Tile, scale: float, color: str, *, is_sheet: bool) -> vx.Entity | None:
    """Draw a tile's water, if it has any: all of it, or only what shows. Its anchor is its corner, at height 0.

    It is one model, since the sides of pieces would show through it.
    """
    coords, bricks = [], []
    for piece in tile.chunks(round(max(_PIECE_VOXELS // scale // vx.BRICK, 1) * vx.BRICK)):
        if drawn := _piece_of(terrain, piece, scale, is_sheet=is_sheet):
            offset = np.array([(piece.x - tile.x) * scale, -drawn.anchor[1], (piece.z - tile.z) * scale]) // vx.BRICK
            coords.append(drawn.coords + offset.astype(np.int32))
            bricks.append(drawn.bricks)
    if not coords:
        return None
    places = np.concatenate(coords)
    lowest = int(places[:, 1].min())
    places[:, 1] -= lowest
    roles, size = [vx.Role("water", "Water", vx.rgb(color), material=_CLEAR), _FOAM_ROLE], tile.count_columns(scale)
    anchor = (tile.x * scale % 1, -lowest * vx.BRICK, tile.z * scale % 1)
    box = (size[0], (int(places[:, 1].max()) + 1) * vx.BRICK, size[1])
    model = vx.SparseModel(box, places, np.concatenate(bricks), roles, anchor, scale)
    return vx.Entity("water", "ground", model, {"minecraft": dict.fromkeys(("water", "foam"), "water[level=0]")})


def _piece_of(terrain: Terrain, piece: Tile, scale: float, *, is_sheet: bool) -> vx.SparseModel | None:
    x, z = piece.columns(scale, rim=1)
    ground, water = terrain.levels(x, z, scale)
    inner = np.s_[1:-1, 1:-1]
    if not (is_wet := (water > ground)[inner]).any():
        return None
    tops, bottoms = water[inner], ground[inner]
    if is_sheet:  # at a fall, it reaches down to the next column
        beside = np.min([water[:-2, 1:-1], water[2:, 1:-1], water[1:-1, :-2], water[1:-1, 2:]], axis=0)
        bottoms = np.maximum(bottoms, np.minimum(tops - 1, beside - 1))
    floor = int(bottoms[is_wet].min()) // vx.BRICK * vx.BRICK
    heights = np.arange(floor, tops[is_wet].max())[:, None]
    vx.check_budget(tops.size * len(heights) / vx.BRICK**3)
    values = np.zeros(tops.shape, np.uint8)
    values[is_wet] = np.where(_is_foaming(terrain, x[inner][is_wet], z[inner][is_wet]), _FOAM, _WATER)
    data = ((heights >= bottoms[:, None, :]) & (heights < tops[:, None, :])) * values[:, None, :]
    return vx.DenseModel(data, (), (0, -floor, 0), scale).to_sparse()


def _is_foaming(terrain: Terrain, x: Floats, z: Floats) -> NDArray[np.bool_]:
    level = terrain.land.water
    fall = np.nan_to_num(np.abs(level(x + 0.5, z) - level(x - 0.5, z)) + np.abs(level(x, z + 0.5) - level(x, z - 0.5)))
    return fall > _FOAMING_FALL * (0.15 + 0.85 * gk.Noise(terrain.seed).value((x, z), 1 / _FOAM_SIZE, layer=1))
