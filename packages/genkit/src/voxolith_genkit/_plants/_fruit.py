"""What a crown bears: blossom, berries and cones. Each goes after the `Crown` in a plant's parts."""

from dataclasses import dataclass

import numpy as np

from voxolith_engine import Rng, VoxolithError

from .._bricks._writer import SparseWriter
from .._checks import check_array
from .._grids._scan import Mask
from .._maths._noise import Noise
from .._maths._vectors import Points, Vectors, vector
from .._skeletons._limbs import draw_limbs
from .._skeletons._skeleton import Skeleton
from ._canopy import Hull
from ._flowers import draw_berries, draw_flowers
from ._foliage import Leafage, dot_clumps
from ._plant import DrawFiner, Grid, Part

_BLOSSOM_TILT = 1.3  # radians from straight up
_BLOSSOM_SCATTER = 0.3  # design units
_PATCH_FREQUENCY, _SECOND_BELOW = 0.5, 0.4  # per voxel, and of that noise
_SPIKE_FOOT = -0.7  # from -1 at the bottom of its tuft to 1 at the top
_TRUSS_UNDERSIDE = 0.1  # likewise
_UNRIPE_EVERY = 4  # clumps
_CONE_ZONE = (0.68, 0.95)  # of the crown's top
_CONE_DEPTH = 6.0  # design units: how far inside the crown a cone may hang
_CONE_NODES, _CONE_GIRTHS = np.array([0, 0.3, 0.65, 1]), np.array([0.42, 1, 0.92, 0.35])
_FINE_CONE = 0.8  # of the radius


@dataclass(frozen=True)
class Blossom(Part):
    """Flowers of `role` round a `centre`, over `cover` of the leaves on `share` of the clumps."""

    role: int
    centre: int
    share: float
    cover: float = 0.5
    radius: float = 0.6
    """Of one flower, in design units."""
    second: int = 0
    """A role that about a third of them take instead."""
    spikes: bool = False
    """Whether only the strands and shoots flower, as heather's do."""
    clumps: Mask | None = None
    """If given, just these clumps flower, all over. Their undersides take the second role."""

    def fill(self, grid: Grid) -> DrawFiner:
        """Turn some leaves to flowers."""
        leafage = leafage_of(grid, self.clumps)
        if self.spikes:
            leafage = leafage.take((leafage.clump < grid.threads) & (leafage.lift > _SPIKE_FOOT))
        if self.clumps is None:
            points = dot_clumps(grid.volume, leafage, self.role, self.share, self.cover, grid.rng.branch("blossom"))
            is_second = _in_patches(points, grid.rng)
        else:
            points, is_second = leafage.voxels.point.stacked(), leafage.lift < _TRUSS_UNDERSIDE
        grid.stats["blossom"], rng = len(points), grid.rng
        kinds = _in_two_roles(grid, points, self.role, self.second, is_second)
        look = {"radius": self.radius, "tilt": _BLOSSOM_TILT, "scatter": _BLOSSOM_SCATTER}

        def draw_finer(writer: SparseWriter, k: float) -> None:
            for role, own in kinds.items():
                draw_flowers(writer, own, k, role, rng.branch("petals"), centre=self.centre, petals=5, **look)

        return draw_finer


@dataclass(frozen=True)
class Berries(Part):
    """Round fruit of `role`, over `cover` of the leaves on `share` of the clumps."""

    role: int
    share: float
    cover: float = 0.16
    radius: float = 0.55
    """Of one berry, in design units."""
    second: int = 0
    """A role that about a third of them take instead, such as unripe ones."""
    clumps: Mask | None = None
    """If given, just these clumps are fruit, each all in one role."""

    def fill(self, grid: Grid) -> DrawFiner:
        """Turn some leaves to fruit."""
        leafage = leafage_of(grid, self.clumps)
        if self.clumps is None:
            points = dot_clumps(grid.volume, leafage, self.role, self.share, self.cover, grid.rng.branch("berries"))
            is_second = _in_patches(points, grid.rng)
        else:
            points, is_second = leafage.voxels.point.stacked(), leafage.clump % _UNRIPE_EVERY == 1
        grid.stats["berries"], rng = len(points), grid.rng
        kinds = _in_two_roles(grid, points, self.role, self.second, is_second)

        def draw_finer(writer: SparseWriter, k: float) -> None:
            for role, own in kinds.items():
                draw_berries(writer, own, k, role, rng.branch("fruit"), radius=self.radius)

        return draw_finer


@dataclass(frozen=True)
class Cones(Part):
    """`count` cones of `role`, which hang under the outer clumps near the top. Sizes are in design units."""

    role: int
    count: int
    length: float
    radius: float

    def fill(self, grid: Grid) -> DrawFiner:
        """Hang the cones, unless they are thinner than a voxel."""
        tops = _cone_sites(leafage_of(grid), self.count * (grid.k >= 1), grid.rng.branch("cones"))
        paths = tops[:, None] - vector(0, _CONE_NODES * self.length * grid.k, 0)
        cones = Skeleton.of_paths(paths, _CONE_GIRTHS * self.radius * grid.k)
        cones.draw(grid.volume, self.role, overwrite=False)
        grid.stats["cones"] = len(tops)
        return lambda writer, k: draw_limbs(writer, cones.thickened(_FINE_CONE), k, self.role, overwrite=False)


def leafage_of(grid: Grid, clumps: Mask | None = None) -> Leafage:
    """Give the crown's leaves that show, or only those of the marked clumps."""
    if grid.leafage is None:
        raise VoxolithError("Blossom, berries, cones and tints need a Crown before them in the plant's parts.")
    if clumps is None:
        return grid.leafage
    is_marked = check_array("clumps", clumps, (grid.stats["clumps"],)) != 0
    return grid.leafage.take(is_marked.take(grid.leafage.clump))


def _in_patches(points: Vectors, rng: Rng) -> Mask:
    """Mark about a third of the points."""
    if not len(points):
        return np.empty(0, bool)
    return Noise(rng.branch("second").bits()).value(Points(*points.T), _PATCH_FREQUENCY) < _SECOND_BELOW


def _in_two_roles(grid: Grid, points: Vectors, role: int, second: int, is_second: Mask) -> dict[int, Vectors]:
    """Paint the dots, the marked ones in the second role if there is one, and give the dots of each role."""
    if not len(points):
        return {}
    kinds = {role: points[~is_second], second: points[is_second]} if second else {role: points}
    for own_role, own in kinds.items():
        grid.volume.set(own, own_role)
    return kinds


def _cone_sites(leafage: Leafage, count: int, rng: Rng) -> Vectors:
    points = leafage.voxels.point
    if not (count and len(points.y)):
        return np.empty((0, 3))
    rise = points.y / points.y.max()
    high = points.take((rise > _CONE_ZONE[0]) & (rise < _CONE_ZONE[1]) & (leafage.lift < 0))
    if not len(high.y):
        return np.empty((0, 3))
    order = np.argsort(Hull(high).depth(high) + _CONE_DEPTH * rng.random(len(high.x)), kind="stable")
    return high.take(order[:count]).stacked()
