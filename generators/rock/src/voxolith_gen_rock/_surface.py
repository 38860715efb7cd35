"""Painting a rock's surface. The same patterns are sampled at every scale, so the fine rock is the native one."""

from functools import cached_property

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng
from voxolith_genkit import Floats, Roles

from ._beds import Beds
from ._cracks import Cracks
from ._stones import LABELS_PER_STONE, PIT, STONE_TONES
from .params import RockLook
from .roles import CRACK, DARK, LICHEN, LIGHT, MID, MOSS, MOSS_DARK, SNOW, STRATA, WET

# Lengths are in design units, and frequencies per design unit.
_TONES = np.array([LIGHT, MID, DARK], np.uint8)
_TONE_STEP = 0.5  # a tone past this is light, and one under its negative is dark
_MOTTLE_FREQUENCY, _MOTTLE = 0.09, 1.05
_SPECKLE = (0.3, 0.9)  # on the tone, with the least mottle and the most
_OVERHANG_SHADE, _DAMP_SHADE = 0.6, 0.9
_LAMINAE, _TONE_IN_BEDS = (0.05, 0.9), 0.6  # frequencies along a bed and across it
_DAMP_WANDER, _DAMP_FRAY, _SOAKED = 0.7, 0.45, 0.35  # of the damp's height
_FACING_UP = 0.03  # the least upward slope that holds moss or snow
# How far grain frays the edge of each cover, on its score.
_STRATA_FRAY, _LICHEN_FRAY, _MOSS_FRAY, _SNOW_FRAY = 0.25, 0.07, 0.09, 0.02
_MOSS_RIM = 0.12  # of its score: how far in from its edge moss is darker
_BROAD_PATCHES, _FINE_PATCHES, _LICHEN_PATCHES, _LICHEN_SPOTS = 0.08, 0.33, 0.07, 0.38  # frequencies

_FIRST_FINE = 2  # voxels to a design unit, from which grain is strong and cracks are cut in
_GRAIN_SIZE = 1.7  # voxels
_NATIVE_GRAIN, _FINE_GRAIN, _CRYSTALS, _CRYSTAL_FREQUENCY = 0.2, 0.95, 0.5, 1.3
_PAINTED_CRACK, _CUT_CRACK = (0.42, 0.67), (0.1, 0.3)  # half widths, with the fewest cracks and the most
_NARROWEST_CUT, _CRACK_BED = 0.6, 1.5  # voxels


class Surface:
    """One rock's patterns, with each cover set so that it takes its share of the native surface."""

    def __init__(self, look: RockLook, mass: gk.Mass, solid: gk.Solid, beds: Beds, rng: Rng) -> None:
        self._look, self._beds, self._noise = look, beds, gk.Noise(rng.bits())
        self._mass, self._label_tones, self._solid = mass, _label_tones(rng.branch("faces")), solid
        points, normals = solid.skin.point, solid.skin.normal
        shows = points.y > 0
        shows |= not shows.any()
        self._cracks = Cracks(look.cracks, points.take(shows), normals.take(shows), rng.branch("cracks"))

        self._sky = solid.volume.is_under_sky(solid.surface)
        moss, snow, lichen = self._scores(points, normals)
        self._moss_level = gk.cover_threshold(moss[shows & solid.volume.has_open_top(solid.surface)], look.moss)
        self._snow_level = gk.cover_threshold(snow[shows & self._sky], look.snow)
        bare = shows & ~_covers(moss, self._moss_level, normals) & ~_covers(snow, self._snow_level, normals)
        self._lichen_level = gk.cover_threshold(lichen[bare], look.lichen)

    def __call__(self, cells: gk.Cells) -> Roles:
        """Paint cells at any scale."""
        if cells.k >= _FIRST_FINE:
            return self._with_cut_cracks(cells)
        is_native = cells is self._solid.skin
        labels = self._mass.labels.reshape(-1)[self._solid.surface.index] if is_native else None
        tones = self._face_tones.at(cells.point) if labels is None else self._label_tones.take(labels)
        grain = _NATIVE_GRAIN * self._grain(cells.point, cells.k / _GRAIN_SIZE)
        roles = self._roles(cells.point, cells.normal, tones, grain)
        is_crack = self._cracks.gap(cells.point, cells.normal) < gk.mix(*_PAINTED_CRACK, self._look.cracks) / cells.k
        roles[is_crack & _is_bare(roles)] = CRACK
        if is_native:
            roles[(roles == SNOW) & ~self._sky] = LIGHT
        return np.where(cells.depth == 0, roles, cells.role)

    def _with_cut_cracks(self, cells: gk.Cells) -> Roles:
        k, gap, outer = cells.k, self._cracks.gap(cells.point, cells.normal), np.flatnonzero(cells.depth == 0)
        width, points = max(gk.mix(*_CUT_CRACK, self._look.cracks), _NARROWEST_CUT / k), cells.point.take(outer)
        grain = _FINE_GRAIN * self._grain(points, k / _GRAIN_SIZE) + _CRYSTALS * self._grain(points, _CRYSTAL_FREQUENCY)
        painted = self._roles(points, cells.normal.take(outer), self._face_tones.at(points), grain)
        is_bare = _is_bare(painted)
        painted[is_bare & (gap[outer] < width * (1.9 + 2 * grain))] = DARK  # a stained, ragged lip
        painted[is_bare & (gap[outer] < width)] = 0
        roles = np.where(gap < width + _CRACK_BED / k, np.uint8(CRACK), cells.role)
        roles[outer] = painted
        return roles

    @cached_property
    def _face_tones(self) -> gk.Field:
        return gk.Field(self._label_tones.take(self._mass.labels), self._mass.corner)

    def _grain(self, points: gk.Points, frequency: float) -> Floats:
        """Give the speckle, from -1 to 1, that roughens every border between two roles."""
        return self._noise.signed(points, frequency, layer=9)

    def _roles(self, points: gk.Points, normals: gk.Points, face_tones: Floats, grain: Floats) -> Roles:
        """Give the role at points of the surface, cracks aside."""
        look, wet_height = self._look, self._look.wet * self._beds.height
        mottle = self._noise.signed(points, _MOTTLE_FREQUENCY)
        tone = face_tones + mottle * (_MOTTLE * look.mottle) + grain * gk.mix(*_SPECKLE, look.mottle)
        tone += np.minimum(normals.y, 0) * _OVERHANG_SHADE
        if look.strata:
            softness, bed_tone = self._beds.at(points.x, points.y + 0.5 * mottle, look.strata, look.strata_tilt_deg)
            along, across = _LAMINAE
            laminae = self._noise.signed((softness, points.x, points.z), (across, along, along), layer=5)
            tone = (tone + laminae) * _TONE_IN_BEDS + bed_tone
        damp = wet_height * (1 + _DAMP_WANDER * mottle + _DAMP_FRAY * grain) - points.y
        if look.wet:
            tone -= gk.smoothstep(-0.8 * wet_height, 0.0, damp) * _DAMP_SHADE
        roles = _TONES.take((tone < _TONE_STEP).view(np.uint8) + (tone < -_TONE_STEP).view(np.uint8))

        moss, snow, lichen = self._scores(points, normals)
        if look.strata:
            roles[softness + _STRATA_FRAY * grain + 0.5 * laminae > 0] = STRATA
        roles[lichen + _LICHEN_FRAY * grain >= self._lichen_level] = LICHEN
        if look.wet:
            roles[damp > _SOAKED * wet_height] = WET
        is_moss = _covers(moss + _MOSS_FRAY * grain, self._moss_level, normals)
        roles[is_moss] = MOSS
        roles[is_moss & (np.minimum(moss - self._moss_level, _MOSS_RIM) * 5 + 0.5 * mottle + grain < 0.25)] = MOSS_DARK
        roles[_covers(snow + _SNOW_FRAY * grain, self._snow_level, normals)] = SNOW
        return roles

    def _scores(self, points: gk.Points, normals: gk.Points) -> tuple[Floats, Floats, Floats]:
        """Score how readily moss, snow and lichen take to each point."""
        noise, rise = self._noise, points.y * (1 / self._beds.height)
        broad, fine = noise.value(points, _BROAD_PATCHES, layer=1), noise.value(points, _FINE_PATCHES, layer=2)
        moss = broad + 0.35 * fine + 0.65 * normals.y - 0.1 * rise
        snow = normals.y + 0.15 * fine - 0.3 * broad + 0.3 * rise
        patches, spots = noise.value(points, _LICHEN_PATCHES, layer=3), noise.value(points, _LICHEN_SPOTS, layer=4)
        return moss, snow, gk.mix(patches, spots, 0.58) + np.minimum(0.5 * rise, 0.15)  # lichen shuns the damp foot


def _is_bare(roles: Roles) -> gk.Mask:
    return (roles != MOSS) & (roles != MOSS_DARK) & (roles != SNOW)


def _covers(score: Floats, level: float, normals: gk.Points) -> gk.Mask:
    return (score >= level) & (normals.y > _FACING_UP)


def _label_tones(rng: Rng) -> Floats:
    """Give each stone a tone of its own, and each fresh break one even tone, a little lighter."""
    stones = np.array([0.0, 0.42, -0.3, 0.22, -0.12, 0.55, -0.38, 0.1])
    faces = rng.uniform(-0.05, 0.4, (STONE_TONES, LABELS_PER_STONE))
    faces[:, 0], faces[:, 1], faces[:, PIT] = 0.0, 0.45, -0.65
    return (stones[:, None] + faces).reshape(-1).astype(np.float32)
