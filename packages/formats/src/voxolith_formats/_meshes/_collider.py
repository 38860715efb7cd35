"""What a player bumps into: a few convex pieces."""

import warnings

import voxolith_engine as vx

from ._hull import Hull
from ._limb_hulls import limb_hulls
from ._voxel_hulls import voxel_hulls

MAX_TRIANGLES = 300


def collider_of(entity: vx.Entity) -> list[Hull]:
    """Give the pieces of an entity's collider. If it has nothing firm, warn and give none."""
    if not (hulls := pieces_of(entity)):
        warnings.warn(
            f"{entity.id!r} gets no collider: a player walks through grass, leaves and flowers.",
            vx.VoxolithWarning,
            stacklevel=2,
        )
    return hulls


def pieces_of(entity: vx.Entity) -> list[Hull]:
    """Give the pieces of an entity's collider, if it has anything firm."""
    if entity.kind == "groundcover":  # its twigs and cones are wood, but nobody should trip over them
        return []
    hulls = limb_hulls(entity.limbs, 1 / entity.model.voxels_per_metre, MAX_TRIANGLES)
    return hulls or voxel_hulls(entity.model, MAX_TRIANGLES)
