"""Laying the placed models of a `.vox` scene out in bricks, in our axes, without ever holding the scene's box."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

from .._checks import check_budget, check_bytes
from .._voxels._bricks import brick_coords, brick_keys
from ._chunks import Shape
from ._layout import TO_OUR_AXES, Transform
from ._scene import Placement

_VOXELS_PER_PASS = 1 << 19


class _Batch(NamedTuple):
    """Some voxels of one placed model."""

    keys: NDArray[np.int64]
    """The bricks that they fall in."""
    bricks: NDArray[np.intp]
    """For each voxel, an index into `keys`."""
    cells: NDArray[np.int32]
    indices: NDArray[np.uint8]


class Scene:
    """The voxels of some placed models: their lowest and highest cell, and the palette indices that they use."""

    def __init__(self, shapes: Sequence[Shape], placements: Sequence[Placement]) -> None:
        self._placed = [(shapes[model].voxels, _of_cells(way, shapes[model].size)) for model, way in placements]
        extents, is_used = {}, np.zeros(256, np.bool_)
        for model in {placement.model for placement in placements}:
            *columns, indices = shapes[model].voxels.T
            extents[model] = [[int(column.min()) for column in columns], [int(column.max()) for column in columns]]
            is_used[indices] = True
        corners = [
            transform.after(Transform(shift=tuple(corner))).shift
            for (model, _), (_, transform) in zip(placements, self._placed, strict=True)
            for corner in extents[model]
        ]
        self.low = [min(parts) for parts in zip(*corners, strict=True)]
        self.high = [max(parts) for parts in zip(*corners, strict=True)]
        self.indices: list[int] = np.flatnonzero(is_used).tolist()

    def fill_bricks(
        self, corner: Sequence[int], keys: NDArray[np.int64], values: NDArray[np.uint8]
    ) -> NDArray[np.uint8]:
        """Give the contents of the bricks that `find_bricks` listed. Index `i` becomes `values[i]`."""
        bricks = np.zeros((len(keys), vx.BRICK**3), np.uint8)
        for batch in self._batches(corner):
            bricks[np.searchsorted(keys, batch.keys)[batch.bricks], batch.cells] = values[batch.indices]
        return bricks.reshape(-1, *[vx.BRICK] * 3)

    def find_bricks(self, corner: Sequence[int]) -> NDArray[np.int64]:
        """List the bricks in use, counted from `corner`. Stop once there are too many: a few voxels can scatter."""
        found: list[NDArray[np.int64]] = []
        unmerged = 0

        def merge() -> NDArray[np.int64]:
            keys = np.sort(np.concatenate(found))
            keys = keys[np.diff(keys, prepend=-1) != 0]
            check_bytes(len(keys) * vx.BRICK**3)
            return keys

        for batch in self._batches(corner):
            found.append(batch.keys)
            unmerged += len(batch.keys)
            if unmerged > _VOXELS_PER_PASS:
                found, unmerged = [merge()], 0
        return merge()

    def _batches(self, corner: Sequence[int]) -> Iterator[_Batch]:
        for voxels, transform in self._placed:
            for start in range(0, len(voxels), _VOXELS_PER_PASS):
                part = voxels[start : start + _VOXELS_PER_PASS]
                positions = np.empty((3, len(part)), np.int32)
                for row, (axis, sign, shift) in enumerate(zip(*transform, strict=True)):
                    positions[row] = part[:, axis].astype(np.int32) * sign + (shift - corner[row])
                yield _sort_into_bricks(positions, part[:, 3])


class Box(NamedTuple):
    """What will be one model: a box round a scene, given by its lowest cell there."""

    scene: Scene
    corner: Sequence[int]
    size: Sequence[int]
    anchor: vx.Vec3


def fill_boxes(
    boxes: Sequence[Box], roles: Sequence[vx.Role], values: NDArray[np.uint8], voxels_per_metre: float
) -> list[vx.SparseModel]:
    """Make a model of each box, if the memory budget has room for all. Palette index `i` becomes `values[i]`."""
    keys = [box.scene.find_bricks(box.corner) for box in boxes]
    check_budget(sum(map(len, keys)) * vx.BRICK**3)
    models = []
    for (scene, corner, size, anchor), used in zip(boxes, keys, strict=True):
        bricks = scene.fill_bricks(corner, used, values)
        models.append(vx.SparseModel(size, brick_coords(used), bricks, roles, anchor, voxels_per_metre))
    return models


def _of_cells(transform: Transform, size: Sequence[int]) -> Transform:
    """Turn a placement into the map from a model's voxels to cells in our axes."""
    ours = TO_OUR_AXES.after(transform).after(Transform(shift=tuple(-(side // 2) for side in size)))
    # A cell is named after its low corner, which a negation makes its high one.
    return ours._replace(shift=tuple(shift - (sign < 0) for sign, shift in zip(ours.signs, ours.shift, strict=True)))


def _sort_into_bricks(positions: NDArray[np.int32], indices: NDArray[np.uint8]) -> _Batch:
    """Number the bricks within the model's own small box, which is far quicker than sorting its voxels."""
    places, (x, y, z) = positions >> 3, positions & 7
    first = places.min(axis=1, keepdims=True)
    places -= first
    is_used = np.zeros(places.max(axis=1) + 1, np.bool_)
    local = np.ravel_multi_index(tuple(places), is_used.shape)
    is_used.ravel()[local] = True
    return _Batch(
        brick_keys(np.argwhere(is_used) + first.T), (is_used.cumsum() - 1)[local], x << 6 | y << 3 | z, indices
    )
