"""What hangs on a tree's twigs: leaf clumps or needle tufts, blossom and cones."""

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from .params import REFERENCE_HEIGHT, TreeParams
from .roles import LEAF_ACCENT, LEAF_DARK, LEAF_DEAD, LEAF_EDGE, LEAF_LIGHT, LEAF_MID

LEAF_ROLES = gk.LeafRoles(LEAF_DARK, LEAF_MID, LEAF_LIGHT, LEAF_EDGE, LEAF_ACCENT, LEAF_DEAD)

_CONE_ZONE = 0.68  # of the height: cones hang above it


def foliage_of(params: TreeParams) -> gk.Foliage:
    """Say how full this crown is. The shell grows with its width, so that a narrow crown has one too."""
    depth = params.foliage.shell_depth
    return gk.Foliage(
        flatten=params.form.clump_flatten,
        ragged=0.75,
        density=min(0.45 + 1.4 / params.foliage.spacing, 1),  # a short twig has only its tip to give up
        shell_depth=(16 + 0.125 * params.form.width[1] * params.shape.height) * depth / (depth + 22),
        holes=params.foliage.macro_threshold * (0.75 if params.form.evergreen else 1),
        health=params.look.health,
        accents=gk.SEASONS[params.look.season].accents,
    )


def plan_crown(params: TreeParams, skeleton: gk.Skeleton, rng: Rng) -> gk.Clumps:
    """Put clumps along the outermost stems and on every tip that nothing grows from."""
    form, height, scale = params.form, params.shape.height, _leaf_scale(params)
    size = (1 if form.evergreen else gk.SEASONS[params.look.season].leaf_size) * params.foliage.enabled
    spots = gk.spots_along(skeleton, max(params.foliage.spacing * form.clump_gap * scale, 0.8))
    level, y = skeleton.level[spots.segment], spots.point[:, 1]
    is_outer = (level > max(min(len(form.levels), skeleton.level.max()) - form.leafy_levels, 0)) & (spots.t > 0.25)
    is_tip = (spots.t == 1) & ((level > 0) | (form.leader > 0.5))
    is_spire = (level == 0) & (y > 0.86 * height) & (form.leader == 1)
    chosen = (is_outer | is_tip | is_spire) & (size > 0)
    radii = params.foliage.cluster_radius * form.clump_size * scale * size * np.ones(np.count_nonzero(chosen))
    if form.leader == 1:  # tufts shrink toward the tip, or it would be blunt
        radii *= 0.6 + 0.4 * gk.smoothstep(1.0, 0.7, y[chosen] / height)
    return gk.plan_clumps(spots.point[chosen], radii + 0.9 * max(1 - scale, 0), height, foliage_of(params), rng)


def hang_cones(params: TreeParams, leafage: gk.Leafage, rng: Rng) -> gk.Skeleton:
    """Hang cones from the undersides of the outer tufts, near the top."""
    height = params.shape.height
    tops = _cone_sites(leafage, height, -(-params.form.cones * height // REFERENCE_HEIGHT), rng)
    length = (3.6 if params.form.leader == 1 else 2.0) * _leaf_scale(params)
    t = np.array([0, 0.3, 0.65, 1])
    return gk.Skeleton.of_paths(
        tops[:, None] - gk.vector(0, t * length, 0), np.array([0.3, 0.72, 0.66, 0.25]) * _leaf_scale(params)
    )


def _cone_sites(leafage: gk.Leafage, height: int, count: int, rng: Rng) -> gk.Vectors:
    points = leafage.voxels.point
    can_bear = (points.y > _CONE_ZONE * height) & (points.y < 0.95 * height) & (leafage.lift < 0)
    if not (count and can_bear.any()):
        return np.empty((0, 3))
    high = points.take(can_bear)
    order = np.argsort(gk.Hull(high).depth(high) + 6 * rng.random(len(high.x)), kind="stable")
    return high.take(order[:count]).stacked()


def _leaf_scale(params: TreeParams) -> float:
    """Leaves shrink more slowly than the tree does: twigs cannot get thinner than a voxel, and must stay covered."""
    return 0.16 + 0.84 * params.shape.height / REFERENCE_HEIGHT
