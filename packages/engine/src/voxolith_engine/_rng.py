"""The seeded random numbers (mulberry32) that every choice in a generator comes from."""

import math
import operator
from typing import overload

import numpy as np
from numpy.typing import NDArray

from ._errors import VoxolithError, brief

MAX_SEED = 2**32 - 1
_INCREMENT = 0x6D2B79F5
_FEW_WORDS = 16  # so few are drawn sooner one by one than in a dozen passes over an array
# NumPy takes twice as long over a small array when the other operand is a Python int.
_1, _7, _14, _15, _61 = (np.array(number, np.uint32) for number in (1, 7, 14, 15, 61))

Size = int | tuple[int, ...]


def check_seed(seed: int) -> int:
    """Give the seed that `seed` stands for: itself, except that 0 means 1."""
    try:
        if not isinstance(seed, bool) and 0 <= operator.index(seed) <= MAX_SEED:
            return operator.index(seed) or 1
    except TypeError:
        pass
    raise VoxolithError(f"A seed is a whole number from 0 to {MAX_SEED}, not {brief(seed)}.")


def fnv1a(data: bytes) -> int:
    """Hash bytes with 32-bit FNV-1a."""
    state = 0x811C9DC5
    for byte in data:
        state = (state ^ byte) * 0x01000193 & MAX_SEED
    return state


class Rng:
    """A stream of random numbers. An array of `n` draws holds the same numbers as `n` single ones.

    Args:
        seed: A whole number from 0 to 2**32 - 1. Seed 0 means 1.
    """

    def __init__(self, seed: int) -> None:
        self._state = check_seed(seed)

    @property
    def state(self) -> int:
        """The seed of a new stream that would go on as this one will."""
        return self._state

    def branch(self, name: str) -> "Rng":
        """Branch off a stream for one stage, without drawing from this one. No two seeds give the same branch.

        Stages that each have their own stream do not reshuffle one another when a parameter changes.

        Args:
            name: Any label, such as `"leaves"`. Different names give unrelated streams.
        """
        branch = Rng(1)
        branch._state = _shuffle(_shuffle(self._state) ^ fnv1a(name.encode()))  # as a seed, 0 would become 1
        return branch

    def bits(self) -> int:
        """Draw 32 random bits, as for the seed of some noise."""
        self._state = (self._state + _INCREMENT) & MAX_SEED
        return _scramble(self._state)

    def words(self, size: Size) -> NDArray[np.uint32]:
        """Draw an array of shape `size`, of 32 random bits each, for when millions of floats would be too slow."""
        count = size if isinstance(size, (int, np.integer)) else math.prod(size)
        if 0 <= count <= _FEW_WORDS:
            return np.array([self.bits() for _ in range(count)], np.uint32).reshape(size)
        states = np.arange(1, count + 1, dtype=np.uint32)
        states *= np.uint32(_INCREMENT)
        states += np.uint32(self._state)
        self._state = (self._state + int(count) * _INCREMENT) & MAX_SEED
        return _scramble_in_place(states).reshape(size)

    @overload
    def random(self) -> float: ...
    @overload
    def random(self, size: Size) -> NDArray[np.float64]: ...
    def random(self, size: Size | None = None) -> float | NDArray[np.float64]:
        """Draw a number in [0, 1), or an array of them of shape `size`."""
        if size is None:
            return self.bits() / 2**32
        return np.multiply(self.words(size), 2.0**-32, dtype=np.float64)

    @overload
    def uniform(self, low: float, high: float) -> float: ...
    @overload
    def uniform(self, low: float, high: float, size: Size) -> NDArray[np.float64]: ...
    def uniform(self, low: float, high: float, size: Size | None = None) -> float | NDArray[np.float64]:
        """Draw a number from `low` up to `high`, or an array of them of shape `size`."""
        return low + (high - low) * (self.random() if size is None else self.random(size))

    @overload
    def integer(self, low: int, high: int) -> int: ...
    @overload
    def integer(self, low: int, high: int, size: Size) -> NDArray[np.int64]: ...
    def integer(self, low: int, high: int, size: Size | None = None) -> int | NDArray[np.int64]:
        """Draw a whole number from `low` to `high`, both included, or an array of them of shape `size`."""
        if size is None:
            return low + int(self.random() * (high - low + 1))
        return low + (self.random(size) * (high - low + 1)).astype(np.int64)


def seeded_random(seed: int) -> Rng:
    """Start the stream for a seed from 0 to 2**32 - 1. Seed 0 means 1, as it does in a share code."""
    return Rng(seed)


def _shuffle(state: int) -> int:
    """Mix 32 bits one to one: each shift and each odd multiplier can be undone. These are MurmurHash3's."""
    state = (state ^ state >> 16) * 0x85EBCA6B & MAX_SEED
    state = (state ^ state >> 13) * 0xC2B2AE35 & MAX_SEED
    return state ^ state >> 16


def _scramble(state: int) -> int:
    """Give Mulberry32's output for a state."""
    mixed = (state ^ state >> 15) * (state | 1) & MAX_SEED
    mixed ^= mixed + (mixed ^ mixed >> 7) * (mixed | 61) & MAX_SEED
    return mixed ^ mixed >> 14


def _scramble_in_place(states: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """Do the same to an array, whose arithmetic wraps by itself."""
    odd = states | _1
    states ^= states >> _15
    states *= odd
    states ^= states + (states ^ states >> _7) * (states | _61)
    states ^= states >> _14
    return states
