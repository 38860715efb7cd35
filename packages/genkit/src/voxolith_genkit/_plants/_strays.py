"""Keeping a fine plant within a voxel of its native model, which stands in for it at a distance."""

import numpy as np

from voxolith_engine import BRICK, DenseModel, SparseModel
from voxolith_engine.kernels import kernel

from .._bricks._slab import Bricks, Coords
from .._grids._scan import Indices, Mask


def without_strays(native: DenseModel, fine: SparseModel, k: float) -> SparseModel:
    """Trim what strays over one native voxel from the native model, as the tip of a petal or a leaflet may."""
    is_near = native.data != 0
    for axis in range(3):
        lines, is_near = np.moveaxis(is_near, axis, 0), is_near.copy()
        wider = np.moveaxis(is_near, axis, 0)
        wider[:-1] |= lines[1:]
        wider[1:] |= lines[:-1]
    cells = ((np.arange(max(fine.size) + BRICK) + 0.5) / k).astype(np.int64)
    x, y, z = (np.minimum(cells, side - 1) for side in native.size)
    is_kept = np.ones(len(fine.coords), bool)
    _trim(fine.coords, fine.bricks, is_near, (x, y, z), is_kept)
    if is_kept.all():
        return fine
    coords, bricks = fine.coords[is_kept], fine.bricks[is_kept]
    return SparseModel(fine.size, coords, bricks, fine.roles, fine.anchor, fine.voxels_per_metre)


@kernel
def _trim(
    coords: Coords, bricks: Bricks, is_near: Mask, cells: tuple[Indices, Indices, Indices], is_kept: Mask
) -> None:
    (xs, ys, zs), rows = cells, bricks.view(np.uint64)  # most rows of eight voxels are empty
    for i in range(len(coords)):
        x, y, z = coords[i, 0] * BRICK, coords[i, 1] * BRICK, coords[i, 2] * BRICK
        is_all_near = True
        for a in range(xs[x], xs[x + BRICK - 1] + 1):
            for b in range(ys[y], ys[y + BRICK - 1] + 1):
                for c in range(zs[z], zs[z + BRICK - 1] + 1):
                    is_all_near &= is_near[a, b, c]
        if is_all_near:
            continue
        left = False
        for a in range(BRICK):
            for b in range(BRICK):
                for c in range(BRICK * (rows[i, a, b, 0] != 0)):
                    bricks[i, a, b, c] *= is_near[xs[x + a], ys[y + b], zs[z + c]]
                left |= rows[i, a, b, 0] != 0
        is_kept[i] = left
