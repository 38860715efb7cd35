"""Voxel models: a dense grid at native scale, sparse bricks when refined."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from copy import copy
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ._errors import VoxolithError
from ._rig import Rig, Vec3
from ._roles import MAX_ROLES, Color, Role, recolor

NATIVE_SCALE = 10
"""The design units in a metre, unless a height is asked for. Parameters are measured in design units."""
BRICK = 8
"""The side of a sparse model's bricks, in voxels."""
MAX_DENSE_BYTES = 1 << 30
# Passes over a sparse model take this many bricks at a time, to keep temporary arrays small.
_BRICKS_PER_PASS = 4096

Size = tuple[int, int, int]
_M = TypeVar("_M", bound="Model")


class Model(ABC):
    """A box of voxels, Y up and right-handed. A voxel holds 0 (empty) or a role's number.

    Voxel `(x, y, z)` fills the unit cube from that corner. `anchor` is the point that sits on the ground.
    """

    rig: Rig | None = None

    def __init__(self, size: Sequence[int], roles: Sequence[Role], anchor: Vec3, voxels_per_metre: float) -> None:
        if len(size) != 3 or len(anchor) != 3:
            raise VoxolithError("A model's size and anchor each need three numbers.")
        if len(roles) > MAX_ROLES:
            raise VoxolithError(f"A model holds at most {MAX_ROLES} roles, not {len(roles)}.")
        self.size: Size = (int(size[0]), int(size[1]), int(size[2]))
        self.roles = tuple(roles)
        x, y, z = (float(place) + 0.0 for place in anchor)  # the sum turns -0.0, which would hash otherwise, into 0.0
        self.anchor: Vec3 = (x, y, z)
        self.voxels_per_metre = voxels_per_metre

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {_times(self.size)} at {self.voxels_per_metre:g} voxels per metre>"

    def __copy__(self: _M) -> _M:
        model = object.__new__(type(self))  # the default goes by way of pickling's protocol, which is slow
        vars(model).update(vars(self))
        return model

    def count(self) -> int:
        """Count the voxels that are not empty."""
        return int(np.count_nonzero(self._cells()))

    def role_counts(self) -> dict[str, int]:
        """Count the voxels of each role, by its id. A role that is absent counts 0."""
        cells, step = self._cells().reshape(-1), _BRICKS_PER_PASS * BRICK**3
        counts = np.zeros(256, np.int64)
        for start in range(0, cells.size, step):
            part = cells[start : start + step]
            counts += np.bincount(part[part != 0], minlength=256)
        return {role.id: int(count) for role, count in zip(self.roles, counts[1:], strict=False)}

    def digest(self) -> str:
        """Hash the size, the anchor and the voxels to 16 hex digits, whichever way they are stored."""
        sparse = self.to_sparse()
        digest = hashlib.sha256(repr((self.size, self.anchor)).encode())
        order = np.lexsort(sparse.coords.T)
        order = order[np.any(sparse.bricks.reshape(-1, BRICK**3).view(np.uint64), axis=1)[order]]
        digest.update(sparse.coords[order].astype("<i4").tobytes())
        for start in range(0, len(order), _BRICKS_PER_PASS):
            digest.update(sparse.bricks[order[start : start + _BRICKS_PER_PASS]].tobytes())
        return digest.hexdigest()[:16]

    def with_colors(self: _M, colors: Mapping[str, Color | str]) -> _M:
        """Copy the model with other colours, given as `{role id: "#rrggbb"}`. The copy shares its voxels."""
        model = copy(self)
        model.roles = recolor(self.roles, colors)
        return model

    @abstractmethod
    def to_dense(self, *, max_bytes: int = MAX_DENSE_BYTES) -> NDArray[np.uint8]:
        """Give the voxels as one array indexed `[x, y, z]`, or refuse if making it would pass `max_bytes`."""

    @abstractmethod
    def to_sparse(self) -> "SparseModel":
        """Give the same voxels in bricks."""

    @abstractmethod
    def voxels(self) -> tuple[NDArray[np.int32], NDArray[np.uint8]]:
        """List the voxels that are not empty: positions `[n, 3]` and values `[n]`, in no promised order."""

    @abstractmethod
    def _cells(self) -> NDArray[np.uint8]:
        """Every stored cell, in any shape."""


class DenseModel(Model):
    """A model held as one array, `data[x, y, z]`.

    Args:
        data: A uint8 array. 0 is empty, and `v` stands for `roles[v - 1]`.
        roles: What the voxels can be: at most 255 roles.
        anchor: The point that sits on the ground, in voxels from the array's corner.
        voxels_per_metre: The scale, which gives the model its size in the world.
        rig: Its bones, if it has any.
    """

    def __init__(
        self,
        data: NDArray[np.uint8],
        roles: Sequence[Role],
        anchor: Vec3,
        voxels_per_metre: float = NATIVE_SCALE,
        rig: Rig | None = None,
    ) -> None:
        if not isinstance(data, np.ndarray) or data.ndim != 3 or data.dtype != np.uint8:
            raise VoxolithError("A dense model needs a uint8 array with three axes.")
        super().__init__(data.shape, roles, anchor, voxels_per_metre)
        self.data = np.ascontiguousarray(data)
        self.rig = rig

    def to_dense(self, *, max_bytes: int = MAX_DENSE_BYTES) -> NDArray[np.uint8]:
        """Copy `data`. It exists already, so it is never refused."""
        return self.data.copy()

    def to_sparse(self) -> "SparseModel":
        """Cut the grid into bricks, leaving out the empty ones and the rig."""
        padded = np.zeros([side + -side % BRICK for side in self.size], np.uint8)
        padded[: self.size[0], : self.size[1], : self.size[2]] = self.data
        # A brick's row along z is one word, so there is an eighth as much to move.
        x, y, z = (side // BRICK for side in padded.shape)
        rows = padded.view(np.uint64).reshape(x, BRICK, y, BRICK, z)
        used = np.bitwise_or.reduce(np.bitwise_or.reduce(rows, axis=1), axis=2) != 0
        coords = np.argwhere(used).astype(np.int32)
        bricks = np.ascontiguousarray(rows.transpose(0, 2, 4, 1, 3)[used]).view(np.uint8).reshape(-1, *(BRICK,) * 3)
        return SparseModel(self.size, coords, bricks, self.roles, self.anchor, self.voxels_per_metre)

    def voxels(self) -> tuple[NDArray[np.int32], NDArray[np.uint8]]:
        """List the voxels that are not empty."""
        solid = self.data != 0
        return np.argwhere(solid).astype(np.int32), self.data[solid]

    def _cells(self) -> NDArray[np.uint8]:
        return self.data


class SparseModel(Model):
    """A model held as 8x8x8 bricks: `bricks[i]`, indexed `[x, y, z]`, has its corner at `8 * coords[i]`.

    No two bricks share a place, their order means nothing, and their cells outside `size` are empty.

    Args:
        size: The width, height and depth of the model's box, in voxels.
        coords: An integer array `[n, 3]`: where each brick lies, counted in bricks.
        bricks: A uint8 array `[n, 8, 8, 8]`. 0 is empty, and `v` stands for `roles[v - 1]`.
        roles: What the voxels can be: at most 255 roles.
        anchor: The point that sits on the ground, in voxels from the box's corner.
        voxels_per_metre: The scale, which gives the model its size in the world.
    """

    def __init__(
        self,
        size: Sequence[int],
        coords: NDArray[np.int32],
        bricks: NDArray[np.uint8],
        roles: Sequence[Role],
        anchor: Vec3,
        voxels_per_metre: float = NATIVE_SCALE,
    ) -> None:
        super().__init__(size, roles, anchor, voxels_per_metre)
        if not isinstance(bricks, np.ndarray) or bricks.dtype != np.uint8 or bricks.shape[1:] != (BRICK,) * 3:
            raise VoxolithError("A sparse model needs its bricks as a uint8 array [n, 8, 8, 8].")
        if not isinstance(coords, np.ndarray) or coords.dtype.kind not in "iu" or coords.shape != (len(bricks), 3):
            raise VoxolithError("A sparse model needs its bricks' coordinates as an integer array [n, 3].")
        if (coords < 0).any() or (coords >= -(-np.array(self.size) // BRICK)).any():
            raise VoxolithError(f"A brick lies outside the model's box of {_times(self.size)}.")
        self.coords = np.ascontiguousarray(coords, np.int32)
        self.bricks = np.ascontiguousarray(bricks)

    def to_dense(self, *, max_bytes: int = MAX_DENSE_BYTES) -> NDArray[np.uint8]:
        """Lay the bricks out in one array, or refuse if it would pass `max_bytes`."""
        width, height, depth = self.size
        if width * height * depth > max_bytes:
            raise VoxolithError(
                f"A dense {_times(self.size)} array would take {width * height * depth / 2**20:,.0f} MB, over "
                f"the limit of {max_bytes / 2**20:,.0f} MB. Use voxels() or the bricks, or raise max_bytes."
            )
        padded = np.zeros([side + -side % BRICK for side in self.size], np.uint8)
        _as_blocks(padded)[tuple(self.coords.T)] = self.bricks
        return padded[:width, :height, :depth]

    def to_sparse(self) -> "SparseModel":
        """Give this model itself."""
        return self

    def voxels(self) -> tuple[NDArray[np.int32], NDArray[np.uint8]]:
        """List the voxels that are not empty."""
        positions = np.empty((self.count(), 3), np.int32)
        values = np.empty(len(positions), np.uint8)
        offsets = np.indices((BRICK,) * 3, np.int32).reshape(3, -1).T
        done = 0
        for start in range(0, len(self.bricks), _BRICKS_PER_PASS):
            cells = self.bricks[start : start + _BRICKS_PER_PASS].reshape(-1, BRICK**3)
            brick, cell = np.nonzero(cells)
            positions[done : done + len(cell)] = self.coords[start + brick] * BRICK + offsets[cell]
            values[done : done + len(cell)] = cells[brick, cell]
            done += len(cell)
        return positions, values

    def _cells(self) -> NDArray[np.uint8]:
        return self.bricks


def _as_blocks(padded: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """View a grid whose sides are whole bricks as `[brick x, brick y, brick z, x, y, z]`."""
    x, y, z = (side // BRICK for side in padded.shape)
    return padded.reshape(x, BRICK, y, BRICK, z, BRICK).transpose(0, 2, 4, 1, 3, 5)


def _times(size: Size) -> str:
    return "x".join(map(str, size))
