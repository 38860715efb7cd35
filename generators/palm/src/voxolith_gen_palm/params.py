"""A palm's parameters. Angles are in degrees, and a tilt is measured from straight up."""

from dataclasses import dataclass
from typing import Annotated, Literal

from voxolith_engine import Share, between, choice, integer, number
from voxolith_genkit import SEASONS

DEAD_STAGES = ("snag", "stump", "log")
STAGES = ("sapling", "young", "mature", "ancient", *DEAD_STAGES)
CROWN_SPAN = 0.2
"""Leaves that keep to less of the trunk than this share make a crown."""

_Degrees = Annotated[float, between(0, 180)]
_Size = Annotated[float, between(0.05, 1)]


@dataclass(frozen=True)
class PalmShape:
    """The trunks."""

    height: int = integer(160, 48, 240, label="Height", help="Of the mature plant, in design units.")
    girth: float = number(1, 0.6, 1.6, 0.05, label="Girth", help="A factor on the trunk's radius.")
    lean_deg: float = number(16, 0, 28, 1, label="Lean", help="How far a trunk's top stands out, in degrees.")
    clumps: int = integer(0, 0, 4, label="Extra trunks", help="Shorter ones around the first. A grove gains ten each.")
    stage: str = choice("mature", STAGES, label="Stage", help="The time of life, or the dead wood after it.")


@dataclass(frozen=True)
class PalmFoliage:
    """The leaves."""

    density: float = number(1, 0.4, 1.4, 0.05, label="Leaf count", help="A factor on the number of leaves.")
    length: float = number(1, 0.6, 1.3, 0.05, label="Leaf length", help="A factor on their length.")
    droop: float = number(1, 0, 1.6, 0.05, label="Droop", help="A factor on how far they arch.")


@dataclass(frozen=True)
class PalmLook:
    """The time of year, and what the plant bears."""

    season: str = choice("summer", tuple(SEASONS), label="Season", help="Flowers, fruit, leaf colours and snow.")
    health: float = number(0.9, 0, 1, 0.05, label="Health", help="Less turns the older leaves yellow, and then brown.")
    fruit: float = number(0.7, 0, 1, 0.05, label="Fruit", help="How heavy the crop is, if the species bears one.")


@dataclass(frozen=True, kw_only=True)
class TrunkForm:
    """The `[form.trunk]` table."""

    skin: Literal["rings", "scales", "sheaths", "joints"] = "rings"
    """Leaf scars, the stubs of old leaves, overlapping leaf bases, or a culm's nodes."""
    period: Annotated[float, between(2, 60)] = 4.0
    """How far apart those are, in design units."""
    radius: Annotated[float, between(0.002, 0.08)] = 0.015
    """Over the height."""
    taper: Annotated[float, between(0.1, 1.5)] = 0.75
    """The radius at the top, over that at the foot."""
    flare: Annotated[float, between(0, 2)] = 0.8
    """What the swollen foot adds to the radius."""
    boot: Annotated[float, between(0, 2)] = 0.5
    """What the fibre under the crown adds to the radius."""
    bow: Annotated[float, between(-1.5, 1.5)] = 1.0
    """Above 0 it leans at the foot and turns upright. Below 0 it stands upright and nods at the top."""
    count: Annotated[int, between(1, 40)] = 1
    """How many leave the ground. From 8 up they are a grove."""
    spacing: Annotated[float, between(0, 0.3)] = 0.04
    """Between their feet, over the height."""
    others: tuple[_Size, _Size] = (0.5, 0.82)
    """The least and the most height of the others, over the first's."""
    suckers: Annotated[int, between(0, 4)] = 0
    """The most further trunks that an individual may have. Each seed has its own number."""


@dataclass(frozen=True, kw_only=True)
class LeafForm:
    """The `[form.leaf]` table."""

    blade: Literal["feather", "fan", "paddle"] = "feather"
    """Leaflets along a midrib, pleats that spread from the stalk's end, or one broad blade."""
    count: Annotated[int, between(3, 90)] = 24
    """On each trunk."""
    length: Annotated[float, between(0.05, 0.7)] = 0.36
    """With the stalk, over the height."""
    stalk: Annotated[float, between(0, 0.8)] = 0.16
    """The share of that which is bare."""
    width: Annotated[float, between(0.03, 0.8)] = 0.2
    """Of a leaflet, or of half a paddle, over the leaf's length."""
    span: Annotated[float, between(0, 0.9)] = 0.03
    """The share of the trunk, from its top down, that bears leaves."""
    tilt: tuple[_Degrees, _Degrees] = (8, 108)
    """Where the youngest and the oldest leave the trunk."""
    arch: _Degrees = 70
    """How much further the tip has turned."""
    lift: Annotated[float, between(-80, 80)] = 0
    """How far leaflets, or a paddle's halves, rise from the midrib."""
    sag: Annotated[float, between(0, 2)] = 0.7
    """How far they hang down again at their ends."""
    gap: Annotated[float, between(2, 20)] = 2.8
    """Between a feather's leaflets on the native grid, in design units. Under 3, finer grids have twice as many."""
    leaflet_width: Annotated[float, between(0.1, 4)] = 1.0
    """In design units."""
    scatter: Share = 0.1
    """How untidily leaflets point, or how torn a paddle is."""
    skirt: Annotated[int, between(0, 120)] = 0
    """The number of dead leaves that hang under the crown."""
    skirt_span: Annotated[float, between(0, 0.9)] = 0.02
    """The share of the trunk that they hang from."""
    flagging: Share = 0.0
    """How far the wind may have combed an individual's leaves to one side."""


@dataclass(frozen=True, kw_only=True)
class PalmForm:
    """A species' way of growing: the `[form]` table of its file."""

    species: str = "palm"
    """A label for the entity's meta."""
    trunk: TrunkForm = TrunkForm()
    leaf: LeafForm = LeafForm()
    fruit: Literal["none", "nuts", "strands", "hands"] = "none"
    """Large nuts under the crown, hanging bunches of small fruit, or tiers of fingers over a bud."""
    everbearing: bool = False
    """Whether it has fruit all year. Otherwise it flowers in spring, and bears in summer and autumn."""
    snow: Share = 0.0
    """The share of what sees the sky that is under snow in winter."""


@dataclass(frozen=True)
class PalmParams:
    """Everything but the seed that decides a palm."""

    form: PalmForm = PalmForm()
    shape: PalmShape = PalmShape()
    foliage: PalmFoliage = PalmFoliage()
    look: PalmLook = PalmLook()
