"""Leaves of a second colour in one crown."""

from dataclasses import dataclass

import numpy as np

from .._bricks._writer import SparseWriter
from .._grids._scan import Mask
from .._refine._rules import Leaves
from ._foliage import LeafRoles
from ._fruit import leafage_of
from ._part import Grid, Part


@dataclass(frozen=True, eq=False)
class Tint(Part):
    """Repaints the marked `clumps` of the `Crown` before it, from its `usual` roles to `roles`, shade for shade."""

    clumps: Mask
    usual: LeafRoles
    roles: LeafRoles
    leaves: Leaves
    """The shape of a single leaf."""

    def fill(self, grid: Grid) -> None:
        """Repaint the leaves that show."""
        voxels, swapped = leafage_of(grid, self.clumps).voxels, np.arange(256, dtype=np.uint8)
        swapped[list(self.usual)] = self.roles
        grid.volume.paint(voxels, swapped.take(grid.volume.data.reshape(-1).take(voxels.index)))
        grid.leaves |= {role: rule for role, rule in self.roles.rules(self.leaves).items() if role not in self.usual}

    def draw_fine(self, writer: SparseWriter, k: float, native: Grid) -> None:
        """Leave it to the plant, as the crown does."""
