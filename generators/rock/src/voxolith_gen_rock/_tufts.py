"""Tufts of grass, which root where soil gathers: at the foot of a wall, on the ground or on a ledge."""

import math

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import NATIVE_SCALE, DenseModel, Model, Rng, Shape, coarsen

from .roles import BLOOM, GRASS, GRASS_DARK, GRASS_LIGHT, STRAW, STRAW_DARK

# Lengths are in design units. No two blades share a face, or they would fuse into a post.
_BLADES = np.array([(0, 0), (1, 1), (-1, 1), (1, -1), (-1, -1), (0, 2), (2, 0), (-2, 0), (0, -2), (3, 1), (-1, 3), (-3, -1), (1, -3)])
_BLADE_HEIGHTS, _SPLAY = (0.35, 1.0), 0.22  # of its tuft's: the shortest and the longest, and what a unit from the middle takes
_HEIGHTS, _ON_LEDGE = (8.5, 5.5), 0.8  # the first tuft's and the last's, and a share of that
_WALL, _WALL_AT = 3, 3  # a site has a wall this high, at this distance
_SPACING, _TRIES, _LEDGE_LUCK = 6, 8, 1.15
_GREEN, _DRY = np.array((GRASS_DARK, GRASS, GRASS_LIGHT)), np.array((STRAW_DARK, STRAW, STRAW))
_FLOWERING, _BLOOM_SIZE = 0.35, 0.45  # the share of the tufts, and a bloom's radius
_STRIPS, _STRIP_STRAY = 3, 0.45  # at finer scales: the strips to a blade, and how far they are from it


class Tufted(Shape):
    """A stone with `count` tufts, or as many as find room in its box. They are straw unless `is_green`."""

    def __init__(self, stone: gk.Solid, count: int, rng: Rng, *, is_green: bool) -> None:
        super().__init__()
        self._stone, self._rng, self._tones = stone, rng, _GREEN if is_green else _DRY
        model = stone.model
        tops = ((model.data != 0) * np.arange(1, model.size[1] + 1, dtype=np.int16)[:, None]).max(axis=1)
        soil = np.maximum(tops, int(model.anchor[1]))
        sites = _sites(soil, tops, count, rng.branch("sites"))
        x, z = np.clip(sites[:, None] + _BLADES, 0, np.subtract(tops.shape, 1)).T
        heights = gk.mix(*_HEIGHTS, np.arange(len(sites)) / count) * np.where(tops[x[0], z[0]], _ON_LEDGE, 1)
        shares = gk.mix(*_BLADE_HEIGHTS, rng.random(x.shape)) * (1 - _SPLAY / 2 * np.abs(_BLADES).max(axis=1))[:, None]
        heights = heights * shares
        blooms = (shares > 0.78) & (rng.random(len(sites)) < _FLOWERING * is_green)
        grows = np.abs(soil[x, z] - soil[x[0], z[0]]) < _WALL  # not up the wall, nor over the brink
        self._roots, self._soil = gk.vector(x + 0.5, tops[x, z], z + 0.5)[grows], soil[x, z][grows]
        self._heights, self._blooms = np.minimum(heights, model.size[1] - soil[x, z])[grows], blooms[grows]
        self._leans = gk.vector(np.sign(_BLADES[:, 0]) * (_BLADES[:, 1] == 0), 0, np.sign(_BLADES[:, 1]) * (_BLADES[:, 0] == 0))[np.nonzero(grows)[0]]

    def draw(self, k: float) -> Model:
        """Draw the stone, and the blades where it leaves air."""
        if k < 1:  # blades would be posts
            return self._stone.draw(k)
        if k > 1:
            writer = gk.SparseWriter.over(self._stone.draw(k))
            for stray in self._rng.branch("strips").uniform(-1, 1, (min(round(k), _STRIPS), len(self._roots), 3)):
                writer.set(*self._strips(k, stray * (_STRIP_STRAY, 0, _STRIP_STRAY)), overwrite=False)
            return writer.finish()
        model = self._stone.model
        volume = gk.Volume(model.size)
        volume.data[...] = model.data
        volume.set(*self._strips(1, np.zeros_like(self._roots)), overwrite=False)
        return DenseModel(volume.data, model.roles, model.anchor)

    def _strips(self, k: float, strays: gk.Vectors) -> tuple[gk.Vectors, gk.Indices]:
        """Give the cells and roles of one strip for each blade. It starts in the stone, which may dip when finer."""
        lows, highs = np.floor((self._roots[:, 1] - 1) * k), np.floor((self._soil + self._heights) * k)
        blade, row = np.nonzero(np.arange((highs - lows).max(initial=0)) < (highs - lows)[:, None])
        y = lows[blade] + row
        # Each row also fills the cell under the next, so that a strip holds together by faces.
        rises = gk.clamp((np.stack((y, np.minimum(y + 1, highs[blade] - 1))) / k - self._soil[blade]) / np.maximum(self._heights[blade], 1))
        cells = (self._roots[blade] + strays[blade] + self._leans[blade] * (rises * rises)[..., None]) * k
        cells[..., 1] = y
        roles = self._tones.take((rises[0] * 1.3 * len(self._tones)).astype(np.int64), mode="clip")
        roles[self._blooms[blade] & (y >= highs[blade] - max(k * _BLOOM_SIZE, 1))] = BLOOM
        return cells.reshape(-1, 3), np.tile(roles, 2)


def _sites(soil: gk.Indices, tops: gk.Indices, count: int, rng: Rng) -> gk.Indices:
    """Choose the x and z of level places beside a wall, which are well apart."""
    around, (width, depth) = np.pad(soil, _WALL_AT, mode="edge"), soil.shape
    ways = ((1, 0), (-1, 0), (0, 1), (0, -1))
    near, far = (
        np.array([around[_WALL_AT + x * by :, _WALL_AT + z * by :][:width, :depth] for x, z in ways]) - soil
        for by in (1, _WALL_AT)
    )
    places = np.argwhere(~near.any(axis=0) & (far.max(axis=0) >= _WALL))
    sites: list[list[int]] = []
    for place in places[np.argsort(rng.random(len(places)), kind="stable")[: _TRIES * count]].tolist():
        if len(sites) < count and all(abs(place[0] - x) + abs(place[1] - z) >= _SPACING for x, z in sites):
            sites.append(place)
    return np.array(sites, np.int64).reshape(-1, 2)
