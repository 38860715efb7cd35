"""Teardown's `TDCZ` chunk: a model as one zlib stream, with a palette index for every cell and x fastest."""

import math
import zlib
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._checks import BadFileError, check_budget, times
from ._layout import MAX_VOXELS

_MAX_SIDE = 4096
_MAX_CELLS = 1 << 31
_CELLS_PER_PASS = 1 << 20
_STREAM_BYTES_PER_PASS = 1 << 16
_ROW = np.dtype((np.uint16, 4))


class Packed(NamedTuple):
    """A model that has not been inflated."""

    size: tuple[int, ...]
    stream: memoryview


def inflate(models: Sequence[Packed]) -> list[NDArray[Any]]:
    """Give each model's voxels as rows of x, y, z and index. No memory is taken until all are within the limits."""
    _check_boxes(models)
    counts, total = [0] * len(models), 0
    for place, model in enumerate(models):
        for _, cells in _cells(model):
            counts[place] += int(np.count_nonzero(cells))
            if total + counts[place] > MAX_VOXELS:
                raise BadFileError(f"its compressed models are over the limit of {MAX_VOXELS:,} voxels")
        total += counts[place]
    check_budget(total * _ROW.itemsize)
    return [_rows(model, count) for model, count in zip(models, counts, strict=True)]


def _check_boxes(models: Sequence[Packed]) -> None:
    for size, _ in models:
        if not all(0 <= side <= _MAX_SIDE for side in size):
            raise BadFileError(f"its compressed model of {times(size)} is over the limit of {_MAX_SIDE:,} a side")
    if (cells := sum(math.prod(model.size) for model in models)) > _MAX_CELLS:
        raise BadFileError(f"its compressed models have {cells:,} cells, over the limit of {_MAX_CELLS:,}")


def _rows(model: Packed, count: int) -> NDArray[Any]:
    rows, done = np.empty(count, _ROW), 0
    for first, cells in _cells(model):
        solid = np.flatnonzero(cells)
        z, y, x = np.unravel_index(solid + first, model.size[::-1])
        rows[done : done + len(solid)] = np.stack([x, y, z, cells[solid]], axis=1)
        done += len(solid)
    return rows


def _cells(model: Packed) -> Iterator[tuple[int, NDArray[np.uint8]]]:
    """Inflate a run of cells at a time, each with the number of its first. The game never ends its stream."""
    inflater, total = zlib.decompressobj(), math.prod(model.size)
    done = read = 0
    while done < total:
        data = inflater.unconsumed_tail
        if not data:
            data, read = bytes(model.stream[read : read + _STREAM_BYTES_PER_PASS]), read + _STREAM_BYTES_PER_PASS
        try:
            cells = inflater.decompress(data, min(total - done, _CELLS_PER_PASS))
        except zlib.error:
            raise BadFileError("its TDCZ chunk is damaged: it cannot be inflated") from None
        if not cells and (inflater.eof or not data):
            raise BadFileError("its TDCZ chunk is damaged: it holds less than it says")
        yield done, np.frombuffer(cells, np.uint8)
        done += len(cells)
