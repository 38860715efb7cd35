"""Snow as the last of a plant's parts."""

from dataclasses import dataclass

import numpy as np

from .._bricks._writer import SparseWriter
from .._maths._math import mix
from .._skeletons._limbs import draw_limbs
from .._skeletons._skeleton import Skeleton
from ._part import Grid, Part
from ._snow import draw_snow, settle_snow

_RIDGE_RADIUS = 0.27  # design units
_RIDGE_NODES, _RIDGE_GIRTHS = np.array([0, 0.35, 0.7, 1]), np.array([0.5, 0.9, 1, 0.7])


@dataclass(frozen=True)
class SnowCover(Part):
    """Snow of `role` on `share` of what sees the sky, piled no higher than `top` design units."""

    role: int
    share: float
    top: float

    def fill(self, grid: Grid) -> None:
        """Let it settle."""
        if self.share:
            owner, wood_roles = (None, ()) if grid.bark is None else (grid.owner, grid.bark.roles)
            top, rng = self.top * grid.k, grid.rng.branch("snow")
            grid.snow = settle_snow(grid.volume, self.role, self.share, top, rng, owner, wood_roles)

    def draw_fine(self, writer: SparseWriter, k: float, native: Grid) -> None:
        """Lay it in ridges along stems, and in mounds on a crown."""
        if native.snow is not None and native.wood is not None:
            draw_snow(writer, native.wood, native.snow, k, self.role, native.rng.branch("mounds"))
        elif native.snow is not None:  # on blades, mounds would look like flowers
            draw_limbs(writer, self._ridges(native), k, self.role, overwrite=False)

    def _ridges(self, grid: Grid) -> Skeleton:
        blades = Skeleton.join(grid.blades)
        paths = mix(blades.start[:, None], blades.end[:, None], _RIDGE_NODES[:, None])
        is_snow = grid.volume.get((paths[:, 1:] + (0, 1, 0)).reshape(-1, 3)) == self.role
        laden = paths[is_snow.reshape(len(paths), len(_RIDGE_NODES) - 1).any(axis=1)]
        return Skeleton.of_paths(laden + (0, 0.8 * _RIDGE_RADIUS, 0), _RIDGE_RADIUS * _RIDGE_GIRTHS)
