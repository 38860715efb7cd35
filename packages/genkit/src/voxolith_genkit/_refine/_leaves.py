"""The leaves rule: each native voxel becomes a few stamped leaves or sprigs of needles."""

import math

import numpy as np

from voxolith_engine import Rng

from .._bricks._stamps import Stamps, stamp
from .._bricks._writer import SparseWriter
from .._checks import check_count
from .._maths._math import GOLDEN_ANGLE, TAU, cos, mix, sin
from .._maths._vectors import Floats, Points, Roles, Vectors, cross, direction, frame, normalize
from ._rules import Leaves

_MOST_LEAVES = 50_000_000
_POSES = 32  # enough that the eye finds no repeats
_SAMPLE_STEP = 0.8  # fine voxels between the points of a leaf


def draw_leaves(
    writer: SparseWriter, cells: Points, roles: Roles, k: float, rules: dict[int, Leaves], rng: Rng
) -> None:
    """Draw leaves for native voxels, given by their cells and roles."""
    kinds: dict[tuple[float, float, float, bool], list[int]] = {}
    for value, rule in rules.items():
        kinds.setdefault((rule.radius, rule.point, rule.tilt, rule.needles), []).append(value)
    for values in kinds.values():
        # In 256ths, so that one random byte rounds each voxel's count up or down.
        counts = np.zeros(256, np.int32)
        counts[values] = [round(rules[value].count * 256) for value in values]
        each = counts.take(roles) + random_bytes(rng, len(roles)) >> 8
        check_count("leaves", each.sum(), _MOST_LEAVES)
        source = np.repeat(np.arange(len(roles)), each)
        if len(source):
            poses, draws = _poses(rules[values[0]], k, rng), random_bytes(rng, 5 * len(source)).reshape(5, -1)
            centres, inset = np.empty((3, len(source)), np.int32), min(poses.reach, int(k) - 1)
            for axis, side in enumerate(writer.size):  # leaves at the walls move in, rather than being cut
                centres[axis] = (cells[axis].take(source) << 8 | draws[axis]) * (k / 256)
                np.clip(centres[axis], inset, side - 1 - inset, out=centres[axis])
            tones = _tone_table(rules).take(roles.take(source).astype(np.int32) << 8 | draws[3])
            stamp(writer, poses, centres.T, draws[4] % _POSES, tones, overwrite=False)


def random_bytes(rng: Rng, count: int) -> Roles:
    """Draw whole numbers from 0 to 255, four to a draw."""
    return rng.words(-(-count // 4)).astype("<u4", copy=False).view(np.uint8)[:count]


def _tone_table(rules: dict[int, Leaves]) -> Roles:
    """Give 256 outcomes for each role in turn, some of which are its neighbouring tones."""
    outcomes = np.arange(max(rules) + 1, dtype=np.uint8).repeat(256).reshape(-1, 256)
    for value, rule in rules.items():
        for place, tone in enumerate(rule.tones):
            outcomes[value, place : round(rule.tone_chance * 256) : len(rule.tones)] = tone
    return outcomes.reshape(-1)


def _poses(rule: Leaves, k: float, rng: Rng) -> Stamps:
    draws = rng.random((5, _POSES))
    tilt, sizes = np.sqrt(draws[0]) * rule.tilt * math.pi / 2, rule.radius * k * mix(0.85, 1.15, draws[1])
    along = direction(draws[2] * TAU, math.pi / 2 + tilt * mix(-0.6, 1, draws[3]))
    if rule.needles:
        offsets = _sprigs(along, sizes, draws[4] * TAU)
    else:
        offsets = _leaves(along, direction(draws[4] * TAU, tilt), sizes, rule.point)
    return Stamps(np.clip(offsets, 0.5 - k, k - 0.51))  # never more than a native voxel from the centre


def _leaves(along: Vectors, facing: Vectors, radii: Floats, point: float) -> Vectors:
    """Give the points of flat leaves, which `point` takes from round to long and pointed."""
    length, width = mix(1.0, 1.5, point), mix(1.0, 0.78, point)
    steps = int(length * radii.max() / _SAMPLE_STEP)
    u, v = np.mgrid[-steps : steps + 1, -steps : steps + 1].reshape(2, -1) * (_SAMPLE_STEP / radii.max())
    fullness = np.maximum(1 - np.square(u / length), 0)
    is_leaf = np.abs(v) < width * mix(np.sqrt(fullness), fullness * (1 - 0.2 * u), point)
    across = normalize(cross(facing, along))
    return (along[:, None] * u[is_leaf, None] + across[:, None] * v[is_leaf, None]) * radii[:, None, None]


def _sprigs(along: Vectors, reaches: Floats, twists: Floats) -> Vectors:
    """Give the points of needles that fan forward from a short shoot."""
    needles = min(3 + int(0.9 * reaches.max()), 12)
    forward, side, up = (axis[:, None] for axis in frame(along))
    turn = (np.arange(needles) * GOLDEN_ANGLE + twists[:, None])[..., None]
    feet = forward * (np.arange(needles)[:, None] / needles - 0.9)
    spans = forward * 0.75 + side * cos(turn) * 0.85 + up * sin(turn) * 0.5
    steps = int(reaches.max()) + 1
    along_needle = np.append(np.arange(steps) * (1 / steps), 1)
    points = feet[:, :, None] + spans[:, :, None] * along_needle[:, None]
    return points.reshape(len(along), -1, 3) * reaches[:, None, None]
