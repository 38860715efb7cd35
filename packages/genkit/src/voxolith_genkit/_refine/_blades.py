"""The blades rule: each column of native voxels becomes a few thin leaning strips."""

import numpy as np
from numpy.typing import NDArray

from voxolith_engine import Rng

from .._noise import hash01
from .._writer import SparseWriter
from ._rules import Blades

_VOXELS_PER_PASS = 20_000


def draw_blades(
    writer: SparseWriter, cells: NDArray[np.int32], roles: NDArray[np.uint8], k: int, rules: dict[int, Blades], rng: Rng
) -> None:
    """Draw blades for native voxels, given by their cells `[n, 3]` and roles."""
    if not len(cells):
        return
    order = np.lexsort((cells[:, 1], cells[:, 2], cells[:, 0]))
    cells, roles, seed = cells[order], roles[order], rng.bits()
    starts_column = np.any(np.diff(cells, axis=0, prepend=-9) != (0, 1, 0), axis=1)
    column = np.cumsum(starts_column) - 1
    foot, height = cells[starts_column, 1][column], np.bincount(column)[column]
    counts, leans = np.zeros(256, np.int64), np.zeros(256)
    for value, rule in rules.items():
        counts[value], leans[value] = rule.count, rule.lean
    foot_role = roles[starts_column][column]  # one rule for a whole column, or its strips would break

    for strip in range(counts.max()):
        drawn = np.flatnonzero(counts[foot_role] > strip)
        for part in np.array_split(drawn, len(drawn) // _VOXELS_PER_PASS + 1):
            voxel, y = np.repeat(part, k), (cells[part, 1, None] * k + np.arange(k)).reshape(-1)
            root_x, root_z, lean, side = (hash01(seed, column[part], strip, use).repeat(k) for use in range(4))
            root = np.column_stack((cells[voxel, 0] * k + root_x * k, y, cells[voxel, 2] * k + root_z * k)).astype(
                np.int64
            )
            leaning = np.where(side[:, None] < 0.5, (1, 0, 0), (0, 0, 1))
            reach = (lean * 2 - 1) * np.minimum(leans[foot_role[voxel]] * k, height[voxel] * k / 2)
            # Each row also fills the cell under the next, so that a strip holds together by faces.
            for rise in (0, 1):
                t = (y + rise - foot[voxel] * k) / (height[voxel] * k)
                spine = np.clip(
                    root + leaning * (reach * t * t).astype(np.int64)[:, None], 0, np.array(writer.size) - 1
                )
                wide = (t < 0.7) & (k >= 5)
                writer.set(
                    np.vstack((spine, spine[wide] + leaning[wide, ::-1])),
                    np.append(roles[voxel], roles[voxel][wide]),
                    overwrite=False,
                )
