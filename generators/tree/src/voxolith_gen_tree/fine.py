"""A tree at finer scales: wood redrawn from its skeleton, and each leaf voxel turned into single leaves."""

import voxolith_genkit as gk
from voxolith_engine import Rng, SparseModel

from ._crown import LEAF_ROLES
from .build import TreeDesign
from .roles import BLOSSOM, CONE, LEAF_EDGE, SNOW

# Twigs are drawn thinner than the native tree can show them.
_SLIM = (1.0, 1.0, 0.9, 0.8)


def refine_tree(design: TreeDesign, k: int, rng: Rng) -> SparseModel:
    """Draw the wood and what it bears, then fill in the leaves around them."""
    writer, form = gk.SparseWriter.finer(design.model, k), design.form
    gk.draw_limbs(
        writer, design.wood, k, design.bark.flat_roles, paint=lambda cells: design.bark.paint(cells, k), slim=_SLIM
    )
    gk.draw_limbs(writer, design.cones.thickened(0.8), k, CONE, overwrite=False)
    gk.draw_flowers(
        writer, design.blossom, k, BLOSSOM, rng.stream("blossom"), radius=0.6, centre=LEAF_EDGE, tilt=1.3, scatter=0.35
    )
    gk.draw_snow(writer, design.wood, design.snow, k, SNOW, rng.stream("snow"))
    if form.evergreen:
        leaves = gk.Leaves(count=1.25, radius=form.leaf_size, needles=True, tilt=0.6)
    else:
        leaves = gk.Leaves(count=0.24 / (form.leaf_size * form.leaf_size), radius=form.leaf_size, point=0.8, tilt=0.75)
    return gk.refine(design.model, k, rng, LEAF_ROLES.rules(leaves), default=gk.Skip(), onto=writer)
