"""A bush's leaves, blossom and berries, as parts to draw."""

from dataclasses import replace

import voxolith_genkit as gk
from voxolith_engine import Rng

from . import roles as role
from ._body import Body
from ._hedge import hedge_sides
from ._size import leaf_scale, shoots_of
from ._tufts import grow_coat, tint_of
from .params import BushForm, BushParams

_LEAVES = gk.LeafRoles(role.LEAF_DARK, role.LEAF_MID, role.LEAF_LIGHT, role.LEAF_EDGE, role.LEAF_ACCENT, role.LEAF_DEAD)
_TINTS = (
    _LEAVES._replace(mid=role.WARM_MID, light=role.WARM_LIGHT, edge=role.WARM_EDGE, accent=role.WARM_LIGHT),
    _LEAVES._replace(mid=role.COOL_MID, light=role.COOL_LIGHT, edge=role.COOL_EDGE, accent=role.COOL_LIGHT),
)
_LOOSE_LEAF = gk.Leaves(count=1.5, point=0.8, tilt=0.75)
_COAT_LEAF = gk.Leaves(count=0.6, point=0.9, tilt=0.65, tone_chance=0.1, buried=0.15)
_BLOSSOM = gk.Blossom(role.BLOSSOM, role.LEAF_EDGE, share=0, cover=0.8, radius=0.7, second=role.BLOSSOM_DEEP)
_BERRIES = gk.Berries(role.BERRY, share=0, cover=0.5, radius=0.62, second=role.BERRY_UNRIPE)
_COAT_LEAF_SIZE = 2.0  # against a loose one: small leaves on a closed surface look like fur
_COAT_ACCENTS = 0.5  # against loose clumps': an accent is one flat tone, which hides a cushion's form
_SHELL_DEPTH = (5, 0.25)  # design units, and a share of the height on top


def foliage_parts(stems: gk.Skeleton, body: Body | None, params: BushParams, rng: Rng) -> list[gk.Part]:
    """Give a coat of tufts on the body, or with no body, loose clumps on the twigs."""
    form, look, height = params.form, params.look, params.shape.height
    foliage = _foliage_of(params, int(stems.level.max()))
    blossom = form.blossom * (look.season in form.bloom_seasons)
    berries = look.berry_fraction * gk.SEASONS[look.season].fruits
    sides, length = hedge_sides(params) if form.clipped else None, params.shape.row_length or None
    if body is None or not foliage.clump_radius:
        leaf = replace(_LOOSE_LEAF, radius=form.leaf_size)
        return [
            gk.Crown(stems, _LEAVES, foliage, leaf, rng, height=height, sides=sides, length=length),
            replace(
                _BLOSSOM, share=blossom, spikes=form.shoots_flower, cover=1 if form.shoots_flower else _BLOSSOM.cover
            ),
            replace(_BERRIES, share=berries),
        ]
    leaf = replace(_COAT_LEAF, radius=min(_COAT_LEAF_SIZE * form.leaf_size, 1))
    coat = grow_coat(body, stems, params, blossom, berries, rng)
    foliage, tint = replace(foliage, accents=foliage.accents * _COAT_ACCENTS), tint_of(coat.plant, params)
    return [
        gk.Crown(coat.plan, _LEAVES, foliage, leaf, rng, height=height, sides=sides, length=length),
        *(gk.Tint(tint == n, _LEAVES, roles, leaf) for n, roles in enumerate(_TINTS, 1) if form.tints),
        replace(
            _BLOSSOM, clumps=coat.is_blossom & ~coat.is_eye, radius=1.0, second=0 if form.petals else _BLOSSOM.second
        ),
        *[replace(_BLOSSOM, role=role.BLOSSOM_DEEP, clumps=coat.is_eye, second=0)] * bool(form.petals),
        replace(_BERRIES, clumps=coat.is_berry) if berries else _BERRIES,
    ]


def is_evergreen(form: BushForm) -> bool:
    """Tell whether it keeps its leaves in winter."""
    return form.clipped if form.evergreen is None else form.evergreen


def _foliage_of(params: BushParams, deepest_level: int) -> gk.Foliage:
    form, season, height = params.form, gk.SEASONS[params.look.season], params.shape.height
    scale, size = leaf_scale(params), 1 if is_evergreen(form) else season.leaf_size
    leafy_levels = form.leafy_levels or (deepest_level + 1 if form.arching else 1)
    return replace(
        shoots_of(params),
        clump_radius=params.foliage.cluster_radius * form.clump_size * scale * size,
        clump_spacing=form.clump_gap * scale,
        first_level=max(deepest_level + 1 - leafy_levels, 0),
        bough_level=0,
        fray=form.fray,
        flatten=form.clump_flatten,
        ragged=form.ragged,
        mottle=form.mottle,
        density=params.foliage.density,
        shell_depth=(_SHELL_DEPTH[0] + _SHELL_DEPTH[1] * height) * form.hollow,
        holes=params.foliage.macro_threshold,
        health=params.look.health,
        accents=season.accents,
        spray=form.spray,
    )
