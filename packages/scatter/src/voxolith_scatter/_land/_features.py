"""What rivers alone do not make: the basins of lakes, ledges, crags and coasts."""

import numpy as np

import voxolith_genkit as gk

from .._patches import patches
from .._schema import Ground, Landform
from .._tile import Floats, stream
from ._erosion import CELL
from ._grids import Grid, blurred, doubled, slopes, strips
from ._layout import Layout

_CLIFFS, _DIP, _CRAGS, _ROUGHNESS, _EXPOSURE, _JOINTS = range(6)  # layers of noise
_LAKE_AREAS = 6_000  # square metres that must drain through a place for a lake to lie there
_LAKE_DEPTH, _LAKE_RIM = 0.12, 0.5  # of the radius; in metres
_BASIN_REACH, _LAKE_WARP = 2.6, 2.2  # radii
_CLIFF_SIZE, _DIP_SIZE, _CRAG_SIZE = 75, 45, 17  # metres
_CRAG_HEIGHT = 2.2  # metres, on a slope of one in one
_ROUGH_SIZE, _ROUGH_HEIGHT = 3.1, 0.12  # metres. Without it, the voxels' steps look like a map's contours.
_BLOCK_SIZES, _JOG = (11, 4.3), 0.2  # metres between joints; how far a block stands out, as a rise over a bed's
_TABLE_STEP = 0.25  # metres
_BENCH = 0.42  # the slope of the land between two cliffs, over what it would have had
_HEADLAND_SIZE, _BEACH_WIDTH, _SEA_DEPTH = 190, 40, 9  # metres
_SEA_CLIFF = 0.14  # of the relief
_SHELF_SLOPE = 0.09


def dig_basins(heights: Grid, areas: Grid, layout: Layout, landform: Landform, seed: int) -> None:
    """Scoop hollows, in place, across streams where the land is gentle. The streams will fill them."""
    count = round(landform.lakes * layout.whole.width * layout.whole.depth / 1e6)
    cells = np.argwhere((areas > _LAKE_AREAS) & (heights > 2 * _LAKE_RIM))
    x, z = (cells * CELL + layout.land[:2]).T.astype(np.float64)
    steepness = blurred(slopes(heights[::4, ::4], 4 * CELL), 6)[tuple(cells.T // 4)]
    # Chance goes by squares of land. By cells, the flattest place of all would always win.
    merit = gk.hash01(seed, x // landform.lake_size, z // landform.lake_size) - 2 * steepness
    merit[~layout.whole.grown(-int(landform.lake_size)).holds(x, z)] = -np.inf
    for number in range(count):
        if not (merit > -np.inf).any():
            return
        best = int(merit.argmax())
        radius = landform.lake_size / 2 * gk.mix(1.2, 0.55, number / count)
        _dig(heights, cells[best], radius, stream(seed, number))
        merit[np.square(x - x[best]) + np.square(z - z[best]) < np.square(2 * _BASIN_REACH * radius)] = -np.inf


def _dig(heights: Grid, middle: Floats, radius: float, seed: int) -> None:
    reach = int((_BASIN_REACH + _LAKE_WARP) * radius / CELL)
    part = tuple(
        slice(max(at - reach, 0), min(at + reach, side)) for at, side in zip(middle, heights.shape, strict=True)
    )
    x, z = (np.mgrid[part] - middle[:, None, None]) * (CELL / radius)
    dx, dz = (_LAKE_WARP * (gk.Noise(seed).fbm((x, z), 0.7, layer=layer) - 0.5) for layer in (0, 1))
    level, out = float(heights[tuple(middle)]), np.sqrt(np.square(x + dx) + np.square(z + dz))
    bowl = level + _LAKE_RIM - (_LAKE_RIM + _LAKE_DEPTH * radius) * gk.smoothstep(1.15, 0.2, out)
    heights[part] = gk.mix(heights[part], bowl, gk.smoothstep(_BASIN_REACH, 1.1, out))


def in_detail(coarse: Grid, layout: Layout, landform: Landform, ground: Ground, seed: int) -> Grid:
    """Give the heights at every metre."""
    heights, steepness = doubled(coarse), doubled(blurred(slopes(coarse, CELL), 6))
    noise, beds = gk.Noise(seed), _Beds(ground, seed)
    for rows, x, z in strips(layout.land, 1):
        part, steep = heights[rows].astype(np.float64), gk.smoothstep(0.25, 0.6, steepness[rows])
        part += _CRAG_HEIGHT * steep * (2 * noise.fbm((x, z), 1 / _CRAG_SIZE, layer=_CRAGS) - 1)
        if ground.ledges and landform.cliffs:
            part = gk.mix(part, beds.stepped(part, x, z, steep), beds.bareness(part, x, z, steep, landform.cliffs))
        if landform.form == "island":
            part = _with_coast(part, layout.inland(x, z), x, z, landform.cliffs, ground.relief, seed)
        heights[rows] = part + _ROUGH_HEIGHT * noise.signed((x, z), 1 / _ROUGH_SIZE, layer=_ROUGHNESS)
    return heights


class _Beds:
    """Beds of rock, of which the hard ones stand as cliffs over slopes of their own rubble."""

    def __init__(self, ground: Ground, seed: int) -> None:
        self._seed, self._noise, self._thickness = seed, gk.Noise(seed), max(ground.ledges, 2 * _TABLE_STEP)
        self._low, self._high = -2 * self._thickness, 2 * (ground.relief + self._thickness)
        heights = np.arange(self._low, self._high + _TABLE_STEP, _TABLE_STEP)
        numbers = np.arange(2 * (self._high - self._low) // self._thickness + 4)
        tops = self._low + np.cumsum(self._thickness * (0.5 + gk.hash01(seed, numbers))) - 2 * self._thickness
        bed = np.searchsorted(tops, heights, side="right")
        below, depth = tops[bed - 1], tops[bed] - tops[bed - 1]
        up = (heights - below) / depth
        self._stairs = below + depth * (0.4 * gk.smoothstep(0.36, 0.41, up) + 0.6 * gk.smoothstep(0.56, 0.63, up))
        self._high = float(heights[-1])

    def bareness(self, heights: Floats, x: Floats, z: Floats, steep: Floats, share: float) -> Floats:
        """Give 1 where the beds show. Each comes and goes by itself, or the cliffs would look like contour lines."""
        frequency = 1 / _CLIFF_SIZE, 0.45 / self._thickness, 1 / _CLIFF_SIZE
        patchy = gk.smoothstep(0.19, 0.81, self._noise.fbm((x, heights, z), frequency, octaves=2, layer=_CLIFFS))
        return gk.mix(gk.smoothstep(0.5, 0.8, share), _within_share(patchy, share), steep)

    def stepped(self, heights: Floats, x: Floats, z: Floats, steep: Floats) -> Floats:
        """Break a slope into cliffs and benches. The beds dip a little, so that their edges wander."""
        dip = 0.6 * self._thickness * (self._noise.fbm((x, z), 1 / _DIP_SIZE, layer=_DIP) - 0.5) * steep
        stairs = gk.interp(heights + dip + self._jogs(x, z) * steep, self._stairs, self._low, self._high)
        return gk.mix(stairs - dip, heights, _BENCH)

    def _jogs(self, x: Floats, z: Floats) -> Floats:
        """Set the blocks between a cliff's joints forward or back, so that it has buttresses and clefts."""
        jogs, bend = np.zeros(x.shape), 0.8 * self._noise.signed((x, z), 1 / _CRAG_SIZE, layer=_JOINTS)
        for size in _BLOCK_SIZES:
            along, across = (0.8 * x + 0.6 * z) / size + bend, (0.8 * z - 0.6 * x) / size - bend
            jogs += (gk.hash01(self._seed, np.floor(along), np.floor(across)) - 0.5) * size / _BLOCK_SIZES[0]
        return _JOG * self._thickness * jogs


def _with_coast(
    heights: Floats, inland: Floats, x: Floats, z: Floats, cliffs: float, relief: float, seed: int
) -> Floats:
    """End the land in a cliff where the waves strike it, and elsewhere in a beach."""
    exposure = _within_share(patches(seed, x, z, _HEADLAND_SIZE, _EXPOSURE), cliffs, blur=0.2)
    beach = heights * gk.smoothstep(0, 2 * _BEACH_WIDTH, inland) + 2 * gk.clamp(inland / _BEACH_WIDTH)
    headland = _SEA_CLIFF * np.maximum(relief - heights, 0) * gk.smoothstep(0, 7, inland)
    land = gk.mix(beach, heights + headland, exposure)
    shelf = np.minimum(inland, 0) * _SHELF_SLOPE * (1 + 4 * exposure)
    return np.where(inland > 0, land, _SEA_DEPTH * shelf / (_SEA_DEPTH - shelf))


def _within_share(patchy: Floats, share: float, blur: float = 0.12) -> Floats:
    """Give 1 on some share of the land, fading to 0 on the rest."""
    edge = gk.mix(-blur, 1 + blur, share)
    return gk.smoothstep(edge + blur, edge - blur, patchy)
