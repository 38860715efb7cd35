"""The form of a flower head, as plain data. Presets hold it, so this module needs no numba."""

from dataclasses import dataclass
from typing import Annotated, Literal

from voxolith_engine import Share, between

_Angle = Annotated[float, between(-60, 180)]
_Size = Annotated[float, between(0.005, 0.8)]


@dataclass(frozen=True, kw_only=True)
class HeadForm:
    """What a stem ends in. Lengths are over the head's `size`, and angles are in degrees."""

    head: Literal["whorls", "bells", "spike", "spire", "umbel", "ear", "plume", "panicle", "club"] = "whorls"
    """Whorls are petals round an eye, and bells hang down one side. A spike has florets in tiers, a spire spirals."""
    petals: Annotated[int, between(1, 40)] = 13
    """In a whorl. Or the number of bells, or of a spike's tiers."""
    whorls: Annotated[int, between(1, 5)] = 2
    petal_length: _Size = 0.075
    """Or a bell's length, or the radius of a tier or an umbel."""
    petal_width: Annotated[float, between(0.05, 1)] = 0.2
    """Half the width of a petal or a bell, over its length."""
    petal_tip: Literal["pointed", "round"] = "pointed"
    flare: tuple[_Angle, _Angle] = (78, 96)
    """A petal's angle from the head's axis, at its base and at its tip. Rays stay near 90, and a cup falls to 0."""
    closing: Annotated[float, between(0, 40)] = 10
    """How much nearer to the axis each whorl stands than the one outside it."""
    blotch: Share = 0.2
    """The share of a petal's length that has the base colour."""
    eye: _Size = 0.062
    """The radius of the disc."""
    dome: Annotated[float, between(0, 3)] = 0.3
    """The disc's height, over its radius."""
    spike: Annotated[float, between(0.05, 0.6)] = 0.5
    """The length of stem that any head but whorls or an umbel lies along."""

    @property
    def is_long(self) -> bool:
        """Whether it lies along the end of its stem. If not, it sits on the tip."""
        return self.head not in ("whorls", "umbel")
