"""A bush at finer scales: stems and thorns redrawn from the skeleton, with single leaves, flowers and berries."""

import voxolith_genkit as gk
from voxolith_engine import Rng, SparseModel

from .build import LEAF_ROLES, BushDesign
from .roles import BERRY, BLOSSOM, LEAF_EDGE, SNOW, STEM_DARK, STEM_LIGHT, STEM_MID, THORN


def refine_bush(design: BushDesign, k: int, rng: Rng) -> SparseModel:
    """Draw the wood and what it bears, then fill in the leaves around them."""
    writer, noise = gk.SparseWriter.finer(design.model, k), gk.Noise(rng.bits())

    def bark(cells: gk.LimbCells) -> gk.Roles:
        roles = gk.coarse_role_at(design.model, cells.point, noise, (STEM_DARK, STEM_MID, STEM_LIGHT), STEM_MID)
        roles[gk.bark_relief(cells, noise, 0.9) < 0.14] = STEM_DARK
        return roles

    gk.draw_limbs(writer, design.stems, k, design.stem_roles, paint=bark, slim=(0.9, 0.85, 0.75))
    gk.draw_limbs(writer, design.thorns, k, THORN, overwrite=False)
    gk.draw_flowers(
        writer, design.blossom, k, BLOSSOM, rng.stream("blossom"), radius=0.7, centre=LEAF_EDGE, tilt=1.3, scatter=0.25
    )
    gk.draw_berries(writer, design.berries, k, BERRY, rng.stream("berries"))
    gk.draw_snow(writer, design.stems, design.snow, k, SNOW, rng.stream("snow"))
    leaves = gk.Leaves(count=1.35, radius=0.42, point=0.8, tilt=0.75, buried=0.5 * design.is_clipped)
    return gk.refine(design.model, k, rng, LEAF_ROLES.rules(leaves), default=gk.Skip(), onto=writer)
