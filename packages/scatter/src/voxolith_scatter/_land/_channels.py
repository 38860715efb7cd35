"""Laying rivers into the land: the level of their water, their beds and their banks."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from voxolith_engine.kernels import kernel

from .._lines import evenly_spaced
from .._tile import Floats
from ._courses import Course, heights_at
from ._grids import Grid

_DRY, _LAKE = 0, -1
_STEP = 0.7  # metres between the points of a line, which then skips no cell
_SHORTEST = 8  # points
_INCISION = 0.35  # metres from a valley's floor down to its river
_RAPIDS, _POOL_DROP = 0.07, 1.5  # the fall from which a river goes in pools and steps; their height in metres
_BANK_REACH = 7.0  # metres from the water
_BANK_FOOT, _BANK_SLOPE, _BANK_CURVE = 0.08, 0.22, 0.12  # a bank's height is a polynomial of the distance
_SHALLOWEST, _BED_SLOPE, _DEEPEST = 0.2, 0.4, 1.8  # metres, and metres deeper for each from the bank
_FREEBOARD = 0.05  # metres


class Channels:
    """Grids that gain one river after another. Water that is there already stays as it is."""

    def __init__(self, heights: Grid, water: Grid) -> None:
        self._heights, self._levels = heights, water
        self._owners = np.where(np.isnan(water), np.int16(_DRY), np.int16(_LAKE))
        self._gaps = np.full(heights.shape, _BANK_REACH, np.float32)  # to the edge of the nearest river
        self.rivers: list[Floats] = []
        """For each, rows of x, y and z: points of the grid on its surface, from its source to its mouth."""

    def add(self, course: Course, surface: Grid) -> None:
        """Lay each stretch of a course from its spring or a lake down to the next water."""
        points, before = evenly_spaced(np.clip(course.points, 0, np.subtract(self._heights.shape, 1)), _STEP)
        widths, thalweg, own = (
            course.widths[before],
            course.thalweg[before],
            int(np.searchsorted(before, course.own - 1)),
        )
        cells = np.rint(points).astype(np.intp)
        for start, end in self._dry_stretches(cells, own):
            part = np.s_[max(start - 1, 0) : end + 1]
            levels = self._profile(cells[part], np.minimum(thalweg[part], _lowest_around(surface, points[part])))
            if levels is not None:
                self._lay(points[part], cells[part], widths[part], levels)

    def carve(self) -> None:
        """Cut the beds and the banks, and leave the levels only where there is water."""
        _carve(self._heights.reshape(-1), self._levels.reshape(-1), self._gaps.reshape(-1), self._owners.reshape(-1))
        _hold(self._heights, self._levels)

    def _dry_stretches(self, cells: NDArray[np.intp], own: int) -> Iterator[tuple[int, int]]:
        """Give them one at a time, since laying one may wet the next."""
        start = 0
        while start < own:
            owners = self._owners[tuple(cells[start:].T)]
            if not (dry := np.flatnonzero(owners == _DRY)).size:
                return
            wet = np.flatnonzero(owners[dry[0] :] != _DRY)
            first, end = start + int(dry[0]), start + int(dry[0] + wet[0]) if wet.size else len(cells)
            is_fed = first == 0 or self._owners[tuple(cells[first - 1])] == _LAKE
            if first < own and is_fed and (first > 0 or end - first >= _SHORTEST):
                yield first, end
            start = end

    def _profile(self, cells: NDArray[np.intp], floor: Floats) -> Floats | None:
        """Give levels that never rise, and meet any water at either end. A lake drains only to a lower one."""
        levels = np.minimum.accumulate(floor) - _INCISION
        fall = (np.pad(levels, (8, 0), "edge")[:-8] - np.pad(levels, (0, 8), "edge")[8:]) / (16 * _STEP)
        pooled = np.floor(levels / _POOL_DROP) * _POOL_DROP
        levels = np.minimum.accumulate(np.where(fall > _RAPIDS, pooled, levels))
        source, mouth = (np.nan if self._owners[x, z] == _DRY else float(self._levels[x, z]) for x, z in cells[[0, -1]])
        if source <= mouth:
            return None
        levels = np.fmax(np.fmin(np.round(levels, 2), source), mouth)
        levels[[0, -1]] = np.where(np.isnan([source, mouth]), levels[[0, -1]], [source, mouth])
        return levels

    def _lay(self, points: Floats, cells: NDArray[np.intp], widths: Floats, levels: Floats) -> None:
        _stamp(self._levels, self._gaps, self._owners, len(self.rivers) + 1, points, widths / 2, levels)
        kept = _without_loops(cells[:, 0] * self._levels.shape[1] + cells[:, 1])
        x, z = cells[kept].T
        self._levels[x, z] = levels[kept]  # a point of the grid may be nearer to another of the line
        self.rivers.append(np.stack([x, self._levels[x, z], z], axis=1).astype(np.float64))


def _lowest_around(surface: Grid, points: Floats) -> Floats:
    """On a hillside a stream must lie below its lower bank, or that would have to be built up."""
    ways = (2, 0), (-2, 0), (0, 2), (0, -2), (0, 0)
    return np.stack([heights_at(surface, points + way) for way in ways]).min(axis=0)


def _without_loops(cells: NDArray[np.intp]) -> list[int]:
    """Give the places in a line that are left when it skips from each cell to its last visit there."""
    last = {cell: place for place, cell in enumerate(cells.tolist())}
    kept = [last[int(cells[0])]]
    while kept[-1] + 1 < len(cells):
        kept.append(last[int(cells[kept[-1] + 1])])
    return kept


@kernel
def _stamp(
    levels: Grid, gaps: Grid, owners: NDArray[np.int16], river: int, points: Floats, radii: Floats, surface: Floats
) -> None:
    """Give each cell near a line the level of the nearest point of it."""
    for place in range(len(points)):
        px, pz, reach = points[place, 0], points[place, 1], radii[place] + _BANK_REACH
        for x in range(max(int(px - reach), 0), min(int(px + reach) + 1, gaps.shape[0])):
            for z in range(max(int(pz - reach), 0), min(int(pz + reach) + 1, gaps.shape[1])):
                gap = np.sqrt((x - px) * (x - px) + (z - pz) * (z - pz)) - radii[place]
                if gap < gaps[x, z] and (owners[x, z] == _DRY or owners[x, z] == river):
                    gaps[x, z], levels[x, z], owners[x, z] = gap, surface[place], river if gap < 0 else _DRY


@kernel
def _carve(heights: Grid, levels: Grid, gaps: Grid, owners: NDArray[np.int16]) -> None:
    for cell in range(len(heights)):
        gap = np.float64(gaps[cell])
        if owners[cell] > 0:
            heights[cell] = levels[cell] - min(_SHALLOWEST - _BED_SLOPE * gap, _DEEPEST)
        elif owners[cell] == _DRY and gap < _BANK_REACH:
            bank = levels[cell] + _BANK_FOOT + gap * (_BANK_SLOPE + gap * _BANK_CURVE)
            fading = min(2 - 2 * gap / _BANK_REACH, 1.0)
            heights[cell] -= max(heights[cell] - bank, 0.0) * fading
            levels[cell] = np.nan


@kernel
def _hold(heights: Grid, levels: Grid) -> None:
    """Raise any dry point that lies below the water next to it."""
    for x in range(levels.shape[0]):
        for z in range(levels.shape[1]):
            if not np.isnan(levels[x, z]):
                for near_x in range(max(x - 1, 0), min(x + 2, levels.shape[0])):
                    for near_z in range(max(z - 1, 0), min(z + 2, levels.shape[1])):
                        if np.isnan(levels[near_x, near_z]):
                            heights[near_x, near_z] = max(heights[near_x, near_z], levels[x, z] + _FREEBOARD)
