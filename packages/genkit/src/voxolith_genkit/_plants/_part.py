"""What a plant is made of: parts, and the dense grid that they fill in turn."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from voxolith_engine import Limb, Rng

from .._bricks._writer import SparseWriter
from .._grids._volume import Owners, Volume
from .._maths._vectors import Vectors
from .._refine._rules import Leaves
from .._skeletons._skeleton import Skeleton
from ._bark_paint import Bark, BarkPattern
from ._leafage import Leafage
from ._snow import Snow


@dataclass
class Grid:
    """The dense voxels that a plant's parts fill in turn, and what each notes for those that lie on it."""

    volume: Volume
    k: float
    origin: Vectors
    """Where the anchor lies in the volume's space."""
    rng: Rng
    stats: dict[str, int] = field(default_factory=dict)
    wood: Skeleton | None = None
    """In this grid's voxels, twigs too thin to be drawn included."""
    bark: BarkPattern | None = None
    moss_levels: dict[Bark, float] = field(default_factory=dict)
    """How damp each bark must be to have moss, which then covers its share."""
    blades: list[Skeleton] = field(default_factory=list)
    """The stalks and ribbons, in design units, since a crown last dropped what floats."""
    leafage: Leafage | None = None
    threads: int = 0
    """How many of the clumps, from the first, are shoots."""
    leaves: dict[int, Leaves] = field(default_factory=dict)
    """The roles whose voxels stand for many leaves, and those leaves."""
    snow: Snow | None = None

    @cached_property
    def owner(self) -> Owners:
        """Which segment or clump drew each voxel."""
        return self.volume.owners()

    def place(self, skeleton: Skeleton) -> Skeleton:
        """Bring a skeleton from design units to this grid's voxels."""
        return skeleton if self.k == 1 else skeleton.scaled(self.k, self.origin).thickened(self.k)


class Part(ABC):
    """One part of a plant, such as its wood or its crown."""

    @abstractmethod
    def fill(self, grid: Grid) -> None:
        """Draw the part in a dense grid."""

    @abstractmethod
    def draw_fine(self, writer: SparseWriter, k: float, native: Grid) -> None:
        """Draw it into bricks. The `native` grid tells what depends on the whole plant, such as where snow lies."""

    def corners(self) -> Vectors:
        """Give points whose box holds the part, unless it only lies on others."""
        return np.empty((0, 3))

    def limbs(self) -> Sequence[Limb]:
        """List what of it a player could walk into."""
        return ()
