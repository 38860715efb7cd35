"""The shape of a patch of ground cover."""

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from ._blades import grow_blades
from ._parts import blade_parts, flower_parts, leaflet_part, seed_head_part
from .params import GrassParams
from .roles import ROLES, SNOW

_SNOW_SHARE = 0.45  # of what lies under open sky


def build_grass(params: GrassParams, rng: Rng) -> gk.Plant:
    """Grow the blades and what they bear. Each stands on the ground by itself."""
    is_winter, height = gk.SEASONS[params.look.season].snows, params.shape.height
    blades = grow_blades(params, rng.branch("blades"))
    leaflets = [leaflet_part(blades, height)] if params.form.fronds else []
    flowers, seed_heads = int(blades.has_flower.sum()) * (not is_winter), int(blades.has_seeds.sum())
    parts = [
        *leaflets,
        *blade_parts(blades, are_ribs=params.form.fronds),
        *([seed_head_part(blades, params)] if seed_heads else []),
        *(flower_parts(blades, rng.branch("flowers")) if flowers else []),
        gk.SnowCover(SNOW, _SNOW_SHARE * is_winter, 11 * height // 10),
    ]
    patch = gk.Plant(ROLES, parts, rng)
    patch.stats.update(
        tufts=int(blades.tuft[-1]) + 1,
        blades=len(blades.tuft),
        dry_blades=int(np.count_nonzero(blades.is_dry)),
        flowers=flowers,
        seed_heads=seed_heads,
        levels=gk.Skeleton.join([blades.skeleton, *(part.skeleton for part in leaflets)]).report(),
    )
    patch.meta.update(species=params.form.species, season=params.look.season)
    return patch
