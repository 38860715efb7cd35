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
_BEND_PER_ARC = 2.0 * REFERENCE_HEIGHT
_MOST_STRETCH = 1.25  # arching blades are lengthened by up to this, to stand as tall as was asked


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
        tone = 0.8 * t + 0.06 + 0.36 * self.shade[blade]
        roles = _GREENS.take((tone > 0.2).view(np.uint8) + (tone > 0.62).view(np.uint8))
        roles[(self.has_flower | self.has_seeds)[blade] & (not is_leaf)] = STALK
        is_dry = self.is_dry[blade]
        roles[is_dry] = np.where(tone[is_dry] > 0.24, DRY, STALK)
        return roles


def grow_blades(params: GrassParams, rng: Rng) -> Blades:
    """Fan blades out of tufts. Those that bear a flower or seeds grow taller and straighter."""
    shape, look, form = params.shape, params.look, params.form
    centres, vigour = _scatter_tufts(params, rng.stream("tufts"))
    counts = rng.integer(*form.blades, len(centres))
    tuft = np.repeat(np.arange(len(counts)), counts)
    # From 0 in the heart of a tuft to 1 at its edge.
    outer = (np.arange(len(tuft)) - (np.cumsum(counts) - counts)[tuft] + 0.5) / counts[tuft]
    draws = rng.random((7, len(tuft)))
    heading = np.arange(len(tuft)) * gk.GOLDEN_ANGLE + 0.5 * draws[0] + rng.uniform(0, gk.TAU)
    feet = (
        centres[tuft]
        + gk.direction(heading, math.pi / 2)
        * (1, 0, 1)
        * (0.5 + outer * (0.25 * shape.footprint / math.sqrt(len(centres)) + shape.radius))[:, None]
    )
    if not form.fronds:  # a blade that bends within one layer of voxels is a clean line; askew, it is a string of lumps
        heading, feet = np.floor(heading / (gk.TAU / 4) + 0.5) * (gk.TAU / 4), (np.floor(feet) + 0.5) * (1, 0, 1)

    rank = _ranks(draws[1])
    has_flower = rank < look.flowers
    has_seeds = (rank >= 1 - look.seed_heads) & ~has_flower
    is_stalk = (has_flower | has_seeds) & (not form.fronds)
    size = gk.mix(form.shortest, 1, (1 - 0.7 * outer) * (0.15 + 0.85 * draws[2]) * vigour[tuft])
    size /= size.max()
    size = np.where(is_stalk, np.where(has_flower, 0.55 + 0.33 * draws[2], 0.7 + 0.3 * draws[2]), size)

    # A short blade stands up under its own weight. Bent, it would be a lump of steps at native scale.
    limpness = np.where(is_stalk, 0.35, 1.0 if form.fronds else 1.15 * gk.smoothstep(0.1, 0.75, size))
    outward = gk.direction(heading, math.pi / 2) * (1, 0, 1)
    splay = (0.45 + 1.1 * outer if form.fronds else 0.1 + 1.4 * outer * draws[3]) * np.sqrt(limpness)
    bend = shape.arc * _BEND_PER_ARC * limpness * (0.15 + 1.1 * outer + 0.6 * draws[4]) * (1.3 if form.fronds else 1)
    stems = gk.Stems(
        origin=feet,
        direction=gk.direction(heading, np.minimum(math.radians(shape.fan_deg) * splay, 1.3)),
        length=shape.height * size * (1.3 if form.fronds else 1),
        radius=shape.radius * np.where(is_stalk, 0.7, 1.0),
        bend=(outward * 0.7 - (0, 0.3, 0)) * bend[:, None],
    )
    habit = gk.Habit(
        steps=STEPS,
        lift=-shape.arc * _BEND_PER_ARC * (2.6 if form.fronds else 0.7),
        wobble=0.05 * form.fronds,
        taper=0.55,
    )
    skeleton = gk.grow_branches(stems, habit, (), rng.stream("growth"))
    stretch = min((shape.height - 0.3) / skeleton.top, _MOST_STRETCH)
    skeleton = skeleton.scaled(stretch if form.fronds else (1, stretch, 1))
    tips = skeleton.end[STEPS - 1 :: STEPS]
    tips[has_flower] = np.floor(tips[has_flower]) + 0.5  # a flower sits in the middle of its voxel at every scale
    is_dry = (_ranks(draws[5]) < look.dry) & ~has_flower
    return Blades(skeleton, tuft, heading, has_flower, has_seeds, is_dry, draws[6] * 2 - 1)


def _scatter_tufts(params: GrassParams, rng: Rng) -> tuple[gk.Vectors, gk.Floats]:
    """Spread tufts evenly over the disc, in proportion to its area, and say how well each grows."""
    radius = params.shape.footprint
    count = max(round(math.pi * radius * radius / params.form.area_per_tuft), 1)
    draws, order = rng.random((3, count)), np.arange(count)
    out = np.sqrt((order + 0.9 * draws[0] * (count > 1)) / count)
    places = gk.direction(order * gk.GOLDEN_ANGLE + 0.7 * draws[1] + rng.uniform(0, gk.TAU), math.pi / 2)
    return places * (radius * out)[:, None] * (1, 0, 1), (1 - 0.3 * out * out) * (0.7 + 0.3 * draws[2])


def _ranks(draws: gk.Floats) -> gk.Floats:
    """Spread draws evenly over 0..1 in their own order, so that a share of the blades is just that share."""
    return (np.argsort(np.argsort(draws, kind="stable"), kind="stable") + 0.5) / len(draws)
