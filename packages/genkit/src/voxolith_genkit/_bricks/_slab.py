"""One slab of a sparse model while it is being drawn, and how kernels write to it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voxolith_engine import BRICK, Vec3
from voxolith_engine.kernels import inline_kernel, kernel

from .._grids._scan import Indices
from .._maths._resample import Cell
from .._maths._vectors import Roles
from .._vec3 import cell_of, cells_crossed, step_toward

SLAB = 64
"""A slab's width along x, in voxels."""

Bricks = NDArray[np.uint8]
Coords = NDArray[np.int32]


class Slab(NamedTuple):
    """The part of a model's box from `low` to `high`. It is wiped and used again for the next slab."""

    rows: NDArray[np.int32]
    """For each brick's place, one more than its row in `cells`; 0 while it has none."""
    cells: Bricks
    """`[room, 512]`. Bricks past the room are counted but not written, and the slab is then drawn again."""
    coords: Coords
    used: Indices
    """One number: how many bricks have been asked for."""
    low: Cell
    high: Cell

    @classmethod
    def blank(cls, size: Cell, room: int) -> "Slab":
        """Make a slab that serves each part of a box in turn, with room for this many bricks."""
        rows = np.zeros([-(-side // BRICK) for side in (SLAB, *size[1:])], np.int32)
        cells, coords = np.zeros((room, BRICK**3), np.uint8), np.empty((room, 3), np.int32)
        return cls(rows, cells, coords, np.zeros(1, np.int64), (0, 0, 0), (0, 0, 0))

    def add_beneath(self, coords: Coords, cells: Bricks) -> None:
        """Add whole bricks, for which there is room, under what is there."""
        first, rows = int(self.used[0]), self.rows[self._places(coords)]
        if rows.any():
            taken = rows[rows > 0] - 1
            self.cells[taken] = np.where(self.cells[taken], self.cells[taken], cells[rows > 0])
            coords, cells = coords[rows == 0], cells[rows == 0]
        self.used[0] = stop = first + len(coords)
        self.coords[first:stop], self.cells[first:stop] = coords, cells
        self.rows[self._places(coords)] = np.arange(first + 1, stop + 1)

    def wipe(self) -> None:
        """Make it blank again."""
        self.rows[self._places(self.coords[: self.used[0]])] = 0
        self.cells[: self.used[0]] = 0
        self.used[0] = 0

    def _places(self, coords: Coords) -> tuple[Coords, Coords, Coords]:
        return coords[:, 0] - self.low[0] // BRICK, coords[:, 1], coords[:, 2]


@inline_kernel
def holds(slab: Slab, x: int, y: int, z: int) -> bool:
    """Tell whether a voxel belongs to this slab."""
    (low_x, _, _), (high_x, high_y, high_z) = slab.low, slab.high
    return low_x <= x < high_x and 0 <= y < high_y and 0 <= z < high_z


@inline_kernel
def put(slab: Slab, x: int, y: int, z: int, role: int, overwrite: bool) -> None:
    """Write a voxel that belongs to this slab."""
    place = np.uint64(x - slab.low[0] >> 3), np.uint64(y >> 3), np.uint64(z >> 3)
    brick = slab.rows[place] - 1
    if brick < 0:
        brick = slab.used[0]
        slab.used[0] = slab.rows[place] = brick + 1
        if brick < len(slab.coords):
            slab.coords[brick, 0], slab.coords[brick, 1], slab.coords[brick, 2] = x >> 3, y >> 3, z >> 3
    if brick < len(slab.cells):
        cell = np.uint64(brick), np.uint64((x & 7) << 6 | (y & 7) << 3 | z & 7)
        old = slab.cells[cell] * (not overwrite)
        slab.cells[cell] = old | role * (old == 0)  # no branch: in a crown it could not be predicted


@inline_kernel
def put_line(slab: Slab, a: Vec3, b: Vec3, role: int, overwrite: bool) -> None:
    """Write the part of a 6-connected line that lies in this slab."""
    x, y, z = cell_of(a)
    for _ in range(cells_crossed(a, b)):
        if holds(slab, x, y, z):
            put(slab, x, y, z, role, overwrite)
        x, y, z = step_toward(x, y, z, a, b)


@kernel
def put_listed(slab: Slab, cells: Coords, roles: Roles, overwrite: bool) -> None:
    """Write `roles[i]`, unless it is 0, at `cells[:3, i]`, unless that is in another slab."""
    for i in range(len(roles)):
        if roles[i] and holds(slab, cells[0, i], cells[1, i], cells[2, i]):
            put(slab, cells[0, i], cells[1, i], cells[2, i], roles[i], overwrite)
