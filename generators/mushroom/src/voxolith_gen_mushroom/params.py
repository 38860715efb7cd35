"""A mushroom's parameters. `shape` and `form` decide which voxels exist; `species` and `look` only their roles."""

from dataclasses import dataclass
from typing import Annotated

from voxolith_engine import Share, between, choice, integer, number

_Count = Annotated[int, between(-2, 4)]


@dataclass(frozen=True)
class MushroomShape:
    """The stem and the cap, in design units."""

    height: int = integer(14, 4, 40, label="Stem height", help="From the ground to the gills, in design units.")
    stem_radius: float = number(
        2, 1, 6, 0.5, label="Stem radius", help="In design units. The stem narrows to fit a small cap."
    )
    cap_radius: float = number(9, 3, 24, 0.5, label="Cap radius", help="In design units.")
    cap_height: float = number(
        4, 1.5, 10, 0.5, label="Cap height", help="In design units: a little over half the cap's depth."
    )
    exponent: float = number(
        2.4, 1.6, 6, 0.1, label="Cap shape", help="1.6 is a bell, 2.4 a dome, 6 a flat-topped drum."
    )
    roughness: float = number(0.06, 0, 0.3, 0.01, label="Roughness", help="How much the cap waves and bulges.")
    young: int = integer(2, 0, 6, label="Young ones", help="About how many smaller mushrooms stand round it.", added=1)


@dataclass(frozen=True)
class MushroomLook:
    """The cap's markings."""

    spots: float = number(0.3, 0, 0.6, 0.05, label="Spots", help="The share of the cap under spots, its margin aside.")
    mottle: float = number(0.5, 0, 1, 0.05, label="Mottle", help="How much of the cap is lighter or darker.")


@dataclass(frozen=True)
class MushroomForm:
    """A species' build: the `[form]` table of its file."""

    swell: Annotated[float, between(0, 2)] = 0.65
    """How much wider than its radius the stem is at its widest."""
    swell_height: Share = 0.07
    """Where that is, as a fraction of the stem's height."""
    swell_length: Annotated[float, between(0.05, 2)] = 0.2
    """How far up and down the swelling fades, as a fraction of the stem's height."""
    ring: bool = True
    """Whether a skirt hangs round the stem."""
    gill_spacing: Annotated[float, between(0.2, 5)] = 0.9
    """At the rim, in design units."""
    neck: Annotated[float, between(0.5, 2)] = 1.0
    """A factor on the stem's radius where it meets the gills."""
    scurf: Share = 1.0
    """How much the upper side of the swelling is ridged, at the fine scales."""
    netted: Share = 0.0
    """How much of the stem is dark, under a pale net."""
    pores: bool = False
    """Whether the cap has pores beneath it, in place of gills."""
    dome: Annotated[float, between(0.3, 4)] = 1.35
    """The cap's height above its rim, over `shape.capHeight`."""
    funnel: Share = 0.0
    """How far the cap's middle is sunk, over its radius."""
    margin: Annotated[float, between(0, 8)] = 0.4
    """The height of the band round the rim, which has a colour of its own and no spots, in design units."""
    warts: Annotated[int, between(1, 400)] = 80
    """How many spots a grown cap has room for."""
    wart_height: Annotated[float, between(0, 0.6)] = 0.4
    """How far spots stand out at the fine scales, in design units."""
    spacing: Annotated[float, between(0.5, 3)] = 1.0
    """A factor on the distance to the young ones."""
    more: tuple[_Count, _Count] = (0, 0)
    """The least and the most that chance adds to the number of young ones, if there are any."""
    young_age: Annotated[float, between(0.5, 1)] = 1.0
    """A factor on their ages. Less makes them buttons."""
    aged: Share = 0.0
    """How far an old cap has spread and turned its rim up. Each grown one has gone some of the way."""
    flare: Share = 0.0
    """How much a grown cap's rim spreads, like a bell's."""
    ridged: Share = 0.0
    """The share of the stem's height down which the gills run, as it widens into the cap."""
    dripping: Share = 0.0
    """How far the margin's colour runs up the cap in streaks."""
    moss: Annotated[float, between(0, 8)] = 0.0
    """How far a cushion of moss spreads from a grown one's foot, in design units."""


@dataclass(frozen=True)
class MushroomParams:
    """Everything but the seed that decides a mushroom."""

    shape: MushroomShape = MushroomShape()
    species: str = choice(
        "fly agaric", ("fly agaric", "penny bun"), label="Species", help="The default colours.", group="Look"
    )
    look: MushroomLook = MushroomLook()
    form: MushroomForm = MushroomForm()
