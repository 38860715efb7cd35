"""Painting a rock's surface. The same patterns are sampled at every scale, so the fine rock is the native one."""

import numpy as np
from numpy.typing import NDArray

import voxolith_genkit as gk
from voxolith_engine import Rng
from voxolith_genkit import Floats, Roles

from ._beds import Beds
from ._cracks import Cracks
from ._stones import LABELS_PER_STONE, PIT, STONE_TONES
from .params import RockLook
from .roles import CRACK, DARK, LICHEN, LIGHT, MID, MOSS, MOSS_DARK, SNOW, STRATA, WET

# Noise frequencies are per native voxel.
_MOTTLE_FREQUENCY = 0.09
_TONE_STEP = 0.5  # a tone past this is light, and one under its negative is dark
_TONES = np.array([LIGHT, MID, DARK], np.uint8)
_FACING_UP = 0.03  # the least upward slope that holds moss or snow


class Surface:
    """One rock's patterns, with each cover set so that it takes its share of the native surface."""

    def __init__(self, look: RockLook, mass: gk.Mass, volume: gk.Volume, beds: Beds, rng: Rng) -> None:
        self.look, self._beds, self._noise = look, beds, gk.Noise(rng.bits())
        self.label_tones = _label_tones(rng.stream("faces"))
        self._skin = volume.surface()
        self._tones = self.label_tones.take(mass.labels.reshape(-1)[self._skin.index])
        self._normals = mass.normals(self._skin)
        shows = self._skin.point.y > 0
        shows |= not shows.any()
        self.cracks = Cracks(look.cracks, self._skin.point.take(shows), self._normals.take(shows), rng.stream("cracks"))

        top_face = shows & volume.has_open_top(self._skin)
        self._sky = volume.is_under_sky(self._skin)
        moss, snow, lichen = self._scores(self._skin.point, self._normals)
        self._moss_level = gk.cover_threshold(moss[top_face], look.moss)
        self._snow_level = gk.cover_threshold(snow[shows & self._sky], look.snow)
        bare = shows & ~_covers(moss, self._moss_level, self._normals) & ~_covers(snow, self._snow_level, self._normals)
        self._lichen_level = gk.cover_threshold(lichen[bare], look.lichen)

    def paint(self, volume: gk.Volume) -> Roles:
        """Paint the native surface, and give the roles that it got."""
        points, normals = self._skin.point, self._normals
        roles = self.roles(points, normals, self._tones, grain=0.2 * self.grain(points, 0.6))
        is_crack = self.cracks.gap(points, normals) < 0.42 + 0.25 * self.look.cracks
        roles[is_crack & (roles != MOSS) & (roles != MOSS_DARK) & (roles != SNOW)] = CRACK
        roles[(roles == SNOW) & ~self._sky] = LIGHT
        volume.paint(self._skin, roles)
        return roles

    def grain(self, points: gk.Points, frequency: float) -> Floats:
        """Give the speckle, from -1 to 1, that roughens every border between two roles."""
        return self._noise.signed(points, frequency, layer=9)

    def roles(self, points: gk.Points, normals: gk.Points, face_tones: Floats, grain: Floats) -> Roles:
        """Give the role at points of the surface, cracks aside."""
        look = self.look
        mottle = self._noise.signed(points, _MOTTLE_FREQUENCY)
        tone = face_tones + mottle * (1.05 * look.mottle) + grain * (0.3 + 0.6 * look.mottle)
        tone += np.minimum(normals.y, 0) * 0.6
        if look.strata:
            softness, bed_tone = self._beds.at(points.x, points.y + 0.5 * mottle, look.strata, look.strata_tilt_deg)
            laminae = self._noise.signed((softness * 0.9, points.x * 0.05, points.z * 0.05), layer=5)
            tone = tone * 0.6 + bed_tone + 0.6 * laminae
        damp = (look.wet * self._beds.height) * (1 + 0.7 * mottle + 0.45 * grain) - points.y
        if look.wet:
            tone -= gk.smoothstep(-0.8 * look.wet * self._beds.height, 0.0, damp) * 0.9
        roles = _TONES.take((tone < _TONE_STEP).view(np.uint8) + (tone < -_TONE_STEP).view(np.uint8))

        moss, snow, lichen = self._scores(points, normals)
        if look.strata:
            roles[softness + 0.25 * grain + 0.5 * laminae > 0] = STRATA
        roles[lichen + 0.07 * grain >= self._lichen_level] = LICHEN
        if look.wet:
            roles[damp > 0.35 * look.wet * self._beds.height] = WET
        is_moss = _covers(moss + 0.09 * grain, self._moss_level, normals)
        roles[is_moss] = MOSS
        roles[is_moss & (np.minimum(moss - self._moss_level, 0.12) * 5 + 0.5 * mottle + grain < 0.25)] = MOSS_DARK
        roles[_covers(snow + 0.02 * grain, self._snow_level, normals)] = SNOW
        return roles

    def _scores(self, points: gk.Points, normals: gk.Points) -> tuple[Floats, Floats, Floats]:
        """Score how readily moss, snow and lichen take to each point."""
        broad, fine = self._noise.value(points, 0.08, layer=1), self._noise.value(points, 0.33, layer=2)
        moss = broad + 0.35 * fine + 0.65 * normals.y - points.y * (0.1 / self._beds.height)
        snow = normals.y + 0.15 * fine - 0.3 * broad + points.y * (0.3 / self._beds.height)
        lichen = 0.42 * self._noise.value(points, 0.07, layer=3) + 0.58 * self._noise.value(points, 0.38, layer=4)
        lichen += np.minimum(points.y * (0.5 / self._beds.height), 0.15)  # it shuns the damp foot
        return moss, snow, lichen


def _covers(score: Floats, level: float, normals: gk.Points) -> NDArray[np.bool_]:
    return (score >= level) & (normals.y > _FACING_UP)


def _label_tones(rng: Rng) -> Floats:
    """Give each stone a tone of its own, and each fresh break one even tone, a little lighter."""
    stones = np.array([0.0, 0.42, -0.3, 0.22, -0.12, 0.55, -0.38, 0.1])
    faces = rng.uniform(-0.05, 0.4, (STONE_TONES, LABELS_PER_STONE))
    faces[:, 0], faces[:, 1], faces[:, PIT] = 0.0, 0.45, -0.65
    return (stones[:, None] + faces).reshape(-1).astype(np.float32)
