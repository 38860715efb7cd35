"""Paths to the ground through a grid's cells, by which a coarse model stays in one piece."""

import numpy as np
from numpy.typing import NDArray

from ._cells import Counts, Mask, neighbour_steps

# On the way to the ground, a cell that has to be added costs as much as this many that are kept anyway.
_COST_OF_FULLEST, _COST_OF_EMPTIEST = 8, 24


class GroundPaths:
    """The cheapest path from each cell down to the lowest layer, through cells that have a count.

    This is Dijkstra's search, taking all the cells at one distance together.
    """

    def __init__(self, counts: Counts, kept: Mask) -> None:
        added = _COST_OF_EMPTIEST - (_COST_OF_EMPTIEST - _COST_OF_FULLEST) * counts // max(int(counts.max()), 1)
        grid = np.pad(np.where(kept, 1, added) * (counts > 0), 1)
        self._costs, self._shape, steps = grid.ravel(), grid.shape, neighbour_steps(grid.shape)
        self._parents = np.full(grid.size, -1)
        self._waves: list[NDArray[np.intp]] = []
        self._waiting: dict[int, list[NDArray[np.intp]]] = {}

        cells = np.flatnonzero(self._costs)
        heights = np.unravel_index(cells, grid.shape)[1]
        ground = cells[heights == heights.min(initial=grid.shape[1])]
        self._reach(ground, ground, 0)
        while self._waiting:
            distance = min(self._waiting)
            cells = np.concatenate(self._waiting.pop(distance))
            self._waves.append(cells)
            self._reach((steps[:, None] + cells).ravel(), np.tile(cells, len(steps)), distance)

    def _reach(self, cells: NDArray[np.intp], sources: NDArray[np.intp], distance: int) -> None:
        is_new = (self._costs[cells] > 0) & (self._parents[cells] < 0)
        cells, first = np.unique(cells[is_new], return_index=True)
        self._parents[cells] = sources[is_new][first]
        for cost in np.unique(self._costs[cells]):
            self._waiting.setdefault(distance + int(cost), []).append(cells[self._costs[cells] == cost])

    def carry_down(self, ranks: Counts) -> Counts:
        """Raise each cell to the highest rank of those whose way it lies on. A cell with no way keeps its own."""
        carried = np.pad(ranks, 1).ravel()
        for cells in reversed(self._waves):
            np.maximum.at(carried, self._parents[cells], carried[cells])
        return carried.reshape(self._shape)[1:-1, 1:-1, 1:-1]

    def join(self, kept: Mask) -> Mask:
        """Add the cells on each kept cell's way."""
        joined: Mask = self.carry_down(kept.astype(np.int64)) > 0
        return joined
