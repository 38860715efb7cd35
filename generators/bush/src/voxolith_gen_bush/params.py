"""A bush's parameters. Lengths in design units are for a bush 64 tall, and scale with its height."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from voxolith_engine import Share, between, choice, count_between, integer, number
from voxolith_genkit import SEASONS, Habit, Level, Spray

REFERENCE_HEIGHT = 64

_ROUNDED = (0.86, 1.0, 1.0, 0.95, 0.82, 0.6, 0.25)
_Factor = Annotated[float, between(0.1, 4)]
_Lean = Annotated[float, between(0, 3)]
_Stems = Annotated[int, between(1, 30)]


@dataclass(frozen=True)
class BushShape:
    """The stems."""

    height: int = integer(64, 12, 120, label="Height", help="Of the whole bush, in design units.")
    lean_deg: float = number(22, 0, 50, 1, label="Stem lean", help="How far the stems splay, in degrees.")
    length_ratio: float = number(
        0.82, 0.4, 1.3, 0.02, label="Stem length", help="Over the height. Longer stems sprawl wider."
    )
    radius_ratio: float = number(0.022, 0.008, 0.05, 0.001, label="Stem radius", help="At the ground, over the height.")
    clumps: int = integer(0, 0, 8, label="Extra clumps", help="More plants around the first, or in line for a hedge.")
    row_length: int = integer(
        0, 0, 540, label="Row length", help="In design units: a row that joins end to end. 0 stands alone.", added=1
    )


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
    """A species' way of growing: the `[form]` table of its file."""

    species: str = "shrub"
    """A label for the entity's meta."""
    stems: tuple[_Stems, _Stems] = (8, 9)
    """The fewest and most that leave the ground."""
    habit: Habit
    """How those stems bend."""
    levels: Annotated[tuple[Level, ...], count_between(0, 8)]
    """The branch table: what grows from the stems, and from that."""
    lean: tuple[_Lean, _Lean] = (0.0, 1.75)
    """Factors on the stem lean, in the middle of the plant and at its edge."""
    stem_length: _Factor = 1.0
    """A factor on the stems' length. A cane needs more, since it comes down again."""
    shorter_outside: Annotated[float, between(0, 0.6)] = 0.1
    """How much shorter the outermost stems are."""
    outline: Annotated[tuple[Annotated[float, between(0, 2)], ...], count_between(2, 32)] = _ROUNDED
    """The plant's width at even steps from the ground to its top."""
    width: _Factor = 1.0
    """A factor on the plant's width."""
    arching: bool = False
    """Canes that grow freely, instead of branches that fill a rounded crown."""
    clipped: bool = False
    """A hedge: planted in a line, and cut flat on top and at the sides."""
    evergreen: bool | None = None
    """Whether it keeps its leaves in winter. If this is left out, a hedge does."""
    hollow: bool = True
    """Whether leaves keep to the outside of the crown."""
    clump_size: _Factor = 1.25
    """A factor on the clump radius."""
    clump_gap: Annotated[float, between(1, 30)] = 6.5
    """How far apart the clumps are along a twig, in design units."""
    clump_flatten: _Factor = 0.72
    """A clump's height over its width."""
    fray: Share = 0.0
    """How much smaller the clumps are at the edge of each stem's mass of leaves than in its middle."""
    ragged: Annotated[float, between(0.05, 1)] = 0.8
    """The outer share of a clump that is broken into tufts."""
    cushions: Annotated[float, between(0, 2)] = 0.0
    """Above 0, each stem bears a solid cushion under a coat of tufts, and this is a factor on its size."""
    billows: Annotated[float, between(0, 0.1)] = 0.03
    """How far the surface of a cushion or a hedge swells and sinks, over the height."""
    flower_radius: Annotated[float, between(1, 4)] = 1.2
    """Of one ball in a truss of blossom on a cushion or a hedge, in design units."""
    petals: Annotated[int, between(0, 8)] = 0
    """If set, each truss is one flat flower instead: this many such balls round an eye."""
    berry_radius: Annotated[float, between(1, 4)] = 1.4
    """Likewise, of one berry."""
    tints: bool = False
    """Whether plants with cushions take the usual, warm and cool leaves by turns. Only the usual ones flower."""
    stool: Annotated[float, between(0, 1)] = 0.07
    """The radius of the disc where the stems leave the ground, over the height."""
    swirl: Annotated[float, between(0, 3.2)] = 0.0
    """How far the stems turn from leaning straight out, to left and right by turns, in radians. It tangles canes."""
    mottle: Share = 1.0
    """How much chance has to do with a leaf's tone. At 0, tones lie in clean bands."""
    leaf_size: Annotated[float, between(0.3, 1)] = 0.42
    """The radius of a single leaf at the fine scales, in design units. On a cushion or a hedge it is twice this."""
    shoots: Share = 0.0
    """The share of the outer clumps from which a leafy shoot stands up."""
    shoot_length: Annotated[float, between(0, 40)] = 12.0
    """Of the longest shoot, in design units."""
    leafy_levels: Annotated[int, between(1, 9)] | None = None
    """How many of the outermost levels are in leaf along their length. If this is left out, one; or all, of canes."""
    blossom: Share = 0.12
    """The share of the clumps that flower."""
    bloom_seasons: tuple[Literal["spring", "summer", "autumn", "winter"], ...] = ("spring",)
    """When it flowers."""
    shoots_flower: bool = False
    """Whether its blossom stands in spikes on the shoots, as heather's does."""
    blooms: Annotated[int, between(0, 200)] = 0
    """How many large double flowers it bears, as a rose does."""
    bloom_radius: Annotated[float, between(1, 8)] = 3.0
    """Of one of those, in design units."""
    spray: Spray = field(default_factory=Spray)
    """The kind of foliage: what each clump or tuft is made of."""
    tint_sprays: Annotated[tuple[Spray, ...], count_between(0, 2)] = ()
    """With `tints`, other kinds for the warm plants and then the cool ones."""


@dataclass(frozen=True)
class BushParams:
    """Everything but the seed that decides a bush."""

    form: BushForm
    shape: BushShape = BushShape()
    foliage: BushFoliage = BushFoliage()
    look: BushLook = BushLook()
