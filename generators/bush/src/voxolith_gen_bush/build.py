"""A bush's shape."""

from dataclasses import replace

import voxolith_genkit as gk
from voxolith_engine import Rng

from . import roles as role
from ._blooms import grow_blooms
from ._hedge import hedge_sides
from ._size import shoots_of
from ._stems import grow_stems, grow_thorns, plant_count
from .params import REFERENCE_HEIGHT, BushForm, BushParams

_BARK = gk.Bark(
    roles=gk.BarkRoles(
        role.STEM_MID,
        role.STEM_DARK,
        role.STEM_DARK,
        role.STEM_MID,
        role.STEM_LIGHT,
        role.TWIG,
        role.TWIG_DARK,
        role.STEM_MID,
    ),
    wavelength=3.0,
    twig_radius=0.6,
    slim=(1.0, 0.9, 0.75),
)
_LEAVES = gk.LeafRoles(role.LEAF_DARK, role.LEAF_MID, role.LEAF_LIGHT, role.LEAF_EDGE, role.LEAF_ACCENT, role.LEAF_DEAD)
_LEAF = gk.Leaves(count=1.5, radius=0.42, point=0.8, tilt=0.75)
_BLOSSOM = gk.Blossom(role.BLOSSOM, role.LEAF_EDGE, share=0, cover=0.8, radius=0.7, second=role.BLOSSOM_DEEP)
_BERRIES = gk.Berries(role.BERRY, share=0, cover=0.5, radius=0.62, second=role.BERRY_UNRIPE)
# Shares of what lies under open sky.
_SNOW_ON_TWIGS, _SNOW_ON_FOLIAGE = 0.6, 0.85
_RAGGED = 0.8
_SMALLEST_LEAVES = 0.34  # of their size: clumps shrink more slowly than the bush does
_SHELL_DEPTH = (5, 0.25)  # design units, and a share of the height on top


def build_bush(params: BushParams, rng: Rng) -> gk.Plant:
    """Grow the stems and their thorns, and dress them for the season."""
    form, look, season = params.form, params.look, gk.SEASONS[params.look.season]
    stems = grow_stems(params, rng.branch("stems"))
    thorns = grow_thorns(stems, params, rng.branch("thorns"))
    is_in_flower = look.season in form.bloom_seasons
    snow = (_SNOW_ON_FOLIAGE if _is_evergreen(form) else _SNOW_ON_TWIGS) * season.snows
    parts = [
        gk.Wood(stems, _BARK),
        gk.Stalks(thorns, role.THORN, overwrite=False),
        *(grow_blooms(stems, params, rng.branch("blooms")) if form.blooms and is_in_flower else ()),
        _crown_of(stems, params, rng.branch("clumps")),
        replace(_BLOSSOM, share=form.blossom * is_in_flower, spikes=form.shoots_flower),
        replace(_BERRIES, share=look.berry_fraction * season.fruits),
        gk.SnowCover(role.SNOW, snow, params.shape.height + 1),
    ]
    bush = gk.Plant(role.ROLES, parts, rng)
    bush.stats.update(plants=plant_count(params), thorns=thorns.stem_count, levels=stems.report())
    bush.meta.update(species=form.species, season=look.season)
    return bush


def _crown_of(stems: gk.Skeleton, params: BushParams, rng: Rng) -> gk.Crown:
    foliage, is_clipped = _foliage_of(params, int(stems.level.max())), params.form.clipped
    # A clipped face is dense enough to need leaves behind its leaves.
    leaves = replace(_LEAF, buried=0.5 * is_clipped)
    sides, length = hedge_sides(params) if is_clipped else None, params.shape.row_length or None
    return gk.Crown(stems, _LEAVES, foliage, leaves, rng, height=params.shape.height, sides=sides, length=length)


def _foliage_of(params: BushParams, deepest_level: int) -> gk.Foliage:
    form, season, height = params.form, gk.SEASONS[params.look.season], params.shape.height
    scale, size = gk.mix(_SMALLEST_LEAVES, 1, height / REFERENCE_HEIGHT), 1 if _is_evergreen(form) else season.leaf_size
    leafy_levels = form.leafy_levels or (deepest_level + 1 if form.arching else 1)
    return replace(
        shoots_of(params),
        clump_radius=params.foliage.cluster_radius * form.clump_size * scale * size,
        clump_spacing=form.clump_gap * scale,
        first_level=max(deepest_level + 1 - leafy_levels, 0),
        bough_level=0,
        fray=form.fray,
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
