"""Finding bricks by their place, in memory that does not depend on the size of the model's box."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

KEY_BITS = 20
"""The bits of a key that each axis takes: ample for the longest side and a brick beyond it."""
BRICKS_PER_PASS = 4096
"""Passes over a model take this many bricks at a time, to keep temporary arrays small."""


def brick_keys(coords: NDArray[np.integer]) -> NDArray[np.int64]:
    """Pack places `[n, 3]`, each part from -1 up, into numbers that sort by x, then y, then z."""
    x, y, z = coords.T.astype(np.int64) + 1
    keys: NDArray[np.int64] = x << 2 * KEY_BITS | y << KEY_BITS | z
    return keys


def brick_coords(keys: NDArray[np.int64]) -> NDArray[np.int32]:
    """Unpack keys into places."""
    parts = keys[:, None] >> np.array([2 * KEY_BITS, KEY_BITS, 0]) & (1 << KEY_BITS) - 1
    return (parts - 1).astype(np.int32)


def bricks_in_order(model: vx.SparseModel) -> NDArray[np.intp]:
    """Give the numbers of the bricks that are not empty, sorted by key, so that a file never depends on their order."""
    used = np.flatnonzero(model.bricks.reshape(-1, vx.BRICK**3).view(np.uint64).any(axis=1))
    return used[np.argsort(brick_keys(model.coords[used]))]


def by_value(of_roles: Sequence[bool]) -> NDArray[np.bool_]:
    """Turn a fact about each role into a table that any voxel's value can index. It is false of empty voxels."""
    return np.pad(np.array(of_roles, np.bool_), (1, vx.MAX_ROLES - len(of_roles)))
