"""A woody plant's leaves or needles, in clumps on its twigs."""

import math

import numpy as np

from voxolith_engine import Rng, VoxolithError

from .._bricks._writer import SparseWriter
from .._checks import FARTHEST, check_array, check_number
from .._grids._connect import Pieces
from .._grids._scan import Mask
from .._grids._volume import Volume
from .._maths._math import mix
from .._maths._vectors import Vectors
from .._refine._rules import Leaves
from .._skeletons._skeleton import Skeleton
from ._bark_paint import BarkPattern
from ._boughs import CrownPlan, plan_crown
from ._clumps import Clumps, check_clumps
from ._clusters import place_clusters
from ._foliage import Foliage, LeafRoles
from ._leafage import Leafage, shade_leaves, spray_marks
from ._part import Grid, Part
from ._strokes import OPEN_UNDER, draw_cover, draw_strokes

_FACES = np.vstack((np.eye(3), -np.eye(3)))
_SMALLEST_CLUMP = 0.8  # voxels of radius: about the least that always holds a voxel's centre
# Voxels to a design unit.
_BLOCKY = 0.35  # under this a twig is as thick as a leaf clump, and must not show
_TIERS_MERGE = 0.25  # under this a conifer's own tiers run together
_TIER_SPACING, _NARROWEST = 15, 0.5  # in design units, and of a tier's width
_TIER_FILL = (6, 2)  # design units more of radius for the lowest clumps and the highest, so that a tier is one plate


class Crown(Part):
    """Clumps of foliage with their sprays, which turn into single leaves or sprigs at the fine scales.

    Args:
        skeleton: The stems that bear it, or a plan with clumps of your own.
        roles: The generator's roles for leaves.
        foliage: Where the clumps sit, and how large, full and fresh they are.
        leaves: The shape of a single leaf.
        rng: For the sizes of the clumps.
        height: How high it reaches. It is clipped there.
        sides: If given, it is also clipped this far from the origin along x and z, as a hedge is.
        length: If given, the whole plant is cut to this length along x, with full faces that join end to end.
    """

    def __init__(
        self,
        skeleton: Skeleton | CrownPlan,
        roles: LeafRoles,
        foliage: Foliage,
        leaves: Leaves,
        rng: Rng,
        *,
        height: float,
        sides: tuple[float, float] | None = None,
        length: float | None = None,
    ) -> None:
        self._roles, self._foliage, self._leaves = roles, foliage, leaves
        self._length = length and check_number("length", length, 1)
        side_x, side_z = check_array("sides", FARTHEST / 4 if sides is None else sides, (2,), 0)
        self._reach = np.array([side_x, check_number("height", height, 1), side_z])
        plan = _checked(skeleton) if isinstance(skeleton, CrownPlan) else plan_crown(skeleton, foliage, height, rng)
        self._clumps, self._threads, self._sprays = plan

    def corners(self) -> Vectors:
        """Give the corners of every clump."""
        corners = np.vstack((self._clumps.corners(), self._threads.end, self._sprays.corners()))
        return np.clip(corners, -self._reach, self._reach)

    def fill(self, grid: Grid) -> None:
        """Draw the clumps around the wood, and shade them."""
        clumps, rng, volume, dark = self._placed(grid), grid.rng.branch("leaves"), grid.volume, self._roles.dark
        ragged = max(self._foliage.ragged * min(grid.k, 1), 0.01)  # a coarse clump has no room for a frayed edge
        grid.place(self._threads).draw(volume, dark, overwrite=False, owner=grid.owner)
        bounds = self._bounds(grid)
        if has_sprays := bool(len(self._sprays.clump)) and not self._is_tiered(grid):
            draw = draw_cover if grid.k < _BLOCKY else draw_strokes
            marks = spray_marks(self._sprays, len(clumps.depths))
            draw(volume, self._sprays, grid.k, grid.origin, dark, bounds, grid.owner, marks)
        place_clusters(volume, clumps.centres, clumps.radii, dark, rng, ragged=ragged, bounds=bounds, owner=grid.owner)
        if self._length:
            _cut_to_length(volume, self._length * grid.k)
        if grid.k < 1 and grid.wood is not None and grid.bark is not None:
            _rejoin(volume, grid.wood, self._is_limb(grid.wood, grid.k), grid.bark, self._roles.mid)
        if self._foliage.clearance:
            _clear_below(volume, math.ceil(self._foliage.clearance * grid.k), (dark, self._roles.mid))
        grid.leafage = shade_leaves(volume, grid.owner, clumps, self._roles, self._foliage, rng, has_sprays)
        if grid.k < _BLOCKY and grid.bark is not None and len(grid.leafage.voxels):
            _cover_outer_wood(volume, grid.leafage, grid.bark.living_roles, self._roles.light, bounds[1][1])
        grid.leaves |= self._roles.rules(self._leaves)
        grid.blades.clear()
        grid.threads, grid.stats["clumps"] = len(self._threads), len(clumps.centres)

    def draw_fine(self, writer: SparseWriter, k: float, native: Grid) -> None:
        """Leave it to the plant, which turns each native voxel of foliage into single leaves."""

    def _is_limb(self, wood: Skeleton, k: float) -> Mask:
        """Mark what shows as wood between the masses of a blocky crown, however thin it is."""
        bare_levels = max(self._foliage.first_level - 1, min(self._foliage.first_level, 2) * (k < OPEN_UNDER))
        return wood.level < bare_levels * (k < _BLOCKY)

    def _is_tiered(self, grid: Grid) -> bool:
        return self._foliage.spire and grid.k < _TIERS_MERGE

    def _placed(self, grid: Grid) -> Clumps:
        centres, radii = self._clumps.centres * grid.k, self._clumps.radii * grid.k
        if self._is_tiered(grid) or not self._foliage.spray.ribs:
            radii = np.maximum(radii, _SMALLEST_CLUMP)
        if self._is_tiered(grid):  # stacked cones stand for them
            layer, period = np.floor(centres[:, 1]), max(round(_TIER_SPACING * grid.k), 2)
            centres *= mix(1, _NARROWEST, (layer - 1) % period / (period - 1))[:, None]
            centres[:, 1], radii[:, 1] = layer + 0.5, 0.5
            radii[:, ::2] += grid.k * mix(*_TIER_FILL, self._clumps.centres[:, 1:2] / self._reach[1])
        return Clumps(centres + grid.origin, radii, self._clumps.depths)

    def _bounds(self, grid: Grid) -> tuple[Vectors, Vectors]:
        reach = np.maximum(np.floor(self._reach * grid.k + 0.5), 1)
        return grid.origin - reach, grid.origin + reach


def _checked(plan: CrownPlan) -> CrownPlan:
    clumps = check_clumps(plan.clumps)
    if len(plan.threads) > len(clumps.centres):
        raise VoxolithError("A crown's plan has more threads than clumps. Each thread needs a clump for its shade.")
    if plan.sprays.clump.max(initial=-1) >= len(clumps.centres):
        raise VoxolithError("A crown's plan has a spray of a clump that is not in it.")
    return plan._replace(clumps=clumps)


def _cut_to_length(volume: Volume, length: float) -> None:
    layers = max(round(length), 1)
    first = -(layers // 2) - volume.corner[0]
    volume.data[: max(first, 0)] = volume.data[first + layers :] = 0


def _clear_below(volume: Volume, height: int, roles: tuple[int, ...]) -> None:
    low = volume.data[:, : height - volume.corner[1]]
    low[np.isin(low, roles)] = 0


def _rejoin(volume: Volume, wood: Skeleton, is_limb: Mask, bark: BarkPattern, leaf: int) -> None:
    """Where a clump floats because its wood was too thin to draw, draw that: limbs in wood, and twigs in leaves."""
    pieces, floating = Pieces(volume.data), Volume(volume.size, volume.corner)
    floating.data[pieces.cells(~pieces.reaching_below(1))] = 1
    bears = wood.bearing(floating.get(wood.end) != 0)
    wood.take(bears).thickened(0).draw(volume, np.where(is_limb[bears], bark.twig_role, leaf), overwrite=False)
    if is_limb[bears].any():  # a block of wood alone among leaves does not read as a limb
        cells = np.argwhere(volume.data == bark.twig_role) + volume.corner + 0.5
        beside = volume.get((cells[:, None] + _FACES).reshape(-1, 3)).reshape(-1, len(_FACES))
        volume.set(cells[~np.isin(beside, bark.roles).any(axis=1)], leaf)


def _cover_outer_wood(volume: Volume, leafage: Leafage, wood: tuple[int, ...], role: int, top: float) -> None:
    """Lay leaves on the living wood that sees the sky from the upper half of the crown, or at its top replace it."""
    skin, heights = volume.surface(), leafage.voxels.point.y
    is_high = skin.point.y >= (heights.min() + heights.max()) / 2
    bare = skin.point.take(volume.is_under_sky(skin) & is_high & np.isin(skin.role, wood)).stacked()
    bare[:, 1] += bare[:, 1] + 1 < top
    volume.set(bare, role)
