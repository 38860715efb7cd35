"""Bedding: the tilted layers that both the ledges and the painted strata follow."""

import math

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng
from voxolith_genkit import Floats

from .params import RockForm

_LEDGE_DEPTH = 0.2  # of a bed's thickness
_TABLE = 64  # beds, after which their thicknesses repeat


class Beds:
    """Beds of uneven thickness. Each is a soft layer under a hard one."""

    def __init__(self, height: float, rng: Rng) -> None:
        self.height, self._noise, self._shift = height, gk.Noise(rng.bits()), rng.random()
        self._soft_share = rng.uniform(0.12, 0.5, _TABLE).astype(np.float32)
        self._tone = rng.uniform(-0.45, 0.7, _TABLE).astype(np.float32)

    def at(self, x: Floats, y: Floats, count: float, tilt_deg: float) -> tuple[Floats, Floats]:
        """Give how many voxels inside a soft layer each point is (negative outside), and its bed's tone."""
        tilt, thickness = math.radians(tilt_deg), self.height / count
        level = (y * gk.cos(tilt) - x * gk.sin(tilt)) / thickness + self._shift
        level += 0.45 * self._noise.signed((level, x * (0.6 / self.height)), 0.7)
        bed = np.floor(level + 0.25)  # beds change over in the middle of a hard layer's upper half
        number = bed.astype(np.int64) % _TABLE
        half = self._soft_share.take(number) / 2
        above = level - bed > half
        return (half - np.abs(level - bed - half)) * thickness, self._tone.take((number + above) % _TABLE)


def wear_ledges(mass: gk.Mass, beds: Beds, form: RockForm) -> None:
    """Wear the soft layers back, so that the bedding shows in the outline too."""
    thickness = beds.height / form.ledges if form.ledges else 0.0
    if thickness > 2:  # thinner beds fall between the voxels
        x, y = (np.arange(mass.size[axis], dtype=np.float32) + mass.corner[axis] + 0.5 for axis in (0, 1))
        softness, _ = beds.at(x[:, None], y[None, :], form.ledges, form.ledge_tilt_deg)
        mass.distance[...] += (gk.smoothstep(-0.9, 0.9, softness) * min(_LEDGE_DEPTH * thickness, 2.0))[:, :, None]
