"""Blossom and berries by the thousand, at finer scales. They cut no stem."""

import math

import numpy as np
from numpy.typing import ArrayLike

from voxolith_engine import Rng

from .._bricks._stamps import Stamps, stamp
from .._bricks._writer import SparseWriter
from .._checks import check_factor, check_number, check_vectors, check_whole
from .._maths._math import TAU, atan2, cos
from .._maths._vectors import direction, frame

_MOST_POSES = 12
_SAMPLE_STEP = 0.7  # fine voxels between the points of a flower
_THIN_PETALS = 8  # fine voxels of radius: in a larger flower, the steps of a single layer would show as stripes
_BOSS = 0.3  # of the radius


def draw_flowers(
    writer: SparseWriter,
    points: ArrayLike,
    k: float,
    role: int,
    rng: Rng,
    *,
    radius: float,
    centre: int,
    petals: int = 5,
    tilt: float = 0.7,
    scatter: float = 0.0,
) -> None:
    """Stamp shallow cups of petals round a boss in the role `centre`, at `points` in native voxels from the anchor.

    They face up to `tilt` radians from straight up, and lie up to `scatter` from their points.
    """
    points, k, petals = check_vectors("points", points), check_factor(k), check_whole("petals", petals, 1, 100)
    radius = check_number("radius", radius, 0.1 / k, 100 / k) * k
    tilt, scatter = check_number("tilt", tilt, 0, math.pi), check_number("scatter", scatter, 0)
    centre = check_whole("centre", centre, 1, len(writer.roles))
    if not len(points):
        return
    steps, poses = int(radius / _SAMPLE_STEP), min(len(points), _MOST_POSES)
    u, v = np.mgrid[-steps : steps + 1, -steps : steps + 1].reshape(2, -1) * (_SAMPLE_STEP / radius)
    out = np.sqrt(u * u + v * v)
    is_petal = out < 0.4 + 0.6 * np.sqrt(np.abs(cos(atan2(v, u) * petals / 2)))
    u, v, out = u[is_petal, None], v[is_petal, None], out[is_petal, None]
    height = 0.2 * out + 0.8 * np.sqrt(np.maximum(_BOSS * _BOSS - out * out, 0))
    facing = direction(rng.uniform(0, TAU, poses), tilt * np.sqrt(rng.random(poses)))
    up, side, front = (axis[:, None] for axis in frame(facing))
    sheet, inks = (up * height + side * u + front * v) * radius, centre * (out[:, 0] < _BOSS) * (radius > 1.5)
    if radius > _THIN_PETALS:
        sheet, inks = np.concatenate((sheet - up, sheet), axis=1), np.concatenate((0 * inks, inks))
    flowers = Stamps(sheet, inks)
    centres = (points + rng.uniform(-scatter, scatter, points.shape)) * k + writer.anchor
    stamp(writer, flowers, centres, np.arange(len(points)) % poses, role, overwrite=False)


def draw_berries(
    writer: SparseWriter, points: ArrayLike, k: float, role: int, rng: Rng, *, radius: float = 0.55
) -> None:
    """Draw round berries of about this radius."""
    points, k, radius = check_vectors("points", points), check_factor(k), check_number("radius", radius, 0)
    if len(points):
        berries = Stamps.balls([size * radius * k for size in (0.8, 1.0, 1.15)])
        centres = (points + rng.uniform(-0.25, 0.25, points.shape)) * k + writer.anchor
        stamp(writer, berries, centres, rng.integer(0, len(berries) - 1, len(points)), role, overwrite=False)
