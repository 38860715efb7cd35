"""The full mesh: the faces that open air touches, merged into rectangles of one role across bricks."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx
from voxolith_engine.kernels import inline_kernel, kernel, parallel_map

from .._voxels._outside import Bits, Outside

LONGEST_SPAN = int(np.iinfo(np.uint16).max)
_BITS_IN_BYTE = np.array([byte.bit_count() for byte in range(256)], np.uint8)
_ONE = np.uint64(1)


class Quads(NamedTuple):
    """Rectangles that face one way."""

    side: int
    """They face -x, +x, -y, +y, -z or +z."""
    voxels: NDArray[np.int32]
    """The lowest voxel under each, `[n, 3]`."""
    spans: NDArray[np.uint16]
    """Their lengths, `[n, 2]`, along the two axes that follow the one they face."""

    def normal(self) -> list[int]:
        """Give the way that they face."""
        return [(self.side % 2 * 2 - 1) * (axis == self.side // 2) for axis in range(3)]

    def far_corners(self) -> tuple[tuple[int, int], tuple[int, int]]:
        """Name the two corners that lie at the far end of each span."""
        return ((1, 2), (2, 3)) if self.side % 2 else ((2, 3), (1, 2))

    def corners(self, part: slice = slice(None)) -> NDArray[np.int32]:
        """Give the corners of some, `[n, 4, 3]`, counter-clockwise from outside."""
        axis, is_positive = divmod(self.side, 2)
        corners = np.repeat(self.voxels[part], 4, axis=0).reshape(-1, 4, 3)
        corners[:, :, axis] += is_positive
        for span, moved in enumerate(self.far_corners()):
            for corner in moved:
                corners[:, corner, (axis + 1 + span) % 3] += self.spans[part, span]
        return corners

    def bounds(self) -> list[list[int]]:
        """Give the lowest and the highest corner of the box around them."""
        axis, is_positive = divmod(self.side, 2)
        low, high = [0] * 3, [0] * 3
        for along in range(3):
            starts = self.voxels[:, along]
            ends = starts + (is_positive if along == axis else self.spans[:, (along - axis - 1) % 3])
            low[along], high[along] = int((ends if along == axis else starts).min()), int(ends.max())
        return [low, high]


def quads_by_role(model: vx.SparseModel, outside: Outside, longest: int) -> dict[int, list[Quads]]:
    """Give the quads of each voxel value, none of them longer than `longest`."""
    sides = parallel_map(lambda side: _mesh_side(model, outside, side, longest), range(6), stage="meshing")
    values = sorted({value for side in sides for value in side})
    return {value: [side[value] for side in sides if value in side] for value in values}


def count_faces(outside: Outside) -> int:
    """Count the voxel faces that open air touches."""
    return sum(_count_bits(outside.faces(side)) for side in range(6))


def _count_bits(bits: Bits) -> int:
    return int(_BITS_IN_BYTE[bits.view(np.uint8)].sum())


def _mesh_side(model: vx.SparseModel, outside: Outside, side: int, longest: int) -> dict[int, Quads]:
    faces = outside.faces(side)
    most = _count_bits(faces)
    voxels, spans, values = np.empty((most, 3), np.int32), np.empty((most, 2), np.uint16), np.empty(most, np.uint8)
    cells = model.bricks.reshape(-1, vx.BRICK**3).view()
    cells.flags.writeable = False  # a read-only model must not be a second signature to compile
    grid = (cells, outside.order, outside.neighbors, faces)
    count = _merge_faces(grid, outside.coords, side // 2, longest, voxels, spans, values)
    order = np.argsort(values[:count], kind="stable")
    groups = np.split(order, np.bincount(values[:count]).cumsum()[:-1])
    return {
        value: Quads(side, voxels.take(group, axis=0), spans.take(group, axis=0))
        for value, group in enumerate(groups)
        if len(group)
    }


# The model's cells, and each brick's number in them, its neighbours and the faces that no quad covers yet.
_Grid = tuple[NDArray[np.uint8], NDArray[np.intp], NDArray[np.int32], Bits]


@inline_kernel
def _step(neighbors: NDArray[np.int32], place: int, axis: int) -> int:
    """Go one voxel along an axis from a place, which is 512 times a brick plus 64x + 8y + z."""
    shift = 6 - 3 * axis
    if place >> shift & 7 < 7:
        return place + (1 << shift)
    return int(neighbors[place >> 9, 2 * axis + 1]) * 512 + (place & 511) - (7 << shift)


@inline_kernel
def _run_length(grid: _Grid, place: int, axis: int, value: int, longest: int) -> int:
    """Count the uncovered faces of one value in a line from a place."""
    cells, order, neighbors, faces = grid
    length = 0
    while length < longest and place >> 9 < len(faces):
        is_face = faces[place >> 9, place >> 6 & 7] >> np.uint64(place & 63) & _ONE
        if not is_face or cells[order[place >> 9], place & 511] != value:
            break
        length, place = length + 1, _step(neighbors, place, axis)
    return length


@kernel
def _merge_faces(
    grid: _Grid,
    coords: NDArray[np.int32],
    axis: int,
    longest: int,
    voxels: NDArray[np.int32],
    spans: NDArray[np.uint16],
    values: NDArray[np.uint8],
) -> int:
    """From each uncovered face, take the longest line, and then as many whole lines beside it as there are."""
    cells, order, neighbors, faces = grid
    across, along, count = (axis + 1) % 3, (axis + 2) % 3, 0
    for word in range(8 * len(faces)):
        brick, x, bit = word >> 3, word & 7, 0
        while faces[brick, x]:
            while not faces[brick, x] >> np.uint64(bit) & _ONE:
                bit += 1
            line, value = word * 64 + bit, cells[order[brick], x * 64 + bit]
            lines, length = 0, _run_length(grid, line, along, value, longest)
            while lines == 0 or (lines < longest and _run_length(grid, line, along, value, length) == length):
                place = line
                for _ in range(length):
                    faces[place >> 9, place >> 6 & 7] &= ~(_ONE << np.uint64(place & 63))
                    place = _step(neighbors, place, along)
                lines, line = lines + 1, _step(neighbors, line, across)
            voxels[count, 0] = coords[brick, 0] * 8 + x
            voxels[count, 1] = coords[brick, 1] * 8 + (bit >> 3)
            voxels[count, 2] = coords[brick, 2] * 8 + (bit & 7)
            spans[count, 0], spans[count, 1], values[count] = lines, length, value
            count += 1
    return count
