"""The outline that a crown's branches grow toward."""

from collections.abc import Sequence

from voxolith_engine import Rng

from .._checks import check_list, check_number
from .._grids._scan import Mask
from .._maths._math import interp
from .._maths._noise import Noise
from .._maths._vectors import Vectors
from ._growth import Envelope


def crown_envelope(
    bottom: float, top: float, radius: float, profile: Sequence[float], lumps: float, rng: Rng
) -> Envelope:
    """Make an uneven, round outline about the y axis, for `grow_branches` to stop its branches at.

    It only limits branches: leaves follow the twigs, wherever those end.

    Args:
        bottom: The y at which the crown starts.
        top: The y at which it ends.
        radius: How far it reaches from the axis.
        profile: Factors on `radius`, at even steps from `bottom` to `top`.
        lumps: How far the outline strays from the profile, as a fraction from 0 to 1.
        rng: For the lumps.
    """
    bottom, radius = check_number("bottom", bottom), check_number("radius", radius, 1e-3)
    top, lumps = check_number("top", top, bottom + 1e-3), check_number("lumps", lumps, 0, 1)
    factors = check_list("profile", profile, 0, 100, fewest=2)
    noise = Noise(rng.bits())

    def contains(points: Vectors) -> Mask:
        x, y, z = points[..., 0] / radius, (points[..., 1] - bottom) / (top - bottom), points[..., 2] / radius
        swell = 1 + lumps * noise.signed((x, 2 * y, z), 1.25)
        widest = interp(y, factors) * ((y >= 0) & (y <= 1)) * swell
        return x * x + z * z < widest * widest

    return contains
