"""The tables that a group's mushrooms share: the dome's curve, waves round the rim, and the map of warts."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng
from voxolith_engine.kernels import kernel

from .params import MushroomParams

NORM_STEPS, ROUND_STEPS, MAP_SIDE = 512, 128, 96
MAP_REACH = 1.2
"""The map of warts runs this far each way, where the rim of an unrolled cap is at 1."""
BULGE, WAVE, HEM, PLEAT = range(4)
"""The rows of `Patterns.rounds`."""

_ROUNDNESS = 0.86  # a factor on `shape.exponent`: the dome is only the upper half of its superellipse
_CIRCLE = gk.direction(np.arange(ROUND_STEPS + 1) * (gk.TAU / ROUND_STEPS), gk.TAU / 4)
_ROUND_FREQUENCIES = np.array([1.1, 1.4, 3.2, 3.6])[:, None]  # bumps to a radian, for each row
_TEAR_FROM, _TEAR_DEPTH = 0.15, 2.2  # where the hem's noise passes the first, it is torn this much more steeply

_WART_WANDER, _WART_SIZES = 0.36, (0.32, 0.58)  # of the distance between warts
_CROWN_GAIN = 0.2  # how much larger warts are on the crown than at the rim
_ANGULARITY = 0.6  # from 0 for a disc to 1 for a square
_FARTHEST = 1.6  # radii of a wart


class Patterns(NamedTuple):
    """What kernels look up."""

    norms: gk.Floats
    """A superellipse's norm depends only on the ratio of its two sides, so this spares a power for each sample."""
    rounds: gk.Floats
    """Four noises from -1 to 1, once round a circle."""
    warts: gk.Floats
    """From 0 in the middle of a wart, falling with the distance from it."""


def make_patterns(params: MushroomParams, rng: Rng) -> Patterns:
    """Draw one group's patterns."""
    x, z = _CIRCLE[:, 0] * _ROUND_FREQUENCIES, _CIRCLE[:, 2] * _ROUND_FREQUENCIES
    rounds = gk.Noise(rng.bits()).signed((x, 7 * _ROUND_FREQUENCIES, z))
    rounds[HEM] += _TEAR_DEPTH * np.maximum(rounds[HEM] - _TEAR_FROM, 0)
    return Patterns(_norms(params.shape.exponent * _ROUNDNESS), rounds, _wart_map(params.form.warts, rng))


@lru_cache(maxsize=16)
def _norms(exponent: float) -> gk.Floats:
    share = np.arange(NORM_STEPS + 1) / NORM_STEPS
    return gk.power(gk.power(share, exponent) + gk.power(1 - share, exponent), 1 / exponent)


def _wart_map(count: int, rng: Rng) -> gk.Floats:
    """Scatter warts evenly over a disc, and map the nearness to them."""
    draws, order, spacing = rng.random((count, 4)), np.arange(count), math.sqrt(math.pi / count)
    out = np.sqrt((order + 0.4) / count)
    centres = gk.direction(order * gk.GOLDEN_ANGLE + draws[0, 0] * gk.TAU, gk.TAU / 4)[:, ::2] * out[:, None]
    centres += (draws[:, :2] - 0.5) * (_WART_WANDER * spacing)
    sizes = spacing * gk.mix(*_WART_SIZES, draws[:, 2]) * (1 + _CROWN_GAIN * (0.5 - out))
    nearness, per_unit = np.full((MAP_SIDE, MAP_SIDE), -_FARTHEST, np.float32), MAP_SIDE / (2 * MAP_REACH)
    sides = gk.direction(draws[:, 3] * gk.TAU, gk.TAU / 4)
    _mark_warts(nearness, (centres + MAP_REACH) * per_unit, sizes * per_unit, sides)
    return nearness


@kernel
def _mark_warts(nearness: gk.Floats, centres: gk.Floats, sizes: gk.Floats, sides: gk.Vectors) -> None:
    for wart in range(len(sizes)):
        u, v, reach, inverse = centres[wart, 0], centres[wart, 1], _FARTHEST * sizes[wart], 1 / sizes[wart]
        cosine, sine = sides[wart, 0] * inverse, sides[wart, 2] * inverse
        for i in range(max(int(u - reach), 0), min(int(u + reach) + 2, MAP_SIDE)):
            for j in range(max(int(v - reach), 0), min(int(v + reach) + 2, MAP_SIDE)):
                a, b = abs((i - u) * cosine + (j - v) * sine), abs((j - v) * cosine - (i - u) * sine)
                distance = (1 - _ANGULARITY) * math.sqrt(a * a + b * b) + _ANGULARITY * max(a, b)
                nearness[i, j] = max(nearness[i, j], -distance)
