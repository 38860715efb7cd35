"""Redrawing a skeleton at a finer scale, as hollow limbs whose bark can be painted and carved."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from voxolith_engine import BRICK
from voxolith_engine.kernels import inline_kernel, kernel

from .._checks import check_array, check_roles, check_vectors, check_whole
from .._connect import Indices
from .._primitives import Owners, cells_crossed, step_toward
from .._refine._finish import checked_roles
from .._vec3 import add_scaled, dot, minus, row
from .._vectors import Floats, Points, Roles, Vectors, length, normalize
from .._volume import Voxels
from .._writer import SLAB, Canvas, SparseWriter, holds, put, put_listed
from ._skeleton import Skeleton

# In fine voxels.
_WALL = 2.0  # under the bark: a wall of one leaks light diagonally
_THINNEST_PAINTED = 2.5  # a limb of less radius takes one flat tone
_THINNEST_CARVED = 7.0
_BATCH = 32_000


@dataclass(frozen=True, eq=False)
class LimbCells:
    """A batch of cells on the bark of some limbs, at any scale. Lengths are in native voxels."""

    point: Points
    """From the anchor."""
    bark: Points
    """In the limb's own axes: `x` and `z` across it from its centre line, and `y` along it from its base."""
    radius: Floats
    """The limb's, here."""
    segment: Indices
    depth: NDArray[np.uint8]
    """0 for the outermost cells, and 1 or 2 for those beneath them, which only thick limbs have."""

    def __len__(self) -> int:
        return len(self.segment)


BarkPainter = Callable[[LimbCells], ArrayLike]
"""Gives a role for each cell. At finer scales 0 carves it away, and it is called from several threads at once."""


class _Axes(NamedTuple):
    """Each segment's own coordinates, as one array for each number, ready to be taken by segment."""

    origin: Points
    frames: tuple[Points, ...]
    arc: Floats
    length: Floats
    start_radius: Floats
    end_radius: Floats

    @classmethod
    def of(cls, skeleton: Skeleton) -> "_Axes":
        origin, *frames = (
            Points(*vectors.T.astype(np.float32, order="C")) for vectors in (skeleton.start, *skeleton.frames())
        )
        # Each stem starts somewhere else in the pattern.
        arc = skeleton.arcs()[0] + skeleton.stem % 64 * 37.0
        sizes = (arc, skeleton.lengths() + 1e-9, skeleton.start_radius, skeleton.end_radius)
        return cls(origin, tuple(frames), *(size.astype(np.float32) for size in sizes))

    def cells(self, point: Points, segment: Indices, depth: NDArray[np.uint8]) -> LimbCells:
        x, y, z = (axis - origin.take(segment) for axis, origin in zip(point, self.origin, strict=True))
        along, across, up = (
            x * unit.x.take(segment) + y * unit.y.take(segment) + z * unit.z.take(segment) for unit in self.frames
        )
        first, t = self.start_radius.take(segment), np.clip(along / self.length.take(segment), 0, 1)
        radius = first + (self.end_radius.take(segment) - first) * t
        return LimbCells(point, Points(across, along + self.arc.take(segment), up), radius, segment, depth)


def limb_cells(skeleton: Skeleton, voxels: Voxels, owner: Owners) -> LimbCells:
    """Place native voxels, which `skeleton.draw` wrote with this `owner`, on their limbs."""
    segment = owner.reshape(-1).take(voxels.index).astype(np.int64)
    return _Axes.of(skeleton).cells(voxels.point, segment, np.zeros(len(voxels), np.uint8))


class _Tubes(NamedTuple):
    """Segments in fine voxels from the box's corner."""

    start: Vectors
    end: Vectors
    radii: Floats
    """`[n, 2]`."""
    mitres: Vectors
    """`[n, 6]`: the normals of the planes where it meets the segments before and after, or zero at a round end."""
    layers: Indices
    """How many of its outer layers are left to the painter."""
    roles: Roles


def draw_limbs(
    writer: SparseWriter,
    skeleton: Skeleton,
    k: int,
    role: ArrayLike,
    *,
    paint: BarkPainter | None = None,
    slim: Sequence[float] = (1.0,),
    overwrite: bool = True,
) -> None:
    """Draw a skeleton, whose origin is the anchor, `k` times finer: in one role, or one for each segment.

    A thick limb is a closed shell, and the thinnest are 6-connected lines. `paint` decides the bark of all
    but those. `slim` has a factor on the radii of each level; the last serves every deeper one.
    """
    if not len(skeleton):
        return
    tubes = _tubes(writer, skeleton, check_whole("k", k, 1, 1000), role, slim, paint is not None)
    radius, span = tubes.radii.max(axis=1), length(tubes.end - tubes.start)
    area = (2 * math.pi * radius + 4) * (span + 2)
    listed, axes = area * tubes.layers, _Axes.of(skeleton) if paint else None

    def draw_slab(canvas: Canvas, items: Indices) -> None:
        for batch in np.split(items, np.flatnonzero(np.diff(np.cumsum(listed[items]) // _BATCH)) + 1):
            found = np.empty((5, int(1.3 * listed[batch].sum())), np.int32)
            while (count := _draw_tubes(canvas, batch, tubes, bool(overwrite), found)) > found.shape[1]:
                found = np.empty((5, count), np.int32)
            if count and paint and axes:
                point = Points(
                    *(
                        (axis.astype(np.float32) + (0.5 - at)) / k
                        for axis, at in zip(found[:3, :count], writer.anchor, strict=True)
                    )
                )
                cells = axes.cells(point, found[3, :count].astype(np.int64), found[4, :count].astype(np.uint8))
                roles = np.empty(count, np.uint8)
                roles[:] = checked_roles(paint(cells), count, len(writer.roles))
                put_listed(canvas, found, roles, bool(overwrite))

    low, high = np.minimum(tubes.start[:, 0], tubes.end[:, 0]), np.maximum(tubes.start[:, 0], tubes.end[:, 0])
    bricks = (span + 2) * (0.13 + radius * np.minimum(radius + 6, 13) * 2 * math.pi / BRICK**3)
    writer.draw(
        draw_slab, low - 1.5 * radius - 2, high + 1.5 * radius + 2, bricks / (1 + 0.25 * radius / SLAB), "drawing limbs"
    )


def _tubes(
    writer: SparseWriter, skeleton: Skeleton, k: int, role: ArrayLike, slim: Sequence[float], is_painted: bool
) -> _Tubes:
    start, count = check_vectors("start", skeleton.start), len(skeleton)
    end = check_array("end", skeleton.end, start.shape)
    radii = check_array(
        "radii", np.column_stack((skeleton.start_radius, skeleton.end_radius)), (len(start), 2), 0, 1000
    )
    radii *= k * check_array("slim", slim, (len(slim),), 0, 10)[np.minimum(skeleton.level, len(slim) - 1), None]
    forward, mitres = normalize(end - start), np.zeros((count, 6))
    # A gentle joint is mitred, which spares two hidden hemispheres. A sharp one keeps its round ends.
    is_joint = (
        np.all(start[1:] == end[:-1], axis=1)
        & (np.diff(skeleton.stem) == 0)
        & (length(forward[1:] + forward[:-1]) > 1.9)
    )
    mitres[1:, :3] = mitres[:-1, 3:] = normalize(forward[1:] + forward[:-1]) * is_joint[:, None]
    thinnest = radii.min(axis=1)
    layers = is_painted * (
        1 * (thinnest >= _THINNEST_PAINTED) + (thinnest >= _THINNEST_CARVED) + (thinnest >= 4 * _THINNEST_CARVED)
    )
    return _Tubes(
        start * k + writer.anchor, end * k + writer.anchor, radii, mitres, layers, check_roles("role", role, count)
    )


@inline_kernel
def draw_line(
    canvas: Canvas, a: tuple[float, float, float], b: tuple[float, float, float], role: int, overwrite: bool
) -> None:
    """Draw the part of a 6-connected line that lies in this slab."""
    x, y, z = math.floor(a[0]), math.floor(a[1]), math.floor(a[2])
    for _ in range(cells_crossed(a, b)):
        if holds(canvas, x, y, z):
            put(canvas, x, y, z, role, overwrite)
        x, y, z = step_toward(x, y, z, a, b)


@inline_kernel
def _span(a: float, b: float, reach: float, low: int, high: int) -> tuple[int, int]:
    return max(math.ceil(min(a, b) - reach - 0.5), low), min(math.floor(max(a, b) + reach + 0.5), high)


@kernel
def _draw_tubes(canvas: Canvas, chosen: Indices, tubes: _Tubes, overwrite: bool, found: NDArray[np.int32]) -> int:
    """Draw the unpainted part of each tube, list the rest in `found`, and give the room that the list needs."""
    count = 0
    for i in chosen:
        a, b, first, last = row(tubes.start, i), row(tubes.end, i), tubes.radii[i, 0], tubes.radii[i, 1]
        if min(first, last) < _THINNEST_PAINTED:
            draw_line(canvas, a, b, tubes.roles[i], overwrite)
        if max(first, last) <= 0.5:
            continue
        axis, before, after = minus(b, a), row(tubes.mitres, i), row(tubes.mitres[:, 3:], i)
        squared, layers = dot(axis, axis) + 1e-12, tubes.layers[i]
        least_t, most_t = -1e9 if dot(before, before) else 0.0, 1e9 if dot(after, after) else 1.0
        slant = math.sqrt(squared / (squared + (last - first) ** 2))  # depth is measured square to a cone's side
        reach, wall = max(first, last) + 1, max(layers - 1, 0) + _WALL + (layers > 1)
        (low_x, high_x), (low_y, high_y) = (
            _span(a[0], b[0], reach, canvas.low[0], canvas.high[0]),
            _span(a[1], b[1], reach, 0, canvas.high[1]),
        )
        low_z, high_z = _span(a[2], b[2], reach, 0, canvas.high[2])
        for x in range(low_x, high_x):
            for y in range(low_y, high_y):
                z = low_z
                while z < high_z:
                    offset = minus((x + 0.5, y + 0.5, z + 0.5), a)
                    t = min(max(dot(offset, axis) / squared, least_t), most_t)
                    away = add_scaled(offset, axis, -t)
                    depth = (first + (last - first) * min(max(t, 0.0), 1.0) - math.sqrt(dot(away, away))) * slant
                    past_joint = max(-dot(offset, before), dot(minus(offset, axis), after)) - 0.6
                    # The box's floor closes a limb that runs into the ground.
                    gap = max(max(-depth, past_joint), depth - wall if y >= _WALL else -1.0)
                    if gap < 0 and depth < layers and layers:
                        if count < found.shape[1]:
                            found[0, count], found[1, count], found[2, count], found[3, count], found[4, count] = (
                                x,
                                y,
                                z,
                                i,
                                depth,
                            )
                        count += 1
                    elif gap < 0:
                        put(canvas, x, y, z, tubes.roles[i], overwrite and layers == 0)
                    z += max(int(gap * 0.9), 1)
    return count
