"""The collider of a woody plant: a tapering prism for each straight stretch of its trunk and its thickest limbs."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

from ._hull import GrowingHull, Hull, grow_together

_TRUNK_SIDES, _LIMB_SIDES = 8, 5
# A stretch counts as straight while the wood strays from it by less than this share of the stem's greatest radius.
_STRAYING = 0.4
# Wood that is thinner than this share of the thickest gives way to a player.
_THINNEST = 0.2
_STEPS_ACROSS = 1 << 16  # corners are rounded to so many steps across the plant


def limb_hulls(limbs: Sequence[vx.Limb], voxel: float, most_triangles: int) -> list[Hull]:
    """Give prisms for the thickest wood, as many as `most_triangles` allows. None is thinner than a `voxel`."""
    stretches = [stretch for stem in _stems(limbs) for stretch in _straighten(stem, _tolerance(stem, voxel))]
    stretches = [stretch for stretch in stretches if math.dist(stretch.start, stretch.end) > voxel / 4]
    if not stretches:
        return []
    # The trunk counts double, so that limbs do not take the triangles from its upper half.
    stretches.sort(key=lambda limb: -limb.start_radius * (1 if limb.level else 2))
    thickest = max(limb.start_radius for limb in stretches)
    per_metre = _STEPS_ACROSS / (max(max(map(abs, limb.start + limb.end)) for limb in stretches) + thickest + voxel)
    hulls = []
    for limb in (limb for limb in stretches if limb.start_radius >= _THINNEST * thickest):
        # The many thin stems of a bush need no more sides than limbs do.
        sides = _TRUNK_SIDES if limb.level == 0 and limb.start_radius > 1.5 * voxel else _LIMB_SIDES
        most_triangles -= 4 * sides - 4
        if most_triangles < 0:
            break
        hull = GrowingHull(np.rint(_prism(limb, sides, max(voxel / 2, 8 / per_metre)) * per_metre).astype(np.int64))
        grow_together([hull], 4 * sides - 4, 0)
        hulls.append(hull.finished((0, 0, 0), per_metre))
    return hulls


def _stems(limbs: Sequence[vx.Limb]) -> list[list[vx.Limb]]:
    """Join limbs that follow one another. Roots are left out: they would only trip a player."""
    stems: list[list[vx.Limb]] = []
    for limb in (limb for limb in limbs if limb.level >= 0):
        last = stems[-1][-1] if stems else None
        if last and last.level == limb.level and math.dist(last.end, limb.start) <= last.end_radius / 4:
            stems[-1].append(limb)
        else:
            stems.append([limb])
    return stems


def _tolerance(stem: Sequence[vx.Limb], voxel: float) -> float:
    return max(_STRAYING * max(limb.start_radius for limb in stem), voxel / 2)


def _straighten(stem: Sequence[vx.Limb], tolerance: float) -> Iterator[vx.Limb]:
    """Replace a stem by a few straight limbs, by Douglas and Peucker's method, with the radius as a fourth axis."""
    joints = np.array([(*stem[0].start, stem[0].start_radius), *((*limb.end, limb.end_radius) for limb in stem)])
    along = np.concatenate([[0], np.cumsum([math.dist(limb.start, limb.end) for limb in stem])])
    straight = joints[0] + (joints[-1] - joints[0]) * (along / (along[-1] or 1))[:, None]
    straying = np.sqrt(np.square(joints - straight).sum(axis=1))[1:-1]
    if straying.max(initial=0) <= tolerance:
        yield stem[0]._replace(end=stem[-1].end, end_radius=stem[-1].end_radius)
    else:
        bend = int(straying.argmax()) + 1
        yield from _straighten(stem[:bend], tolerance)
        yield from _straighten(stem[bend:], tolerance)


def _prism(limb: vx.Limb, sides: int, least_radius: float) -> NDArray[np.float64]:
    """Give a ring of points round each end of a limb."""
    start, end = np.array(limb.start), np.array(limb.end)
    way = (end - start) / math.dist(limb.start, limb.end)
    across = np.cross(way, np.eye(3)[np.abs(way).argmin()])
    across /= math.hypot(*across)
    turns = np.arange(sides)[:, None] * 2 * math.pi / sides
    # Its corners stand as far outside the circle as its sides lie inside.
    ring = (np.cos(turns) * across + np.sin(turns) * np.cross(way, across)) * 2 / (1 + math.cos(math.pi / sides))
    first, last = max(limb.start_radius, least_radius), max(limb.end_radius, least_radius)
    # Each reaches a little into the next, or a bend would open a wedge between them.
    return np.concatenate([start - way * first / 4 + ring * first, end + way * last / 4 + ring * last])
