"""The wood of a tree, a bush or a palm."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from voxolith_engine import Limb, VoxolithError

from .._bricks._writer import SparseWriter
from .._checks import check_array, check_count
from .._grids._scan import Indices, Mask
from .._grids._volume import surface_in_role
from .._maths._noise import Noise
from .._maths._vectors import Points, Roles, Vectors, normalize
from .._skeletons._limbs import LimbCells, draw_limbs, limb_cells
from .._skeletons._skeleton import Skeleton
from ._bark_paint import Bark, BarkPattern
from ._part import Grid, Part
from ._sawn import SawnFace

_MOST_SEGMENTS = 1 << 16  # what an owner array can tell apart
_THINNEST_MAIN_LIMB = 1.5  # design units of radius, at its base
_THICKEST_PLAIN = 2.2  # the same
# Radii in coarse voxels.
_THINNEST_COARSE = 0.27  # drawn a voxel wide, a thinner twig would look like a log
_SWOLLEN = 0.55  # thinner wood is drawn wider than it is
_THINNEST_OF_TWO, _SURELY_TWO = 0.42, 1.15  # a trunk from the first up is drawn two voxels wide, which takes the second


class Wood(Part):
    """A skeleton as solid limbs in bark.

    Args:
        skeleton: The trunk or stems, with all that grows from them.
        bark: How it looks.
        roots: Roots that lie on the ground around it.
        dead: Marks the segments of `skeleton` that have lost their bark.
        sawn: Marks the segments that end in a flat face with growth rings.
    """

    def __init__(
        self,
        skeleton: Skeleton,
        bark: Bark,
        roots: Skeleton | None = None,
        *,
        dead: Mask | bool = False,
        sawn: Mask | bool = False,
    ) -> None:
        if not isinstance(skeleton, Skeleton) or not len(skeleton):
            raise VoxolithError("Wood needs a skeleton with at least one segment.")
        self._skeleton = skeleton if roots is None else Skeleton.join([skeleton, roots])
        self._bark, self._is_root = bark, np.arange(len(self._skeleton)) >= len(skeleton)
        check_count("segments of wood", len(self._skeleton), _MOST_SEGMENTS)
        self._is_dead, self._is_sawn = np.zeros((2, len(self._skeleton)), bool)
        self._is_dead[: len(skeleton)] = check_array("dead", np.multiply(dead, 1), (len(skeleton),))
        self._is_sawn[: len(skeleton)] = check_array("sawn", np.multiply(sawn, 1), (len(skeleton),))

    def corners(self) -> Vectors:
        """Give the corners of the skeleton's box."""
        return self._skeleton.corners()

    def fill(self, grid: Grid) -> None:
        """Draw the limbs in heartwood, and paint bark on whatever shows."""
        pattern = self._pattern(grid)
        grid.wood, grid.bark = grid.place(self._skeleton), pattern
        shown = np.flatnonzero(self._is_thick_enough(grid.k))
        drawn = grid.wood if grid.k >= 1 else self._coarse(grid).take(shown)
        roles = self._first_roles(pattern, grid.k)[shown]
        drawn.draw(grid.volume, roles, overwrite=False, owner=grid.owner)
        for face in self._sawn_faces(grid):
            face.cut(grid.volume, grid.k, grid.origin)
        if not pattern.is_twig.all():
            self._paint(grid, pattern, drawn, shown)

    def _paint(self, grid: Grid, pattern: BarkPattern, drawn: Skeleton, shown: Indices) -> None:
        bark = self._bark
        skin = surface_in_role(grid.volume, bark.roles.heart)
        cells = limb_cells(drawn, skin, grid.owner)
        if grid.k != 1:
            point = Points(*((axis - at) / grid.k for axis, at in zip(cells.point, grid.origin, strict=True)))
            on_limb = Points(*(axis / grid.k for axis in cells.bark))
            cells = LimbCells(point, on_limb, cells.radius / grid.k, shown[cells.segment], cells.depth)
        grid.moss_levels[bark] = pattern.moss_level = pattern.level_for_moss(cells)
        grid.volume.paint(skin, pattern.paint(cells, grid.k, carve=False))

    def draw_fine(self, writer: SparseWriter, k: float, native: Grid) -> None:
        """Draw hollow limbs. Small branches take one flat tone: leaves hide most, and painting is most of the work."""
        pattern = self._pattern(native)
        pattern.moss_level = native.moss_levels.get(self._bark, np.inf)
        skeleton, slim, roles = self._skeleton, self._bark.slim, pattern.flat_roles
        is_plain = (skeleton.level > 1) & (self._base_radii() < _THICKEST_PLAIN) & ~self._is_sawn
        painted = np.flatnonzero(~is_plain)

        def paint(cells: LimbCells) -> np.ndarray:
            return pattern.paint(replace(cells, segment=painted.take(cells.segment)), k, carve=True)

        limbs, open_ends = skeleton.take(~is_plain), self._is_sawn[painted]
        draw_limbs(writer, skeleton.take(is_plain), k, roles[is_plain], slim=slim)
        draw_limbs(writer, limbs, k, roles[painted], paint=paint, slim=slim, open_ends=open_ends)
        for face in self._sawn_faces(native):
            face.draw(writer, k)

    def limbs(self) -> Sequence[Limb]:
        """List the stems that leave the ground, the heavy limbs that grow from those, and the roots."""
        skeleton = self._skeleton
        is_heavy = (skeleton.level == 1) & (self._base_radii() >= _THINNEST_MAIN_LIMB)
        main = np.flatnonzero((skeleton.level == 0) | is_heavy)
        columns = (
            skeleton.start,
            skeleton.end,
            skeleton.start_radius,
            skeleton.end_radius,
            skeleton.level - self._is_root,
        )
        rows = zip(*(column[main].tolist() for column in columns), strict=True)
        return [Limb(tuple(start), tuple(end), *rest) for start, end, *rest in rows]

    def _pattern(self, grid: Grid) -> BarkPattern:
        return BarkPattern(self._bark, self._skeleton, self._is_dead, grid.rng.branch("bark"))

    def _first_roles(self, pattern: BarkPattern, k: float) -> Roles:
        """Give heartwood to what will be painted. What a coarse grid swells is dull, or it would glare."""
        is_swollen = (self._skeleton.start_radius * k < _SWOLLEN * (1 - k)) & ~self._is_dead & ~self._is_root
        dull = np.where(self._skeleton.level > 0, self._bark.roles.twig, self._bark.roles.mid)
        painted = np.where(is_swollen, dull, self._bark.roles.heart)
        return np.where(pattern.is_twig, pattern.flat_roles, painted).astype(np.uint8)

    def _sawn_faces(self, grid: Grid) -> list[SawnFace]:
        if not self._is_sawn.any():
            return []
        sawn, roles, noise = (
            self._skeleton.take(self._is_sawn),
            self._bark.roles,
            Noise(grid.rng.branch("rings").bits()),
        )
        tones = roles.ring or roles.light, roles.ring_dark or roles.mid
        ends = zip(sawn.end, normalize(sawn.end - sawn.start), sawn.end_radius.tolist(), strict=True)
        return [SawnFace(*end, tones, noise) for end in ends]

    def _base_radii(self) -> Vectors:
        is_base = self._skeleton.is_base
        return self._skeleton.start_radius[is_base][np.cumsum(is_base) - 1]

    def _is_thick_enough(self, k: float) -> Mask:
        """Mark what shows on a grid. The limit fades out toward the native one, which has every twig."""
        skeleton = self._skeleton
        if k >= 1:
            return np.ones(len(skeleton), bool)
        thickness = np.sqrt(skeleton.start_radius * self._base_radii()) * np.where(self._is_root, 0.5, 1)
        is_thick = thickness * k >= _THINNEST_COARSE * (1 - k)
        return skeleton.bearing(is_thick | (skeleton.level == 0) & ~self._is_root)

    def _coarse(self, grid: Grid) -> Skeleton:
        """Round a trunk that stands between four cells up to fill them, or it would come and go as it leans."""
        assert grid.wood is not None
        wood, is_trunk = grid.wood, (self._skeleton.level == 0) & ~self._is_root & (not grid.origin.any())
        least = _SURELY_TWO * (is_trunk & (wood.end_radius >= _THINNEST_OF_TWO))
        radii = np.maximum(wood.start_radius, least), np.maximum(wood.end_radius, least)
        return replace(wood, start_radius=radii[0], end_radius=radii[1])
