"""Finding the faces deep in a mass of leaves, which air touches but which can hardly be seen."""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx
from voxolith_engine.kernels import inline_kernel, kernel

from .._voxels._outside import Bits, Outside
from ._sheets import Faces

_RAYS = 16
"""How many rays leave each face. Half as many save 4% of an oak's triangles, and change over 1% of its pixels."""
_STEPS = 40
"""A ray that crosses this many voxels, or comes to a missing brick, has found room for an eye."""
_GOLDEN_TURN = math.pi * (3 - math.sqrt(5))
_ONE = np.uint64(1)


def faces_in_sight(model: vx.SparseModel, outside: Outside, side: int, may_hide: NDArray[np.bool_]) -> Faces:
    """Mark the open faces on one side. All count as seen, except some of those whose value `may_hide`."""
    faces = seen = outside.faces(side)
    if may_hide.any():
        seen = faces.copy()
        cells = model.bricks.reshape(-1, vx.BRICK**3).view()
        cells.flags.writeable = False  # a read-only model must not be a second signature to compile
        _drop_hidden(cells, outside.order, outside.neighbors, outside.solid, _rays_from(side), may_hide, seen)
    return Faces(faces, seen)


@cache
def _rays_from(side: int) -> NDArray[np.uint8]:
    """Give rays that fan out from a face, the most direct first, each as the sides through which it leaves voxels."""
    rays = np.empty((_RAYS, _STEPS), np.uint8)
    for ray in range(_RAYS):
        spread, turn = math.sqrt((ray + 0.5) / _RAYS), ray * _GOLDEN_TURN
        out = math.sqrt(1 - spread**2) * (1 if side % 2 else -1)
        # Rounded, so that every machine's sine gives the same steps.
        way = np.roll(np.round([out, spread * math.cos(turn), spread * math.sin(turn)], 6), side // 2)
        first = np.where(np.arange(3) == side // 2, 0, 0.5)
        times = (first[:, None] + np.arange(_STEPS)) / np.maximum(np.abs(way), 1e-6)[:, None]
        axes = np.argsort(times, axis=None, kind="stable")[:_STEPS] // _STEPS
        rays[ray] = 2 * axes + (way[axes] > 0)
    return rays


@inline_kernel
def _escapes(
    neighbors: NDArray[np.int32], solid: Bits, rays: NDArray[np.uint8], ray: int, brick: int, cell: int
) -> bool:
    for step in range(rays.shape[1]):
        side = rays[ray, step]
        shift, way = 6 - 3 * (side >> 1), 2 * (side & 1) - 1
        if cell >> shift & 7 == 7 * (side & 1):
            brick, cell = neighbors[brick, side], cell - way * (7 << shift)
            if brick >= len(solid):
                return True
        else:
            cell += way * (1 << shift)
        if solid[brick, cell >> 6] >> np.uint64(cell & 63) & _ONE:
            return False
    return True


@kernel
def _drop_hidden(
    cells: NDArray[np.uint8],
    order: NDArray[np.intp],
    neighbors: NDArray[np.int32],
    solid: Bits,
    rays: NDArray[np.uint8],
    may_hide: NDArray[np.bool_],
    faces: Bits,
) -> None:
    for brick in range(len(faces)):
        for cell in range(512):
            bit = _ONE << np.uint64(cell & 63)
            if faces[brick, cell >> 6] & bit and may_hide[cells[order[brick], cell]]:
                ray = 0
                while ray < len(rays) and not _escapes(neighbors, solid, rays, ray, brick, cell):
                    ray += 1
                if ray == len(rays):
                    faces[brick, cell >> 6] &= ~bit
