"""Fronds: leaflets in pairs along a midrib, as on a fern or a palm."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from voxolith_engine import VoxolithError

from .._checks import check_array, check_count, check_number, shape_of
from .._grids._scan import Indices
from .._maths._math import interp
from .._maths._vectors import Floats, Vectors, length

_MOST_LEAFLETS, _BYTES_PER_LEAFLET = 10_000_000, 300
_HANDS = np.array([1.0, -1.0])[:, None]


class Leaflets(NamedTuple):
    """The leaflets of some fronds: one entry for each, and the two of a pair one after the other."""

    foot: Vectors
    reach: Vectors
    """From its foot to its tip."""
    forward: Vectors
    """The midrib's direction there, which lies across the leaflet."""
    rib: Indices
    t: Floats
    """How far along its midrib it stands, from 0 to 1."""


def grow_leaflets(
    ribs: ArrayLike,
    across: ArrayLike,
    longest: ArrayLike,
    *,
    outline: ArrayLike,
    spacing: float,
    bare: float = 0.0,
    sweep: float = 0.0,
) -> Leaflets:
    """Stand leaflets in pairs along midribs. A leaflet can be a midrib in its turn, which divides it.

    Args:
        ribs: Paths `[ribs, nodes, 3]`, each with its nodes evenly spaced.
        across: For each rib, the unit vector along which its leaflets spread.
        longest: For each rib, the length of its longest leaflet.
        outline: Factors on that length, at even steps from the first leaflet to the tip.
        spacing: The distance between pairs.
        bare: The share of a rib, from its foot, that has none.
        sweep: How far they lean toward the rib's tip, over their length.
    """
    shape = shape_of("ribs", ribs)
    if len(shape) != 3 or shape[1] < 2 or shape[2] != 3:
        raise VoxolithError(f"Ribs must be an array [ribs, nodes, 3] with two nodes or more, not {shape}.")
    paths, steps = check_array("ribs", ribs, shape), shape[1] - 1
    across, longest = check_array("across", across, (shape[0], 3)), check_array("longest", longest, shape[:1], 0)
    spacing, bare = check_number("spacing", spacing, 1e-3), check_number("bare", bare, 0, 0.99)
    stride = length(paths[:, 1] - paths[:, 0])
    pairs = (stride * (steps * (1 - bare) / spacing)).astype(np.int64)
    check_count("leaflets", 2 * pairs.sum(), _MOST_LEAFLETS, _BYTES_PER_LEAFLET)
    rib = np.repeat(np.arange(len(pairs)), pairs)
    stride = stride[rib]
    place = steps - (np.cumsum(pairs)[rib] - np.arange(len(rib)) - 0.25) * spacing / stride
    node, t = place.astype(np.int64), place / steps
    before = paths[rib, node]
    run = paths[rib, node + 1] - before
    foot, forward = before + run * (place - node)[:, None], run / stride[:, None]
    way = across[rib, None] * _HANDS + forward[:, None] * check_number("sweep", sweep)
    reach = way * (longest[rib] * interp(t, outline, bare, 1))[:, None, None]
    return Leaflets(foot.repeat(2, 0), reach.reshape(-1, 3), forward.repeat(2, 0), rib.repeat(2), t.repeat(2))
