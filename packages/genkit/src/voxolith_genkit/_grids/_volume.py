"""The dense grid that a generator draws in, and lists of its voxels to decide about."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from voxolith_engine import DenseModel, Role, Vec3, VoxolithError
from voxolith_engine.kernels import kernel

from .._checks import check_cell_count, check_number, check_roles, check_vector, check_vectors, shape_of
from .._maths._resample import Cell
from .._maths._vectors import Floats, Points, float_axes
from ._connect import Pieces
from ._scan import FILLED, SURFACE, Indices, Mask, scan

Owners = NDArray[np.uint16]

_FACES = np.array([(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)])
_AROUND = np.array(list(product((-1, 0, 1), repeat=3)))


@dataclass(frozen=True, eq=False)
class Voxels:
    """Some voxels of a volume as they were when listed, so that no decision reads a neighbour just repainted."""

    index: Indices
    """Their places in the volume's flattened `data`, or in any array of its shape."""
    point: Points
    """Their centres."""
    role: NDArray[np.uint8]

    def __post_init__(self) -> None:
        shapes = {getattr(array, "shape", ()) for array in (self.index, *self.point, self.role)}
        if len(shapes) != 1 or len(shapes.pop()) != 1 or self.index.dtype.kind != "i":
            raise VoxolithError("Voxels need flat arrays of one length, and whole numbers for an index.")

    def __len__(self) -> int:
        return len(self.index)

    def take(self, which: NDArray[Any]) -> "Voxels":
        """Pick some of them, by mask or indices."""
        which = np.flatnonzero(which) if which.dtype == bool else which
        return Voxels(self.index[which], self.point.take(which), self.role[which])


class Volume:
    """A box of voxels somewhere in a generator's own space, in which the anchor is usually at the origin.

    `data[0, 0, 0]` is the voxel whose low corner is at `corner`. Reads outside the box give 0, and
    writes there are dropped.

    Args:
        size: The width, height and depth, in voxels.
        corner: Where the low corner of the box lies, in whole voxels.
    """

    def __init__(self, size: ArrayLike, corner: ArrayLike = (0, 0, 0)) -> None:
        size = whole_cell(check_vector("size", size, 1))
        self.corner = whole_cell(check_vector("corner", corner))
        check_cell_count(size)
        self._data = np.zeros(size, np.uint8)

    @classmethod
    def around(cls, points: ArrayLike, margin: ArrayLike = 1, *, floor: int | None = None) -> "Volume":
        """Make a volume that is large enough to hold some points.

        Args:
            points: An array `[n, 3]`, such as `skeleton.corners()`.
            margin: The voxels to spare on every side: one number, or one for each axis.
            floor: If given, the volume reaches no lower than this y.
        """
        points, margin = check_vectors("points", points), np.array(check_vector("margin", margin, 0))
        if not len(points):
            raise VoxolithError("A volume needs at least one point to surround.")
        low, high = np.floor(points.min(axis=0) - margin), np.floor(points.max(axis=0) + margin) + 1
        if floor is not None:
            low[1] = max(low[1], check_number("floor", floor))
        return cls(np.maximum(high - low, 1), low)

    @property
    def data(self) -> NDArray[np.uint8]:
        """The role numbers, indexed `[x, y, z]`."""
        return self._data

    @property
    def size(self) -> Cell:
        """The shape of `data`."""
        width, height, depth = self._data.shape
        return width, height, depth

    def owners(self) -> Owners:
        """Make an array in which drawing can note which shape wrote each voxel. Other cells mean nothing."""
        return np.empty(self.size, np.uint16)

    def count(self) -> int:
        """Count the voxels that are not empty."""
        return int(np.count_nonzero(self.data))

    def get(self, points: ArrayLike) -> NDArray[np.uint8]:
        """Read the voxels that hold some points."""
        inside, cells = self._locate(points)
        values = np.zeros(len(inside), np.uint8)
        values[inside] = self.data[cells]
        return values

    def set(self, points: ArrayLike, role: ArrayLike, *, overwrite: bool = True) -> None:
        """Write the voxels that hold some points.

        Args:
            points: One point, or an array `[n, 3]` of them.
            role: One role number, or one for each point.
            overwrite: With `False`, write only to empty voxels.
        """
        inside, cells = self._locate(points)
        roles = check_roles("role", role, len(inside))[inside]
        self.data[cells] = roles if overwrite else np.where(self.data[cells], self.data[cells], roles)

    def voxels(self, where: Mask | None = None) -> Voxels:
        """List the voxels that are not empty or, with `where`, the cells that this mask of the volume marks."""
        return self._listed(scan(self.data if where is None else self._check_mask(where), FILLED))

    def surface(self) -> Voxels:
        """List the voxels that have an open face."""
        return self._listed(scan(self.data, SURFACE))

    def paint(self, voxels: Voxels, role: ArrayLike) -> None:
        """Change the roles of some voxels.

        Args:
            voxels: Voxels that were listed from this volume, by `voxels()` or `surface()`.
            role: One role number, or one for each voxel. 0 removes a voxel.
        """
        check_listed(voxels, self.data)
        self.data.reshape(-1)[voxels.index] = check_roles("role", role, len(voxels))

    def is_surface(self, voxels: Voxels) -> Mask:
        """Tell which of some voxels have an open face."""
        return self._open_neighbours(voxels, _FACES)[0] > 0

    def has_open_top(self, voxels: Voxels) -> Mask:
        """Tell which of some voxels have an empty cell right above them."""
        return self._open_neighbours(voxels, _FACES[2:3])[0] > 0

    def surface_normals(self, voxels: Voxels) -> Points:
        """Give the unit direction in which the empty cells around each voxel lie, or zero if they balance."""
        _, x, y, z = self._open_neighbours(voxels, _AROUND)
        size = np.maximum(np.sqrt(x * x + y * y + z * z), 1)
        return Points(x / size, y / size, z / size)

    def crowding(self, voxels: Voxels) -> Floats:
        """Give the share of the 27 cells around each voxel that are solid: a cheap stand-in for occlusion."""
        return 1 - self._open_neighbours(voxels, _AROUND)[0] / 27

    def columns(self, voxels: Voxels) -> Indices:
        """Number the upright column that each voxel is in."""
        x, z = voxels.point.x - self.corner[0], voxels.point.z - self.corner[2]
        if len(x) and not (0 <= x.min() <= x.max() < self.size[0] and 0 <= z.min() <= z.max() < self.size[2]):
            raise VoxolithError("These voxels were listed from another volume.")
        return x.astype(np.int64) * self.size[2] + z.astype(np.int64)

    def is_under_sky(self, voxels: Voxels) -> Mask:
        """Tell which of some voxels have no other of them anywhere above."""
        column = self.columns(voxels)
        highest = np.zeros(self.size[0] * self.size[2], np.int64)
        np.maximum.at(highest, column, voxels.index)
        return highest[column] == voxels.index

    def flood(self, seeds: Mask) -> Mask:
        """Mark every voxel that is joined through faces to a voxel that `seeds` marks."""
        pieces = Pieces(self.data)
        return pieces.mask(pieces.reaching(self._check_mask(seeds)))

    def prune_floating(self) -> int:
        """Remove what is not joined through faces to the two lowest layers that hold anything. Give how much."""
        pieces = Pieces(self.data)
        lowest = next((y for y in range(self.size[1]) if self.data[:, y].any()), 0)
        is_grounded = pieces.reaching_below(lowest + 2)
        if is_grounded.all():
            return 0
        floating = pieces.cells(~is_grounded)
        self.data[floating] = 0
        return len(floating[0])

    def crop(self, roles: Sequence[Role], anchor: Vec3 = (0, 0, 0)) -> DenseModel:
        """Make the model: the smallest box that holds every voxel and the anchor.

        Args:
            roles: The roles that the voxels' numbers stand for.
            anchor: The point that sits on the ground, in the coordinates that were drawn in.
        """
        low, high = crop_box(self, anchor)
        x, y, z = _offset(_offset(check_vector("anchor", anchor), self.corner), low)
        return DenseModel(cut_out(self.data, low, high), roles, (x, y, z))

    def _listed(self, index: Indices) -> Voxels:
        centres = np.empty((3, len(index)), np.float32)
        _centres(index, self.size, self.corner, centres)
        return Voxels(index, Points(*centres), self.data.reshape(-1).take(index))

    def _locate(self, points: ArrayLike) -> tuple[Mask, tuple[Indices, ...]]:
        cells = np.floor(check_vectors("points", points)).astype(np.int64) - self.corner
        inside = np.all((cells >= 0) & (cells < self.size), axis=1)
        return inside, tuple(cells[inside].T)

    def _check_mask(self, mask: Mask) -> Mask:
        if shape_of("A mask", mask) != self.size:
            raise VoxolithError(f"A mask must have the volume's shape, {self.size}, not {np.shape(mask)}.")
        return np.asarray(mask, bool)

    def _open_neighbours(self, voxels: Voxels, offsets: Indices) -> Floats:
        """For each voxel, count its empty neighbours (row 0) and sum their offsets (rows 1 to 3)."""
        x, y, z = float_axes(voxels.point)
        sums = np.empty((4, len(x)), np.float32)
        _sum_open_neighbours(self.data, x, y, z, self.corner, offsets, sums)
        return sums


def surface_in_role(volume: Volume, role: int) -> Voxels:
    """List the voxels of one role that have an open face. Picking them first spares finding the others' centres."""
    index = scan(volume.data, SURFACE)
    return volume._listed(index[volume.data.reshape(-1).take(index) == role])


def whole_cell(vector: Sequence[float] | Floats) -> Cell:
    """Round three numbers down to plain ints."""
    return math.floor(vector[0]), math.floor(vector[1]), math.floor(vector[2])


def _offset(point: Vec3, corner: Cell) -> Vec3:
    return point[0] - corner[0], point[1] - corner[1], point[2] - corner[2]


def check_grid(name: str, array: Any, dtype: type, size: Cell) -> None:
    """Refuse an array that a kernel could not use beside a volume of this size."""
    if not (isinstance(array, np.ndarray) and array.shape == size and array.dtype == dtype and array.flags.carray):
        raise VoxolithError(f"{name} must be a contiguous, writable {np.dtype(dtype)} array of the shape {size}.")


def check_listed(voxels: Voxels, grid: NDArray[Any]) -> None:
    """Refuse voxels that have no place in a grid."""
    if len(voxels) and not 0 <= voxels.index.min() <= voxels.index.max() < grid.size:
        raise VoxolithError("These voxels were listed from a volume of another size.")


def crop_box(volume: Volume, anchor: Vec3) -> tuple[Cell, Cell]:
    """Give the low and high cells of the smallest box that holds every voxel and the anchor."""
    span = filled_span(volume.data)
    if span is None:
        raise VoxolithError("The volume is empty: there is nothing to crop to.")
    at = _offset(check_vector("anchor", anchor), volume.corner)
    return whole_cell(np.minimum(span[0], at)), whole_cell(np.maximum(span[1], np.ceil(at)))


def cut_out(grid: NDArray[np.uint8], low: Cell, high: Cell) -> NDArray[np.uint8]:
    """Copy a box that overlaps a grid. What lies outside the grid is empty."""
    check_cell_count(whole_cell(_offset(high, low)))
    part = grid[tuple(slice(max(start, 0), stop) for start, stop in zip(low, high, strict=True))]
    added = [(max(-start, 0), max(stop - side, 0)) for start, stop, side in zip(low, high, grid.shape, strict=True)]
    return np.pad(part, added) if any(map(any, added)) else part.copy()


def filled_span(grid: NDArray[np.uint8] | Mask) -> tuple[Cell, Cell] | None:
    """Give the low and high corners of the box around a grid's cells that are not 0, if there are any."""
    x = grid.reshape(len(grid), -1).max(axis=1).nonzero()[0]
    if not len(x):
        return None
    across = grid[x[0] : x[-1] + 1].max(axis=0)
    y, z = across.max(axis=1).nonzero()[0], across.max(axis=0).nonzero()[0]
    return (int(x[0]), int(y[0]), int(z[0])), (int(x[-1]) + 1, int(y[-1]) + 1, int(z[-1]) + 1)


@kernel
def _centres(index: Indices, size: Cell, corner: Cell, centres: Floats) -> None:
    for i in range(len(index)):
        row, z = divmod(np.uint32(index[i]), np.uint32(size[2]))
        x, y = divmod(np.uint32(row), np.uint32(size[1]))
        centres[0, i], centres[1, i], centres[2, i] = x + 0.5 + corner[0], y + 0.5 + corner[1], z + 0.5 + corner[2]


@kernel
def _sum_open_neighbours(
    data: NDArray[np.uint8], xs: Floats, ys: Floats, zs: Floats, corner: Cell, offsets: Indices, sums: Floats
) -> None:
    for i in range(len(xs)):
        at = math.floor(xs[i]) - corner[0], math.floor(ys[i]) - corner[1], math.floor(zs[i]) - corner[2]
        count = sum_x = sum_y = sum_z = 0
        for j in range(len(offsets)):
            dx, dy, dz = offsets[j, 0], offsets[j, 1], offsets[j, 2]
            x, y, z = np.uint64(at[0] + dx), np.uint64(at[1] + dy), np.uint64(at[2] + dz)
            is_open = x >= data.shape[0] or y >= data.shape[1] or z >= data.shape[2] or data[x, y, z] == 0
            count += is_open
            sum_x, sum_y, sum_z = sum_x + is_open * dx, sum_y + is_open * dy, sum_z + is_open * dz
        sums[0, i], sums[1, i], sums[2, i], sums[3, i] = count, sum_x, sum_y, sum_z
