"""The blades rule: each column of native voxels becomes a few thin leaning strips."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voxolith_engine import DenseModel, Rng

from .._bricks._writer import SparseWriter
from .._grids._scan import Indices, Mask
from .._maths._noise import hash01
from .._maths._vectors import Floats, Points, Roles, vector
from ._rules import Blades

_VOXELS_PER_PASS = 20_000
_WIDE_PART = 0.7  # of a strip's height is two voxels wide
_WIDE_FROM = 5  # the least k that has room for that


class _Columns(NamedTuple):
    """Native voxels, and for each the unbroken upright column that it is part of."""

    cells: NDArray[np.int32]
    roles: Roles
    number: Indices
    foot: Indices
    height: Indices
    foot_role: Roles
    """Its rule serves the whole column, or the strips would break where the role changes."""


def draw_blades(
    writer: SparseWriter, model: DenseModel, cells: Points, roles: Roles, k: int, rules: dict[int, Blades], rng: Rng
) -> None:
    """Draw blades for some native voxels of a model, given by their cells and roles."""
    if not len(roles):
        return
    columns, seed = _columns(cells.stacked(), roles), rng.bits()
    x, y, z = columns.cells.T
    is_rooted = (y == columns.foot) & (y > 0) & (model.data[x, y - 1, z] != 0)
    counts, leans = np.zeros(256, np.int64), np.zeros(256)
    for value, rule in rules.items():
        counts[value], leans[value] = rule.count, rule.lean
    for strip in range(counts.max()):
        drawn = np.flatnonzero(counts[columns.foot_role] > strip)
        for part in np.array_split(drawn, len(drawn) // _VOXELS_PER_PASS + 1):
            some = _Columns._make(array[part] for array in columns)
            _draw_strips(writer, some, is_rooted[part], k, leans[some.foot_role], (seed, strip))


def _columns(cells: NDArray[np.int32], roles: Roles) -> _Columns:
    order = np.lexsort((cells[:, 1], cells[:, 2], cells[:, 0]))
    cells, roles = cells[order], roles[order]
    is_foot = np.any(np.diff(cells, axis=0, prepend=-9) != (0, 1, 0), axis=1)
    number = np.cumsum(is_foot) - 1
    foot = cells[is_foot, 1].astype(np.int64)
    return _Columns(cells, roles, number, foot[number], np.bincount(number)[number], roles[is_foot][number])


def _draw_strips(
    writer: SparseWriter, columns: _Columns, is_rooted: Mask, k: int, leans: Floats, keys: tuple[int, int]
) -> None:
    """Draw one strip's way through each voxel."""
    root_x, root_z, lean, side = (hash01(*keys, columns.number, use) for use in range(4))
    bases = (columns.cells * k + vector(root_x, 0, root_z) * k).astype(np.int64)
    leaning = np.where(side[:, None] < 0.5, (1, 0, 0), (0, 0, 1))
    reach = (lean * 2 - 1) * np.minimum(leans, columns.height / 2) * k
    voxel, rise = np.divmod(np.arange(len(bases) * k), k)
    # Each row also fills the cell under the next, so that a strip holds together by faces.
    for ahead in (0, 1):
        t = ((columns.cells[:, 1] - columns.foot)[voxel] + (rise + ahead) / k) / columns.height[voxel]
        spine = bases[voxel] + leaning[voxel] * (reach[voxel] * t * t).astype(np.int64)[:, None]
        spine[:, 1] += rise
        spine, is_wide = np.clip(spine, 0, np.array(writer.size) - 1), (t < _WIDE_PART) & (k >= _WIDE_FROM)
        writer.set(spine, columns.roles[voxel], overwrite=False)
        writer.set((spine + leaning[voxel, ::-1])[is_wide], columns.roles[voxel[is_wide]], overwrite=False)
    # Smooth ground can dip under its native voxels, so a strip runs on down into it.
    voxel, rise = voxel[is_rooted[voxel]], rise[is_rooted[voxel]]
    writer.set(bases[voxel] - vector(0, rise + 1, 0), columns.roles[voxel], overwrite=False)
