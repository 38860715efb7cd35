"""Sorting a prop's copies into batches, which an engine draws with one call each and swaps as a whole.

A batch holds about as many triangles at any level, so a coarse one covers the land of several finer ones. It
gives way to those when the camera comes near. Few, light copies stay one batch however far apart they are.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

# Fewer would cost more draw calls, and more would draw more that is behind the camera or too fine for its distance.
_TRIANGLES_IN_BATCH = 48_000


class Batch(NamedTuple):
    """Some copies at one level, and the batches that take its place from close by."""

    level: int
    copies: NDArray[np.intp]
    finer: "list[Batch]"


def batches_of(positions: NDArray[np.float64], triangles: Sequence[int]) -> list[Batch]:
    """Give the coarsest batches. `triangles` counts those of one copy at each level, from the finest."""

    def at_level(copies: NDArray[np.intp], level: int) -> Iterator[Batch]:
        for group in _split(positions, copies, max(_TRIANGLES_IN_BATCH // triangles[level], 1)):
            yield Batch(level, group, list(at_level(group, level - 1)) if level else [])

    return list(at_level(np.arange(len(positions)), len(triangles) - 1))


def _split(positions: NDArray[np.float64], copies: NDArray[np.intp], most: int) -> list[NDArray[np.intp]]:
    """Halve a group across its longest side until no piece has more than `most`."""
    if len(copies) <= most:
        return [copies]
    along = positions[copies, np.ptp(positions[copies], axis=0).argmax()]
    halves = np.array_split(copies[np.argsort(along, kind="stable")], 2)
    return [piece for half in halves for piece in _split(positions, half, most)]
