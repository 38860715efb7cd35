"""Blades as the parts of a plant, with what they bear: a frond's leaflets, seed heads and flowers."""

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from ._blades import STEPS, Blades
from .params import GrassParams
from .roles import FLOWER_A, FLOWER_B, FLOWER_C, SEED

# Of the radius that was asked for.
_BLADE_WIDTH, _STALK_RADIUS = 0.75, 0.42
# Factors on those in a dense grid. With them, a blade up to 0.65 thick is a clean line of single voxels.
_BLADE_GIRTH, _STALK_GIRTH, _HEAD_GIRTH = 1.1, 2.0, 1.25
# A native blade is a voxel wide, which has room for two more: their segments, and how far they sway aside.
_COMPANIONS, _COMPANIONS_FROM_K = ((STEPS - 2, 1.1), (STEPS - 4, -1.1)), 5
_TWIST_BY_SHADE, _TWIST_BY_SWAY = 0.6, 0.5  # radians

_LEAFLET_LENGTH = 0.165  # of a frond's
_LEAFLET_GAP = (1.7, 0.04)  # design units, and a share of the height on top
_LEAFLET_WIDTH, _WIDEST_LEAFLET = 0.42, 0.98  # of the gap, and in design units

# From a seed head's foot to the blade's tip: how far back each node lies, and how thick it is.
_HEAD_NODES, _HEAD_GIRTHS = np.array([1, 0.88, 0.3, 0.17, 0.12, 0]), np.array([0.3, 1, 1, 0.7, 0.2, 0.1])
_SHORTEST_HEAD = 1.5  # design units
# For each colour of flower: its centre, and how many petals it has.
_FLOWERS = ((FLOWER_A, SEED, 5), (FLOWER_B, FLOWER_A, 9), (FLOWER_C, FLOWER_A, 6))


def blade_parts(blades: Blades, *, are_ribs: bool) -> list[gk.Part]:
    """Make flat blades, and round stalks of those that bear something."""
    is_stalk = blades.has_flower | blades.has_seeds | are_ribs
    flat, is_round = np.flatnonzero(~is_stalk), is_stalk[blades.skeleton.stem]
    stalks = blades.skeleton.take(is_round).thickened(_STALK_RADIUS)
    stalk_roles = blades.roles(stalks.stem, (np.arange(len(stalks)) % STEPS + 0.5) / STEPS)
    return [
        gk.CloseUp(_COMPANIONS_FROM_K, lambda: [_ribbons(blades, flat, steps, sway) for steps, sway in _COMPANIONS]),
        *([_ribbons(blades, flat, STEPS, 0.0)] if len(flat) else []),
        gk.Stalks(stalks, stalk_roles, girth=_STALK_GIRTH),
    ]


def _ribbons(blades: Blades, chosen: gk.Indices, steps: int, sway: float) -> gk.Ribbons:
    """Follow the first `steps` segments of some blades, with the tips `sway` design units to one side."""
    t, share = np.arange(steps + 1) / steps, steps / STEPS
    feet, ends = blades.skeleton.start[::STEPS, None], blades.skeleton.end.reshape(-1, STEPS, 3)
    sideways, shade = blades.heading[chosen] + np.pi / 2, blades.shade[chosen]
    points = np.concatenate((feet, ends[:, :steps]), axis=1)[chosen]
    if sway:
        aside = gk.direction(sideways, np.pi / 2) * (np.sign(shade) * sway)[:, None]
        points += aside[:, None] * gk.mix(0.15, 1, t * t)[:, None]
    outline = (0.55 + 1.9 * t) * (1 - t) * (share + 0.25)  # widest a third of the way up, and drawn out to a point
    widths = _BLADE_WIDTH * blades.skeleton.start_radius[::STEPS][chosen, None] * outline
    roles = blades.roles(chosen.repeat(steps), np.tile((t[1:] - 0.05) * (1 + share) / 2, len(chosen)))
    # A blade lies flat across the way that it bends, give or take a twist.
    across = gk.direction(sideways + _TWIST_BY_SHADE * shade + _TWIST_BY_SWAY * sway, np.pi / 2)
    return gk.Ribbons(gk.Skeleton.of_paths(points, widths), roles, across.repeat(steps, axis=0), _BLADE_GIRTH)


def leaflet_part(blades: Blades, height: float) -> gk.Ribbons:
    """Make each blade a frond, whose leaflets are paler toward its tip and their own."""
    gap = _LEAFLET_GAP[0] + _LEAFLET_GAP[1] * height
    width = min(_LEAFLET_WIDTH * gap, _WIDEST_LEAFLET)
    leaflets = gk.grow_leaflets(blades.skeleton, spacing=gap, length=_LEAFLET_LENGTH, width=width, top=height + 0.3)
    roles = blades.roles(leaflets.rib, 0.15 + 0.4 * leaflets.t + 0.3 * leaflets.out, is_leaf=True)
    return gk.Ribbons(leaflets.skeleton, roles, leaflets.across)


def seed_head_part(blades: Blades, params: GrassParams) -> gk.Stalks:
    """Lay a slim spindle along the end of each blade that bears one."""
    form, height = params.form, params.shape.height
    nodes = blades.skeleton.end.reshape(-1, STEPS, 3)[blades.has_seeds]
    tip, back = nodes[:, -1], gk.normalize(nodes[:, -2] - nodes[:, -1])
    along = _HEAD_NODES[:, None] * max(form.head_length * height, _SHORTEST_HEAD)
    radii = _HEAD_GIRTHS * form.head_radius * min(0.5 + height / 48, 1) / _HEAD_GIRTH
    return gk.Stalks(gk.Skeleton.of_paths(tip[:, None] + back[:, None] * along, radii), SEED, girth=_HEAD_GIRTH)


def flower_parts(blades: Blades, rng: Rng) -> list[gk.Part]:
    """Open a flower on each flower stalk, in three colours by turns."""
    points, first = blades.skeleton.end[STEPS - 1 :: STEPS][blades.has_flower], rng.integer(0, 2)
    return [gk.Flowers(points[(first + turn) % 3 :: 3], *flower) for turn, flower in enumerate(_FLOWERS)]
