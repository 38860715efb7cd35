"""The outline that a crown's branches grow toward."""

from collections.abc import Sequence

import numpy as np

from voxolith_engine import Rng

from .._noise import Noise
from .._scan import Mask
from .._vectors import Vectors
from ._growth import Envelope


def crown_envelope(
    bottom: float, top: float, radius: float, profile: Sequence[float], lumps: float, rng: Rng
) -> Envelope:
    """Make a round envelope about the y axis, with bulges and bays of its own.

    `profile` has factors on `radius` at even steps from `bottom` to `top`. `lumps` is how far the outline
    strays from that, as a fraction. It only limits branches: leaves follow the twigs, wherever those end.
    """
    noise, heights = Noise(rng.bits()), np.arange(len(profile)) / (len(profile) - 1)

    def contains(points: Vectors) -> Mask:
        x, y, z = points[..., 0] / radius, (points[..., 1] - bottom) / (top - bottom), points[..., 2] / radius
        swell = 1 + lumps * noise.signed((x, 2 * y, z), 1.25)
        widest = np.interp(y, heights, profile, left=0, right=0) * swell
        return x * x + z * z < widest * widest

    return contains
