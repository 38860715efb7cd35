"""Blades, stalks and the leaves on stalks, as parts to draw."""

import numpy as np

import voxolith_genkit as gk

from ._shoots import ALONG, QUARTER_TURN, STEPS, UNDER_THE_TOP, Shoots, squared
from ._tones import tone_roles
from .params import GrassParams
from .roles import VALUES

_NODES = np.arange(STEPS + 1) / STEPS
_OUTLINE = gk.interp(_NODES, (0.7, 1.2, 1.25, 1.0, 0.66, 0.32, 0.0))  # half a blade's width, over `shape.radius`
_DENSE_WIDTH = 0.8  # a factor in a dense grid, where a slanting line is stout already
_NARROWEST = 0.35  # the shortest blades' width, over the longest's
_STALK_RADII = 0.4 - 0.16 * _NODES  # over `shape.radius`
_STALK_SWAY, _SWAYING = 0.75, gk.smoothstep(0.4, 1.3, _NODES) * 1.35 - 0.35 * gk.smoothstep(0, 0.4, _NODES)
_TONE_BY_HEIGHT = 0.55  # how much of a tone is height in the patch. The rest is the way along the blade.
_TONE_AT_TOP = 1.15
# A stalk's foot is as dark as the blades round it.
_GREEN_STALK = np.repeat([VALUES[role] for role in ("blade.deep", "blade.lo", "stalk")], (1, 2, STEPS - 3))
_DRY_STALK = np.repeat(
    [VALUES[role] for role in ("blade.deep", "blade.lo", "stalk", "blade.dry")], (1, 2, 4, STEPS - 7)
)

# A blade is creased along its middle, and one half catches more light than the other.
_CREASED_FROM_K, _CREASE_DEPTH, _CREASE_TONE = 6, 0.45, 0.07
_TWIST = 0.9  # radians, at most, from foot to tip
_TWISTED_FROM_K = 3  # on a coarser grid a strip that lies askew is a rope, so each lies along an axis
# A native blade is a voxel wide, which has room for two slimmer ones: their segments, and how far they sway aside.
_COMPANIONS, _COMPANIONS_FROM_K, _COMPANION_WIDTH = ((STEPS - 2, 1.0), (STEPS - 5, -1.0)), 3, 0.6

_LEAF_NODES = (5, 3, 7, 2)  # where a stalk's leaves stand
_LEAF_LENGTH = 0.3  # of their stalk's
_LEAF_TILT = 0.5 + 1.5 * ALONG  # radians


def blade_parts(blades: Shoots, params: GrassParams, k: float) -> list[gk.Ribbons]:
    """Make each shoot a flat blade that tapers to a point."""
    shape, paths = params.shape, blades.paths()
    breadth = shape.radius * params.form.width * gk.mix(_NARROWEST, 1, np.minimum(blades.length / shape.height, 1))
    widths = breadth[:, None] * _OUTLINE
    tone = gk.mix(ALONG, paths[:, 1:, 1] / shape.height, _TONE_BY_HEIGHT) * _TONE_AT_TOP
    if k < gk.FIRST_FINE:
        return [_ribbons(blades, paths, widths * _DENSE_WIDTH, tone, blades.across().repeat(STEPS, axis=0))]
    twist = (_TWIST * (2 * blades.chance - 1))[:, None] * _NODES
    facing = blades.heading[:, None] + twist if k >= _TWISTED_FROM_K else squared(blades.heading)[:, None] + 0 * twist
    across = gk.direction(facing + QUARTER_TURN, QUARTER_TURN)
    parts = [_companion(blades, paths, breadth, tone, *one) for one in _COMPANIONS if k >= _COMPANIONS_FROM_K]
    if k < _CREASED_FROM_K:
        return [*parts, _ribbons(blades, paths, widths, tone, across[:, 1:])]
    face = gk.direction(blades.heading[:, None], np.column_stack((blades.tilt, blades.tilt[:, -1])) - QUARTER_TURN)
    for hand in (1, -1):
        half = gk.normalize(across * hand + face * _CREASE_DEPTH)
        middles = paths + half * (widths / 2)[..., None]
        parts.append(_ribbons(blades, middles, widths / 2 + 0.25 / k, tone + hand * _CREASE_TONE, half[:, 1:]))
    return parts


def stalk_paths(stalks: Shoots, k: float) -> gk.Vectors:
    """Give the stalks' nodes. They sway a little, but not in a dense grid, where that would put a step in a head."""
    if k < gk.FIRST_FINE:
        return stalks.paths()
    sway = gk.direction(stalks.heading + stalks.shade, QUARTER_TURN) * (_STALK_SWAY, 0, _STALK_SWAY)
    return stalks.paths() + sway[:, None] * _SWAYING[:, None]


def stalk_part(stalks: Shoots, paths: gk.Vectors, params: GrassParams) -> gk.Stalks:
    """Make each shoot a round stalk."""
    roles = np.where(stalks.is_dry[:, None], _DRY_STALK, _GREEN_STALK)
    return gk.Stalks(gk.Skeleton.of_paths(paths, params.shape.radius * _STALK_RADII), roles.reshape(-1))


def stalk_leaves(stalks: Shoots, paths: gk.Vectors, params: GrassParams) -> Shoots:
    """Grow short, arching blades from the sides of stalks, to left and right by turns."""
    stalk, turn = np.divmod(np.arange(len(paths) * params.form.stalk_leaves), params.form.stalk_leaves)
    leaves, foot = stalks.take(stalk), paths[stalk, np.take(_LEAF_NODES, turn)]
    return leaves._replace(
        foot=foot,
        heading=squared(leaves.chance * gk.TAU) + turn * (gk.TAU / 2),
        tilt=np.tile(_LEAF_TILT, (len(stalk), 1)),
        length=np.minimum(leaves.length * _LEAF_LENGTH, params.shape.height - UNDER_THE_TOP - foot[:, 1]),
    )


def _companion(
    blades: Shoots, paths: gk.Vectors, breadth: gk.Floats, tone: gk.Floats, steps: int, sway: float
) -> gk.Ribbons:
    """Follow the first `steps` segments of each blade, with the tip `sway` design units to one side."""
    t, across = np.arange(steps + 1) / steps, blades.across()
    aside = across * (np.sign(blades.shade) * sway)[:, None]
    widths = (breadth * _COMPANION_WIDTH)[:, None] * gk.interp(t, _OUTLINE)
    turned = gk.direction(blades.heading + QUARTER_TURN + sway * _TWIST, QUARTER_TURN).repeat(steps, axis=0)
    return _ribbons(blades, paths[:, : steps + 1] + aside[:, None] * t[:, None], widths, tone[:, :steps], turned)


def _ribbons(blades: Shoots, paths: gk.Vectors, widths: gk.Floats, tone: gk.Floats, across: gk.Vectors) -> gk.Ribbons:
    roles = tone_roles(blades, slice(None), tone)
    return gk.Ribbons(gk.Skeleton.of_paths(paths, widths), roles, across.reshape(-1, 3))
