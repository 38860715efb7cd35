"""Growing sprays: tufts of needles, fans, wisps and strands are all ribs that bend and bear leaves."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from voxolith_engine import Rng, Vec3
from voxolith_engine.kernels import inline_kernel, kernel

from .._checks import check_array, check_count, check_vectors, check_wholes
from .._grids._scan import Indices
from .._maths._math import GOLDEN_ANGLE, TAU, cos, mix, sin
from .._maths._vectors import Floats, Vectors, frame, normalize, vector
from .._vec3 import add_scaled, crossed, row, set_row, unit
from ._spray import Spray

_POSES, _JITTERS = 23, 251  # primes, so that neighbours never fall into step
_MOST_STROKES, _BYTES_PER_STROKE = 4_000_000, 300
_SIZE_AT_TIP = 0.75  # of the first pair of leaves on a rib
_FACING_OUT = (1.5, 0.2)  # in a cone and in a fan, against 1 upward: how far leaves face along the spray's heading
_HANGING = 0.5  # the most that a leaf droops from its rib's line, against 1 along it
# What makes a leaf lighter: being far along its rib, leaving the twig upward, and chance.
_LIGHT_AT_TIP, _LIGHT_ON_TOP, _LIGHT_BY_CHANCE = 0.8, 0.7, 0.45


class Sprays(NamedTuple):
    """Sprays, planned but not yet drawn. Each row is a stroke: a leaf, or a piece of a rib."""

    ends: Vectors
    """`[strokes, 2, 3]`: the foot and the tip."""
    across: Vectors
    girth: Floats
    """`[strokes, 2]`: the width and the thickness."""
    light: Floats
    """From about -1 for the darkest of its spray to 1."""
    clump: Indices

    @classmethod
    def join(cls, parts: Sequence["Sprays"]) -> "Sprays":
        """Put sprays one after another."""
        parts = [part for part in parts if len(part.clump)]
        return parts[0] if len(parts) == 1 else cls._make(map(np.concatenate, zip(_room(0), *parts, strict=True)))

    def corners(self) -> Vectors:
        """Give points whose box holds every stroke."""
        if not len(self.clump):
            return np.empty((0, 3))
        axes, reach = self.ends.reshape(-1, 3).T, self.girth.max() / 2
        return np.array([[axis.min() - reach for axis in axes], [axis.max() + reach for axis in axes]])


class _Ribs(NamedTuple):
    """A `Spray`, as its kernel needs it."""

    poses: Floats
    """`[poses, ribs, 4]`: the way forward, sideways and up in the spray's frame, and a factor on the length."""
    jitters: Vectors
    pairs: int
    length: float
    droop: float
    splay: tuple[float, float]
    """Its cosine and sine."""
    leaf: Vec3
    scatter: float
    facing_out: float


def grow_sprays(
    spray: Spray,
    feet: ArrayLike,
    twigs: ArrayLike,
    radii: ArrayLike,
    clumps: ArrayLike,
    rng: Rng,
    *,
    grown: ArrayLike = 1.0,
) -> Sprays:
    """Grow a spray from each of some points, for a `CrownPlan`.

    Args:
        spray: Their kind.
        feet: Where each starts, which must be in wood or in a clump that holds on to some.
        twigs: The direction of what it grows from.
        radii: The size of each, in design units.
        clumps: The number of the clump whose shade and blossom each shares.
        rng: For their irregularity.
        grown: The share of its length at which each one's ribs stop.
    """
    feet = check_vectors("feet", feet)
    rows, steps = (len(feet),), max(spray.pairs, 1)
    twigs, radii = normalize(check_array("twigs", twigs, feet.shape)), check_array("radii", radii, rows, 0)
    clumps = check_wholes("clumps", clumps, rows, 0, np.iinfo(np.uint16).max, np.int64)
    counts = np.ceil(check_array("grown", grown, rows, 0, 1) * steps).astype(np.int64)
    strokes = spray.ribs * (int(counts.sum()) * (3 if spray.pairs else 1) + len(feet))
    check_count("leaves and ribs", strokes, _MOST_STROKES, _BYTES_PER_STROKE)
    sprays = _room(strokes)
    if strokes:
        heading = twigs * (1, 1 - spray.level, 1) + spray.outward * normalize(feet * (1, 0, 1)) + (1e-6, spray.rise, 0)
        _grow(feet, np.stack(frame(heading), axis=1), radii, counts, clumps, _ribs_of(spray, rng), sprays)
    return sprays


def _room(count: int) -> Sprays:
    floats = (np.empty((count, *shape)) for shape in ((2, 3), (3,), (2,), ()))
    return Sprays._make((*floats, np.empty(count, np.int64)))


def _ribs_of(spray: Spray, rng: Rng) -> _Ribs:
    number, spread, splay = np.arange(spray.ribs), math.radians(spray.spread), math.radians(spray.splay)
    ahead = mix(1, cos(spread), number / max(spray.ribs - 1, 1))
    out, turn = np.sqrt(1 - ahead * ahead), rng.uniform(0, TAU, (_POSES, 1)) + number * GOLDEN_ANGLE
    swing = spread * (2 * number + 1 - spray.ribs) / max(spray.ribs - 1, 1)
    ways = mix(vector(ahead, out * cos(turn), out * sin(turn)), vector(cos(swing), sin(swing), 0), spray.flat)
    ways = normalize(ways + rng.uniform(-1, 1, ways.shape) * spray.scatter * (1, 1, 1 - spray.flat / 2))
    sizes = 1 + spray.scatter * rng.uniform(-1, 1, (*turn.shape, 1))
    (long, wide, thick), jitters = map(float, spray.leaf), rng.uniform(-1, 1, (_JITTERS, 3))
    form = int(spray.pairs), float(spray.length), float(spray.droop), (float(cos(splay)), float(sin(splay)))
    leaves = (long, wide, thick), float(spray.scatter), float(mix(*_FACING_OUT, spray.flat))
    return _Ribs(np.concatenate((ways, sizes), axis=2), jitters, *form, *leaves)


@inline_kernel
def _put(sprays: Sprays, at: int, foot: Vec3, tip: Vec3, across: Vec3, girth: tuple[float, float], light: float) -> int:
    set_row(sprays.ends[at], 0, foot)
    set_row(sprays.ends[at], 1, tip)
    set_row(sprays.across, at, across)
    sprays.girth[at, 0], sprays.girth[at, 1], sprays.light[at] = girth[0], girth[1], light
    return at + 1


@inline_kernel
def _put_leaf(
    sprays: Sprays, at: int, ribs: _Ribs, foot: Vec3, way: Vec3, facing: Vec3, size: float, light: float
) -> int:
    jitter, (long, wide, thick) = row(ribs.jitters, at % _JITTERS), ribs.leaf
    way = unit(add_scaled((way[0], way[1] - min(ribs.droop / 2, _HANGING), way[2]), jitter, ribs.scatter))
    across = unit(crossed(way, add_scaled(facing, (jitter[1], jitter[2], jitter[0]), ribs.scatter)))
    light += _LIGHT_BY_CHANCE * jitter[0]
    return _put(sprays, at, foot, add_scaled(foot, way, long * size), across, (wide * size, thick * size), light)


@kernel
def _grow(
    feet: Vectors, frames: Vectors, radii: Floats, counts: Indices, clumps: Indices, ribs: _Ribs, sprays: Sprays
) -> None:
    at, steps = 0, max(ribs.pairs, 1)
    for i in range(len(feet)):
        first, forward = at, row(frames[i], 0)
        facing = add_scaled((0.0, 1.0, 0.0), forward, ribs.facing_out)
        for pose in ribs.poses[i % _POSES]:
            here, way, size = row(feet, i), (0.0, 0.0, 0.0), radii[i] * pose[3]
            for axis in range(3):
                way = add_scaled(way, row(frames[i], axis), pose[axis])
            on_top = light = _LIGHT_ON_TOP * way[1]
            for step in range(counts[i]):
                t = (step + 1) / counts[i]
                light = on_top + _LIGHT_AT_TIP * (t - 1 + 0.5 * (ribs.pairs > 0))
                before, here = here, add_scaled(here, way, ribs.length * size / steps)
                at = _put(sprays, at, before, here, way, (0.0, 0.0), light - _LIGHT_AT_TIP / 2)
                way = add_scaled(way, row(ribs.jitters, at % _JITTERS), ribs.scatter / 2)
                way = unit((way[0], way[1] - ribs.droop / (steps + 1), way[2]))
                side, leaf_size = unit(crossed(way, facing)), size * (1 + (_SIZE_AT_TIP - 1) * t)
                for hand in range(-1, 2 if ribs.pairs else -1, 2):
                    out = add_scaled(add_scaled((0.0, 0.0, 0.0), way, ribs.splay[0]), side, hand * ribs.splay[1])
                    at = _put_leaf(sprays, at, ribs, here, out, facing, leaf_size, light)
            at = _put_leaf(sprays, at, ribs, here, way, facing, size, light)
        for stroke in range(first, at):
            sprays.clump[stroke] = clumps[i]
