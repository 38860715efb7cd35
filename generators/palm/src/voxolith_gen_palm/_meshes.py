"""Curved sheets, each with the scale from which it shows."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

import voxolith_genkit as gk

BYTES_PER_POINT = 250
"""The working memory for each point of a mesh, from shaping it to drawing it."""


class Meshes(NamedTuple):
    """Sheets in any arrangement, such as several for each leaf."""

    points: gk.Vectors
    """`[..., rows, columns, 3]`."""
    roles: ArrayLike
    """Fits `[..., rows - 1, columns - 1]`."""
    from_k: ArrayLike
    """Fits `[...]`: the fewest voxels to a design unit at which each is drawn."""
    inside: int = 0

    def at(self, k: float) -> gk.Sheets:
        """Give those that show with `k` voxels to a design unit."""
        shown = np.broadcast_to(self.from_k, self.points.shape[:-3]) <= k
        roles = np.broadcast_to(self.roles, self.points[..., 1:, 1:, 0].shape)
        return gk.Sheets(self.points[shown], roles[shown], inside=self.inside)
