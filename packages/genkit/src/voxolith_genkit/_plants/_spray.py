"""A kind of foliage, as plain data. Presets hold these, so this module needs no numba."""

from dataclasses import dataclass

from voxolith_engine import VoxolithError

from .._checks import check_list, check_number, check_whole

_STRONGEST = 100  # of a bend or a pull
_LONGEST = 32  # clump radii
_USUAL_RISE, _LOST_WHEN_FLAT, _LOST_BY_DROOP = 0.85, 0.7, 0.5  # of a rib with its leaf; the last is for each radian


@dataclass(frozen=True, kw_only=True)
class Spray:
    """What a clump of foliage is made of: ribs that leave its twig, and their leaves. Lengths are in clump radii."""

    ribs: int = 0
    """How many leave the twig. With none, the clump is a ragged ball."""
    spread: float = 70
    """Degrees from the spray's heading to its outermost ribs."""
    flat: float = 0.0
    """From 0, where the ribs fill a cone, to 1, where they lie in one fan."""
    outward: float = 0.5
    """How strongly the heading turns from the twig's own, away from the plant's axis."""
    rise: float = 0.0
    """Likewise upward, or below 0 downward."""
    level: float = 0.0
    """From 0 to 1: how much of the twig's own slope the heading loses."""
    length: float = 0.5
    """Of a rib, up to the leaf on its end."""
    droop: float = 0.5
    """Downward bend along a rib and its leaves, in about radians. From 4 or so, a rib arches over and hangs."""
    pairs: int = 0
    """Of leaves along a rib, besides the one on its end."""
    splay: float = 50
    """Degrees between those and their rib."""
    leaf: tuple[float, float, float] = (0.8, 0.45, 0.0)
    """A leaf's length, width and thickness. It is never under a voxel, so a needle needs only the first."""
    scatter: float = 0.25
    """How irregular directions and sizes are, from 0 to 1."""
    heart: float = 0.5
    """The radius of the solid ball that is left under the leaves."""

    def __post_init__(self) -> None:
        check_whole("ribs", self.ribs, 0, 64)
        check_whole("pairs", self.pairs, 0, 32)
        for name in ("spread", "splay"):
            check_number(name, getattr(self, name), 0, 180)
        for name in ("flat", "level", "scatter", "heart"):
            check_number(name, getattr(self, name), 0, 1)
        for name in ("outward", "rise", "droop"):
            check_number(name, getattr(self, name), -_STRONGEST, _STRONGEST)
        check_number("length", self.length, 0, _LONGEST)
        if len(check_list("leaf", self.leaf, 0, _LONGEST)) != 3:
            raise VoxolithError(f"leaf must be a length, a width and a thickness, not {self.leaf!r}.")

    @property
    def height(self) -> float:
        """About how far the sprays on top of a crown stand above their twigs. Its wood should end that much lower."""
        upright = (1 - _LOST_WHEN_FLAT * self.flat) / (1 + _LOST_BY_DROOP * max(self.droop, 0))
        return _USUAL_RISE * (self.length + self.leaf[0]) * upright * (self.ribs > 0)
