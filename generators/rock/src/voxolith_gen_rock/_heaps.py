"""Stones that were built up, not broken down: a heap of fallen fragments, a spire of drips, and the cap on it."""

import math

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from ._blocks import Blanks, no_fractures
from ._envelope import Envelope
from .params import RockForm, RockShape

_FRAGMENT = (0.45, 1.25)  # a fragment's half length, over the room that each has
_FRAGMENT_PROPORTIONS = np.array((1.0, 0.35, 0.6)), np.array((1.0, 0.65, 0.9))  # the least and the most
_FRAGMENT_TIP, _FRAGMENT_CHIPPING = 0.55, 0.6  # radians, and of the half length
_SMALLEST_FRAGMENT = 1.1  # design units from its middle
_TERRACES, _TERRACE_WIDTH = 5, 0.8  # blocks under the fragments, which hold them up, and their share of the cone
_SUMMIT_STRAY = 0.25  # of the radius

_DRIP_SPACING, _DRIP_HEIGHT = 0.55, (0.9, 1.5)  # in its radii: the way to the next, and half a drip's height
_DRIP_SWELL, _DRIP_STRAY = 0.12, 0.09  # of its radius
_THICKEST_DRIP = 0.1  # of the height
_THINNEST_DRIP = 1.6  # design units of radius
_DRIP_WEAR = 0.8  # the radius of a hewn one's edges, over its least half width

_CAP_PROPORTIONS = np.array((0.9, 0.32, 0.75)), np.array((1.1, 0.46, 0.95))  # the least and the most
_CAP_TURN, _CAP_STRAY, _CAP_WEAR = (math.pi, 0.2, 0.2), 0.15, 0.3  # radians, of its half width, and of its half height


def debris_blanks(envelope: Envelope, shape: RockShape, form: RockForm, rng: Rng) -> Blanks:
    """Strew angular fragments over a low cone. The largest have rolled to its foot."""
    count, draws = form.debris, rng.random((form.debris, 8))
    summit = rng.uniform(-_SUMMIT_STRAY, _SUMMIT_STRAY, 3) * envelope.radii * (1, 0, 1)
    outward = np.sqrt((np.arange(count) + 0.5) / count)
    lengths = envelope.size / math.sqrt(count) * gk.mix(*_FRAGMENT, draws[:, 0] * draws[:, 0] * (1 + outward) / 2)
    halves = np.maximum(lengths[:, None] * gk.mix(*_FRAGMENT_PROPORTIONS, draws[:, 1:4]), _SMALLEST_FRAGMENT)
    headings = gk.direction(np.arange(count) * gk.GOLDEN_ANGLE + draws[:, 4] / 2, math.pi / 2) * (1, 0, 1)
    summit[1] = envelope.height - halves[0, 0]
    centres = gk.mix(summit, headings * envelope.radii + (0, 1, 0), outward[:, None])
    angles = (2 * draws[:, 5:8] - 1) * (math.pi, _FRAGMENT_TIP, _FRAGMENT_TIP)

    widths = (np.arange(_TERRACES) + 1) / (_TERRACES + 1)
    tops = gk.mix(summit, (0, 0, 0), widths[:, None])
    terraces = np.maximum(
        gk.vector(_TERRACE_WIDTH * widths * envelope.radii[0], tops[:, 1], _TERRACE_WIDTH * widths * envelope.radii[2]),
        1,
    )
    total = count + _TERRACES
    return Blanks(
        np.vstack((centres, tops * (1, 0, 1))),
        np.vstack((halves, terraces)),
        angles=np.vstack((angles, np.zeros((_TERRACES, 3)))),
        chipping=np.append(_FRAGMENT_CHIPPING * lengths * shape.facet_depth * 2, terraces[:, 0] / 3),
        rounding=np.full(total, form.wear * envelope.size),
        fractures=no_fractures(total, shape.facets),
        parts=np.arange(total),
    )


def dripstone_blanks(envelope: Envelope, shape: RockShape, form: RockForm, rng: Rng) -> Blanks:
    """Pile rounded drips on one another, as wide as the form's profile says."""
    drips: list[tuple[gk.Vectors, gk.Vectors]] = []
    height, place = 0.0, np.zeros(3)
    while not drips or height + drips[-1][1][0] < envelope.height:
        girth = float(gk.interp(np.array([height / envelope.height]), form.profile)[0]) * (
            1 + rng.uniform(-1, 1) * _DRIP_SWELL
        )
        halves = np.maximum(envelope.radii * girth, _THINNEST_DRIP)
        radius = float(halves[::2].min())
        halves[1] = min(radius, envelope.height * _THICKEST_DRIP + 1) * rng.uniform(*_DRIP_HEIGHT)
        drips.append((place + (0, height, 0), halves))
        place = place + rng.uniform(-1, 1, 3) * (1, 0, 1) * (_DRIP_STRAY * radius)
        height += _DRIP_SPACING * float(halves[1])
    (centres, halves), count = np.array(drips).transpose(1, 0, 2).copy(), len(drips)
    # Those of a stone with fractures are hewn, and so must be turned and worn to look like no boxes.
    angles, least = rng.uniform(-1, 1, (count, 3)) * (math.pi * bool(shape.facets), 0, 0), halves.min(axis=1)
    fractures, parts = no_fractures(count, shape.facets), np.zeros(count, np.int64)
    return Blanks(centres, halves, angles, shape.facet_depth * least, _DRIP_WEAR * least, fractures, parts)


def caprock_blank(blanks: Blanks, count: int, form: RockForm, rng: Rng) -> Blanks:
    """Tip a hard, flat block on the highest of the first `count` blanks, which it has kept from the rain."""
    tops = (blanks.centres + blanks.halves)[:count, 1]
    halves = form.caprock * blanks.halves[:count, 0].max() * gk.mix(*_CAP_PROPORTIONS, rng.random((1, 3)))
    centres = blanks.centres[tops.argmax()] + rng.uniform(-1, 1, 3) * _CAP_STRAY * halves
    centres[:, 1] = tops.max() - halves[:, 1]
    angles, thickness = rng.uniform(-1, 1, (1, 3)) * _CAP_TURN, halves[:, 1]
    return Blanks(centres, halves, angles, thickness, _CAP_WEAR * thickness, no_fractures(1, 0), np.zeros(1, np.int64))
