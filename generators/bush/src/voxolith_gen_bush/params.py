"""A bush's parameters. Lengths in voxels are for a bush 64 tall, and scale with its height."""

from dataclasses import dataclass

from voxolith_engine import choice, integer, number
from voxolith_genkit import SEASONS, Habit, Level

REFERENCE_HEIGHT = 64


@dataclass(frozen=True)
class BushShape:
    """The stems."""

    height: int = integer(64, 12, 120, label="Height", help="Of the whole bush, in voxels (10 to a metre).")
    lean_deg: float = number(22, 0, 50, 1, label="Stem lean", help="How far the stems splay, in degrees.")
    length_ratio: float = number(
        0.82, 0.4, 1.3, 0.02, label="Stem length", help="Over the height. Longer stems sprawl wider."
    )
    radius_ratio: float = number(0.022, 0.008, 0.05, 0.001, label="Stem radius", help="At the ground, over the height.")
    clumps: int = integer(0, 0, 8, label="Extra clumps", help="More plants around the first, or in line for a hedge.")


@dataclass(frozen=True)
class BushFoliage:
    """The leaves."""

    cluster_radius: float = number(3.6, 1.5, 8, 0.1, label="Clump radius", help="The size of a clump of leaves.")
    density: float = number(1, 0.1, 1, 0.02, label="Leaf density", help="The share of the twigs that bear leaves.")
    macro_threshold: float = number(
        0.2, 0, 0.6, 0.01, label="Sky holes", help="The size of the gaps through the leaves."
    )


@dataclass(frozen=True)
class BushLook:
    """The time of year, and what the bush bears."""

    season: str = choice("summer", tuple(SEASONS), label="Season", help="Blossom, berries, leaf colours and snow.")
    health: float = number(0.9, 0, 1, 0.05, label="Health", help="Less thins the foliage and turns some of it brown.")
    thorns: float = number(0, 0, 0.5, 0.01, label="Thorns", help="Thorns for each voxel of stem.")
    berry_fraction: float = number(
        0, 0, 0.5, 0.01, label="Berries", help="The share of clumps in fruit, in summer and autumn."
    )


@dataclass(frozen=True, kw_only=True)
class BushForm:
    """A kind of bush's way of growing. These belong to a preset and are not parameters."""

    species: str
    """Picks the colours."""
    stems: tuple[int, int] = (8, 9)
    habit: Habit
    levels: tuple[Level, ...]
    arching: bool = False
    """Long canes that rise and come back to the ground, in leaf all along, instead of a rounded crown."""
    clipped: bool = False
    """A hedge: evergreen, planted in a line, and cut flat on top and at the sides."""
    clump_size: float = 1.25
    """A factor on the clump radius."""
    blossom: float = 0.12
    """The share of the clumps that flower in spring."""


@dataclass(frozen=True)
class BushParams:
    """Everything but the seed that decides a bush."""

    form: BushForm
    shape: BushShape = BushShape()
    foliage: BushFoliage = BushFoliage()
    look: BushLook = BushLook()
