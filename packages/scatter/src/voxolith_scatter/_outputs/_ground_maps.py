"""The ground as the maps that an engine draws it from."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx
from voxolith_formats import CROWN_CELL, FLOW_CELL, Ground

from .._contents import Contents
from .._land._grids import Grid, blurred, strips
from .._lines import evenly_spaced
from .._tile import Floats

_CANOPY, _FOOT = 0.42, 0.45  # the share of the sky that the middle of a crown hides, and a trunk or a bush
_HOLLOW, _HOLLOW_BLUR = 0.3, 6  # the same for each metre by which the land lies below its surroundings; passes
_LOWEST_FOOT, _COVER_FOOT = 0.7, 0.4  # the metres from which ground cover hides some too, and how much, against a bush
_MOWN = 0.42  # nearly a path, so that no tall grass grows through a floor
_LOWEST_CROWN = 2.5  # metres
_FULL_FLOW = 0.12  # the rise of a river's bed at which it runs fastest


def ground_maps(contents: Contents, *, has_surroundings: bool) -> Ground:
    """Map a tile's ground."""
    land, ground, painter = contents.faceted, contents.scene.ground, contents.painter
    heights, waters = land.heights.values, land.levels.values
    coats = [
        coat._replace(colors=_matched(coat.colors, contents), blooms=coat.blooms and _matched(coat.blooms, contents))
        for coat in painter.coats()
    ]
    (color,) = _matched([vx.rgb(ground.water_color)], contents)
    maps = Ground(heights, waters, _covers(contents), _flows(contents), _crowns(contents), coats, color, ground.scale)
    return replace(maps, beyond=_beyond(waters > heights)) if has_surroundings else maps


def _matched(colors: Sequence[vx.Color], contents: Contents) -> Sequence[vx.Color]:
    return list(map(tuple, vx.match_colors(colors, contents.palette).tolist())) if contents.palette else colors


def _covers(contents: Contents) -> NDArray[np.uint8]:
    tile, painter, shade = contents.tile, contents.painter, contents.shade(contents.tile)
    covers, hidden = np.zeros((tile.width + 1, tile.depth + 1, 4), np.uint8), _hidden_sky(contents)
    for rows, x, z in strips(tile, 1):
        vx.report_progress("mapping the ground", rows.start, len(covers))
        sky = (1 - hidden[rows]) * (1 - _CANOPY * shade.at(x, z)) if contents.scene.occlusion else np.ones_like(x)
        path = np.maximum(0.5 - painter.beyond_paths(x, z) / 4, _MOWN * contents.terrain.clearings.is_built_on(x, z, 1))
        covers[rows, :, 0], covers[rows, :, 3] = painter.coats_at(x, z, shade), _biomes(contents, x, z)
        covers[rows, :, 1], covers[rows, :, 2] = np.rint(np.clip(path, 0, 1) * 255), np.rint(sky * 63) * 4
    return covers


def _hidden_sky(contents: Contents) -> Grid:
    """Give the share of the sky that is hidden by the land itself, and by what stands on it."""
    tile, heights = contents.tile, contents.faceted.heights.values
    feet = np.zeros(heights.shape, np.float32)
    for stand in contents.stands():
        if (is_upright := stand.asset.kind != "cover") or stand.asset.height >= _LOWEST_FOOT:
            points = tuple(np.rint(stand.instances.points() - tile[:2]).astype(np.intp).T)
            feet[points] = np.maximum(feet[points], 1 if is_upright else _COVER_FOOT)
    hollows = _HOLLOW * np.clip(blurred(heights, _HOLLOW_BLUR) - heights, 0, 1)
    return np.minimum(hollows + _FOOT * np.minimum(4 * blurred(feet), 1), _FOOT)


def _biomes(contents: Contents, x: Floats, z: Floats) -> NDArray[np.intp] | int:
    """Give the number of the biome that has the largest share of each place."""
    sums = [shares.at(x, z) for shares in contents.terrain.biomes.values()]
    return np.diff(sums, axis=0, prepend=0).argmax(axis=0) if sums else 0


def _flows(contents: Contents) -> NDArray[np.uint8]:
    tile = contents.tile
    sums = np.zeros((3, *(math.ceil(side / FLOW_CELL) + 1 for side in tile[2:])), np.float32)
    for river in contents.terrain.land.rivers():
        points = evenly_spaced(river, 1)[0]
        steps, is_on = np.diff(points, axis=0), tile.holds(points[1:, 0], points[1:, 2])
        speeds = 0.4 + 0.6 * np.minimum(-steps[:, 1:2] / _FULL_FLOW, 1)
        x, z = np.rint((points[1:, ::2][is_on] - tile[:2]) / FLOW_CELL).astype(np.intp).T
        np.add.at(sums.transpose(1, 2, 0), (x, z), np.insert(steps[:, ::2] * speeds, 2, 1, axis=1)[is_on])
    along_x, along_z, weights = (blurred(grid, 2) for grid in sums)
    return np.rint(128 + 127 * np.stack([along_x, along_z], axis=2) / (weights[..., None] + 0.05)).astype(np.uint8)


def _crowns(contents: Contents) -> NDArray[np.uint8]:
    """Map all that is tall as domes, which cast the far shadows and show in water."""
    tile = contents.tile
    tops = np.zeros([math.ceil(side / CROWN_CELL) + 1 for side in tile[2:]], np.uint8)
    for stand in contents.stands():
        if (asset := stand.asset).height >= _LOWEST_CROWN:
            radius = (asset.crown or asset.radius) / CROWN_CELL + 0.5
            offsets = np.argwhere(np.ones((2 * int(radius) + 1,) * 2)) - int(radius)
            dome = 4 * asset.height * np.sqrt(np.maximum(1 - np.square(offsets / radius).sum(axis=1), 0))
            middles = np.rint((stand.instances.points() - tile[:2]) / CROWN_CELL).astype(np.intp)
            for offset, top in zip(offsets, np.minimum(dome, 255).astype(np.uint8), strict=True):
                cells = tuple(np.clip(middles + offset, 0, np.subtract(tops.shape, 1)).T)
                tops[cells] = np.maximum(tops[cells], top)
    return tops


def _beyond(is_wet: NDArray[np.bool_]) -> Literal["mirror", "sea"]:
    return "sea" if is_wet[[0, -1]].all() and is_wet[:, [0, -1]].all() else "mirror"
