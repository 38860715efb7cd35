"""Small shapes (leaves, petals, thorns) that are drawn once and then stamped thousands of times."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from voxolith_engine import BRICK, Rng, VoxolithError
from voxolith_engine.kernels import kernel

from ._checks import check_array
from ._connect import Indices
from ._math import GOLDEN_ANGLE, TAU, cos, sin
from ._vectors import Floats, Vectors, cross, dot, frame, normalize
from ._writer import Canvas, SparseWriter, holds, put

_MAX_REACH = 127


class Stamps:
    """A set of shapes, each cut from a cube of odd side whose middle cell is the shape's centre.

    In `cubes[shape, x, y, z]`, 0 is empty, 1 takes the role that the stamp is given, and any higher
    number `n` takes `accents[n - 2]`, as a flower's centre does.
    """

    def __init__(self, cubes: ArrayLike, accents: Sequence[int] = ()) -> None:
        cubes = np.asarray(cubes)
        side = cubes.shape[-1] if cubes.ndim else 0
        if cubes.shape[1:] != (side,) * 3 or side % 2 == 0 or side > 2 * _MAX_REACH + 1 or not len(cubes):
            raise VoxolithError(f"Stamps need an array [n, side, side, side] with an odd side, not {cubes.shape}.")
        shape, x, y, z = np.nonzero(cubes)
        inks = np.array([0, 0, *check_array("accents", accents, (len(accents),), 1, 255)], np.int64)
        marks = check_array("cubes", cubes[shape, x, y, z], shape.shape, 1, len(inks) - 1).astype(np.int64)
        self._voxels = np.column_stack((x - side // 2, y - side // 2, z - side // 2, inks[marks])).astype(np.int16)
        self._starts = np.searchsorted(shape, np.arange(len(cubes) + 1))
        self.reach = int(np.abs(self._voxels[:, :3]).max(initial=0))
        """How far any shape extends from its centre."""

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
    """Stamp shape `shapes[i]` in `roles[i]` at the fine voxel `centres[i]`, counted from the box's corner."""
    cells = _whole_numbers("centres", centres, (np.size(centres) // 3, 3), -(1 << 20), 1 << 20)
    shapes = _whole_numbers("shapes", shapes, (len(cells),), 0, len(stamps) - 1)
    roles = _whole_numbers("roles", roles, (len(cells),), 1, 255)
    # Stamps crowd into the bricks around their centres, so count those and allow for the overhang.
    bricks = (cells >> 3).astype(np.int64)
    sample = np.sort((bricks[:, 0] << 40 | bricks[:, 1] << 20) + bricks[:, 2])
    bricks_each = (np.count_nonzero(np.diff(sample)) + 1) * (1 + 2.2 * stamps.reach / BRICK) / max(len(cells), 1)

    def paint(canvas: Canvas, chosen: Indices) -> None:
        _stamp(canvas, chosen, cells, shapes, roles, stamps._voxels, stamps._starts, bool(overwrite))

    writer.draw(paint, cells[:, 0] - stamps.reach, cells[:, 0] + stamps.reach, bricks_each, "adding detail")


def offsets_within(reach: float) -> Vectors:
    """Give the offset of every cell of the smallest stamp cube that holds this reach, as `[side, side, side, 3]`."""
    half = int(reach + 0.5)
    return np.moveaxis(np.indices((2 * half + 1,) * 3, float), 0, -1) - half


def leaf_shapes(along: Vectors, facing: Vectors, lengths: Vectors, widths: Vectors, point: float) -> Stamps:
    """Make flat leaves, one voxel thick, from their axes and half-sizes. `point` goes from oval to pointed."""
    across = normalize(cross(facing, along))
    normal, offsets = cross(along, across), offsets_within(float(lengths.max()))
    u, v, height = (
        dot(offsets, axis[:, None, None, None]) for axis in (along / lengths[:, None], across / widths[:, None], normal)
    )
    fullness = np.maximum(1 - u * u, 0)
    outline = np.sqrt(fullness) * (1 - point) + fullness * (1 - 0.3 * u) * point
    is_on_plane = np.abs(height) <= 0.5 * np.abs(normal).max(axis=1)[:, None, None, None]
    return Stamps(is_on_plane & (np.abs(v) < outline))


def sprig_shapes(along: Vectors, reach: Floats, rng: Rng) -> Stamps:
    """Make sprigs of needles, each a voxel thick, that fan forward from a short shoot within `reach` of its middle."""
    half, needles = int(reach.max() + 0.5), min(3 + int(0.9 * reach.max()), 12)
    forward, side, up = (axis[:, None] for axis in frame(along))
    turn = (np.arange(needles) * GOLDEN_ANGLE + rng.uniform(0, TAU, (len(along), 1)))[..., None]
    feet = forward * (np.arange(needles)[:, None] / needles - 0.9)
    tips = feet + forward * 0.75 + side * cos(turn) * 0.85 + up * sin(turn) * 0.5
    steps = np.linspace(0, 1, 2 * half + 1)[:, None, None, None]
    cells = np.floor((feet + (tips - feet) * steps) * reach[:, None, None] + 0.5).astype(np.int64)
    x, y, z = np.moveaxis(np.clip(cells + half, 0, 2 * half), -1, 0)
    cubes = np.zeros((len(along), *(2 * half + 1,) * 3), bool)
    cubes[np.arange(len(along))[:, None], x, y, z] = True
    return Stamps(cubes)


def _whole_numbers(name: str, value: ArrayLike, shape: tuple[int, ...], low: int, high: int) -> NDArray[np.int32]:
    array = np.asarray(value)
    if array.dtype.kind in "iu" and array.shape == shape and array.size and low <= array.min() and array.max() <= high:
        return np.ascontiguousarray(array, np.int32)  # there may be millions: spare them the trip through floats
    return np.floor(check_array(name, value, shape, low, high)).astype(np.int32)


@kernel
def _stamp(
    canvas: Canvas,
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
            if holds(canvas, x, y, z):
                put(canvas, x, y, z, voxels[j, 3] if voxels[j, 3] else role, overwrite)
