"""The lump that rocks, mounds and coral heads start from, and the fractures that make it stone."""

import math

import numpy as np
from numpy.typing import ArrayLike

from voxolith_engine import Rng

from .._checks import check_number, check_vector, check_whole
from .._maths._math import GOLDEN_ANGLE, TAU, cos, power, sin
from .._maths._noise import Noise
from .._maths._resample import add_resampled, largest_bump, spline_taps
from .._maths._vectors import Floats, Points, normalize, vector
from ._field import Field
from ._masses import MARGIN, Mass, Planes

_GRIT_WAVELENGTH = 2.6  # voxels
_BUMP_CONTRAST = 1.5  # fractal noise keeps near its middle; this spreads it to about -1..1
_SAMPLES_PER_BUMP = 3.5
_LARGEST_POWER = 1e17  # its square still fits a float32


def blob(
    radii: ArrayLike,
    rng: Rng,
    *,
    centre: ArrayLike = (0, 0, 0),
    exponent: float = 2.0,
    roughness: float = 0.0,
    detail: float = 1.5,
    grit: float = 0.0,
    yaw: float = 0.0,
    floor: int | None = None,
    label: int = 0,
) -> Mass:
    """Make a rounded lump, such as a stone: a superellipsoid with bumps on it.

    Args:
        radii: Along x, y and z, in voxels.
        rng: For the bumps.
        centre: Where its middle lies.
        exponent: 2 is an ellipsoid, 3 to 4 a rounded box, and 6 or more a slab.
        roughness: How far bumps move the surface, as a fraction of the radius, up to 0.9.
        detail: How many bumps there are to a radius.
        grit: The height of a fine texture, in voxels, which breaks up terraces.
        yaw: A turn about y, in radians.
        floor: If given, nothing is made below this y.
        label: What the mass's `labels` hold, to tell it from others after a union.
    """
    half, middle = np.array(check_vector("radii", radii, 0.25)), np.array(check_vector("centre", centre))
    exponent, roughness = check_number("exponent", exponent, 1, 32), check_number("roughness", roughness, 0, 0.9)
    detail, grit = check_number("detail", detail, 0.01, 100), check_number("grit", grit, 0, 100)
    noise, along, across = Noise(rng.bits()), cos(check_number("yaw", yaw)), sin(yaw)

    def distance(points: Points) -> Floats:
        x, y, z = points.x - float(middle[0]), points.y - float(middle[1]), points.z - float(middle[2])
        local = Points(
            (x * along + z * across) / float(half[0]), y / float(half[1]), (z * along - x * across) / float(half[2])
        )
        return _lump_distance(local, half.tolist(), exponent, roughness, detail, noise)

    turned = np.array(
        [abs(along) * half[0] + abs(across) * half[2], half[1], abs(across) * half[0] + abs(along) * half[2]]
    )
    reach = turned * (1 + roughness) + largest_bump(grit) + MARGIN + 1
    low, high = middle - reach, middle + reach
    if floor is not None:
        low[1] = max(low[1], check_number("floor", floor))
    # The lump is smooth, so a large one is sampled sparsely and stretched: its cost hardly grows with its size.
    spacing = max(min(half.min() / 5, half.mean() / (_SAMPLES_PER_BUMP * 2 * detail)), 1.0)
    mass = Mass.block(low, high, label)
    coarse = Field.of(distance, low - spacing, high + spacing, spacing)
    x, y, z = (
        spline_taps((np.arange(side) + 0.5 + start - origin) / spacing - 0.5, samples)
        for side, start, origin, samples in zip(mass.size, mass.corner, coarse.corner, coarse.values.shape, strict=True)
    )
    add_resampled(mass.distance, coarse.values, (x, y, z), keep=False)
    mass.roughen(grit, _GRIT_WAVELENGTH, rng)
    return mass


def _lump_distance(
    local: Points, half: list[float], exponent: float, roughness: float, detail: float, noise: Noise
) -> Floats:
    """Estimate the distance in voxels from points, given in radii from the centre, to the bumpy surface."""
    largest = np.float32(power(_LARGEST_POWER, 1 / exponent))
    sizes = [np.minimum(np.abs(axis) + np.float32(1e-4), largest) for axis in local]
    slopes = [power(size, exponent - 1).astype(np.float32) for size in sizes]
    x, y, z = (slope * size for slope, size in zip(slopes, sizes, strict=True))
    total = x + z + y + np.float32(1e-30)
    radius = power(total, 1 / exponent).astype(np.float32)
    x, y, z = (np.square(slope / side) for slope, side in zip(slopes, half, strict=True))
    gradient = np.sqrt(x + z + y) * radius / total
    # Bumps depend on the direction alone, so they ride the surface and can never float free of it.
    bumps = noise.fbm([axis / radius for axis in local], detail, octaves=2) * 2 - 1
    surface = 1 + roughness * np.clip(bumps * _BUMP_CONTRAST, -1, 1)
    return (radius - surface) / np.maximum(gradient, 1 / max(half))


def facet(
    mass: Mass, count: int, depth: float, rng: Rng, *, centre: ArrayLike = (0, 0, 0), first_label: int | None = None
) -> Planes:
    """Cut flat faces into a mass, and give their planes. Noise alone makes a potato; flat breaks make stone.

    Args:
        mass: The mass, which is changed in place.
        count: How many planes. The first caps the top, and the rest spiral down the sides.
        depth: The most that a plane cuts off, as a fraction of the way from the surface to `centre`, up to 0.95.
        rng: For the planes' directions and depths.
        centre: The middle of the mass.
        first_label: If given, the new faces get this label, the next, and so on.
    """
    count, depth = check_whole("count", count, 0, 200), check_number("depth", depth, 0, 0.95)
    draws, order = rng.random((count + 1, 3)), np.arange(count)
    azimuth = TAU * draws[-1, 0] + GOLDEN_ANGLE * order + (draws[:-1, 0] - 0.5) * 0.9
    # Heights are spread evenly, but in an order of their own, so that neighbouring faces differ in slope.
    height = 0.8 - 1.15 * ((order * (math.sqrt(2) - 1) + draws[-1, 1] + draws[:-1, 1] * 0.2) % 1)
    height[:1] = 0.93 + 0.06 * draws[:1, 1]
    level = np.sqrt(1 - height * height)
    normals = normalize(vector(level * cos(azimuth), height, level * sin(azimuth)))
    to_centre = (normals * check_vector("centre", centre)).sum(axis=1)
    taken = depth * (0.35 + 0.65 * draws[:-1, 2])
    planes = Planes(normals, to_centre + (mass.reach(normals) - to_centre) * (1 - taken))
    mass.cut(planes, None if first_label is None else check_whole("first_label", first_label, 0, 256 - count) + order)
    return planes
