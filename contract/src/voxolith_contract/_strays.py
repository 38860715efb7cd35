"""Finding the voxels of a refined model that lie away from its native design."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx
from voxolith_engine.kernels import kernel

from ._planes import rows_of


class Strays(NamedTuple):
    """How many voxels have strayed, and where one of them is."""

    total: int
    example: tuple[int, ...]


def find_strays(model: vx.SparseModel, native: vx.Model, k: int) -> Strays:
    """Find the voxels of a model, `k` times finer than `native`, that are over one native voxel from it.

    A voxel in the part of a brick that overhangs the model's box has strayed too.
    """
    example = np.zeros(3, np.int64)
    total = _count_strays(*rows_of(model), model.coords, dilate(native.to_dense() != 0), k, example)
    return Strays(total, tuple(example.tolist()))


def dilate(solid: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Mark the cells that are solid or have a solid one among their 26 neighbours."""
    near = solid.copy()
    for axis in range(solid.ndim):
        grown, before = np.moveaxis(near, axis, 0), np.moveaxis(near.copy(), axis, 0)
        grown[1:] |= before[:-1]
        grown[:-1] |= before[1:]
    return near


@kernel
def _count_strays(
    cells: NDArray[np.uint8],
    rows: NDArray[np.uint64],
    coords: NDArray[np.int32],
    near: NDArray[np.bool_],
    k: int,
    example: NDArray[np.int64],
) -> int:
    width, height, depth = near.shape
    total = 0
    for brick in range(len(rows)):
        for row in range(64):
            if not rows[brick, row]:
                continue
            x, y = coords[brick, 0] * 8 + (row >> 3), coords[brick, 1] * 8 + (row & 7)
            native_x, native_y = x // k, y // k
            for cell in range(8):
                z = coords[brick, 2] * 8 + cell
                if cells[brick, row, cell] and not (
                    native_x < width and native_y < height and z < depth * k and near[native_x, native_y, z // k]
                ):
                    example[0], example[1], example[2] = x, y, z
                    total += 1
    return total
