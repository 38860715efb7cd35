"""The leaves rule: each native voxel becomes a few stamped leaves or needles."""

import math

import numpy as np
from numpy.typing import NDArray

from voxolith_engine import Rng

from .._math import TAU, mix
from .._stamps import Stamps, leaf_shapes, sprig_shapes, stamp
from .._vectors import direction
from .._writer import SparseWriter
from ._rules import Leaves

_POSES = 64  # enough that the eye finds no repeats


def draw_leaves(
    writer: SparseWriter, cells: NDArray[np.int32], roles: NDArray[np.uint8], k: int, rules: dict[int, Leaves], rng: Rng
) -> None:
    """Draw leaves for native voxels, given by their cells `[n, 3]` and roles."""
    kinds: dict[tuple[float, float, float, bool], list[int]] = {}
    for value, rule in rules.items():
        kinds.setdefault((rule.radius, rule.point, rule.tilt, rule.needles), []).append(value)
    for values in kinds.values():
        counts = np.zeros(256)
        counts[values] = [rules[value].count for value in values]
        source = np.repeat(np.arange(len(roles)), (counts[roles] + rng.random(len(roles))).astype(np.int64))
        if len(source):
            shapes, draws = _poses(rules[values[0]], k, rng), rng.words(len(source)).view(np.uint8).reshape(-1, 4)
            centres = cells[source] * k + (draws[:, :3].astype(np.int32) * k >> 8)
            # Leaves at the walls are drawn in whole rather than cut.
            np.clip(
                centres,
                np.minimum(shapes.reach, k - 1),
                np.array(writer.size) - 1 - min(shapes.reach, k - 1),
                out=centres,
            )
            stamp(writer, shapes, centres, draws[:, 3] % _POSES, _toned(roles[source], rules, rng), overwrite=False)


def _poses(rule: Leaves, k: int, rng: Rng) -> Stamps:
    heading, tilt = rng.uniform(0, TAU, _POSES), np.sqrt(rng.random(_POSES)) * rule.tilt * math.pi / 2
    radius = rule.radius * k * rng.uniform(0.85, 1.15, _POSES)
    along = direction(heading, math.pi / 2 + tilt * rng.uniform(-0.6, 1, _POSES))
    if rule.needles:
        return sprig_shapes(along, np.minimum(radius, k - 0.5), rng)
    stretch = mix(1.0, 1.55, rule.point)
    lengths = np.minimum(radius * stretch, k - 0.5)
    return leaf_shapes(
        along, direction(rng.uniform(0, TAU, _POSES), tilt), lengths, radius * mix(1.0, 0.8, rule.point), rule.point
    )


def _toned(roles: NDArray[np.uint8], rules: dict[int, Leaves], rng: Rng) -> NDArray[np.uint8]:
    """Let some leaves take a neighbouring tone, by a table of 256 outcomes for each role."""
    outcomes = np.repeat(np.arange(max(rules) + 1, dtype=np.uint8), 256).reshape(-1, 256)
    for value, rule in rules.items():
        if rule.tones:
            swapped = round(rule.tone_chance * 256)
            outcomes[value, :swapped] = np.resize(rule.tones, swapped)
    return outcomes[roles, rng.words(len(roles)) >> 24]
