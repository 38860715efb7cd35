"""Seeded value noise and integer hashes: pure functions of position, so sampling order never matters."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from voxolith_engine import MAX_SEED, Vec3, VoxolithError
from voxolith_engine.kernels import inline_kernel, kernel

from .._checks import check_vector, check_whole, check_wholes
from ._vectors import Floats, float_axes

# Numba widens integers to 64 bits and floats to doubles; these casts keep the loops eight or sixteen lanes wide.
_f32, _u32 = np.float32, np.uint32
_STEP_X, _STEP_Y, _STEP_Z, _SPREAD = 0x8DA6B343, 0xD8163841, 0xCB1AB31F, 0x2C1B3C6D
_CORNER_STEP = 2.0**-24  # a power within a kernel would compile a function of its own


@inline_kernel
def _corner(key: Any) -> Any:
    key = _u32(key)
    return _f32(np.int32(_u32(_u32(key ^ key >> _u32(15)) * _u32(_SPREAD)) >> _u32(8)))


@inline_kernel
def _split(coordinate: Any, step: int) -> tuple[Any, Any]:
    """Give the hash key of the lattice line below a coordinate, and the eased way on to the next."""
    below = np.floor(coordinate)
    t = coordinate - below
    return _u32(_u32(np.int32(below)) * _u32(step)), t * t * (_f32(3) - _f32(2) * t)


@inline_kernel
def _between(key: Any, t: Any) -> Any:
    first = _corner(key)
    return first + (_corner(key + _u32(_STEP_X)) - first) * t


@inline_kernel
def scalar_noise(seed: int, x: Any, y: Any, z: Any) -> Any:
    """Give value noise in 0..1. Its lattice lies askew, or patches would come out square with the voxels."""
    x, y, z = _f32(x), _f32(y), _f32(z)
    key_x, tx = _split(_f32(0.8) * y + _f32(0.6) * z + _f32(0.37), _STEP_X)
    key_y, ty = _split(_f32(0.36) * y - _f32(0.8) * x - _f32(0.48) * z + _f32(0.61), _STEP_Y)
    key_z, tz = _split(_f32(0.64) * z - _f32(0.6) * x - _f32(0.48) * y + _f32(0.19), _STEP_Z)
    key = _u32(key_x + key_y + key_z + _u32(seed))
    near, far = _between(key, tx), _between(key + _u32(_STEP_Z), tx)
    near += (_between(key + _u32(_STEP_Y), tx) - near) * ty
    far += (_between(key + _u32(_STEP_Y) + _u32(_STEP_Z), tx) - far) * ty
    return (near + (far - near) * tz) * _f32(_CORNER_STEP)


@kernel
def _add_noise(total: Floats, x: Floats, y: Floats, z: Floats, frequency: Vec3, weight: float, seed: int) -> None:
    fx, fy, fz = _f32(frequency[0]), _f32(frequency[1]), _f32(frequency[2])
    for i in range(len(total)):
        total[i] += _f32(weight) * scalar_noise(seed, x[i] * fx, y[i] * fy, z[i] * fz)


class Noise:
    """Smooth value noise, from 0 to 1.

    Each method takes `points` as two or three arrays, `(x, y, z)`, and a `frequency` in bumps per unit: one number, or
    one for each axis. `layer` picks another pattern from the same seed, for a second use that must not line up with the
    first.

    Args:
        seed: A whole number that picks the pattern, such as `rng.bits()`.
    """

    def __init__(self, seed: int) -> None:
        self.seed = check_whole("seed", seed, 0, MAX_SEED)

    def value(self, points: Sequence[ArrayLike], frequency: float | Vec3 = 1.0, *, layer: int = 0) -> Floats:
        """Sample one octave. It spreads wider than `fbm`, which suits a choice among tones."""
        return self._sample(points, frequency, 1, layer, 0)

    def signed(self, points: Sequence[ArrayLike], frequency: float | Vec3 = 1.0, *, layer: int = 0) -> Floats:
        """Sample one octave, from -1 to 1."""
        return self._sample(points, frequency, 1, layer, -1)

    def fbm(
        self, points: Sequence[ArrayLike], frequency: float | Vec3 = 1.0, *, octaves: int = 3, layer: int = 0
    ) -> Floats:
        """Sample several octaves, each of twice the frequency and half the weight of the last."""
        return self._sample(points, frequency, check_whole("octaves", octaves, 1, 12), layer, 0)

    def _sample(
        self, points: Sequence[ArrayLike], frequency: float | Vec3, octaves: int, layer: int, lowest: float
    ) -> Floats:
        if len(points) not in (2, 3):
            raise VoxolithError("Noise takes two or three arrays, (x, y, z). Pass an [n, 3] array as array.T.")
        axes = float_axes((*points, 0.0)[:3])
        x, y, z = axes[0].ravel(), axes[1].ravel(), axes[2].ravel()
        (fx, fy, fz), layer = check_vector("frequency", frequency), check_whole("layer", layer, 0)
        total = np.empty(len(x), _f32)
        total.fill(lowest)
        for octave in range(octaves):
            zoom, weight = 1 << octave, (1 - lowest) * (1 << octaves - 1 - octave) / ((1 << octaves) - 1)
            seed = (self.seed + (layer * 16 + octave) * 0x9E3779B1) & MAX_SEED
            _add_noise(total, x, y, z, (fx * zoom, fy * zoom, fz * zoom), weight, seed)
        return total.reshape(axes[0].shape)


def hash01(*keys: ArrayLike) -> Floats:
    """Hash whole numbers, or arrays of them, to [0, 1).

    Use it to choose once for each feature (a cluster, a stem). A choice for each voxel looks like static.
    """
    state: NDArray[Any] = np.full(1, _STEP_Z, _u32)
    for key in keys:
        state = (state ^ _low_bits(key)) * _u32(_STEP_X)
        state = (state ^ state >> 15) * _u32(_SPREAD)
        state ^= state >> 13
    return state.reshape(np.broadcast(*keys).shape) * 2.0**-32


def _low_bits(key: ArrayLike) -> NDArray[np.uint32]:
    array = np.asarray(key)
    if array.dtype.kind not in "biu":  # what a negative float becomes as an unsigned number depends on the CPU
        array = check_wholes("a key", array, array.shape, -(2**53), 2**53, np.int64)
    return array.astype(_u32)
