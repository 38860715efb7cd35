"""Bedding: the tilted layers that both the ledges and the painted strata follow."""

import math

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng
from voxolith_engine.kernels import inline_kernel
from voxolith_genkit import Floats

from ._envelope import Envelope
from .params import RockForm

_TABLE = 32  # beds, after which their thicknesses repeat
_FLOOR, _SOFT, _TONE = range(3)  # the table's columns
_UNEVENNESS = (0.0, 0.14)  # how far a bed's floor strays, up and down by turns, in mean thicknesses
_SOFT_SHARE = (0.18, 0.26)  # the soft layer at the bottom of a bed, in mean thicknesses
_THICKEST_LEDGE = 3  # beds
_TONE_TURN = 13 / _TABLE  # of the range of tones, from one bed to the next
_CHANGEOVER = 0.42  # mean thicknesses under a floor: no soft layer strays past this
_THINNEST_BED = 3.0  # design units: less would fall between the voxels
_FEWEST_LEDGES = 0.1  # any fewer look the same


class Beds:
    """Beds of uneven thickness, each a soft layer under a hard one. A level counts mean thicknesses from the floor."""

    def __init__(self, rng: Rng) -> None:
        draws, turns = rng.random((_TABLE, 3)), (np.arange(_TABLE) + rng.integer(0, 1)) % 2 * 2 - 1
        floors = gk.mix(*_UNEVENNESS, draws[:, _FLOOR]) * turns
        self._phase = rng.random()
        # Tones go by turns, so that no two neighbours merge into one band.
        tones = (draws[0, _TONE] + np.arange(_TABLE) * _TONE_TURN) % 1
        self.table = gk.vector(floors, gk.mix(*_SOFT_SHARE, draws[:, _SOFT]), 2 * tones - 1)

    def ledges(self, lowest: int, highest: int, fusing: float) -> gk.Vectors:
        """Give the levels of the floor, the soft layer's top and the top of each ledge that some beds make."""
        beds = np.arange(lowest - _THICKEST_LEDGE, highest + _THICKEST_LEDGE)
        beds = beds[(self._phase + beds * gk.GOLDEN_ANGLE / gk.TAU) % 1 >= fusing]
        floors = beds + self.table[beds % _TABLE, _FLOOR]
        return gk.vector(floors[:-1], (floors + self.table[beds % _TABLE, _SOFT])[:-1], floors[1:])

    def to_nearest_top(self, centres: gk.Vectors, halves: gk.Vectors, thickness: float, form: RockForm) -> None:
        """Raise or lower the tops of blocks that lie along the beds to those of ledges. Others would end in a wafer."""
        up = gk.direction(math.pi, math.radians(form.ledge_tilt_deg))
        levels = (gk.dot(centres, up) + halves[:, 1]) / thickness
        tops = self.ledges(math.floor(levels.min()), math.ceil(levels.max()), form.fusing)[:, 2]
        rises = (tops[np.abs(tops - levels[:, None]).argmin(axis=1)] - levels) * thickness
        rises = np.clip(rises, -halves[:, 1] / 2, halves[:, 1]) / 2
        centres += rises[:, None] * up
        halves[:, 1] += rises


def bed_thickness(envelope: Envelope, form: RockForm) -> float:
    """Give the mean thickness of a stone's beds, or else of its steps."""
    thickness = envelope.height / max(form.ledges, _FEWEST_LEDGES) if form.ledges else form.steps * envelope.size
    return max(thickness, _THINNEST_BED)


@inline_kernel
def bed_at(table: Floats, level: float) -> tuple[float, float]:
    """Give how far inside a soft layer a level is (negative outside), and its bed's tone, from -1 to 1."""
    bed = math.floor(level + _CHANGEOVER)
    half = table[bed % _TABLE, _SOFT] / 2
    above = level - bed - table[bed % _TABLE, _FLOOR] - half
    return half - abs(above), table[(bed - (above < 0)) % _TABLE, _TONE]
