"""Land in balance between uplift and rivers: the steady state of the stream power law, solved from coarse to fine.

Where a river drains an area A, the land climbs at uplift / sqrt(A), up to its angle of rest. The method is after
Braun and Willett (2013), and Tzathas and others (2024).
"""

import math

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx
import voxolith_genkit as gk

from .._schema import Ground, Landform
from .._tile import Floats, stream
from ._drainage import Drainage, drain
from ._grids import Grid, blurred, doubled, quantile, sampled
from ._layout import COARSEST, Layout

CELL = 2
"""The metres in a cell of the result."""

_ROUNDS = {COARSEST: 24, 16: 10, 8: 8, 4: 6, CELL: 3}  # by the size of a cell
_SETTLING = 0.4  # the share of the way to its balance that the land goes in a round
_FIRST_VIGOUR, _MOST_VIGOUR = 100.0, 20_000.0  # metres: uplift over erodibility, under the highest peaks
_CREEP = 500, 40  # square metres below which soil creeps and cuts no gully: on round hills, and on sharp ones
_PLAIN_REST = 0.16  # the steepest rise of a plain
_FIRST_BUMPS = 0.3  # of a cell's width: noise for new gullies to start in
_MOST_STRETCH = 1.15
_PLATEAU_ROLL = 0.02  # what is left of the hills above a plateau
_SILT_AREAS = 40_000, 500_000  # square metres that a river drains when it begins to leave silt, and leaves the most
_PLAIN_SLOPE = 0.006


def erode(layout: Layout, landform: Landform, ground: Ground, seed: int) -> tuple[Grid, Grid]:
    """Give the heights of the map and its margin, from 0 up, and the area that drains through each cell."""
    heights = ground.relief * sampled(layout.uplift, layout.land, COARSEST) + sampled(layout.rim, layout.land, COARSEST)
    vigour = _FIRST_VIGOUR
    for done, (cell, rounds) in enumerate(_ROUNDS.items()):
        vx.report_progress("eroding the land", done, len(_ROUNDS))
        level = _Level(layout, landform, ground, cell, stream(seed, cell))
        heights = (heights if cell == COARSEST else doubled(heights)) + level.bumps()
        for _ in range(rounds):
            balance = level.balance(drain(heights, level.seed), vigour)
            vigour = min(vigour * gk.clamp(level.shortfall(balance), 0.5, 2), _MOST_VIGOUR)
            heights = gk.mix(heights, balance, np.float32(_SETTLING))
            heights = gk.mix(heights, blurred(heights), np.float32(gk.mix(0.8, 0.25, ground.ridges)))
    drainage = drain(heights, level.seed)
    areas = drainage.areas(CELL, layout.inflow)
    heights = _with_flood_plains(drainage, areas, landform.flood_plain) * (level.uplift > 0)
    return level.at_relief(heights), areas


class _Level:
    """The forces on one grid."""

    def __init__(self, layout: Layout, landform: Landform, ground: Ground, cell: int, seed: int) -> None:
        self._layout, self._landform, self._ground, self._cell, self.seed = layout, landform, ground, cell, seed
        self.uplift = sampled(layout.uplift, layout.land, cell)
        self._rim = sampled(layout.rim, layout.land, cell)
        self._rim[1:-1, 1:-1] = 0
        angle = math.radians(landform.steepness)
        hardness = sampled(self._hardness, layout.land, cell)
        mountain = gk.smoothstep(0.03, 0.22, self.uplift) * hardness
        self._rest = gk.mix(_PLAIN_REST, gk.sin(angle) / gk.cos(angle), mountain).astype(np.float32)
        x, z = (layout.whole.x - layout.land.x) // cell, (layout.whole.z - layout.land.z) // cell
        self._map = np.s_[x : x + layout.whole.width // cell + 1, z : z + layout.whole.depth // cell + 1]

    def bumps(self) -> Grid:
        """Give noise as fine as the grid, on land only."""
        noise = sampled(
            lambda x, z: gk.Noise(self.seed).signed((x, z), 0.4 / self._cell), self._layout.land, self._cell
        )
        return noise * self._rest * (self.uplift > 0) * np.float32(_FIRST_BUMPS * self._cell)

    def balance(self, drainage: Drainage, vigour: float) -> Grid:
        """Give the heights at which these rivers would wear the land as fast as it rises."""
        creep = np.float32(gk.mix(*_CREEP, self._ground.ridges))
        slope = np.float32(vigour) * self.uplift / np.sqrt(drainage.areas(self._cell, self._layout.inflow) + creep)
        held = slope * self._rest / np.sqrt(slope * slope + self._rest * self._rest)
        return drainage.rise(self._rim, held * np.float32(self._cell))

    def shortfall(self, heights: Grid) -> float:
        """Give how many times higher the map should be."""
        low, high = self._span(heights)
        return self._ground.relief / max(high - low, 1e-3)

    def at_relief(self, heights: Grid) -> Grid:
        """Set the lowest place at 0 and the highest at the relief, as far as the angle of rest allows."""
        heights = (heights - np.float32(self._span(heights)[0])) * np.float32(
            min(self.shortfall(heights), _MOST_STRETCH)
        )
        top = np.float32(self._span(heights)[1])
        return (
            np.minimum(heights, top + (heights - top) * np.float32(_PLATEAU_ROLL))
            if self._landform.plateau
            else heights
        )

    def _span(self, heights: Grid) -> tuple[float, float]:
        return float(heights[self._map].min()), quantile(heights[self._map], 1 - self._landform.plateau)

    def _hardness(self, x: Floats, z: Floats) -> NDArray[np.floating]:
        """Let some rock stand steeper than the rest, or all ridges would be alike."""
        return 0.55 + 0.9 * gk.Noise(self._layout.rock_seed).fbm((x, z), 3 / self._ground.hill_size, octaves=3)


def _with_flood_plains(drainage: Drainage, areas: Grid, depth: float) -> Grid:
    """Raise the large rivers on silt, which spreads level until it meets the hillsides."""
    silt = np.float32(depth) * gk.smoothstep(*_SILT_AREAS, areas)
    heights = drainage.rise(drainage.filled + silt, np.full_like(areas, _PLAIN_SLOPE * CELL))
    # Beside each tributary the silt has a level of its own, and would meet the next in a step.
    is_plain = blurred((heights > drainage.filled).astype(np.float32), 4)
    return gk.mix(heights, blurred(heights, 12), gk.clamp(2 * is_plain))
