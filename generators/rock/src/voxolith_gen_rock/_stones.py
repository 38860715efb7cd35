"""Laying out each stone, and bringing the stones together."""

from typing import NamedTuple

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng, check_working_memory

from ._beds import Beds
from ._blocks import BOX, COLUMN, QUARTER_TURN, Blanks, Blocks, hew, tumble
from ._buttresses import buttress_blanks
from ._carving import Labels, carve
from ._columns import columnar_blanks
from ._crystals import grow_crystals
from ._envelope import Envelope
from ._heaps import caprock_blank, debris_blanks, dripstone_blanks
from ._joints import jointed_blanks
from ._loose_stones import cobble_blank, footings, misshape, perch, riding_blanks, rubble_blanks, rubble_places
from ._placing import slide_in
from ._plates import plate_blanks
from ._warp import Warp
from .params import RockForm, RockShape

# A block's label is 20 times its stone's number plus its part's, which may wrap. Rubble and crystals have the rest.
_LABELS_PER_STONE, _LABELS = 20, 256
FIRST_EXTRA_LABEL = _LABELS_PER_STONE
FIRST_RUBBLE_LABEL = 11 * _LABELS_PER_STONE
CUSHION_LABEL = FIRST_RUBBLE_LABEL + 23
FIRST_CRYSTAL_LABEL = CUSHION_LABEL + 1

_EXTRA_SIZE, _LARGEST_EXTRA = (0.5, 1.15), 0.9  # of the size asked for extras, and of the main stone's
_HEADING_STRAY = 0.5  # radians
_BEFORE_A_WALL = (0.55, 2.6)  # azimuths
_LEAST_OVERLAP = 1.3  # design units
_SKEW = 0.2  # the most slope of a block's face
_WAISTED = 0.75  # a profile that is nowhere narrower than this says too little to replace a stone's fractures
_FOOTING_ROUNDNESS = 0.8
_SQUARED_ROUNDNESS = 0.94  # along the grid, a cobble with flatter sides would be a brick
_ROUNDEST_EXPONENT, _ROUNDNESS_FALL = 1.6, 0.55
_BYTES_PER_BLOCK, _BYTES_PER_FRACTURE = 3000, 120  # while it is hewn


class Stones(NamedTuple):
    """A rock's blocks, standing on y = 0."""

    blocks: Blocks
    labels: Labels
    """Each block's."""
    warp: Warp
    envelope: Envelope
    """The main stone's."""
    ground: int
    """The height at which the ground meets them."""
    softness: gk.Floats
    """For each label, how much the weather takes from it: less from a small stone, and nothing from rubble."""
    pattern_shift: float
    """Where in their tile the patterns of moss and lichen begin."""

    @property
    def height(self) -> float:
        """The main stone's height."""
        return self.envelope.height

    def carve(self, depth: float = 0, fineness: int = 1) -> gk.Mass:
        """Sample the blocks, with the ground at y = 0 and with distances that are true down to `depth`."""
        mass = carve(self.blocks, self.labels, self.warp, depth, fineness)
        mass.move((0, -self.ground, 0))
        return mass

    def centres(self) -> tuple[gk.Indices, gk.Vectors]:
        """Give the labels in use, and the centre of the first block that has each, with the ground at y = 0."""
        labels, firsts = np.unique(self.labels, return_index=True)
        return labels.astype(np.int64), self.blocks.centres[firsts] - (0, self.ground, 0)


def gather_stones(shape: RockShape, form: RockForm, beds: Beds, rng: Rng) -> Stones:
    """Lay out the main stone, its extras and the rubble, hew all their blocks, and slide the stones together."""
    draws = np.sort(rng.branch("sizes").random(shape.cluster))[::-1]
    ratios = np.minimum(shape.cluster_scale * gk.mix(*_EXTRA_SIZE, draws), _LARGEST_EXTRA)
    sizes = shape.size * np.append(1, ratios)
    envelopes = [Envelope.of(shape, form, size) for size in sizes.tolist()]
    height, warp = envelopes[0].height, Warp.of(shape, form, rng.branch("warp"))
    ground = int(shape.sink * height + 0.5)

    stones = _lay_out(envelopes, shape, form, beds, rng)
    rubble = rubble_blanks(shape, form, ground, warp.most, rng.branch("rubble"))
    blanks, are_cobbles = Blanks.together([*stones, rubble]), _is_water_worn(shape, form) and not form.profile
    if are_cobbles:
        perch(blanks, ground, shape.sink)
        misshape(blanks.halves[1:], form.unlike, rng.branch("shapes"))
    labels, counts = _labels(stones, rubble), [len(stone.parts) for stone in stones]
    count = len(blanks.parts)
    check_working_memory(count * (_BYTES_PER_BLOCK + shape.facets * _BYTES_PER_FRACTURE), f"{count:,} blocks of stone")
    blocks = _hewn(blanks, shape, form, rng.branch("chips"))
    _slide_together(blocks, counts, sizes, rubble, form, ground, rng)
    if are_cobbles:
        riders = riding_blanks(blanks, min(form.heaped, shape.cluster), form.unlike, rng.branch("riders"))
        blocks = blocks.beside(tumble(footings(blanks, warp.most), _FOOTING_ROUNDNESS))
        blocks = blocks.beside(_hewn(riders, shape, form, rng))
        labels = np.concatenate((labels, labels, FIRST_EXTRA_LABEL + 1 + np.arange(len(riders.parts))))
    if form.caprock:
        blocks = blocks.beside(
            hew(caprock_blank(blanks, len(stones[0].parts), form, rng.branch("cap")), BOX, _SKEW, rng)
        )
        labels = np.append(labels, CUSHION_LABEL - 1)
    if form.crystals:
        blocks = blocks.beside(grow_crystals(envelopes[0], form, rng.branch("crystals")))
        labels = np.append(labels, FIRST_CRYSTAL_LABEL + np.arange(form.crystals) % (_LABELS - FIRST_CRYSTAL_LABEL))
    softness, pattern_shift = np.zeros(_LABELS), rng.branch("patterns").random()
    softness[: len(stones) * _LABELS_PER_STONE] = (sizes / shape.size).repeat(_LABELS_PER_STONE)
    return Stones(blocks, labels.astype(np.uint8), warp, envelopes[0], ground, softness, pattern_shift)


def _labels(stones: list[Blanks], rubble: Blanks) -> gk.Indices:
    labels = [number * _LABELS_PER_STONE + stone.parts % _LABELS_PER_STONE for number, stone in enumerate(stones)]
    return np.concatenate([*labels, FIRST_RUBBLE_LABEL + rubble.parts % (CUSHION_LABEL - FIRST_RUBBLE_LABEL)])


def _slide_together(
    blocks: Blocks, counts: list[int], sizes: gk.Floats, rubble: Blanks, form: RockForm, ground: int, rng: Rng
) -> None:
    """Slide in the stones, which have `counts` blocks each, and then the rubble."""
    draws = rng.branch("headings").random(len(sizes) + 1)
    azimuths = gk.TAU * draws[0] + np.arange(len(sizes)) * gk.GOLDEN_ANGLE + draws[1:] * _HEADING_STRAY
    rubble_azimuths, rubble_overlaps = rubble_places(rubble, form.rubble_gap, rng.branch("heaps"))
    azimuths = np.append(azimuths, rubble_azimuths)
    if form.buttresses:  # all that has fallen from a wall lies in front of it
        azimuths = gk.mix(*_BEFORE_A_WALL, np.arange(len(azimuths)) * (gk.GOLDEN_ANGLE / gk.TAU) % 1)
    worn_away = (form.jut + form.recess) * sizes[0] * bool(form.has_worn_beds or form.fissures)
    pressing = form.nestle * sizes + _LEAST_OVERLAP + worn_away
    if form.apart:
        pressing[:] = -form.apart * sizes[0]
    overlaps = np.append(pressing, rubble_overlaps + worn_away / 5)
    slide_in(blocks, np.cumsum([0, *counts, *[1] * form.rubble]), azimuths, overlaps, float(ground))


def _is_water_worn(shape: RockShape, form: RockForm) -> bool:
    return not (form.prism_width or form.buttresses or form.debris or form.plates or shape.facets)


def _lay_out(envelopes: list[Envelope], shape: RockShape, form: RockForm, beds: Beds, rng: Rng) -> list[Blanks]:
    stones = [(envelope, rng.branch(f"stone {number}")) for number, envelope in enumerate(envelopes)]
    if form.prism_width:
        return [columnar_blanks(envelope, shape, form, own) for envelope, own in stones]
    if form.buttresses:
        return [buttress_blanks(envelope, shape, form, own) for envelope, own in stones]
    if form.debris:
        return [debris_blanks(envelope, shape, form, own) for envelope, own in stones]
    if form.plates:
        return [plate_blanks(envelope, shape, form, own) for envelope, own in stones]
    if form.profile and (not shape.facets or min(form.profile) < _WAISTED):
        return [dripstone_blanks(envelope, shape, form, own) for envelope, own in stones]
    if shape.facets:
        return jointed_blanks(envelopes, shape, form, beds, stones[0][1])
    return [cobble_blank(envelope, is_main=envelope.size == shape.size, rng=own) for envelope, own in stones]


def _hewn(blanks: Blanks, shape: RockShape, form: RockForm, rng: Rng) -> Blocks:
    if form.prism_width:
        return hew(blanks, COLUMN, 0.0, rng)
    if not _is_water_worn(shape, form):
        blunting = form.blunting / shape.exponent
        return hew(blanks, BOX, _SKEW * (not form.squared), rng, blunting)
    if form.squared:  # a small cobble that lies askew is drawn as a rough lump
        return tumble(blanks._replace(angles=np.round(blanks.angles / QUARTER_TURN) * QUARTER_TURN), _SQUARED_ROUNDNESS)
    return tumble(blanks, gk.power(_ROUNDEST_EXPONENT / shape.exponent, _ROUNDNESS_FALL))
