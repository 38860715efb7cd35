"""Finding whether the air outside a refined shell reaches the hollow inside it."""

import math

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx
from voxolith_engine.kernels import kernel

from ._planes import fill_brick, planes_of, touched
from ._strays import dilate

# These turn into blades, leaves and tufts, which enclose nothing.
_OPEN_SUBSTANCES = ("grass", "leaf", "moss", "flower")
_DEPTH = 2  # native voxels: more than bumps and carving take off a surface
_MOST_PLACES = 1 << 26  # for bricks, in a model's box
_ALL = ~np.uint64(0)


def leaks(model: vx.SparseModel, native: vx.Model, k: float) -> bool:
    """Tell whether air joins the outside to a cell deep in the firm parts of `native`, which is `k` times coarser.

    The air is flooded from those cells outward, so a closed shell costs only its own hollow. None passes the floor.
    """
    # A layer of empty places lies round the box and over it, and stands for the outside.
    shape = tuple(-(-side // vx.BRICK) + margin for side, margin in zip(model.size, (2, 1, 2), strict=True))
    if math.prod(shape) > _MOST_PLACES:
        return False
    cells = np.floor((np.argwhere(_deep_voxels(native)) + 0.5 - native.anchor) * k + model.anchor).astype(np.int64)
    cells = cells[((cells >= 0) & (cells < model.size)).all(axis=1)] + (vx.BRICK, 0, vx.BRICK)
    if not len(cells):
        return False
    # Every empty place shares the last row, which is all air, and wholly reached once it is reached at all.
    air = np.vstack([~planes_of(model), np.full(vx.BRICK, _ALL)])
    reached = np.zeros_like(air)
    reached[-1] = _ALL
    rows = np.full(shape, len(air) - 1, np.int32)
    rows[tuple((model.coords + np.array([1, 0, 1])).T)] = np.arange(len(model.coords))

    places, (x, y, z) = np.ravel_multi_index(tuple((cells // vx.BRICK).T), shape), (cells % vx.BRICK).T
    row = rows.take(places)
    np.bitwise_or.at(reached, (row, x), air[row, x] & np.uint64(1) << (8 * y + z).astype(np.uint64))
    starts, waiting, is_waiting = np.unique(places), np.empty(rows.size, np.int64), np.zeros(rows.size, bool)
    waiting[: len(starts)], is_waiting[starts] = starts, True
    return _escapes(air, reached, rows, waiting, len(starts), is_waiting)


def _deep_voxels(native: vx.Model) -> NDArray[np.bool_]:
    is_firm = np.zeros(256, bool)
    is_firm[1 : len(native.roles) + 1] = [
        not (role.loose or role.substance in _OPEN_SUBSTANCES) for role in native.roles
    ]
    shallow = np.pad(~is_firm[native.to_dense()], 1, constant_values=True)
    for _ in range(_DEPTH):
        shallow = dilate(shallow)
    return ~shallow[1:-1, 1:-1, 1:-1]


@kernel
def _escapes(
    air: NDArray[np.uint64],
    reached: NDArray[np.uint64],
    rows: NDArray[np.int32],
    waiting: NDArray[np.int64],
    top: int,
    is_waiting: NDArray[np.bool_],
) -> bool:
    """Spread `reached` through `air` until it comes to the margin of `rows`, or can go no farther."""
    width, height, depth = rows.shape
    flat, empty, steps = rows.ravel(), len(air) - 1, (height * depth, depth, 1)
    while top:
        top -= 1
        place = waiting[top]
        x, y, z = place // steps[0], place // depth % height, place % depth
        if x == 0 or x == width - 1 or y == height - 1 or z == 0 or z == depth - 1:
            return True
        is_waiting[place] = flat[place] == empty  # which then never waits again
        fill_brick(air, reached, flat[place])
        for side in range(6):
            other = place + steps[side >> 1] * (2 * (side & 1) - 1)
            for plane in range(0 if side == 2 and y == 0 else 8):
                row = flat[other]
                gained = touched(reached, flat[place], side, plane) & air[row, plane]
                if row != empty:
                    gained &= ~reached[row, plane]
                    reached[row, plane] |= gained
                if gained and not is_waiting[other]:
                    is_waiting[other] = True
                    waiting[top] = other
                    top += 1
    return False
