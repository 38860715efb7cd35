"""What only finer scales have room for: chips and scales on bare stone, and tufts on moss."""

from functools import cache

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng
from voxolith_engine.kernels import kernel
from voxolith_genkit import Floats

_SIDE = 48  # samples along a tile, which repeats. They are half a design unit apart.
_CHIPS, _BEDDED_CHIPS, _TUFTS = (4, 5, 4), (2, 16, 2), (12, 12, 12)  # along a tile's x, y and z
_CHIP_DEPTH, _CHIP_SLOPE, _TUFT_HEIGHT = 0.45, 0.5, 1.3  # design units
_USUAL_TUFT = 0.3  # the squared distance to a tuft's middle at which moss keeps its height
_NEAR = 1.5  # design units from the surface


def chip(distance: Floats, moss: Floats, depth: float, *, is_bedded: bool) -> None:
    """Roughen a field that has two samples to each cell of `moss`, the share of the cell that moss covers."""
    _roughen(distance, moss, _chips(_BEDDED_CHIPS if is_bedded else _CHIPS), np.float32(depth), _tufts())


@cache
def _chips(counts: tuple[int, int, int]) -> Floats:
    """Give each cell a flat face of its own, at its own depth and slope."""
    away, draws = _nearest_spots(counts, Rng(3))
    return (_CHIP_DEPTH * draws[0] + _CHIP_SLOPE * (away * draws[1:]).sum(axis=0)).astype(np.float32)


@cache
def _tufts() -> Floats:
    away, _ = _nearest_spots(_TUFTS, Rng(4))
    return (_TUFT_HEIGHT * ((away * away).sum(axis=0) - _USUAL_TUFT)).astype(np.float32)


def _nearest_spots(counts: tuple[int, int, int], rng: Rng) -> tuple[Floats, Floats]:
    """Scatter a spot in each cell. Give each sample's way to the nearest, and four signed draws of that spot's."""
    spots, draws = rng.random((3, *counts)), rng.uniform(-1, 1, (4, *counts))
    away, nearest = np.empty((3, _SIDE, _SIDE, _SIDE)), np.empty((_SIDE,) * 3, np.int64)
    _find_spots(away, nearest, spots)
    return away, draws.reshape(4, -1)[:, nearest]


@kernel
def _find_spots(away: Floats, nearest: gk.Indices, spots: Floats) -> None:
    _, across, up, deep = spots.shape
    for sample in range(_SIDE**3):
        x, y, z = sample // _SIDE**2, sample // _SIDE % _SIDE, sample % _SIDE
        u, v, w, least = x * across / _SIDE, y * up / _SIDE, z * deep / _SIDE, np.inf
        for near in range(27):
            i, j, k = int(u) + near // 9 - 1, int(v) + near // 3 % 3 - 1, int(w) + near % 3 - 1
            a, b, c = i % across, j % up, k % deep
            du, dv, dw = i + spots[0, a, b, c] - u, j + spots[1, a, b, c] - v, k + spots[2, a, b, c] - w
            if du * du + dv * dv + dw * dw < least:
                least, nearest[x, y, z] = du * du + dv * dv + dw * dw, (a * up + b) * deep + c
                away[0, x, y, z], away[1, x, y, z], away[2, x, y, z] = du, dv, dw


@kernel
def _roughen(distance: Floats, moss: Floats, chips: Floats, depth: np.float32, tufts: Floats) -> None:
    for x in range(distance.shape[0]):
        for y in range(distance.shape[1]):
            for z in range(distance.shape[2]):
                if abs(distance[x, y, z]) < _NEAR:
                    at, cover = (x % _SIDE, y % _SIDE, z % _SIDE), moss[x >> 1, y >> 1, z >> 1]
                    distance[x, y, z] += cover * tufts[at] + (1 - cover) * depth * chips[at]
