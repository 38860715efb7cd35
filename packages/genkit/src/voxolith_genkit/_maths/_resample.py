"""Stretching a coarse lattice over a finer grid, one axis at a time."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voxolith_engine import Rng
from voxolith_engine.kernels import inline_kernel, kernel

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
    return rng.words((_BUMP_PERIOD,) * 3).view(np.int32).astype(np.float32) * np.float32(amplitude * _BUMP_GAIN / 2**31)


def bump_taps(positions: Floats) -> Taps:
    """Sample a bump lattice."""
    return spline_taps(positions, _BUMP_PERIOD, wrap=True)


def largest_bump(amplitude: float) -> float:
    """Give the most that a bump lattice can ever add."""
    return amplitude * _BUMP_GAIN


def add_resampled(
    out: Floats, lattice: Floats, sampling: Sampling, start: Cell = (0, 0, 0), *, keep: bool = True
) -> None:
    """Add to `out` the block of the stretched lattice that begins at `start`. Without `keep`, replace it."""
    y, z = sampling[1].first, sampling[2].first
    lines = np.empty((y[start[1] + out.shape[1] - 1] - y[start[1]] + 3, out.shape[2]), np.float32)
    window = np.empty(z[start[2] + out.shape[2] - 1] - z[start[2]] + 3, np.float32)
    planes = np.empty((3, *out.shape[1:]), np.float32)
    _add_resampled(
        out.reshape(len(out), -1), keep, lattice, sampling, start, window, lines, planes, planes.reshape(3, -1)
    )


@inline_kernel
def _stretch_plane(
    plane: Floats, source: Floats, sampling: Sampling, start: Cell, window: Floats, lines: Floats
) -> None:
    """Stretch one plane of the lattice along z, and then along y."""
    _, y, z = sampling
    first_y, first_z, firsts = y.first[start[1]], z.first[start[2]], z.first[start[2] :]
    before, here, after = z.weights[0][start[2] :], z.weights[1][start[2] :], z.weights[2][start[2] :]
    for b in range(len(lines)):
        for c in range(len(window)):
            window[c] = source[np.uint64(y.source[first_y + b]), np.uint64(z.source[np.uint64(first_z + c)])]
        for c in range(lines.shape[1]):
            tap, one = np.uint64(firsts[c] - first_z), np.uint64(1)
            lines[b, c] = before[c] * window[tap] + here[c] * window[tap + one] + after[c] * window[tap + one + one]
    for j in range(len(plane)):
        at = start[1] + j
        b, w0, w1, w2 = y.first[at] - first_y, y.weights[0, at], y.weights[1, at], y.weights[2, at]
        for c in range(plane.shape[1]):
            plane[j, c] = w0 * lines[b, c] + w1 * lines[b + 1, c] + w2 * lines[b + 2, c]


@kernel
def _add_resampled(
    out: Floats,
    keep: bool,
    lattice: Floats,
    sampling: Sampling,
    start: Cell,
    window: Floats,
    lines: Floats,
    planes: Floats,
    flat: Floats,
) -> None:
    # Only the three stretched planes in use are kept, and they take turns. `flat` is the same memory.
    x, stretched = sampling[0], 0
    for i in range(len(out)):
        at = start[0] + i
        a, w0, w1, w2 = x.first[at], x.weights[0, at], x.weights[1, at], x.weights[2, at]
        for plane in range(max(stretched, a), a + 3):
            _stretch_plane(planes[plane % 3], lattice[x.source[plane]], sampling, start, window, lines)
        stretched, first, second, third = a + 3, a % 3, (a + 1) % 3, (a + 2) % 3
        for c in range(out.shape[1]):
            value = w0 * flat[first, c] + w1 * flat[second, c] + w2 * flat[third, c]
            out[i, c] = out[i, c] + value if keep else value
