"""Painting a rock's surface. The same weather is read at every scale, so the fine rock is the native one."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

import voxolith_genkit as gk
from voxolith_engine import Rng, Vec3
from voxolith_engine.kernels import inline_kernel, kernel
from voxolith_genkit import Floats, Roles

from . import _weathering as field
from ._beds import Beds
from ._close_up import Relief
from ._cracks import crack_gap
from ._paint import COLONY, Grain, Paint, choose_roles
from ._patterns import CUSHION, ROSETTE, patterns_at
from ._stones import Stones
from ._weathering import FIELDS, Weathering
from .params import RockParams
from .roles import CRACK, DARK, LIGHT, MOSS, MOSS_DARK, MOSS_LIGHT, PALE, SNOW

# Lengths are in design units, and frequencies per design unit.
_MOST_MOSS = 0.99  # of the upward faces: at 1, it would cover the undersides too
_SPECKLE = (0.05, 0.35)  # on the tone, with the least mottle and the most
_FIRST_FINE = 2  # voxels to a design unit, from which grain shows and cracks are narrow
_GRAIN_SIZE = 1.7  # voxels
_GRAIN, _FLAKES, _FLAKE_FREQUENCY = 0.55, 0.6, 0.9
_SMALL_ROSETTES, _CROWDING, _USUAL_ROSETTE = 3.2, 1.0, 0.67  # times smaller, their weight, and their mean value
_TUFTS = -0.14  # the speckle under which moss is pitted between its tufts
_IS_MOSS = np.isin(np.arange(256), (MOSS, MOSS_DARK, MOSS_LIGHT))
_LAMINAE = (3.5, 0.008, 0.008)  # frequencies: across a bed for each bed, and along it
_NATIVE_CRACK, _FINE_CRACK = (0.5, 0.8), (0.11, 0.28)  # half widths, with the fewest cracks and the most
_HAIRLINE = 0.55  # voxels
_NEAR = (-1.7, 2.5)  # the distances from the surface between which finer scales read the weather
_CUSHION_HEIGHT, _SNOW_DEPTH = (0.0, 0.5), 0.5  # between cushions and on one
_COVER_EDGE = 0.1  # of a cover's score: how far in from its edge it is at its full height
_AT_EDGE = 0.3  # of that height
_CRACK_DEPTH, _CRACK_MOUTH = 0.9, 1.1


class Surface:
    """One rock's paint, with each cover set so that it takes its share of the native surface."""

    def __init__(
        self, params: RockParams, stones: Stones, mass: gk.Mass, solid: gk.Solid, beds: Beds, rng: Rng
    ) -> None:
        look, points, normals = params.look, solid.skin.point, solid.skin.normal
        self._params, self._mass, self._solid, self._noise = params, mass, solid, gk.Noise(rng.bits())
        self._weathering = Weathering(params, stones, mass, rng.branch("weather"))
        self._pattern_shift = stones.pattern_shift
        self._patterns = patterns_at(points, normals, self._pattern_shift)
        self._weather = self._weathering.at(solid.surface, normals, self._patterns)
        self._sky = solid.volume.is_under_sky(solid.surface) if look.snow else np.zeros(len(solid.skin), bool)

        shows = points.y > 0
        shows |= not shows.any()
        moss, snow, lichen = (self._weather[:, column] for column in (field.MOSS, field.SNOW, field.LICHEN))
        above = solid.volume.data.reshape(-1).take(solid.surface.index + mass.size[2], mode="clip")
        tops = shows & (above == 0)
        moss_level = gk.cover_threshold(moss[tops], min(look.moss, _MOST_MOSS))
        snow_level = gk.cover_threshold(snow[shows & self._sky], look.snow)
        bare = shows & (moss < moss_level) & ~(self._sky & (snow >= snow_level))
        lichen_level = gk.cover_threshold((COLONY * lichen - self._patterns[ROSETTE])[bare], look.lichen)
        self._paint = Paint(
            moss_level,
            lichen_level,
            snow_level,
            beds.table,
            has_strata=look.strata > 0,
            is_wet=look.wet > 0,
            speckle=gk.mix(*_SPECKLE, look.mottle * params.form.mottling),
            crack_width=gk.mix(*_NATIVE_CRACK, look.cracks),
            hairline=_HAIRLINE,
            crack_role=PALE if params.form.veined else CRACK,
            lip_role=0,
        )

    def __call__(self, cells: gk.Cells) -> Roles:
        """Paint the outermost cells at any scale."""
        if cells.k == 1:
            grain = self._grain(cells, self._weather)
            roles = choose_roles(self._paint, self._weather, self._patterns, cells.normal, grain)
            roles[(roles == SNOW) & ~self._sky] = LIGHT
            return roles
        weather = np.empty((len(cells), FIELDS), np.float32)
        _blend(weather, self._nearby[2], self._rows, self._mass.corner, cells.point)
        patterns = patterns_at(cells.point, cells.normal, self._pattern_shift)
        grain = self._grain(cells, weather)
        if cells.k < _FIRST_FINE:
            return choose_roles(self._paint, weather, patterns, cells.normal, grain)
        # Up close, what was one spot of lichen is a crowd of small rosettes.
        small = patterns_at(cells.point, cells.normal, self._pattern_shift, _SMALL_ROSETTES, rows=1)[ROSETTE]
        patterns[ROSETTE] += _CROWDING * (small - _USUAL_ROSETTE)
        roles = choose_roles(self._fine_paint(cells.k), weather, patterns, cells.normal, grain)
        roles[_IS_MOSS.take(roles) & _IS_MOSS.take(cells.role) & (grain.speckle < _TUFTS)] = 0
        return roles

    def relief(self) -> Relief:
        """Give what the paint does to the shape at finer scales."""
        voxels, patterns, weather = self._nearby
        heights, moss = np.empty((2, len(voxels)), np.float32)
        _relief(heights, moss, self._paint, weather, patterns, 0.0 if self._params.form.veined else _CRACK_DEPTH)
        return Relief(voxels, heights, moss)

    @cached_property
    def _nearby(self) -> tuple[gk.Voxels, Floats, Floats]:
        distance = self._mass.distance
        voxels = self._solid.volume.voxels((distance > _NEAR[0]) & (distance < _NEAR[1]))
        normals = self._mass.normals(voxels)
        patterns = patterns_at(voxels.point, normals, self._pattern_shift)
        return voxels, patterns, self._weathering.at(voxels, normals, patterns)

    @cached_property
    def _rows(self) -> NDArray[np.int32]:
        """Each cell's row in the weather of `_nearby`, or -1."""
        rows, voxels = np.full(self._mass.size, -1, np.int32), self._nearby[0]
        rows.reshape(-1)[voxels.index] = np.arange(len(voxels))
        return rows

    def _fine_paint(self, k: float) -> Paint:
        width = gk.mix(*_FINE_CRACK, self._params.look.cracks)
        return self._paint._replace(
            crack_width=width, hairline=_HAIRLINE / k, lip_role=LIGHT if self._params.form.veined else DARK
        )

    def _grain(self, cells: gk.Cells, weather: Floats) -> Grain:
        points, noise = cells.point, self._noise
        speckle = flakes = laminae = np.zeros(len(cells), np.float32)
        if cells.k >= _FIRST_FINE:
            speckle = noise.signed(points, cells.k / _GRAIN_SIZE) * _GRAIN
            flakes = noise.signed(points, _FLAKE_FREQUENCY, layer=1) * _FLAKES
        if self._paint.has_strata and cells.k >= _FIRST_FINE:
            laminae = noise.signed((weather[:, field.BED_LEVEL], points.x, points.z), _LAMINAE, layer=2)
        return Grain(speckle, flakes, laminae)


@kernel
def _relief(heights: Floats, covers: Floats, paint: Paint, table: Floats, patterns: Floats, crack_depth: float) -> None:
    for i in range(len(heights)):
        weather = table[i]
        moss = min(max((weather[field.MOSS] - paint.moss_level) / _COVER_EDGE + _AT_EDGE, 0.0), 1.0)
        snow = min(max((weather[field.SNOW] - max(paint.snow_level, 0.0)) / _COVER_EDGE + _AT_EDGE, 0.0), 1.0)
        cushion = _CUSHION_HEIGHT[0] + (_CUSHION_HEIGHT[1] - _CUSHION_HEIGHT[0]) * patterns[CUSHION, i]
        gap = crack_gap(weather[field.FIRST_CRACK], weather[field.SECOND_CRACK])
        crack = weather[field.CRACK_OPENING] * max(1 - gap / _CRACK_MOUTH, 0.0) * (1 - max(moss, snow))
        heights[i] = max(moss * cushion, snow * _SNOW_DEPTH) - crack * crack_depth
        covers[i] = moss * (1 - snow)


@inline_kernel
def _corner(rows: NDArray[np.int32], place: Vec3, near: int) -> tuple[np.uint64, np.float32]:
    """Give the row of one of the eight cells around a place, and its weight: 0 if it has no weather."""
    x, y, z = int(place[0]) + (near >> 2), int(place[1]) + (near >> 1 & 1), int(place[2]) + (near & 1)
    row = rows[np.uint64(x), np.uint64(y), np.uint64(z)]
    weight = (1 - abs(place[0] - x)) * (1 - abs(place[1] - y)) * (1 - abs(place[2] - z)) * (row >= 0)
    return np.uint64(max(row, 0)), np.float32(weight)


@kernel
def _blend(weather: Floats, table: Floats, rows: NDArray[np.int32], corner: Vec3, points: gk.Points) -> None:
    """Blend the weather of the eight cells around each point. Written out, the sums stay in registers."""
    for i in range(len(weather)):
        x = min(max(points.x[i] - corner[0] - 0.5, 0.0), rows.shape[0] - 1.001)
        y = min(max(points.y[i] - corner[1] - 0.5, 0.0), rows.shape[1] - 1.001)
        at = x, y, min(max(points.z[i] - corner[2] - 0.5, 0.0), rows.shape[2] - 1.001)
        a, b, c, d = _corner(rows, at, 0), _corner(rows, at, 1), _corner(rows, at, 2), _corner(rows, at, 3)
        e, f, g, h = _corner(rows, at, 4), _corner(rows, at, 5), _corner(rows, at, 6), _corner(rows, at, 7)
        share = np.float32(1) / (a[1] + b[1] + c[1] + d[1] + e[1] + f[1] + g[1] + h[1] + np.float32(1e-9))
        for n in range(FIELDS):
            low = table[a[0], n] * a[1] + table[b[0], n] * b[1] + (table[c[0], n] * c[1] + table[d[0], n] * d[1])
            high = table[e[0], n] * e[1] + table[f[0], n] * f[1] + (table[g[0], n] * g[1] + table[h[0], n] * h[1])
            weather[i, n] = (low + high) * share
