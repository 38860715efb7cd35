"""Lianas: they wind up the trunk, and sag in loops from limb to limb."""

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from . import roles as role
from ._crown import leaf_scale
from ._trunk import places_on, trunk_of
from .params import TreeParams

_ALONG = np.arange(41) / 40
_LOOPS_TO_A_CLIMBER = 4
_LOWEST = 0.5  # the share of the limbs' joints, from below, that a loop may start from
_SPAN, _SAGS = 0.26, (0.14, 0.42)  # of the tree's height, and of the loop's own above the ground
_WINDINGS = (1.2, 2.4)  # round the trunk
_ROPE, _LEAF, _LEAFY = 0.6, (1.2, 2.0), 0.55  # radii in design units, and the share of the joints that bear leaves
_TONES = np.array([role.LEAF_MID, role.LEAF_LIGHT, role.LEAF_LIGHT, role.LEAF_EDGE])


def grow_lianas(tree: gk.Skeleton, params: TreeParams, rng: Rng) -> list[gk.Stalks]:
    """Give their ropes, and the leaves along those."""
    count, joints = params.form.lianas * params.foliage.enabled, tree.end[(tree.level == 1) | (tree.level == 2)]
    if not (count and len(joints)):
        return []
    climbers = _climbers(trunk_of(tree), count // _LOOPS_TO_A_CLIMBER, rng)
    paths, scale = np.concatenate((_loops(joints, count, params.shape.height, rng), climbers)), leaf_scale(params)
    nodes = paths[:, 1:-1].reshape(-1, 3)
    leaves = nodes[rng.random(len(nodes)) < _LEAFY]
    sizes, tones = scale * rng.uniform(*_LEAF, (len(leaves), 1)), _TONES[rng.integer(0, len(_TONES) - 1, len(leaves))]
    hanging = np.stack((leaves, leaves - sizes * (0, 1.5, 0)), axis=1)
    return [
        gk.Stalks(gk.Skeleton.of_paths(hanging, sizes * (1, 0.3)), tones, overwrite=False),
        gk.Stalks(gk.Skeleton.of_paths(paths, _ROPE * scale), role.LEAF_DARK, overwrite=False),
    ]


def _loops(joints: gk.Vectors, count: int, height: float, rng: Rng) -> gk.Vectors:
    """Hang each between two low joints that are about a span apart. They start from all round the trunk."""
    low = joints[joints[:, 1] <= np.sort(joints[:, 1])[int(_LOWEST * len(joints))]]
    ways = gk.direction(rng.uniform(0, gk.TAU) + np.arange(count) * gk.GOLDEN_ANGLE, gk.TAU / 4)
    aims = ways * gk.length(low * (1, 0, 1)).max() * rng.uniform(0.5, 1, (count, 1))
    starts = low[gk.length((low - aims[:, None]) * (1, 0, 1)).argmin(axis=1)]
    ends = low[np.abs(gk.length(low - starts[:, None]) - _SPAN * height).argmin(axis=1)]
    t = gk.smoothstep(0, 1, _ALONG) / 2 + _ALONG / 2  # steep at its ends and round below, as a heavy rope is
    paths = gk.mix(starts[:, None], ends[:, None], t[:, None])
    paths[..., 1] *= 1 - rng.uniform(*_SAGS, (count, 1)) * 4 * _ALONG * (1 - _ALONG)
    return paths


def _climbers(trunk: gk.Skeleton, count: int, rng: Rng) -> gk.Vectors:
    axis, radii = places_on(trunk, _ALONG)
    turn = gk.TAU * (rng.random((count, 1)) + rng.uniform(*_WINDINGS, (count, 1)) * _ALONG)
    return axis + gk.direction(turn, gk.TAU / 4) * (radii[:, None] + _ROPE)
