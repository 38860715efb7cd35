"""Making a path along its way: a profile that keeps to the grade, a bed that is level across, and the crossings."""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

import voxolith_genkit as gk

from .._land._land import Land
from .._lines import averaged, evenly_spaced, runs_of, smoothed
from .._neighbours import nearest_within, pairs_within
from .._schema import Path
from .._tile import Floats
from ._clearings import Clearings
from ._earthworks import Reshaped

STEP = 0.5
"""The metres between a path's points."""

_ROUNDING, _GRADING = 3, 6  # points to either side over which its course and its heights are smoothed
_VERGE = 0.75  # metres of level ground beside it, so that all of it is level between the points of the grid
_BANK_REACH, _BANK_SLOPE, _BANK_CURVE = 7.0, 0.7, 0.3  # metres; and a bank's height is a polynomial of the distance
_HAIRPIN = 1.5  # the walk between two points of a path, over their distance, from which it has turned back
_LONGEST_LANDING, _LONGEST_LOOP, _HIGHEST_STEP = 40, 400, 0.5  # metres
_ABOVE_WATER, _UNDER_BRIDGE = 0.08, 0.5  # metres
_HIGHEST_WADED, _LONGEST_FORD, _LONGEST_STONES = 0.35, 3.5, 7  # metres
_ABUTMENT = 3  # points on either bank

Kind = Literal["ford", "stones", "bridge"]


class Crossing(NamedTuple):
    """Where a path goes over water."""

    kind: Kind
    points: Floats
    width: float


class Trail(NamedTuple):
    """A path as it was built."""

    points: Floats
    """Rows of x, y and z along its middle."""
    width: float
    crossings: list[Crossing]


def surveyed(corners: Floats, path: Path, land: Land, taken: Clearings) -> Trail:
    """Give a way its heights. Where it meets a site or an earlier path, it has theirs."""
    course = evenly_spaced(smoothed(evenly_spaced(corners, STEP)[0], _ROUNDING), STEP)[0]
    course = course[_outside_of_its_sites(course, taken)]
    x, z = course.T
    ground, water = land.height(x, z), _water_across(course, path.width, land)
    fixed = np.where(np.isnan(water) & (taken.on_a_plot(x, z) | (taken.beyond_trails(x, z) <= 0)), ground, np.nan)
    wanted = averaged(np.fmax(ground, water), _GRADING)
    climb = _most_climb(course, wanted, path)
    heights = _profile(wanted, climb, fixed, water + _ABOVE_WATER)
    kinds = [(run, path.crossing or _kind_for(heights[run] - water[run])) for run in runs_of(~np.isnan(water))]
    for run, kind in kinds:
        if kind == "bridge":
            water[run] += _UNDER_BRIDGE
        else:
            fixed[run] = water[run] + _ABOVE_WATER
    points = np.stack([x, _profile(wanted, climb, fixed, water), z], axis=1)
    spans = [(np.s_[max(run.start - _ABUTMENT, 0) : run.stop + _ABUTMENT], kind) for run, kind in kinds]
    return Trail(points, path.width, [Crossing(kind, points[span], path.width) for span, kind in spans])


def graded(land: Reshaped, trail: Trail, taken: Clearings) -> Reshaped:
    """Cut and fill the land to a path, and make its fords shallow."""
    course, half = trail.points[:, ::2], trail.width / 2 + _VERGE

    def change(x: Floats, z: Floats, old: Floats) -> Floats:
        nearest, distances = nearest_within(x, z, course, half + _BANK_REACH)
        gap, level = np.clip(distances - half, 0, _BANK_REACH), trail.points[nearest, 1]
        bank = gap * (_BANK_SLOPE + gap * _BANK_CURVE)
        new = gk.mix(old, np.clip(old, level - bank, level + bank), np.minimum(2 - 2 * gap / _BANK_REACH, 1))
        return np.where(taken.on_a_plot(x, z, _VERGE) | (taken.beyond_trails(x, z) <= _VERGE), old, new)

    land = land.changed(course, half + _BANK_REACH, change)
    fords = [crossing.points[:, ::2] for crossing in trail.crossings if crossing.kind == "ford"]
    return land.changed(np.concatenate(fords), half + _BANK_REACH, change, under_water=True) if fords else land


def _water_across(course: Floats, width: float, land: Land) -> Floats:
    """Give the highest water that any part of a path's width lies in, or NaN."""
    across = np.gradient(course, axis=0)[:, ::-1] * (width / 2 / STEP, -width / 2 / STEP)
    return np.fmax.reduce([land.surface(*(course + side * across).T) for side in (-1, 0, 1)])


def _outside_of_its_sites(course: Floats, taken: Clearings) -> slice:
    """A path to a site ends just within it, and leaves the rest to be built on."""
    outside = np.flatnonzero(~taken.on_a_plot(*course.T))
    return np.s_[max(outside[0] - _ABUTMENT, 0) : outside[-1] + _ABUTMENT + 1] if len(outside) else np.s_[:]


def _most_climb(course: Floats, wanted: Floats, path: Path) -> Floats:
    """Give the most that it may have climbed by each point. In a hairpin the legs share ground, so that is level."""
    reach, edges = path.width + 2 * _VERGE + 0.5, np.zeros(len(course) + 1)
    for mine, theirs, distances in pairs_within(course, course, reach):
        walked, is_stacked = (theirs - mine) * STEP, np.abs(wanted[theirs] - wanted[mine]) > _HIGHEST_STEP
        is_hairpin = (walked > _HAIRPIN * distances + STEP) & (
            walked < np.where(is_stacked, _LONGEST_LOOP, _LONGEST_LANDING)
        )
        np.add.at(edges, mine[is_hairpin] + 1, 1)
        np.add.at(edges, theirs[is_hairpin] + 1, -1)
    steps = np.sqrt(np.square(np.diff(course, axis=0, prepend=course[:1])).sum(axis=1))
    return np.cumsum(path.grade * steps * (np.cumsum(edges)[:-1] == 0))


def _profile(wanted: Floats, climb: Floats, fixed: Floats, floor: Floats) -> Floats:
    """Come as near to some heights as the grade allows. `fixed` and `floor` are NaN where they ask nothing."""
    heights = (_highest_under(wanted, climb) - _highest_under(-wanted, climb)) / 2
    lowest = -_highest_under(-np.fmax(fixed, floor), climb)
    return np.maximum(np.minimum(heights, _highest_under(fixed, climb)), lowest)


def _highest_under(ceiling: Floats, climb: Floats) -> Floats:
    """Give the highest profile that keeps to the grade and stays under a ceiling."""
    ceiling = np.nan_to_num(ceiling, nan=np.inf)
    forward, backward = np.minimum.accumulate(ceiling - climb), np.minimum.accumulate((ceiling + climb)[::-1])[::-1]
    return np.minimum(forward + climb, backward - climb)


def _kind_for(above_water: NDArray[np.float64]) -> Kind:
    length = len(above_water) * STEP
    if above_water.max() > _HIGHEST_WADED or length > _LONGEST_STONES:
        return "bridge"
    return "ford" if length <= _LONGEST_FORD else "stones"
