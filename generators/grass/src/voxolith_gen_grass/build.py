"""A patch of ground cover at native scale."""

from dataclasses import dataclass

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Design, Rng, recolor

from ._blades import STEPS, Blades, grow_blades
from ._parts import Flowers, Leaflets, grow_leaflets, grow_seed_heads, open_flowers
from .params import GrassParams
from .presets import SEASON_SKINS, SKINS
from .roles import ROLES, SEED, SNOW

_SNOW_SHARE = 0.45
_NATIVE_GIRTH = 0.84  # of a blade's radius: up to 0.6 it is then a clean line of single voxels


@dataclass(frozen=True, eq=False)
class GrassDesign(Design):
    """The native patch, with what its finer scales are drawn from."""

    blades: Blades
    blade_roles: gk.Roles
    leaflets: Leaflets
    seed_heads: gk.Skeleton
    flowers: Flowers
    has_snow: bool


def build_grass(params: GrassParams, rng: Rng) -> GrassDesign:
    """Grow the blades and what they bear, and draw them. Each stands on the ground by itself."""
    season, height = gk.SEASONS[params.look.season], params.shape.height
    blades = grow_blades(params, rng.stream("blades"))
    leaflets, seed_heads = grow_leaflets(blades, params), grow_seed_heads(blades, params)
    corners = gk.Skeleton.join([blades.skeleton, leaflets.skeleton, seed_heads]).corners()
    volume = gk.Volume.around(corners, margin=2, floor=0)

    blade_roles = blades.roles(blades.skeleton.stem, (np.arange(len(blades.skeleton)) % STEPS + 0.5) / STEPS)
    leaflets.skeleton.thickened(0).draw(volume, leaflets.roles)
    blades.skeleton.thickened(_NATIVE_GIRTH).draw(volume, blade_roles)
    seed_heads.draw(volume, SEED)
    flowers = open_flowers(volume, blades, not season.snows, rng.stream("flowers"))
    volume.prune_floating()
    gk.settle_snow(volume, SNOW, _SNOW_SHARE * season.snows, 11 * height // 10, rng.stream("snow"))

    model = volume.crop(recolor(ROLES, SKINS.get(params.form.species, {}) | SEASON_SKINS.get(params.look.season, {})))
    stats = {
        "voxels": model.count(),
        "tufts": int(blades.tuft[-1]) + 1,
        "blades": len(blades.tuft),
        "dry_blades": int(np.count_nonzero(blades.is_dry)),
        "flowers": len(flowers.points),
        "seed_heads": seed_heads.stem_count,
        "levels": gk.Skeleton.join([blades.skeleton, leaflets.skeleton]).report(),
    }
    meta = {"species": params.form.species, "season": params.look.season}
    return GrassDesign(model, blades, blade_roles, leaflets, seed_heads, flowers, season.snows, stats=stats, meta=meta)
