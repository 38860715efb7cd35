"""Fronds: leaflets in pairs along a midrib, as on a fern or a palm."""

from typing import NamedTuple

import numpy as np

from .._checks import check_number
from .._grids._scan import Indices
from .._maths._math import interp
from .._maths._vectors import Floats, Vectors, cross, normalize
from .._skeletons._skeleton import Skeleton
from ._clusters import spots_along

_BARE_STALK = 0.24  # of a frond's length
_LENGTHS = (0.5, 0.9, 1.0, 0.85, 0.55, 0.14)  # along a frond
_WIDTHS = np.array([0.3, 1.0, 0.72, 0.9, 0.55, 0.66, 0.3, 0.03])  # along a leaflet
_SWEEP, _MORE_AT_TIP, _SAG = 0.15, 0.3, 0.1  # of a leaflet's length: forward, and down


class Leaflets(NamedTuple):
    """The leaflets of some fronds, for `Ribbons`. All but `skeleton` have one entry for each of its segments."""

    skeleton: Skeleton
    across: Vectors
    rib: Indices
    """The stem that bears it."""
    t: Floats
    """How far along that stem it is, from 0 to 1."""
    out: Floats
    """How far along its leaflet it ends, from 0 to 1."""


def grow_leaflets(ribs: Skeleton, *, spacing: float, length: float, width: float, top: float = np.inf) -> Leaflets:
    """Stand leaflets in pairs along each stem, swept forward and longest in the middle.

    `spacing` is the distance between pairs, and `width` half a leaflet's, in design units. `length` is the
    longest leaflet's, over its stem's. None dips under the ground or rises over `top`.
    """
    length, width = check_number("length", length, 0, 10), check_number("width", width, 0)
    spots = spots_along(ribs, spacing)
    pairs = np.flatnonzero(spots.t > _BARE_STALK).repeat(2)
    segment, t, hand = spots.segment[pairs], spots.t[pairs], np.resize((1.0, -1.0), len(pairs))[:, None]
    forward, sizes = normalize(ribs.end - ribs.start)[segment], interp(t, _LENGTHS, _BARE_STALK, 1)
    # Level, and square to the way that the whole frond leans. One that stands upright may face any way.
    leans = (ribs.end[ribs.is_tip] - ribs.start[ribs.is_base] + (1e-6, 0, 0))[np.cumsum(ribs.is_base)[segment] - 1]
    side, steps = normalize(cross(leans, (0, 1, 0))) * hand, len(_WIDTHS) - 1
    out = (np.arange(steps + 1) / steps)[:, None]
    curl = forward * (_SWEEP + _MORE_AT_TIP * t * t)[:, None] - (0, _SAG, 0)
    path = side[:, None] * out + curl[:, None] * out * out
    points = spots.point[pairs, None] + path * (sizes * length * ribs.arcs()[1][segment])[:, None, None]
    points[..., 1] = np.clip(points[..., 1], 0.1, top)
    skeleton = Skeleton.of_paths(points, width * _WIDTHS * np.sqrt(sizes)[:, None], level=1)
    across, rib = forward.repeat(steps, axis=0), ribs.stem[segment].repeat(steps)
    return Leaflets(skeleton, across, rib, t.repeat(steps), np.tile(out[1:, 0], len(pairs)))
