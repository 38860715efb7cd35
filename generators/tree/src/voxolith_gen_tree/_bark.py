"""Bark and moss. The same patterns are sampled at every scale."""

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng
from voxolith_genkit import Floats, Roles

from ._wood import trunk_radius
from .params import REFERENCE_HEIGHT, TreeParams
from .roles import BARK_DARK, BARK_LIGHT, BARK_MID, CREVICE, MOSS, TWIG, TWIG_DARK

_MOSS_HEIGHT = 0.2  # of the tree's: the lower trunk, which is what can take moss
_FURROWED = np.array([CREVICE, BARK_DARK, BARK_MID, BARK_LIGHT], np.uint8)
_BANDED = np.array([CREVICE, BARK_DARK, BARK_LIGHT, BARK_MID], np.uint8)


class Bark:
    """One tree's bark, with the moss set to cover its share of the lower trunk."""

    def __init__(self, params: TreeParams, skeleton: gk.Skeleton, rng: Rng) -> None:
        self._params, self._noise = params, gk.Noise(rng.bits())
        self._wavelength = params.look.furrow_wavelength * (0.4 + 0.6 * params.shape.height / REFERENCE_HEIGHT)
        self._damp_side = gk.direction(rng.uniform(0, gk.TAU), np.pi / 2) / trunk_radius(params)
        self._is_trunk = skeleton.level == 0
        self._moss_top, self._moss_level = _MOSS_HEIGHT * params.shape.height, np.inf
        # Too thin for a pattern, a twig takes one flat tone.
        is_thin = skeleton.level > 1 if params.form.banded_bark else skeleton.start_radius < 0.8
        self.is_twig = is_thin & (skeleton.level > 0)
        twig_tones = np.where(gk.hash01(self._noise.seed, skeleton.stem) < 0.6, TWIG, TWIG_DARK)
        self.flat_roles = np.where(self.is_twig, twig_tones, BARK_MID).astype(np.uint8)

    def settle_moss(self, cells: gk.LimbCells) -> None:
        """Set how much moss there is from the native bark."""
        self._moss_level = gk.cover_threshold(
            self._dampness(cells.point.take(self._can_take_moss(cells))), self._params.look.moss
        )

    def paint(self, cells: gk.LimbCells, k: int = 1) -> Roles:
        """Give the roles of cells that are `k` to a native voxel. Finer furrows are cut in."""
        grain = self._noise.signed(cells.bark, (0.45 * k, 0.12 * k, 0.45 * k), layer=1)
        relief = self._marks(cells) if self._params.form.banded_bark else self._furrows(cells, k)
        relief += 0.17 * grain
        tones = _BANDED if self._params.form.banded_bark else _FURROWED
        roles = tones.take(
            (relief > 0.07).view(np.uint8) + (relief > 0.25).view(np.uint8) + (relief > 0.8).view(np.uint8)
        )
        low = np.flatnonzero(self._can_take_moss(cells))
        roles[low[self._dampness(cells.point.take(low)) + 0.25 * grain[low] * (k > 1) >= self._moss_level]] = MOSS
        if k > 1 and not self._params.form.banded_bark:
            roles[
                (relief < 0.42 - 0.2 * cells.depth)
                & (cells.radius * k > 9)
                & (cells.depth < 1 + (cells.radius * k > 32))
            ] = 0
        return np.where(self.is_twig.take(cells.segment), self.flat_roles.take(cells.segment), roles)

    def _furrows(self, cells: gk.LimbCells, k: int) -> Floats:
        relief = gk.bark_relief(cells, self._noise, self._wavelength / (1 + 0.25 * min(k - 1, 8)))
        # Young wood, high up and far out, is smoother and paler.
        return (
            relief
            + 0.3 * gk.smoothstep(3.0, 0.5, cells.radius)
            + 0.35 * np.square(cells.point.y / self._params.shape.height)
        )

    def _marks(self, cells: gk.LimbCells) -> Floats:
        along = 2.9 / self._wavelength
        dashes = self._noise.value(cells.bark, (0.17, along, 0.17), layer=2)
        scars = self._noise.value(cells.bark, (0.22, 0.2, 0.22), layer=3)
        rough_foot = gk.smoothstep(0.11 * self._params.shape.height, 0.0, cells.point.y)
        return (0.8 * dashes + 0.2 * scars - 0.28 - 0.3 * rough_foot) * 3.2

    def _can_take_moss(self, cells: gk.LimbCells) -> np.typing.NDArray[np.bool_]:
        return self._is_trunk.take(cells.segment) & (cells.point.y < self._moss_top)

    def _dampness(self, points: gk.Points) -> Floats:
        side = np.clip(points.along(self._damp_side), -1, 1)
        return self._noise.value(points, (0.3, 0.14, 0.3), layer=4) + 0.4 * side - 0.45 * points.y / self._moss_top
