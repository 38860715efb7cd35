"""A tree at native scale."""

from dataclasses import dataclass

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Design, Rng, recolor

from ._bark import Bark
from ._crown import LEAF_ROLES, foliage_of, hang_cones, plan_crown
from ._wood import grow_tree, with_roots
from .params import TreeForm, TreeParams
from .presets import SEASON_SKINS, SKINS
from .roles import BLOSSOM, CONE, HEART, ROLES, SNOW, WOOD

# Shares of what lies under open sky.
_SNOW_ON_TWIGS = 0.6
_SNOW_ON_NEEDLES = 0.88


@dataclass(frozen=True, eq=False)
class TreeDesign(Design):
    """The native tree, with what its finer scales are drawn from."""

    form: TreeForm
    wood: gk.Skeleton
    bark: Bark
    cones: gk.Skeleton
    blossom: gk.Vectors
    snow: gk.Snow


def build_tree(params: TreeParams, rng: Rng) -> TreeDesign:
    """Grow the skeleton, draw and paint the wood, then dress it for the season."""
    form, season, height = params.form, gk.SEASONS[params.look.season], params.shape.height
    branches = grow_tree(params, rng.stream("branches"))
    wood = with_roots(branches, params, rng.stream("roots"))
    clumps = plan_crown(params, branches, rng.stream("clumps"))
    volume = gk.Volume.around(np.vstack((wood.corners(), clumps.corners())), margin=2, floor=0)
    owner = volume.owners()

    bark = Bark(params, wood, rng.stream("bark"))
    _draw_wood(volume, owner, wood, bark)
    leafage = gk.hang_leaves(volume, owner, clumps, LEAF_ROLES, foliage_of(params), rng.stream("leaves"), top=height)
    blossom = gk.dot_clumps(volume, leafage, BLOSSOM, form.blossom * season.blossoms, 0.5, rng.stream("blossom"))
    cones = hang_cones(params, leafage, rng.stream("cones"))
    cones.draw(volume, CONE, overwrite=False)
    snow_share = _SNOW_ON_NEEDLES if form.evergreen else _SNOW_ON_TWIGS
    snow = gk.settle_snow(volume, SNOW, snow_share * season.snows, height, rng.stream("snow"), owner, WOOD)

    colors = SKINS.get(form.species, {}) | SEASON_SKINS.get((form.species, params.look.season), {})
    model = volume.crop(recolor(ROLES, colors))
    stats = {
        "voxels": model.count(),
        "clumps": len(clumps.centres),
        "cones": cones.stem_count,
        "roots": wood.stem_count - branches.stem_count,
        "levels": branches.report(),
    }
    meta = {"species": form.species, "season": params.look.season}
    return TreeDesign(model, form, wood, bark, cones, blossom, snow, stats=stats, meta=meta)


def _draw_wood(volume: gk.Volume, owner: gk.Owners, wood: gk.Skeleton, bark: Bark) -> None:
    """Draw the limbs in heartwood, and paint bark on whatever shows."""
    wood.draw(volume, HEART, overwrite=False, owner=owner)
    skin = volume.surface()
    cells = gk.limb_cells(wood, skin, owner)
    bark.settle_moss(cells)
    volume.paint(skin, bark.paint(cells))
