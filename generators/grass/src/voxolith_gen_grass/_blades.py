"""Scattering tufts and growing their blades."""

import math
from typing import NamedTuple

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from .params import REFERENCE_HEIGHT, GrassParams
from .roles import BLADE_BASE, BLADE_MID, BLADE_TIP, DRY, STALK

STEPS = 9
"""Segments in a blade."""

_GREENS = np.array([BLADE_BASE, BLADE_MID, BLADE_TIP], np.uint8)
# A tone rises from a blade's foot to its tip, and differs from blade to blade.
_TONE_AT_FOOT, _TONE_RISE, _TONE_SPREAD = 0.06, 0.8, 0.36
_MID_TONE, _TIP_TONE, _STRAW_TONE = 0.2, 0.62, 0.24

# Sizes are shares of the tallest blade.
_FLOWER_SIZES, _SEED_SIZES = (0.55, 0.88), (0.7, 1.0)
_SHORTER_OUTSIDE, _LEAST_LUCK = 0.7, 0.15
_LIMP_SIZES = (0.1, 0.75)  # a blade starts to bend at the first, and bends fully at the second
_LIMPEST, _STALK_LIMPNESS, _STALK_RADIUS = 1.15, 0.35, 0.7  # against an ordinary blade's

_BEND_PER_ARC = 2.0 * REFERENCE_HEIGHT
_LEAST_BEND, _BEND_OUTSIDE, _BEND_BY_CHANCE = 0.15, 1.1, 0.6
_BEND_OUT, _BEND_DOWN = 0.7, 0.3
_WIDEST_FAN = 1.3  # radians
_TAPER = 0.55
_MOST_STRETCH = 1.25  # arching blades are lengthened by up to this, to stand as tall as was asked
_TUFT_SPREAD = 0.25  # of the room that each tuft has
_WEAKER_AT_EDGE, _VIGOURS = 0.3, (0.7, 1.0)
_QUARTER_TURN = gk.TAU / 4


class Blades(NamedTuple):
    """A patch's blades. All but `skeleton` have one entry for each."""

    skeleton: gk.Skeleton
    tuft: gk.Indices
    heading: gk.Floats
    """Which way it leans, in radians."""
    has_flower: gk.Mask
    has_seeds: gk.Mask
    is_dry: gk.Mask
    shade: gk.Floats
    """From -1 to 1: blades that differ in tone can be told apart."""

    def roles(self, blade: gk.Indices, t: gk.Floats, *, is_leaf: bool = False) -> gk.Roles:
        """Give the roles of places that are `t` along some blades: dark at the foot and light at the tip."""
        tone = _TONE_AT_FOOT + _TONE_RISE * t + _TONE_SPREAD * self.shade[blade]
        roles = _GREENS.take((tone > _MID_TONE).view(np.uint8) + (tone > _TIP_TONE).view(np.uint8))
        roles[(self.has_flower | self.has_seeds)[blade] & (not is_leaf)] = STALK
        is_dry = self.is_dry[blade]
        roles[is_dry] = np.where(tone[is_dry] > _STRAW_TONE, DRY, STALK)
        return roles


class _Seats(NamedTuple):
    """Where each blade stands in its tuft."""

    tuft: gk.Indices
    foot: gk.Vectors
    heading: gk.Floats
    outer: gk.Floats
    """From 0 in the heart of the tuft to 1 at its edge."""
    vigour: gk.Floats


def grow_blades(params: GrassParams, rng: Rng) -> Blades:
    """Fan blades out of tufts. Those that bear a flower or seeds grow taller and straighter."""
    look, seats = params.look, _seat_blades(params, rng.branch("tufts"))
    calling, luck, dryness, shade = rng.random((4, len(seats.tuft)))
    rank = _ranks(calling)
    has_flower = rank < look.flowers
    has_seeds = (rank >= 1 - look.seed_heads) & ~has_flower

    growth = (1 - _SHORTER_OUTSIDE * seats.outer) * gk.mix(_LEAST_LUCK, 1, luck) * seats.vigour
    size = gk.mix(params.form.shortest, 1, growth)
    stalk_size = np.where(has_flower, gk.mix(*_FLOWER_SIZES, luck), gk.mix(*_SEED_SIZES, luck))
    stalkiness = (has_flower | has_seeds) * params.form.upright
    skeleton = _bend_blades(params, seats, gk.mix(size / size.max(), stalk_size, stalkiness), stalkiness, rng)

    tips = skeleton.end[STEPS - 1 :: STEPS]
    tips[has_flower] = np.floor(tips[has_flower]) + 0.5  # a flower sits in the middle of its native voxel
    is_dry = (_ranks(dryness) < look.dry) & ~has_flower
    return Blades(skeleton, seats.tuft, seats.heading, has_flower, has_seeds, is_dry, shade * 2 - 1)


def _seat_blades(params: GrassParams, rng: Rng) -> _Seats:
    centres, vigour = _scatter_tufts(params, rng)
    counts = rng.integer(min(params.form.blades), max(params.form.blades), len(centres))
    tuft = np.repeat(np.arange(len(counts)), counts)
    outer = (np.arange(len(tuft)) - (np.cumsum(counts) - counts)[tuft] + 0.5) / counts[tuft]
    heading = np.arange(len(tuft)) * gk.GOLDEN_ANGLE + 0.5 * rng.random(len(tuft)) + rng.uniform(0, gk.TAU)
    spread = _TUFT_SPREAD * params.shape.footprint / math.sqrt(len(centres)) + params.shape.radius
    feet = centres[tuft] + gk.direction(heading, math.pi / 2) * (1, 0, 1) * (0.5 + outer * spread)[:, None]
    if params.form.squared:
        heading, feet = np.floor(heading / _QUARTER_TURN + 0.5) * _QUARTER_TURN, (np.floor(feet) + 0.5) * (1, 0, 1)
    return _Seats(tuft, feet, heading, outer, vigour[tuft])


def _bend_blades(params: GrassParams, seats: _Seats, size: gk.Floats, stalkiness: gk.Floats, rng: Rng) -> gk.Skeleton:
    shape, form, (splaying, bending) = params.shape, params.form, rng.random((2, len(size)))
    # A short blade stands up under its own weight. Bent, it would be a lump of steps on the native grid.
    limpness = gk.mix(1, _LIMPEST * gk.smoothstep(*_LIMP_SIZES, size), form.upright)
    limpness = gk.mix(limpness, _STALK_LIMPNESS, stalkiness)
    splay = gk.mix(*form.splay, seats.outer * gk.mix(1, splaying, form.untidy)) * np.sqrt(limpness)
    arc = shape.arc * _BEND_PER_ARC
    bend = arc * limpness * form.length * (_LEAST_BEND + _BEND_OUTSIDE * seats.outer + _BEND_BY_CHANCE * bending)
    outward = gk.direction(seats.heading, math.pi / 2) * (_BEND_OUT, 0, _BEND_OUT)
    stems = gk.Stems(
        origin=seats.foot,
        direction=gk.direction(seats.heading, np.minimum(math.radians(shape.fan_deg) * splay, _WIDEST_FAN)),
        length=shape.height * size * form.length,
        radius=shape.radius * gk.mix(1, _STALK_RADIUS, stalkiness),
        bend=(outward - (0, _BEND_DOWN, 0)) * bend[:, None],
    )
    habit = gk.Habit(steps=STEPS, lift=-arc * form.droop, wobble=form.wobble, taper=_TAPER)
    skeleton = gk.grow_branches(stems, habit, (), rng.branch("growth"))
    stretch = min((shape.height - 0.3) / skeleton.top, _MOST_STRETCH)
    return skeleton.scaled((1, stretch, 1) if form.squared else stretch)


def _scatter_tufts(params: GrassParams, rng: Rng) -> tuple[gk.Vectors, gk.Floats]:
    """Spread tufts evenly over the disc, in proportion to its area, and say how well each grows."""
    radius = params.shape.footprint
    count = max(round(math.pi * radius * radius / params.form.area_per_tuft), 1)
    draws, order = rng.random((3, count)), np.arange(count)
    out = np.sqrt((order + 0.9 * draws[0] * (count > 1)) / count)
    places = gk.direction(order * gk.GOLDEN_ANGLE + 0.7 * draws[1] + rng.uniform(0, gk.TAU), math.pi / 2)
    centres = places * (radius * out)[:, None] * (1, 0, 1)
    return centres, (1 - _WEAKER_AT_EDGE * out * out) * gk.mix(*_VIGOURS, draws[2])


def _ranks(draws: gk.Floats) -> gk.Floats:
    """Spread draws evenly over 0..1 in their own order, so that a share of the blades is just that share."""
    return (np.argsort(np.argsort(draws, kind="stable"), kind="stable") + 0.5) / len(draws)
