"""Following a ray through a model, in strides of 64, 8 or 1 voxels, as the emptiness allows."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voxolith_engine import SparseModel, Vec3, VoxolithError
from voxolith_engine.kernels import inline_kernel

Cell = tuple[int, int, int]

NO_GLASS, ALL_GLASS = 0, -1
"""What a ray may pass through, if not the glass of one role."""

_MOST_REGIONS = 1 << 27
_TICK = 2.0**-48  # voxels


class Scene(NamedTuple):
    """A sparse model under a two-level index. In both levels 0 is empty space."""

    regions: NDArray[np.int32]
    """For each 64-voxel cube, its row in `tables`."""
    tables: NDArray[np.int32]
    """For each of a region's 512 places, one more than its row in `bricks`."""
    bricks: NDArray[np.uint8]
    size: Cell
    is_opaque: NDArray[np.bool_]
    """For each voxel value."""


def index_scene(model: SparseModel) -> Scene:
    """Index a model's bricks. Empty space costs four bytes for each 64-voxel cube."""
    shape = [side // 64 + 1 for side in model.size]
    if min(model.size) < 0 or math.prod(shape) > _MOST_REGIONS:
        raise VoxolithError(f"A box of {'x'.join(map(str, model.size))} voxels cannot be rendered.")
    regions = np.zeros(shape, np.int32)
    places = tuple((model.coords >> 3).T)
    regions[places] = 1
    used = np.flatnonzero(regions)
    regions.flat[used] = np.arange(1, len(used) + 1)
    tables = np.zeros((len(used) + 1, 512), np.int32)
    x, y, z = (model.coords & 7).T
    tables[regions[places], x << 6 | y << 3 | z] = np.arange(1, len(model.bricks) + 1)
    is_opaque = np.arange(256) > 0
    is_opaque[1 : len(model.roles) + 1] = [not role.material or role.material.opacity == 1 for role in model.roles]
    return Scene(regions, tables, np.require(model.bricks, requirements="W").reshape(-1, 512), model.size, is_opaque)


@inline_kernel
def _brick_at(scene: Scene, x: int, y: int, z: int) -> tuple[int, int]:
    """Give the row of the brick at a place inside the box, or -1, and the side of the cube that this holds for."""
    region = scene.regions[np.uint64(x >> 6), np.uint64(y >> 6), np.uint64(z >> 6)]
    brick = scene.tables[np.uint64(region), np.uint64((x >> 3 & 7) << 6 | (y >> 3 & 7) << 3 | z >> 3 & 7)]
    return brick - 1, 8 if region else 64


@inline_kernel
def _voxel(scene: Scene, brick: int, x: int, y: int, z: int) -> int:
    return scene.bricks[np.uint64(brick), np.uint64((x & 7) << 6 | (y & 7) << 3 | z & 7)]


@inline_kernel
def _is_inside(size: Cell, x: int, y: int, z: int) -> bool:
    return (x >= 0) & (x < size[0]) & (y >= 0) & (y < size[1]) & (z >= 0) & (z < size[2])


@inline_kernel
def neighbourhood(scene: Scene, cell: Cell) -> int:
    """Give the 27 voxels around a cell as bits: bit `9 * dx + 3 * dy + dz + 13` is set for an opaque one."""
    bits = 0
    for row in range(9):
        x, y, brick = cell[0] + row // 3 - 1, cell[1] + row % 3 - 1, -1
        for step in range(3):
            z = cell[2] + step - 1
            if step == 0 or z & 7 == 0:
                brick = _brick_at(scene, x, y, z)[0] if _is_inside(scene.size, x, y, z) else -1
            if brick >= 0:
                bits |= scene.is_opaque[_voxel(scene, brick, x, y, z)] << 3 * row + step
    return bits


@inline_kernel
def _inverse(part: float) -> float:
    return 1 / (part + math.copysign(1e-12, part))


@inline_kernel
def _slab(start: float, inverse: float, side: int) -> tuple[float, float]:
    near, far = -start * inverse, (side - start) * inverse
    return min(near, far), max(near, far)


@inline_kernel
def _within(position: float, low: int, side: int, size: int) -> int:
    """Give the cell of a position, kept in a cube and in the model, which may end within the cube."""
    return min(max(int(position), low), min(low + side, size) - 1)


@inline_kernel
def _ticks(distance: float) -> int:
    """Count a distance within a brick in whole numbers, which compare quickly. Two bits stay free for an axis."""
    return int(min(max(distance, 0.0), 16.0) * (1 / _TICK)) & -4


@inline_kernel
def _last_empty(
    scene: Scene, low: Cell, side: int, start: Vec3, inverse: Vec3, limit: float
) -> tuple[Cell, float, int]:
    """Follow a ray through empty cubes of one size. Give the last one's corner, and its exit's distance and axis.

    It finds no cell on the way, since only the last is needed.
    """
    (x, y, z), (ox, oy, oz), (ix, iy, iz) = low, start, inverse
    step_x, step_y, step_z = side if ix > 0 else -side, side if iy > 0 else -side, side if iz > 0 else -side
    while True:
        exit_x, exit_y = (x + max(step_x, 0) - ox) * ix, (y + max(step_y, 0) - oy) * iy
        exit_z = (z + max(step_z, 0) - oz) * iz
        by_x, by_y = (exit_x <= exit_y) & (exit_x <= exit_z), (exit_y < exit_x) & (exit_y <= exit_z)
        t, by_z = min(exit_x, min(exit_y, exit_z)), (exit_z < exit_x) & (exit_z < exit_y)
        to_x, to_y, to_z = x + by_x * step_x, y + by_y * step_y, z + by_z * step_z
        goes_on = t < limit and _is_inside(scene.size, to_x, to_y, to_z)
        if not (goes_on and _brick_at(scene, to_x, to_y, to_z) == (-1, side)):
            return (x, y, z), t, by_y + 2 * by_z
        x, y, z = to_x, to_y, to_z


@inline_kernel
def trace(
    scene: Scene, start: Vec3, direction: Vec3, t: float, limit: float, passing: int
) -> tuple[int, float, Cell, int]:
    """Find the first voxel from `t` to `limit` on a ray: its value (0 for none), distance, cell and the face's axis."""
    if t >= limit:  # as for most rays to the sky or the ground
        return 0, limit, (0, 0, 0), 0
    (ox, oy, oz), (dx, dy, dz) = start, direction
    ix, iy, iz = _inverse(dx), _inverse(dy), _inverse(dz)
    width, height, depth = scene.size
    (near_x, far_x), (near_y, far_y) = _slab(ox, ix, width), _slab(oy, iy, height)
    near_z, far_z = _slab(oz, iz, depth)
    t, limit = max(max(near_x, near_y), max(near_z, t)), min(min(far_x, far_y), min(far_z, limit))
    axis = 0 if t == near_x else 1 if t == near_y else 2
    x, y = _within(ox + t * dx, 0, width, width), _within(oy + t * dy, 0, height, height)
    z = _within(oz + t * dz, 0, depth, depth)
    step_x, step_y, step_z = 1 if ix > 0 else -1, 1 if iy > 0 else -1, 1 if iz > 0 else -1
    every_x, every_y, every_z = _ticks(abs(ix)), _ticks(abs(iy)), _ticks(abs(iz))
    while t < limit and _is_inside(scene.size, x, y, z):
        brick, side = _brick_at(scene, x, y, z)
        low_x, low_y, low_z = x & -side, y & -side, z & -side
        if brick < 0:
            low, t, axis = _last_empty(scene, (low_x, low_y, low_z), side, start, (ix, iy, iz), limit)
            low_x, low_y, low_z = low
            x = (low_x + side if ix > 0 else low_x - 1) if axis == 0 else _within(ox + t * dx, low_x, side, width)
            y = (low_y + side if iy > 0 else low_y - 1) if axis == 1 else _within(oy + t * dy, low_y, side, height)
            z = (low_z + side if iz > 0 else low_z - 1) if axis == 2 else _within(oz + t * dz, low_z, side, depth)
            continue
        next_x, next_y = _ticks((x + (ix > 0) - ox) * ix - t), _ticks((y + (iy > 0) - oy) * iy - t) + 1
        next_z, now = _ticks((z + (iz > 0) - oz) * iz - t) + 2, axis
        while ((x ^ low_x) | (y ^ low_y) | (z ^ low_z)) >> 3 == 0:
            value = _voxel(scene, brick, x, y, z)
            if value and (scene.is_opaque[value] or (passing != value and passing != ALL_GLASS)):
                t += now * _TICK
                return value * (t < limit), t, (x, y, z), now & 3
            now = min(next_x, min(next_y, next_z))
            # Masks, since a branch here could not be predicted.
            by_x, by_y, by_z = -1 * (now == next_x), -1 * (now == next_y), -1 * (now == next_z)
            x, y, z = x + (by_x & step_x), y + (by_y & step_y), z + (by_z & step_z)
            next_x, next_y, next_z = next_x + (by_x & every_x), next_y + (by_y & every_y), next_z + (by_z & every_z)
        t, axis = t + now * _TICK, now & 3
    return 0, limit, (0, 0, 0), 0
