"""Bark patterns, in each limb's own coordinates, and native roles looked up from finer points."""

from collections.abc import Collection

import numpy as np

from voxolith_engine import DenseModel, VoxolithError

from .._checks import check_number, check_points, check_roles, check_vector
from .._maths._noise import Noise
from .._maths._vectors import Floats, Points, Roles
from .._refine._finish import jittered_lookup
from ._limbs import LimbCells


def bark_relief(cells: LimbCells, noise: Noise, wavelength: float, stretch: float = 8.0) -> Floats:
    """Give the height of the bark, from 0 in a furrow to about 1 on a plate.

    Args:
        cells: The places on the bark.
        noise: For the pattern.
        wavelength: About how many voxels apart the furrows are, whatever the limb's girth.
        stretch: How many times longer than that a furrow is.
    """
    across, stretch = 1.5 / check_number("wavelength", wavelength, 0.01), check_number("stretch", stretch, 0.01)
    return np.abs(noise.signed(cells.bark, (across, across / stretch, across))) * 1.7


def coarse_role_at(
    model: DenseModel, points: Points, noise: Noise, accept: Collection[int], fallback: int, jitter: float = 0.7
) -> Roles:
    """Look up the native model's role near some points, so that fine detail keeps its patches of colour.

    Args:
        model: The native model.
        points: In native voxels from the anchor.
        noise: Shifts each point a little, which rounds the patches off.
        accept: The role numbers that may be given.
        fallback: The role number to give in place of any other.
        jitter: How far the noise shifts a point, in native voxels.
    """
    if not isinstance(model, DenseModel) or not model.data.size:
        raise VoxolithError("Native roles are looked up in a dense model with at least one cell.")
    check_points("points", points)
    table, accepted = check_roles("fallback", fallback, 256), check_roles("accept", list(accept), len(accept))
    table[accepted] = accepted
    in_box = Points(*(axis + at for axis, at in zip(points, check_vector("anchor", model.anchor), strict=True)))
    return table.take(jittered_lookup(model.data, in_box, check_number("jitter", jitter, 0), noise))
