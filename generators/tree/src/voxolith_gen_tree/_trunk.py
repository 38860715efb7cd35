"""Finding places on a trunk, and growing stubs from it."""

import math

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

_STUB_TILT = (1.15, 1.75)  # radians from straight up
_STUB_LENGTH = (0.012, 0.06)  # of the trunk's length, past its bark
_STUB_GIRTH = (0.13, 0.24)  # of the trunk's radius there
_THICKEST_STUB = 1.4  # design units of radius
_STUB_NODES, _STUB_TAPER = np.array([0, 0.6, 1]), np.array([1.3, 1, 0.6])


def trunk_of(tree: gk.Skeleton) -> gk.Skeleton:
    """Pick the first stem."""
    return tree.take(tree.stem == 0)


def places_on(trunk: gk.Skeleton, t: gk.Floats) -> tuple[gk.Vectors, gk.Floats]:
    """Give the points on a stem's axis, and its radii, at fractions of its length. Its segments are about even."""
    nodes, radii = np.vstack((trunk.start, trunk.end[-1:])), np.append(trunk.start_radius, trunk.end_radius[-1])
    return gk.vector(*(gk.interp(t, axis) for axis in nodes.T)), gk.interp(t, radii)


def grow_stubs(trunk: gk.Skeleton, count: int, span: tuple[float, float], rng: Rng) -> gk.Skeleton:
    """Grow the stubs of lost branches, between two fractions of the trunk's length."""
    place, tilt, size, girth = rng.random((4, count))
    origins, radii = places_on(trunk, gk.mix(*span, (np.arange(count) + place) / max(count, 1)))
    outward = gk.direction(rng.uniform(0, gk.TAU) + np.arange(count) * gk.GOLDEN_ANGLE, gk.mix(*_STUB_TILT, tilt))
    lengths = radii + math.fsum(trunk.lengths()) * gk.mix(*_STUB_LENGTH, size * size) + 1
    girths = np.minimum(radii * gk.mix(*_STUB_GIRTH, girth), _THICKEST_STUB)
    paths = origins[:, None] + outward[:, None] * (lengths[:, None] * _STUB_NODES)[..., None]
    return gk.Skeleton.of_paths(paths, girths[:, None] * _STUB_TAPER, level=2)
