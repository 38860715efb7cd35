"""Curved sheets in many colours: broad leaves, and the patterned skins of stems and fruit."""

import numpy as np
from numpy.typing import ArrayLike

from voxolith_engine import NATIVE_SCALE, Role, VoxolithError

from .._bricks._quads import draw_quads
from .._bricks._writer import SparseWriter
from .._checks import check_array, check_whole, check_wholes, shape_of
from .._grids._connect import Pieces
from .._maths._math import TAU, cos, mix, sin
from .._maths._vectors import Floats, Roles, Vectors, cross, dot, normalize, perpendicular
from ._part import Grid, Part

_MOST_ROLES = 255
_ANY_ROLES = tuple(Role(str(number), "", (0, 0, 0)) for number in range(_MOST_ROLES))  # a grid holds only numbers


class Sheets(Part):
    """Surfaces one voxel thick at every scale, which hold together by faces however narrow they are.

    Args:
        points: `[sheets, rows, columns, 3]`, in design units. Each four neighbours bound a patch.
        roles: Fits `[sheets, rows - 1, columns - 1]`: a role for each patch, or 0 to leave it out.
        inside: A role that fills what is then enclosed, in a dense grid. At the fine scales it stays hollow.
    """

    def __init__(self, points: ArrayLike, roles: ArrayLike, *, inside: int = 0) -> None:
        shape = shape_of("points", points)
        if len(shape) != 4 or min(shape[1:3]) < 2 or shape[3] != 3:
            raise VoxolithError(f"Sheets must be an array [sheets, rows, columns, 3], at least 2 by 2, not {shape}.")
        self._points = check_array("points", points, shape)
        self._roles = check_wholes("roles", roles, (shape[0], shape[1] - 1, shape[2] - 1), 0, _MOST_ROLES, np.uint8)
        self._inside = check_whole("inside", inside, 0, _MOST_ROLES)

    def corners(self) -> Vectors:
        """Give the corners of the sheets' box."""
        axes = np.ascontiguousarray(self._points.reshape(-1, 3).T)
        return np.array([axes.min(axis=1), axes.max(axis=1)]) if axes.size else np.empty((0, 3))

    def fill(self, grid: Grid) -> None:
        """Draw them through bricks, so that the cost follows their area."""
        volume = grid.volume
        if len(self._points):
            x, y, z = (grid.origin - volume.corner).tolist()
            writer = SparseWriter(volume.size, _ANY_ROLES, (x, y, z), NATIVE_SCALE)
            self.draw_fine(writer, grid.k, grid)
            cells, roles = writer.finish().voxels()
            volume.data[tuple(cells.T)] = roles
            if self._inside:
                _fill_enclosed(volume.data, self._inside)

    def draw_fine(self, writer: SparseWriter, k: float, native: Grid) -> None:
        """Draw them into bricks."""
        draw_quads(writer, self._points * k + writer.anchor, self._roles)


def _fill_enclosed(data: Roles, role: int) -> None:
    """Fill by a mask: a list of the cells of a stout cactus would take fifty times its voxels' memory."""
    air = Pieces(np.pad(data == 0, 1, constant_values=True))
    data[air.mask(~air.reaching_below(1))[1:-1, 1:-1, 1:-1]] = role


def tube_points(paths: ArrayLike, radii: ArrayLike, twist: ArrayLike = 0) -> Vectors:
    """Wrap points for `Sheets` round `paths`, which is `[tubes, rows, 3]`.

    `radii` fits `[tubes, rows, columns]`, and has an entry for each column. The columns go once round at even steps,
    so the last lies on the first. A radius of 0 closes an end. `twist` turns each row, in radians.
    """
    shape, columns = shape_of("paths", paths), shape_of("radii", radii)[-1:]
    if len(shape) != 3 or shape[1] < 2 or shape[2] != 3 or not columns or columns[0] < 2:
        raise VoxolithError(f"Tubes need paths [tubes, rows, 3] and two rows and columns or more, not {shape}.")
    paths, radii = check_array("paths", paths, shape), check_array("radii", radii, (*shape[:2], *columns), 0)
    chord = normalize(paths[:, -1:] - paths[:, :1])
    forward, across = normalize(np.gradient(paths, axis=1) + 1e-9 * chord), perpendicular(chord)
    # The least turn from the chord to each row's direction, so that a bend does not twist the pattern.
    side = normalize(across - (chord + forward) * (dot(across, forward) / (1 + 1e-9 + dot(chord, forward)))[..., None])
    turn = np.arange(columns[0]) * (TAU / (columns[0] - 1)) + check_array("twist", twist, shape[:2])[..., None]
    sideways, upward = (radii * cos(turn))[..., None], (radii * sin(turn))[..., None]
    return paths[:, :, None] + side[:, :, None] * sideways + cross(forward, side)[:, :, None] * upward


def sample_paths(paths: ArrayLike, t: ArrayLike) -> Floats:
    """Read `paths`, `[paths, nodes, values]`, between their nodes. `t` fits `[paths, samples]` and runs from 0 to 1."""
    shape, samples = shape_of("paths", paths), shape_of("t", t)[-1:] or (1,)
    if len(shape) != 3 or shape[1] < 2:
        raise VoxolithError(f"Paths must be an array [paths, nodes, values] with two nodes or more, not {shape}.")
    paths = check_array("paths", paths, shape)
    place = np.clip(check_array("t", t, (shape[0], *samples)), 0, 1) * (shape[1] - 1)
    node, path = np.minimum(place.astype(np.int64), shape[1] - 2), np.arange(shape[0])[:, None]
    return mix(paths[path, node], paths[path, node + 1], (place - node)[..., None])
