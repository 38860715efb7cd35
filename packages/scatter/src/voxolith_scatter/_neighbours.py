"""Finding the points that lie near other points, in time that grows with their number and not its square."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray

from ._tile import Floats

_ROW = 1 << 32
_SMALLEST_CELL = 0.01  # metres
_POINTS_PER_PASS = 1 << 14

Indices = NDArray[np.intp]


def pairs_within(points: Floats, others: Floats, reach: float) -> Iterator[tuple[Indices, Indices, Floats]]:
    """Give, some at a time, the pairs that are nearer than `reach`: an index into each array, and their distance.

    The first two columns of each array are x and z.
    """
    if not (len(points) and len(others) and reach):
        return
    cell = max(reach, _SMALLEST_CELL)
    other_keys = _keys(others, cell)
    order = np.argsort(other_keys, kind="stable")
    keys, sorted_keys = _keys(points, cell), other_keys[order]
    for start, row in product(range(0, len(points), _POINTS_PER_PASS), (-_ROW, 0, _ROW)):
        middles = keys[start : start + _POINTS_PER_PASS] + row
        firsts = np.searchsorted(sorted_keys, middles - 1)
        counts = np.searchsorted(sorted_keys, middles + 1, side="right") - firsts
        mine = start + np.repeat(np.arange(len(middles)), counts)
        theirs = order[np.arange(counts.sum()) + np.repeat(firsts - counts.cumsum() + counts, counts)]
        distances = np.sqrt(np.square(points[mine, :2] - others[theirs, :2]).sum(axis=1))
        is_near = distances < reach
        yield mine[is_near], theirs[is_near], distances[is_near]


def overlaps(discs: Floats, others: Floats) -> Iterator[tuple[Indices, Indices]]:
    """Give the pairs of discs that overlap. Each is a row of x, z and radius."""
    for mine, theirs, distances in pairs_within(
        discs, others, discs[:, 2].max(initial=0) + others[:, 2].max(initial=0)
    ):
        is_overlap = distances < discs[mine, 2] + others[theirs, 2]
        yield mine[is_overlap], theirs[is_overlap]


def nearest_within(x: Floats, z: Floats, others: Floats, reach: float) -> tuple[Indices, Floats]:
    """Give the index of the nearest of some points to each place, and its distance, which is infinite past `reach`."""
    nearest, least = np.zeros(x.size, np.intp), np.full(x.size, np.inf)
    for mine, theirs, distances in pairs_within(np.stack([x.ravel(), z.ravel()], axis=1), others, reach):
        np.minimum.at(least, mine, distances)
        is_least = distances == least[mine]
        nearest[mine[is_least]] = theirs[is_least]
    return nearest.reshape(x.shape), least.reshape(x.shape)


def earliest_in_squares(points: Floats, onsets: Floats, reach: float) -> Indices:
    """Give the point with the least onset in each square of a grid, within which all are nearer than `reach`."""
    if reach < 2 * _SMALLEST_CELL:
        return np.arange(len(points))
    order = np.argsort(onsets, kind="stable")
    return order[np.unique(_keys(points[order], 0.7 * reach), return_index=True)[1]]


def _keys(points: Floats, cell: float) -> NDArray[np.int64]:
    x, z = np.floor(points[:, :2] / cell).astype(np.int64).T
    return x * _ROW + z
