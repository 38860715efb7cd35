"""Many copies of a few flower heads, each only some voxels wide."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from voxolith_engine.kernels import kernel

from .._bricks._writer import SparseWriter
from .._checks import MAX_FLOAT_CELLS, check_array, check_count, check_number, check_vectors, check_whole, check_wholes
from .._grids._scan import Indices
from .._maths._math import GOLDEN_ANGLE, TAU, mix
from .._maths._vectors import Floats, Roles, Vectors, direction, dot, length, normalize
from .._skeletons._skeleton import Skeleton
from ._head_form import HeadForm
from ._heads import Head, HeadRoles
from ._part import Grid, Part
from ._plant import FIRST_FINE
from ._shoots import Dots, Ribbons, Stalks

_PETAL_REACH = 0.55  # voxels: a cell this near to a petal is filled
_REACH_BY_SIZE, _LEAST_REACH = 0.25, 0.3  # but a small head reaches only this share of its size; voxels
_BYTES_PER_STROKE = 300
# An upright head's x, y and z axes, and which of them tip with it.
_AXIS_HEADINGS, _AXIS_TILTS = TAU / 4 * np.array([[0, 0, 1], [1, 0, 1]])
_AXIS_TIPS = np.array([1.0, 1.0, 0.0])
_OPEN = HeadForm(whorls=1, petal_length=0.36, petal_tip="round", eye=0.14)
_SMALLEST_ROUND = 2.5  # voxels of radius: a smaller open flower is a cross, or it would be a square
_OPEN_TILT = 0.4  # radians, by which open flowers turn each its own way at the fine scales

Kinds = tuple[tuple[Head, float], ...]
_Columns = tuple[Any, ...]  # numba takes a plain tuple several times faster than a named one


class _Strokes(NamedTuple):
    """Tapering segments, one to a row."""

    ends: Vectors
    """`[strokes, 2, 3]`."""
    radii: Floats
    across: Vectors
    """The way in which a flat one is wide, or zero for a round one."""
    roles: Indices


def small_heads(kinds: Kinds, which: ArrayLike, stalks: Vectors, heading: Floats, tilt: Floats, k: float) -> list[Part]:
    """Set a head on each stalk, for `k` voxels to a design unit. A long one follows the curve of its stalk's end.

    Args:
        kinds: Upright heads, sized in design units, each with a factor on its width.
        which: The kind that each stalk bears.
        stalks: Paths `[stalks, nodes, 3]`, each with its nodes evenly spaced.
        heading: Which way each head leans, in radians.
        tilt: How far from upright. In a dense grid, a flower keeps its symmetry if it faces along an axis.
        k: Under `FIRST_FINE`, heads are single voxels round the middles of their stalks' voxels.
    """
    which, is_fine = check_wholes("which", which, (len(stalks),), 0, len(kinds) - 1, np.int64), k >= FIRST_FINE
    paths = check_array("stalks", stalks, (len(which), max(np.shape(stalks)[1], 2), 3))
    table, firsts = _table(kinds, min(check_number("k", k, 1e-6), FIRST_FINE))
    count = int((firsts[which + 1] - firsts[which]).sum())
    check_count("parts of flower heads", count, MAX_FLOAT_CELLS, _BYTES_PER_STROKE * (1 + is_fine))
    axes = direction(heading[:, None] + _AXIS_HEADINGS, tilt[:, None] * _AXIS_TIPS + _AXIS_TILTS)
    stems = which, paths, check_array("heading and tilt", axes, (len(which), 3, 3))
    ends, radii, across, roles = placed = (*(np.empty((count, *column.shape[1:]), column.dtype) for column in table),)
    are_long = np.array([head.form.is_long for head, _ in kinds])
    _place(tuple(table), firsts, are_long, stems, 0.0 if is_fine else float(k), placed)
    if not is_fine:
        return [Dots(ends[:, 0], roles)]
    is_flat, is_stem = dot(across, across) > 0, roles == kinds[0][0].roles.stem
    # Stems go last, or a floret, which may be loose, would cut them.
    flat, rest = np.flatnonzero(is_flat), np.append(np.flatnonzero(~is_flat & ~is_stem), np.flatnonzero(is_stem))
    petals, florets = (Skeleton.of_paths(ends.take(rows, 0), radii.take(rows, 0)) for rows in (flat, rest))
    return [Ribbons(petals, roles[flat], across[flat]), Stalks(florets, roles[rest])]


@dataclass(frozen=True, eq=False)
class Flowers(Part):
    """Open flowers at `points`, each with `petals` of `role` round a `centre`."""

    points: ArrayLike
    role: int
    centre: int
    petals: int = 5
    radius: float = 1.45
    """In design units."""

    def corners(self) -> Vectors:
        """Give points whose box holds the flowers."""
        points = check_vectors("points", self.points)
        return np.vstack((points - self.radius, points + self.radius))

    def fill(self, grid: Grid) -> None:
        """Draw them facing straight up."""
        for part in self._parts(grid.k, 0):
            part.fill(grid)

    def draw_fine(self, writer: SparseWriter, k: float, native: Grid) -> None:
        """Draw them into bricks."""
        for part in self._parts(k, _OPEN_TILT):
            part.draw_fine(writer, k, native)

    def _parts(self, k: float, tilt: float) -> list[Part]:
        points, petals = check_vectors("points", self.points), check_whole("petals", self.petals, 1, 100)
        is_small = k < FIRST_FINE and check_number("radius", self.radius) * k < _SMALLEST_ROUND
        form = (
            replace(_OPEN, petals=4, petal_width=0.2)
            if is_small
            else replace(_OPEN, petals=petals, petal_width=2 / petals)
        )
        roles = HeadRoles(0, *[self.role] * 4, *[self.centre] * 4)
        head, turns = Head(form, roles, 2 * check_number("radius", self.radius, 0.01, 100)), np.arange(len(points))
        stalks = np.stack((points, points), axis=1)
        return small_heads(((head, 1),), 0, stalks, turns * (GOLDEN_ANGLE if tilt else 0), np.full(len(turns), tilt), k)


@kernel
def _place(table: _Columns, firsts: Indices, are_long: Indices, stalks: _Columns, k: float, out: _Columns) -> None:
    """Copy each head's strokes to its stalk. Unless `k` is 0, they hang from the middle of the stalk's voxels."""
    (ends, radii, across, roles), (new_ends, new_radii, new_across, new_roles) = table, out
    (which, paths, axes), row = stalks, 0
    steps = paths.shape[1] - 1
    for stalk in range(len(which)):
        own, is_long, stride = axes[stalk], are_long[which[stalk]], 1e-30
        for axis in range(3):
            step = paths[stalk, 1, axis] - paths[stalk, 0, axis]
            stride += step * step
        for stroke in range(firsts[which[stalk]], firsts[which[stalk] + 1]):
            for end in range(2):
                x, y, z = ends[stroke, end, 0], ends[stroke, end, 1], ends[stroke, end, 2]
                place = max(steps + is_long * min(y, 0.0) / math.sqrt(stride), 0.0)  # y is a distance back along it
                node, y = min(int(place), steps - 1), y * (not is_long)
                for axis in range(3):
                    before = paths[stalk, node, axis]
                    at = before + (paths[stalk, node + 1, axis] - before) * (place - node)
                    at = (math.floor(at * k) + 0.5) / k if k else at
                    new_ends[row, end, axis] = at + x * own[0, axis] + y * own[1, axis] + z * own[2, axis]
                new_radii[row, end] = radii[stroke, end]
            for axis in range(3):
                new_across[row, axis] = across[stroke, 0] * own[0, axis] + across[stroke, 2] * own[2, axis]
            new_roles[row] = roles[stroke]
            row += 1


@lru_cache(maxsize=16)
def _table(kinds: Kinds, k: float) -> tuple[_Strokes, Indices]:
    """Give the strokes of one kind after another, and where each kind's start and the last one's end."""
    tables = [_strokes(*kind) for kind in kinds]
    if k < FIRST_FINE:
        tables = [_as_voxels(strokes, head, k) for strokes, (head, _) in zip(tables, kinds, strict=True)]
    firsts = np.cumsum([0, *(len(table.roles) for table in tables)], dtype=np.int64)
    return _Strokes(*map(np.concatenate, zip(*tables, strict=True))), firsts


def _strokes(head: Head, girth: float) -> _Strokes:
    """Take each petal as a flat strip. A long head ends at the origin."""
    sketch, pieces = head.sketch(None), list[tuple[Vectors, Floats, Vectors, Roles]]()
    for points, tones in sketch.sheets:
        width, middle = points[:, :, -1] - points[:, :, 0], points.shape[2] // 2
        pieces.append((points[:, :, middle], length(width) / 2, normalize(width[:, 1:]), tones[..., middle - 1]))
    pieces += [(paths, radii, 0 * paths[:, 1:], roles) for paths, radii, roles in sketch.stalks]
    ends, radii, across, roles = map(np.concatenate, zip(*(_segments(*piece) for piece in pieces), strict=True))
    ends[..., 1] -= head.form.is_long * head.form.spike * head.size
    return _Strokes(ends * (girth, 1, girth), radii * girth, across, roles)


def _segments(paths: Vectors, radii: Floats, across: Vectors, roles: Roles) -> _Strokes:
    ends, radii = (np.stack((nodes[:, :-1], nodes[:, 1:]), axis=2) for nodes in (paths, radii))
    return _Strokes(ends.reshape(-1, 2, 3), radii.reshape(-1, 2), across.reshape(-1, 3), roles.ravel().astype(np.int64))


def _as_voxels(strokes: _Strokes, head: Head, k: float) -> _Strokes:
    """Give a dot for each cell that is near a head. Lines would step unevenly, and spoil its symmetry."""
    reach = min(_PETAL_REACH / k, max(_REACH_BY_SIZE * head.size, _LEAST_REACH / k))
    radii = (strokes.radii + reach)[..., None]
    lows = np.floor((strokes.ends - radii).min(axis=1) * k).astype(np.int64)
    highs = np.ceil((strokes.ends + radii).max(axis=1) * k).astype(np.int64) + 1
    corner = lows.min(axis=0)
    check_count("cells round a flower head", np.prod(highs - lows, axis=1).max(), MAX_FLOAT_CELLS, _BYTES_PER_STROKE)
    grid = np.zeros(highs.max(axis=0) - corner, np.uint8)
    for (start, end), (first, last), across, role, low, high in zip(*strokes, lows, highs, strict=True):
        cells = np.indices((high - low).tolist()).reshape(3, -1).T + low
        t = np.clip(dot(cells / k - start, end - start) / (dot(end - start, end - start) + 1e-12), 0, 1)
        away, radius = cells / k - mix(start, end, t[:, None]), mix(first, last, t)
        if across.any():
            away, radius = away - across * np.clip(dot(away, across), -radius, radius)[:, None], 0 * radius
        grid[tuple((cells[length(away) < np.maximum(radius, reach)] - corner).T)] = role
    cells, roles = (np.argwhere(grid) + corner) / k, grid[grid > 0].astype(np.int64)
    if not cells[:, ::2].any():  # with no room for petals, their colour matters more than the eye's
        roles[:] = head.roles.mid
    return _Strokes(cells[:, None].repeat(2, 1), np.zeros((len(cells), 2)), 0 * cells, roles)
