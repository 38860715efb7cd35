"""Small shapes (leaves, petals, berries) that are drawn once and then stamped thousands of times."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from voxolith_engine import VoxolithError
from voxolith_engine.kernels import kernel

from .._checks import (
    FARTHEST,
    check_array,
    check_count,
    check_list,
    check_number,
    check_range,
    check_roles,
    check_vectors,
    check_wholes,
    shape_of,
)
from .._grids._scan import Indices
from .._maths._vectors import Vectors, dot
from ._slab import Slab, holds, put
from ._writer import SparseWriter, add_layer

_MAX_REACH = 127
_LARGEST_BALL = 60
_MOST_BALLS = 16
_VOXELS_PER_BRICK = 36  # in a crown, as measured; it only sizes a guess


class Stamps:
    """A set of small shapes, such as leaves or berries, for `stamp` to place many times.

    Args:
        offsets: An array `[shapes, points, 3]`, in fine voxels from a shape's centre. Shape `i` is the voxels that hold
            the points `offsets[i]`.
        inks: A role for each point, as for a flower's centre. A point with 0 takes the role given to `stamp`. Where
            points share a voxel, the last decides.
    """

    def __init__(self, offsets: ArrayLike, inks: ArrayLike = 0) -> None:
        shape = shape_of("offsets", offsets)
        if len(shape) != 3 or shape[2] != 3 or 0 in shape:
            raise VoxolithError(f"Stamps need an array [shapes, points, 3] that is not empty, not {shape}.")
        cells = np.floor(check_array("offsets", offsets, shape, -_MAX_REACH, _MAX_REACH) + 0.5).astype(np.int64)
        self.reach = int(np.abs(cells).max())
        """How far any shape extends from its centre."""
        side, x, y, z = 2 * self.reach + 1, *np.moveaxis(cells + self.reach, 2, 0)
        keys = ((np.arange(shape[0])[:, None] * side + x) * side + y) * side + z
        # Sorting gives each voxel once, and in the order in which a brick stores them.
        order = np.sort((keys * shape[1] + np.arange(shape[1])).reshape(-1))
        keys, points = np.divmod(order[np.diff(order // shape[1], append=-1) != 0], shape[1])
        shapes = keys // side**3
        inks = check_roles("inks", inks, shape[1])
        self._voxels = np.column_stack((cells[shapes, points], inks[points])).astype(np.int16)
        self._starts = np.searchsorted(shapes, np.arange(shape[0] + 1))

    @classmethod
    def balls(cls, radii: Sequence[float], *, flatten: float = 1.0, dome: bool = False) -> "Stamps":
        """Make a ball for each radius. Large ones are hollow.

        Args:
            radii: In fine voxels.
            flatten: A factor on their height, from 0.05 to 1.
            dome: Keep only the upper half.
        """
        check_count("balls", len(check_list("radii", radii, 0, _LARGEST_BALL)), _MOST_BALLS)
        largest = max(radii)
        offsets: Vectors = np.indices((2 * int(largest) + 1,) * 3, float).reshape(3, -1).T - int(largest)
        offsets = offsets[offsets[:, 1] >= 0] if dome else offsets
        stretched = offsets / (1, check_number("flatten", flatten, 0.05, 1), 1)
        reach = np.sqrt(dot(stretched, stretched))
        shells = [offsets[(reach <= radius) & (reach > radius - 2 / flatten)] for radius in radii]
        return cls([np.resize(shell, (max(map(len, shells)), 3)) for shell in shells])

    def __len__(self) -> int:
        return len(self._starts) - 1


def stamp(
    writer: SparseWriter,
    stamps: Stamps,
    centres: ArrayLike,
    shapes: ArrayLike,
    roles: ArrayLike,
    *,
    overwrite: bool = True,
) -> None:
    """Place copies of small shapes in a sparse model.

    Args:
        writer: The model to draw in.
        stamps: The shapes to choose from.
        centres: An array `[n, 3]`: where each copy goes, in fine voxels from the box's corner.
        shapes: Which of `stamps` each copy is, counted from 0.
        roles: The role number of each copy, or one for all.
        overwrite: With `False`, write only to empty voxels.
    """
    if isinstance(centres, np.ndarray) and centres.dtype.kind in "iu" and centres.shape[1:] == (3,):
        cells = check_wholes("centres", centres, centres.shape, -FARTHEST, FARTHEST, np.int32)
    else:
        cells = np.floor(check_vectors("centres", centres)).astype(np.int32)
    shapes = check_wholes("shapes", shapes, (len(cells),), 0, len(stamps) - 1, np.int32)
    roles = check_wholes("roles", roles, (len(cells),), 1, len(writer.roles), np.int32)
    check_range("inks", stamps._voxels[:, 3], 0, len(writer.roles))

    def paint(slab: Slab, chosen: Indices) -> None:
        _stamp(slab, chosen, cells, shapes, roles, stamps._voxels, stamps._starts, bool(overwrite))

    bricks = len(cells) * len(stamps._voxels) / len(stamps) / _VOXELS_PER_BRICK
    add_layer(writer, paint, cells[:, 0] - stamps.reach, cells[:, 0] + stamps.reach, bricks)


@kernel
def _stamp(
    slab: Slab,
    chosen: Indices,
    centres: NDArray[np.int32],
    shapes: NDArray[np.int32],
    roles: NDArray[np.int32],
    voxels: NDArray[np.int16],
    starts: Indices,
    overwrite: bool,
) -> None:
    for i in chosen:
        centre_x, centre_y, centre_z, role = centres[i, 0], centres[i, 1], centres[i, 2], roles[i]
        for j in range(np.uint64(starts[shapes[i]]), np.uint64(starts[shapes[i] + 1])):
            x, y, z = centre_x + voxels[j, 0], centre_y + voxels[j, 1], centre_z + voxels[j, 2]
            if holds(slab, x, y, z):
                put(slab, x, y, z, voxels[j, 3] if voxels[j, 3] else role, overwrite)
