"""The rectangle of land that is asked for, and the seeds of what lies on it."""

import math
from collections.abc import Sequence
from numbers import Real
from reprlib import repr as brief
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

Floats = NDArray[np.float64]

MAX_SIDE = 4000  # metres
_BIOME_AREA = (100, 100)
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

    def holds(self, x: NDArray[np.floating], z: NDArray[np.floating]) -> NDArray[np.bool_]:
        """Tell which points lie in it."""
        return (x >= self.x) & (x < self.x + self.width) & (z >= self.z) & (z < self.z + self.depth)

    def clipped(self, other: "Tile") -> "Tile":
        """Keep what lies in another too."""
        x, z = max(self.x, other.x), max(self.z, other.z)
        ends = min(self.x + self.width, other.x + other.width), min(self.z + self.depth, other.z + other.depth)
        return Tile(x, z, max(ends[0] - x, 0), max(ends[1] - z, 0))

    def corners(self) -> tuple[Floats, Floats]:
        """Give each whole metre from edge to edge, as two arrays `[x, z]`."""
        x, z = np.mgrid[self.x : self.x + self.width + 1, self.z : self.z + self.depth + 1].astype(np.float64)
        return x, z

    def count_columns(self, scale: float) -> tuple[int, int]:
        """Count its columns of voxels along x and along z."""
        x, z = (math.ceil((self[axis] + self[axis + 2]) * scale) - math.floor(self[axis] * scale) for axis in (0, 1))
        return x, z

    def columns(self, scale: float, rim: int = 0) -> tuple[Floats, Floats]:
        """Give the middles of its columns of voxels, and of a rim of others round them, as two arrays `[x, z]`."""
        x, z = (
            (math.floor(low * scale) + np.arange(-rim, count + rim) + 0.5) / scale
            for low, count in zip(self[:2], self.count_columns(scale), strict=True)
        )
        across, along = np.meshgrid(x, z, indexing="ij")
        return across, along

    def chunks(self, side: int) -> "list[Tile]":
        """Cut it into squares, with smaller pieces along the high edges."""
        return [
            Tile(self.x + x, self.z + z, min(side, self.width - x), min(side, self.depth - z))
            for x in range(0, self.width, side)
            for z in range(0, self.depth, side)
        ]


def check_tile(origin: Sequence[float], area: Sequence[float]) -> Tile:
    """Refuse a rectangle that is not in whole metres, or is past the limits."""
    return Tile(*whole_pair("An origin", origin, -_FARTHEST, _FARTHEST), *whole_pair("An area", area, 1, MAX_SIDE))


def window_on(whole: Tile | None, origin: Sequence[float], area: Sequence[float] | None) -> Tile:
    """Give the tile that is asked for on a world's map, or on endless land."""
    tile = check_tile(origin, _BIOME_AREA if area is None else area)
    if whole is None:
        return tile
    window = (tile._replace(width=MAX_SIDE, depth=MAX_SIDE) if area is None else tile).clipped(whole)
    if window[:2] != tile[:2] or not (window.width and window.depth) or (area is not None and window != tile):
        raise vx.VoxolithError(
            f"That tile does not lie within the world, which is {whole.width}x{whole.depth} m from 0,0. "
            "Choose another origin or area, or a larger map size."
        )
    return window


def stream(seed: int, *names: object) -> int:
    """Give the seed for one use, which stays the same whatever else a scene gains or loses."""
    return vx.Rng(seed).branch(repr(names)).state


def whole_pair(what: str, pair: Sequence[float], least: int, most: int) -> tuple[int, int]:
    """Refuse what is not two whole numbers of metres within some limits."""

    def is_legal(part: float) -> bool:
        return isinstance(part, Real) and least <= part <= most and part == int(part)

    if not (isinstance(pair, Sequence) and len(pair) == 2 and all(map(is_legal, pair))):
        raise vx.VoxolithError(
            f"{what} is two whole numbers of metres, each from {least:,} to {most:,}, not {brief(pair)}."
        )
    return int(pair[0]), int(pair[1])
