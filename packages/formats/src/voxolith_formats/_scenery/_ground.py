"""Ground that an engine draws from maps. It is never stored as a mesh."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

FLOW_CELL, CROWN_CELL = 4, 2
"""The metres between the points of the map of flows, and of that of crowns."""

_NO_WATER = -1e6
_MOST_TONES, _MOST_BLOOMS = 6, 3
_SWARD = {"grass": 0.42, "moss": 0.2}  # metres
_STONINESS = {"stone": 1.0, "soil": 0.6, "grass": 0.06, "moss": 0.12}


class Coat(NamedTuple):
    """One thing that the ground is covered with."""

    colors: Sequence[vx.Color]
    bands: float
    """If not 0, the colours lie in level bands of this thickness, and not in blotches."""
    substance: str
    sward: float | None = None
    """The metres to which blades grow on it, if not as is usual for its substance."""
    blooms: Sequence[vx.Color] = ()
    flowering: float = 0
    """How thickly the blooms stand, from 0 to 1."""

    def texels(self) -> NDArray[np.float32]:
        """Give its row of the shaders' texture: its tones, its facts and its blooms."""
        row = np.zeros((_MOST_TONES + 1 + _MOST_BLOOMS, 4), np.float32)
        sward = _SWARD.get(self.substance, 0) if self.sward is None else self.sward
        row[: len(self.colors), :3] = self.colors
        row[_MOST_TONES] = len(self.colors), self.bands, sward, _STONINESS.get(self.substance, 0)
        if self.blooms:
            row[-_MOST_BLOOMS:] = np.resize([(*color, self.flowering) for color in self.blooms], (_MOST_BLOOMS, 4))
        return row


@dataclass(frozen=True, eq=False)
class Ground:
    """Maps `[x, z]` with a point at each whole metre. A square is two triangles, which meet from (1, 0) to (0, 1)."""

    heights: NDArray[np.float32]
    waters: NDArray[np.float32]
    """The water's level where it lies, and at the dry points beside it. Elsewhere it is NaN."""
    covers: NDArray[np.uint8]
    """Four bytes for each point: its coat; over 127 on a path; its view of the sky; and its biome."""
    flows: NDArray[np.uint8]
    """The water's speed along x and z at every `FLOW_CELL`, from 128 for none."""
    crowns: NDArray[np.uint8]
    """The quarter metres to which trees and tall rocks stand over the ground, at every `CROWN_CELL`."""
    coats: Sequence[Coat]
    """The first is that of paths, and the third is the bedrock, of which loose stones are made."""
    water_color: vx.Color
    voxels_per_metre: int
    beyond: Literal["nothing", "mirror", "sea"] = "nothing"
    """What is drawn past the edges."""

    def textures(self) -> dict[str, NDArray[Any]]:
        """Give the shaders' textures, `[row, column]`, by name."""
        coats = np.stack([coat.texels() for coat in self.coats])
        maps = {"heights": self.heights, "waters": np.nan_to_num(self.waters, nan=_NO_WATER)}
        maps |= {"covers": self.covers, "flows": self.flows, "crowns": self.crowns}  # type: ignore[dict-item]
        return {name: values.swapaxes(0, 1) for name, values in maps.items()} | {"coats": coats}

    def facts(self, origin: tuple[int, int]) -> dict[str, Any]:
        """Give all else that the runtimes need to know of it."""
        return {
            "origin": list(origin),
            "area": [side - 1 for side in self.heights.shape],
            "lowest": float(self.heights.min()),
            "highest": float(np.fmax(self.heights, self.waters).max()),
            "water_color": list(map(float, self.water_color)),
            "voxels_per_metre": self.voxels_per_metre,
            "beyond": self.beyond,
        }
