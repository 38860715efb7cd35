"""What blades bear: a frond's leaflets, seed heads and flowers."""

from typing import NamedTuple

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from ._blades import STEPS, Blades
from .params import GrassParams
from .roles import FLOWER_A, FLOWER_B, FLOWER_C, SEED

CENTRES = {FLOWER_A: SEED, FLOWER_B: FLOWER_A, FLOWER_C: FLOWER_A}
"""The role in the middle of each colour of flower."""

_PETALS = np.array([(1, 0, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1)])
_NO_STEMS = gk.Skeleton.join([])
_BARE_STALK = 0.24  # of a frond's length
# Along a frond, and along a leaflet.
_LEAFLET_LENGTHS = (0.5, 0.9, 1.0, 0.85, 0.55, 0.14)
_LEAFLET_WIDTHS = np.array([0.3, 1.0, 0.72, 0.9, 0.55, 0.66, 0.3, 0.03])


class Leaflets(NamedTuple):
    """The leaflets of all fronds. Their radii are half their widths."""

    skeleton: gk.Skeleton
    roles: gk.Roles
    across: gk.Vectors


def grow_leaflets(blades: Blades, params: GrassParams) -> Leaflets:
    """Stand leaflets in pairs along each frond, swept forward and longest in the middle."""
    if not params.form.fronds:
        return Leaflets(_NO_STEMS, np.empty(0, np.uint8), np.empty((0, 3)))
    ribs, gap = blades.skeleton, 1.7 + 0.04 * params.shape.height
    spots = gk.spots_along(ribs, gap)
    pairs = np.flatnonzero(spots.t > _BARE_STALK).repeat(2)
    segment, t, hand = spots.segment[pairs], spots.t[pairs], np.resize((1.0, -1.0), len(pairs))[:, None]
    forward, blade = gk.normalize(ribs.end - ribs.start)[segment], ribs.stem[segment]
    side = gk.direction(blades.heading[blade] + np.pi / 2, np.pi / 2) * hand
    sizes = np.interp(t, np.linspace(_BARE_STALK, 1, len(_LEAFLET_LENGTHS)), _LEAFLET_LENGTHS)
    out = np.linspace(0, 1, len(_LEAFLET_WIDTHS))[:, None]
    path = side[:, None] * out + (forward * (0.15 + 0.3 * t * t)[:, None] - (0, 0.1, 0))[:, None] * out * out
    points = spots.point[pairs, None] + path * (sizes * 0.165 * ribs.arcs()[1][segment])[:, None, None]
    points[..., 1] = np.clip(points[..., 1], 0.1, params.shape.height + 0.3)
    widths = min(0.42 * gap, 0.98) * _LEAFLET_WIDTHS * np.sqrt(sizes)[:, None]
    steps = len(_LEAFLET_WIDTHS) - 1
    roles = blades.roles(blade.repeat(steps), (0.15 + 0.4 * t[:, None] + 0.3 * out[1:, 0]).reshape(-1), is_leaf=True)
    return Leaflets(gk.Skeleton.of_paths(points, widths, level=1), roles, forward.repeat(steps, axis=0))


def grow_seed_heads(blades: Blades, params: GrassParams) -> gk.Skeleton:
    """Lay a slim spindle along the end of each blade that bears one."""
    if not blades.has_seeds.any():
        return _NO_STEMS
    skeleton, form = blades.skeleton, params.form
    nodes = skeleton.end.reshape(-1, STEPS, 3)[blades.has_seeds]
    tip, back = nodes[:, -1], gk.normalize(nodes[:, -2] - nodes[:, -1])
    along = np.array([1, 0.88, 0.3, 0.17, 0.12, 0])[:, None] * max(form.head_length * params.shape.height, 1.5)
    girth = form.head_radius * min(0.5 + params.shape.height / 48, 1)
    return gk.Skeleton.of_paths(tip[:, None] + back[:, None] * along, np.array([0.3, 1, 1, 0.7, 0.2, 0.1]) * girth)


class Flowers(NamedTuple):
    """Flower heads: the centres of their middle voxels, and their colours."""

    points: gk.Vectors
    roles: gk.Indices


def open_flowers(volume: gk.Volume, blades: Blades, in_season: bool, rng: Rng) -> Flowers:
    """Draw four petals round a centre on each flower stalk."""
    points = blades.skeleton.end[STEPS - 1 :: STEPS][blades.has_flower & in_season]
    roles = FLOWER_A + (np.arange(len(points)) + rng.integer(0, 2)) % 3
    if len(points):
        volume.set((points[:, None] + _PETALS).reshape(-1, 3), roles.repeat(len(_PETALS)))
        volume.set(points, [CENTRES[role] for role in roles.tolist()])
    return Flowers(points, roles)
