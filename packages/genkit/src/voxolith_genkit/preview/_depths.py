"""How far the rays of each small tile of a picture can go before they could meet a brick.

Most of a ray's steps would otherwise be through the empty space in front of the model, or beside it.
"""

import math

import numpy as np
from numpy.typing import NDArray

from voxolith_engine import BRICK, SparseModel
from voxolith_engine.kernels import kernel

from ._camera import Camera

TILE = 4  # pixels a side

_HALF_BRICK = BRICK / 2 + 0.01  # a little more, so that no rounding loses a brick's edge
_NEAREST = 1e-6  # voxels in front of the eye


def free_depths(model: SparseModel, camera: Camera, pixels: tuple[int, int]) -> NDArray[np.float64]:
    """Give the distance to the nearest brick for each tile, by row and column. It is infinite where there is none."""
    steps = np.array([camera.down, camera.across])
    to_tiles = steps / (steps * steps).sum(axis=1, keepdims=True) / TILE
    forward = np.cross(camera.across, camera.down)
    axes = np.vstack((to_tiles, forward / math.hypot(*forward)))
    middles, reach = axes @ (model.coords * BRICK + BRICK / 2 - camera.eye).T, np.abs(axes).sum(axis=1, keepdims=True)
    low, high = middles - reach * _HALF_BRICK, middles + reach * _HALF_BRICK
    if not camera.is_orthographic:
        _put_in_perspective(low, high, axes @ camera.top_left)
    tiles = -(-np.array([[pixels[1]], [pixels[0]]]) // TILE)
    first, after_last = np.clip([low[:2], high[:2] + 1], 0, tiles).astype(np.int32)
    depths = np.full(tiles[:, 0], math.inf)
    _keep_nearest(depths, first, after_last, np.maximum(low[2], 0))
    return depths


def _put_in_perspective(low: NDArray[np.float64], high: NDArray[np.float64], top_left: NDArray[np.float64]) -> None:
    """Divide boxes' sides by their depth, in place, at whichever end of each that makes it wider."""
    near, far = np.maximum(low[2], _NEAREST), np.maximum(high[2], _NEAREST)
    low[:2] = np.minimum(low[:2] / near, low[:2] / far) - top_left[:2, None]
    high[:2] = np.maximum(high[:2] / near, high[:2] / far) - top_left[:2, None]
    high[:2, high[2] < 0] = -math.inf  # behind the eye


@kernel
def _keep_nearest(
    depths: NDArray[np.float64], first: NDArray[np.int32], after_last: NDArray[np.int32], nearest: NDArray[np.float64]
) -> None:
    for brick in range(len(nearest)):
        for row in range(first[0, brick], after_last[0, brick]):
            for column in range(first[1, brick], after_last[1, brick]):
                depths[row, column] = min(depths[row, column], nearest[brick])
