"""Painting mushrooms. The same patterns are sampled at every scale."""

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng
from voxolith_genkit import Floats, Roles

from ._bodies import Bodies
from ._distance import ON_CAP, ON_GILLS, ON_MOSS, ON_SKIRT, Places, locate
from ._patterns import Patterns
from .params import MushroomParams
from .roles import (
    CAP,
    CAP_DARK,
    CAP_DEEP,
    CAP_LIGHT,
    GILL,
    GILL_DARK,
    MARGIN,
    MOSS,
    MOSS_DARK,
    MOSS_LIGHT,
    SOIL,
    SPOT,
    SPOT_DARK,
    STEM,
    STEM_DARK,
)

DEEPEST_GROOVE = 1
"""In fine voxels."""

# Lengths are in design units, and frequencies per design unit. A tone runs from 0, the darkest, to 4.
_CAP_TONES = np.array([CAP_DEEP, CAP_DARK, CAP, CAP_LIGHT], np.uint8)
_MOSS_TONES = np.array([MOSS_DARK, MOSS, MOSS_LIGHT], np.uint8)  # one for each design unit of height
_LOWEST_MOSS_TONE = 0.65
_CROWN_TONE, _RIM_TONE, _TONE_BY_MOTTLE, _TONE_BY_GRAIN = 1.15, 3.3, 1.5, 0.42
_BLOTCH_FREQUENCY = 0.3
_GRAIN_SIZES = np.array([1.3, 2.2, 1.3])  # voxels
_RAGGED_WARTS, _WART_FOOT = 0.06, 0.07  # in nearness
_COARSEST_MARGIN, _MOST_COARSE_SPOTS = 1.6, 0.16  # with larger voxels a cap has no margin, and no more spots than this
_SMALLEST_SPOTTED = 2.0  # voxels of radius, among coarse caps
_DRIP_FREQUENCY, _LONGEST_DRIP = 0.7, 5.0
_WIDEST_MARGIN = 0.2  # of the dome's height
_NATIVE_MARGIN = 0.3  # voxels of height that the margin gains in a dense grid

_FIBRE_FREQUENCY, _NET_FREQUENCY, _NET_WIDTH = (1.2, 0.1, 1.2), (1.7, 0.6, 1.7), 0.13
_STREAKS_FROM, _SOIL_FROM = 0.62, 0.72  # on the fibres' noise
_STAINED_FOOT, _SOILED_FOOT = 0.3, 0.11  # of the stem's height
_PLEATS_FROM = 0.5

_FACING_DOWN = -0.2
_NARROWEST_GILL = 5.0  # voxels from plate to plate, at the rim
_SHORT_GILLS_END, _GILLS_END = 0.55, 0.95  # of the cap's radius
_OUTER_GROOVE, _INNER_GROOVE = 0.27, 0.33  # half its width, over the distance between plates
_K_PER_GROOVE_LAYER = 4
_PORES_FROM = 0.3  # on the grain


class Paint:
    """A group's markings, with the spots sized to cover their share of the caps in `skin`.

    Args:
        params: The group's.
        bodies: Its mushrooms, fitted to the grid of `skin`.
        patterns: Their tables.
        skin: The surface in a dense grid.
        rng: For blotches and fibres.
    """

    def __init__(self, params: MushroomParams, bodies: Bodies, patterns: Patterns, skin: gk.Cells, rng: Rng) -> None:
        self._params, self._patterns, self._noise = params, patterns, gk.Noise(rng.bits())
        self._margin = min(params.form.margin, _WIDEST_MARGIN * params.shape.cap_height * params.form.dome)
        step, points = float(bodies["step"][0]), skin.point
        places = locate(bodies, patterns, points, step)
        is_coarse = step >= _COARSEST_MARGIN
        if is_coarse:
            places = places._replace(wart=_scattered(skin.position, places.radius > _SMALLEST_SPOTTED * step))
        margin = -np.inf if is_coarse else self._margin + _NATIVE_MARGIN * step * bool(self._margin)
        share = min(params.look.spots, _MOST_COARSE_SPOTS) if is_coarse else params.look.spots
        can_take = (places.part == ON_CAP) & (places.up >= margin) & np.isfinite(places.wart)
        self.wart_outline = gk.cover_threshold(places.wart[can_take], share)
        """The nearness from which a place is in a spot."""
        self.skin_roles = self._roles(points, places, margin, None)
        if not (is_coarse or params.form.pores):
            gills = np.flatnonzero(self.skin_roles == GILL)
            self.skin_roles[gills[self._is_between_plates(places.take(gills), 1 / step)]] = GILL_DARK

    def fine(self, bodies: Bodies, cells: gk.Cells) -> Roles:
        """Paint cells at a finer scale. Where there is room, the gills are separate plates."""
        # Only the gills are cut into, so elsewhere only the outermost cells show.
        k, groove = cells.k, min(cells.k // _K_PER_GROOVE_LAYER, DEEPEST_GROOVE)
        shows = np.flatnonzero(cells.depth <= groove * (cells.normal.y < _FACING_DOWN))
        points, (x, y, z) = cells.point.take(shows), (k / _GRAIN_SIZES).tolist()
        places, grain = locate(bodies, self._patterns, points, 1 / k), self._noise.signed(points, (x, y, z), layer=2)
        painted = self._roles(points, places, self._margin, grain)
        gills = np.flatnonzero(painted == GILL)
        if self._params.form.pores:
            painted[gills[grain[gills] > _PORES_FROM]] = GILL_DARK
        else:
            grooves = gills[self._is_between_plates(places.take(gills), k)]
            is_cut = cells.depth[shows[grooves]] < groove
            painted[grooves] = np.where(is_cut, 0, GILL_DARK)
        roles = cells.role.copy()
        roles[shows] = painted
        return roles

    def _is_between_plates(self, gills: Places, k: float) -> gk.Mask:
        spacing = max(self._params.form.gill_spacing, _NARROWEST_GILL / k)
        pairs, is_outer = np.maximum(np.floor(np.pi / spacing * gills.radius), 3), gills.out > _SHORT_GILLS_END
        # Only every second plate runs in to the stem, where there is half the room.
        plates = gk.atan2(gills.z, gills.x) / gk.TAU * pairs * (1 + is_outer)
        is_groove = np.abs(plates - np.floor(plates) - 0.5) < np.where(is_outer, _OUTER_GROOVE, _INNER_GROOVE)
        return is_groove & (gills.out < _GILLS_END)

    def _roles(self, points: gk.Points, places: Places, margin: float, grain: Floats | None) -> Roles:
        """Give the role at points of the surface. At the fine scales `grain`, from -1 to 1, roughens every border."""
        roles = np.full(len(places.part), GILL, np.uint8)
        cap, stem = np.flatnonzero(places.part == ON_CAP), np.flatnonzero(places.part < ON_GILLS)
        roles[cap] = self._cap_roles(points.take(cap), places.take(cap), margin, None if grain is None else grain[cap])
        roles[stem] = self._stem_roles(points.take(stem), places.take(stem), None if grain is None else grain[stem])
        if self._params.form.moss:
            moss = np.flatnonzero(places.part == ON_MOSS)
            tone = points.y[moss] + _LOWEST_MOSS_TONE + (gk.hash01(moss) - 0.5 if grain is None else grain[moss])
            roles[moss] = _MOSS_TONES.take(tone.astype(np.int64), mode="clip")
        return roles

    def _cap_roles(self, points: gk.Points, cap: Places, margin: float, grain: Floats | None) -> Roles:
        """Shade a cap from a dark crown to a light rim, and spot it."""
        tone = gk.mix(_CROWN_TONE, _RIM_TONE, cap.out * cap.out)
        tone += self._noise.signed(points, _BLOTCH_FREQUENCY) * (_TONE_BY_MOTTLE * self._params.look.mottle)
        nearness, up = cap.wart, cap.up
        if grain is not None:
            tone, nearness, up = (
                tone + _TONE_BY_GRAIN * grain,
                nearness + _RAGGED_WARTS * grain,
                up + margin / 3 * grain,
            )
        roles = _CAP_TONES.take(tone.astype(np.int64), mode="clip")
        roles[nearness >= self.wart_outline] = SPOT if grain is None else SPOT_DARK
        roles[nearness >= self.wart_outline + _WART_FOOT] = SPOT
        if dripping := self._params.form.dripping:
            runs = np.maximum(self._noise.signed((points.x, points.z), _DRIP_FREQUENCY, layer=4), 0)
            up = up - _LONGEST_DRIP * dripping * runs
        roles[up < margin] = MARGIN
        return roles

    def _stem_roles(self, points: gk.Points, stem: Places, grain: Floats | None) -> Roles:
        """Streak a stem along its length, more toward its soiled foot, and pleat its skirt."""
        form, on_axis = self._params.form, (stem.x, points.y, stem.z)
        fibres = self._noise.signed(on_axis, _FIBRE_FREQUENCY, layer=1) + (0 if grain is None else grain / 2)
        stain = fibres + gk.smoothstep(_STAINED_FOOT, 0.0, stem.out) + form.netted * stem.out
        is_dark = stain > _STREAKS_FROM
        if form.netted and grain is not None:
            is_dark &= np.abs(self._noise.signed(on_axis, _NET_FREQUENCY, layer=3)) > _NET_WIDTH
        is_dark = np.where(stem.part == ON_SKIRT, fibres > _PLEATS_FROM, is_dark)
        is_soiled = fibres / 2 + gk.smoothstep(_SOILED_FOOT, 0.0, stem.out) > _SOIL_FROM
        return np.where(is_soiled, SOIL, np.where(is_dark, STEM_DARK, STEM)).astype(np.uint8)


def _scattered(cells: gk.Points, has_room: gk.Mask) -> Floats:
    """Score cells for spots that are smaller than they are. The best are every other one, so that spots stand apart."""
    return np.where(has_room, (cells.x + cells.z) % 2 + gk.hash01(*cells), -np.inf)
