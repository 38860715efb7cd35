"""The copies of one layer's assets, and how they meet the ground."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ._assets import Asset
from ._footprint import turned
from ._terrain import Terrain
from ._tile import Floats


@dataclass(frozen=True)
class Copies:
    """Places on the map. Each array has one entry for each."""

    assets: Sequence[Asset]
    floats: bool
    """Whether they lie on the water."""
    x: Floats
    z: Floats
    choices: NDArray[np.int64]
    """Indices into `assets`."""
    turns: NDArray[np.int64]
    luck: Floats
    """From 0 to 1. Of two that are too near, the luckier stays."""

    def where(self, is_kept: NDArray[np.bool_]) -> "Copies":
        """Keep some."""
        names = ("x", "z", "choices", "turns", "luck")
        return replace(self, **{name: getattr(self, name)[is_kept] for name in names})

    def points(self) -> Floats:
        """Give rows of x and z."""
        return np.stack([self.x, self.z], axis=1)

    def by_asset(self) -> Iterator[tuple[Asset, NDArray[np.intp]]]:
        """Give each asset with the indices of its copies."""
        return ((asset, np.flatnonzero(self.choices == choice)) for choice, asset in enumerate(self.assets))

    def discs(self, *, only_firm: bool) -> tuple[Floats, NDArray[np.intp]]:
        """Give the discs of the copies as rows of x, z and radius, and the copy that each belongs to."""
        rows, owners = [np.empty((0, 3))], [np.empty(0, np.intp)]
        for asset, own in self.by_asset():
            if asset.is_firm or not only_firm:
                x, z = self.on_map(asset.discs[:, :2], own)
                rows.append(np.stack([x, z, np.broadcast_to(asset.discs[:, 2], x.shape)], axis=2).reshape(-1, 3))
                owners.append(np.repeat(own, len(asset.discs)))
        return np.concatenate(rows), np.concatenate(owners)

    def on_map(self, offsets: Floats, own: NDArray[np.intp]) -> tuple[Floats, Floats]:
        """Give the x and the z, `[copy, offset]`, of some points of an asset at some of its copies."""
        x, z = turned(offsets, self.turns[own])
        return x + self.x[own, None], z + self.z[own, None]

    def levels(self, terrain: Terrain, scale: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Give the lowest and the highest ground under each, in voxels."""
        lowest, highest = np.empty((2, len(self.x)), np.int64)
        for asset, own in self.by_asset():
            levels = terrain.level(*self.on_map(np.vstack([asset.sole, (0, 0)]), own), scale)
            lowest[own], highest[own] = levels.min(axis=1), levels.max(axis=1)
        return lowest, highest

    def positions(self, terrain: Terrain, scale: int) -> Floats:
        """Give rows of x, y and z. Each copy rests on the lowest ground under it, so that no side is in the air."""
        water = terrain.water_level(scale)
        levels = np.full(len(self.x), water) if self.floats else self.levels(terrain, scale)[0]
        return np.stack([self.x, levels / scale, self.z], axis=1).astype(np.float64)
