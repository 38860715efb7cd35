"""An entity as Minecraft blocks, ready for either kind of file."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

from .._checks import warn
from .._options import Blocks
from .._voxels._bricks import BRICKS_PER_PASS
from ._block_table import read_block_table, read_hints
from ._blocks import choose_block
from ._looks import color_of
from ._plants import plant_out
from ._states import AIR, full_state, warn_if_unknown
from ._trees import build_tree

_WORLD_HEIGHT = 384
_GREY = (0.5, 0.5, 0.5)


class Build(NamedTuple):
    """Voxel value `v` of `model` is the block `states[ids[v]]`."""

    model: vx.SparseModel
    states: list[str]
    """Those in use, each once. The first is air."""
    ids: NDArray[np.uint8]
    counts: NDArray[np.int64]
    """How many voxels have each value from 1 up."""

    def colors(self) -> list[vx.Color]:
        """Give the colour of each state: the block's own if we know it, or else that of a role which it stands for."""
        of_roles = {self.ids[value]: role.color for value, role in enumerate(self.model.roles, 1) if any(role.color)}
        return [color_of(state) or of_roles.get(np.uint8(n), _GREY) for n, state in enumerate(self.states)]


def make_build(entity: vx.Entity, blocks: Blocks | None, *, is_plain: bool = False) -> Build:
    """Choose the blocks: by the user's table, then by the species' hints, then by substance and colour.

    A plain tree has a block for each role, and so few states.
    """
    tables = read_block_table(blocks, entity.model.roles), read_hints(entity)
    planting = plant_out(entity, *tables)
    model = planting.model if planting else entity.model
    chosen = [role.id if planting else choose_block(role, model.roles, *tables) for role in model.roles]
    if not (planting or is_plain) and (tree := build_tree(entity, chosen, *tables)):
        model, chosen = tree, [role.id for role in tree.roles]
    sparse = model.to_sparse()
    counts = _count_values(sparse)
    numbers, ids = {AIR: 0}, np.zeros(256, np.uint8)
    for value in np.flatnonzero(counts):
        ids[value] = numbers.setdefault(full_state(chosen[value - 1]), len(numbers))
    for state in numbers:
        warn_if_unknown(state)
    if model.size[1] > _WORLD_HEIGHT:
        warn(f"This model is {model.size[1]:,} blocks high, and a Minecraft world only {_WORLD_HEIGHT}.")
    return Build(sparse, list(numbers), ids, counts)


def _count_values(model: vx.SparseModel) -> NDArray[np.int64]:
    counts = np.zeros(256, np.int64)
    for start in range(0, len(model.bricks), BRICKS_PER_PASS):
        cells = model.bricks[start : start + BRICKS_PER_PASS]
        counts += np.bincount(cells[cells != 0], minlength=256)
    return counts
