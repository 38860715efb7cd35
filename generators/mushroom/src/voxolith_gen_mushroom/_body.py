"""A mushroom's shape, as a distance function that can be sampled at any scale. The stem stands on the origin."""

from typing import NamedTuple

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng
from voxolith_genkit import Floats, Roles

from .params import MushroomForm, MushroomShape
from .roles import CAP, GILL, STEM

_THINNEST_STEM = 0.95  # voxels: any thinner, and it could pass between their centres
_RING_HEIGHT = 0.68  # of the stem's
_NORM_STEPS = 512


class CapSpace(NamedTuple):
    """Points as the cap sees them, with its tilt and its waves taken out."""

    x: Floats
    z: Floats
    out: Floats
    """0 on the axis and 1 at the rim."""
    up: Floats
    """In voxels above the rim."""

    def take(self, which: gk.Indices | gk.Mask) -> "CapSpace":
        """Pick some of a list of points."""
        return CapSpace(*(part[which] for part in self))


class Body:
    """One individual: its stem bends, and its cap tilts and waves, in a way of its own."""

    def __init__(self, shape: MushroomShape, form: MushroomForm, rng: Rng) -> None:
        self.shape, self.form, self._noise = shape, form, gk.Noise(rng.bits())
        self.dome = shape.cap_height * rng.uniform(1.15, 1.5)
        """The cap's height above its rim."""
        self.belly = max(0.33 * shape.cap_height, 0.8)
        """How far the gills hang below the rim."""
        self.rim = shape.height + self.belly
        self._exponent = shape.exponent * rng.uniform(0.8, 0.92)
        self._radius = shape.cap_radius * rng.uniform(0.95, 1.05)
        lean = gk.direction(rng.uniform(0, gk.TAU), np.pi / 2)[::2]
        self._top = (lean * shape.height * rng.uniform(0.04, 0.17)).tolist()
        # The cap tips with the stem, but never so far that its rim could reach the ground.
        self._slope = (lean * min(rng.uniform(0.03, 0.16), 0.25 * shape.height / shape.cap_radius)).tolist()
        self._wave = min(shape.roughness * shape.cap_radius * 1.2, 0.4 * shape.height)
        # A superellipse's norm depends only on the ratio of its two sides, so a table spares a power per sample.
        share = np.arange(_NORM_STEPS + 1) / _NORM_STEPS
        norms = gk.power(gk.power(share, self._exponent) + gk.power(1 - share, self._exponent), 1 / self._exponent)
        self._norms = norms.astype(np.float32)

    def bounds(self) -> tuple[tuple[float, float, float], tuple[float, float, float]]:
        """Give two corners of a box that holds it with a margin."""
        cap = self._radius * (1 + self.shape.roughness) + 1.5
        stem = self.shape.stem_radius * (1 + self.form.swell) + 3
        top = self.rim + self.dome + self._wave + max(map(abs, self._slope)) * cap + 1.5
        (low_x, high_x), (low_z, high_z) = ((min(at - cap, -stem), max(at + cap, stem)) for at in self._top)
        return (low_x, 0.0, low_z), (high_x, top, high_z)

    def distance(self, points: gk.Points) -> Floats:
        """Give about the distance to the surface, negative inside."""
        return np.minimum(self.cap_distance(self.cap_space(points)), self.stem_distance(points))

    def cap_space(self, points: gk.Points) -> CapSpace:
        """Place points on the cap."""
        x, z = points.x - self._top[0], points.z - self._top[1]
        radius = np.sqrt(x * x + z * z) + 1e-6
        heading = x / radius, z / radius
        out = radius / (self._radius * (1 + self.shape.roughness * self._noise.signed(heading, 1.1)))
        wave = self._noise.signed((x, z), 1.5 / self._radius, layer=1) * self._wave * np.minimum(out, 1)
        return CapSpace(x, z, out, points.y + (x * self._slope[0] + z * self._slope[1] + wave - self.rim))

    def parts(self, points: gk.Points, cap: CapSpace, voxel: float) -> Roles:
        """Tell `STEM`, `GILL` and `CAP` apart, for voxels that reach `voxel` from their centres."""
        over_gills, under_skin = cap.up - self.underside(cap.out), -self.dome_distance(cap)
        is_gill = (over_gills < under_skin + 0.2 * voxel) & (cap.up < 0.6 * voxel)
        is_stem = self.stem_distance(points) < -over_gills
        return np.where(is_stem & (cap.up < 0), np.uint8(STEM), np.where(is_gill, np.uint8(GILL), np.uint8(CAP)))

    def cap_distance(self, cap: CapSpace) -> Floats:
        """Give about the distance to the cap: a dome above the rim, and a shallow bowl of gills below."""
        return np.maximum(self.dome_distance(cap), self.underside(cap.out) - cap.up)

    def dome_distance(self, cap: CapSpace) -> Floats:
        """Give about the distance to the cap's skin."""
        up = np.maximum(cap.up, 0) / self.dome
        total = cap.out + up + 1e-6
        share = up / total
        norm = total * self._norms.take((share * _NORM_STEPS + 0.5).astype(np.int32))
        return (norm - 1) * (self._radius + (self.dome - self._radius) * np.sqrt(share))

    def underside(self, out: Floats) -> Floats:
        """Give the height of the gills' edge, from the rim's, at each distance from the axis."""
        return (np.square(np.square(np.minimum(out, 1.1))) - 1) * self.belly - 0.25

    def stem_offset(self, points: gk.Points) -> tuple[Floats, Floats]:
        """Give x and z from the stem's axis."""
        t = np.minimum(points.y / self.rim, 1)
        bend = t * t * (2 - t)
        return points.x - bend * self._top[0], points.z - bend * self._top[1]

    def stem_distance(self, points: gk.Points) -> Floats:
        """Give about the distance to the stem, which ends inside the cap."""
        x, z = self.stem_offset(points)
        return np.maximum(
            np.sqrt(x * x + z * z) - self._stem_radius(points.y), points.y - (self.rim + 0.25 * self.dome)
        )

    def _stem_radius(self, y: Floats) -> Floats:
        shape, form = self.shape, self.form
        t = np.minimum(y / shape.height, 1)
        swell = form.swell * gk.smoothstep(form.swell_length, 0.0, np.abs(t - form.swell_height))
        neck = min(0.85 * shape.stem_radius, 0.42 * shape.cap_radius)
        radius = gk.mix(shape.stem_radius * (1 + swell), neck, t * t)
        if form.ring and shape.height >= 8:  # a shorter stem has no room for it
            drop = min(0.17 * shape.height, 1.2 * neck + 0.5)
            above_hem = y - np.floor(_RING_HEIGHT * shape.height - drop / 2)
            radius += (0.5 + 0.42 * neck) * np.maximum(1 - np.maximum(above_hem - 0.4, 0) / drop, 0) * (above_hem > 0)
        return np.maximum(radius, _THINNEST_STEM)
