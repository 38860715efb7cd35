"""Large double flowers, such as roses: each a coil of petals round a dark heart, on a stalk from an outer twig."""

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from . import roles as role
from .params import REFERENCE_HEIGHT, BushParams

_LOWEST = 0.3  # of the height
_STAND_OFF, _STALK_RADIUS = 1.9, 0.12  # of a bloom's radius
_SIZES = (0.7, 1.1)
_COIL_STEPS, _COIL_TURNS = 22, 2.4
# Of a bloom's radius.
_HEART, _PETAL = 0.74, (0.12, 0.25)
_COIL_REACH, _COIL_RISE = (0.16, 0.86), (0.72, -0.05)  # at its start and its end
_ON_COURSE = 12  # how much more it counts for a tip to lie in a bloom's direction than to lie far out


def grow_blooms(stems: gk.Skeleton, params: BushParams, rng: Rng) -> list[gk.Stalks]:
    """Give the parts of the blooms: their stalks, their hearts and their petals."""
    height, form = params.shape.height, params.form
    twigs, facing = _outer_twigs(stems, height, form.blooms, rng)
    radius = form.bloom_radius * height / REFERENCE_HEIGHT * rng.uniform(*_SIZES, (len(twigs), 1))
    middles = twigs + facing * radius * _STAND_OFF
    middles[:, 1:2] = np.minimum(middles[:, 1:2], height - 1.1 * radius)
    t = np.arange(_COIL_STEPS + 1)[:, None] / _COIL_STEPS
    forward, side, up = (axis[:, None] for axis in gk.frame(facing))
    around = side * gk.cos(t * _COIL_TURNS * gk.TAU) + up * gk.sin(t * _COIL_TURNS * gk.TAU)
    coil = around * gk.mix(*_COIL_REACH, t) + forward * gk.mix(*_COIL_RISE, t * t)
    shapes = (
        (np.stack((twigs, middles), axis=1), radius * _STALK_RADIUS, role.LEAF_MID),
        (np.stack((middles - facing * 0.1, middles), axis=1), radius * _HEART, role.BLOSSOM_DEEP),
        (middles[:, None] + coil * radius[..., None], radius * gk.mix(*_PETAL, t.T), role.BLOSSOM),
    )
    return [gk.Stalks(gk.Skeleton.of_paths(paths, radii), value, overwrite=False) for paths, radii, value in shapes]


def _outer_twigs(stems: gk.Skeleton, height: float, count: int, rng: Rng) -> tuple[gk.Vectors, gk.Vectors]:
    """Pick the outermost tip in each of some directions that are spread evenly, and the way out from it."""
    tips = stems.end[stems.is_tip]
    tips = tips[tips[:, 1] >= min(_LOWEST * height, float(tips[:, 1].max()))]
    middle, number = np.array([0, _LOWEST * height, 0]), np.arange(count)
    up = 1 - (number + 0.5) / max(count, 1)
    turn = rng.uniform(0, gk.TAU) + number * gk.GOLDEN_ANGLE
    ways = gk.direction(turn, gk.TAU / 4) * np.sqrt(1 - up * up)[:, None] + gk.vector(0, up, 0)
    ahead = gk.dot(tips - middle, ways[:, None])
    chosen = tips[np.unique((ahead - _ON_COURSE * (gk.length(tips - middle) - ahead)).argmax(axis=1))]
    return chosen, gk.normalize(chosen - middle)
