"""Painting a mushroom. The same patterns are sampled at every scale."""

import math

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng
from voxolith_genkit import Floats, Roles

from ._body import Body, CapSpace
from .params import MushroomLook
from .roles import CAP, CAP_DARK, CAP_LIGHT, GILL, SPOT, STEM, STEM_DARK

# Lengths are in design units, and frequencies per design unit.
_AREA_PER_SPOT, _SPOTS = 10.0, (5, 60)
_MAP_SIDE = 40
_MAP_REACH = 1.15
_WART_HEIGHT = 0.3
_CAP_TONES = np.array([CAP_LIGHT, CAP, CAP_DARK], np.uint8)
_LIGHT_TONE, _DARK_TONE = 0.42, -0.5
_BLOTCH_FREQUENCY, _FIBRE_FREQUENCY = 0.28, (0.9, 0.14, 0.9)
_PALE_RIM, _DARK_CROWN = 0.55, 0.42  # on the tone
_SOILED_FOOT = 0.25  # of the stem's height
_GRAIN_SIZES = np.array([2.2, 3.5, 2.2])  # voxels
_FACING_DOWN = -0.2
_NARROWEST_GILL = 6.0  # voxels from plate to plate, at the rim
_SHORT_GILLS_END = 0.55  # of the cap's radius
_K_PER_GROOVE_LAYER, DEEPEST_GROOVE = 4, 2


class Paint:
    """One mushroom's markings, with the spots sized to cover their share of the cap's part of `skin`."""

    def __init__(self, body: Body, look: MushroomLook, skin: gk.Cells, rng: Rng) -> None:
        self._body, self._look, self._noise, self._skin = body, look, gk.Noise(rng.bits()), skin
        self._placed_skin = cap, parts = self._place(skin.point, 1)
        top = cap.take(parts == CAP)
        self._spots = _spot_map(int(gk.clamp(len(top.out) / _AREA_PER_SPOT, *_SPOTS)), rng)
        self._spot_level = gk.cover_threshold(self._spot_score(top), look.spots)

    def __call__(self, cells: gk.Cells) -> Roles:
        """Paint cells at any scale. Where there is room, the gills are separate plates."""
        if cells is self._skin:
            return self._roles(cells.point, *self._placed_skin, np.zeros(len(cells), np.float32))
        # Only the gills are cut into, so elsewhere only the outermost cells show.
        shows, k = np.flatnonzero((cells.depth == 0) | (cells.normal.y < _FACING_DOWN)), cells.k
        points, (x, y, z) = cells.point.take(shows), (k / _GRAIN_SIZES).tolist()
        cap, parts = self._place(points, k)
        painted = self._roles(points, cap, parts, self._noise.signed(points, (x, y, z), layer=2))
        gills = np.flatnonzero(parts == GILL)
        grooves = gills[self._is_between_plates(cap.take(gills), k)]
        is_cut = cells.depth[shows[grooves]] < min(k // _K_PER_GROOVE_LAYER, DEEPEST_GROOVE)
        painted[grooves] = np.where(is_cut, 0, STEM_DARK)
        roles = cells.role.copy()
        roles[shows] = painted
        return roles

    def warty_distance(self, points: gk.Points) -> Floats:
        """Give the distance to the body with its spots raised into warts."""
        cap = self._body.cap_space(points)
        distance = self._body.cap_distance(cap)
        near = np.nonzero((np.abs(distance) < 1) & (cap.up > _WART_HEIGHT))
        score = self._spot_score(CapSpace(*(np.broadcast_to(part, distance.shape)[near] for part in cap)))
        distance[near] -= _WART_HEIGHT * gk.smoothstep(-0.15, 0.3, score - min(self._spot_level, 9))
        return np.minimum(distance, self._body.stem_distance(points))

    def _place(self, points: gk.Points, k: float) -> tuple[CapSpace, Roles]:
        cap = self._body.cap_space(points)
        return cap, self._body.parts(points, cap, 0.5 / k)

    def _is_between_plates(self, cap: CapSpace, k: float) -> gk.Mask:
        spacing = max(self._body.form.gill_spacing, _NARROWEST_GILL / k)
        pairs, is_outer = max(round(np.pi * self._body.shape.cap_radius / spacing), 3), cap.out > _SHORT_GILLS_END
        # Only every second plate runs in to the stem, where there is half the room.
        plates = gk.atan2(cap.z, cap.x) / gk.TAU * np.where(is_outer, 2 * pairs, pairs)
        return (np.abs(plates - np.floor(plates) - 0.5) < np.where(is_outer, 0.27, 0.33)) & (cap.out < 0.95)

    def _spot_score(self, cap: CapSpace) -> Floats:
        """Score points by how near the middle of a spot they are."""
        body = self._body
        # Unroll the dome, so that spots on its steep sides are as round as those on top.
        along = np.sqrt(cap.x * cap.x + cap.z * cap.z) + 1e-6
        fall = np.maximum(body.dome - np.maximum(cap.up, 0), 0)
        reach = np.sqrt(along * along + fall * fall) / (along * math.sqrt(body.shape.cap_radius**2 + body.dome**2))
        return self._spots.at(gk.Points(cap.x * reach, np.zeros(1, np.float32), cap.z * reach))

    def _roles(self, points: gk.Points, cap: CapSpace, parts: Roles, grain: Floats) -> Roles:
        """Give the role at points of the surface. `grain`, from -1 to 1, roughens every border."""
        blotches = self._noise.signed(points, _BLOTCH_FREQUENCY)
        tone = (blotches * 1.7 + grain * 0.7) * self._look.mottle - 0.02
        tone += _PALE_RIM * np.square(np.square(cap.out)) - _DARK_CROWN * (1 - cap.out)
        on_cap = _CAP_TONES.take((tone < _LIGHT_TONE).view(np.uint8) + (tone < _DARK_TONE).view(np.uint8))
        on_cap[self._spot_score(cap) + 0.1 * grain >= self._spot_level] = SPOT
        fibres = self._noise.signed(points, _FIBRE_FREQUENCY, layer=1) + 0.6 * grain
        is_soiled = fibres + 1.3 * gk.smoothstep(_SOILED_FOOT * self._body.shape.height, 0.0, points.y) > 0.62
        return np.where(parts == CAP, on_cap, np.where((parts == STEM) & is_soiled, np.uint8(STEM_DARK), parts))


def _spot_map(count: int, rng: Rng) -> gk.Field:
    """Scatter spots evenly over a disc, and map the nearness to them."""
    draws, order = rng.random((count, 3)), np.arange(count)
    centres = (
        gk.direction(order * gk.GOLDEN_ANGLE + draws[0, 0] * gk.TAU, np.pi / 2)
        * np.sqrt((order + 0.4) / count)[:, None]
    )
    spacing = 1.8 / math.sqrt(count)
    x, z = (centres[:, ::2] * 0.97 + (draws[:, :2] - 0.5) * 0.4 * spacing).T.astype(np.float32)[:, :, None, None]
    sizes = (spacing * (0.36 + 0.3 * draws[:, 2])).astype(np.float32)[:, None, None]
    step = 2 * _MAP_REACH / _MAP_SIDE
    axis = (np.arange(_MAP_SIDE, dtype=np.float32) + 0.5) * step - _MAP_REACH
    nearness = -np.sqrt((np.square((axis[:, None] - x) / sizes) + np.square((axis - z) / sizes)).min(axis=0))
    return gk.Field(nearness[:, None, :], (-_MAP_REACH, 0, -_MAP_REACH), step)
