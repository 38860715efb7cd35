"""A tree's parameters. Lengths in design units are for a tree 192 tall, and scale with its height."""

from dataclasses import dataclass, field
from typing import Annotated

from voxolith_engine import Share, between, choice, count_between, integer, number, toggle
from voxolith_genkit import SEASONS, Level, Spray

REFERENCE_HEIGHT = 192
DEAD_STAGES = ("snag", "stump", "log")
STAGES = ("sapling", "young", "mature", "ancient", *DEAD_STAGES)

_Factor = Annotated[float, between(0.1, 4)]
_Width = Annotated[float, between(0.05, 2.5)]


@dataclass(frozen=True)
class Trunk:
    """The main stem."""

    radius_ratio: float = number(
        0.034, 0.012, 0.05, 0.001, label="Trunk radius", help="At the base, over the tree's height."
    )
    taper_exp: float = number(
        0.55, 0.3, 1.4, 0.05, label="Taper", help="1 narrows like a cone; less stays stout for longer."
    )
    lean_deg: float = number(3, 0, 12, 0.5, label="Lean", help="The most that the trunk leans, in degrees.")
    sweep_deg: float = number(7, 0, 20, 0.5, label="Sweep", help="How far it curves from foot to top, in degrees.")
    flare_gain: float = number(0.85, 0, 1.6, 0.05, label="Root flare", help="How much the foot and its roots spread.")


@dataclass(frozen=True)
class TreeShape:
    """The wood."""

    height: int = integer(192, 32, 240, label="Height", help="Of the mature tree, in design units.")
    trunk: Trunk = Trunk()
    crown_start_ratio: float = number(0.38, 0.05, 0.8, 0.01, label="Crown start", help="More gives a longer bare bole.")
    pipe_exp: float = number(2.2, 1.8, 3, 0.05, label="Fork mass", help="More keeps branches thicker where they fork.")
    stage: str = choice("mature", STAGES, label="Stage", help="The time of life, or the dead wood after it.", added=1)


@dataclass(frozen=True)
class TreeFoliage:
    """The leaves or needles."""

    enabled: bool = toggle(True, label="Foliage", help="Off leaves the bare wood.")
    cluster_radius: float = number(
        6, 2, 9, 0.1, label="Cluster radius", help="The size of a leaf clump or needle tuft."
    )
    spacing: float = number(
        2.5, 1, 8, 0.1, label="Cluster spacing", help="More sets the clumps farther apart on a twig."
    )
    shell_depth: float = number(
        14, 0, 40, 1, label="Shell depth", help="How deep into the crown leaves grow; 0 fills it."
    )
    macro_threshold: float = number(
        0.25, 0, 0.6, 0.01, label="Sky holes", help="The size of the gaps through the crown."
    )


@dataclass(frozen=True)
class TreeLook:
    """The time of year and of life."""

    season: str = choice("summer", tuple(SEASONS), label="Season", help="Blossom, leaf colours, bare twigs and snow.")
    age: float = number(0.6, 0, 1, 0.05, label="Age", help="An older tree is stouter, more crooked, and droops.")
    health: float = number(0.9, 0, 1, 0.05, label="Health", help="Less thins the foliage and turns some of it brown.")
    furrow_wavelength: float = number(5, 2, 10, 0.5, label="Bark furrows", help="The width of the bark's plates.")
    moss: float = number(0.25, 0, 1, 0.05, label="Moss", help="The share of the lower trunk under moss.")


@dataclass(frozen=True, kw_only=True)
class TreeForm:
    """A species' way of growing: the `[form]` table of its file."""

    species: str = "tree"
    """A label for the entity's meta."""
    levels: Annotated[tuple[Level, ...], count_between(1, 8)]
    """The branch table: limbs, their branches, and so on to the twigs. The first level starts at the crown start."""
    leader: Share
    """How far from the crown start to the top the trunk goes on: 0 forks at once, and 1 reaches the tip."""
    girth: _Factor = 1.0
    """A factor on the trunk radius."""
    bole: Annotated[tuple[_Factor, ...], count_between(0, 16)] = ()
    """Further factors on it, at even steps from the ground to the trunk's top: a baobab's make a bottle."""
    width: tuple[_Width, _Width]
    """The least and the most that the crown spans, over the tree's height."""
    outline: Annotated[tuple[Annotated[float, between(0, 2)], ...], count_between(2, 32)]
    """The crown's width at even steps from its bottom to its top."""
    lumps: Share = 0.25
    """How far an individual strays from that outline."""
    clump_size: _Factor = 1.0
    """A factor on the cluster radius."""
    clump_gap: Annotated[float, between(0.1, 10)] = 2.2
    """A factor on the cluster spacing."""
    clump_flatten: _Factor = 0.7
    """A clump's height over its width."""
    leafy_levels: Annotated[int, between(0, 8)] = 2
    """How many of the outermost levels bear clumps."""
    boughs: Annotated[int, between(1, 8)] = 1
    """The level whose stems each bear one mass of foliage, in a tone of its own."""
    fray: Share = 0.0
    """How much smaller the clumps are at the edge of such a mass than in its middle."""
    strands: Share = 0.0
    """The share of the clumps from which a strand of leaves hangs, as on a willow."""
    strand_length: Annotated[float, between(0, 200)] = 12.0
    """Of the longest strand, in design units."""
    spire: bool = False
    """Whether the trunk ends in a point of shrinking tufts, as a spruce's does."""
    evergreen: bool = False
    """Whether it keeps its foliage in winter."""
    needles: bool | None = None
    """Whether it has needles instead of leaves. If this is left out, an evergreen has."""
    blossom: Share = 0.0
    """The share of the clumps that flower in spring."""
    blossom_cover: Share = 0.5
    """How much of such a clump is in flower."""
    fruit: Share = 0.0
    """The share of the clumps that bear fruit in summer and autumn."""
    snows: bool = True
    """Whether snow falls where it grows. If not, its winter is a dry season."""
    cones: Annotated[int, between(0, 500)] = 0
    """How many it bears when it is 192 design units tall."""
    cone_length: Annotated[float, between(0.5, 10)] = 2.0
    """In design units."""
    banded_bark: bool = False
    """Smooth, with marks that run round the stem, instead of furrowed."""
    smooth_bark: Share = 0.0
    """From 0, deeply furrowed, to 1, where only faint streaks are left."""
    twist: Annotated[float, between(0, 4)] = 0.0
    """If set, the grown trunk splits into ribs that wind round it by this many radians, as an olive's does."""
    stilts: Annotated[int, between(0, 40)] = 0
    """How many roots arch from the trunk to the ground, as a mangrove's do."""
    planks: bool = False
    """Whether its buttresses are tall, thin walls, as a kapok's are."""
    pale_top: Share = 0.3
    """How much paler the upper trunk is. At 1 it is all `bark.light` and the foot has none, as on a pine."""
    stubs: Annotated[int, between(0, 50)] = 0
    """How many stubs of dead branches the bole has."""
    leaf_size: Annotated[float, between(0.1, 1)] = 0.42
    """A leaf's or a sprig's radius at finer scales, in design units."""
    fruit_size: Annotated[float, between(0.3, 2)] = 0.8
    """A fruit's radius, in design units. Over 1, a clump bears just one."""
    history: Share = 0.0
    """How much befalls an individual: a lean, a crowded or windswept side, lost limbs, a lost or second leader."""
    lianas: Annotated[int, between(0, 40)] = 0
    """How many leafy ropes sag from limb to limb. For every four, one more winds up the trunk."""
    twins: Share = 0.0
    """The share of individuals with a second, smaller trunk that leans away from the foot of the first."""
    spray: Spray = field(default_factory=Spray)
    """The kind of foliage: what each clump is made of."""


@dataclass(frozen=True)
class TreeParams:
    """Everything but the seed that decides a tree."""

    form: TreeForm
    shape: TreeShape = TreeShape()
    foliage: TreeFoliage = TreeFoliage()
    look: TreeLook = TreeLook()
