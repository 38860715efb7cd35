"""Flowers and berries at finer scales. They are placed in native voxels from the anchor, and cut no stem."""

import numpy as np
from numpy.typing import ArrayLike

from voxolith_engine import Rng

from .._checks import check_number, check_vectors
from .._math import TAU, atan2, cos
from .._stamps import Stamps, offsets_within, stamp
from .._vectors import direction, dot, frame
from .._writer import SparseWriter

_POSES = 12


def draw_flowers(
    writer: SparseWriter,
    points: ArrayLike,
    k: int,
    role: int,
    rng: Rng,
    *,
    radius: float,
    centre: int,
    petals: int = 5,
    tilt: float = 0.7,
    scatter: float = 0.0,
) -> None:
    """Draw shallow cups of petals round a boss in the role `centre`.

    They face up to `tilt` radians from straight up, and lie up to `scatter` from their points.
    """
    points, radius = check_vectors("points", points), check_number("radius", radius * k, 0.1, 100)
    if not len(points):
        return
    facing, offsets = direction(rng.uniform(0, TAU, _POSES), tilt * np.sqrt(rng.random(_POSES))), offsets_within(radius)
    height, u, v = (dot(offsets, axis[:, None, None, None]) for axis in frame(facing))
    out = np.sqrt(u * u + v * v) / radius
    is_petal = (out < 1) & (np.abs(height - 0.2 * radius * out) < 0.62)
    is_petal[is_petal] = out[is_petal] < 0.4 + 0.6 * np.sqrt(np.abs(cos(atan2(v[is_petal], u[is_petal]) * petals / 2)))
    is_boss = (u * u + v * v + np.square(height - 0.05 * radius) < (0.29 * radius) * (0.29 * radius)) & (radius > 1.5)
    centres = (points + rng.uniform(-scatter, scatter, points.shape)) * k + writer.anchor
    stamp(
        writer,
        Stamps(np.where(is_boss, 2, is_petal), (centre,)),
        centres,
        rng.integer(0, _POSES - 1, len(points)),
        role,
    )


def draw_berries(writer: SparseWriter, points: ArrayLike, k: int, role: int, rng: Rng, *, radius: float = 0.55) -> None:
    """Draw round berries of about this radius."""
    points = check_vectors("points", points)
    sizes = check_number("radius", radius * k, 0.1, 80) * np.array([0.8, 1.0, 1.15])[:, None, None, None]
    offsets = offsets_within(float(sizes.max()))
    centres = (points + rng.uniform(-0.25, 0.25, points.shape)) * k + writer.anchor
    stamp(
        writer,
        Stamps(dot(offsets, offsets) <= sizes * sizes),
        centres,
        rng.integer(0, 2, len(points)),
        role,
        overwrite=False,
    )
