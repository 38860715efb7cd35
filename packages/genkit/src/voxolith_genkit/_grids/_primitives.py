"""Capsules, lines, ellipsoids and boxes, drawn into a volume, one or thousands to a call.

Each function gives the number of voxels that it wrote. Without `overwrite` it writes only to empty ones.
`owner`, an array from `volume.owners()`, receives the index of the shape that wrote each voxel.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from voxolith_engine import OverBudgetError, Vec3
from voxolith_engine.kernels import inline_kernel, kernel

from .._checks import MAX_STEPS, check_array, check_count, check_roles, check_vector, check_vectors
from .._maths._resample import Cell
from .._maths._vectors import Roles, Vectors
from .._vec3 import add_scaled, cell_of, cells_crossed, dot, minus, row, step_toward
from ._scan import Mask
from ._volume import Owners, Volume, check_grid

_MOST_OWNERS = 1 << 16


class Brush(NamedTuple):
    """Where and how a kernel writes. An array that is not wanted is empty."""

    data: NDArray[np.uint8]
    owner: Owners
    allowed: Mask
    overwrite: bool


def make_brush(
    volume: Volume, shapes: int, overwrite: bool, owner: Owners | None = None, where: Mask | None = None
) -> Brush:
    """Check the arrays that go with a volume, for drawing this many shapes."""
    if owner is not None and shapes > _MOST_OWNERS:
        raise OverBudgetError(f"An owner array can tell {_MOST_OWNERS:,} shapes apart, not {shapes:,}.")
    for name, array, dtype in (("owner", owner, np.uint16), ("where", where, np.bool_)):
        if array is not None:
            check_grid(name, array, dtype, volume.size)
    no_owner, no_mask = np.empty((0, 0, 0), np.uint16), np.empty((0, 0, 0), bool)
    return Brush(
        volume.data, no_owner if owner is None else owner, no_mask if where is None else where, bool(overwrite)
    )


def capsule(
    volume: Volume,
    start: ArrayLike,
    end: ArrayLike,
    start_radius: ArrayLike,
    end_radius: ArrayLike,
    role: ArrayLike,
    *,
    overwrite: bool = True,
    owner: Owners | None = None,
    where: Mask | None = None,
) -> int:
    """Draw tapered capsules, and give the number of voxels written.

    A capsule fills the voxels whose centres it holds, and always those that its axis crosses. So however thin it is,
    each voxel shares a face with the next. The ends, radii and role may be one for all, or one for each start.

    Args:
        volume: The volume to draw in.
        start: One point, or an array `[n, 3]` of them.
        end: The other end.
        start_radius: The radius at `start`, in voxels.
        end_radius: The radius at `end`.
        role: The role number to write.
        overwrite: With `False`, write only to empty voxels.
        owner: An array from `volume.owners()`, which is told the index of the capsule that wrote each voxel.
        where: A mask shaped like the volume, of the only cells that may be written.
    """
    starts = check_vectors("start", start)
    ends, count = check_array("end", end, starts.shape), len(starts)
    radii = check_array("start_radius", start_radius, (count,), 0), check_array("end_radius", end_radius, (count,), 0)
    check_count("steps along lines", np.abs(ends - starts).sum(), MAX_STEPS)
    brush, roles = make_brush(volume, count, overwrite, owner, where), check_roles("role", role, count)
    return _draw_capsules(brush, volume.corner, starts, ends, *radii, roles)


def line(
    volume: Volume,
    start: ArrayLike,
    end: ArrayLike,
    role: ArrayLike,
    *,
    pad: bool = False,
    overwrite: bool = True,
    owner: Owners | None = None,
) -> int:
    """Draw lines in which each voxel shares a face with the next. `pad` widens them to about two voxels.

    The other arguments, and the result, are those of `capsule`.
    """
    radius = 1.0 if pad else 0.0
    return capsule(volume, start, end, radius, radius, role, overwrite=overwrite, owner=owner)


def sphere(
    volume: Volume,
    centre: ArrayLike,
    radius: ArrayLike,
    role: ArrayLike,
    *,
    overwrite: bool = True,
    owner: Owners | None = None,
) -> int:
    """Draw a sphere of `radius` voxels at each `centre`. The smallest is the one voxel that holds its centre.

    The other arguments, and the result, are those of `capsule`.
    """
    return capsule(volume, centre, centre, radius, radius, role, overwrite=overwrite, owner=owner)


def ellipsoid(
    volume: Volume, centre: ArrayLike, radii: ArrayLike, role: int, *, overwrite: bool = True, where: Mask | None = None
) -> int:
    """Draw one upright ellipsoid, and give the number of voxels written.

    Args:
        volume: The volume to draw in.
        centre: One point.
        radii: Along x, y and z, in voxels.
        role: The role number to write.
        overwrite: With `False`, write only to empty voxels.
        where: A mask shaped like the volume, of the only cells that may be written. Noise in it carves the shape.
    """
    middle, reach = np.array(check_vector("centre", centre)), np.array(check_vector("radii", radii, 1e-3))
    part = _part(volume, middle - reach, middle + reach)
    x, y, z = (
        np.square((axis + 0.5 + low - at) / r)
        for axis, low, at, r in zip(np.ogrid[part], volume.corner, middle, reach, strict=True)
    )
    inside = x + y + z <= 1
    brush = make_brush(volume, 1, overwrite, where=where)
    return _fill(volume.data[part], inside if where is None else inside & brush.allowed[part], role, overwrite)


def box(volume: Volume, low: ArrayLike, high: ArrayLike, role: int, *, overwrite: bool = True) -> int:
    """Fill the voxels whose centres lie between the corners `low` and `high`.

    The other arguments, and the result, are those of `capsule`.
    """
    cells = volume.data[_part(volume, np.array(check_vector("low", low)), np.array(check_vector("high", high)))]
    return _fill(cells, np.ones(cells.shape, bool), role, overwrite)


def _part(volume: Volume, low: Vectors, high: Vectors) -> tuple[slice, ...]:
    first = np.clip(np.ceil(low - 0.5) - volume.corner, 0, volume.size)
    last = np.clip(np.floor(high + 0.5) - volume.corner, first, volume.size)
    return tuple(slice(int(start), int(stop)) for start, stop in zip(first, last, strict=True))


def _fill(cells: NDArray[np.uint8], inside: Mask, role: int, overwrite: bool) -> int:
    chosen = inside if overwrite else inside & (cells == 0)
    cells[chosen] = check_roles("role", role, 1)[0]
    return int(np.count_nonzero(chosen))


@inline_kernel
def _dab(brush: Brush, x: int, y: int, z: int, role: int, shape: int) -> int:
    """Write one voxel that is inside the volume, if the brush lets it. Give how many were written."""
    at = np.uint64(x), np.uint64(y), np.uint64(z)
    if (brush.data[at] and not brush.overwrite) or (brush.allowed.size and not brush.allowed[at]):
        return 0
    brush.data[at] = role
    if brush.owner.size:
        brush.owner[at] = shape
    return 1


@inline_kernel
def cell_range(low: float, high: float, side: int) -> range:
    """Give the cells along one axis of a volume whose centres lie from `low` to `high`."""
    return range(max(math.ceil(low - 0.5), 0), min(math.floor(high + 0.5), side))


@inline_kernel
def _holds(a: Vec3, axis: Vec3, start_radius: float, end_radius: float, x: int, y: int, z: int) -> bool:
    offset = minus((x + 0.5, y + 0.5, z + 0.5), a)
    t = min(max(dot(offset, axis) / (dot(axis, axis) + 1e-30), 0.0), 1.0)
    away, radius = add_scaled(offset, axis, -t), start_radius + (end_radius - start_radius) * t
    return dot(away, away) < radius * radius


@kernel
def _draw_capsules(
    brush: Brush, corner: Cell, starts: Vectors, ends: Vectors, start_radii: Vectors, end_radii: Vectors, roles: Roles
) -> int:
    (width, height, depth), written = brush.data.shape, 0
    low = float(corner[0]), float(corner[1]), float(corner[2])
    for i in range(len(starts)):
        a, b, ra, rb = minus(row(starts, i), low), minus(row(ends, i), low), start_radii[i], end_radii[i]
        axis, reach = minus(b, a), max(ra, rb)
        is_thick = reach > 0.55  # anything thinner would only add a stray voxel here and there to its axis
        for x in cell_range(min(a[0], b[0]) - reach, max(a[0], b[0]) + reach, width * is_thick):
            for y in cell_range(min(a[1], b[1]) - reach, max(a[1], b[1]) + reach, height):
                for z in cell_range(min(a[2], b[2]) - reach, max(a[2], b[2]) + reach, depth):
                    if _holds(a, axis, ra, rb, x, y, z):
                        written += _dab(brush, x, y, z, roles[i], i)
        x, y, z = cell_of(a)
        for _ in range(cells_crossed(a, b)):
            is_inside = 0 <= x < width and 0 <= y < height and 0 <= z < depth
            if is_inside and not (is_thick and _holds(a, axis, ra, rb, x, y, z)):
                written += _dab(brush, x, y, z, roles[i], i)
            x, y, z = step_toward(x, y, z, a, b)
    return written
