"""Growing a skeleton, one level at a time.

A child starts on its parent's axis, so the plant is one piece. Its radius follows a pipe model, so a fork
keeps its mass. And stems wander by noise sampled in space, so that neighbours bend together.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from voxolith_engine import Rng, VoxolithError
from voxolith_engine.kernels import kernel

from .._checks import check_array, check_count, check_number, check_vectors
from .._grids._scan import Indices, Mask
from .._maths._math import GOLDEN_ANGLE, TAU, cos, interp, mix, power, sin
from .._maths._noise import scalar_noise
from .._maths._vectors import Floats, Vectors, frame, normalize
from .._vec3 import add_scaled, row, set_row, unit
from ._habits import Habit, Level
from ._skeleton import Skeleton

Envelope = Callable[[Vectors], Mask]
"""Tells which points, given as `[..., 3]`, are inside the shape that a crown may fill."""

_THINNEST = 0.1  # voxels
_WOBBLES_PER_STEM = 3.5
_UNEVENLY = GOLDEN_ANGLE / TAU  # its multiples, wrapped, spread over 0..1 in no plain order
_PROBES = 10  # along a stem, to find the envelope
_MOST_LEVELS = 16
_MOST_SEGMENTS = 2_000_000  # in one level
_BYTES_PER_SEGMENT, _BYTES_PER_STEM = 600, 1500  # of working memory


class Stems(NamedTuple):
    """Stems about to grow. Each part is one value or vector for all, or one for each origin."""

    origin: ArrayLike
    direction: ArrayLike
    length: ArrayLike
    radius: ArrayLike
    bend: ArrayLike = (0, 0, 0)
    """A turn that is added to the direction, spread over the length."""


class _Grown(NamedTuple):
    points: Vectors
    """`[stems, nodes, 3]`, evenly spaced along each stem."""
    radii: Floats
    lengths: Floats


def grow_branches(
    stems: Stems,
    habit: Habit,
    levels: Sequence[Level],
    rng: Rng,
    *,
    unit: float = 1.0,
    pipe: float = 2.2,
    envelope: Envelope | None = None,
    shortest: float = 1.5,
    floor: float = 0.5,
) -> Skeleton:
    """Grow a branching skeleton from one or more stems.

    Args:
        stems: The trunk, or the stems that rise from the ground. They are level 0.
        habit: How those stems bend and taper.
        levels: One `Level` for each generation of children: limbs, their branches, and so on.
        rng: For every random choice.
        unit: The voxels in one unit of `Level.spacing`, so that one table serves plants of any size.
        pipe: The exponent of the pipe model. A higher one keeps children thicker.
        envelope: An outline, such as `crown_envelope` gives, that no child is aimed past.
        shortest: A child shorter than this many voxels is left out.
        floor: The y of the ground. Stems creep along it, and do not pass it.
    """
    unit, pipe = check_number("unit", unit, 1e-3), check_number("pipe", pipe, 0.5, 10)
    shortest, floor = check_number("shortest", shortest, 0), check_number("floor", floor)
    check_count("levels", len(levels), _MOST_LEVELS)
    grown = [_grow(stems, habit, floor, rng.branch("level 0"))]
    parents, segments_before = [np.full(len(grown[0].lengths), -1)], 0
    for number, level in enumerate(levels, 1):
        stream = rng.branch(f"level {number}")
        children, sprouts_from = _sprout(grown[-1], level, stream, unit, pipe, envelope, shortest)
        if not np.size(children.length):
            break
        parents.append(sprouts_from + segments_before)
        segments_before += grown[-1].radii[:, 1:].size
        grown.append(_grow(children, level.habit, floor, stream))
    skeleton = Skeleton.join([Skeleton.of_paths(points, radii, n) for n, (points, radii, _) in enumerate(grown)])
    skeleton.parent[skeleton.is_base] = np.concatenate(parents)
    return skeleton


def _grow(stems: Stems, habit: Habit, floor: float, rng: Rng) -> _Grown:
    origins = check_vectors("origin", stems.origin)
    count, steps = len(origins), int(habit.steps)
    check_count("segments", count * steps, _MOST_SEGMENTS, _BYTES_PER_SEGMENT)
    directions = check_array("direction", stems.direction, origins.shape)
    bends = check_array("bend", stems.bend, origins.shape)
    lengths, radii = check_array("length", stems.length, (count,), 0), check_array("radius", stems.radius, (count,), 0)
    bends[:, 1] -= habit.droop
    points = np.empty((count, steps + 1, 3))
    points[:, 0] = origins
    frequency = _WOBBLES_PER_STEM / max(float(lengths.max(initial=0)), 1e-3)
    settings = float(habit.lift), float(habit.steepest), float(habit.wobble), frequency, float(floor)
    _walk(points, directions, lengths, bends, settings, rng.bits())
    if habit.kink:
        joints = points[:, 1:-1]
        joints += rng.uniform(-habit.kink, habit.kink, joints.shape) * (lengths / steps)[:, None, None]
        joints[..., 1] = np.maximum(joints[..., 1], floor)
    narrowed = power(1 - np.arange(steps + 1) / steps * habit.narrowing, habit.taper)
    return _Grown(points, np.maximum(radii[:, None] * narrowed, _THINNEST), lengths)


@kernel
def _walk(
    points: Vectors, directions: Vectors, lengths: Floats, bends: Vectors, settings: tuple[float, ...], seed: int
) -> None:
    lift, steepest, wobble, frequency, floor = settings
    steps = points.shape[1] - 1
    for stem in range(len(points)):
        here, heading = row(points[stem], 0), unit(row(directions, stem))
        for step in range(steps):
            x, y, z = here[0] * frequency, here[1] * frequency, here[2] * frequency
            wander = (0.0, 0.0, 0.0)
            for axis in range(3):
                wander = (wander[1], wander[2], scalar_noise(seed + axis * 7919, x, y, z) * 2.0 - 1.0)
            heading = add_scaled(add_scaled(heading, row(bends, stem), 1 / steps), wander, 4 * wobble / steps)
            rise = max(heading[1] + lift * (2 * step + 1) / (steps * steps), -steepest)
            heading = unit((heading[0], rise, heading[2]))
            here = add_scaled(here, heading, lengths[stem] / steps)
            here = (here[0], max(here[1], floor), here[2])
            set_row(points[stem], step + 1, here)


class _Sites(NamedTuple):
    """Where children sprout, and which way they leave."""

    parent: Indices
    t: Floats
    """Along the parent, from 0 to 1."""
    turn: Floats
    """Round the parent, in radians."""
    angle: Floats
    """From the parent's direction, in radians."""
    size: Floats
    """A factor on the length."""
    share: Floats


def _sprout(
    parents: _Grown, level: Level, rng: Rng, unit: float, pipe: float, envelope: Envelope | None, shortest: float
) -> tuple[Stems, Indices]:
    """Give the stems of a level, and the segment of the level before that each sprouts from."""
    sites = _side_sites(parents.lengths, level, unit, rng)
    if level.forks[1]:
        forks = _fork_sites(len(parents.lengths), level, rng)
        sites = _Sites._make(np.concatenate(parts) for parts in zip(sites, forks, strict=True))
    steps, draws = parents.points.shape[1] - 1, (rng.random((3, len(sites.t))) * 2 - 1) * level.scatter
    node = np.minimum((sites.t * steps).astype(np.int64), steps - 1)
    before, after = parents.points[sites.parent, node], parents.points[sites.parent, node + 1]
    between = sites.t * steps - node
    origins = before + (after - before) * between[:, None]

    forward, side, up = frame(after - before)
    angle, turn = (sites.angle * (1 + 0.8 * draws[0]))[:, None], (sites.turn + 1.4 * draws[1])[:, None]
    directions = forward * cos(angle) + (side * cos(turn) + up * sin(turn)) * sin(angle)
    if level.outward:
        directions = normalize(directions + level.outward * normalize(origins * (1, 0, 1)))

    lengths: Floats = parents.lengths[sites.parent] * level.length * sites.size
    if envelope is not None:
        lengths = level.reach * _room(envelope, origins, directions, lengths / level.reach)
    lengths = lengths * (1 - np.abs(draws[2]))
    radii = mix(parents.radii[sites.parent, node], parents.radii[sites.parent, node + 1], between)
    radii = radii * power(sites.share, 1 / pipe)
    kept = lengths >= shortest
    # A stub is never as thick as a limb, whatever it grows from.
    radii = np.minimum(radii, lengths * 0.03 * pipe)
    return Stems(origins[kept], directions[kept], lengths[kept], radii[kept]), (sites.parent * steps + node)[kept]


def _side_sites(lengths: Floats, level: Level, unit: float, rng: Rng) -> _Sites:
    first, last = level.span
    wanted: NDArray[Any] = rng.integer(*level.count, len(lengths))
    if level.spacing:
        wanted = np.maximum(lengths * (last - first) / max(level.spacing * unit, 1e-9), 1)
    check_count("branches", wanted.sum() * (2 if level.paired else level.whorl[1]), _MOST_SEGMENTS, _BYTES_PER_STEM)
    counts = wanted.astype(np.int64)
    parent, place = _spread(counts)
    along = (place + 0.5 + rng.uniform(-1, 1, len(place)) * min(2 * level.scatter, 0.5)) / counts[parent]
    turn = 0 * along if level.paired else rng.uniform(0, TAU, len(lengths))[parent] + place * GOLDEN_ANGLE
    members = np.full(len(place), 2) if level.paired else rng.integer(*level.whorl, len(place)).astype(np.int64)
    site, member = _spread(members)
    along = (along + level.crowding * along * (1 - along))[site]
    size = interp(along, level.profile)
    angle, turn = np.radians(mix(*level.angle, along)), turn[site] + TAU * member / members[site]
    return _Sites(parent[site], mix(first, last, along), turn, angle, size, np.full(len(site), level.share))


def _fork_sites(parent_count: int, level: Level, rng: Rng) -> _Sites:
    check_count("forks", parent_count * level.forks[1], _MOST_SEGMENTS, _BYTES_PER_STEM)
    counts = rng.integer(*level.forks, parent_count).astype(np.int64)
    parent, member = _spread(counts)
    # Of three or more, the first carries on nearly straight, or the crown would have a hole on top.
    has_leader = (counts >= 3)[parent]
    turn = rng.uniform(0, TAU, parent_count)[parent] + TAU * member / (counts[parent] - has_leader)
    angle = np.where(has_leader & (member == 0), 0.25, 1.0) * math.radians(level.fork_angle)
    size, share = np.full(len(parent), level.profile[-1]), 1.3 / (counts[parent] + 0.3)
    t = 1 - level.stagger * (member * _UNEVENLY % 1)
    return _Sites(parent, t, turn, angle, size, share)


def _spread(counts: Indices) -> tuple[Indices, Indices]:
    """Number the members of some groups: give each one's group, and its place in it."""
    group = np.repeat(np.arange(len(counts)), counts)
    return group, np.arange(len(group)) - (np.cumsum(counts) - counts)[group]


def _room(envelope: Envelope, origins: Vectors, directions: Vectors, most: Floats) -> Floats:
    """Give how far each ray, up to `most`, goes before it leaves the envelope for good."""
    # Each axis is contiguous and the probes come first, which makes NumPy's loops long.
    origins, directions = origins.T[:, None], directions.T.copy()[:, None]
    room, probes = np.zeros(len(most)), np.arange(1, _PROBES + 1)[:, None]
    for step in (most / _PROBES, most / _PROBES**2):
        distances = room + step * probes
        inside = envelope((directions * distances + origins).transpose(1, 2, 0))
        if np.shape(inside) != distances.shape:
            raise VoxolithError(f"An envelope must give a mask of shape {distances.shape}, not {np.shape(inside)}.")
        room = np.maximum(room, (distances * inside).max(axis=0))
    return np.minimum(room, most)
