"""Checks on the toolkit's arguments. Kernels check no bounds, so nothing reaches one unchecked."""

import math
import numbers
from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from voxolith_engine import OverBudgetError, Vec3, VoxolithError, check_working_memory

_Whole = TypeVar("_Whole", bound=np.integer[Any])

_PLAIN = (float, int)  # these are checked without an array, which would cost more than a small model's drawing

FARTHEST = 1e6
"""No coordinate or length may pass this many voxels, which keeps every index far from overflow."""
MAX_CELLS = 1 << 30
MAX_FLOAT_CELLS = MAX_CELLS // 4
MAX_STEPS = 1 << 32
"""The most cells that one call may walk along lines, inside its box or not."""

# The working memory that goes with an array: its own, and that of the copies and masks that are made from it.
_BYTES_PER_NUMBER, _BYTES_PER_CELL, _BYTES_PER_FLOAT_CELL = 80, 7, 12
_FEW_NUMBERS = 1 << 16


def check_number(name: str, value: Any, low: float = -FARTHEST, high: float = FARTHEST) -> float:
    """Give `value` as a float, if it is a number from `low` to `high`."""
    if _is_real(value) and low <= value <= high:
        return float(value)
    raise VoxolithError(f"{name} must be a number from {low:.15g} to {high:.15g}, not {value!r}.")


def check_whole(name: str, value: Any, low: int, high: int = int(FARTHEST)) -> int:
    """Give `value` as an int, if it is a whole number from `low` to `high`."""
    if _is_real(value) and low <= value <= high and value == int(value):
        return int(value)
    raise VoxolithError(f"{name} must be a whole number from {low} to {high}, not {value!r}.")


def check_factor(k: Any, most: float = 1000) -> float:
    """Give the number of fine voxels to a native one: an int if it is whole."""
    k = check_number("k", k, 1, most)
    return int(k) if k.is_integer() else k


def check_scale(voxels_per_metre: Any) -> float:
    """Give a model's scale: an int if it is whole."""
    scale = check_number("voxels_per_metre", voxels_per_metre, 1e-6)
    return int(scale) if scale.is_integer() else scale


def check_vector(name: str, value: ArrayLike, low: float = -FARTHEST, high: float = FARTHEST) -> Vec3:
    """Give three floats from three numbers, or from one that stands for all three."""
    parts: Any = value.tolist() if isinstance(value, np.ndarray) and value.shape == (3,) else value
    parts = (parts,) * 3 if type(parts) in _PLAIN else parts
    is_triple = isinstance(parts, (tuple, list)) and len(parts) == 3
    if not (is_triple and all(type(part) in _PLAIN and low <= part <= high for part in parts)):
        parts = check_array(name, value, (3,), low, high).tolist()
    return float(parts[0]), float(parts[1]), float(parts[2])


def check_array(
    name: str, value: ArrayLike, shape: tuple[int, ...], low: float = -FARTHEST, high: float = FARTHEST
) -> NDArray[np.float64]:
    """Spread `value` over a new float array of `shape`, if it fits and all of it is from `low` to `high`."""
    if (count := math.prod(shape)) > _FEW_NUMBERS:
        check_count(f"numbers in {name}", count, MAX_FLOAT_CELLS, _BYTES_PER_NUMBER)
    array = np.empty(shape)
    try:
        array[...] = value
    except (TypeError, ValueError, OverflowError):
        raise VoxolithError(f"{name} must be numbers that fit the shape {shape}.") from None
    if not (isinstance(value, _PLAIN) and low <= value <= high):
        check_range(name, array, low, high)
    return array


def check_range(name: str, array: NDArray[Any], low: float = -FARTHEST, high: float = FARTHEST) -> None:
    """Refuse an array unless all of it is from `low` to `high`, which NaN is not."""
    # On a small array, argmin takes under half of the time of min. It too finds a NaN.
    if array.size and not low <= array.item(array.argmin()) <= array.item(array.argmax()) <= high:
        found = f"{array.min():.15g} to {array.max():.15g}"
        raise VoxolithError(f"{name} must lie from {low:.15g} to {high:.15g}, not {found}.")


def check_vectors(name: str, value: ArrayLike) -> NDArray[np.float64]:
    """Give one vector or many as an `[n, 3]` array."""
    shape = shape_of(name, value)
    if shape == (0,):
        return np.empty((0, 3))
    if shape[-1:] != (3,) or len(shape) > 2:
        raise VoxolithError(f"{name} must be one (x, y, z) or an [n, 3] array, not of shape {shape}.")
    return check_array(name, value, (math.prod(shape[:-1]), 3))


def check_list(name: str, value: ArrayLike, low: float, high: float, fewest: int = 1) -> NDArray[np.float64]:
    """Give a plain list of numbers as an array."""
    shape = shape_of(name, value)
    if len(shape) != 1 or shape[0] < fewest:
        raise VoxolithError(f"{name} must be a list of {fewest} or more numbers, not of shape {shape}.")
    return check_array(name, value, shape, low, high)


def check_wholes(
    name: str, value: ArrayLike, shape: tuple[int, ...], low: float, high: float, dtype: type[_Whole]
) -> NDArray[_Whole]:
    """Spread `value` over a new integer array of `shape`, if it fits and is whole numbers from `low` to `high`."""
    if isinstance(value, np.ndarray) and value.dtype.kind in "iu" and value.shape == shape:
        check_range(name, value, low, high)
        return value.astype(dtype, order="C")  # there may be millions: spare them the trip through floats
    if type(value) is int and low <= value <= high:
        return np.full(shape, value, dtype)
    floats = check_array(name, value, shape, low, high)
    wholes = floats.astype(dtype)
    if (wholes != floats).any():
        raise VoxolithError(f"{name} must be whole numbers.")
    return wholes


def check_roles(name: str, value: ArrayLike, count: int, low: int = 0, high: int = 255) -> NDArray[np.uint8]:
    """Give `count` voxel values from as many, or from one."""
    return check_wholes(name, value, (count,), low, high, np.uint8)


def check_points(name: str, points: Sequence[Any]) -> None:
    """Refuse anything but three flat arrays of one length, with no NaN and nothing too far away."""
    shapes = [axis.shape if isinstance(axis, np.ndarray) else () for axis in points]
    if len(shapes) != 3 or len(shapes[0]) != 1 or len(set(shapes)) != 1:
        raise VoxolithError(f"{name} must be Points: three flat arrays of one length.")
    for axis in points:
        check_range(name, axis)


def check_count(what: str, count: Any, most: int, bytes_each: float = 0) -> None:
    """Refuse to make or visit more than `most` things, or more than the memory budget has room for."""
    if not count <= most:
        raise OverBudgetError(f"This asks for {count:,.0f} {what}, over the limit of {most:,}.")
    if bytes_each:
        check_working_memory(count * bytes_each, f"{count:,.0f} {what}")


def check_cell_count(size: Sequence[int], most: int = MAX_CELLS) -> None:
    """Refuse a dense grid that is too large to work in. A lower `most` is for a grid of floats."""
    if (count := math.prod(size)) > min(most, _FEW_NUMBERS):
        grid = f"grid of {'x'.join(map(str, size))} cells"
        if count > most:
            raise OverBudgetError(f"A {grid} is over the limit of {most:,}.")
        check_working_memory(count * (_BYTES_PER_CELL if most == MAX_CELLS else _BYTES_PER_FLOAT_CELL), f"a {grid}")


def shape_of(name: str, value: ArrayLike) -> tuple[int, ...]:
    """Give the shape of an array, or of nested lists."""
    try:
        return np.asarray(value).shape
    except ValueError:
        raise VoxolithError(f"{name} must have rows of one length.") from None


def _is_real(value: object) -> bool:
    return isinstance(value, (float, int, numbers.Real))
