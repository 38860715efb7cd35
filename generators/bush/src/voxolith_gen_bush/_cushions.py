"""A bush's foliage as a few rounded cushions, one to a stem."""

from typing import NamedTuple

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng
from voxolith_engine.kernels import kernel

from ._body import Layer, Sites
from ._size import body_height
from .params import BushParams

_REACH = 1.9  # a cushion's radii, over the standard deviations of its twigs
_SMALLEST = 0.07  # of the height
_FLATTEST, _TALLEST = 0.64, 0.8  # its height over its width
_SINKING = 0.6  # how much of what passes the top is lost by sinking. The rest is lost by flattening.
_MOUND_HEIGHT, _MOUND_RISE = 0.72, 0.2  # under canes: of the height, and a cushion's middle over its half height
_SAGGING, _SUNK = 1.2, 0.25  # of a cushion's half height: how near the ground it sags, and how far into it
_HEART = (0.52, 0.6, 0.52)  # of its plant's box
_CORE, _BURIED = 0.95, 0.92  # of the radii
_LOWEST_SITE = -0.55  # from -1 under a cushion to 1 on top
_SHADE_BY_CHANCE, _SHADE_BY_FACING, _SHADE_IN_A_CLEFT = 0.2, 1.1, 0.7


class Cushions(NamedTuple):
    """Ellipsoids that run into one another."""

    middle: gk.Vectors
    radii: gk.Vectors
    plant: gk.Indices

    def holds(self, points: gk.Vectors) -> gk.Mask:
        """Mark the points that are inside any."""
        is_inside = np.zeros(len(points), bool)
        _mark_inside(np.ascontiguousarray(points), self.middle, 1 / self.radii, is_inside)
        return is_inside

    def shrunk(self, factor: float) -> "Cushions":
        """Shrink each toward its top, so that the bush stays as tall."""
        return Cushions(self.middle + self.radii * (0, 1 - factor, 0), self.radii * factor, self.plant)

    def cores(self) -> Layer:
        """Give ellipsoids that fill them."""
        return Layer.dark(self.middle, self.radii * _CORE)

    def surface(self, spacing: float, rng: Rng) -> Sites:
        """Wind a sunflower's spiral down from the top of each, and keep the sites that no other one hides."""
        x, y, z = self.radii.T
        areas = gk.TAU * (1 - _LOWEST_SITE) * (x * y + y * z + z * x) / 3
        counts = np.ceil(areas / (spacing * spacing)).astype(np.int64)
        own = np.repeat(np.arange(len(counts)), counts)
        place = np.arange(len(own)) - (np.cumsum(counts) - counts)[own]
        first_turn, tone = rng.uniform(-1, 1, (2, len(counts)))[:, own]
        up, turn = gk.mix(1, _LOWEST_SITE, place / counts[own]), place * gk.GOLDEN_ANGLE + first_turn * gk.TAU
        out = np.sqrt(1 - up * up)
        facing = gk.vector(out * gk.cos(turn), up, out * gk.sin(turn))
        points = self.middle[own] + facing * self.radii[own]
        is_in_a_cleft = self.holds(points + (facing + (0, 0.6, 0)) * spacing)
        shade = _SHADE_BY_CHANCE * tone - _SHADE_BY_FACING * up + _SHADE_IN_A_CLEFT * is_in_a_cleft
        sites = Sites(points, facing, shade, self.plant[own])
        return sites.take(~self._replace(radii=self.radii * _BURIED).holds(points) & (points[:, 1] > 0))


def fit_cushions(stems: gk.Skeleton, plant: gk.Indices, params: BushParams) -> Cushions:
    """Fit a cushion round the twigs of each stem that leaves the ground. `plant` numbers each segment's plant."""
    is_twig = stems.is_tip
    if params.form.arching and stems.level.any():  # the canes stand out of the mound that their branches make
        is_twig = stems.level > 0
    bases, group, counts = np.unique(_bases(stems)[is_twig], return_inverse=True, return_counts=True)

    def means(values: gk.Vectors) -> gk.Vectors:
        return np.column_stack([np.bincount(group, axis) / counts for axis in values.T])

    middle = means(stems.end[is_twig])
    offsets = stems.end[is_twig] - middle[group]
    radii = np.sqrt(means(offsets * offsets)) * (_REACH * params.form.cushions)
    width = np.maximum((radii[:, 0] + radii[:, 2]) / 2, _SMALLEST * params.shape.height)
    radii = (radii + width[:, None]) / 2
    radii[:, 1] = np.clip(radii[:, 1], _FLATTEST * width, _TALLEST * width)
    if params.form.arching:
        middle[:, 1] = np.minimum(middle[:, 1], radii[:, 1] * _MOUND_RISE)
    room = body_height(params) * (_MOUND_HEIGHT if params.form.arching else 1) - middle[:, 1] - radii[:, 1]
    rise = np.where(room == room.min(), room, np.minimum(room, 0))
    sinking = _MOUND_RISE if params.form.arching else _SINKING
    middle[:, 1] += rise * sinking
    radii[:, 1] = np.maximum(radii[:, 1] + rise * (1 - sinking), 1)
    return _grounded(
        Cushions(middle, radii, plant[bases]),
    )


def _grounded(cushions: Cushions) -> Cushions:
    """Let the low cushions sag to the ground, and give each plant a heart. Otherwise they are balls on sticks."""
    middle, radii, plant = cushions
    top, bottom = middle[:, 1] + radii[:, 1], middle[:, 1] - radii[:, 1]
    bottom = np.where(bottom < _SAGGING * radii[:, 1], np.minimum(bottom, -_SUNK * radii[:, 1]), bottom)
    middle[:, 1], radii[:, 1] = (top + bottom) / 2, (top - bottom) / 2
    plants = np.unique(plant)
    low = np.array([(middle - radii)[plant == own].min(axis=0) for own in plants]) * (1, 0, 1)
    high = np.array([(middle + radii)[plant == own].max(axis=0) for own in plants])
    hearts = Cushions((low + high) / 2, (high - low) / 2 * _HEART, plants)
    return Cushions._make(map(np.concatenate, zip(cushions, hearts, strict=True)))


def _bases(stems: gk.Skeleton) -> gk.Indices:
    """Give for each segment the one on the ground that bears it."""
    base = np.where(stems.parent < 0, np.arange(len(stems)), stems.parent)
    while (base != base[base]).any():
        base = base[base]
    return base


@kernel
def _mark_inside(points: gk.Vectors, middles: gk.Vectors, over_radii: gk.Vectors, is_inside: gk.Mask) -> None:
    for i in range(len(points)):
        for cushion in range(len(middles)):
            squares = 0.0
            for axis in range(3):
                offset = (points[i, axis] - middles[cushion, axis]) * over_radii[cushion, axis]
                squares += offset * offset
            if squares < 1:
                is_inside[i] = True
                break
