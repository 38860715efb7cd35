"""What a crown bears: blossom, berries and cones. Each goes after the `Crown` in a plant's parts."""

from dataclasses import dataclass

import numpy as np

from voxolith_engine import Rng, VoxolithError

from .._bricks._writer import SparseWriter
from .._checks import check_array, check_number, check_wholes
from .._grids._primitives import sphere
from .._grids._scan import Mask
from .._grids._volume import Volume, Voxels
from .._maths._cover import cover_threshold
from .._maths._noise import Noise
from .._maths._vectors import Points, Vectors, vector
from .._skeletons._limbs import draw_limbs
from .._skeletons._skeleton import Skeleton
from ._canopy import Hull
from ._flowers import draw_berries, draw_flowers
from ._leafage import Leafage
from ._part import Grid, Part

_BLOSSOM_TILT = 1.3  # radians from straight up
_BLOSSOM_SCATTER = 0.3  # design units
_DOT_FREQUENCY = 0.7  # per voxel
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
    """Whether only the shoots flower, as heather's do."""
    clumps: Mask | None = None
    """If given, just these clumps flower, all over. Their undersides take the second role."""

    def fill(self, grid: Grid) -> None:
        """Turn some leaves to flowers."""
        grid.stats["blossom"] = grid.stats.get("blossom", 0) + _paint(grid, self._dots(grid))

    def draw_fine(self, writer: SparseWriter, k: float, native: Grid) -> None:
        """Open a flower at each native one."""
        look = {"radius": self.radius, "tilt": _BLOSSOM_TILT, "scatter": _BLOSSOM_SCATTER}
        for role, points in self._dots(native).items():
            draw_flowers(writer, points, k, role, native.rng.branch("petals"), centre=self.centre, petals=5, **look)

    def _dots(self, grid: Grid) -> dict[int, Vectors]:
        leafage = leafage_of(grid, self.clumps)
        if self.spikes:
            leafage = leafage.take((leafage.clump < grid.threads) & (leafage.lift > _SPIKE_FOOT))
        if self.clumps is not None:
            return _by_role(self, leafage.voxels.point, leafage.lift < _TRUSS_UNDERSIDE)
        return _scattered(self, leafage, grid.rng, "blossom")


@dataclass(frozen=True)
class Berries(Part):
    """Round fruit of `role`, over `cover` of the leaves on `share` of the clumps."""

    role: int
    share: float
    cover: float = 0.16
    radius: float = 0.55
    """Of one berry, in design units. Over 1 it is a large fruit, and a clump bears just one, on its outside."""
    second: int = 0
    """A role that about a third of them take instead, such as unripe ones."""
    clumps: Mask | None = None
    """If given, just these clumps are fruit, each all in one role."""

    def fill(self, grid: Grid) -> None:
        """Turn some leaves to fruit."""
        dots = self._dots(grid)
        grid.stats["berries"] = _paint(grid, dots)
        if self.radius * grid.k > 1:
            for role, points in dots.items():
                grid.stats["berries"] += sphere(grid.volume, points, self.radius * grid.k, role, overwrite=False)

    def draw_fine(self, writer: SparseWriter, k: float, native: Grid) -> None:
        """Round each native one out."""
        for role, points in self._dots(native).items():
            draw_berries(writer, points, k, role, native.rng.branch("fruit"), radius=self.radius)

    def _dots(self, grid: Grid) -> dict[int, Vectors]:
        leafage = leafage_of(grid, self.clumps)
        if self.clumps is not None:
            return _by_role(self, leafage.voxels.point, leafage.clump % _UNRIPE_EVERY == 1)
        if self.radius > 1:
            points = _outermost(leafage, self.share, self.radius * grid.k, grid.rng.branch("berries"))
            return _by_role(self, points, np.arange(len(points.x)) % _UNRIPE_EVERY == 1)
        return _scattered(self, leafage, grid.rng, "berries")


@dataclass(frozen=True)
class Cones(Part):
    """`count` cones of `role`, which hang under the outer clumps near the top. Sizes are in design units."""

    role: int
    count: int
    length: float
    radius: float

    def fill(self, grid: Grid) -> None:
        """Hang the cones, unless they are thinner than a voxel."""
        cones = self._hung(grid)
        cones.draw(grid.volume, self.role, overwrite=False)
        grid.stats["cones"] = cones.stem_count

    def draw_fine(self, writer: SparseWriter, k: float, native: Grid) -> None:
        """Draw them where the native ones hang."""
        draw_limbs(writer, self._hung(native).thickened(_FINE_CONE), k, self.role, overwrite=False)

    def _hung(self, grid: Grid) -> Skeleton:
        tops = _cone_sites(
            leafage_of(grid), grid.volume, self.role, self.count * (grid.k >= 1), grid.rng.branch("cones")
        )
        paths = tops[:, None] - vector(0, _CONE_NODES * self.length * grid.k, 0)
        return Skeleton.of_paths(paths, _CONE_GIRTHS * self.radius * grid.k)


def leafage_of(grid: Grid, clumps: Mask | None = None) -> Leafage:
    """Give the crown's leaves that show, or only those of the marked clumps."""
    if grid.leafage is None:
        raise VoxolithError("Blossom, berries, cones and tints need a Crown before them in the plant's parts.")
    if clumps is None:
        return grid.leafage
    is_marked = check_array("clumps", clumps, (grid.stats["clumps"],)) != 0
    return grid.leafage.take(np.flatnonzero(is_marked.take(grid.leafage.clump)))


def dot_clumps(volume: Volume, leafage: Leafage, role: int, share: float, cover: float, rng: Rng) -> Vectors:
    """Turn about `cover` of the leaves that show on `share` of the clumps to blossom or fruit. Give their centres."""
    dots = _choose_dots(leafage, share, cover, rng)
    if len(dots):
        volume.paint(dots, role)
    return dots.point.stacked()


def _choose_dots(leafage: Leafage, share: float, cover: float, rng: Rng) -> Voxels:
    """Pick about `cover` of the leaves that show on `share` of the clumps."""
    share, cover = check_number("share", share, 0, 1), check_number("cover", cover, 0, 1)
    if not (share and len(leafage.voxels)):
        return leafage.voxels.take(np.empty(0, np.int64))
    clump = check_wholes("clump", leafage.clump, (len(leafage.voxels),), 0, np.iinfo(np.uint16).max, np.int64)
    draws = rng.random(int(clump.max()) + 1).take(clump)
    chosen = leafage.voxels.take(draws <= max(share, draws.min()))
    scores = Noise(rng.bits()).value(chosen.point, _DOT_FREQUENCY)
    return chosen.take(scores >= cover_threshold(scores, cover))


def _outermost(leafage: Leafage, share: float, headroom: float, rng: Rng) -> Points:
    """Give the leaf that is farthest from the plant's axis in each of a share of the clumps."""
    points, clumps = leafage.voxels.point, int(leafage.clump.max(initial=0)) + 1
    bears = rng.random(clumps) < check_number("share", share, 0, 1)
    leaves = np.flatnonzero(bears.take(leafage.clump) & (points.y < points.y.max(initial=0) - headroom))
    points, clump = points.take(leaves), leafage.clump.take(leaves)
    away, farthest = points.x * points.x + points.z * points.z, np.zeros(clumps, np.float32)
    np.maximum.at(farthest, clump, away)
    outer = np.flatnonzero(away == farthest.take(clump))
    return points.take(outer[np.unique(clump[outer], return_index=True)[1]])


def _scattered(crop: Blossom | Berries, leafage: Leafage, rng: Rng, name: str) -> dict[int, Vectors]:
    """Choose dots among the leaves. About a third of them, in patches, take the second role."""
    points = _choose_dots(leafage, crop.share, crop.cover, rng.branch(name)).point
    return _by_role(crop, points, Noise(rng.branch("second").bits()).value(points, _PATCH_FREQUENCY) < _SECOND_BELOW)


def _by_role(crop: Blossom | Berries, points: Points, is_second: Mask) -> dict[int, Vectors]:
    if not len(dots := points.stacked()):
        return {}
    return {crop.role: dots[~is_second], crop.second: dots[is_second]} if crop.second else {crop.role: dots}


def _paint(grid: Grid, dots: dict[int, Vectors]) -> int:
    for role, points in dots.items():
        grid.volume.set(points, role)
    return sum(map(len, dots.values()))


def _cone_sites(leafage: Leafage, volume: Volume, role: int, count: int, rng: Rng) -> Vectors:
    points = leafage.voxels.point
    if not (count and len(points.y)):
        return np.empty((0, 3))
    rise = points.y / points.y.max()
    high = points.take((rise > _CONE_ZONE[0]) & (rise < _CONE_ZONE[1]))
    high = high.take(np.isin(volume.get(high.stacked() - (0, 1, 0)), (0, role)))  # with room under it, or its cone
    if not len(high.y):
        return np.empty((0, 3))
    order = np.argsort(Hull(high).depth(high) + _CONE_DEPTH * rng.random(len(high.x)), kind="stable")
    return high.take(order[:count]).stacked()
