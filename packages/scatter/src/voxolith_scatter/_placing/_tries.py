"""The places that a layer tries. They are fixed to the world, and a higher density only adds to them.

A square of 64 metres has one place. Halving its side makes four squares, of which three have none yet and get one,
and so on down. Each place has the density from which it is tried.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import voxolith_genkit as gk

from .._tile import Floats, Tile

# Places are whole multiples of a 64th of a metre. That makes sums exact, and so the same from any tile's corner.
STEPS_IN_METRE = 64
_WIDEST = 64 * STEPS_IN_METRE
_ONSET, _X, _Z, _FIRST_FREE = range(4)

Steps = NDArray[np.int64]


class Tries(NamedTuple):
    """Places, with dice of their own."""

    seed: int
    steps: Steps
    """Their x and their z, `[2, n]`."""
    onsets: Floats
    """The density from which each is tried. Of two that are too near, the earlier stays."""

    @property
    def places(self) -> Floats:
        """Their x and their z in metres, `[2, n]`."""
        return self.steps / STEPS_IN_METRE

    def where(self, kept: NDArray[np.bool_]) -> "Tries":
        """Keep some."""
        return Tries(self.seed, self.steps[:, kept], self.onsets[kept])

    def roll(self, use: int) -> Floats:
        """Give each a number from 0 to 1."""
        return gk.hash01(self.seed, _FIRST_FREE + use, *self.steps).astype(np.float64)


def tries_on(land: Tile, density: float, seed: int) -> Tries:
    """Give about `density` places on each 100 square metres."""
    tries, side, reached = Tries(seed, np.empty((2, 0), np.int64), np.empty(0)), _WIDEST, 0.0
    while reached < density:
        full = 100 * (STEPS_IN_METRE / side) ** 2
        squares = _empty_squares(land, side, tries.steps)
        onsets = reached + (full - reached) * gk.hash01(seed, side, _ONSET, *squares)
        squares, onsets = squares[:, onsets < density], onsets[onsets < density]
        inside = np.array([gk.hash01(seed, side, use, *squares) * side for use in (_X, _Z)], np.int64)
        tries = Tries(seed, np.hstack([tries.steps, squares * side + inside]), np.hstack([tries.onsets, onsets]))
        side, reached = side // 2, full
    return tries.where(land.holds(*tries.places))


def _empty_squares(land: Tile, side: int, taken: Steps) -> Steps:
    """Give the columns and the rows, `[2, n]`, of the squares that lie on some land and have no place yet."""
    low = np.array([[at * STEPS_IN_METRE // side] for at in land[:2]])
    high = np.array([[math.ceil((land[axis] + land[axis + 2]) * STEPS_IN_METRE / side)] for axis in (0, 1)])
    is_empty, squares = np.ones((high - low)[:, 0], bool), taken // side
    is_empty[tuple(squares[:, ((squares >= low) & (squares < high)).all(axis=0)] - low)] = False
    return np.array(np.nonzero(is_empty)) + low
