"""A cactus's parameters. Sizes in a form are over the plant's height."""

from dataclasses import dataclass
from typing import Annotated, Literal

from voxolith_engine import Share, between, choice, integer, number
from voxolith_genkit import SEASONS

_Count = Annotated[int, between(-2, 4)]
_Offset = Annotated[float, between(0.15, 0.95)]
_Small = Annotated[float, between(0, 0.15)]


@dataclass(frozen=True)
class CactusShape:
    """The body."""

    height: int = integer(160, 40, 200, label="Height", help="Of the whole plant, in design units.")
    girth: float = number(1, 0.7, 1.4, 0.05, label="Girth", help="A factor on the width of stems, pads or blades.")
    growth: float = number(0.5, 0, 1, 0.05, label="Growth", help="How many arms, pads or blades it has.")
    offsets: int = integer(0, 0, 4, label="Offsets", help="Smaller plants around its foot. Chance may add some.")


@dataclass(frozen=True)
class CactusLook:
    """The time of year, and what the plant bears."""

    season: str = choice("summer", tuple(SEASONS), label="Season", help="Flowers, and then fruit.")
    health: float = number(0.9, 0, 1, 0.05, label="Health", help="Less turns the skin to cork, from the ground up.")
    spines: float = number(1, 0, 2, 0.05, label="Spines", help="A factor on their length.")
    bloom: float = number(0.5, 0, 1, 0.05, label="Bloom", help="The share of the buds that flower and bear fruit.")


@dataclass(frozen=True, kw_only=True)
class CactusForm:
    """A species' way of growing: the `[form]` table of its file."""

    species: str = "cactus"
    """A label for the entity's meta."""
    body: Literal["ribs", "pads", "rosette"] = "ribs"
    """A ribbed column or globe, flat pads that grow from one another, or thick blades round a centre."""
    count: tuple[Annotated[int, between(0, 100)], Annotated[int, between(0, 100)]] = (0, 7)
    """The arms, pads or blades at the least growth and at the most. A column has at most 12 arms."""
    radius: Annotated[float, between(0.02, 0.7)] = 0.047
    """Of a column, or half the width of a pad or a blade."""
    ribs: Annotated[int, between(3, 40)] = 12
    rib_depth: Annotated[float, between(0, 0.6)] = 0.24
    """Over the radius."""
    twist: Annotated[float, between(0, 360)] = 0
    """The most that ribs turn from foot to top, in degrees."""
    foot: Annotated[float, between(0.4, 1.3)] = 0.85
    """A column's radius at the ground, over its largest."""
    wool: Share = 0.0
    """How much of a column's dome is under a cap of felt."""
    curl: Annotated[float, between(0, 120)] = 30
    """How far a blade's tip turns outward, in degrees."""
    folded: Share = 0.0
    """The share of the outer blades that have folded over."""
    margin: bool = False
    """Whether a blade has a broad stripe of the edge colour down each side."""
    areole_gap: Annotated[float, between(0.01, 0.3)] = 0.025
    """Between the tufts of spines, or between a blade's teeth."""
    spines: Annotated[int, between(1, 8)] = 3
    """In a tuft."""
    spine_length: _Small = 0.005
    flower_size: _Small = 0.011
    """A flower's radius, and about a fruit's length. At 0 it bears neither."""
    flowers_in: Literal["spring", "summer"] = "spring"
    """Fruit follows, until autumn."""
    more: tuple[_Count, _Count] = (0, 0)
    """The least and the most that chance adds to the number of offsets."""
    offset_sizes: tuple[_Offset, _Offset] = (0.3, 0.6)
    """The heights of the smallest offsets and of the largest, over that of the first plant."""
    lean: Annotated[float, between(0, 0.3)] = 0.0
    """The most that a plant's top stands aside from its foot. The first leans to the sun, and offsets away from it."""
    wayward: Share = 0.0
    """How much individuals differ: in stoutness, in the set of their arms, or in how their blades open and twist."""
    overlap: Share = 0.0
    """The share of the buds that, in summer, are in fruit while the others flower, or the other way round."""


@dataclass(frozen=True)
class CactusParams:
    """Everything but the seed that decides a cactus."""

    form: CactusForm = CactusForm()
    shape: CactusShape = CactusShape()
    look: CactusLook = CactusLook()
