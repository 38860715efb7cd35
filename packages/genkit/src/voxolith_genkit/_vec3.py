"""Arithmetic on `(x, y, z)` tuples inside kernels, where they live in registers."""

import math
from typing import Any

from numpy.typing import NDArray

from voxolith_engine import Vec3
from voxolith_engine.kernels import inline_kernel


@inline_kernel
def squared(x: float) -> float:
    """Stand in for `x ** 2`, for which numba compiles a general power function."""
    return x * x


@inline_kernel
def row(vectors: NDArray[Any], index: int) -> Vec3:
    return vectors[index, 0], vectors[index, 1], vectors[index, 2]


@inline_kernel
def set_row(vectors: NDArray[Any], index: int, vector: Vec3) -> None:
    vectors[index, 0], vectors[index, 1], vectors[index, 2] = vector


@inline_kernel
def add_scaled(a: Vec3, b: Vec3, factor: float) -> Vec3:
    return a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor


@inline_kernel
def minus(a: Vec3, b: Vec3) -> Vec3:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


@inline_kernel
def lerp(a: Vec3, b: Vec3, t: float) -> Vec3:
    return a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t, a[2] + (b[2] - a[2]) * t


@inline_kernel
def dot(a: Vec3, b: Vec3) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@inline_kernel
def crossed(a: Vec3, b: Vec3) -> Vec3:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@inline_kernel
def unit(a: Vec3) -> Vec3:
    inverse = 1 / math.sqrt(a[0] * a[0] + a[1] * a[1] + a[2] * a[2] + 1e-30)
    return a[0] * inverse, a[1] * inverse, a[2] * inverse


@inline_kernel
def cell_of(point: Vec3) -> tuple[int, int, int]:
    return math.floor(point[0]), math.floor(point[1]), math.floor(point[2])


@inline_kernel
def cells_crossed(a: Vec3, b: Vec3) -> int:
    """Count the cells of the 6-connected line from `a` to `b`."""
    first, last = cell_of(a), cell_of(b)
    return abs(last[0] - first[0]) + abs(last[1] - first[1]) + abs(last[2] - first[2]) + 1


@inline_kernel
def _leaves_at(cell: int, start: float, end: float) -> float:
    return (cell + (end > start) - start) * (1 / (end - start)) if cell != math.floor(end) else math.inf


@inline_kernel
def step_toward(x: int, y: int, z: int, a: Vec3, b: Vec3) -> tuple[int, int, int]:
    """Give the next cell on the line from `a` to `b`, through the face that the line leaves this one by."""
    to_x, to_y, to_z = _leaves_at(x, a[0], b[0]), _leaves_at(y, a[1], b[1]), _leaves_at(z, a[2], b[2])
    by_x, by_y = (to_x <= to_y) & (to_x <= to_z), (to_y < to_x) & (to_y <= to_z)
    x, y = x + by_x * (2 * (b[0] > a[0]) - 1), y + by_y * (2 * (b[1] > a[1]) - 1)
    return x, y, z + (1 - by_x - by_y) * (2 * (b[2] > a[2]) - 1)
