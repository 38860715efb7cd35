"""What a crown is like: its roles, and how full and fresh it is."""

from dataclasses import dataclass, field
from typing import NamedTuple

from .._checks import check_number, check_whole
from .._refine._rules import Leaves
from ._spray import Spray

_SHOOTS_ABOVE = 0.45  # of their length


class LeafRoles(NamedTuple):
    """A generator's role numbers for leaves."""

    dark: int
    mid: int
    light: int
    edge: int
    accent: int
    dead: int

    def rules(self, leaves: Leaves) -> dict[int, Leaves]:
        """Give `refine` one kind of leaf for all six, in which each shade borrows from its neighbours."""
        neighbours = {
            self.dark: (self.mid,),
            self.mid: (self.dark, self.light),
            self.light: (self.mid, self.edge),
            self.edge: (self.light,),
            self.accent: (self.light, self.mid),
            self.dead: (),
        }
        return {role: Leaves(**vars(leaves) | {"tones": tones}) for role, tones in neighbours.items()}


@dataclass(frozen=True, kw_only=True)
class Foliage:
    """How full and how fresh a crown is."""

    flatten: float = 0.7
    """A clump's height over its width."""
    ragged: float = 0.7
    """The outer share of a clump that noise eats into."""
    density: float = 1.0
    """The share of the spots that bear a clump."""
    shell_depth: float = 0.0
    """Clumps deeper than this inside the crown are left out, unless it is 0."""
    holes: float = 0.0
    """Pockets of noise shrink about its square of the clumps to tufts, to let the sky through."""
    health: float = 1.0
    """Less thins the clumps out and turns some of them brown."""
    accents: float = 0.1
    """The share of the clumps in the accent colour."""
    clump_radius: float = 4.0
    """In design units. 0 leaves the plant bare."""
    clump_spacing: float = 5.0
    """How far apart the clumps are along a stem, in design units."""
    first_level: int = 1
    """Stems of this level and later ones are in leaf along their length. Earlier ones have a clump on the tip."""
    spire: bool = False
    """Whether the trunk's own top is in leaf, in clumps that shrink toward its point."""
    bough_level: int = 1
    """The clumps that one stem of this level bears are a bough: one mass, lit from above, in a tone of its own."""
    fray: float = 0.0
    """From 0 to 1: how much larger the clumps are in a bough's middle than at its edge. At 1, three times."""
    mottle: float = 1.0
    """From 0 to 1: how much chance has to do with a leaf's tone. At 0, tones lie in clean bands."""
    strands: float = 0.0
    """The share of the clumps from which a strand of leaves hangs."""
    strand_length: float = 10.0
    """Of the longest strand, in design units."""
    shoots: float = 0.0
    """The share of the outer clumps from which a leafy shoot stands up."""
    shoot_length: float = 10.0
    """Of the longest shoot, in design units."""
    clearance: float = 0.0
    """How far the leaves keep off the ground, in design units."""
    spray: Spray = field(default_factory=Spray)
    """What each clump is made of."""

    def __post_init__(self) -> None:
        check_number("flatten", self.flatten, 0.01, 100)
        check_number("ragged", self.ragged, 0.01, 2)
        check_number("shell_depth", self.shell_depth, 0)
        check_number("clump_radius", self.clump_radius, 0)
        check_number("clump_spacing", self.clump_spacing, 0.05)
        check_whole("first_level", self.first_level, 0, 255)
        check_whole("bough_level", self.bough_level, 0, 255)
        check_number("strand_length", self.strand_length, 0)
        check_number("shoot_length", self.shoot_length, 0)
        check_number("clearance", self.clearance, 0)
        for name in ("density", "holes", "health", "accents", "fray", "mottle", "strands", "shoots"):
            check_number(name, getattr(self, name), 0, 1)

    @property
    def headroom(self) -> float:
        """How much of the plant's height only the shoots reach. Its wood should end that much lower."""
        return _SHOOTS_ABOVE * self.shoot_length * (self.shoots > 0)
