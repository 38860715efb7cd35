"""Plank bridges and stepping stones, as voxels."""

import math
from itertools import product

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx
import voxolith_genkit as gk
from voxolith_formats import Hull

from .._lines import evenly_spaced
from .._neighbours import nearest_within
from .._terrain import Terrain
from .._tile import Floats, Tile
from ._paths import Crossing

_ROLES = (
    vx.Role("plank.light", "Light plank", vx.rgb("#a88455"), "wood"),
    vx.Role("plank.dark", "Dark plank", vx.rgb("#8f6d43"), "wood"),
    vx.Role("rail", "Rail", vx.rgb("#6a4d30"), "wood"),
    vx.Role("stone", "Stone", vx.rgb("#8d8b84"), "stone"),
)
_BLOCKS = {"plank.light": "spruce_planks", "plank.dark": "spruce_planks", "rail": "spruce_log", "stone": "cobblestone"}
_LIGHT, _DARK, _RAIL, _STONE = range(1, 5)
_PLANK_WIDTH, _DECK, _RAIL_HEIGHT, _TIMBER, _POST_SPACING = 0.375, 0.2, 1.0, 0.2, 2.0  # metres
_FINEST_STEP = 1 / 16  # metres
_RAILS_FROM = 4  # voxels per metre. Coarser rails would fill the bridge.
_STRIDE, _STONE_RADIUS, _STONE_TOP = 1.1, 0.45, 0.1  # metres
_SLAB_LENGTH = 1.0  # metres
_BOX_FACES = np.array([(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)])
_BOX_TRIANGLES = _BOX_FACES[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)

Spans = list[tuple[NDArray[np.bool_], Floats, Floats, NDArray[np.integer] | int]]
"""Which columns hold something, from which height in metres to which, and its value."""


def crossing_of(crossing: Crossing, terrain: Terrain, tile: Tile, scale: float) -> tuple[vx.Entity, Tile] | None:
    """Draw as much of a crossing as lies on a tile. Its anchor is the corner of the land that is given, at height 0."""
    low, high = np.floor(crossing.points[:, ::2].min(axis=0)), np.ceil(crossing.points[:, ::2].max(axis=0))
    land = Tile(*map(int, low), *map(int, high - low)).grown(math.ceil(crossing.width / 2) + 1).clipped(tile)
    if crossing.kind == "ford" or not (land.width and land.depth):
        return None
    x, z = land.columns(scale)
    ground = terrain.levels(x, z, scale).ground
    heights = np.arange(
        ground.min(), max(int(ground.max()), math.ceil((crossing.points[:, 1].max() + _RAIL_HEIGHT) * scale)) + 1
    )
    data, spans = (
        np.zeros((x.shape[0], len(heights), x.shape[1]), np.uint8),
        _bridge if crossing.kind == "bridge" else _stones,
    )
    for where, bottom, top, values in spans(crossing, x, z, scale):
        tops = np.rint(top * scale)[:, None]
        bottoms = np.maximum(np.minimum(np.rint(bottom * scale)[:, None], tops - 1), ground[:, None])
        is_solid = where[:, None] & (heights[:, None] >= bottoms) & (heights[:, None] < tops)
        np.copyto(data, np.broadcast_to(values, x.shape)[:, None], "unsafe", where=is_solid)
    model = vx.DenseModel(data, _ROLES, (land.x * scale % 1, -heights[0], land.z * scale % 1), scale)
    return vx.Entity(crossing.kind, "ground", model, {"minecraft": _BLOCKS}), land


def collider_of(crossing: Crossing, anchor: Floats) -> list[Hull]:
    """Give slabs to walk on, and a bridge's rails, in metres from an anchor."""
    line, half = evenly_spaced(crossing.points, _SLAB_LENGTH)[0] - anchor, crossing.width / 2
    along = np.gradient(line[:, ::2], axis=0)
    sideways = np.insert(along[:, ::-1] * (-1, 1), 1, 0, axis=1) / np.sqrt(np.square(along).sum(axis=1))[:, None]
    sections = [(-_STONE_RADIUS, _STONE_RADIUS, -_DECK, _STONE_TOP)]  # each from left to right, and from bottom to top
    if crossing.kind == "bridge":
        rails = [(left, left + _TIMBER, 0, _RAIL_HEIGHT) for left in (-half - _TIMBER, half)]
        sections = [(-half - _TIMBER, half + _TIMBER, -_DECK, 0), *rails]
    hulls = []
    for start, section in product(range(len(line) - 1), sections):
        ways = product((start, start + 1), section[2:], section[:2])
        corners = [line[end] + (0, up, 0) + side * sideways[end] for end, up, side in ways]
        hulls.append(Hull(np.array(corners, np.float32), _BOX_TRIANGLES))
    return hulls


def _bridge(crossing: Crossing, x: Floats, z: Floats, scale: float) -> Spans:
    line, half = evenly_spaced(crossing.points, _FINEST_STEP)[0], max(crossing.width / 2 + _TIMBER, 0.75 / scale)
    nearest, distances = nearest_within(x, z, line[:, ::2], half)
    deck, along = line[nearest, 1], nearest * _FINEST_STEP
    is_on = np.isfinite(distances) & (nearest > 0) & (nearest < len(line) - 1)
    is_edge = is_on & (distances > half - max(_TIMBER, 1.2 / scale)) & (scale >= _RAILS_FROM)
    spacing = len(line) * _FINEST_STEP / max(round(len(line) * _FINEST_STEP / _POST_SPACING), 1)
    is_post = is_edge & (np.abs((along + spacing / 2) % spacing - spacing / 2) < max(_TIMBER, 1 / scale))
    return [
        (is_on, deck - _DECK, deck, np.where(along // _PLANK_WIDTH % 2, _DARK, _LIGHT)),
        (is_edge, deck + _RAIL_HEIGHT - _TIMBER / 2, deck + _RAIL_HEIGHT, _RAIL),
        (is_post, deck - np.inf, deck + _RAIL_HEIGHT, _RAIL),
    ]


def _stones(crossing: Crossing, x: Floats, z: Floats, scale: float) -> Spans:
    stones = evenly_spaced(crossing.points, _STRIDE)[0]
    nearest, distances = nearest_within(x, z, stones[:, ::2], 2 * max(_STONE_RADIUS, 1 / scale))
    radii = np.maximum(_STONE_RADIUS * (0.75 + 0.5 * gk.Noise(1).value((x, z), 1 / _STONE_RADIUS)), 0.75 / scale)
    tops = stones[nearest, 1] + _STONE_TOP
    return [(distances < radii, tops - np.inf, tops, _STONE)]
