"""A solid as a shape: a distance field, and one function that paints its surface at any scale."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from voxolith_engine import NATIVE_SCALE, DenseModel, Model, Rng, Role, Shape, SparseModel, VoxolithError, coarsen

from .._checks import check_number, check_whole
from .._grids._connect import enclosed_cells
from .._grids._volume import Volume
from .._maths._vectors import Points
from .._refine._finish import checked_roles
from .._refine._plan import refine
from .._refine._rules import Cells, Detail, Smooth
from ._field import Field
from ._masses import Mass

_PEBBLE_CELLS = 64**3
_AROUND = np.indices((3, 3, 3)).reshape(3, -1).T - 1


class Solid(Shape):
    """A stone, a mushroom or anything else that has one surface.

    Args:
        roles: The generator's roles.
        mass: The shape, with the anchor at its origin. Crumbs that float are dropped, and closed rooms filled.
        inside: The role under the surface.
        rng: For the roughness.
        roughness: The height of bumps that show only at finer scales, in design units.
    """

    def __init__(self, roles: Sequence[Role], mass: Mass, inside: int, rng: Rng, *, roughness: float = 0.0) -> None:
        if not isinstance(mass, Mass):
            raise VoxolithError(f"A solid needs a Mass, such as Mass.of(function, low, high), not {mass!r}.")
        super().__init__()
        self._roles, self._rng = tuple(roles), rng.branch("solid")
        self._roughness = check_number("roughness", roughness, 0, 1)
        self._mass, self._inside = mass, check_whole("inside", inside, 1, len(self._roles))
        self._field_at: Callable[[float], Field | None] = lambda k: None
        self._painter: Detail | None = None
        self._layers = 1
        self.volume = _one_piece(mass, self._inside)
        """The native voxels."""
        self.surface = self.volume.surface()
        """Those of them that have an open face."""
        position = Points(*(axis.astype(np.int32) for axis in np.unravel_index(self.surface.index, self.volume.size)))
        depth = np.zeros(len(self.surface), np.uint8)
        self.skin = Cells(position, self.surface.point, mass.normals(self.surface), depth, self.surface.role, 1)
        """The same, as a painter sees them. Measure here what a share of the surface comes to."""
        self.skin_roles = self.surface.role
        """The roles that it has now."""
        self.stats["voxels"] = self.volume.count()

    def paint(self, painter: Detail, *, layers: int = 1) -> "Solid":
        """Paint the surface with a function that serves every scale, and give this solid back.

        Args:
            painter: Takes a batch of `Cells`, and gives a role number for each. At finer scales, 0 carves a cell away.
            layers: How many layers of fine voxels it paints, from the surface inward.
        """
        roles = checked_roles(painter(self.skin), len(self.skin), len(self._roles))
        self.skin_roles = np.where(roles, roles, self.skin.role)
        self.volume.paint(self.surface, self.skin_roles)
        self._painter, self._layers, self._model = painter, layers, None
        return self

    def sculpt(self, field_at: Callable[[float], Field | None]) -> "Solid":
        """Vary the shape with the scale, and give this solid back.

        Args:
            field_at: Gives the distances to draw from with `k` voxels to a design unit, or `None` for the mass's own.
                Over 1 it may add detail. Under 1 each sample is a voxel, so they must lie `1 / k` apart.
        """
        self._field_at = field_at
        return self

    def draw(self, k: float) -> Model:
        """Draw it with `k` voxels to a design unit: as a closed, hollow shell if that is over 1."""
        if check_number("k", k, 1e-6) == 1:
            return self.volume.crop(self._roles)
        field = self._field_at(k)
        if k < 1:  # sampling the mass would miss a thin stem, which reducing keeps
            return coarsen(self.model, k * NATIVE_SCALE) if field is None else self._draw_coarse(field, k)
        rule = Smooth(
            roughness=self._roughness,
            rough_scale=1.5 * k + 2,
            jitter=0,
            detail=self._painter,
            detail_depth=self._layers,
        )
        shell = refine(self.model, k, self._rng, default=rule, field=field or self._mass.field().sharpened())
        return _without_crumbs(shell) if math.prod(shell.size) <= _PEBBLE_CELLS else shell

    def _draw_coarse(self, field: Field, k: float) -> DenseModel:
        step = check_number("the spacing of a coarse field", field.spacing, 0.999 / k, 1.001 / k)
        mass = Mass(field.values / np.float32(step), np.floor(np.divide(field.corner, step) + 0.5))
        coarse = Solid(self._roles, mass, self._inside, self._rng)
        if (painter := self._painter) is not None:
            coarse.paint(lambda cells: painter(replace(cells, point=Points(*(a * step for a in cells.point)), k=k)))
        coarse.model.voxels_per_metre = k * NATIVE_SCALE
        return coarse.model


def _one_piece(mass: Mass, role: int) -> Volume:
    """Sample a mass, and make it agree with its voxels once crumbs are dropped and rooms filled."""
    volume = mass.to_volume(role)
    if volume.prune_floating():
        np.abs(mass.distance, out=mass.distance, where=volume.data == 0)
    rooms = enclosed_cells(volume.data)
    if len(rooms[0]):
        # A room's wall may be too thin to outlast refining, which would leave a hole in the shell.
        volume.data[rooms], walls = role, tuple((np.column_stack(rooms)[:, None] + _AROUND).T)
        mass.distance[walls] = np.where(volume.data[walls], np.minimum(mass.distance[walls], -1), mass.distance[walls])
    return volume


def _without_crumbs(model: SparseModel) -> SparseModel:
    """Drop the loose voxels that grain leaves at a thin edge. Only on a pebble are they a share worth the search."""
    volume = Volume(model.size)
    volume.data[...] = model.to_dense()
    volume.prune_floating()
    return DenseModel(volume.data, model.roles, model.anchor, model.voxels_per_metre).to_sparse()
