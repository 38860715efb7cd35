"""The instances of one layer's assets, and how they meet the ground."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._library._assets import Asset
from .._library._footprint import turned
from .._terrain import Levels, Terrain
from .._tile import Floats, Tile

# A large world has millions, so they are small. Single floats hold every place exactly.
ROW = np.dtype([("x", "f4"), ("z", "f4"), ("choice", "u1"), ("turn", "u1")])
_PER_PASS = 1 << 14


@dataclass(frozen=True)
class Instances:
    """Places on the map."""

    assets: Sequence[Asset]
    floats: bool
    """Whether they lie on the water."""
    rows: NDArray[Any]
    """For each, its `x` and `z`, the `choice` of one of the assets, and a number of quarter `turn`s."""

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def x(self) -> Floats:
        """In metres."""
        return self.rows["x"].astype(np.float64)

    @property
    def z(self) -> Floats:
        """In metres."""
        return self.rows["z"].astype(np.float64)

    def where(self, kept: NDArray[Any] | slice) -> "Instances":
        """Keep some."""
        return Instances(self.assets, self.floats, self.rows[kept])

    def within(self, tile: Tile) -> "Instances":
        """Keep those whose anchors lie on a tile."""
        return self.where(tile.holds(self.rows["x"], self.rows["z"]))

    def points(self) -> Floats:
        """Give rows of x and z."""
        return np.stack([self.x, self.z], axis=1)

    def each(self, values: Sequence[Any]) -> NDArray[Any]:
        """Give every instance its own asset's entry in a list."""
        return np.array(values)[self.rows["choice"]]

    def by_asset(self) -> Iterator[tuple[Asset, NDArray[np.intp]]]:
        """Give each asset with the indices of its instances, some at a time."""
        for choice, asset in enumerate(self.assets):
            own = np.flatnonzero(self.rows["choice"] == choice)
            yield from ((asset, own[start : start + _PER_PASS]) for start in range(0, len(own), _PER_PASS))

    def discs(self, *, only_firm: bool) -> tuple[Floats, NDArray[np.intp]]:
        """Give the discs of the instances as rows of x, z and radius, and the instance that each belongs to."""
        rows, owners = [np.empty((0, 3))], [np.empty(0, np.intp)]
        for asset, own in self.by_asset():
            if asset.is_firm or not only_firm:
                x, z = self._on_map(asset.discs[:, :2], own)
                rows.append(np.stack([x, z, np.broadcast_to(asset.discs[:, 2], x.shape)], axis=2).reshape(-1, 3))
                owners.append(np.repeat(own, len(asset.discs)))
        return np.concatenate(rows), np.concatenate(owners)

    def footing(self, terrain: Terrain, scale: float) -> Iterator[tuple[Asset, NDArray[np.intp], Levels]]:
        """Give what `by_asset` does, with the levels under each sole, `[instance, point]`. The last is the anchor."""
        for asset, own in self.by_asset():
            yield asset, own, terrain.levels(*self._on_map(np.vstack([asset.sole, (0, 0)]), own), scale)

    def positions(self, terrain: Terrain, scale: float) -> Floats:
        """Give rows of x, y and z. Each rests on the lowest ground under it, so that no side is in the air."""
        heights = np.empty(len(self))
        for _, own, levels in self.footing(terrain, scale):
            heights[own] = (levels.water[:, -1] if self.floats else levels.ground.min(axis=1)) / scale
        return np.stack([self.x, heights, self.z], axis=1)

    def _on_map(self, offsets: Floats, own: NDArray[np.intp]) -> tuple[Floats, Floats]:
        """Give the x and the z, `[instance, offset]`, of some points of an asset at some of its instances."""
        rows = self.rows[own]
        x, z = turned(offsets, rows["turn"])
        return x + rows["x"][:, None], z + rows["z"][:, None]
