"""Arithmetic on `(x, y, z)` tuples inside kernels, where they live in registers."""

import math

from voxolith_engine import Vec3
from voxolith_engine.kernels import inline_kernel

from ._vectors import Vectors


@inline_kernel
def row(vectors: Vectors, index: int) -> Vec3:
    return vectors[index, 0], vectors[index, 1], vectors[index, 2]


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
def unit(a: Vec3) -> Vec3:
    inverse = 1 / math.sqrt(a[0] * a[0] + a[1] * a[1] + a[2] * a[2] + 1e-30)
    return a[0] * inverse, a[1] * inverse, a[2] * inverse
