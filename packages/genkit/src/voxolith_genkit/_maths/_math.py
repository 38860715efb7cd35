"""Functions that give the same bits on every CPU, for numbers and arrays.

The `sin`, `exp` and `pow` of NumPy and libm differ in the last place between instruction sets, which is
enough to move a voxel. These use only `+ - * /`, `sqrt` and `floor`, and are good to about 1e-9.
"""

import math
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from voxolith_engine import VoxolithError
from voxolith_engine.kernels import inline_kernel, kernel

from .._checks import check_list, check_number

Numbers = TypeVar("Numbers", float, NDArray[Any])

TAU = 2 * math.pi
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
"""In radians: turning by it again and again leaves no two things in line."""
_LN2 = 0.6931471805599453
_LARGEST_LOG = 708.0
_SIN, _POWER, _EXP, _LOG = range(4)


@inline_kernel
def scalar_sin(angle: float) -> float:
    turns = angle / TAU - np.floor(angle / TAU + 0.5)
    x = TAU * max(min(turns, 0.5 - turns), -0.5 - turns)
    series = 1.0
    for term in range(14, 0, -2):
        series = 1 - series * (x * x) * (1 / (term * (term + 1)))
    return x * series


@inline_kernel
def _scalar_log(x: float) -> float:
    # Reading the exponent from the bits, unlike frexp, lets the loop be vectorised.
    exponent = (np.float64(x * math.sqrt(2)).view(np.int64) >> 52) - 1023
    mantissa = np.int64(np.float64(x).view(np.int64) - (exponent << 52)).view(np.float64)
    ratio, series = (mantissa - 1) / (mantissa + 1), 0.0
    for term in range(11, 0, -2):
        series = series * (ratio * ratio) + 1 / term
    return exponent * _LN2 + 2 * ratio * series if x > 0 else -math.inf if x == 0 else math.nan


@inline_kernel
def _scalar_exp(x: float) -> float:
    held = min(x, _LARGEST_LOG) if x > -_LARGEST_LOG else -_LARGEST_LOG
    doublings = np.floor(held * (1 / _LN2) + 0.5)
    rest, series = held - doublings * _LN2, 1.0
    for term in range(9, 0, -1):
        series = 1 + series * rest * (1 / term)
    scale = np.int64(np.int32(doublings) + 1023 << 52).view(np.float64)
    return series * scale if abs(x) < _LARGEST_LOG else 0.0 if x < 0 else x * math.inf


@inline_kernel
def _scalar_atan2(y: float, x: float) -> float:
    small, large = min(abs(x), abs(y)), max(abs(x), abs(y))
    half = small / (large + math.sqrt(x * x + y * y) + 1e-300)  # the tangent of half the angle
    series = 0.0
    for term in range(21, 0, -2):
        series = 1 / term - series * (half * half)
    angle = 2 * half * series
    angle = TAU / 4 - angle if abs(y) > abs(x) else angle
    return math.copysign(TAU / 2 - angle if x < 0 else angle, y)


@kernel
def _apply_in_place(function: int, values: NDArray[np.float64], second: float) -> None:
    # One kernel loads faster than four. It has a loop for each function, so that those that can are vectorised.
    if function == _SIN:
        for i in range(len(values)):
            values[i] = scalar_sin(values[i] + second)
    else:
        for i in range(len(values) * (function != _EXP)):
            values[i] = _scalar_log(values[i]) * second if second else 0.0
        for i in range(len(values) * (function != _LOG)):
            values[i] = _scalar_exp(values[i])


@kernel
def _atan2_in_place(y: NDArray[np.float64], x: NDArray[np.float64]) -> None:
    for i in range(len(y)):
        y[i] = _scalar_atan2(y[i], x[i])


def _apply(function: int, first: ArrayLike, second: float) -> Any:
    result = np.array(first, np.float64, order="C")
    _apply_in_place(function, result.ravel(), second)
    return result if result.ndim else float(result)


def sin(angle: Numbers) -> Numbers:
    """Give the sine of an angle in radians."""
    return _apply(_SIN, angle, 0.0)


def cos(angle: Numbers) -> Numbers:
    """Give the cosine of an angle in radians."""
    return _apply(_SIN, angle, TAU / 4)


def atan2(y: Numbers, x: Numbers) -> Numbers:
    """Give the angle of `(x, y)`, from -pi to pi."""
    angle: Any = np.empty(np.broadcast(y, x).shape)
    across = np.empty_like(angle)
    angle[...], across[...] = y, x
    _atan2_in_place(angle.ravel(), across.ravel())
    return angle if angle.ndim else angle.item()


def exp(x: Numbers) -> Numbers:
    """Give e to the power `x`."""
    return _apply(_EXP, x, 1.0)


def log(x: Numbers) -> Numbers:
    """Give the natural logarithm."""
    return _apply(_LOG, x, 1.0)


def power(base: Numbers, exponent: ArrayLike) -> Numbers:
    """Raise a base that is not negative to a power."""
    if isinstance(exponent, (int, float)):
        return _apply(_POWER, base, float(exponent))
    return _apply(_EXP, log(np.where(exponent, base, 1.0)) * np.asarray(exponent), 1.0)


def clamp(x: Numbers, low: float = 0.0, high: float = 1.0) -> Numbers:
    """Hold `x` between two limits."""
    return np.minimum(np.maximum(x, low), high) if isinstance(x, np.ndarray) else min(max(x, low), high)


def mix(a: Any, b: Any, t: Any) -> Any:
    """Go from `a` to `b` as `t` goes from 0 to 1."""
    return a + (b - a) * t


def interp(x: NDArray[Any], values: ArrayLike, low: float = 0.0, high: float = 1.0) -> NDArray[np.float64]:
    """Interpolate linearly in a table. Past its ends, the result is the first or the last value.

    `np.interp` fuses its multiplication and addition on some CPUs. This rounds after each, on all of them.

    Args:
        x: The places to read at.
        values: The table, at even steps.
        low: The place of the first value.
        high: The place of the last.
    """
    table = check_list("values", values, -math.inf, math.inf)
    if not check_number("low", low) < check_number("high", high):
        raise VoxolithError("interp needs low to be under high.")
    knots = low + (high - low) * (np.arange(len(table)) / max(len(table) - 1, 1))
    slopes = np.zeros(len(table))
    slopes[:-1] = (table[1:] - table[:-1]) / (knots[1:] - knots[:-1])
    held = np.maximum(x, low, dtype=np.float64)
    before = knots.searchsorted(held, side="right") - 1
    return slopes.take(before) * (np.minimum(held, high) - knots.take(before)) + table.take(before)


def smoothstep(low: float, high: float, x: Numbers) -> Numbers:
    """Ease from 0 to 1 as `x` goes from `low` to `high`."""
    if np.equal(low, high).any():
        raise VoxolithError("smoothstep needs two limits that differ.")
    t = clamp((x - low) / (high - low))
    return t * t * (3 - 2 * t)
