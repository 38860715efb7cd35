"""Painting a mushroom. The same patterns are sampled at every scale."""

import math

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng
from voxolith_genkit import Floats, Roles

from ._body import Body, CapSpace
from .params import MushroomLook
from .roles import CAP, CAP_DARK, CAP_LIGHT, SPOT, STEM, STEM_DARK

_AREA_PER_SPOT = 10.0  # square voxels
_MAP_SIDE = 40
_MAP_REACH = 1.15
_CAP_TONES = np.array([CAP_LIGHT, CAP, CAP_DARK], np.uint8)


class Paint:
    """One mushroom's markings, with the spots sized to cover their share of `top`, the native cap's skin."""

    def __init__(self, body: Body, look: MushroomLook, top: CapSpace, rng: Rng) -> None:
        self._body, self._look, self._noise = body, look, gk.Noise(rng.bits())
        self._spots = _spot_map(int(gk.clamp(len(top.out) / _AREA_PER_SPOT, 5, 60)), rng)
        self.spot_level = gk.cover_threshold(self.spot_score(top), look.spots)

    def spot_score(self, cap: CapSpace) -> Floats:
        """Score points by how near the middle of a spot they are."""
        body = self._body
        # Unroll the dome, so that spots on its steep sides are as round as those on top.
        along = np.sqrt(cap.x * cap.x + cap.z * cap.z) + 1e-6
        fall = np.maximum(body.dome - np.maximum(cap.up, 0), 0)
        reach = np.sqrt(along * along + fall * fall) / (along * math.sqrt(body.shape.cap_radius**2 + body.dome**2))
        return self._spots.at(gk.Points(cap.x * reach, np.zeros(1, np.float32), cap.z * reach))

    def roles(self, points: gk.Points, cap: CapSpace, parts: Roles, grain: Floats) -> Roles:
        """Give the role at points of the surface. `grain`, from -1 to 1, roughens every border."""
        blotches = self._noise.signed(points, 0.28)
        tone = (
            (blotches * 1.7 + grain * 0.7) * self._look.mottle
            + np.square(np.square(cap.out)) * 0.55
            - 0.42 * (1 - cap.out)
            - 0.02
        )
        on_cap = _CAP_TONES.take((tone < 0.42).view(np.uint8) + (tone < -0.5).view(np.uint8))
        on_cap[self.spot_score(cap) + 0.1 * grain >= self.spot_level] = SPOT
        fibres = self._noise.signed(points, (0.9, 0.14, 0.9), layer=1) + 0.6 * grain
        is_soiled = fibres + 1.3 * gk.smoothstep(0.25 * self._body.shape.height, 0.0, points.y) > 0.62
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
