"""Ground cover's parameters. Bends are for blades 24 voxels long, so a patch keeps its look at any height."""

from dataclasses import dataclass
from typing import Annotated

from voxolith_engine import Share, between, choice, integer, number
from voxolith_genkit import SEASONS

REFERENCE_HEIGHT = 24

_Factor = Annotated[float, between(0, 4)]
_Blades = Annotated[int, between(1, 24)]


@dataclass(frozen=True)
class GrassShape:
    """The patch and its blades."""

    height: int = integer(24, 4, 80, label="Blade length", help="Of the tallest blades, in design units.")
    footprint: float = number(11, 2, 48, 1, label="Patch radius", help="In design units. A wider patch has more tufts.")
    fan_deg: float = number(13, 0, 60, 1, label="Fan", help="How far the blades splay from upright, in degrees.")
    arc: float = number(0.012, 0, 0.12, 0.002, label="Arc", help="How much they bend: 0 is straight, 0.05 arches over.")
    radius: float = number(
        0.6, 0.3, 2, 0.05, label="Blade thickness", help="A blade's radius at its foot, in design units."
    )


@dataclass(frozen=True)
class GrassLook:
    """The time of year, and what the blades bear."""

    season: str = choice("summer", tuple(SEASONS), label="Season", help="The colours. Winter has snow and no flowers.")
    dry: float = number(0.1, 0, 1, 0.02, label="Dry blades", help="The share of the blades that have turned to straw.")
    flowers: float = number(0, 0, 0.6, 0.01, label="Flowers", help="The share of the blades that are flower stalks.")
    seed_heads: float = number(0, 0, 1, 0.02, label="Seed heads", help="The share of the blades that bear a seed head.")


@dataclass(frozen=True, kw_only=True)
class GrassForm:
    """A species' way of growing: the `[form]` table of its file."""

    species: str = "grass"
    """A label for the entity's meta."""
    area_per_tuft: Annotated[float, between(4, 10_000)] = 21.0
    """In square design units."""
    blades: tuple[_Blades, _Blades] = (4, 6)
    """The fewest and most in a tuft."""
    shortest: Annotated[float, between(0.05, 1)] = 0.2
    """The shortest blade, over the tallest."""
    splay: tuple[_Factor, _Factor] = (0.1, 1.5)
    """Factors on the fan, in the heart of a tuft and at its edge."""
    untidy: Share = 1.0
    """At 0 every outer blade splays fully, as in a rosette. At 1 each splays by a random share of that."""
    upright: Share = 1.0
    """How much straighter short blades and flower stalks stand than the rest."""
    length: Annotated[float, between(0.5, 2)] = 1.0
    """A factor on the blades' length and bend."""
    droop: _Factor = 0.7
    """How much more the tips hang than the rest bends."""
    wobble: Share = 0.0
    """How much the blades wander."""
    squared: bool = True
    """Whether blades lean only along x or z. That keeps each a clean line on the native grid."""
    head_length: Share = 0.17
    """A seed head's, over the height."""
    head_radius: _Factor = 0.42
    """In design units."""
    fronds: bool = False
    """Whether each blade is a midrib with leaflets."""


@dataclass(frozen=True)
class GrassParams:
    """Everything but the seed that decides a patch."""

    shape: GrassShape = GrassShape()
    look: GrassLook = GrassLook()
    form: GrassForm = GrassForm()
