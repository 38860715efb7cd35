"""Checks on the toolkit's arguments. Kernels check no bounds, so nothing reaches one unchecked."""

import math
import numbers
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from voxolith_engine import Vec3, VoxolithError

FARTHEST = 1e6
"""No coordinate or length may pass this many voxels, which keeps every index far from overflow."""


def check_number(name: str, value: Any, low: float = -FARTHEST, high: float = FARTHEST) -> float:
    """Give `value` as a float, if it is a number from `low` to `high`."""
    if _is_real(value) and low <= value <= high:
        return float(value)
    raise VoxolithError(f"{name} must be a number from {low:g} to {high:g}, not {value!r}.")


def check_whole(name: str, value: Any, low: int, high: int = int(FARTHEST)) -> int:
    """Give `value` as an int, if it is a whole number from `low` to `high`."""
    if _is_real(value) and low <= value <= high and value == int(value):
        return int(value)
    raise VoxolithError(f"{name} must be a whole number from {low} to {high}, not {value!r}.")


def check_vector(name: str, value: ArrayLike, low: float = -FARTHEST, high: float = FARTHEST) -> Vec3:
    """Give three floats from three numbers, or from one that stands for all three."""
    x, y, z = check_array(name, value, (3,), low, high).tolist()
    return x, y, z


def check_array(
    name: str, value: ArrayLike, shape: tuple[int, ...], low: float = -FARTHEST, high: float = FARTHEST
) -> NDArray[np.float64]:
    """Spread `value` over a new float array of `shape`, if it fits and all of it is from `low` to `high`."""
    array = np.empty(shape)
    try:
        array[...] = value
    except (TypeError, ValueError):
        raise VoxolithError(f"{name} must be numbers that fit the shape {shape}.") from None
    if array.size and not low <= array.min() <= array.max() <= high:
        raise VoxolithError(f"{name} must lie from {low:g} to {high:g}, not {array.min():g} to {array.max():g}.")
    return array


def check_vectors(name: str, value: ArrayLike) -> NDArray[np.float64]:
    """Give one vector or many as an `[n, 3]` array."""
    shape = np.shape(value)
    if shape[-1:] != (3,) or len(shape) > 2:
        raise VoxolithError(f"{name} must be one (x, y, z) or an [n, 3] array, not of shape {shape}.")
    return check_array(name, value, (math.prod(shape[:-1]), 3))


def check_roles(name: str, value: ArrayLike, count: int) -> NDArray[np.uint8]:
    """Give `count` voxel values from as many, or from one."""
    return check_array(name, value, (count,), 0, 255).astype(np.uint8)


def _is_real(value: object) -> bool:
    return isinstance(value, (float, int, numbers.Real))
