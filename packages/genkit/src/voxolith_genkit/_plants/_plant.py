"""A plant as a shape: a list of parts that know no grid, drawn together at any scale.

Under two voxels to a design unit, the parts fill a dense grid. From there up, each draws itself into bricks, and
takes from the native grid only what depends on the whole plant: which leaves are shaded, and where snow lies.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from voxolith_engine import NATIVE_SCALE, DenseModel, Limb, Model, Rng, Role, Shape, VoxolithError, coarsen

from .._bricks._writer import SparseWriter
from .._checks import check_number
from .._grids._volume import Owners, Volume
from .._maths._vectors import Vectors
from .._refine._plan import refine
from .._refine._rules import Rule, Skip
from .._skeletons._skeleton import Skeleton
from ._foliage import Leafage

_FIRST_FINE = 2
_MARGIN = 3  # voxels: room for snow and for petals
_ABOVE_THE_FLARE = 4  # the trunk is measured this part of the way up
_BOLDER = 0.35  # voxels: a coarse trunk that is too thin looks worse than one that is too thick
_FEWEST_LAYERS = 8  # a plant with fewer has no parts to tell apart, and is reduced from its native voxels

DrawFiner = Callable[[SparseWriter, float], None]
"""Draws a part into bricks, with this many voxels to a design unit."""


@dataclass
class Grid:
    """The dense voxels that a plant's parts fill in turn, and what each leaves there for the next."""

    volume: Volume
    k: float
    origin: Vectors
    """Where the anchor lies in the volume's space."""
    rng: Rng
    stats: dict[str, int] = field(default_factory=dict)
    wood: Skeleton | None = None
    """In this grid's voxels, twigs too thin to be drawn included."""
    wood_roles: tuple[int, ...] = ()
    bark_roles: tuple[int, ...] = ()
    """Those of the wood's roles that living wood shows."""
    blades: list[Skeleton] = field(default_factory=list)
    leafage: Leafage | None = None
    threads: int = 0
    """How many of the clumps, from the first, are strands or shoots."""

    @cached_property
    def owner(self) -> Owners:
        """Which segment or clump drew each voxel."""
        return self.volume.owners()

    def place(self, skeleton: Skeleton, girth: float = 1.0) -> Skeleton:
        """Bring a skeleton from design units to this grid's voxels."""
        placed = skeleton if self.k == 1 else skeleton.scaled(self.k, self.origin)
        return placed if girth * self.k == 1 else placed.thickened(girth * self.k)


class Part(ABC):
    """One part of a plant, such as its wood or its crown."""

    @abstractmethod
    def fill(self, grid: Grid) -> DrawFiner | None:
        """Draw the part in a dense grid. On the native grid, what this gives draws it at the fine scales."""

    def corners(self) -> Vectors:
        """Give points whose box holds the part, unless it only lies on others."""
        return np.empty((0, 3))

    def rules(self) -> Mapping[int, Rule]:
        """Say what its native voxels turn into at the fine scales, if it is not drawn again."""
        return {}

    def limbs(self) -> Sequence[Limb]:
        """List what of it a player could walk into."""
        return ()


@dataclass(frozen=True)
class CloseUp(Part):
    """Parts that show only from `k` voxels to a design unit, 2 or more. `parts` makes them when they are needed."""

    k: float
    parts: Callable[[], Sequence[Part]]

    def fill(self, grid: Grid) -> DrawFiner:
        """Draw nothing in a dense grid."""
        rng = grid.rng

        def draw_finer(writer: SparseWriter, k: float) -> None:
            nowhere = Grid(Volume(1), 1, np.zeros(3), rng)
            for draw in filter(None, [part.fill(nowhere) for part in self.parts()] if k >= self.k else ()):
                draw(writer, k)

        return draw_finer


class Plant(Shape):
    """A tree, a bush, a palm or a patch of grass.

    Args:
        roles: The generator's roles.
        parts: What it is made of, in the order of drawing: `Wood` before a `Crown`, and `SnowCover` last.
        rng: For bark, leaves and all else that is decided while drawing.
    """

    def __init__(self, roles: Sequence[Role], parts: Sequence[Part], rng: Rng) -> None:
        if not parts or not all(isinstance(part, Part) for part in parts):
            raise VoxolithError(f"A plant is a list of parts, such as Wood and Crown, not {parts!r}.")
        super().__init__()
        self._roles, self._parts, self._rng = tuple(roles), tuple(parts), rng.branch("plant")
        self._corners = np.vstack([part.corners() for part in parts])
        grid = self._blank_grid(1)
        self._draw_finer = [part.fill(grid) for part in parts]
        self._is_woody, self._native = grid.wood is not None, self._finish(grid)
        self.stats.update(voxels=self._native.count(), **grid.stats)

    def draw(self, k: float) -> Model:
        """Draw it with `k` voxels to a design unit. Under 1, what is thinner than a voxel is left out."""
        if check_number("k", k, 1e-6) == 1:
            return self._native
        if k >= _FIRST_FINE:
            return self._draw_fine(k)
        # Every blade is thinner than a coarse voxel, so only the fullest cells can stand for a patch.
        if k < 1 and (not self._is_woody or self._native.size[1] * k < _FEWEST_LAYERS):
            return coarsen(self._native, k * NATIVE_SCALE)
        grid = self._blank_grid(k)
        for part in self._parts:
            part.fill(grid)
        return self._finish(grid)

    def limbs(self) -> Sequence[Limb]:
        """List the trunk, the main limbs and the roots."""
        return [limb for part in self._parts for limb in part.limbs()]

    def _blank_grid(self, k: float) -> Grid:
        # A trunk that straddled two cells would come out twice as thick as one that is a voxel wide.
        radii = [limb.start_radius for limb in self.limbs() if limb.level == 0] if k < 1 else []
        is_odd = bool(radii) and max(round(2 * k * radii[len(radii) // _ABOVE_THE_FLARE] + _BOLDER), 1) % 2 == 1
        origin = np.array([0.5, 0, 0.5]) * is_odd
        return Grid(Volume.around(self._corners * k + origin, _MARGIN, floor=0), k, origin, self._rng)

    def _finish(self, grid: Grid) -> DenseModel:
        if grid.blades or grid.leafage is None:  # a crown has dropped what floats
            grid.volume.prune_floating()
        x, y, z = grid.origin.tolist()
        model = grid.volume.crop(self._roles, (x, y, z))
        model.voxels_per_metre = grid.k * NATIVE_SCALE
        return model

    def _draw_fine(self, k: float) -> Model:
        writer = SparseWriter.finer(self._native, k)
        for draw_finer in filter(None, self._draw_finer):
            draw_finer(writer, k)
        rules = {role: rule for part in self._parts for role, rule in part.rules().items()}
        return refine(self._native, k, self._rng, rules, default=Skip(), onto=writer) if rules else writer.finish()
