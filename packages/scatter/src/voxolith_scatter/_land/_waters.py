"""Finding the lakes and the rivers of any heights, and how far above them the rest of the land lies."""

import numpy as np

import voxolith_engine as vx
from voxolith_engine.kernels import kernel

from .._schema import Ground, Landform
from .._tile import Floats
from ._channels import Channels
from ._courses import Network, courses, network_of
from ._drainage import drain
from ._grids import Grid

_SMALLEST_LAKE = 250  # cubic metres. A smaller hollow stays dry.
_BELOW_BRIM = 0.15  # metres
_SHALLOWEST = 0.02  # metres
_LEAST_CLIMB = 0.03  # for each metre from the water, so that no shore is found far from it


def add_waters(
    heights: Grid, inflow: tuple[int, int] | None, landform: Landform, ground: Ground, seed: int
) -> tuple[Grid, list[Floats]]:
    """Carve rivers into heights a metre apart, in place. Give the water's level, NaN where dry, and the rivers.

    Every dry point lies higher than any water next to it, and every wet one lower than its own.
    """
    vx.report_progress("finding rivers")
    water, network = _lakes_and_streams(heights, inflow, landform, ground.water_level, seed)
    surface, channels = np.fmax(heights, water), Channels(heights, water)
    if ground.stream_width:
        for course in courses(network, surface, ground.stream_width, landform.meander, seed):
            channels.add(course, surface)
    channels.carve()
    return water, channels.rivers


def altitudes(heights: Grid, water: Grid) -> Grid:
    """Give the climb from the nearest water to each point. Under water it is negative."""
    climbs = heights - water
    if np.isnan(water).all():
        return heights.copy()
    np.nan_to_num(climbs, copy=False, nan=np.inf)
    for way in (1, -1, 1, -1):
        _spread(climbs, heights, water, way)
    return climbs


def _lakes_and_streams(
    heights: Grid, inflow: tuple[int, int] | None, landform: Landform, sea: float | None, seed: int
) -> tuple[Grid, Network]:
    drainage = drain(heights, seed, sea)
    is_sea = drainage.filled <= np.float32(-np.inf if sea is None else sea)
    areas = drainage.areas(1, inflow)
    is_stream = (areas >= landform.catchment * 10_000) & ~(is_sea & (drainage.filled - heights > 1))
    network = network_of(drainage.receivers, areas, is_stream)
    is_lake = drainage.pool(np.subtract(drainage.filled, heights, out=areas)) >= _SMALLEST_LAKE
    water = drainage.filled
    water[~is_sea] -= np.float32(_BELOW_BRIM)
    np.round(water, 2, out=water)
    water[~(is_lake | is_sea) | (water - heights < _SHALLOWEST)] = np.nan
    return water, network


@kernel
def _spread(climbs: Grid, heights: Grid, water: Grid, way: int) -> None:
    """Sweep the grid one way, and let each dry point take the least climb that leads to it from a neighbour."""
    width, depth = climbs.shape
    for row in range(width):
        for column in range(depth):
            x, z = (row, column) if way > 0 else (width - 1 - row, depth - 1 - column)
            for behind in range(4 * np.isnan(water[x, z])):
                dx, dz = (behind // 3 - 1) * way, (behind % 3 - 1) * way
                if 0 <= x + dx < width and 0 <= z + dz < depth:
                    rise = max(heights[x, z] - heights[x + dx, z + dz], _LEAST_CLIMB * (1.4 if dx * dz else 1.0))
                    climbs[x, z] = min(climbs[x, z], climbs[x + dx, z + dz] + rise)
