"""Snow as the last of a plant's parts."""

from dataclasses import dataclass

import numpy as np

from .._maths._math import mix
from .._skeletons._limbs import draw_limbs
from .._skeletons._skeleton import Skeleton
from ._plant import DrawFiner, Grid, Part
from ._snow import draw_snow, settle_snow

_RIDGE_RADIUS = 0.27  # design units
_RIDGE_NODES, _RIDGE_GIRTHS = np.array([0, 0.35, 0.7, 1]), np.array([0.5, 0.9, 1, 0.7])


@dataclass(frozen=True)
class SnowCover(Part):
    """Snow of `role` on `share` of what sees the sky, piled no higher than `top` design units."""

    role: int
    share: float
    top: float

    def fill(self, grid: Grid) -> DrawFiner | None:
        """Let it settle. At the fine scales it lies in ridges along stems, and in mounds on a crown."""
        if not self.share:
            return None
        wood, rng = grid.wood, grid.rng
        owner = None if wood is None else grid.owner
        snow = settle_snow(
            grid.volume, self.role, self.share, self.top * grid.k, rng.branch("snow"), owner, grid.wood_roles
        )
        if wood is not None:
            return lambda writer, k: draw_snow(writer, wood, snow, k, self.role, rng.branch("mounds"))
        ridges = self._ridges(grid)  # on blades, mounds would look like flowers
        return lambda writer, k: draw_limbs(writer, ridges, k, self.role, overwrite=False)

    def _ridges(self, grid: Grid) -> Skeleton:
        blades = Skeleton.join(grid.blades)
        paths = mix(blades.start[:, None], blades.end[:, None], _RIDGE_NODES[:, None])
        is_snow = grid.volume.get((paths[:, 1:] + (0, 1, 0)).reshape(-1, 3)) == self.role
        laden = paths[is_snow.reshape(len(paths), len(_RIDGE_NODES) - 1).any(axis=1)]
        return Skeleton.of_paths(laden + (0, 0.8 * _RIDGE_RADIUS, 0), _RIDGE_RADIUS * _RIDGE_GIRTHS)
