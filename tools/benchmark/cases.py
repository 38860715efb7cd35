"""The benchmark's cases."""

from typing import NamedTuple


class Case(NamedTuple):
    """One job on one model, at design size."""

    job: str
    preset: str
    scale: int


_REFINED = ("boulder", "meadow", "bush", "oak", "spruce", "fly agaric")

CASES = (
    *(Case("generate", preset, 10) for preset in (*_REFINED, "outcrop", "fern")),
    *(Case("generate", preset, scale) for scale in (50, 100) for preset in _REFINED),
    Case("render", "oak", 10),
    Case("render", "boulder", 50),
)
