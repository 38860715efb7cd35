"""A binary heap of a grid's cells, for kernels. Ties go to the lower index, so the order is the same everywhere."""

import numpy as np
from numpy.typing import NDArray

from voxolith_engine.kernels import inline_kernel


@inline_kernel
def push(heap: NDArray[np.int64], size: int, bits: int, cell: int) -> None:
    """Add a cell to `size` others. `bits` are those of its value as a single float, which are made to sort."""
    key = np.int64(bits if bits >= 0 else bits ^ 0x7FFFFFFF) << 32 | cell
    while size and heap[size - 1 >> 1] > key:
        heap[size] = heap[size - 1 >> 1]
        size = size - 1 >> 1
    heap[size] = key


@inline_kernel
def pop(heap: NDArray[np.int64], size: int) -> int:
    """Take the lowest cell from a heap that has `size` others."""
    lowest, last, place = heap[0], heap[size], 0
    while 2 * place + 1 < size:
        child = 2 * place + 1 + (heap[2 * place + 2] < heap[2 * place + 1])
        if heap[child] >= last:
            break
        heap[place], place = heap[child], child
    heap[place] = last
    return lowest & 0xFFFFFFFF
