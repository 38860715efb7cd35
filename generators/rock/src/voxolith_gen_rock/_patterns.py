"""Patterns that repeat over a surface: the rosettes of lichen, the cushions of moss, and flakes of stone."""

from collections.abc import Callable
from functools import cache
from itertools import product

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng
from voxolith_engine.kernels import kernel
from voxolith_genkit import Floats

ROSETTE, DRAW, CUSHION = range(3)

_SIDE, _TEXELS_PER_UNIT = 256, 4  # a tile is 64 design units wide
_ROSETTES, _CUSHIONS, _PLATES = 11, 9, 8  # to a tile's side
_ROSETTE_SIZE, _CUSHION_SIZE = (0.45, 1.0), (0.6, 0.8)  # radii, over the spacing
_LATENESS = 0.35  # radii: some rosettes start later, so that a thin cover is a few of them and not many dots
_LOBES, _LOBE_DEPTH = 0.9, 0.1  # per design unit, and of a rosette's spacing


def patterns_at(points: gk.Points, normals: gk.Points, shift: float, zoom: float = 1.0, rows: int = 3) -> Floats:
    """Give up to three rows for points of a surface, on which the tile is laid from whichever axis it faces most.

    They are the distance to a rosette's middle, in its radii; a number from 0 to 1 for each rosette; and the
    height of the cushion, from 0 to 1. With `zoom`, they are that many times smaller.
    """
    values = np.empty((rows, len(points.x)), np.float32)
    _look_up(values, _tile(), points, normals, np.float32(shift * _SIDE), np.float32(zoom * _TEXELS_PER_UNIT))
    return values


def plates(rows: int, columns: int, width: float) -> Floats:
    """Give a sheet of flat plates, each at a height from -1 to 1, and about `width` cells wide."""
    u, v = (
        ((np.arange(count) + 0.5) / (width * _PLATES) * _SIDE).astype(np.int64) % _SIDE for count in (rows, columns)
    )
    return _plates().take(u, axis=0).take(v, axis=1)


@cache
def _plates() -> Floats:
    # Measured along the axes, plates have level, upright and diagonal edges, which voxels draw cleanly.
    draw = _nearest_spot(_PLATES, (1.0, 1.0), Rng(2), lambda x, y: np.abs(x) + np.abs(y))[1]
    return (2 * draw - 1).astype(np.float32)


@cache
def _tile() -> Floats:
    rng = Rng(1)
    distance, draw = _nearest_spot(_ROSETTES, _ROSETTE_SIZE, rng)
    units = np.arange(_SIDE) / _TEXELS_PER_UNIT
    lobes = gk.Noise(rng.bits()).signed((units[:, None], units[None, :]), _LOBES)
    dome, _ = _nearest_spot(_CUSHIONS, _CUSHION_SIZE, rng)
    cushions = np.maximum(1 - dome * dome, 0)
    rosettes = distance + _LOBE_DEPTH * lobes + _LATENESS * (draw * _ROSETTES % 1)
    return np.stack((rosettes, draw, cushions), axis=-1).astype(np.float32)


def _length(x: Floats, y: Floats) -> Floats:
    return np.sqrt(x * x + y * y)


def _nearest_spot(
    count: int, sizes: tuple[float, float], rng: Rng, measure: Callable[[Floats, Floats], Floats] = _length
) -> tuple[Floats, Floats]:
    """Scatter a spot in each of `count` by `count` cells. Give each texel's distance to one, and that one's draw."""
    spot_x, spot_y, size, draw = rng.random((4, count, count))
    places = (np.arange(_SIDE) + 0.5) * (count / _SIDE)
    cells = places.astype(np.int64)
    nearest, its_draw = np.full((_SIDE, _SIDE), np.inf), np.zeros((_SIDE, _SIDE))
    for step_x, step_y in product((-1, 0, 1), repeat=2):
        spots = np.ix_((cells + step_x) % count, (cells + step_y) % count)
        x, y = (cells + step_x - places)[:, None] + spot_x[spots], cells + step_y - places + spot_y[spots]
        distance = measure(x, y) / gk.mix(*sizes, size[spots])
        nearest, its_draw = np.minimum(distance, nearest), np.where(distance < nearest, draw[spots], its_draw)
    return nearest, its_draw


@kernel
def _look_up(
    values: Floats, tile: Floats, points: gk.Points, normals: gk.Points, shift: np.float32, scale: np.float32
) -> None:
    last = _SIDE - 1
    for i in range(values.shape[1]):
        facing_x, facing_y, facing_z = abs(normals.x[i]), abs(normals.y[i]), abs(normals.z[i])
        u = (points.y[i] if facing_x > max(facing_y, facing_z) else points.x[i]) * scale + shift
        v = (points.y[i] if facing_z >= max(facing_x, facing_y) else points.z[i]) * scale - shift
        low_u, low_v = np.floor(u), np.floor(v)
        part_u, part_v = u - low_u, v - low_v
        u0, v0 = np.uint64(int(low_u) & last), np.uint64(int(low_v) & last)
        u1, v1 = np.uint64(int(low_u) + 1 & last), np.uint64(int(low_v) + 1 & last)
        for row in range(len(values)):
            near = tile[u0, v0, row] + (tile[u0, v1, row] - tile[u0, v0, row]) * part_v
            far = tile[u1, v0, row] + (tile[u1, v1, row] - tile[u1, v0, row]) * part_v
            values[row, i] = near + (far - near) * part_u
