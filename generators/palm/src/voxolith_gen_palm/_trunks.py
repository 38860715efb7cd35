"""Where the trunks stand, and how they lean and taper."""

import math
from typing import NamedTuple

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from .params import PalmParams

_NODES = np.arange(33) / 32
_GROVE, _CULMS_PER_CLUMP = 8, 10
_THINNEST = 0.3  # design units of radius
_FOOT = 5.0  # radii: how high the swelling reaches
_SWAY = 0.09  # of the lean: the sideways bend that keeps a trunk out of one plane
_LEANS = (0.55, 1.25)  # how single trunks differ, as factors
_OTHERS_LEAN = 7  # degrees: the least by which a trunk leans away from the first
_UNEVENLY = gk.GOLDEN_ANGLE / gk.TAU  # its multiples, wrapped, give both large and small


class Trunks(NamedTuple):
    """Each trunk's axis, `[trunks, nodes, 3]`, and its radius at each node."""

    paths: gk.Vectors
    radii: gk.Floats

    def at(self, t: gk.Floats) -> tuple[gk.Vectors, gk.Floats]:
        """Give points and radii from the foot, at 0, to the top, at 1. `t` fits `[trunks, samples]`."""
        return gk.sample_paths(self.paths, t), gk.sample_paths(self.radii[..., None], t)[..., 0]

    def lengths(self) -> gk.Floats:
        """Give each one's length."""
        return np.cumsum(gk.length(np.diff(self.paths, axis=1)), axis=1)[:, -1]


def trunk_sizes(params: PalmParams, rng: Rng) -> gk.Floats:
    """Give each plant's height, over that of the first."""
    form = params.form.trunk
    suckers = rng.branch("suckers").integer(0, form.suckers)
    number = np.arange(form.count + suckers + params.shape.clumps * (_CULMS_PER_CLUMP if is_grove(params) else 1))
    luck = (number * _UNEVENLY + 0.25 * gk.hash01(rng.bits(), number)) % 1
    return np.where(number, gk.mix(*form.others, luck), 1.0)


def is_grove(params: PalmParams) -> bool:
    """Tell a stand of canes from a plant with a few suckers."""
    return params.form.trunk.count >= _GROVE


def grow_trunks(params: PalmParams, sizes: gk.Floats, tops: gk.Floats, rng: Rng) -> Trunks:
    """Stand trunks as tall as `tops` in a spiral round the first, each leaning outward."""
    form, shape, number = params.form.trunk, params.shape, np.arange(len(sizes))
    first_heading, (lean, turn, out, sway) = rng.uniform(0, gk.TAU), rng.random((len(sizes), 4)).T
    heading, away = first_heading + number * gk.GOLDEN_ANGLE, np.sqrt(number) * gk.mix(0.85, 1.15, out)
    feet = _level(heading) * (away * form.spacing * shape.height)[:, None] + (0.5, 0, 0.5)
    outer = gk.mix(0.25, 1, away / away.max()) if is_grove(params) else 1
    angle = (shape.lean_deg * gk.mix(*_LEANS, lean) + _OTHERS_LEAN * (number > 0)) * outer * (math.pi / 180)
    reach, heading = tops * gk.sin(angle) / gk.cos(angle), heading + turn - 0.5
    along = _NODES + form.bow * _NODES * (1 - _NODES) * (1 + _NODES * (form.bow < 0))
    aside = _SWAY * gk.sin(gk.TAU * _NODES) * (2 * sway[:, None] - 1)
    offsets = _level(heading)[:, None] * along[:, None] + _level(heading + math.pi / 2)[:, None] * aside[..., None]
    rise = tops[:, None] * _NODES
    radius = (form.radius * shape.girth * shape.height * gk.mix(0.3, 1, sizes))[:, None]
    foot = np.square(np.clip(1 - rise / (_FOOT * radius), 0, 1))
    radii = np.maximum(radius * gk.mix(1, form.taper, _NODES) * (1 + form.flare * foot), _THINNEST)
    return Trunks(feet[:, None] + offsets * reach[:, None, None] + gk.vector(0, rise, 0), radii)


def _level(heading: gk.Floats) -> gk.Vectors:
    return gk.direction(heading, math.pi / 2) * (1, 0, 1)
