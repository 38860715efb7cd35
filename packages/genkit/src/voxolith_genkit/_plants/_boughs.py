"""Planning a crown bough by bough, so that it reads as a few masses with frayed edges instead of one puff."""

from typing import NamedTuple

import numpy as np

from voxolith_engine import Rng

from .._grids._scan import Indices
from .._maths._math import mix, smoothstep
from .._maths._vectors import Floats, Vectors, length, normalize, vector
from .._skeletons._skeleton import Skeleton
from ._clumps import Clumps, choose_clumps
from ._clusters import spots_along
from ._foliage import Foliage

_BARE_BASE = 0.23  # of a leafy stem's length
# Of the plant's height.
_LOWEST_LEADER = 0.6  # a trunk that ends lower ends in a fork, where no leaves grow
_SPIRE_FOOT, _SPIRE_NARROWS_FROM = 0.6, 0.75
_SPIRE_TIP = 0.6  # of a clump's radius
_HEART, _FRINGE = 0.6, 1.5  # of the mean distance from a bough's middle: where clumps start and stop shrinking
_HEART_GAIN, _FRINGE_LOSS = 0.35, 0.55  # of a clump's radius
# How much darker a clump is, against 1 for the crown's very inside.
_SHADE_UNDER_BOUGH, _SHADE_OF_BOUGH = 0.55, 0.22
_SHADE_AT_TOP = 0.55  # it evens out the light from above, or the low boughs would be one dark mass
_STRAND_RADIUS = 1.15  # design units
_SHORTEST_THREAD = 0.35  # of the longest
_SHOOT_RADII, _SHOOT_TUFT = (1.5, 0.45), (1.7, 2.4, 1.7)  # design units
_SHOOT_SPLAY, _SHOOT_SCATTER = 0.8, 0.16  # against 1 upward
_OUTER = 0.35  # of the depth at which a clump is wholly inside the crown


class CrownPlan(NamedTuple):
    """A crown's clumps, in design units."""

    clumps: Clumps
    threads: Skeleton
    """A line of leaves through each of the first clumps, which are strands and shoots."""


def plan_crown(skeleton: Skeleton, foliage: Foliage, height: float, rng: Rng) -> CrownPlan:
    """Put clumps along the leafy stems and on the tips of the others, and give some a strand or a shoot."""
    points, segment = _leafy_spots(skeleton, foliage, height)
    bough = _boughs(skeleton, foliage.bough_level)[segment]
    offsets = _from_middles(points, bough)
    narrowing = foliage.spire * (1 - _SPIRE_TIP) * smoothstep(_SPIRE_NARROWS_FROM, 1.0, points[:, 1] / height)
    fraying = foliage.fray * mix(_HEART_GAIN, -_FRINGE_LOSS, smoothstep(_HEART, _FRINGE, length(offsets)))
    radii = foliage.clump_radius * (1 - narrowing) * (1 + fraying)
    (centres, radii, depths), kept = choose_clumps(points, radii, height - foliage.headroom, foliage, rng)
    tones = rng.branch("boughs").uniform(-1, 1, len(skeleton))[bough[kept]]
    shade = depths + _SHADE_OF_BOUGH * tones - _SHADE_UNDER_BOUGH * np.clip(offsets[kept, 1], -1, 1)
    shade += _SHADE_AT_TOP * centres[:, 1] / height
    extras = [_strands(points[kept], shade, foliage, rng.branch("strands"))] if foliage.strands else []
    extras += [_shoots(points[kept], depths, height, foliage, rng.branch("shoots"))] if foliage.shoots else []
    columns = zip(*(extra.clumps for extra in extras), (centres, radii, shade), strict=True)
    return CrownPlan(Clumps(*map(np.concatenate, columns)), Skeleton.join([extra.threads for extra in extras]))


def _leafy_spots(skeleton: Skeleton, foliage: Foliage, height: float) -> tuple[Vectors, Indices]:
    spots = spots_along(skeleton, foliage.clump_spacing)
    level, rise = skeleton.level[spots.segment], spots.point[:, 1] / height
    is_leafy = (level >= foliage.first_level) & (spots.t > _BARE_BASE)
    is_tip = (spots.t == 1) & ((level > 0) | (rise > _LOWEST_LEADER) | (skeleton.level.max() == 0))
    is_spire = (level == 0) & (rise > _SPIRE_FOOT) & foliage.spire
    chosen = (is_leafy | is_tip | is_spire) & (foliage.clump_radius > 0)
    return spots.point[chosen], spots.segment[chosen]


def _boughs(skeleton: Skeleton, level: int) -> Indices:
    """Give for each segment the first one of its bough: the stem of this level, or an earlier one, that bears it."""
    firsts = np.flatnonzero(skeleton.is_base)
    bough = own = firsts[np.cumsum(skeleton.is_base) - 1]
    for _ in range(int(skeleton.level.max()) - level):
        parent = skeleton.parent[bough]
        bough = np.where((skeleton.level[bough] > level) & (parent >= 0), own[parent], bough)
    return bough


def _from_middles(points: Vectors, group: Indices) -> Vectors:
    """Give each point's offset from the middle of its group, over the group's mean distance from there."""

    def mean(values: Floats) -> Floats:
        return np.bincount(group, values)[group] / np.bincount(group)[group]

    offsets = points - np.column_stack([mean(axis) for axis in points.T])
    return offsets / (mean(length(offsets))[:, None] + 1e-9)


def _strands(points: Vectors, shade: Floats, foliage: Foliage, rng: Rng) -> CrownPlan:
    """Hang strands, each a thread in a long, thin and ragged clump."""
    chance, share = rng.random((2, len(points)))
    drop = np.minimum(foliage.strand_length * mix(_SHORTEST_THREAD, 1, share), points[:, 1] - foliage.clearance)
    hangs = (chance < foliage.strands) & (drop > 2 * _STRAND_RADIUS)
    tops, half = points[hangs], vector(0, drop[hangs] / 2, 0)
    threads = Skeleton.of_paths(np.stack((tops, tops - 2 * half), axis=1), 0)
    return CrownPlan(Clumps(tops - half, half + (_STRAND_RADIUS, 0, _STRAND_RADIUS), shade[hangs]), threads)


def _shoots(points: Vectors, depths: Floats, height: float, foliage: Foliage, rng: Rng) -> CrownPlan:
    """Stand leafy shoots on the outer clumps, each a tapering thread with a tuft in its middle."""
    chance, share = rng.random((2, len(points)))
    outward = points * (1, 0, 1) / max(float(np.abs(points[:, ::2]).max(initial=0)), 1)
    heading = normalize(_SHOOT_SPLAY * outward + rng.uniform(-_SHOOT_SCATTER, _SHOOT_SCATTER, points.shape) + (0, 1, 0))
    room = (height - 0.7 - points[:, 1]) / heading[:, 1]
    is_highest = points[:, 1] == points[:, 1].max(initial=0)
    reach = np.where(is_highest, room, foliage.shoot_length * mix(0.55, 1, share))
    stands = (chance < foliage.shoots) & (depths < _OUTER) & (reach < room) | is_highest
    feet, run = points[stands], (heading * reach[:, None])[stands]
    threads = Skeleton.of_paths(np.stack((feet, feet + run), axis=1), _SHOOT_RADII)
    return CrownPlan(Clumps(feet + 0.6 * run, np.broadcast_to(_SHOOT_TUFT, feet.shape), depths[stands] - 0.3), threads)
