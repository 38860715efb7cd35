"""The shape of a patch of ground cover."""

from dataclasses import replace
from functools import partial

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from ._carpet import carpet_parts
from ._coarse import on_grid
from ._fronds import fiddlehead_parts, frond_parts
from ._heads import head_parts
from ._leaves import blade_parts, stalk_leaves, stalk_part, stalk_paths
from ._shoots import NO_HEAD, STEPS, Shoots, grow_shoots
from ._snow import snow_parts
from ._tufts import Tufts, as_sward, scatter_tufts
from .params import GrassParams
from .roles import ROLES

_Parts = list[gk.Part]

_GROWING_SEASONS = ("spring", "summer")


def build_grass(params: GrassParams, rng: Rng) -> gk.Plant:
    """Grow the shoots and what they bear. Each stands on the ground by itself, among whatever lies there."""
    if params.shape.patch == "square":
        params = replace(params, form=as_sward(params.form))
    season, is_winter = params.look.season, gk.SEASONS[params.look.season].snows
    tufts = scatter_tufts(params, rng.branch("tufts"))
    shoots = grow_shoots(params, tufts, rng.branch("shoots"))

    carpet = carpet_parts(params, rng.branch("carpet"))
    patch = gk.Plant(ROLES, partial(_parts, params, tufts, shoots, carpet, rng), rng)
    patch.stats.update(
        tufts=len(tufts.centre),
        blades=len(shoots.head),
        dry_blades=int(np.count_nonzero(shoots.is_dry)),
        flowers=0 if is_winter else int(np.count_nonzero(shoots.head > 0)),
        seed_heads=int(np.count_nonzero(shoots.head == 0)),
        levels=_levels(shoots, params),
    )
    patch.meta.update(species=params.form.species, season=season)
    return patch


def _parts(params: GrassParams, tufts: Tufts, shoots: Shoots, carpet: _Parts, rng: Rng, k: float) -> _Parts:
    """List what to draw with `k` voxels to a design unit."""
    form, season, is_fine = params.form, params.look.season, k >= gk.FIRST_FINE
    shown = shoots if k == 1 or is_fine else on_grid(shoots, params, k)
    is_leaf, is_winter = shown.head == NO_HEAD, gk.SEASONS[season].snows
    leaves, stalks = shown.take(is_leaf), shown.take(~is_leaf)
    if is_winter:  # flowers have withered to seed heads
        stalks = stalks._replace(head=np.zeros_like(stalks.head), is_dry=np.ones_like(stalks.is_dry))
    stems: _Parts = []
    heads: _Parts = []
    if len(stalks.head):
        paths = stalk_paths(stalks, k)
        stems, heads = [stalk_part(stalks, paths, params)], head_parts(stalks, paths, params, k)
        if form.stalk_leaves and k >= 1:
            leaves = leaves.join(stalk_leaves(stalks, paths, params))
    greenery = (frond_parts if form.fronds else blade_parts)(leaves, params, k)
    coils = fiddlehead_parts(tufts, params, k, rng.branch("fiddleheads")) if season in _GROWING_SEASONS else []
    snow = snow_parts(leaves, tufts, params, k) if is_winter else []
    if is_fine:  # a head is loose, so it must not cut what passes through it
        return [*heads, *greenery, *coils, *stems, *carpet, *snow]
    return [*greenery, *coils, *stems, *heads, *carpet, *snow]


def _levels(shoots: Shoots, params: GrassParams) -> list[dict[str, float]]:
    """Sum the shoots up as a skeleton's report does."""
    lengths, count = shoots.length.tolist(), len(shoots.length)
    figures = {"min": min(lengths), "mean": sum(lengths) / count, "max": max(lengths)}
    level = {"level": 0, "stems": count, "segments": count * STEPS}
    level_lengths = {f"{name}_length": round(value, 2) for name, value in figures.items()}
    return [level | level_lengths | {f"{name}_radius": params.shape.radius for name in figures}]
