"""Bark and moss: one pattern in each limb's own coordinates, sampled at every scale."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from voxolith_engine import Rng

from .._checks import check_number
from .._grids._scan import Indices, Mask
from .._maths._cover import cover_threshold
from .._maths._math import TAU, mix, smoothstep
from .._maths._noise import Noise, hash01
from .._maths._vectors import Floats, Roles, direction
from .._skeletons._bark import bark_relief
from .._skeletons._limbs import LimbCells
from .._skeletons._skeleton import Skeleton

# Relief runs from 0 in a furrow to about 1 on a plate. Past each of these, the next lighter tone begins.
_TONE_STEPS = (0.07, 0.25, 0.8)
_GRAIN = 0.17  # of the relief
_GRAIN_FREQUENCY = np.array([0.45, 0.12, 0.45])  # per voxel: across the limb, along it, and across it
_PALE_TWIGS = 0.6  # the share of them in the lighter tone

# Furrows
_FINER_PER_K, _FINEST = 0.25, 8  # each step of k makes them this much closer, up to this many steps
_SMOOTH_RADII = (3.0, 0.5)  # design units: thinner wood is younger, and so smoother and paler
_PALER_WHEN_THIN = 0.3  # of the relief
_SMOOTH_RELIEF, _SMOOTHED = 0.72, 0.7  # what smooth bark tends to, and how far
_PALEST, _FLATTER_WHEN_PALE = 0.8, 0.5  # of the relief, on the palest top
_PALING = (0.25, 0.85)  # of the height: where the bark starts and stops growing paler
_CUT_BELOW, _SHALLOWER_PER_LAYER = 0.42, 0.2  # the relief under which a furrow is cut in
_RADII_FOR_CUTS = (9, 56)  # voxels, for a cut one layer deep and two

# Bands
_BANDS_PER_WAVELENGTH = 2.9
_DASH_FREQUENCY, _SCAR_FREQUENCY = 0.17, (0.22, 0.2, 0.22)  # per design unit
_SCAR_WEIGHT, _DARK_BELOW, _BAND_CONTRAST = 0.2, 0.28, 3.2
_ROUGH_FOOT, _DARKER_AT_FOOT = 0.11, 0.3  # of the height, and of the noise

# Dead wood
_PEEL_FREQUENCY = (0.22, 0.06, 0.22)  # per design unit
_PEEL_NOISE = (0.15, 0.85)  # about the range of that noise
_WEATHERED_BELOW = 0.3  # of the relief: the dark streaks in bare wood

# Moss
_MOSS_HEIGHT = 0.2  # of the plant's: the lower trunk, which is what can take moss
_MOSS_FREQUENCY = (0.3, 0.14, 0.3)  # per design unit
_DAMP_SIDE, _DAMP_FOOT, _MOSS_FRAY = 0.4, 0.45, 0.25  # against noise from 0 to 1


class BarkRoles(NamedTuple):
    """A generator's role numbers for wood. One role may serve several of them."""

    heart: int
    crevice: int
    dark: int
    mid: int
    light: int
    twig: int
    twig_dark: int
    moss: int
    bare: int = 0
    """Dead wood without bark. This and the next three may be left out, and the bark's tones then serve."""
    bare_dark: int = 0
    ring: int = 0
    """A sawn face."""
    ring_dark: int = 0


@dataclass(frozen=True, kw_only=True)
class Bark:
    """How a plant's wood looks."""

    roles: BarkRoles
    wavelength: float = 5.0
    """How far apart its furrows or bands are, in design units."""
    banded: bool = False
    """Smooth, with marks that run round the stem as on a birch, instead of furrowed."""
    moss: float = 0.0
    """The share of the lower trunk under moss."""
    fallen: bool = False
    """Whether the trunk lies on the ground, so that moss grows along its top."""
    peeled: float = 0.0
    """About the share of the bark that has fallen off."""
    pale_top: float = 0.3
    """How much paler the upper trunk is. At 1 it is all in the light tone, and the foot has none, as on a pine."""
    smoothness: float = 0.0
    """From 0, deeply furrowed, to 1, where only faint streaks are left, as on a beech."""
    twig_radius: float = 0.8
    """In design units. A thinner branch has no room for a pattern, and takes one flat tone."""
    slim: tuple[float, ...] = (1.0, 1.0, 0.9, 0.8)
    """Factors on the radii of each level at the fine scales, where twigs can be as thin as they are."""

    def __post_init__(self) -> None:
        check_number("wavelength", self.wavelength, 0.1)
        for name in ("moss", "peeled", "pale_top", "smoothness"):
            check_number(name, getattr(self, name), 0, 1)
        check_number("twig_radius", self.twig_radius, 0)


def _furrow_tones(bark: Bark, skeleton: Skeleton) -> tuple[float, Floats]:
    """Give the factor on the furrows' relief, and what each segment adds to it."""
    smoothed, kept = bark.smoothness * _SMOOTHED, 1 - _FLATTER_WHEN_PALE * bark.pale_top
    thinness = smoothstep(*_SMOOTH_RADII, skeleton.end_radius)
    height = smoothstep(*_PALING, skeleton.end[:, 1] / max(skeleton.top, 1.0))
    paleness = (smoothed * _SMOOTH_RELIEF + _PALER_WHEN_THIN * thinness) * kept + _PALEST * bark.pale_top * height
    return (1 - smoothed) * kept, paleness.astype(np.float32)


class BarkPattern:
    """One individual's bark."""

    def __init__(self, bark: Bark, skeleton: Skeleton, is_dead: Mask, rng: Rng) -> None:
        self._bark, self._noise, self._height = bark, Noise(rng.bits()), max(skeleton.top, 1.0)
        self._toward_damp = direction(rng.uniform(0, TAU), np.pi / 2) / max(float(skeleton.start_radius[0]), 0.1)
        self._is_trunk, self.moss_level = skeleton.level == 0, np.inf
        roles = bark.roles
        # On pale, smooth bark the light tone is the rule and the mid one the exception.
        brightest = (roles.light, roles.mid) if bark.banded else (roles.mid, roles.light)
        self._tones = np.array([roles.crevice, roles.dark, *brightest], np.uint8)
        is_thin = skeleton.level > 1 if bark.banded else skeleton.start_radius < bark.twig_radius
        self.is_twig = is_thin & (skeleton.level > 0)
        twig_tones = np.where(hash01(self._noise.seed, skeleton.stem) < _PALE_TWIGS, roles.twig, roles.twig_dark)
        self._contrast, self._paleness = _furrow_tones(bark, skeleton)
        self._is_dead, self._bare = is_dead, (roles.bare or roles.light, roles.bare_dark or roles.dark)
        self._sheds = bool(bark.peeled or is_dead.any())
        self._axis_heights = (skeleton.start[:, 1] + skeleton.end[:, 1]) / 2
        self.flat_roles = np.where(is_dead, self._bare[1], np.where(self.is_twig, twig_tones, roles.mid)).astype(
            np.uint8
        )
        self.twig_role = roles.twig
        self.living_roles = roles.heart, *self._tones.tolist(), roles.twig, roles.twig_dark, roles.moss
        self.roles = *self.living_roles, *self._bare

    def level_for_moss(self, cells: LimbCells) -> float:
        """Give the dampness from which moss covers its share of these cells, which are all of the bark on some grid."""
        if not self._bark.moss:
            return np.inf
        return cover_threshold(self._dampness(cells, np.flatnonzero(self._can_take_moss(cells))), self._bark.moss)

    def paint(self, cells: LimbCells, k: float, *, carve: bool) -> Roles:
        """Give the roles of cells that are `k` to a design unit. With `carve`, furrows are cut into thick limbs."""
        if not carve or self._sheds:
            return self._pattern(cells, k, carve)
        # What lies under the deepest cut shows only at the bottom of a furrow, and needs no pattern.
        outer = np.flatnonzero(cells.depth <= (cells.radius * k > _RADII_FOR_CUTS[-1]))
        roles = np.full(len(cells), self._bark.roles.dark, np.uint8)
        roles[outer] = self._pattern(cells.take(outer), k, carve)
        return roles

    def _pattern(self, cells: LimbCells, k: float, carve: bool) -> Roles:
        x, y, z = (_GRAIN_FREQUENCY * k).tolist()
        grain = self._noise.signed(cells.bark, (x, y, z), layer=1)
        relief = (self._bands(cells) if self._bark.banded else self._furrows(cells, k)) + _GRAIN * grain
        roles = self._tones.take(sum((relief > step).view(np.uint8) for step in _TONE_STEPS))
        is_bare = self._is_bare(cells, grain) if self._sheds else np.False_
        if self._sheds:
            roles[is_bare] = np.where(relief[is_bare] < _WEATHERED_BELOW, self._bare[1], self._bare[0])
        if self._bark.moss:
            low = np.flatnonzero(self._can_take_moss(cells))
            dampness = self._dampness(cells, low) + _MOSS_FRAY * grain[low] * carve
            roles[low[dampness >= self.moss_level]] = self._bark.roles.moss
        if carve and not self._bark.banded:
            layers = sum((cells.radius * k > radius).view(np.uint8) for radius in _RADII_FOR_CUTS)
            is_cut = is_bare | (relief < _CUT_BELOW - _SHALLOWER_PER_LAYER * cells.depth)
            roles[is_cut & (cells.depth < layers)] = 0
        return np.where(self.is_twig.take(cells.segment), self.flat_roles.take(cells.segment), roles)

    def _furrows(self, cells: LimbCells, k: float) -> Floats:
        closer = 1 + _FINER_PER_K * min(k - 1, _FINEST)
        relief = bark_relief(cells, self._noise, self._bark.wavelength / closer)
        return relief * self._contrast + self._paleness.take(cells.segment)

    def _is_bare(self, cells: LimbCells, grain: Floats) -> Mask:
        looseness = self._noise.value(cells.bark, _PEEL_FREQUENCY, layer=5) + 0.1 * grain
        is_peeled = (looseness < mix(*_PEEL_NOISE, self._bark.peeled)) & (self._bark.peeled > 0)
        return self._is_dead.take(cells.segment) | is_peeled

    def _bands(self, cells: LimbCells) -> Floats:
        along = _BANDS_PER_WAVELENGTH / self._bark.wavelength
        dashes = self._noise.value(cells.bark, (_DASH_FREQUENCY, along, _DASH_FREQUENCY), layer=2)
        marks = dashes + _SCAR_WEIGHT * (self._noise.value(cells.bark, _SCAR_FREQUENCY, layer=3) - dashes)
        rough_foot = smoothstep(_ROUGH_FOOT * self._height, 0.0, cells.point.y)
        return (marks - _DARK_BELOW - _DARKER_AT_FOOT * rough_foot) * _BAND_CONTRAST

    def _can_take_moss(self, cells: LimbCells) -> Mask:
        return self._is_trunk.take(cells.segment) & (self._bark.fallen | (cells.point.y < _MOSS_HEIGHT * self._height))

    def _dampness(self, cells: LimbCells, which: Indices) -> Floats:
        points = cells.point.take(which)
        if self._bark.fallen:
            above_axis = (points.y - self._axis_heights.take(cells.segment[which])) / (cells.radius[which] + 0.1)
            return self._noise.value(points, min(_MOSS_FREQUENCY), layer=4) + _DAMP_SIDE * above_axis
        side, rise = np.clip(points.along(self._toward_damp), -1, 1), points.y / (_MOSS_HEIGHT * self._height)
        return self._noise.value(points, _MOSS_FREQUENCY, layer=4) + _DAMP_SIDE * side - _DAMP_FOOT * rise
