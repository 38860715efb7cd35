"""Land that has been cut and filled. Only the patches that changed are held, so any land can be reshaped anywhere."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import product

import numpy as np
from numpy.typing import NDArray

import voxolith_genkit as gk

from .._land._land import Land
from .._tile import Floats, Tile

_SIDE = 8  # metres
_ROW = 1 << 20
_FREEBOARD, _FORD_DEPTH = 0.05, 0.15  # metres

Change = Callable[[Floats, Floats, Floats], Floats]
"""From x, z and the heights there to new heights."""


@dataclass(frozen=True)
class Reshaped(Land):
    """Some land, under square patches that each have a height at every metre."""

    base: Land
    keys: NDArray[np.int64] = field(default_factory=lambda: np.empty(0, np.int64))
    """In rising order."""
    patches: Floats = field(default_factory=lambda: np.empty((0, _SIDE + 1, _SIDE + 1)))

    def height(self, x: Floats, z: Floats) -> Floats:
        heights = self.base.height(x, z)
        if len(self.keys):
            keys = _keys(x, z)
            found = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
            is_patched = self.keys[found] == keys
            heights[is_patched] = self._read(found[is_patched], x[is_patched], z[is_patched])
        return heights

    def water(self, x: Floats, z: Floats) -> Floats:
        return self.base.water(x, z)

    def altitude(self, x: Floats, z: Floats) -> Floats:
        return self.base.altitude(x, z)

    def rivers(self) -> Sequence[Floats]:
        return self.base.rivers()

    def crop(self, tile: Tile) -> "Reshaped":
        is_kept = tile.grown(_SIDE).holds(*_corners(self.keys))
        return Reshaped(self.base.crop(tile), self.keys[is_kept], self.patches[is_kept])

    def changed(self, points: Floats, reach: float, change: Change, *, under_water: bool = False) -> "Reshaped":
        """Change the dry land within reach of some points, or else the bed of its waters. No water spills or dries."""
        steps = range(-int(reach // _SIDE) - 1, int(reach // _SIDE) + 2)
        middles = np.unique(_keys(points[:, 0], points[:, 1]))
        keys = np.unique([middles + across * _ROW + along for across, along in product(steps, steps)])
        offsets = np.mgrid[: _SIDE + 1, : _SIDE + 1]
        x, z = (corner[:, None, None] + offset for corner, offset in zip(_corners(keys), offsets, strict=True))
        old, water = self.height(x, z), self.water(x, z)
        new, is_wet = np.round(change(x, z, old), 3), water > old
        if under_water:
            new = np.where(is_wet, np.maximum(np.minimum(new, water - _FORD_DEPTH), old), old)
        else:
            beside = np.fmax.reduce([self.water(x + dx, z + dz) for dx, dz in product((-1, 0, 1), repeat=2)])
            new = np.where(
                is_wet, old, np.maximum(new, np.minimum(np.nan_to_num(beside + _FREEBOARD, nan=-np.inf), old))
            )
        new = np.where(np.abs(new - old) < 0.001, old, new)
        is_new = (new != old).any(axis=(1, 2))
        keys, first = np.unique(np.concatenate([keys[is_new], self.keys]), return_index=True)
        return Reshaped(self.base, keys, np.concatenate([new[is_new], self.patches])[first])

    def _read(self, patches: NDArray[np.intp], x: Floats, z: Floats) -> Floats:
        left, near = np.floor(x).astype(np.intp) % _SIDE, np.floor(z).astype(np.intp) % _SIDE
        rows = (
            gk.mix(self.patches[patches, left, row], self.patches[patches, left + 1, row], x - np.floor(x))
            for row in (near, near + 1)
        )
        return gk.mix(next(rows), next(rows), z - np.floor(z))


def _keys(x: Floats, z: Floats) -> NDArray[np.int64]:
    return np.floor(x / _SIDE).astype(np.int64) * _ROW + np.floor(z / _SIDE).astype(np.int64) + _ROW // 2


def _corners(keys: NDArray[np.int64]) -> tuple[Floats, Floats]:
    return (keys // _ROW * _SIDE).astype(np.float64), ((keys % _ROW - _ROW // 2) * _SIDE).astype(np.float64)
