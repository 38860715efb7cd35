"""A tree's shape."""

import voxolith_genkit as gk
from voxolith_engine import Rng

from ._crown import cones_of, foliage_of, leaves_of
from ._wood import flare, grow_roots, grow_tree
from .params import REFERENCE_HEIGHT, TreeParams
from .roles import (
    BARK_DARK,
    BARK_LIGHT,
    BARK_MID,
    BLOSSOM,
    CREVICE,
    HEART,
    LEAF_ACCENT,
    LEAF_DARK,
    LEAF_DEAD,
    LEAF_EDGE,
    LEAF_LIGHT,
    LEAF_MID,
    MOSS,
    ROLES,
    SNOW,
    TWIG,
    TWIG_DARK,
)

_BARK = gk.BarkRoles(HEART, CREVICE, BARK_DARK, BARK_MID, BARK_LIGHT, TWIG, TWIG_DARK, MOSS)
_LEAVES = gk.LeafRoles(LEAF_DARK, LEAF_MID, LEAF_LIGHT, LEAF_EDGE, LEAF_ACCENT, LEAF_DEAD)
# Shares of what lies under open sky.
_SNOW_ON_TWIGS, _SNOW_ON_FOLIAGE = 0.6, 0.88
_FINEST_FURROWS = 0.4  # of their width: bark shrinks more slowly than the tree does


def build_tree(params: TreeParams, rng: Rng) -> gk.Plant:
    """Grow the skeleton and its roots, cover them in bark, and dress them for the season."""
    form, season, height = params.form, gk.SEASONS[params.look.season], params.shape.height
    branches, roots = grow_tree(params, rng.branch("branches")), grow_roots(params, rng.branch("roots"))
    foliage = foliage_of(params, int(branches.level.max()))
    parts = [
        gk.Wood(flare(branches, params), _bark_of(params), roots),
        gk.Crown(branches, _LEAVES, foliage, leaves_of(params), rng.branch("clumps"), height=height),
        gk.Blossom(BLOSSOM, LEAF_EDGE, form.blossom * season.blossoms),
        cones_of(params),
        gk.SnowCover(SNOW, (_SNOW_ON_FOLIAGE if form.evergreen else _SNOW_ON_TWIGS) * season.snows, height),
    ]
    tree = gk.Plant(ROLES, parts, rng)
    tree.stats.update(roots=roots.stem_count, levels=branches.report())
    tree.meta.update(species=form.species, season=params.look.season)
    return tree


def _bark_of(params: TreeParams) -> gk.Bark:
    return gk.Bark(
        roles=_BARK,
        wavelength=params.look.furrow_wavelength * gk.mix(_FINEST_FURROWS, 1, params.shape.height / REFERENCE_HEIGHT),
        banded=params.form.banded_bark,
        moss=params.look.moss,
    )
