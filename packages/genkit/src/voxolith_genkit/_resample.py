"""Stretching a coarse lattice over a finer grid, one axis at a time, so that the inner loop is a plain row."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voxolith_engine import Rng
from voxolith_engine.kernels import kernel

from ._vectors import Floats

Cell = tuple[int, int, int]

_BUMP_PERIOD = 23  # lattice points; a prime, so that two layers of bumps do not repeat together
_BUMP_GAIN = 1.8  # the spline averages its taps, and this brings the result back to about -1..1


class Taps(NamedTuple):
    """How one axis is sampled: output `i` blends `source[first[i] + tap]` by `weights[tap, i]`, for three taps."""

    first: NDArray[np.int64]
    weights: Floats
    source: NDArray[np.int64]


Sampling = tuple[Taps, Taps, Taps]


def spline_taps(positions: Floats, side: int, *, wrap: bool = False) -> Taps:
    """Sample at rising `positions`, where lattice point `i` lies at `i`. Past its ends it wraps, or stays level.

    The quadratic B-spline keeps planes flat and, unlike linear blending, leaves no crease at lattice points.
    """
    nearest = np.floor(positions + 0.5)
    t, first = positions - nearest, nearest.astype(np.int64)
    weights = np.array([(0.5 - t) * (0.5 - t) / 2, 0.75 - t * t, (0.5 + t) * (0.5 + t) / 2], np.float32)
    source = np.arange(first[0] - 1, first[-1] + 2)
    return Taps(first - first[0], weights, source % side if wrap else np.minimum(np.maximum(source, 0), side - 1))


def bump_lattice(rng: Rng, amplitude: float) -> Floats:
    """Draw a lattice that, wrapped and stretched, is noise from about `-amplitude` to `amplitude`."""
    return (rng.uniform(-1, 1, (_BUMP_PERIOD,) * 3) * (amplitude * _BUMP_GAIN)).astype(np.float32)


def bump_taps(positions: Floats) -> Taps:
    """Sample a bump lattice."""
    return spline_taps(positions, _BUMP_PERIOD, wrap=True)


def largest_bump(amplitude: float) -> float:
    """Give the most that a bump lattice can ever add."""
    return amplitude * _BUMP_GAIN


def add_resampled(out: Floats, lattice: Floats, sampling: Sampling, start: Cell = (0, 0, 0)) -> None:
    """Add to `out` the block of the stretched lattice that begins at the output position `start`."""
    spans = [
        taps.first[low + side - 1] - taps.first[low] + 3
        for taps, low, side in zip(sampling, start, out.shape, strict=True)
    ]
    _add_resampled(out, lattice, sampling, start, np.empty((spans[0] + 1, spans[1], out.shape[2]), np.float32))


@kernel
def _add_resampled(out: Floats, lattice: Floats, sampling: Sampling, start: Cell, planes: Floats) -> None:
    x, y, z = sampling
    first_x, first_y, spare = x.first[start[0]], y.first[start[1]], planes.shape[0] - 1
    for a in range(spare):
        for b in range(planes.shape[1]):
            line = lattice[x.source[first_x + a], y.source[first_y + b]]
            for c in range(out.shape[2]):
                at = np.uint64(start[2] + c)
                tap = np.uint64(z.first[at])
                planes[a, b, c] = (
                    z.weights[0, at] * line[np.uint64(z.source[tap])]
                    + z.weights[1, at] * line[np.uint64(z.source[tap + np.uint64(1)])]
                    + z.weights[2, at] * line[np.uint64(z.source[tap + np.uint64(2)])]
                )
    plane = planes[spare]
    for i in range(out.shape[0]):
        at_x = start[0] + i
        a, w0, w1, w2 = x.first[at_x] - first_x, x.weights[0, at_x], x.weights[1, at_x], x.weights[2, at_x]
        for b in range(planes.shape[1]):
            for c in range(out.shape[2]):
                plane[b, c] = w0 * planes[a, b, c] + w1 * planes[a + 1, b, c] + w2 * planes[a + 2, b, c]
        for j in range(out.shape[1]):
            at_y = start[1] + j
            b, w0, w1, w2 = y.first[at_y] - first_y, y.weights[0, at_y], y.weights[1, at_y], y.weights[2, at_y]
            for c in range(out.shape[2]):
                out[i, j, c] += w0 * plane[b, c] + w1 * plane[b + 1, c] + w2 * plane[b + 2, c]
