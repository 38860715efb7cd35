"""The rectangle of the endless world that is asked for."""

import zlib
from collections.abc import Sequence
from numbers import Real
from reprlib import repr as brief
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

Floats = NDArray[np.float64]

MAX_SIDE, MAX_SQUARE_METRES = 1000, 250_000
_FARTHEST = 20_000  # metres. Out there, an engine's 32-bit positions are still good to 2 mm.


class Tile(NamedTuple):
    """A rectangle of whole metres, which holds its low edges and not its high ones."""

    x: int
    z: int
    width: int
    depth: int

    def grown(self, margin: int) -> "Tile":
        """Add a margin on every side."""
        return Tile(self.x - margin, self.z - margin, self.width + 2 * margin, self.depth + 2 * margin)

    def holds(self, x: Floats, z: Floats) -> NDArray[np.bool_]:
        """Tell which points lie in it."""
        return (x >= self.x) & (x < self.x + self.width) & (z >= self.z) & (z < self.z + self.depth)

    def columns(self, scale: int) -> tuple[Floats, Floats]:
        """Give the middles of its columns of voxels, as two arrays `[x, z]`."""
        x, z = np.mgrid[self.x * scale : (self.x + self.width) * scale, self.z * scale : (self.z + self.depth) * scale]
        return (x + 0.5) / scale, (z + 0.5) / scale

    def chunks(self, side: int) -> "list[Tile]":
        """Cut it into squares, with smaller pieces along the high edges."""
        return [
            Tile(self.x + x, self.z + z, min(side, self.width - x), min(side, self.depth - z))
            for x in range(0, self.width, side)
            for z in range(0, self.depth, side)
        ]


def check_tile(origin: Sequence[float], area: Sequence[float]) -> Tile:
    """Refuse a rectangle that is not in whole metres, or is past the limits."""
    width, depth = _whole_pair("An area", area, 1, MAX_SIDE)
    if width * depth > MAX_SQUARE_METRES:
        raise vx.VoxolithError(
            f"An area of {width}x{depth} is over the limit of {MAX_SQUARE_METRES:,} square metres. "
            "Make it as several tiles, each with its own origin."
        )
    return Tile(*_whole_pair("An origin", origin, -_FARTHEST, _FARTHEST), width, depth)


def stream(seed: int, *names: object) -> int:
    """Give the seed for one use, which stays the same whatever else a scene gains or loses."""
    return zlib.crc32(repr((seed, *names)).encode()) % vx.MAX_SEED + 1


def _whole_pair(what: str, pair: Sequence[float], least: int, most: int) -> tuple[int, int]:
    def is_legal(part: float) -> bool:
        return isinstance(part, Real) and least <= part <= most and part == int(part)

    if not (isinstance(pair, Sequence) and len(pair) == 2 and all(map(is_legal, pair))):
        raise vx.VoxolithError(
            f"{what} is two whole numbers of metres, each from {least:,} to {most:,}, not {brief(pair)}."
        )
    return int(pair[0]), int(pair[1])
