"""Tufts of grass, which root where soil gathers: at the foot of a wall, on the ground or on a ledge."""

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import DenseModel, Model, Rng, Shape
from voxolith_engine.kernels import inline_kernel, kernel
from voxolith_genkit import Floats, Indices, Roles

from .roles import BLOOM, GRASS, GRASS_DARK, GRASS_LIGHT, STRAW, STRAW_DARK

# Lengths are in design units. No two blades of a tuft share a face, or they would fuse into a post.
_PLAN = np.array([(x, z) for x in range(-3, 4) for z in range(-3, 4) if (x + z) % 2 == 0 and x * x + z * z <= 10])
_HEIGHTS = (8.0, 5.0)  # the first tuft's and the last's
_SHORTEST, _SPLAY = 0.3, 0.17  # of its tuft's height: the shortest blade, and what each unit from the middle takes
_WALL = 3  # a site has a wall this high, at this distance
_SPACING, _TRIES = 6, 100  # between two tufts, and the places that are tried for each
_FLOWERING, _BLOOMS_FROM = 0.4, 0.72  # the share of the tufts, and of a tuft's height
_GREEN, _DRY = np.array((GRASS_DARK, GRASS, GRASS_LIGHT, BLOOM)), np.array((STRAW_DARK, STRAW, STRAW, STRAW))
_ROOT, _SOIL, _TIP = 4, 5, 6  # columns of the table of blades
_TONE_RATE = 3.9  # tones in a blade's height
_STRIPS, _STRIP_STRAY = 4, 0.45  # at finer scales: the most strips to a blade, and how far they stand from it


class Tufted(Shape):
    """A stone with `count` tufts, or as many as find room in its box. They are straw unless `is_green`."""

    def __init__(self, stone: gk.Solid, count: int, rng: Rng, *, is_green: bool) -> None:
        super().__init__()
        self._stone, self._rng, self._tones = stone, rng, _GREEN if is_green else _DRY
        data, ground = stone.model.data, int(stone.model.anchor[1])
        sites, blades = np.empty((count, 2), np.int64), np.empty((count * len(_PLAN), 8))
        found = _choose_sites(sites, data, ground, rng.random((_TRIES * count, 2)))
        self._blades = blades[: _plant(blades, sites[:found], data, ground, rng.random((count, len(_PLAN) + 1)))]

    def draw(self, k: float) -> Model:
        """Draw the stone, and the blades where it leaves air."""
        if k < 1:  # blades would be posts
            return self._stone.draw(k)
        if k > 1:
            writer, blades = gk.SparseWriter.over(self._stone.draw(k)), self._blades.repeat(min(round(k), _STRIPS), 0)
            draws = self._rng.branch("strips").random((len(blades), 3))
            blades[:, :2] += _STRIP_STRAY * (2 * draws[:, :2] - 1)
            blades[:, _TIP] -= draws[:, 2] * np.maximum(blades[:, _TIP] - blades[:, _SOIL] - 2, 0) / 2
            cells = self._cells(blades, k)
            writer.set(cells[:, :3], cells[:, 3], overwrite=False)
            return writer.finish()
        model, (x, y, z, roles) = self._stone.model, self._cells(self._blades, 1).T
        data = model.data.copy()
        data[x, y, z] = np.where(data[x, y, z], data[x, y, z], roles)
        return DenseModel(data, model.roles, model.anchor)

    def _cells(self, blades: Floats, k: float) -> Indices:
        """Give the x, y, z and role of each cell of some blades."""
        rows = (blades[:, _TIP] - blades[:, _ROOT] + 1) * k + 2
        cells = np.empty((2 * int(rows.sum()), 4), np.int64)
        return cells[: _trace(cells, blades, float(k), self._tones)]


@inline_kernel
def _top(data: Roles, x: int, z: int) -> int:
    """Give the height of a column of stone, or -1 if it is not well inside the box."""
    if not (0 < x < data.shape[0] - 1 and 0 < z < data.shape[2] - 1):
        return -1
    top = data.shape[1]
    while top and not data[x, top - 1, z]:
        top -= 1
    return int(top)


@kernel
def _choose_sites(sites: Indices, data: Roles, ground: int, draws: Floats) -> int:
    """List the x and z of level places beside a wall, which are well apart, and give how many."""
    found = 0
    for draw in draws:
        x, z = int(draw[0] * data.shape[0]), int(draw[1] * data.shape[2])
        soil, has_wall = max(_top(data, x, z), ground), False
        is_open = soil == ground or soil + _HEIGHTS[1] < data.shape[1]  # or the box would shear it flat
        for way_x, way_z in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            is_open = is_open and max(_top(data, x + way_x, z + way_z), ground) == soil
            has_wall = has_wall or (is_open and _top(data, x + _WALL * way_x, z + _WALL * way_z) >= soil + _WALL)
        for other in range(found):
            is_open = is_open and abs(sites[other, 0] - x) + abs(sites[other, 1] - z) >= _SPACING
        if is_open and has_wall:
            sites[found, 0], sites[found, 1] = x, z
            found += 1
            if found == len(sites):
                break
    return found


@kernel
def _plant(blades: Floats, sites: Indices, data: Roles, ground: int, draws: Floats) -> int:
    """List each blade's x and z, its leans, the heights of its root, the soil and its tip, and 1 if it blooms."""
    count = 0
    for tuft in range(len(sites)):
        level = max(_top(data, sites[tuft, 0], sites[tuft, 1]), ground)
        height = _HEIGHTS[0] + (_HEIGHTS[1] - _HEIGHTS[0]) * tuft / len(sites)
        for i in range(len(_PLAN)):
            out_x, out_z = _PLAN[i, 0], _PLAN[i, 1]
            x, z = sites[tuft, 0] + out_x, sites[tuft, 1] + out_z
            root = _top(data, x, z)
            soil = max(root, ground)
            share = (_SHORTEST + (1 - _SHORTEST) * draws[tuft, i]) * (1 - _SPLAY * max(abs(out_x), abs(out_z)))
            tip = min(soil + int(height * share + 0.5), data.shape[1])
            if root >= 0 and abs(soil - level) < _WALL and tip > soil + 1:  # not up the wall, nor over the brink
                leans = np.sign(out_x) * (out_z == 0), np.sign(out_z) * (out_x == 0)
                blooms = share > _BLOOMS_FROM and draws[tuft, -1] < _FLOWERING
                blades[count] = (
                    x + 0.5,
                    z + 0.5,
                    1.0 * leans[0],
                    1.0 * leans[1],
                    1.0 * root,
                    1.0 * soil,
                    1.0 * tip,
                    1.0 * blooms,
                )
                count += 1
    return count


@kernel
def _trace(cells: Indices, blades: Floats, k: float, tones: Indices) -> int:
    count = 0
    for i in range(len(blades)):
        x, z, lean_x, lean_z, root, soil, tip, blooms = blades[i]
        end = int(tip * k)
        for y in range(int(max(root - 1, 0) * k), end):  # from inside the stone, which may dip at finer scales
            for row in (y, min(y + 1, end - 1)):  # also under the next row, so that it holds together by faces
                rise = max(row / k - soil, 0.0) / (tip - soil)
                is_bloom = blooms > 0 and y >= end - (k + 1) / 2
                cells[count, 0], cells[count, 1] = int((x + lean_x * rise * rise) * k), y
                cells[count, 2] = int((z + lean_z * rise * rise) * k)
                cells[count, 3] = tones[3 if is_bloom else min(int(rise * _TONE_RATE), 2)]
                count += 1
    return count
