"""What stands proud of a coat of leaves, to be read from afar: young shoots, trusses of blossom, and berries."""

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng
from voxolith_engine.kernels import kernel

from ._body import Layer, Sites
from ._hedge import hedge_sides
from ._size import leaf_scale, tuft_radius
from .params import REFERENCE_HEIGHT, BushParams

_SPRIG_RISE, _SPRIG_SCATTER = 1.1, 0.3  # against 1 outward
_SHORTEST_SPRIG = 0.6  # of the longest
_OFF_CENTRE = 0.1  # the shoot that reaches the full height stands near the middle, where a row's end cannot cut it
_SPRIG_SHADE = -0.9
# After the stalk come its leaves, which leave it this far along, and this far to the side for a tuft's radius of 1.
_LEAF_FEET, _LEAF_TIPS = np.array([0, 0.3, 0.5, 0.7]), np.array([1, 0.42, 0.62, 0.82])
_LEAF_SIDES, _LEAF_RADII = np.array([0, -0.7, 0.65, -0.45]), np.array([0.5, 0.6, 0.55, 0.4])[:, None] * (1, 0.5, 1)

# Where the balls of a cluster lie, for a radius of 1.
_BUNCH = np.array([(-1.2, 0.6, 0.4), (1.2, 0.8, -0.2), (0.1, -1.3, 0.8), (0, 0.4, -1.5)])
_TRUSS = np.array(
    [(0, 0.9, 0), (1.1, 0.2, 0.3), (0, 0.1, 1.2), (-1.1, 0.3, 0.4), (-0.6, 0, -1), (0.7, 0.1, -0.9), (0, -0.6, 0)]
)
_EYE, _PETAL_REACH = (0, 0.4, 0), 1.75
_SIZES = (0.8, 1.15)
_ELBOW_ROOM = 4.6  # of a ball's radius, from one cluster to the next
_TRIES, _CROWDED_WITHIN = 3, 1.4  # for each cluster, and of the elbow room
_BUNCHES_PER_SHARE = 1.6  # berries fill only part of their cell
_STAND_OFF, _CLEAR_OF_SPRAYS = 0.8, 2.6  # of a tuft's radius, and of its spray's height


def grow_sprigs(sites: Sites, params: BushParams, rng: Rng) -> tuple[gk.Skeleton, Layer]:
    """Stand pale shoots on some of the sites that face up. Give their stalks, and a leaf for the end of each."""
    form, height = params.form, params.shape.height
    standing = sites.point[:, 1] - _OFF_CENTRE * gk.length(sites.point * (1, 0, 1))
    is_highest = np.arange(len(standing)) == np.argsort(standing, kind="stable")[-1:]
    stands = rng.random(len(is_highest)) < np.where(is_highest, form.shoots > 0, form.shoots * sites.facing[:, 1])
    feet = sites.take(stands)
    way = gk.normalize(feet.facing + (0, _SPRIG_RISE, 0) + rng.uniform(-1, 1, feet.point.shape) * _SPRIG_SCATTER)
    size, turn = rng.random((2, len(way)))
    length = form.shoot_length * height / REFERENCE_HEIGHT * gk.mix(_SHORTEST_SPRIG, 1, size)
    room = (height - 0.5 - feet.point[:, 1]) / way[:, 1]
    length = np.where(is_highest[stands], room, np.minimum(length, room * gk.mix(_SHORTEST_SPRIG, 1, size)))
    run = (way * length[:, None])[:, None]
    aside = gk.direction(turn * gk.TAU, gk.TAU / 4)[:, None] * _LEAF_SIDES[:, None] * tuft_radius(params)
    starts = feet.point[:, None] + run * _LEAF_FEET[:, None]
    ends = feet.point[:, None] + run * _LEAF_TIPS[:, None] + aside
    if form.clipped:  # lengths of hedge have one depth, whatever their seeds
        side = hedge_sides(params)[1] - 0.5
        starts[..., 2], ends[..., 2] = np.clip(starts[..., 2], -side, side), np.clip(ends[..., 2], -side, side)
    threads = gk.Skeleton.of_paths(np.stack((starts, ends), axis=2).reshape(-1, 2, 3), 0)
    ends[:, 0] = starts[:, 0]  # the stalk's own clump lies at its foot, so that all of it is lit as a top
    radii = np.tile(_LEAF_RADII * tuft_radius(params), (len(way), 1))
    return threads, Layer(
        ends.reshape(-1, 3), radii, np.full(len(radii), _SPRIG_SHADE), feet.plant.repeat(len(_LEAF_FEET))
    )


def grow_trusses(sites: Sites, share: float, params: BushParams, rng: Rng) -> Layer:
    """Set domes of flowers on a share of the surface, or single flowers, whose first ball is their eye."""
    petals = params.form.petals
    ring = gk.direction(np.arange(petals) * (gk.TAU / max(petals, 1)), gk.TAU / 4) * _PETAL_REACH
    balls = np.vstack((_EYE, ring)) if petals else _TRUSS
    return _clusters(sites, share, balls, params.form.flower_radius, params, rng)


def grow_bunches(sites: Sites, share: float, params: BushParams, rng: Rng) -> Layer:
    """Hang bunches of berries on a share of the surface."""
    return _clusters(sites, _BUNCHES_PER_SHARE * share, _BUNCH, params.form.berry_radius, params, rng)


def _clusters(sites: Sites, share: float, balls: gk.Vectors, radius: float, params: BushParams, rng: Rng) -> Layer:
    if not share:
        return Layer.dark(sites.point[:0], 0)
    radius *= leaf_scale(params)
    sites = sites.take(_spread(sites.point, share, _ELBOW_ROOM * radius, rng))
    size = radius * rng.uniform(*_SIZES, (len(sites.plant), 1, 1))
    offsets = gk.rotate_around(balls, (0, 1, 0), rng.uniform(0, gk.TAU, (len(size), 1))) * size
    out, side, up = (axis[:, None] for axis in gk.frame(sites.facing))
    offsets = side * offsets[..., :1] + out * offsets[..., 1:2] + up * offsets[..., 2:]
    middles = sites.point + sites.facing * (
        max(_STAND_OFF, _CLEAR_OF_SPRAYS * params.form.spray.height) * tuft_radius(params)
    )
    middles[:, 1] = np.minimum(middles[:, 1], params.shape.height - 1.7 * size[:, 0, 0])
    if params.form.clipped:  # the shears would take them off
        side = hedge_sides(params)[1] - size[:, 0, 0]
        middles[:, 2] = np.clip(middles[:, 2], -side, side)
    radii = np.broadcast_to(size, offsets.shape).reshape(-1, 3)
    points = (middles[:, None] + offsets).reshape(-1, 3)
    return Layer(points, radii, sites.shade.repeat(len(balls)), sites.plant.repeat(len(balls)))


def _spread(points: gk.Vectors, share: float, gap: float, rng: Rng) -> gk.Indices:
    """Pick points for a share of the cells, `gap` wide, that have any. Those that crowd none before them go first."""
    order = np.argsort(rng.random(len(points)), kind="stable")
    cells = gk.hash01(rng.bits(), *np.floor(points[order] / gap).T)
    firsts = np.unique(cells, return_index=True)[1]  # in the order of their hashes, which is any order
    count = max(round(share * len(firsts)), 1)
    tried = order[firsts[: _TRIES * count]]
    is_crowded = np.zeros(len(tried), np.bool_)
    _mark_crowded(points[tried], _CROWDED_WITHIN * gap, is_crowded)
    return tried[np.argsort(is_crowded, kind="stable")[:count]]


@kernel
def _mark_crowded(points: gk.Vectors, room: float, is_crowded: gk.Mask) -> None:
    for first in range(len(points)):
        for later in range(first + 1, 0 if is_crowded[first] else len(points)):
            squares = 0.0
            for axis in range(3):
                squares += (points[later, axis] - points[first, axis]) ** 2
            is_crowded[later] |= squares < room * room
