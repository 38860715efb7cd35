"""How a plant branches, as plain data. Presets hold these, so this module needs no numba."""

from dataclasses import dataclass

from voxolith_engine import VoxolithError

from .._checks import check_list, check_number, check_whole

_STRONGEST = 100  # of a bend or a factor
_MOST_AT_A_PLACE = 64


@dataclass(frozen=True, kw_only=True)
class Habit:
    """How the stems of one level grow. Bends are in about radians, over a stem's whole length."""

    steps: int = 4
    """Segments in a stem."""
    droop: float = 0.0
    """Downward bend, spread evenly."""
    lift: float = 0.0
    """Upward bend, mostly near the tip."""
    steepest: float = 0.8
    """The most that a stem may point down, from 0 (level) to 1, so that tips do not nosedive."""
    wobble: float = 0.2
    """Wandering, from noise sampled in space. It adds up along a stem, so keep it small."""
    kink: float = 0.0
    """How far each joint is knocked aside, over a segment's length. It makes a stem crooked but keeps its course."""
    narrowing: float = 0.92
    """How far the stem runs toward the point where it would have no radius left."""
    taper: float = 0.8
    """1 narrows like a cone; less keeps it thick for longer."""

    def __post_init__(self) -> None:
        check_whole("steps", self.steps, 1, 10_000)
        for name in ("droop", "lift", "wobble"):
            check_number(name, getattr(self, name), -_STRONGEST, _STRONGEST)
        check_number("kink", self.kink, 0, 1)
        check_number("steepest", self.steepest, 0, 1)
        check_number("narrowing", self.narrowing, 0, 1)
        check_number("taper", self.taper, 0, 10)


@dataclass(frozen=True, kw_only=True)
class Level:
    """Where the stems of one level sprout from those of the level before, and how large they are."""

    count: tuple[int, int] = (5, 8)
    """The fewest and most places along a parent."""
    spacing: float = 0.0
    """If set, the places are this many units apart instead."""
    crowding: float = 0.0
    """From 0 to 1: how much closer together the places are toward the parent's tip."""
    whorl: tuple[int, int] = (1, 1)
    """The fewest and most stems at each place. Places turn by the golden angle."""
    paired: bool = False
    """Two stems at each place, left and right in one plane, as on a frond."""
    forks: tuple[int, int] = (0, 0)
    """The fewest and most stems that split from the parent's very tip."""
    span: tuple[float, float] = (0.3, 0.95)
    """The part of the parent that bears them, as fractions of its length."""
    angle: tuple[float, float] = (60, 40)
    """Degrees from the parent's direction, at each end of the span."""
    fork_angle: float = 30
    stagger: float = 0.0
    """How far back along the parent its forks are spread, as a fraction of its length."""
    scatter: float = 0.25
    """How irregular places, angles and lengths are, from 0 to 1."""
    outward: float = 0.0
    """How strongly stems turn away from the plant's axis."""
    length: float = 0.5
    """As a fraction of the parent's."""
    profile: tuple[float, ...] = (1.0, 0.65)
    """Factors on the length, at even steps along the span."""
    reach: float = 1.0
    """With an envelope, the most of the way to it that a stem may grow."""
    share: float = 0.25
    """How much of the parent's wood a side stem takes. The pipe model turns that into a radius."""
    habit: Habit = Habit()

    def __post_init__(self) -> None:
        _check_counts("count", self.count, 0, 10_000)
        _check_counts("whorl", self.whorl, 1, _MOST_AT_A_PLACE)
        _check_counts("forks", self.forks, 0, _MOST_AT_A_PLACE)
        for end in _pair("span", self.span):
            check_number("span", end, 0, 1)
        for angle in (*_pair("angle", self.angle), self.fork_angle):
            check_number("an angle", angle, -360, 360)
        for name in ("crowding", "stagger", "scatter", "share"):
            check_number(name, getattr(self, name), 0, 1)
        check_number("spacing", self.spacing, 0)
        check_number("outward", self.outward, -_STRONGEST, _STRONGEST)
        check_number("length", self.length, 0, _STRONGEST)
        check_number("reach", self.reach, 0.01, _STRONGEST)
        check_list("profile", self.profile, 0, _STRONGEST)


def _pair(name: str, pair: tuple[float, float]) -> tuple[float, float]:
    if not isinstance(pair, (tuple, list)) or len(pair) != 2:
        raise VoxolithError(f"{name} must be two numbers, not {pair!r}.")
    return pair


def _check_counts(name: str, counts: tuple[int, int], low: int, high: int) -> None:
    fewest, most = _pair(name, counts)
    check_whole(f"the most of {name}", most, check_whole(f"the fewest of {name}", fewest, low, high), high)
