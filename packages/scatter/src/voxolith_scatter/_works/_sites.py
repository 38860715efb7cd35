"""Choosing a site, and levelling it."""

import math
import warnings

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx
import voxolith_genkit as gk

from .._land._grids import sampled, slopes
from .._land._land import Land
from .._schema import Site
from .._tile import Floats, Tile
from ._clearings import Clearings, beyond_plot
from ._earthworks import Reshaped

_CELL = 2  # metres
_SEARCH_SIDE, _ENDLESS_SEARCH = 1000, Tile(0, 0, 100, 100)
_DRY, _DRY_MARGIN, _WATER_WITHIN = 0.3, 4, 30  # metres above the water; round the site; and to be near water
_SLOPE_COST, _THIRST_COST = 10, 1  # beside 1 for lying at the edge of the search
_APRON = 1.5  # metres of level ground round a site, so that all of it is level between the points of the grid
_BANK_RUN, _NARROWEST_BANK, _WIDEST_BANK = 3.5, 4, 40  # metres for each metre of height, and in all
_ABOVE_WATER = 0.3  # metres


def plot_of(site: Site, land: Land, whole: Tile | None, taken: Clearings) -> Floats:
    """Give a site's middle, and half its size."""
    half = np.divide(site.size, 2)
    return np.array([*(site.at or _best_place(half, land, whole, taken)), *half])


def levelled(land: Reshaped, plot: Floats, taken: Clearings, scale: int) -> tuple[Reshaped, float]:
    """Cut and fill about equally, and bank into the land around. Give the level too, which is on top of a voxel."""
    low, high = np.floor(plot[:2] - plot[2:]).astype(int), np.ceil(plot[:2] + plot[2:]).astype(int)
    x, z = Tile(*low.tolist(), *(high - low).tolist()).corners()
    heights, water = land.height(x, z), land.surface(x, z)
    is_wet = _check_dry(~np.isnan(water), x, z)
    level = max(
        float(np.median(heights[~is_wet])), np.median(water[is_wet]) + _ABOVE_WATER if is_wet.any() else -np.inf
    )
    level = math.ceil(level * scale) / scale
    bank = gk.clamp(_BANK_RUN * float(np.abs(heights - level).max()), _NARROWEST_BANK, _WIDEST_BANK)

    def change(x: Floats, z: Floats, old: Floats) -> Floats:
        beyond = beyond_plot(plot, x, z)
        new = gk.mix(level, old, gk.smoothstep(_APRON, _APRON + bank, beyond))
        return np.where(taken.on_a_plot(x, z, _APRON) & (beyond > 0), old, new)

    return land.changed(np.stack([x.ravel(), z.ravel()], axis=1), _APRON + bank, change), level


def _check_dry(is_wet: NDArray[np.bool_], x: Floats, z: Floats) -> NDArray[np.bool_]:
    if is_wet.mean() > 0.5:
        raise vx.VoxolithError("Most of it lies under water. Move it, or leave out `at` to have a place chosen.")
    if is_wet.any():
        place = f"{x[is_wet][0]:.0f},{z[is_wet][0]:.0f}"
        warnings.warn(
            f"A site has water on it at {place}, and is levelled round that.", vx.VoxolithWarning, stacklevel=2
        )
    return is_wet


def _best_place(half: Floats, land: Land, whole: Tile | None, taken: Clearings) -> tuple[float, float]:
    """Search the middle of a world, or the first hectare of endless land, which is the same for every tile."""
    search = _ENDLESS_SEARCH.grown(max(math.ceil(half.max()) - 25, 0))
    if whole:
        middle = Tile(whole.width // 2, whole.depth // 2, 0, 0)
        search = middle.grown(_SEARCH_SIDE // 2).clipped(whole)
    x, z = (part[::_CELL, ::_CELL] for part in search.corners())
    is_wet = ~np.isnan(land.water(x, z)) & (land.altitude(x, z) < _DRY)
    is_unfit = is_wet | taken.on_a_plot(x, z, _DRY_MARGIN)
    is_unfit[[0, -1]] = is_unfit[:, [0, -1]] = True
    outward = np.square(2 * (x - search.x) / search.width - 1) + np.square(2 * (z - search.z) / search.depth - 1)
    costs = _SLOPE_COST * _around(slopes(sampled(land.height, search, _CELL), _CELL), half) + outward
    costs += _THIRST_COST * (_around(is_wet, half + _WATER_WITHIN) == 0)
    costs[_around(is_unfit, half + _DRY_MARGIN) > 0] = np.inf
    if np.isinf(costs).all():
        raise vx.VoxolithError("No dry place is large enough. Make it smaller, or give its place with `at`.")
    return float(x.flat[costs.argmin()]), float(z.flat[costs.argmin()])


def _around(grid: NDArray[np.generic], half: Floats) -> Floats:
    """Give the mean over a rectangle round each point."""
    sums = grid.astype(np.float64)
    for reach in np.ceil(half / _CELL).astype(int).tolist():
        running = np.cumsum(np.pad(sums, ((reach + 1, reach), (0, 0))), axis=0)
        sums = ((running[2 * reach + 1 :] - running[: -2 * reach - 1]) / (2 * reach + 1)).T
    return sums
