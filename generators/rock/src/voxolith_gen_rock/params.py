"""A rock's parameters. `shape` and `form` decide which voxels exist; `species` and `look` only their roles."""

from dataclasses import dataclass
from typing import Annotated

from voxolith_engine import Share, between, choice, count_between, integer, number


@dataclass(frozen=True)
class RockShape:
    """The mass and its fractures."""

    size: int = integer(48, 8, 160, label="Size", help="Width of the main rock, in design units.")
    aspect: float = number(0.8, 0.2, 1.4, 0.05, label="Height ratio", help="Height over width: 0.4 is a slab.")
    elongation: float = number(0.85, 0.4, 1.4, 0.05, label="Depth ratio", help="Depth over width.")
    exponent: float = number(2.6, 1.6, 9, 0.1, label="Angularity", help="2 is an egg, 4 a worn block, 8 almost a cube.")
    roughness: float = number(0.08, 0, 0.4, 0.01, label="Roughness", help="Height of the lumps, over the radius.")
    detail: float = number(1.6, 0.5, 5, 0.1, label="Bump size", help="Lumps to a radius: more makes each smaller.")
    facets: int = integer(9, 0, 20, label="Fractures", help="Broad flat breaks. With none, it is a river cobble.")
    facet_depth: float = number(
        0.32, 0.08, 0.5, 0.01, label="Fracture depth", help="The deepest break, over the radius."
    )
    grit: float = number(0.3, 0, 2.5, 0.1, label="Grit", help="Height of the fine texture, in design units.")
    cluster: int = integer(0, 0, 10, label="Extra rocks", help="Smaller rocks that lie against the main one.")
    cluster_scale: float = number(0.45, 0.15, 0.9, 0.01, label="Extra size", help="Their size over the main rock's.")
    sink: float = number(0.12, 0, 0.5, 0.01, label="Sink", help="The share of the height that is under the anchor.")


@dataclass(frozen=True)
class RockLook:
    """The marks and growth on the surface."""

    mottle: float = number(0.5, 0, 1, 0.05, label="Mottle", help="How much of the stone is lighter or darker.")
    strata: float = number(0, 0, 12, 0.5, label="Strata bands", help="Bands in the rock's height; 0 for none.")
    strata_tilt_deg: float = number(0, -45, 45, 1, label="Strata tilt", help="The dip of the bands, in degrees.")
    cracks: float = number(0.25, 0, 1, 0.05, label="Cracks", help="More and wider cracks; 0 for none.")
    moss: float = number(0.35, 0, 1, 0.05, label="Moss", help="The share of the upward faces under moss.")
    lichen: float = number(0.2, 0, 1, 0.05, label="Lichen", help="The share of the bare stone under lichen.")
    wet: float = number(
        0.12, 0, 0.5, 0.01, label="Wet base", help="How far damp rises from the ground, over the height."
    )
    snow: float = number(0, 0, 1, 0.05, label="Snow", help="The share of the faces under open sky that hold snow.")


@dataclass(frozen=True)
class RockForm:
    """How a kind of stone breaks and wears: the `[form]` table of its file."""

    prism_width: Share = 0.0
    """Splits the stone into six-sided columns this wide, as a fraction of its size."""
    drum_length: Annotated[float, between(0.5, 20)] = 1.0
    """Multiplies the distance between the cross joints of a column."""
    palisade: bool = False
    """Whether the columns rise in a steep crest like organ pipes, over a low pavement. If not, they make a mound."""
    plates: Annotated[int, between(0, 20)] = 0
    """Makes the stone a pile of thin, overhanging plates, this many in its height. They dip by `ledge_tilt_deg`."""
    pits: Annotated[int, between(0, 2000)] = 0
    """Hollows dissolved out of the surface."""
    ledges: Annotated[float, between(0, 40)] = 0.0
    """Wears the stone into this many ledges in its height, each a hard bed over a soft layer."""
    ledge_tilt_deg: Annotated[float, between(-90, 90)] = 0.0
    """The dip of those beds."""
    centre_height: Share = 0.55
    """In vertical radii. The floor cuts off the rest, so the lower it is, the broader the stone's base."""
    nestle: Annotated[float, between(0, 0.3)] = 0.06
    """How far extra rocks press into their neighbours, as a fraction of the size."""
    blocks: Annotated[int, between(1, 16)] = 5
    """The most blocks that joints part the main stone into, if it has no other layout. Seeds give up to one fewer."""
    wear: Annotated[float, between(0, 0.3)] = 0.012
    """The radius to which edges are worn, as a fraction of the size."""
    jut: Annotated[float, between(0, 0.5)] = 0.1
    """How far one bed, or one block between fissures, may stand out from the next, over the size."""
    block_length: Annotated[float, between(0.1, 2)] = 0.38
    """The usual length of a block in a bed, over the size."""
    recess: Annotated[float, between(0, 0.1)] = 0.035
    """How far the soft layer under each bed is worn back, over the size."""
    runnels: Annotated[float, between(0, 0.1)] = 0.0
    """The depth of the channels that rain has dissolved down the sides, as a fraction of the size."""
    rubble: Annotated[int, between(0, 200)] = 6
    """Small stones that lie around the foot."""
    rubble_size: Annotated[float, between(0.02, 0.6)] = 0.2
    """The width of the largest of them, as a fraction of the size."""
    rubble_gap: Annotated[float, between(0, 2)] = 0.0
    """How much farther apart they lie than leaning on one another, in their own radii."""
    variety: Share = 0.3
    """How much one block or stone differs from the next in tone and mineral."""
    streaks: Share = 0.5
    """How strongly rain has stained the steep faces."""
    mottling: Share = 1.0
    """Multiplies `look.mottle`. Less leaves each block in clean bands of tone."""
    lichen_on_top: Annotated[float, between(0, 10)] = 0.9
    """How strongly lichen keeps to what faces up."""
    moss_on_high: Annotated[float, between(-10, 10)] = 0.0
    """How strongly moss keeps to the summit, or below 0 to the foot."""
    flaking: Annotated[float, between(0, 0.05)] = 0.012
    """The thickness of the plates that have scaled off the faces, as a fraction of the size."""
    hummocks: Annotated[float, between(0, 0.1)] = 0.0
    """The height of the cushions on top that moss grows over, as a fraction of the size."""
    veined: bool = False
    """Whether the cracks have healed into veins of pale quartz."""
    stretch: Annotated[float, between(1, 3)] = 1.0
    """Multiplies the height, for a spire that is taller than `shape.aspect` allows."""
    thinning: Annotated[float, between(1, 4)] = 1.0
    """Divides the depth, for a fin that is thinner than `shape.elongation` allows."""
    stair: Annotated[float, between(0, 0.7)] = 0.6
    """The share of its width that a block with `ledges` may have lost at the top. At 0 it is domed like any other."""
    profile: Annotated[tuple[Annotated[float, between(0.05, 1.5)], ...], count_between(0, 32)] = ()
    """A spire's widths from foot to top, over the size. A stone with fractures needs one under 0.75 to follow it."""
    buttresses: Annotated[int, between(0, 24)] = 0
    """Makes the stone a wall of this many buttresses, with its face toward +z and a flat back."""
    debris: Annotated[int, between(0, 400)] = 0
    """Makes the stone a heap of this many angular fragments."""
    opening: Annotated[float, between(0, 0.7)] = 0.0
    """Wears an arch through the main stone, this share of its width."""
    crystals: Annotated[int, between(0, 60)] = 0
    """Pointed six-sided crystals that grow out of the main stone."""
    crystal_length: Annotated[float, between(0.1, 2)] = 1.0
    """The length of the longest, over the size."""
    hummock_cover: Share = 0.75
    """The share of the top that has hummocks. Those that `look.moss` does not reach are stone."""
    relief: Share = 1.0
    """Multiplies the height of the lumps and the grit that `shape` asks for."""
    steps: Annotated[float, between(0, 1)] = 0.0
    """Recuts a stone that has no beds as steps, about this high as a fraction of the size."""
    fusing: Annotated[float, between(0, 0.6)] = 0.0
    """The share of the beds that hold to the one below, so that some ledges are twice as thick."""
    gully: Share = 0.0
    """Cuts a cleft across the stone, through this share of its height."""
    heaped: Annotated[int, between(0, 10)] = 0
    """Cobbles that are dropped on the others, and settle in the hollows between them."""
    fissures: Share = 0.0
    """Opens joints about this far apart, as a fraction of the size."""
    squared: bool = False
    """Whether blocks, their fractures and their cracks face along the grid, so that voxels draw clean planes."""
    chipping: Share = 0.0
    """How deep the chips in the faces are at finer scales. At 0 the stone is worn smooth."""
    fissure_width: Annotated[float, between(0, 0.2)] = 0.04
    """The usual width of a fissure's mouth, over the size."""
    fissure_depth: Annotated[float, between(0, 0.4)] = 0.15
    """How far in fissures close, over the size."""
    fissure_lean_deg: Annotated[float, between(0, 60)] = 0.0
    """How far they are from upright."""
    scour: Share = 0.0
    """How far wind has rounded the beds into one flowing surface. At 0 they are square ledges."""
    undercut: Annotated[float, between(0, 0.3)] = 0.0
    """How deep a notch blown sand or water has worn round the foot, over the size. It is deepest on one side."""
    apart: Annotated[float, between(0, 1)] = 0.0
    """How far extra rocks lie from their neighbours, as a fraction of the size. With it they do not nestle."""
    planed: bool = False
    """Whether walls step by two voxels on the native grid, which gives broad faces and half the triangles."""
    caprock: Annotated[float, between(0, 2)] = 0.0
    """Lays a hard block on top, this many times as wide as the widest under it."""
    pressing: Annotated[float, between(0, 0.8)] = 0.3
    """The share of its width by which a block is sunk into its neighbours. With less, clefts go deeper."""
    blunting: Annotated[float, between(0, 0.5)] = 0.36
    """The share of its reach that every edge of a block has lost, once divided by `shape.exponent`."""
    tufts: Annotated[int, between(0, 200)] = 0
    """Tufts of grass at the foot and on ledges. They are straw without `look.moss`, or with `look.snow`."""
    unlike: Share = 0.0
    """How much cobbles differ in their proportions, from long and flat to short and plump."""
    dip_stray: Share = 0.0
    """How much the dip of ledges and strata differs between seeds. At 1, half of them dip the other way."""

    @property
    def is_parted(self) -> bool:
        """Whether beds or fissures part the stone, in whichever way they are made."""
        return bool(self.ledges or self.steps or self.fissures)

    @property
    def has_worn_beds(self) -> bool:
        """Whether ledges or steps are worn into the blocks. Plates are beds already, and too thin to wear."""
        return bool(self.ledges or self.steps) and not self.plates


@dataclass(frozen=True)
class RockParams:
    """Everything but the seed that decides a rock."""

    shape: RockShape = RockShape()
    species: str = choice(
        "granite",
        ("granite", "sandstone", "basalt", "limestone", "slate"),
        label="Stone",
        help="The default colours.",
        group="Look",
    )
    look: RockLook = RockLook()
    form: RockForm = RockForm()
