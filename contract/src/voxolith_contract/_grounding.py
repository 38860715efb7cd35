"""How much of a model is joined to the ground, found brick by brick at one bit a cell."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx
from voxolith_engine.kernels import kernel

from ._planes import count_bits, fill_brick, planes_of, touched

# The bits of a plane's lowest 0, 1, ... 8 rows.
_LOWEST_ROWS = np.array([(1 << 8 * rows) - 1 for rows in range(vx.BRICK + 1)], np.uint64)


def count_grounded(model: vx.Model, layers: int, ignored: Sequence[int] = ()) -> tuple[int, int]:
    """Count the voxels that are 6-connected to the lowest `layers`, and all voxels.

    Voxels whose value is in `ignored` neither count nor connect.
    """
    sparse = model.to_sparse()
    solid = planes_of(sparse, ignored)
    ground_rows = np.clip(layers - sparse.coords[:, 1] * vx.BRICK, 0, vx.BRICK)
    reached = solid & _LOWEST_ROWS[ground_rows, None]
    is_waiting = np.any(reached, axis=1)
    waiting = np.zeros(len(solid), np.int64)
    starts = np.flatnonzero(is_waiting)
    waiting[: len(starts)] = starts
    _flood(solid, reached, _neighbours(sparse), waiting, len(starts), is_waiting)
    return count_bits(reached.reshape(-1)), count_bits(solid.reshape(-1))


def brick_keys(model: vx.SparseModel) -> tuple[NDArray[np.int64], tuple[int, int, int]]:
    """Number each brick by its place, and give the step from a number to the next along each axis."""
    # A spare place ends each row, so that a step off one row never lands on the next.
    _, height, depth = (side // vx.BRICK + 2 for side in model.size)
    x, y, z = model.coords.T.astype(np.int64)
    return (x * height + y) * depth + z, (height * depth, depth, 1)


def _neighbours(model: vx.SparseModel) -> NDArray[np.int32]:
    """Index the bricks at -x, +x, -y, +y, -z and +z of each brick, with -1 for none."""
    keys, steps = brick_keys(model)
    order = np.argsort(keys)
    keys = keys[order]
    neighbours = np.full((len(keys), 6), -1, np.int32)
    for axis, step in enumerate(steps):
        places = np.minimum(np.searchsorted(keys, keys + step), len(keys) - 1)
        found = keys[places] == keys + step
        lower, upper = order[found], order[places[found]]
        neighbours[upper, 2 * axis], neighbours[lower, 2 * axis + 1] = lower, upper
    return neighbours


@kernel
def _flood(
    solid: NDArray[np.uint64],
    reached: NDArray[np.uint64],
    neighbours: NDArray[np.int32],
    waiting: NDArray[np.int64],
    top: int,
    is_waiting: NDArray[np.bool_],
) -> None:
    """Spread `reached` through `solid`. The stack `waiting` never overflows, as no brick is on it twice."""
    while top:
        top -= 1
        brick = waiting[top]
        is_waiting[brick] = False
        fill_brick(solid, reached, brick)
        for side in range(6):
            other = neighbours[brick, side]
            for x in range(8 if other >= 0 else 0):
                gained = touched(reached, brick, side, x) & solid[other, x] & ~reached[other, x]
                reached[other, x] |= gained
                if gained and not is_waiting[other]:
                    is_waiting[other] = True
                    waiting[top] = other
                    top += 1
