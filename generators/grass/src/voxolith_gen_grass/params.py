"""Ground cover's parameters, and the form that a species file gives it."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from voxolith_engine import Share, between, choice, count_between, integer, number
from voxolith_genkit import SEASONS, HeadForm

USUAL_HEAD_LENGTH, USUAL_HEAD_RADIUS = 0.17, 0.42

_Factor = Annotated[float, between(0, 4)]
_Blades = Annotated[int, between(1, 60)]
_Size = Annotated[float, between(0.05, 1)]

HeadShape = Literal["daisy", "cup", "umbel", "spike", "ear", "plume", "club", "panicle"]
_WHORL = HeadForm(whorls=1, petal_tip="round")
HEAD_FORMS: dict[HeadShape, HeadForm] = {
    "daisy": replace(_WHORL, petals=8, petal_length=0.365, petal_width=0.24, flare=(86, 98), eye=0.14, dome=0),
    "cup": replace(_WHORL, petals=5, petal_length=0.55, petal_width=0.55, flare=(82, 10), eye=0.12, dome=0.7),
    "umbel": HeadForm(head="umbel", petal_length=0.5),
    "spike": HeadForm(head="spire", spike=1),
    **{shape: HeadForm(head=shape, spike=1) for shape in ("ear", "plume", "club", "panicle")},
}
"""Each is 1 wide or, if it is long, 1 long."""
_HeadRole = Literal["flower.a", "flower.b", "flower.c", "flower.d", "flower.e", "seed", "seed.dark"]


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
    patch: str = choice(
        "round",
        ("round", "square"),
        label="Patch",
        help="Square patches, set twice the patch radius apart, make one even field.",
        added=1,
    )


@dataclass(frozen=True)
class GrassLook:
    """The time of year, and what the blades bear."""

    season: str = choice("summer", tuple(SEASONS), label="Season", help="The colours. Winter has snow and no flowers.")
    dry: float = number(0.1, 0, 1, 0.02, label="Dry blades", help="The share of the blades that have turned to straw.")
    flowers: float = number(0, 0, 0.6, 0.01, label="Flowers", help="The share of the blades that are flower stalks.")
    seed_heads: float = number(0, 0, 1, 0.02, label="Seed heads", help="The share of the blades that bear a seed head.")


@dataclass(frozen=True)
class GrassHead:
    """A kind of flower or seed head."""

    shape: HeadShape = "ear"
    role: _HeadRole = "seed"
    accent: _HeadRole = "seed.dark"
    """The role of a flower's eye, or of the second tone of a long head."""
    size: Annotated[float, between(0.02, 0.5)] = 0.2
    """Over the height: how wide a daisy, a cup or an umbel is, or how long any other head."""
    stands: tuple[_Size, _Size] = (0.75, 1.0)
    """The lengths of its shortest and longest stalks, over the height."""
    nodding: Share = 0.6
    """The share of its flowers that face sideways, not up."""
    girth: Annotated[float, between(0.1, 5)] = 1.0
    """A factor on its width."""


@dataclass(frozen=True)
class GrassCarpet:
    """A kind of thing that lies among the blades."""

    shape: Literal["leaf", "stick", "root", "cone", "shell", "cushion", "trefoil"] = "leaf"
    tones: Literal["litter", "wood", "green"] = "litter"
    """Its roles: those of `litter`, of `deadwood` or of the blades."""
    area: Annotated[float, between(2, 10_000)] = 40.0
    """The ground that each has, in square design units."""
    size: Annotated[float, between(1, 120)] = 10.0
    """The length of the longest, in design units."""
    girth: Annotated[float, between(0.005, 1)] = 0.6
    """Its width or thickness, over its length."""
    forks: Annotated[int, between(0, 3)] = 0
    """On a stick."""


_WILD_FLOWERS = (
    GrassHead("daisy", "flower.b", "flower.a", 0.17, (0.55, 0.8)),
    GrassHead("spike", "flower.c", "flower.b", 0.25, (0.75, 1.0)),
    GrassHead("cup", "flower.a", "seed.dark", 0.11, (0.5, 0.75)),
)


@dataclass(frozen=True, kw_only=True)
class GrassForm:
    """A species' way of growing: the `[form]` table of its file."""

    species: str = "grass"
    """A label for the entity's meta."""
    area_per_tuft: Annotated[float, between(8, 10_000)] = 55.0
    """In square design units."""
    blades: tuple[_Blades, _Blades] = (3, 17)
    """How many the weakest tuft has, and the strongest, before `spaced` thins them."""
    weakest: _Size = 0.32
    """The height of the weakest tuft, over that of the strongest."""
    shortest: _Size = 0.65
    """The length of a tuft's outermost blades, over that of those in its heart."""
    length: Annotated[float, between(0.3, 2)] = 1.35
    """The length of the longest blades, over the height."""
    width: _Factor = 1.0
    """A factor on the blades' width."""
    splay: tuple[_Factor, _Factor] = (0.1, 2.0)
    """Factors on the fan, in the heart of a tuft and at its edge."""
    bend: tuple[_Factor, _Factor] = (0.6, 2.8)
    """Factors on the arc, likewise."""
    base: _Factor = 0.8
    """How far apart the feet of a tuft's blades stand, in design units."""
    spaced: bool = False
    """Whether the blades of a round patch keep clear of one another. Those that find no room are left out."""
    crowding: _Factor = 1.0
    """How hard the tufts at the edge of a round patch turn their blades away from its middle."""
    dominance: Annotated[float, between(0.2, 12)] = 8.0
    """At 1, tufts of every strength are as common. Above that, a few strong ones stand among many weak."""
    untidy: Share = 0.45
    """How much blades differ by chance. At 0 a tuft is a regular rosette."""
    windswept: Share = 0.25
    """How much more the blades bend on one side than on the other."""
    stiff: Share = 0.0
    """The share of its length for which a shoot rises straight up, before it splays."""
    folded: Share = 0.0
    """The share of the blades that are bent sharply over, part of the way up."""
    squared: Share = 0.55
    """The share of the blades that lean exactly along x or z, which makes them clean lines on the native grid."""
    stalk_lean: _Factor = 0.3
    """How much a stalk that bears a head splays and bends, against a blade."""
    stalk_upturn: Share = 1.0
    """How far its upper part turns upright again. At 0 the head nods."""
    stalk_leaves: Annotated[int, between(0, 4)] = 0
    """How many leaves each such stalk has."""
    fronds: bool = False
    """Whether each blade is a midrib with leaflets."""
    leaflets: Annotated[float, between(0.02, 0.4)] = 0.145
    """The length of a frond's longest leaflets, over its own."""
    frond_outline: Annotated[tuple[Share, ...], count_between(2, 16)] = (0.7, 1.0, 0.95, 0.78, 0.58, 0.36, 0.1)
    """Factors on that length, at even steps from the lowest leaflets to the tip."""
    leaflet_width: Annotated[float, between(0.1, 0.7)] = 0.36
    """Half a leaflet's width at finer scales, over the gap. From 0.5, neighbours touch and the frond is one blade."""
    leaflet_gap: Annotated[float, between(0.01, 0.2)] = 0.05
    """The gap between one pair of them and the next, over the height."""
    feathered: bool = False
    """Whether leaflets sweep toward the frond's tip. If not, each is one clean row of voxels."""
    bare: Annotated[float, between(0, 0.7)] = 0.24
    """The share of a frond's length that is stalk."""
    rolled: bool = False
    """Whether fronds show their shape from the side: those that lean along x or z stand on edge."""
    paling: Annotated[float, between(0, 1.5)] = 0.48
    """How much lighter a frond's tip is than its foot, as a share of the range of greens."""
    fiddleheads: Annotated[int, between(0, 12)] = 0
    """How many coiled young shoots each tuft has in spring and summer."""
    coil: Annotated[float, between(0.03, 0.14)] = 0.085
    """The radius of their coils, over the height."""
    flowers: Annotated[tuple[GrassHead, ...], count_between(1, 16)] = _WILD_FLOWERS
    """The kinds that flower stalks bear, by turns."""
    seed_head: GrassHead = GrassHead()
    head_length: Annotated[float, between(0.02, 0.34)] = USUAL_HEAD_LENGTH
    """Scales the seed head's `size`, in proportion to its default."""
    head_radius: Annotated[float, between(0.05, 2)] = USUAL_HEAD_RADIUS
    """Likewise, its `girth`."""
    curling: Annotated[float, between(0, 1)] = 0.0
    """How far the tips of shoots are swept aside, mostly one way, over their reach."""
    head_room: Annotated[float, between(0, 0.5)] = 0.0
    """The distance that heads keep from one another as far as they can, over the height."""
    drifts: bool = False
    """Whether flowers of a kind stand together. If not, the kinds are mixed."""
    ragged: Annotated[float, between(0, 0.6)] = 0.0
    """How far bays and lobes take the edge of a round patch from a circle, over its radius."""
    carpet: Annotated[tuple[GrassCarpet, ...], count_between(0, 8)] = ()
    """What lies on the ground among the blades."""


@dataclass(frozen=True)
class GrassParams:
    """Everything but the seed that decides a patch."""

    shape: GrassShape = GrassShape()
    look: GrassLook = GrassLook()
    form: GrassForm = GrassForm()
