"""Finding the few filled cells of a large grid. It is packed into bits, and each row is read a word at a time."""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from voxolith_engine.kernels import inline_kernel, kernel

from .._maths._vectors import Roles

Indices = NDArray[np.int64]
Mask = NDArray[np.bool_]
_Words = NDArray[np.uint64]

FILLED, SURFACE, RUN_EDGES = range(3)

_STRIDE = 62  # cells that are read at once: with the one before them, they fit a signed word


def scan(grid: Roles | Mask, what: int) -> Indices:
    """List, as flat indices in rising order, the cells that are not 0, or only those of them with an open face.

    With `RUN_EDGES`, list in turn where each run of such cells along z starts, and the index after its end.
    """
    packed = np.packbits(grid, bitorder="little")
    packed.resize(8 * (grid.size // 64 + 2), refcheck=False)  # a read takes two words, even at the very end
    found = np.empty(min(2 * grid.size, grid.size // 16 + 200_000), np.int64)
    while (count := _scan(packed.view("<u8"), grid.shape, what, found)) > len(found):
        found = np.empty(count, np.int64)
    return found[:count]


@inline_kernel
def _cells(words: _Words, first: int, count: int) -> int:
    """Give a bit for each of `count` cells, but for no more than a stride. The lowest is the `first`."""
    word, shift = np.uint64(first >> 6), np.uint64(first & 63)
    # The second word moves in two steps, since a shift by 64 is not defined.
    bits = words[word] >> shift | words[word + np.uint64(1)] << np.uint64(1) << (np.uint64(63) - shift)
    return int(np.int64(bits)) & (1 << min(count, _STRIDE)) - 1


@inline_kernel
def _flanked(words: _Words, first: int, count: int, step: int) -> int:
    """Mark the cells that have a filled one both `step` cells before them and as many after."""
    return _cells(words, first - step, count) & _cells(words, first + step, count)


@kernel
def _scan(words: _Words, size: tuple[int, ...], what: int, found: Indices) -> int:
    (width, height, depth), count = size, 0
    for x in range(width):
        for y in range(height):
            can_bury, carry = (what == SURFACE) & (0 < x < width - 1) & (0 < y < height - 1), 0
            for z in range(0, depth + 1, _STRIDE):  # a run may end after the row's last cell
                first, left = (x * height + y) * depth + z, depth - z
                bits = _cells(words, first, left)
                before, carry = bits << 1 | carry, bits >> _STRIDE - 1
                if what == RUN_EDGES:
                    bits = (bits ^ before) & (1 << _STRIDE) - 1
                elif can_bury and bits:
                    around = _flanked(words, first, left, depth) & _flanked(words, first, left, height * depth)
                    bits &= ~(around & before & _cells(words, first + 1, left - 1))
                while bits:
                    if count < len(found):
                        found[np.uint64(count)] = first + trailing_zeros(bits)
                    bits, count = bits & bits - 1, count + 1
    return count
