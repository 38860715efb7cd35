"""A woody plant's leaves or needles, in clumps on its twigs."""

from collections.abc import Mapping

import numpy as np

from voxolith_engine import Rng

from .._checks import FARTHEST, check_array, check_number
from .._grids._connect import Pieces
from .._grids._volume import Volume
from .._maths._math import smoothstep
from .._maths._vectors import Vectors
from .._refine._rules import Leaves, Rule
from .._skeletons._skeleton import Skeleton
from ._clusters import place_clusters, spots_along
from ._foliage import Clumps, Foliage, LeafRoles, plan_clumps, shade_leaves
from ._plant import Grid, Part

_BARE_BASE = 0.23  # of a leafy stem's length
# Of the plant's height.
_LOWEST_LEADER = 0.6  # a trunk that ends lower ends in a fork, where no leaves grow
_SPIRE_FOOT, _SPIRE_NARROWS_FROM = 0.86, 0.7
_SPIRE_TIP = 0.6  # of a clump's radius
_SMALLEST_CLUMP = 0.8  # voxels of radius: about the least that always holds a voxel's centre


class Crown(Part):
    """Clumps of foliage, which turn into single leaves or sprigs at the fine scales.

    Args:
        skeleton: The stems that bear it.
        roles: The generator's roles for leaves.
        foliage: Where the clumps sit, and how large, full and fresh they are.
        leaves: The shape of a single leaf.
        rng: For the sizes of the clumps.
        height: How high it reaches. It is clipped there.
        sides: If given, it is also clipped this far from the origin along x and z, as a hedge is.
    """

    def __init__(
        self,
        skeleton: Skeleton,
        roles: LeafRoles,
        foliage: Foliage,
        leaves: Leaves,
        rng: Rng,
        *,
        height: float,
        sides: tuple[float, float] | None = None,
    ) -> None:
        self._roles, self._foliage, self._leaves = roles, foliage, leaves
        side_x, side_z = check_array("sides", FARTHEST / 4 if sides is None else sides, (2,), 0)
        self._reach = np.array([side_x, check_number("height", height, 1), side_z])
        self._clumps = _plan(skeleton, foliage, height, rng)

    def corners(self) -> Vectors:
        """Give the corners of every clump."""
        return self._clumps.corners()

    def rules(self) -> Mapping[int, Rule]:
        """Turn each voxel of foliage into single leaves."""
        return self._roles.rules(self._leaves)

    def fill(self, grid: Grid) -> None:
        """Draw the clumps around the wood, and shade them."""
        centres, radii, depths = self._clumps
        clumps = Clumps(centres * grid.k + grid.origin, np.maximum(radii * grid.k, _SMALLEST_CLUMP), depths)
        reach, rng = np.maximum(np.floor(self._reach * grid.k + 0.5), 1), grid.rng.branch("leaves")
        ragged = max(self._foliage.ragged * min(grid.k, 1), 0.01)  # a coarse clump has no room for a frayed edge
        bounds = grid.origin - reach, grid.origin + reach
        place_clusters(
            grid.volume,
            clumps.centres,
            clumps.radii,
            self._roles.dark,
            rng,
            ragged=ragged,
            bounds=bounds,
            owner=grid.owner,
        )
        if grid.k < 1 and grid.wood is not None:
            _rejoin(grid.volume, grid.wood, self._roles.mid)
        grid.leafage = shade_leaves(grid.volume, grid.owner, clumps, self._roles, self._foliage, rng)
        grid.stats["clumps"] = len(centres)


def _plan(skeleton: Skeleton, foliage: Foliage, height: float, rng: Rng) -> Clumps:
    """Put clumps along the leafy stems, and on the tips of the others."""
    spots = spots_along(skeleton, foliage.clump_spacing)
    level, rise = skeleton.level[spots.segment], spots.point[:, 1] / height
    is_leafy = (level >= foliage.first_level) & (spots.t > _BARE_BASE)
    is_tip = (spots.t == 1) & ((level > 0) | (rise > _LOWEST_LEADER) | (skeleton.level.max() == 0))
    is_spire = (level == 0) & (rise > _SPIRE_FOOT) & foliage.spire
    chosen = (is_leafy | is_tip | is_spire) & (foliage.clump_radius > 0)
    narrowing = foliage.spire * (1 - _SPIRE_TIP) * smoothstep(_SPIRE_NARROWS_FROM, 1.0, rise[chosen])
    return plan_clumps(spots.point[chosen], foliage.clump_radius * (1 - narrowing), height, foliage, rng)


def _rejoin(volume: Volume, wood: Skeleton, role: int) -> None:
    """Where a clump floats because its twig was too thin to draw, draw the twig in leaves."""
    pieces, floating = Pieces(volume.data), Volume(volume.size, volume.corner)
    floating.data[pieces.cells(~pieces.reaching_below(1))] = 1
    wood.take(wood.bearing(floating.get(wood.end) != 0)).thickened(0).draw(volume, role, overwrite=False)
