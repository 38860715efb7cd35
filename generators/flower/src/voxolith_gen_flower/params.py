"""A flower's parameters. Sizes in a form are over the group's height, and angles are in degrees."""

from dataclasses import dataclass
from typing import Annotated, Literal

from voxolith_engine import Share, between, choice, integer, number
from voxolith_genkit import SEASONS, HeadForm

_Angle = Annotated[float, between(-60, 180)]
_Size = Annotated[float, between(0.005, 0.8)]
_Stems = Annotated[int, between(1, 120)]


@dataclass(frozen=True)
class FlowerShape:
    """The group."""

    height: int = integer(96, 20, 100, label="Height", help="Of the tallest stem with its head, in design units.")
    fullness: float = number(0.5, 0, 1, 0.05, label="Fullness", help="How many stems it has.")
    spread: float = number(1, 0.6, 1.4, 0.05, label="Spread", help="A factor on how far apart the stems stand.")
    heads: float = number(1, 0.7, 1.3, 0.05, label="Heads", help="A factor on the size of each flower.")


@dataclass(frozen=True)
class FlowerLook:
    """The time of year, and how the group fares."""

    season: str = choice("summer", tuple(SEASONS), label="Season", help="Buds, flowers, seed heads, and then snow.")
    bloom: float = number(0.8, 0, 1, 0.05, label="Bloom", help="The share of the heads that are open in its season.")
    health: float = number(1, 0, 1, 0.05, label="Health", help="The share of the leaves that are green.")


@dataclass(frozen=True, kw_only=True)
class FlowerForm(HeadForm):
    """A species' way of growing: the `[form]` table of its file. The keys of its heads are the toolkit's."""

    species: str = "flower"
    """A label for the entity's meta."""
    peak: Literal["spring", "summer", "autumn"] = "summer"
    """The season of full bloom."""
    evergreen: bool = False
    """Whether the leaves stay green in autumn and winter."""

    stems: tuple[_Stems, _Stems] = (1, 7)
    """At the least fullness and at the most."""
    stem_radius: Annotated[float, between(0.001, 0.05)] = 0.011
    foot: Annotated[float, between(0, 3)] = 0.2
    """The radius of the patch that the stems rise from."""
    reach: Annotated[float, between(0, 3)] = 0.33
    """The radius of the patch that their heads stand over."""
    shortest: Annotated[float, between(0.3, 1)] = 0.58
    """The height of the outermost stem."""
    upturn: Share = 0.0
    """How far a leaning stem turns upright again. At 0 it bows outward, and at 1 its head stands straight up."""
    nod: _Angle = 68
    """How far an open head turns from its stem's line."""
    bud_nod: _Angle = 25
    scatter: Annotated[float, between(0, 180)] = 28
    """How far the heads' bearings stray from the one that they share. At 180 they face all ways."""
    tries: Annotated[int, between(1, 32)] = 1
    """How many places a stem tries. It takes the one where the other heads hide its own least from the sun."""
    sports: Share = 0.0
    """The share of the heads whose whorls have the second colour."""
    wayward: Share = 0.0
    """How much groups differ: in the number and splay of their stems, and in how the wind has combed them."""

    leaf: Literal["heart", "lance", "lobed", "pad"] = "heart"
    """The outline. Pads lie flat round the stems, as on water."""
    leaf_length: _Size = 0.23
    """Or a pad's radius."""
    leaf_width: Annotated[float, between(0.02, 0.6)] = 0.3
    """Half the width, over the length."""
    arch: tuple[_Angle, _Angle] = (45, 140)
    """A leaf's angle from upright, at its base and at its tip."""
    ground_leaves: Annotated[int, between(0, 16)] = 0
    """At the foot of each stem."""
    stem_leaves: Annotated[int, between(0, 24)] = 8
    leafy: Share = 0.8
    """How far up a stem its leaves go."""


@dataclass(frozen=True)
class FlowerParams:
    """Everything but the seed that decides a group of flowers."""

    form: FlowerForm = FlowerForm()
    shape: FlowerShape = FlowerShape()
    look: FlowerLook = FlowerLook()
