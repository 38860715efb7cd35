"""Vectors, as arrays whose last axis is `(x, y, z)`, and batches of points, as one array for each axis.

`dot` stands in for `@`, whose rounding depends on the CPU.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from voxolith_engine import VoxolithError
from voxolith_engine.kernels import kernel

from .._checks import MAX_FLOAT_CELLS, check_cell_count, shape_of
from .._vec3 import crossed, row, set_row, unit
from ._math import TAU, cos, scalar_sin, sin

Floats = NDArray[np.floating[Any]]
Vectors = Floats
"""Floats whose last axis is `(x, y, z)`."""
Roles = NDArray[np.uint8]
"""Voxel values: role numbers, or 0 for empty."""

_NEXT, _LAST = np.array([1, 2, 0]), np.array([2, 0, 1])


class Points(NamedTuple):
    """Many points or directions. NumPy works on three plain arrays several times faster than on `[n, 3]`."""

    x: NDArray[Any]
    y: NDArray[Any]
    z: NDArray[Any]

    def take(self, which: NDArray[Any] | slice) -> "Points":
        """Pick some of the points, by mask, indices or slice."""
        if isinstance(which, slice):
            return Points(self.x[which], self.y[which], self.z[which])
        which = np.flatnonzero(which) if which.dtype == bool else which
        return Points(self.x.take(which), self.y.take(which), self.z.take(which))

    def along(self, direction: Sequence[float] | Vectors) -> NDArray[Any]:
        """Give each point's dot product with one direction."""
        return self.x * float(direction[0]) + self.y * float(direction[1]) + self.z * float(direction[2])

    def stacked(self) -> NDArray[Any]:
        """Give the points as an `[n, 3]` array."""
        return np.stack(self, axis=-1)


def float_axes(points: Sequence[ArrayLike]) -> list[Floats]:
    """Give coordinates as float32 arrays of one shape, as kernels need them."""
    try:
        axes = [np.asarray(axis, np.float32) for axis in points]
        if all(axis.shape == axes[0].shape for axis in axes) and axes[0].size <= MAX_FLOAT_CELLS:
            return axes
        shape = np.broadcast(*axes).shape
    except (TypeError, ValueError, OverflowError):
        raise VoxolithError("Points must be arrays of numbers, (x, y, z), whose shapes fit one another.") from None
    check_cell_count(shape, MAX_FLOAT_CELLS)
    spread = np.empty((len(axes), *shape), np.float32)
    for place, axis in enumerate(axes):
        spread[place] = axis
    return [spread[place, ...] for place in range(len(axes))]


def vector(x: ArrayLike, y: ArrayLike, z: ArrayLike) -> Vectors:
    """Join numbers or arrays into vectors."""
    joined = np.empty((*np.broadcast(x, y, z).shape, 3))
    joined[..., 0], joined[..., 1], joined[..., 2] = x, y, z
    return joined


def direction(azimuth: ArrayLike, tilt: ArrayLike) -> Vectors:
    """Give unit vectors that lean `tilt` radians from straight up, `azimuth` radians round from +x toward +z."""
    vectors = vector(azimuth, tilt, 0)
    _angles_to_directions(vectors.reshape(-1, 3))
    return vectors


def dot(a: ArrayLike, b: ArrayLike) -> Vectors:
    """Give dot products."""
    products = np.multiply(a, b)
    return products[..., 0] + products[..., 1] + products[..., 2]


def cross(a: ArrayLike, b: ArrayLike) -> Vectors:
    """Give cross products."""
    a, b = np.asarray(a, float), np.asarray(b, float)
    return a.take(_NEXT, -1) * b.take(_LAST, -1) - a.take(_LAST, -1) * b.take(_NEXT, -1)


def length(a: ArrayLike) -> Vectors:
    """Give lengths."""
    return np.sqrt(dot(a, a))


def normalize(a: ArrayLike) -> Vectors:
    """Scale vectors to length 1. A zero vector stays zero."""
    return np.asarray(a) / np.maximum(length(a), 1e-30)[..., None]


def perpendicular(a: ArrayLike) -> Vectors:
    """Give a unit vector at right angles to each: a level one, unless the vector is nearly upright."""
    return frame(a)[1]


def frame(a: ArrayLike) -> tuple[Vectors, Vectors, Vectors]:
    """Give right-handed unit axes, the first of them along `a`."""
    shape = shape_of("a", a)
    if shape[-1:] != (3,):
        raise VoxolithError(f"Vectors need a last axis of (x, y, z), not the shape {shape}.")
    axes = np.empty((3, *shape))
    axes[0] = a
    _complete_frames(axes.reshape(3, -1, 3))
    return axes[0], axes[1], axes[2]


def rotate_around(a: ArrayLike, axis: ArrayLike, angle: ArrayLike) -> Vectors:
    """Turn the vectors `a` about `axis` by `angle` radians, anticlockwise as seen from the axis's tip."""
    a, axis, angle = np.asarray(a), normalize(axis), np.asarray(angle)[..., None]
    on_axis = axis * dot(a, axis)[..., None]
    return on_axis + (a - on_axis) * cos(angle) + cross(axis, a) * sin(angle)


@kernel
def _angles_to_directions(vectors: Vectors) -> None:
    for i in range(len(vectors)):
        azimuth, tilt, _ = row(vectors, i)
        out, up = scalar_sin(tilt), scalar_sin(tilt + TAU / 4)
        set_row(vectors, i, (out * scalar_sin(azimuth + TAU / 4), up, out * scalar_sin(azimuth)))


@kernel
def _complete_frames(axes: Vectors) -> None:
    for i in range(axes.shape[1]):
        forward = unit(row(axes[0], i))
        side = unit(crossed(forward, (0.0, 0.0, 1.0) if abs(forward[1]) > 0.99 else (0.0, 1.0, 0.0)))
        set_row(axes[0], i, forward)
        set_row(axes[1], i, side)
        set_row(axes[2], i, crossed(forward, side))
