"""A plant as a shape: parts that know no grid, drawn together at any scale."""

from collections.abc import Callable, Sequence

import numpy as np

from voxolith_engine import NATIVE_SCALE, DenseModel, Limb, Model, Rng, Role, Shape, SparseModel, VoxolithError, coarsen

from .._bricks._writer import SparseWriter
from .._checks import MAX_CELLS, check_count, check_number
from .._grids._volume import Volume
from .._refine._plan import refine
from .._refine._rules import Skip
from ._part import Grid, Part
from ._sheets import Sheets
from ._strays import without_strays

FIRST_FINE = 2
"""From this many voxels to a design unit, a plant's parts have their true shapes. Under it they fill a dense grid."""

_MARGIN = 3  # voxels: room for snow and for petals
_ABOVE_THE_FLARE = 4  # the trunk is measured this part of the way up
_THICKER = 0.35  # voxels: a coarse trunk that is too thin looks worse than one that is too thick
_BYTES_PER_VOXEL, _BYTES_PER_COARSE_CELL = 8, 130  # of working memory, while the native voxels are reduced
_FEWEST_LAYERS = 8  # a woody plant with fewer has no parts to tell apart


class Plant(Shape):
    """A tree, a bush, a palm or a patch of grass.

    Args:
        roles: The generator's roles.
        parts: What it is made of, in the order of drawing: `Wood` before a `Crown`, and `SnowCover` last. To vary the
            detail with the scale, give a function that lists them for `k` voxels to a design unit. Under 1 it may
            list none, and the native voxels are then reduced.
        rng: For bark, leaves and all else that is decided while drawing.
    """

    def __init__(
        self, roles: Sequence[Role], parts: Sequence[Part] | Callable[[float], Sequence[Part]], rng: Rng
    ) -> None:
        super().__init__()
        self._roles, self._parts, self._rng = tuple(roles), parts, rng.branch("plant")
        self._native_parts = self._parts_at(1)
        self._grid = self._filled(self._native_parts, 1)
        self._native = self._cropped(self._grid)
        self.stats.update(voxels=self._native.count(), **self._grid.stats)

    def draw(self, k: float) -> Model:
        """Draw it with `k` voxels to a design unit."""
        if check_number("k", k, 1e-6) == 1:
            return self._native
        if k >= FIRST_FINE:
            return self._draw_fine(k)
        parts = () if k < 1 and self._is_too_small(k) else self._parts_at(k)
        if parts:
            return self._cropped(self._filled(parts, k))
        cells = self._native.data.size
        check_count("cells to reduce", cells, MAX_CELLS, _BYTES_PER_VOXEL + _BYTES_PER_COARSE_CELL * k * k * k)
        return coarsen(self._native, k * NATIVE_SCALE)

    def limbs(self) -> Sequence[Limb]:
        """List the trunk, the main limbs and the roots."""
        return [limb for part in self._native_parts for limb in part.limbs()]

    def _parts_at(self, k: float) -> Sequence[Part]:
        parts = self._parts(k) if callable(self._parts) else self._parts
        if (k >= 1 and not parts) or not all(isinstance(part, Part) for part in parts):
            raise VoxolithError(f"A plant is a list of parts, such as Wood and Crown, not {parts!r}.")
        return parts

    def _is_too_small(self, k: float) -> bool:
        """Tell whether its parts would run together on a coarse grid, so that the native voxels must be reduced."""
        if self._grid.wood is None:  # every blade is thinner than a voxel, unless they were chosen for this grid
            return not callable(self._parts)
        return self._native.size[1] * k < _FEWEST_LAYERS

    def _filled(self, parts: Sequence[Part], k: float) -> Grid:
        # A trunk that straddled two cells would come out twice as thick as one that is a voxel wide.
        radii = [limb.start_radius for limb in self.limbs() if limb.level == 0] if k < 1 else []
        is_odd = bool(radii) and max(round(2 * k * radii[len(radii) // _ABOVE_THE_FLARE] + _THICKER), 1) % 2 == 1
        origin = np.array([0.5, 0, 0.5]) * is_odd
        corners = np.vstack([part.corners() for part in parts]) * k + origin
        grid = Grid(Volume.around(corners, _MARGIN, floor=0), k, origin, self._rng)
        for part in parts:
            part.fill(grid)
        if grid.blades or grid.leafage is None:  # a crown has dropped what floats
            grid.volume.prune_floating()
        vars(grid).pop("owner", None)  # it is twice the size of the voxels, and only filling needs it
        return grid

    def _cropped(self, grid: Grid) -> DenseModel:
        x, y, z = grid.origin.tolist()
        model = grid.volume.crop(self._roles, (x, y, z))
        model.voxels_per_metre = grid.k * NATIVE_SCALE
        return model

    def _draw_fine(self, k: float) -> SparseModel:
        writer, grid = SparseWriter.finer(self._native, k), self._grid
        for part in (parts := self._parts_at(k)):
            part.draw_fine(writer, k, grid)
        if grid.leaves:  # last, since they take no voxel that a part has
            return refine(self._native, k, self._rng, grid.leaves, default=Skip(), onto=writer)
        has_thin_tips = grid.wood is None or any(isinstance(part, Sheets) for part in parts)
        return without_strays(self._native, writer.finish(), k) if has_thin_tips else writer.finish()
