"""The lines that rivers take: traced through the drainage, smoothed, and swung into meanders where there is room."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import voxolith_genkit as gk

from .._lines import averaged, smoothed
from .._tile import Floats
from ._drainage import Cells
from ._grids import Grid

_NARROWEST = 1.8  # metres. A narrower stream could pass between the points of the grid.
_SHORTEST = 30  # metres
_SMOOTHING, _BROAD_SMOOTHING = 4, 18  # metres to either side
_WAVE_WIDTHS, _SHORTEST_WAVE = 9, 30  # a meander's length: in widths of its river, plus some metres
_SWING, _LOOP = 0.27, 0.3  # of a meander's length, to each side; and of that, back and forth
_HIGHEST_BANK = 1.0, 3.5  # metres above a river, between which land stops giving way to its bends
_FLATTEST, _STEEPEST = 0.03, 0.09  # the falls between which a river stops meandering
_JOINING = 25  # metres over which a tributary bends to meet its river


class Course(NamedTuple):
    """A line from a spring down to the edge. It is a river's own until it joins one that was traced earlier."""

    points: Floats
    """Rows of x and z, in cells, about a metre apart."""
    widths: Floats
    thalweg: Floats
    """The height of the valley's floor beside each point."""
    own: int
    """How many of the points come before it joins."""


class Network(NamedTuple):
    """The cells that have enough water for a stream."""

    receivers: dict[int, int]
    areas: dict[int, float]
    """The square metres that drain through each."""


def network_of(receivers: Cells, areas: Grid, is_stream: NDArray[np.bool_]) -> Network:
    """Keep only the streams of a drainage, which are a small part of it."""
    cells = np.flatnonzero(is_stream)
    keys = cells.tolist()
    return Network(
        dict(zip(keys, receivers[cells].tolist(), strict=True)),
        dict(zip(keys, areas.reshape(-1)[cells].tolist(), strict=True)),
    )


def courses(network: Network, surface: Grid, width: float, meander: float, seed: int) -> Iterator[Course]:
    """Give every river before its tributaries. `width` is that of one which drains a square kilometre."""
    onward: dict[int, tuple[Course, int]] = {}
    for cells in _branches(network):
        points = np.stack(np.divmod(cells, surface.shape[1]), axis=1).astype(np.float64)
        areas = np.array([network.areas[cell] for cell in cells])
        widths = averaged(np.maximum(width * np.sqrt(areas / 1e6), _NARROWEST), _BROAD_SMOOTHING)
        thalweg = surface.reshape(-1)[cells].astype(np.float64)
        course = Course(smoothed(points, _SMOOTHING), widths, thalweg, len(cells))
        course = _meandering(course, surface, meander, seed + cells[0] & 0xFFFFFFFF)
        if joined := onward.get(network.receivers[cells[-1]]):
            course = _joining(course, *joined)
        onward |= {cell: (course, place) for place, cell in enumerate(cells)}
        yield course


def heights_at(grid: Grid, points: Floats) -> Floats:
    """Read a grid at the points of it that are nearest to some others."""
    x, z = np.clip(np.rint(points), 0, np.subtract(grid.shape, 1)).astype(np.intp).T
    return grid[x, z].astype(np.float64)


def _branches(network: Network) -> Iterator[list[int]]:
    """Cut the tree into runs of cells, from a spring downward. At each fork the larger stream keeps the name."""
    donors, ends = defaultdict[int, list[int]](list), list[int]()
    for cell in sorted(network.areas, key=network.areas.__getitem__):
        receiver = network.receivers[cell]
        (donors[receiver] if receiver != cell and receiver in network.areas else ends).append(cell)
    while ends:
        cells, forks = [ends.pop()], []
        while above := donors.get(cells[-1]):
            cells.append(above[-1])
            forks += above[:-1]
        if len(cells) >= _SHORTEST:
            ends += forks[::-1]
            yield cells[::-1]


def _meandering(course: Course, surface: Grid, meander: float, seed: int) -> Course:
    axis, count = smoothed(course.points, _BROAD_SMOOTHING), len(course.points)
    along = np.gradient(axis, axis=0)
    steps = np.sqrt(np.square(along).sum(axis=1)) + 1e-9
    along /= steps[:, None]
    across, noise = along[:, ::-1] * (1, -1), gk.Noise(seed)
    waves = _WAVE_WIDTHS * course.widths + _SHORTEST_WAVE
    turns = np.cumsum(steps / waves)
    phases = gk.TAU * (turns + 0.45 * noise.signed((turns, 0 * turns), 0.8))
    swings = _SWING * waves * gk.smoothstep(0.05, 0.8, noise.value((turns, 0 * turns), 1.1, layer=1))
    offsets = swings[:, None] * (gk.sin(phases)[:, None] * across - _LOOP * gk.sin(2 * phases)[:, None] * along)
    banks = heights_at(surface, axis + offsets) - course.thalweg
    fall = -np.gradient(averaged(course.thalweg, _BROAD_SMOOTHING)) / steps
    room = gk.smoothstep(*_HIGHEST_BANK[::-1], np.abs(banks)) * gk.smoothstep(_STEEPEST, _FLATTEST, fall)
    from_ends = gk.clamp(np.minimum(np.arange(count), np.arange(count)[::-1]) / _JOINING)
    shares = meander * np.square(averaged(room, _BROAD_SMOOTHING)) * from_ends
    return course._replace(points=gk.mix(course.points, axis + offsets, shares[:, None]))


def _joining(course: Course, river: Course, place: int) -> Course:
    """Bend a tributary's end to where its river now runs, and go on along that."""
    nearness = gk.clamp(1 - np.arange(course.own)[::-1] / _JOINING)
    points = course.points + nearness[:, None] * (river.points[place] - course.points[-1])
    rest = np.s_[place + 1 :]
    widths = np.concatenate([course.widths, np.full(len(river.widths[rest]), course.widths[-1])])
    thalweg = np.concatenate([course.thalweg, river.thalweg[rest]])
    return Course(np.concatenate([points, river.points[rest]]), widths, thalweg, course.own)
