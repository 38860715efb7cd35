"""Convex hulls that are given only so many triangles. Points are whole numbers, so every test of a side is exact."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Hull:
    """A convex solid."""

    corners: NDArray[np.float32]
    """In metres from the anchor."""
    triangles: NDArray[np.intp]
    """Counter-clockwise from outside."""


class GrowingHull:
    """A tetrahedron among some points, which takes in the farthest of the others one at a time."""

    def __init__(self, points: Points) -> None:
        self._outside = np.unique(points, axis=0)
        self._corners = _first_corners(self._outside)
        self._triangles = np.array([[0, 2, 1], [0, 1, 3], [1, 2, 3], [2, 0, 3]])
        self._find_farthest()

    def count_triangles(self) -> int:
        """Count its triangles."""
        return len(self._triangles)

    def grow(self) -> None:
        """Take in the farthest point, which adds two triangles at most."""
        lit = {edge for a, b, c in self._triangles[self._sees].tolist() for edge in ((a, b), (b, c), (c, a))}
        cone = [(a, b, len(self._corners)) for a, b in sorted(lit) if (b, a) not in lit]
        self._corners = np.concatenate([self._corners, [self._farthest]])
        self._triangles = np.concatenate([self._triangles[~self._sees], cone])
        self._find_farthest()

    def finished(self, origin: Sequence[float], per_metre: float) -> Hull:
        """Give it in metres from `origin`."""
        used, triangles = np.unique(self._triangles, return_inverse=True)
        return Hull(((self._corners[used] - origin) / per_metre).astype("<f4"), triangles.reshape(-1, 3))

    def holds(self, points: NDArray[np.floating]) -> NDArray[np.bool_]:
        """Tell which points lie inside it."""
        inside = np.ones(len(points), np.bool_)
        for normal, offset in zip(*self._planes(), strict=True):
            inside &= points @ normal < offset
        return inside

    def _planes(self) -> tuple[Points, Points]:
        a, b, c = self._corners[self._triangles.T]
        normals = np.cross(b - a, c - a)
        return normals, (normals * a).sum(axis=1)

    def _find_farthest(self) -> None:
        normals, offsets = self._planes()
        heights = self._outside @ normals.T - offsets
        distances = (heights / np.sqrt(np.square(normals, dtype=float).sum(axis=1))).max(axis=1)
        self.error = float(distances.max(initial=0))
        """How far the farthest point lies outside it."""
        if self.error:
            self._farthest, self._sees = self._outside[distances.argmax()], heights[distances.argmax()] > 0
        self._outside = self._outside[distances > 0]


def grow_together(hulls: Sequence[GrowingHull], most_triangles: int, tolerance: float) -> None:
    """Spend triangles on whichever hull lacks most, until none leaves a point more than `tolerance` outside."""
    while sum(hull.count_triangles() for hull in hulls) + 2 <= most_triangles:
        worst = max(hulls, key=lambda hull: hull.error)
        if worst.error <= tolerance:
            break
        worst.grow()


def _first_corners(points: Points) -> Points:
    """Choose four points that lie far apart, the last above the counter-clockwise triangle of the others."""
    offsets = (points - points[0]).astype(float)
    second = int(np.square(offsets).sum(axis=1).argmax())
    normals = np.cross(offsets[second], offsets)
    third = int(np.square(normals).sum(axis=1).argmax())
    heights = (offsets * normals[third]).sum(axis=1)
    fourth = int(np.abs(heights).argmax())
    return points[[0, second, third, fourth] if heights[fourth] > 0 else [0, third, second, fourth]]
