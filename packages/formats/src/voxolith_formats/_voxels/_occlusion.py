"""Occlusion: voxels that see little of the sky, or that lie in a crease, get darker shades of their roles.

A shade is a role like any other, so every mesher takes it as it is.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

from ._bricks import BRICKS_PER_PASS, by_value

_MOST_SHADES = 7  # more would only make textures harder to compress
_DARKEST = (0.42, 0.46, 0.54)  # of red, green and blue: shade is lit by the sky, and so is cool
_SKY_CELLS, _MOST_CREASE_CELLS = 24, 1 << 22  # along the longest side; in all
_OPACITY = 30  # of full cells, over the longest side
_OPEN_SKY = 0.72  # the share of the sky at which a voxel has its full colour
_FLAT, _CREASE = 0.6, 1.2  # how full the space round a wall's voxel is; and the darkening for each share beyond that
_FOOT_HEIGHT, _FOOT = 0.22, 0.45  # of the model's height, or of two metres if that is less; the darkening at the ground

Grid = NDArray[np.float32]


def occluded(model: vx.Model) -> vx.Model:
    """Give a model in which each role is split into shades. One with over 127 roles has no room for any."""
    sparse = model.to_sparse()
    used = np.flatnonzero(list(sparse.role_counts().values())) + 1
    shades = min(vx.MAX_ROLES // max(len(used), 1), _MOST_SHADES)
    if shades < 2 or not len(used):
        return model
    firsts = np.zeros(vx.MAX_ROLES + 1, np.uint8)
    firsts[used] = 1 + shades * np.arange(len(used))
    is_plain = by_value([role.material is None for role in model.roles])
    light, bricks = _Light(sparse), np.zeros_like(sparse.bricks)
    for places, voxels in _voxels_of(sparse):
        values = sparse.bricks.ravel()[places]
        steps = np.minimum(light.darkness(voxels) * (shades - 1) + _dither(voxels), shades - 1).astype(np.uint8)
        bricks.ravel()[places] = firsts[values] + steps * is_plain[values]
    roles = [_shade_of(model.roles[value - 1], step, shades) for value in used for step in range(shades)]
    return vx.SparseModel(model.size, sparse.coords, bricks, roles, model.anchor, model.voxels_per_metre)


class _Light:
    """How much of the sky each part of a model sees, and how crowded it is."""

    def __init__(self, model: vx.SparseModel) -> None:
        self._sky_cell = math.ceil(max(model.size) / _SKY_CELLS)
        self._crease_cell = math.ceil((math.prod(model.size) / _MOST_CREASE_CELLS) ** (1 / 3))
        fullness = _fullness(model, self._sky_cell)
        room = 1.01 - fullness  # light is read from the air beside a voxel, not from the solid behind it
        sky = _sky(1 - np.minimum(fullness * np.float32(_OPACITY * self._sky_cell / max(model.size)), 1))
        self._sky = _blurred(sky * room) / _blurred(room)
        self._crowding = _blurred(_fullness(model, self._crease_cell))
        self._ground = model.anchor[1]
        self._foot = max(_FOOT_HEIGHT * min(model.size[1] - self._ground, 2 * model.voxels_per_metre), 1)

    def darkness(self, voxels: NDArray[np.intp]) -> NDArray[np.float64]:
        """Give 0 in full light, and 1 in none."""
        sky = np.minimum(_read(self._sky, voxels, self._sky_cell) / _OPEN_SKY, 1)
        crowding = self._crowding[tuple((voxels // self._crease_cell + 1).T)]
        foot = np.clip(1 - (voxels[:, 1] - self._ground) / self._foot, 0, 1)
        return 1 - sky * (1 - _CREASE * np.maximum(crowding - _FLAT, 0)) * (1 - _FOOT * foot)


def _voxels_of(model: vx.SparseModel) -> Iterator[tuple[NDArray[np.intp], NDArray[np.intp]]]:
    """Give, some at a time, each voxel's place among the bricks' values, and in the model."""
    step = BRICKS_PER_PASS // 4
    for start in range(0, len(model.bricks), step):
        places = np.flatnonzero(model.bricks[start : start + step]) + start * vx.BRICK**3
        bricks, *within = np.unravel_index(places, model.bricks.shape)
        yield places, (model.coords[bricks] * vx.BRICK + np.stack(within, axis=1)).astype(np.intp, copy=False)


def _fullness(model: vx.SparseModel, cell: int) -> Grid:
    """Give the share of each cell that is full, with a rim of empty ones. Glass counts as empty."""
    is_opaque = by_value([role.material is None or role.material.opacity == 1 for role in model.roles])
    counts = np.zeros([-(-side // cell) + 2 for side in model.size], np.float32)
    for places, voxels in _voxels_of(model):
        cells = voxels[is_opaque[model.bricks.ravel()[places]]] // cell + 1
        np.add.at(counts.ravel(), np.ravel_multi_index(tuple(cells.T), counts.shape), np.float32(1))
    return counts / np.float32(cell**3)


def _sky(clearness: Grid) -> Grid:
    """Average the light that reaches each cell from above, from eight ways half up, and from four on the level."""
    rising = [_passed(clearness, sideways) for sideways in product((-1, 0, 1), repeat=2)]
    level = []
    for axis, way in product((0, 2), (slice(None), slice(None, None, -1))):
        level.append(_passed(clearness.swapaxes(1, axis)[:, way], (0, 0))[:, way].swapaxes(1, axis))
    return sum(rising + level) / np.float32(len(rising + level))  # type: ignore[return-value]


def _passed(clearness: Grid, sideways: tuple[int, ...]) -> Grid:
    """Send light down through the layers, a cell to the side for each."""
    light = np.ones_like(clearness)
    x, z = (slice(1 - step, side - 1 - step) for step, side in zip(sideways, light.shape[::2], strict=True))
    for layer in range(light.shape[1] - 2, -1, -1):
        light[1:-1, layer, 1:-1] = light[x, layer + 1, z] * clearness[x, layer + 1, z]
    return light


def _blurred(grid: Grid) -> Grid:
    for axis in range(3):
        grid = (np.roll(grid, 1, axis) + grid + np.roll(grid, -1, axis)) / np.float32(3)
    return grid


def _read(grid: Grid, voxels: NDArray[np.intp], cell: int) -> Grid:
    """Read a grid a little to one side of each voxel, by chance, which hides its cells as blending would."""
    offsets = np.stack([_dither(voxels + 5 * axis + 1) for axis in range(3)], axis=1)
    return grid[tuple(((voxels + 0.5) / cell + 0.5 + offsets).astype(np.intp).T)]


def _dither(voxels: NDArray[np.intp]) -> NDArray[np.float64]:
    """Give numbers from 0 to 1 that are evenly spread over any few neighbours."""
    return (voxels[:, 0] * 210 + voxels[:, 1] * 172 + voxels[:, 2] * 141) % 257 / 257


def _shade_of(role: vx.Role, step: int, shades: int) -> vx.Role:
    red, green, blue = (
        part * (1 + (dark - 1) * step / (shades - 1)) for part, dark in zip(role.color, _DARKEST, strict=True)
    )
    return replace(role, id=f"{role.id}.shade{step}", color=(red, green, blue)) if step else role
