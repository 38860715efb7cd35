"""Planning clumps of leaves: which spots bear one, and how large it is for the season and the plant's health."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from voxolith_engine import Rng

from .._checks import check_array, check_number, check_vectors
from .._grids._scan import Mask
from .._maths._math import mix
from .._maths._noise import Noise
from .._maths._vectors import Floats, Points, Vectors
from ._canopy import Hull, carve_canopy
from ._foliage import Foliage

_SIZE_SPREAD = 0.3
_BORNE_WHEN_SICK = 0.4  # of the clumps that a healthy plant has
_CROWN_TOP = 0.95  # of the height: clumps above it are never thinned, so no leader stands bare
_DEEPEST = 0.12  # of the crown's longest side: from this depth a clump is wholly inside
# Radii, in voxels.
_SMALLEST, _SMALLEST_ON_TOP, _THINNEST = 0.8, 1.4, 1.3  # a clump that shrinks below the first is left out
_TUFT_IN_A_HOLE, _MOST_IN_A_HOLE = 2.0, 0.6  # and of its own radius: with no leaves, the twigs there would look dead
# Of a clump's half height.
_RAISED = 0.25  # leaves stand on their twigs more than they hang from them
_SOLID_TO, _HIGHEST_REACH = 0.88, 1.2  # its ragged rim does not count toward the height
_OVERSHOOT = 0.4  # voxels, so that the top layer is not empty


class Clumps(NamedTuple):
    """Leaf clumps, planned but not yet drawn."""

    centres: Vectors
    radii: Vectors
    depths: Floats
    """How far inside the crown each is, from 0 to about 1."""

    def corners(self) -> Vectors:
        """Give points whose box holds every clump."""
        return np.vstack((self.centres - self.radii, self.centres + self.radii))


def check_clumps(clumps: Clumps) -> Clumps:
    """Give them as arrays that fit one another, or say what is wrong."""
    centres = check_vectors("centres", clumps.centres)
    radii = check_array("radii", clumps.radii, centres.shape, 1e-3)
    return Clumps(centres, radii, check_array("depths", clumps.depths, (len(centres),)))


def plan_clumps(points: ArrayLike, radii: ArrayLike, height: float, foliage: Foliage, rng: Rng) -> Clumps:
    """Decide which spots bear a clump and how large it is. The highest clumps just reach `height`."""
    return choose_clumps(points, radii, height, foliage, rng)[0]


def choose_clumps(
    points: ArrayLike, radii: ArrayLike, height: float, foliage: Foliage, rng: Rng
) -> tuple[Clumps, Mask]:
    """Plan the clumps, and also mark the spots that bear them."""
    points, height = check_vectors("points", points), check_number("height", height)
    radii = check_array("radii", radii, (len(points),), 0)
    if not len(points):
        return Clumps(np.empty((0, 3)), np.empty((0, 3)), np.empty(0)), np.empty(0, bool)
    draws, spots = rng.random((2, len(points))), Points(*points.T)
    hull, is_top = Hull(spots), spots.y >= _CROWN_TOP * spots.y.max()
    noise, least = Noise(rng.bits()), np.minimum(_TUFT_IN_A_HOLE / np.maximum(radii, 1e-6), _MOST_IN_A_HOLE)
    keep = np.maximum(carve_canopy(spots, hull, noise, holes=foliage.holes), least)
    keep *= carve_canopy(spots, hull, noise, shell_depth=foliage.shell_depth)
    keep *= draws[0] < foliage.density * mix(_BORNE_WHEN_SICK, 1, foliage.health)
    sizes = radii * (1 + _SIZE_SPREAD * (draws[1] * 2 - 1)) * np.where(is_top, 1, keep)
    sizes[is_top] = np.maximum(sizes[is_top], _SMALLEST_ON_TOP)
    kept = sizes >= _SMALLEST
    extents = np.maximum(sizes[kept, None] * (1, foliage.flatten, 1), _THINNEST)
    centres = points[kept]
    centres[:, 1] += _RAISED * extents[:, 1]
    ceiling = np.maximum(height + _OVERSHOOT - _SOLID_TO * extents[:, 1], points[kept, 1] - extents[:, 1] / 2)
    centres[:, 1] = np.minimum(centres[:, 1], ceiling)
    if is_top.any():
        highest = int(np.argmax(centres[:, 1]))
        extents[highest, 1] = max(extents[highest, 1], (height - centres[highest, 1]) * _HIGHEST_REACH)
    depths = hull.depth(spots.take(kept)) / (_DEEPEST * float((hull.high - hull.low).max()) + 1)
    return Clumps(centres, extents, np.minimum(depths, 1)), kept
