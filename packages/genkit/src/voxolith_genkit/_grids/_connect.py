"""Which cells of a grid are joined by faces. It works on runs along z, so a solid mass costs only its surface."""

import numpy as np
from numpy.typing import NDArray

from voxolith_engine.kernels import inline_kernel, kernel

from ._scan import RUN_EDGES, Indices, Mask, scan


class Pieces:
    """The 6-connected pieces of the cells of a grid that are not 0."""

    def __init__(self, grid: NDArray[np.uint8] | Mask) -> None:
        self._shape, edges = grid.shape, scan(grid, RUN_EDGES)
        self._starts, self._ends = edges[::2].copy(), edges[1::2].copy()
        self._piece = np.arange(len(self._starts))
        _join_runs(self._starts, self._ends, self._shape[2], self._shape[1] * self._shape[2], self._piece)

    def reaching(self, seeds: Mask) -> Mask:
        """Mark the runs of every piece that holds one of the seeds."""
        cells = np.flatnonzero(seeds)
        before_end, before_start = np.searchsorted(cells, self._ends), np.searchsorted(cells, self._starts)
        return self._whole_pieces(before_end > before_start)

    def reaching_below(self, layer: int) -> Mask:
        """Mark the runs of every piece that has a cell with `y` under `layer`."""
        plane = self._shape[1] * self._shape[2]
        return self._whole_pieces(self._starts - self._starts // plane * plane < layer * self._shape[2])

    def mask(self, runs: Mask) -> Mask:
        """Give the cells of the marked runs."""
        edges = np.column_stack((self._starts[runs], self._ends[runs])).reshape(-1)
        lengths = np.diff(edges, prepend=0, append=np.prod(self._shape))
        return np.repeat(np.arange(len(lengths)) % 2 == 1, lengths).reshape(self._shape)

    def cells(self, runs: Mask) -> tuple[Indices, Indices, Indices]:
        """List the cells of the marked runs, which is quicker than a mask when they are few."""
        lengths = self._ends[runs] - self._starts[runs]
        flat = np.repeat(self._ends[runs] - np.cumsum(lengths), lengths) + np.arange(lengths.sum())
        x, y, z = np.unravel_index(flat, self._shape)
        return x, y, z

    def _whole_pieces(self, runs: Mask) -> Mask:
        is_chosen = np.zeros(len(runs), bool)
        is_chosen[self._piece[runs]] = True
        return is_chosen[self._piece]


def enclosed_cells(grid: NDArray[np.uint8] | Mask) -> tuple[Indices, Indices, Indices]:
    """List the empty cells that no path through faces joins to the space around the grid."""
    air = np.ones([side + 2 for side in grid.shape], bool)
    np.equal(grid, 0, out=air[1:-1, 1:-1, 1:-1])
    pieces = Pieces(air)
    x, y, z = pieces.cells(~pieces.reaching_below(1))
    return x - 1, y - 1, z - 1


@inline_kernel
def _root(parent: Indices, run: int) -> int:
    while parent[run] != run:
        parent[run] = parent[parent[run]]
        run = parent[run]
    return run


@kernel
def _join_runs(starts: Indices, ends: Indices, row: int, plane: int, parent: Indices) -> None:
    for shift in (row, plane):
        run = other = 0
        while other < len(starts):
            touches = (starts[other] < ends[run] + shift) & (starts[run] + shift < ends[other])
            # The last row of one plane is not beside the first row of the next.
            if touches and (shift == plane or np.uint32(starts[other]) % np.uint32(plane) >= row):
                first, second = _root(parent, run), _root(parent, other)
                parent[max(first, second)] = min(first, second)
            ends_first = ends[run] + shift < ends[other]
            run, other = run + ends_first, other + (not ends_first)
    for run in range(len(parent)):
        parent[run] = parent[parent[run]]
