"""Drawing grids of four-cornered patches into bricks, as surfaces without a leak."""

import math

import numpy as np

from voxolith_engine import Vec3
from voxolith_engine.kernels import kernel

from .._checks import check_range
from .._grids._scan import Indices
from .._maths._vectors import Roles, Vectors, cross, length
from .._vec3 import crossed, minus, row
from ._slab import Slab, holds, put, put_line
from ._writer import SparseWriter, add_layer

_EDGES = ((0, 1), (3, 2), (0, 3), (1, 2))  # neighbours run along a shared edge the same way, and so take the same cells
_AREA_PER_BRICK = 40  # in square voxels; it only sizes a guess


def draw_quads(writer: SparseWriter, points: Vectors, roles: Roles) -> None:
    """Draw the patches between `points`, `[sheets, rows, columns, 3]` in voxels, whose `roles` are not 0."""
    (sheet, along, across), (_, rows, columns, _) = np.nonzero(roles), points.shape
    if not len(sheet):
        return
    check_range("roles", roles, 0, len(writer.roles))
    flat, inks = np.ascontiguousarray(points.reshape(-1, 3)), roles[sheet, along, across]
    corners = ((sheet * rows + along) * columns + across)[:, None] + (0, 1, columns + 1, columns)

    def paint(slab: Slab, chosen: Indices) -> None:
        # Edges keep a narrow patch joined. Faces come after, so that a voxel has the role of the patch at its middle.
        _draw_edges(slab, chosen, flat, corners, inks)
        _draw_faces(slab, chosen, flat, corners, inks)

    a, b, c, d = flat[corners.T]
    x, area = flat[corners.T, 0], float(length(cross(c - a, d - b)).sum()) / 2
    add_layer(writer, paint, x.min(axis=0) - 2, x.max(axis=0) + 2, area / _AREA_PER_BRICK)


@kernel
def _draw_edges(slab: Slab, chosen: Indices, points: Vectors, corners: Indices, roles: Roles) -> None:
    for i in chosen:
        for start, end in _EDGES:
            put_line(slab, row(points, corners[i, start]), row(points, corners[i, end]), roles[i], True)


@kernel
def _draw_faces(slab: Slab, chosen: Indices, points: Vectors, corners: Indices, roles: Roles) -> None:
    for i in chosen:
        for half in range(1, 3):
            a, b, c = row(points, corners[i, 0]), row(points, corners[i, half]), row(points, corners[i, half + 1])
            for turns in range(3):  # from one side alone, a crease could leave a pinhole
                _draw_triangle(slab, a, b, c, turns, roles[i])
                a, b, c = (a[1], a[2], a[0]), (b[1], b[2], b[0]), (c[1], c[2], c[0])


@kernel
def _draw_triangle(slab: Slab, a: Vec3, b: Vec3, c: Vec3, turns: int, role: int) -> None:
    """Fill the cells where it crosses the columns along its last axis. Its axes were rolled `turns` times."""
    normal = crossed(minus(b, a), minus(c, a))
    if abs(normal[2]) < 1e-9:
        return
    (ab_u, ab_v, ab_w), (ac_u, ac_v, ac_w) = minus(b, a), minus(c, a)
    # Along the axis that it faces most, fill all that its plane cuts, so that the cells are joined by faces.
    faces_it = abs(normal[2]) >= max(abs(normal[0]), abs(normal[1]))
    spread = faces_it * (abs(normal[0]) + abs(normal[1])) / (2 * abs(normal[2]))
    lowest, highest = min(a[2], b[2], c[2]) - 0.5, max(a[2], b[2], c[2]) + 0.5
    for u in range(math.ceil(min(a[0], b[0], c[0]) - 0.5), math.floor(max(a[0], b[0], c[0]) + 0.5)):
        for v in range(math.ceil(min(a[1], b[1], c[1]) - 0.5), math.floor(max(a[1], b[1], c[1]) + 0.5)):
            du, dv = u + 0.5 - a[0], v + 0.5 - a[1]
            to_b, to_c = (du * ac_v - dv * ac_u) / normal[2], (dv * ab_u - du * ab_v) / normal[2]
            if min(to_b, to_c, 1 - to_b - to_c) < -1e-9:
                continue
            middle = a[2] + to_b * ab_w + to_c * ac_w
            for w in range(math.floor(max(middle - spread, lowest)), math.floor(min(middle + spread, highest)) + 1):
                x, y, z = (u, v, w) if turns == 0 else (w, u, v) if turns == 1 else (v, w, u)
                if holds(slab, x, y, z):
                    put(slab, x, y, z, role, True)
