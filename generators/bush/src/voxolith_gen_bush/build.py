"""A bush's shape."""

from dataclasses import replace

import voxolith_genkit as gk
from voxolith_engine import Rng

from . import roles as role
from ._block import hedge_block
from ._blooms import grow_blooms
from ._body import Body
from ._cushions import fit_cushions
from ._foliage import foliage_parts, is_evergreen
from ._hedge import plant_count
from ._stems import grow_stems, grow_thorns
from .params import BushParams

_BARK = gk.Bark(
    roles=gk.BarkRoles(
        heart=role.STEM_MID,
        crevice=role.STEM_DARK,
        dark=role.STEM_DARK,
        mid=role.STEM_MID,
        light=role.STEM_LIGHT,
        twig=role.TWIG,
        twig_dark=role.TWIG_DARK,
        moss=role.STEM_MID,
    ),
    wavelength=3.0,
    twig_radius=0.6,
    slim=(1.0, 0.9, 0.75),
)
_HIDDEN_BARK = replace(_BARK, twig_radius=100)  # under cushions in leaf, every stem takes one flat tone
# Shares of what lies under open sky.
_SNOW_ON_TWIGS, _SNOW_ON_FOLIAGE = 0.6, 0.85


def build_bush(params: BushParams, rng: Rng) -> gk.Plant:
    """Grow the stems and their thorns, and dress them for the season."""
    form, look = params.form, params.look
    stems, plant = grow_stems(params, rng.branch("stems"))
    body: Body | None = None
    if form.clipped or form.cushions:
        body = hedge_block(params) if form.clipped else fit_cushions(stems, plant, params)
        stems = _trimmed(stems, body, params)
    thorns = grow_thorns(stems, params, rng.branch("thorns"))
    snow = (_SNOW_ON_FOLIAGE if is_evergreen(form) else _SNOW_ON_TWIGS) * gk.SEASONS[look.season].snows
    is_in_bloom = form.blooms and look.season in form.bloom_seasons
    blooms = grow_blooms(stems, params, rng.branch("blooms")) if is_in_bloom else []
    is_coated = form.cushions and not form.arching and (is_evergreen(form) or gk.SEASONS[look.season].leaf_size)
    wood = gk.Wood(stems, _HIDDEN_BARK if is_coated else _BARK)
    stalks = [gk.Stalks(thorns, role.THORN, overwrite=False), *blooms]
    cover = foliage_parts(stems, body, params, rng.branch("clumps"))
    cover.append(gk.SnowCover(role.SNOW, snow, params.shape.height + 1))
    bush = gk.Plant(role.ROLES, lambda k: [wood, *(part.thick_at(k) for part in stalks), *cover], rng)
    bush.stats.update(plants=plant_count(params), thorns=thorns.stem_count, levels=stems.report())
    bush.meta.update(species=form.species, season=look.season)
    return bush


def _trimmed(stems: gk.Skeleton, body: Body, params: BushParams) -> gk.Skeleton:
    """Cut off the branches that would stand bare outside the foliage. The stems that carry it stay."""
    is_inside = body.holds(stems.end)
    is_top = stems.end[:, 1] == stems.end[:, 1].max()  # the plant was fitted to its height by this
    is_cane = ((stems.level == 0) | is_top) & params.form.arching & (stems.start[:, 1] > 1.5)
    return stems.take(stems.bearing(is_inside | is_cane | (stems.parent < 0)))
