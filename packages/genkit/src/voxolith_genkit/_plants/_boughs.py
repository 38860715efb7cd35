"""Planning a crown bough by bough, so that it reads as a few masses with frayed edges instead of one puff."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from voxolith_engine import Rng

from .._grids._scan import Indices
from .._maths._math import mix, smoothstep
from .._maths._noise import Noise
from .._maths._vectors import Floats, Points, Vectors, length, normalize, perpendicular
from .._skeletons._skeleton import Skeleton
from ._clumps import Clumps, choose_clumps
from ._clusters import spots_along
from ._foliage import Foliage
from ._spray import Spray
from ._sprays import Sprays, grow_sprays

_BARE_BASE = 0.23  # of a leafy stem's length
# Of the plant's height.
_LOWEST_LEADER = 0.6  # a trunk that ends lower ends in a fork, where no leaves grow
_SPIRE_FOOT, _SPIRE_NARROWS_FROM = 0.6, 0.75
_SPIRE_TIP = 0.6  # of a clump's radius
_SPIRE_SPRAYS, _SPINDLE = 0.4, 1.1  # of their size, and of the spacing
_POINT_RADIUS, _POINT_SLOPE = 1.3, 0.13  # design units at the top, and more for each one below it
_HEART, _FRINGE = 0.6, 1.5  # of the mean distance from a bough's middle: where clumps start and stop shrinking
_HEART_GAIN, _FRINGE_LOSS = 0.35, 0.55  # of a clump's radius
# How much darker a clump is, against 1 for the crown's very inside.
_SHADE_UNDER_BOUGH, _SHADE_UNDER_BRANCH, _SHADE_OF_BOUGH = 0.55, 0.35, 0.22
_LIGHT_OF_SHOOT = 0.3
_SHADE_AT_TOP = 0.55  # it evens out the light from above, or the low boughs would be one dark mass
_TALLEST_SPRAY = 1.45  # of the usual one: those under the top shrink to leave it room, or the top would look sawn off
# Design units.
_NO_HEART = 1e-3
_ON_THE_TWIG = 1.0  # leaves that started from its axis would hang under it, and leave it bare on top
_STRAND = Spray(ribs=1, outward=1.2, level=0.7, droop=5, splay=24, leaf=(0.95, 0.4, 0))
_STRAND_LEAF, _MOST_PAIRS = 4.0, 32  # design units from one pair of leaves to the next, and how many pairs
_STRAND_BEND = 0.5  # radians, at each pair
# A lone vine winds and drops straight from its twig. Strands on this share of the clumps arch out as a curtain.
_STRAND_SCATTER, _STRAND_RISES, _A_CURTAIN = (0.4, 0.12), (-6.0, 0.25), 0.2
_SHORTEST_STRAND = 0.3  # of the longest
_CURTAINS = 4  # side by side, in the length of the longest strand
_SHOOT_GIRTH = 2.2  # design units
_BARE_SHOOT, _SHOOT_MIDDLE = 0.35, 0.65  # of its length
_SHOOT_SPLAY, _SHOOT_SCATTER = 0.8, 0.16  # against 1 upward
_SHORTEST_SHOOT = 0.55  # of the longest
_OUTER = 0.35  # of the depth at which a clump is wholly inside the crown


class CrownPlan(NamedTuple):
    """A crown's clumps, in design units."""

    clumps: Clumps
    threads: Skeleton
    """A line of leaves through each of the first clumps, which are shoots."""
    sprays: Sprays = Sprays.join([])
    """The ribs and leaves that stand out of the clumps."""


class _Twigs(NamedTuple):
    """The places that bear clumps."""

    point: Vectors
    way: Vectors
    level: Indices


def plan_crown(skeleton: Skeleton, foliage: Foliage, height: float, rng: Rng) -> CrownPlan:
    """Put clumps along the leafy stems and on the tips of the others, with their sprays, strands and shoots."""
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
    if foliage.spray.ribs:  # sprays run together more than balls do, so each branch of a bough is lit for itself too
        within = _from_middles(points, _boughs(skeleton, foliage.bough_level + 1)[segment])[kept, 1]
        shade -= _SHADE_UNDER_BRANCH * np.clip(within, -1, 1)
    shoots = _shoots(points[kept], depths, height, foliage, rng.branch("shoots"))
    twigs = _Twigs(points[kept], (skeleton.end - skeleton.start)[segment[kept]], skeleton.level[segment[kept]])
    return _with_clumps(shoots, Clumps(centres, radii, shade), twigs, foliage, height, rng)


def _with_clumps(
    plan: CrownPlan, clumps: Clumps, twigs: _Twigs, foliage: Foliage, height: float, rng: Rng
) -> CrownPlan:
    """Add clumps to a plan, with the sprays and the strands that grow from them."""
    spray, sprays = foliage.spray, [plan.sprays]
    numbers = len(plan.threads) + np.arange(len(twigs.point))
    if spray.ribs and len(numbers):
        room = np.maximum(height - twigs.point[:, 1], 1) / max(_TALLEST_SPRAY * spray.height, 1e-6)
        feet, sizes = twigs.point + (0, _ON_THE_TWIG, 0), np.minimum(clumps.radii[:, 0], room)
        is_spire, radii = (twigs.level == 0) & foliage.spire, clumps.radii.copy()
        sizes[is_spire] *= _SPIRE_SPRAYS
        sprays.append(grow_sprays(spray, feet, twigs.way, sizes, numbers, rng.branch("sprays")))
        is_whole = is_spire | (np.arange(len(feet)) == clumps.centres[:, 1].argmax())
        radii[is_spire] = _spindles(radii[is_spire], height - clumps.centres[is_spire, 1:2], foliage.clump_spacing)
        clumps = clumps._replace(radii=np.where(is_whole[:, None], radii, radii * spray.heart + _NO_HEART))
    if foliage.strands and len(numbers):
        sprays.append(_strands(twigs, numbers, foliage, rng.branch("strands")))
    columns = zip(plan.clumps, clumps, strict=True)
    return CrownPlan(Clumps(*map(np.concatenate, columns)), plan.threads, Sprays.join(sprays))


def _spindles(radii: Vectors, below_top: Floats, spacing: float) -> Vectors:
    """Stretch a spire's clumps until they run together, and narrow them to one point."""
    widths = np.minimum(radii, _POINT_RADIUS + _POINT_SLOPE * np.maximum(below_top, 0))
    return np.where((False, True, False), np.maximum(radii, _SPINDLE * spacing), widths)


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


def _strands(twigs: _Twigs, clumps: Indices, foliage: Foliage, rng: Rng) -> Sprays:
    """Let strands arch out of some clumps and hang. Neighbours are of a length, so that they make curtains."""
    feet, (chance, own) = twigs.point, rng.random((2, len(clumps)))
    curtain = Noise(rng.bits()).value(Points(*feet.T), _CURTAINS / max(foliage.strand_length, 1))
    share = mix(_SHORTEST_STRAND, 1, mix(smoothstep(0.2, 0.8, curtain), own, 0.35))
    drop = np.minimum(foliage.strand_length * share, (feet[:, 1] - foliage.clearance) * mix(0.8, 1, own))
    hangs = (chance < foliage.strands) & (drop > _STRAND_LEAF)
    pairs = min(max(round(foliage.strand_length / _STRAND_LEAF), 1), _MOST_PAIRS)
    size = max(foliage.strand_length / pairs, 1e-3)
    droop, massed = max(_STRAND_BEND * (pairs + 1), _STRAND.droop), min(foliage.strands / _A_CURTAIN, 1)
    scatter, rise = mix(*_STRAND_SCATTER, massed), mix(*_STRAND_RISES, massed)
    strand = replace(_STRAND, pairs=pairs, length=pairs, droop=droop, scatter=scatter, rise=rise)
    grown = drop[hangs] / max(foliage.strand_length, 1e-3)
    return grow_sprays(strand, feet[hangs], twigs.way[hangs], size, clumps[hangs], rng.branch("leaves"), grown=grown)


def _shoots(points: Vectors, depths: Floats, height: float, foliage: Foliage, rng: Rng) -> CrownPlan:
    """Stand leafy shoots on the outer clumps, each a thread that ends in a spindle."""
    if not foliage.shoots:
        return CrownPlan(Clumps(points[:0], points[:0], depths[:0]), Skeleton.join([]))
    chance, share = rng.random((2, len(points)))
    outward = points * (1, 0, 1) / max(float(np.abs(points[:, ::2]).max(initial=0)), 1)
    heading = normalize(_SHOOT_SPLAY * outward + rng.uniform(-_SHOOT_SCATTER, _SHOOT_SCATTER, points.shape) + (0, 1, 0))
    room = (height - 0.7 - points[:, 1]) / heading[:, 1]
    is_highest = points[:, 1] == points[:, 1].max(initial=0)
    reach = np.where(is_highest, room, np.minimum(foliage.shoot_length, room) * mix(_SHORTEST_SHOOT, 1, share))
    stands = (chance < foliage.shoots) & (depths < _OUTER) & (room > foliage.headroom) | is_highest
    feet, run = points[stands], (heading * reach[:, None])[stands]
    threads, count = Skeleton.of_paths(np.stack((feet, feet + run), axis=1), 0), len(feet)
    ends, girths = np.stack((feet + _BARE_SHOOT * run, feet + run), axis=1), np.full((count, 2), _SHOOT_GIRTH)
    spindles = Sprays(ends, perpendicular(run), girths, mix(0, 1, share[stands]), np.arange(count))
    tufts = Clumps(feet + _SHOOT_MIDDLE * run, np.ones((count, 3)), depths[stands] - _LIGHT_OF_SHOOT)
    return CrownPlan(tufts, threads, spindles)
