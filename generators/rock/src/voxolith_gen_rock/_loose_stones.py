"""Stones that are one block each: a water-worn cobble, and the rubble at a rock's foot."""

import math

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng
from voxolith_genkit import Floats

from ._blocks import Blanks, no_fractures
from ._envelope import Envelope
from .params import RockForm, RockShape

_COBBLE_YAW, _COBBLE_TIP, _RUBBLE_TIP = 0.3, 0.22, 0.3  # radians
_COBBLE_STRETCH = 0.2  # how far an extra's proportions stray
_PLUMPEST, _PERCH = 0.65, 1.15  # a cobble's most height over its length, and its centre's height over half its own
_PLUMP, _FLAT = np.array((0.85, 1.2, 0.9)), np.array((1.3, 0.8, 1.0))  # factors on its proportions
_FOOTING = 0.7  # of a cobble's width
# Of the main cobble: the sizes of the first rider of a full heap and the last, and their distances from the middle.
_RIDERS_IN_A_HEAP, _RIDER_SIZES, _RIDER_OUT = 10, (0.6, 0.2), (0.2, 1.2)
_RIDER_PROPORTIONS, _SMALLEST_RIDER = (1, 0.9, 0.95), 2.0  # of the main one's, and in design units of radius
_RIDER_TIP, _RIDER_TRIES = 0.35, 48
_TIPPING = 7  # how much a place counts as higher for the gap under a rider's second support
_RIDER_PRESSING = 0.9  # of the distance at which two would just touch
_RUBBLE_PROPORTIONS = np.array((0.9, 0.9, 0.7)), np.array((1.2, 1.5, 1.0))  # the least and the most
_SMALLEST_SHARE, _SMALLEST_RADIUS = 0.34, 1.3  # of the largest piece of rubble, and in design units
_FLAKE = 0.45  # the height of what plates shed, over that of other rubble
_ROOT = 0.6  # half a piece's height, over that of its top: the rest is under the floor
_RUBBLE_CHIPPING, _RUBBLE_WEAR = 0.45, 8  # of the radius, and on the form's wear
_FEWEST_HEAPS, _PIECES_TO_A_HEAP, _HEAP_SPREAD = 3, 2, 0.4  # the last is in radians
_RUBBLE_OVERLAP = (0.6, -0.4)  # with its neighbour, in radii: for the largest piece and for the smallest


def cobble_blank(envelope: Envelope, *, is_main: bool, rng: Rng) -> Blanks:
    """Fill the envelope with one block. An extra stone lies any way round, and has proportions of its own."""
    angles = rng.uniform(-1, 1, (1, 3)) * (_COBBLE_YAW if is_main else math.pi, _COBBLE_TIP, _COBBLE_TIP)
    halves = envelope.radii * (1 + rng.uniform(-1, 1, (1, 3)) * (0 if is_main else _COBBLE_STRETCH))
    centres = halves * (0, envelope.middle / envelope.radii[1], 0) - (0, 1, 0)
    return Blanks(
        centres, halves + (0, 1, 0), angles, np.zeros(1), np.zeros(1), np.zeros((1, 0, 4)), np.zeros(1, np.int64)
    )


def misshape(halves: gk.Vectors, unlike: float, rng: Rng) -> None:
    """Draw some cobbles out long and flat, and leave others short and plump."""
    draws = rng.random((len(halves), 1))
    factors = gk.mix(1, gk.mix(_PLUMP, _FLAT, draws), unlike)
    halves[...] = np.maximum(halves * factors, np.minimum(halves, _SMALLEST_RIDER))


def perch(cobbles: Blanks, ground: int, sink: float) -> None:
    """Flatten cobbles, and raise them so that each is sunk by a share of its own height, or it would be a dome."""
    halves = cobbles.halves
    halves[:, 1] = np.minimum(halves[:, 1], np.maximum(_PLUMPEST * halves[:, 0], _SMALLEST_RADIUS))
    cobbles.centres[:, 1] = ground + halves[:, 1] * (_PERCH - 2 * sink)


def footings(cobbles: Blanks, bend: float) -> Blanks:
    """Give a smaller cobble under each, which joins it to the floor."""
    footings = Blanks._make(array.copy() for array in cobbles)
    tops = np.maximum(footings.centres[:, 1], 1)
    footings.halves[...] = np.maximum(_FOOTING * footings.halves, _SMALLEST_RADIUS)
    footings.halves[:, 1], footings.centres[:, 1], footings.angles[:, 1:] = tops + bend, -bend / 2, 0
    return footings


def riding_blanks(cobbles: Blanks, count: int, unlike: float, rng: Rng) -> Blanks:
    """Drop ever smaller cobbles near the main one. Each tries some places, and settles in the best hollow."""
    riders = Blanks._make(array[:1].repeat(count, axis=0) for array in cobbles)
    shares = gk.mix(*_RIDER_SIZES, np.arange(count)[:, None] / _RIDERS_IN_A_HEAP)
    riders.halves[...] = np.maximum(riders.halves * shares * _RIDER_PROPORTIONS, _SMALLEST_RIDER)
    misshape(riders.halves, unlike, rng.branch("shapes"))
    riders.angles[...] = rng.uniform(-1, 1, (count, 3)) * (math.pi, _RIDER_TIP, _RIDER_TIP)
    centres, halves = cobbles.centres, cobbles.halves
    for rider, own in enumerate(riders.halves):
        ways = gk.direction(rng.uniform(0, gk.TAU, _RIDER_TRIES), math.pi / 2) * (1, 0, 1)
        places = ways * cobbles.halves[0] * rng.uniform(*_RIDER_OUT, (_RIDER_TRIES, 1))
        room = (halves + own) * _RIDER_PRESSING
        apart = gk.length((places[:, None] - centres) * (1, 0, 1)) / room[:, ::2].mean(axis=1)
        rests = centres[:, 1] + room[:, 1] * np.sqrt(np.maximum(1 - apart * apart, 0))
        rests = np.sort(rests * (apart < 1), axis=1)
        places[:, 1], tipping = rests[:, -1], rests[:, -1] - rests[:, -2:].mean(axis=1)
        riders.centres[rider] = places[(places[:, 1] + _TIPPING * tipping).argmin()]
        centres, halves = np.vstack((centres, riders.centres[rider])), np.vstack((halves, own))
    return riders


def rubble_blanks(shape: RockShape, form: RockForm, ground: int, bend: float, rng: Rng) -> Blanks:
    """Stand small stones at the origin, the largest first. Each goes down to the floor, however space is bent."""
    order, draws = np.arange(form.rubble), rng.random((form.rubble, 6))
    shares = gk.mix(1, _SMALLEST_SHARE, np.sqrt(order / max(form.rubble, 1)))
    radii = np.maximum(form.rubble_size * shape.size / 2 * shares, _SMALLEST_RADIUS)
    halves = radii[:, None] * gk.mix(*_RUBBLE_PROPORTIONS, draws[:, :3])
    tops = ground + halves[:, 1] * (_FLAKE if form.plates else 1)
    halves[:, 1] = _ROOT * tops + bend / 2
    angles = (2 * draws[:, 3:] - 1) * (math.pi, _RUBBLE_TIP, _RUBBLE_TIP) * (not form.squared or not shape.facets)
    fractures = no_fractures(form.rubble, shape.facets)
    centres = gk.vector(0, tops - halves[:, 1], 0)
    return Blanks(
        centres, halves, angles, _RUBBLE_CHIPPING * radii, min(_RUBBLE_WEAR * form.wear, 0.5) * radii, fractures, order
    )


def rubble_places(rubble: Blanks, scatter: float, rng: Rng) -> tuple[Floats, Floats]:
    """Give the azimuth that each piece comes in from, so that they lie in heaps, and how far it overlaps."""
    order, draws = rubble.parts, rng.random((len(rubble.parts), 2))
    # The first four heaps are at the corners, where a rock leaves room in its box.
    heap = order % max(_FEWEST_HEAPS, len(order) // _PIECES_TO_A_HEAP)
    quarters = rng.integer(0, 3) + heap + (1 - heap // 4 % 2) / 2
    azimuths = quarters * (math.pi / 2) + (2 * draws[:, 0] - 1) * _HEAP_SPREAD
    overlaps = gk.mix(*_RUBBLE_OVERLAP, draws[:, 1] * (order + 1) / max(len(order), 1)) - scatter
    return azimuths, rubble.halves[:, 0] * overlaps
