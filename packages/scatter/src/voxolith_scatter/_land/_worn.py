"""A world's land, from its plan to its rivers. Importing this loads numba."""

import numpy as np

from .._maps import Map
from .._schema import Ground, Landform
from .._tile import Tile, stream
from ._erosion import erode
from ._features import dig_basins, in_detail
from ._grids import Grid, sampled
from ._land import Mapped
from ._layout import Layout
from ._waters import add_waters, altitudes


def worn_land(landform: Landform, ground: Ground, whole: Tile, seed: int, picture: Map | None) -> Mapped:
    """Make a world's land, or find the waters of a user's heights."""
    if picture:
        land, heights, inflow = whole, sampled(picture.at, whole, 1), None
    else:
        layout = Layout(landform, ground, whole, stream(seed, "layout"))
        land, heights, inflow = layout.land, _heights(layout, landform, ground, seed), layout.inflow
    water, rivers = add_waters(heights, inflow, landform, ground, stream(seed, "waters"))
    np.round(heights, 2, out=heights)
    tops, levels, climbs = (Map(grid, (land.x, land.z)) for grid in (heights, water, altitudes(heights, water)))
    return Mapped(tops, levels, climbs, [river + (land.x, 0, land.z) for river in rivers])


def _heights(layout: Layout, landform: Landform, ground: Ground, seed: int) -> Grid:
    heights, areas = erode(layout, landform, ground, stream(seed, "erosion"))
    dig_basins(heights, areas, layout, landform, stream(seed, "basins"))
    return in_detail(heights, layout, landform, ground, stream(seed, "detail"))
