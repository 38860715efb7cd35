"""Where rain runs on a grid of heights. It leaves at the edges, after filling any hollow on its way."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from voxolith_engine.kernels import inline_kernel, kernel

from .._heap import pop, push
from ._grids import Grid

Cells = NDArray[np.int32]
"""Indices into a flattened grid."""

_UNSEEN = -1
_INFLOW = 700_000  # square metres
_DIAGONAL = 1.4142135623730951
_LEAST_PULL = 0.35  # of a slope. With all slopes at full weight, streams run straight along the grid's eight ways.


@dataclass(frozen=True)
class Drainage:
    """The tree of all the ways down."""

    filled: Grid
    """The heights, with each hollow filled to its brim."""
    receivers: Cells
    """The cell that each drains into. One at an edge has itself."""
    order: Cells
    """Every cell, each after its receiver."""

    def areas(self, cell: int, inflow: tuple[int, int] | None = None) -> Grid:
        """Give the square metres that drain through each cell. A river may come in some metres from the corner."""
        areas = np.full(self.filled.shape, cell * cell, np.float32)
        if inflow:
            areas[inflow[0] // cell, inflow[1] // cell] += _INFLOW
        _accumulate(areas.reshape(-1), self.receivers, self.order)
        return areas

    def rise(self, floor: Grid, climb: Grid) -> Grid:
        """Build heights from the edges inward. Each cell is `climb` above its receiver, and never under `floor`."""
        heights = floor.copy()
        _rise(heights.reshape(-1), climb.reshape(-1), self.receivers, self.order, floor.shape[1])
        return heights

    def pool(self, amounts: Grid) -> Grid:
        """Give each cell, in place, the sum over the filled hollow that it lies in."""
        _pool(amounts.reshape(-1), self.filled.reshape(-1), self.receivers, self.order)
        return amounts


def drain(heights: Grid, seed: int, sea: float | None = None) -> Drainage:
    """Flood a grid from its edges upward, as in Barnes's Priority-Flood. Each cell drains down its steepest side."""
    filled = heights.copy() if sea is None else np.maximum(heights, np.float32(sea))
    filled += np.float32(0)  # -0.0 becomes 0.0, which has the same place in the heap as in a comparison
    receivers, order = np.full(filled.size, _UNSEEN, np.int32), np.empty(filled.size, np.int32)
    flat = filled.reshape(-1)
    _flood(flat, flat.view(np.int32), receivers, order, np.empty(filled.size, np.int64), filled.shape[1], seed)
    return Drainage(filled, receivers, order)


@inline_kernel
def _pull(seed: int, cell: int, way: int) -> float:
    mixed = ((cell * 9 + way) * 0x2C1B3C6D + seed) & 0xFFFFFFFF
    mixed = ((mixed ^ mixed >> 15) * 0x297A2D39) & 0xFFFFFFFF
    return _LEAST_PULL + (1 - _LEAST_PULL) * (mixed >> 16) * 2.0**-16


@kernel
def _flood(
    filled: Grid, bits: Cells, receivers: Cells, order: Cells, heap: NDArray[np.int64], depth: int, seed: int
) -> None:
    width, size, end = len(filled) // depth, 0, 0
    for cell in range(len(filled)):
        if not (0 < cell // depth < width - 1 and 0 < cell % depth < depth - 1):
            receivers[cell] = cell
            push(heap, size, bits[cell], cell)
            size += 1
    for place in range(len(filled)):
        if place == end:  # else a hollow is being filled, for which the end of `order` is the queue
            size -= 1
            order[end], end = pop(heap, size), end + 1
        cell, steepest = order[place], 0.0
        x, z = cell // depth, cell % depth
        for way in range(9):
            dx, dz = way // 3 - 1, way % 3 - 1
            other = cell + dx * depth + dz
            if not (0 <= x + dx < width and 0 <= z + dz < depth):
                continue
            if receivers[other] != _UNSEEN:
                slope = (filled[cell] - filled[other]) * _pull(seed, cell, way) / (_DIAGONAL if dx * dz else 1.0)
                if slope > steepest and receivers[cell] != cell:
                    steepest, receivers[cell] = slope, other
            elif filled[other] <= filled[cell]:
                receivers[other], filled[other], order[end], end = cell, filled[cell], other, end + 1
            else:
                receivers[other] = cell
                push(heap, size, bits[other], other)
                size += 1


@kernel
def _accumulate(amounts: Grid, receivers: Cells, order: Cells) -> None:
    for place in range(len(order) - 1, -1, -1):
        cell = order[place]
        if receivers[cell] != cell:
            amounts[receivers[cell]] += amounts[cell]


@kernel
def _rise(heights: Grid, climb: Grid, receivers: Cells, order: Cells, depth: int) -> None:
    for cell in order:
        apart = abs(receivers[cell] - cell)
        if apart:
            step = 1.0 if apart == 1 or apart == depth else _DIAGONAL
            heights[cell] = max(heights[cell], heights[receivers[cell]] + climb[cell] * step)


@kernel
def _pool(amounts: Grid, filled: Grid, receivers: Cells, order: Cells) -> None:
    for place in range(len(order) - 1, -1, -1):
        cell = order[place]
        if receivers[cell] != cell and filled[receivers[cell]] == filled[cell]:
            amounts[receivers[cell]] += amounts[cell]
    for cell in order:
        if filled[receivers[cell]] == filled[cell]:
            amounts[cell] = amounts[receivers[cell]]
