"""A bush's shape."""

import voxolith_genkit as gk
from voxolith_engine import Rng

from ._hedge import hedge_sides
from ._stems import grow_stems, grow_thorns
from .params import REFERENCE_HEIGHT, BushForm, BushParams
from .roles import (
    BERRY,
    BLOSSOM,
    LEAF_ACCENT,
    LEAF_DARK,
    LEAF_DEAD,
    LEAF_EDGE,
    LEAF_LIGHT,
    LEAF_MID,
    ROLES,
    SNOW,
    STEM_DARK,
    STEM_LIGHT,
    STEM_MID,
    THORN,
    TWIG,
    TWIG_DARK,
)

_BARK = gk.Bark(
    roles=gk.BarkRoles(STEM_MID, STEM_DARK, STEM_DARK, STEM_MID, STEM_LIGHT, TWIG, TWIG_DARK, STEM_MID),
    wavelength=3.0,
    twig_radius=0.6,
    slim=(0.9, 0.85, 0.75),
)
_LEAVES = gk.LeafRoles(LEAF_DARK, LEAF_MID, LEAF_LIGHT, LEAF_EDGE, LEAF_ACCENT, LEAF_DEAD)
# Shares of what lies under open sky.
_SNOW_ON_TWIGS, _SNOW_ON_FOLIAGE = 0.6, 0.85
_RAGGED = 0.8
_SMALLEST_LEAVES = 0.3  # of their size: clumps shrink more slowly than the bush does
_SHELL_DEPTH = (5, 0.25)  # design units, and a share of the height on top


def build_bush(params: BushParams, rng: Rng) -> gk.Plant:
    """Grow the stems and their thorns, and dress them for the season."""
    form, look, season, height = params.form, params.look, gk.SEASONS[params.look.season], params.shape.height
    stems = grow_stems(params, rng.branch("stems"))
    thorns = grow_thorns(stems, params, rng.branch("thorns"))
    foliage, sides = _foliage_of(params, int(stems.level.max())), hedge_sides(params) if form.clipped else None
    # A clipped face is dense enough to need leaves behind its leaves.
    leaves = gk.Leaves(count=1.35, radius=0.42, point=0.8, tilt=0.75, buried=0.5 * form.clipped)
    parts = [
        gk.Wood(stems, _BARK),
        gk.Stalks(thorns, THORN, overwrite=False),
        gk.Crown(stems, _LEAVES, foliage, leaves, rng.branch("clumps"), height=height, sides=sides),
        gk.Blossom(BLOSSOM, LEAF_EDGE, form.blossom * season.blossoms, cover=0.62, radius=0.7),
        gk.Berries(BERRY, look.berry_fraction * season.fruits),
        gk.SnowCover(SNOW, (_SNOW_ON_FOLIAGE if _is_evergreen(form) else _SNOW_ON_TWIGS) * season.snows, height + 1),
    ]
    bush = gk.Plant(ROLES, parts, rng)
    bush.stats.update(plants=1 + params.shape.clumps, thorns=thorns.stem_count, levels=stems.report())
    bush.meta.update(species=form.species, season=look.season)
    return bush


def _foliage_of(params: BushParams, deepest_level: int) -> gk.Foliage:
    form, season, height = params.form, gk.SEASONS[params.look.season], params.shape.height
    scale, size = gk.mix(_SMALLEST_LEAVES, 1, height / REFERENCE_HEIGHT), 1 if _is_evergreen(form) else season.leaf_size
    return gk.Foliage(
        clump_radius=params.foliage.cluster_radius * form.clump_size * scale * size,
        clump_spacing=form.clump_gap * scale,
        first_level=0 if form.arching else deepest_level,
        flatten=form.clump_flatten,
        ragged=_RAGGED,
        density=params.foliage.density,
        shell_depth=(_SHELL_DEPTH[0] + _SHELL_DEPTH[1] * height) * form.hollow,
        holes=params.foliage.macro_threshold,
        health=params.look.health,
        accents=season.accents,
    )


def _is_evergreen(form: BushForm) -> bool:
    return form.clipped if form.evergreen is None else form.evergreen
