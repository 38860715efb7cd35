"""Ground cover's parameters. Bends are for blades 24 voxels long, so a patch keeps its look at any height."""

from dataclasses import dataclass

from voxolith_engine import choice, integer, number
from voxolith_genkit import SEASONS

REFERENCE_HEIGHT = 24


@dataclass(frozen=True)
class GrassShape:
    """The patch and its blades."""

    height: int = integer(24, 4, 80, label="Blade length", help="Of the tallest blades, in voxels (10 to a metre).")
    footprint: float = number(11, 2, 48, 1, label="Patch radius", help="In voxels. A wider patch has more tufts.")
    fan_deg: float = number(13, 0, 60, 1, label="Fan", help="How far the blades splay from upright, in degrees.")
    arc: float = number(0.012, 0, 0.12, 0.002, label="Arc", help="How much they bend: 0 is straight, 0.05 arches over.")
    radius: float = number(0.6, 0.3, 2, 0.05, label="Blade thickness", help="A blade's radius at its foot, in voxels.")


@dataclass(frozen=True)
class GrassLook:
    """The time of year, and what the blades bear."""

    season: str = choice("summer", tuple(SEASONS), label="Season", help="The colours. Winter has snow and no flowers.")
    dry: float = number(0.1, 0, 1, 0.02, label="Dry blades", help="The share of the blades that have turned to straw.")
    flowers: float = number(0, 0, 0.6, 0.01, label="Flowers", help="The share of the blades that are flower stalks.")
    seed_heads: float = number(0, 0, 1, 0.02, label="Seed heads", help="The share of the blades that bear a seed head.")


@dataclass(frozen=True, kw_only=True)
class GrassForm:
    """A kind of ground cover's way of growing. These belong to a preset and are not parameters."""

    species: str = "grass"
    """Picks the colours."""
    area_per_tuft: float = 21.0
    """In square voxels."""
    blades: tuple[int, int] = (4, 6)
    """The fewest and most in a tuft."""
    shortest: float = 0.2
    """The shortest blade, over the tallest."""
    head_length: float = 0.17
    """A seed head's, over the height."""
    head_radius: float = 0.42
    """In voxels."""
    fronds: bool = False
    """Each tuft is a rosette, and each blade a midrib with leaflets."""


@dataclass(frozen=True)
class GrassParams:
    """Everything but the seed that decides a patch."""

    shape: GrassShape = GrassShape()
    look: GrassLook = GrassLook()
    form: GrassForm = GrassForm()
