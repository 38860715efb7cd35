"""The blocks that a file would hold, as models: to build on, and to draw."""

import numpy as np

import voxolith_engine as vx

from .._options import Blocks
from ._build import make_build
from ._looks import shape_of
from ._nodes import NODE_COLORS, node_of


def in_blocks(entity: vx.Entity, blocks: Blocks | None = None) -> vx.Entity:
    """Give an entity as Minecraft blocks. Each role is named after a block state, and is saved as that."""
    build = make_build(entity, blocks)
    looks = zip(build.states[1:], build.colors()[1:], strict=True)
    roles = [vx.Role(f"block{value}", state, color) for value, (state, color) in enumerate(looks, 1)]
    old = build.model
    model = vx.SparseModel(old.size, old.coords, build.ids[old.bricks], roles, old.anchor, old.voxels_per_metre)
    return vx.Entity(entity.id, entity.kind, model, {"minecraft": {role.id: role.name for role in roles}})


def block_preview(entity: vx.Entity, blocks: Blocks | None = None, *, luanti: bool = False) -> vx.Model:
    """Give a model to draw, in which each block has one colour, and fences, walls, vines and snow have their shapes."""
    model = in_blocks(entity, blocks).model.to_sparse()
    shapes = np.array([shape_of(role.name) for role in model.roles], bool).reshape(-1, *(vx.BRICK,) * 3)
    roles = list(model.roles)
    if luanti:
        nodes = [node_of(role.name, role.color) for role in roles]
        shapes[[node == "air" for node in nodes]] = False
        roles = [vx.Role(r.id, node, NODE_COLORS.get(node, r.color)) for r, node in zip(roles, nodes, strict=True)]
    if shapes.all():
        return vx.SparseModel(model.size, model.coords, model.bricks, roles, model.anchor, model.voxels_per_metre)
    cells, values = model.voxels()
    vx.check_budget(len(cells))
    bricks = shapes[values - 1] * values[:, None, None, None]
    size, (x, y, z) = [side * vx.BRICK for side in model.size], (part * vx.BRICK for part in model.anchor)
    return vx.SparseModel(size, cells.astype(np.int32), bricks, roles, (x, y, z), model.voxels_per_metre * vx.BRICK)
