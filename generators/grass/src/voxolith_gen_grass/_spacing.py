"""Keeping blades and heads clear of one another. On the native grid, two that lie side by side look like one slab."""

import numpy as np

import voxolith_genkit as gk
from voxolith_engine.kernels import kernel

_CLEARANCE, _REACH = 2.7, 2  # in design units, and in whole cells along an axis


def stand_clear(paths: gk.Vectors) -> gk.Indices:
    """Pick, in their order, the paths whose outer halves keep clear of all those picked before."""
    cells = np.floor(paths).astype(np.int64)
    cells -= cells.min(axis=(0, 1)) - _REACH
    is_clear = np.ones(len(paths), np.bool_)
    _claim_room(cells, np.zeros(cells.max(axis=(0, 1)) + _REACH + 1, np.bool_), is_clear)
    return np.flatnonzero(is_clear)


def apart_first(tips: gk.Vectors, room: float) -> gk.Indices:
    """Order some places so that those come first that have `room` from all before them, seen from above."""
    is_crowded = np.zeros(len(tips), np.bool_)
    _mark_crowded(tips, room, is_crowded)
    return np.argsort(is_crowded, kind="stable")


@kernel
def _mark_crowded(tips: gk.Vectors, room: float, is_crowded: gk.Mask) -> None:
    for first in range(len(tips)):
        for later in range(first + 1, 0 if is_crowded[first] else len(tips)):
            x, z = tips[later, 0] - tips[first, 0], tips[later, 2] - tips[first, 2]
            is_crowded[later] |= x * x + z * z < room * room


@kernel
def _claim_room(cells: gk.Indices, is_taken: gk.Mask, is_clear: gk.Mask) -> None:
    nodes = cells.shape[1]
    for path in range(len(cells)):
        for node in range(nodes // 2, nodes):  # nearer their feet, blades may touch
            is_clear[path] &= not is_taken[cells[path, node, 0], cells[path, node, 1], cells[path, node, 2]]
        for node in range(nodes * is_clear[path]):
            x, y, z = cells[path, node, 0], cells[path, node, 1], cells[path, node, 2]
            for i in range(-_REACH, _REACH + 1):
                for j in range(-_REACH, _REACH + 1):
                    for k in range(-_REACH, _REACH + 1):
                        is_taken[x + i, y + j, z + k] |= i * i + j * j + k * k < _CLEARANCE * _CLEARANCE
