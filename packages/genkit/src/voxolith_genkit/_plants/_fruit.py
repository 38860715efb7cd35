"""What a crown bears: blossom, berries and cones. Each goes after the `Crown` in a plant's parts."""

from dataclasses import dataclass

import numpy as np

from voxolith_engine import Rng, VoxolithError

from .._bricks._writer import SparseWriter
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

    def fill(self, grid: Grid) -> DrawFiner:
        """Turn some leaves to flowers."""
        leafage = _leafage(grid)
        if self.spikes:
            own = (leafage.clump < grid.threads) & (leafage.lift > _SPIKE_FOOT)
            leafage = Leafage(leafage.voxels.take(own), leafage.clump[own], leafage.lift[own])
        points = dot_clumps(grid.volume, leafage, self.role, self.share, self.cover, grid.rng.branch("blossom"))
        grid.stats["blossom"], rng, kinds = len(points), grid.rng, _in_two_roles(grid, points, self.role, self.second)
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

    def fill(self, grid: Grid) -> DrawFiner:
        """Turn some leaves to fruit."""
        points = dot_clumps(grid.volume, _leafage(grid), self.role, self.share, self.cover, grid.rng.branch("berries"))
        grid.stats["berries"], rng, kinds = len(points), grid.rng, _in_two_roles(grid, points, self.role, self.second)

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
        tops = _cone_sites(_leafage(grid), self.count * (grid.k >= 1), grid.rng.branch("cones"))
        paths = tops[:, None] - vector(0, _CONE_NODES * self.length * grid.k, 0)
        cones = Skeleton.of_paths(paths, _CONE_GIRTHS * self.radius * grid.k)
        cones.draw(grid.volume, self.role, overwrite=False)
        grid.stats["cones"] = len(tops)
        return lambda writer, k: draw_limbs(writer, cones.thickened(_FINE_CONE), k, self.role, overwrite=False)


def _leafage(grid: Grid) -> Leafage:
    if grid.leafage is None:
        raise VoxolithError("Blossom, berries and cones need a Crown before them in the plant's parts.")
    return grid.leafage


def _in_two_roles(grid: Grid, points: Vectors, role: int, second: int) -> dict[int, Vectors]:
    """Repaint patches of some dots in a second role, and give the dots of each."""
    if not (second and len(points)):
        return {role: points}
    is_second = Noise(grid.rng.branch("second").bits()).value(Points(*points.T), _PATCH_FREQUENCY) < _SECOND_BELOW
    grid.volume.set(points[is_second], second)
    return {role: points[~is_second], second: points[is_second]}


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
