"""The loop that draws tapering tubes into a slab: hollow if they are thick, and as lines if they are thin."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voxolith_engine import Vec3
from voxolith_engine.kernels import inline_kernel, kernel

from .._bricks._slab import Slab, put, put_line
from .._grids._scan import Indices
from .._maths._vectors import Floats, Roles, Vectors
from .._vec3 import add_scaled, dot, minus, row

# In fine voxels.
_WALL = 2.0  # a wall of one leaks light diagonally
_ALWAYS_JOINED = 2.0  # a tube of less radius needs its axis drawn, to hold together by faces
_ONLY_A_LINE = 0.75
_JOINT_OVERLAP = 0.6
_SLACK = 0.01  # keeps rounding from cutting a row short


class Tubes(NamedTuple):
    """Segments in fine voxels from the box's corner."""

    start: Vectors
    end: Vectors
    radii: Floats
    """`[n, 2]`."""
    start_mitre: Vectors
    """The normal of the plane in which it meets the segment before, or zero at a round end."""
    end_mitre: Vectors
    layers: Indices
    """How many of its outer layers are listed for a painter instead of drawn."""
    roles: Roles


@inline_kernel
def _cells_near(
    start: float, run: float, part: tuple[float, float], reach: float, low: int, high: int
) -> tuple[int, int]:
    """Give the cells along one axis that are within `reach` of a part of a segment."""
    first, last = start + run * part[0], start + run * part[1]
    return max(math.ceil(min(first, last) - reach - 0.5), low), min(math.floor(max(first, last) + reach + 0.5), high)


@inline_kernel
def _part_near(cell: int, start: float, run: float, part: tuple[float, float], reach: float) -> tuple[float, float]:
    """Narrow a part of a segment to what is within `reach` of a cell along one axis."""
    middle, half = (cell + 0.5 - start) * (1 / (run + 1e-9)), reach * abs(1 / (run + 1e-9))
    return min(max(middle - half, part[0]), part[1]), max(min(middle + half, part[1]), part[0])


@inline_kernel
def _chord(offset: Vec3, unit: Vec3, radius: float) -> tuple[float, float]:
    """Give the z between which a row, at `offset` from a line's start where z is 0, is within `radius` of the line."""
    along, inverse = dot(offset, unit), 1 / (1 + 1e-12 - unit[2] * unit[2])
    middle = (along * unit[2] - offset[2]) * inverse
    spare = middle * middle - (dot(offset, offset) - along * along - radius * radius) * inverse
    half = math.sqrt(max(spare, 0.0))
    return middle - half, middle + half


@inline_kernel
def _inside_mitre(span: tuple[float, float], past: float, slope: float) -> tuple[float, float]:
    """Narrow a span of z to where `past + slope * z` does not overstep a joint."""
    edge = (_JOINT_OVERLAP + _SLACK - past) / (slope + 1e-9)
    return (span[0], min(span[1], edge)) if slope + 1e-9 > 0 else (max(span[0], edge), span[1])


@inline_kernel
def _hollow(offset: Vec3, unit: Vec3, radius: float, ends: tuple[float, float]) -> tuple[float, float]:
    """Give the `_chord` through a tube's empty core, which stops a voxel short of `ends`, the distances along it."""
    along = dot(offset, unit)
    span = _inside_mitre(_chord(offset, unit, radius), ends[0] + 1 + _JOINT_OVERLAP - along, -unit[2])
    return _inside_mitre(span, along + 1 + _JOINT_OVERLAP - ends[1], unit[2])


@inline_kernel
def _draw_tube(slab: Slab, tubes: Tubes, i: int, overwrite: bool, found: NDArray[np.int32], count: int) -> int:
    a, axis = row(tubes.start, i), minus(row(tubes.end, i), row(tubes.start, i))
    before, after = row(tubes.start_mitre, i), row(tubes.end_mitre, i)
    first, growth = tubes.radii[i, 0], tubes.radii[i, 1] - tubes.radii[i, 0]
    layers, role = tubes.layers[i], tubes.roles[i]
    inverse = 1 / (dot(axis, axis) + 1e-12)
    least_t, most_t = -math.inf if dot(before, before) else 0.0, math.inf if dot(after, after) else 1.0
    slant = 1 / math.sqrt(1 + growth * growth * inverse)  # depth is measured square to a cone's side
    reach, wall = 1.05 * (first + max(growth, 0.0)) + 0.1, _WALL + (layers if layers > 1 else 0)
    unit, widest = add_scaled((0.0, 0.0, 0.0), axis, math.sqrt(inverse)), first + max(growth, 0.0) + _SLACK
    core = first + min(growth, 0.0) - wall / slant - _SLACK  # leaping over it saves a quarter of an oak's drawing
    ends = least_t / math.sqrt(inverse), most_t / math.sqrt(inverse)

    low_x, high_x = _cells_near(a[0], axis[0], (0.0, 1.0), reach, slab.low[0], slab.high[0])
    for x in range(low_x, high_x):
        part = _part_near(x, a[0], axis[0], (0.0, 1.0), reach)
        low_y, high_y = _cells_near(a[1], axis[1], part, reach, 0, slab.high[1])
        for y in range(low_y, high_y):
            z, high_z = _cells_near(a[2], axis[2], _part_near(y, a[1], axis[1], part, reach), reach, 0, slab.high[2])
            at_zero = minus((x + 0.5, y + 0.5, 0.5), a)
            span = _inside_mitre(_chord(at_zero, unit, widest), -dot(at_zero, before), -before[2])
            span = _inside_mitre(span, dot(minus(at_zero, axis), after), after[2])
            z, high_z = math.ceil(min(max(span[0], z), high_z)), math.ceil(max(min(span[1], high_z), z))
            thickness = wall if y >= _WALL else math.inf  # the floor closes a limb that runs into the ground
            near, far = _hollow(at_zero, unit, core, ends) if core > 0 and y >= _WALL else (0.0, 0.0)
            while z < high_z:
                if near < z < far:
                    z = math.ceil(min(far, high_z))
                    continue
                offset = minus((x + 0.5, y + 0.5, z + 0.5), a)
                t = min(max(dot(offset, axis) * inverse, least_t), most_t)
                away = add_scaled(offset, axis, -t)
                depth = (first + growth * min(max(t, 0.0), 1.0) - math.sqrt(dot(away, away))) * slant
                past_joint = max(-dot(offset, before), dot(minus(offset, axis), after)) - _JOINT_OVERLAP
                gap = max(max(-depth, depth - thickness), past_joint)
                if gap > 3:
                    z += int(gap * 0.9) - 1
                elif gap < 0 and depth >= layers:
                    put(slab, x, y, z, role, overwrite and layers == 0)
                elif gap < 0:
                    if count < found.shape[1]:
                        found[0, count], found[1, count], found[2, count] = x, y, z
                        found[3, count], found[4, count] = i, depth
                    count += 1
                z += 1
    return count


@kernel
def draw_tubes(slab: Slab, chosen: Indices, tubes: Tubes, overwrite: bool, found: NDArray[np.int32]) -> int:
    """Draw tubes, but list their painted layers in `found` as x, y, z, tube and depth. Give the room that takes."""
    count = 0
    for i in chosen:
        if min(tubes.radii[i, 0], tubes.radii[i, 1]) < _ALWAYS_JOINED:
            put_line(slab, row(tubes.start, i), row(tubes.end, i), tubes.roles[i], overwrite)
        if max(tubes.radii[i, 0], tubes.radii[i, 1]) > _ONLY_A_LINE:
            count = _draw_tube(slab, tubes, i, overwrite, found, count)
    return count
