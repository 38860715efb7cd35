"""A bush at native scale."""

from dataclasses import dataclass

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Design, Rng, recolor

from ._stems import grow_stems, grow_thorns, hedge_sides
from .params import REFERENCE_HEIGHT, BushParams
from .presets import SEASON_SKINS, SKINS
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
    WOOD,
)

LEAF_ROLES = gk.LeafRoles(LEAF_DARK, LEAF_MID, LEAF_LIGHT, LEAF_EDGE, LEAF_ACCENT, LEAF_DEAD)

_STEM_TONES = np.array([STEM_DARK, STEM_MID, STEM_LIGHT], np.uint8)
_SNOW_SHARE = 0.6


@dataclass(frozen=True, eq=False)
class BushDesign(Design):
    """The native bush, with what its finer scales are drawn from."""

    stems: gk.Skeleton
    stem_roles: gk.Roles
    thorns: gk.Skeleton
    blossom: gk.Vectors
    berries: gk.Vectors
    snow: gk.Snow
    is_clipped: bool


def build_bush(params: BushParams, rng: Rng) -> BushDesign:
    """Grow the stems, draw the wood and thorns, then dress them for the season."""
    form, look, season, height = params.form, params.look, gk.SEASONS[params.look.season], params.shape.height
    stems = grow_stems(params, rng.stream("stems"))
    thorns = grow_thorns(stems, params, rng.stream("thorns"))
    foliage = _foliage_of(params)
    clumps = _plan_clumps(params, stems, foliage, rng.stream("clumps"))
    volume = gk.Volume.around(np.vstack((stems.corners(), clumps.corners())), margin=3, floor=0)
    owner = volume.owners()

    stem_roles = _draw_wood(volume, owner, stems, gk.Noise(rng.stream("bark").bits()))
    thorns.draw(volume, THORN, overwrite=False)
    sides = hedge_sides(params) if form.clipped else None
    leafage = gk.hang_leaves(volume, owner, clumps, LEAF_ROLES, foliage, rng.stream("leaves"), top=height, sides=sides)
    blossom = gk.dot_clumps(volume, leafage, BLOSSOM, form.blossom * season.blossoms, 0.62, rng.stream("blossom"))
    berries = gk.dot_clumps(volume, leafage, BERRY, look.berry_fraction * season.fruits, 0.16, rng.stream("berries"))
    snow_share = (0.85 if form.clipped else _SNOW_SHARE) * season.snows
    snow = gk.settle_snow(volume, SNOW, snow_share, height + 1, rng.stream("snow"), owner, WOOD)

    colors = SKINS.get(form.species, {}) | ({} if form.clipped else SEASON_SKINS.get(look.season, {}))
    model = volume.crop(recolor(ROLES, colors))
    stats = {
        "voxels": model.count(),
        "plants": 1 + params.shape.clumps,
        "clumps": len(clumps.centres),
        "thorns": thorns.stem_count,
        "berries": len(berries),
        "blossom": len(blossom),
        "levels": stems.report(),
    }
    meta = {"species": form.species, "season": look.season}
    return BushDesign(model, stems, stem_roles, thorns, blossom, berries, snow, form.clipped, stats=stats, meta=meta)


def _foliage_of(params: BushParams) -> gk.Foliage:
    return gk.Foliage(
        flatten=0.9 if params.form.clipped else 0.72,
        ragged=0.8,
        density=params.foliage.density,
        shell_depth=0.0 if params.form.arching or params.form.clipped else 5 + 0.25 * params.shape.height,
        holes=params.foliage.macro_threshold,
        health=params.look.health,
        accents=gk.SEASONS[params.look.season].accents,
    )


def _plan_clumps(params: BushParams, stems: gk.Skeleton, foliage: gk.Foliage, rng: Rng) -> gk.Clumps:
    """Put clumps on the twigs and on every tip, and all along arching canes."""
    form, scale = params.form, 0.3 + 0.7 * params.shape.height / REFERENCE_HEIGHT
    size = 1 if form.clipped else gk.SEASONS[params.look.season].leaf_size
    spots = gk.spots_along(stems, (2.6 if form.arching else 6.5) * scale)
    is_leafy = (spots.t == 1) | (spots.t > 0.2) & (form.arching | (stems.level[spots.segment] == stems.level.max()))
    radius = params.foliage.cluster_radius * form.clump_size * scale * size
    return gk.plan_clumps(spots.point[is_leafy & (size > 0)], radius, params.shape.height, foliage, rng)


def _draw_wood(volume: gk.Volume, owner: gk.Owners, stems: gk.Skeleton, noise: gk.Noise) -> gk.Roles:
    """Draw twigs in one flat tone each, and streak the thicker stems. Give each segment's flat role."""
    twig_tones = np.where(gk.hash01(noise.seed, stems.stem) < 0.6, TWIG, TWIG_DARK)
    roles = np.where((stems.level > 0) & (stems.start_radius < 0.6), twig_tones, STEM_MID).astype(np.uint8)
    stems.draw(volume, roles, overwrite=False, owner=owner)
    thick = volume.voxels(volume.data == STEM_MID)
    relief = gk.bark_relief(gk.limb_cells(stems, thick, owner), noise, 3.0)
    volume.paint(thick, _STEM_TONES.take((relief > 0.2).view(np.uint8) + (relief > 0.85).view(np.uint8)))
    return roles
