"""The benchmark's cases, with the figures recorded for Voxolith's TypeScript project.

It has one thread, and ran under bun 1.5, in turns with release 65aee8d on both cores of a 2-core AMD EPYC.
"""

from typing import NamedTuple

YARDSTICK = "65aee8d"
"""The release that was timed beside the TypeScript project, and that today's code is timed beside."""


class Case(NamedTuple):
    """One job on one model."""

    job: str
    preset: str
    scale: int
    release_speed: float | None
    """How many times as fast as the TypeScript project the release was, if that was measured."""
    their_voxels: int
    """The TypeScript project's mean over seeds 1 to 3."""


CASES = (
    Case("generate", "boulder", 10, 5.3, 36_830),
    Case("generate", "outcrop", 10, 5.0, 76_148),
    Case("generate", "meadow", 10, 2.9, 5_492),
    Case("generate", "fern", 10, 3.2, 4_713),
    Case("generate", "bush", 10, 3.7, 13_893),
    Case("generate", "oak", 10, 5.9, 124_319),
    Case("generate", "spruce", 10, 12, 63_639),
    Case("generate", "fly agaric", 10, 0.9, 1_740),
    Case("generate", "boulder", 50, 4.9, 781_882),
    Case("generate", "meadow", 50, 4.3, 72_198),
    Case("generate", "bush", 50, 5.1, 304_134),
    Case("generate", "oak", 50, 14.7, 3_649_694),
    Case("generate", "spruce", 50, 14.5, 4_272_095),
    Case("generate", "fly agaric", 50, 2.1, 96_160),
    Case("generate", "boulder", 100, 6.9, 4_757_603),
    Case("generate", "meadow", 100, 4.1, 183_559),
    Case("generate", "bush", 100, 4.9, 1_340_751),
    Case("generate", "oak", 100, 19.3, 18_130_958),
    Case("generate", "spruce", 100, 10.8, 14_929_502),
    Case("generate", "fly agaric", 100, 4.7, 606_275),
    Case("render", "oak", 10, None, 124_319),
    Case("render", "boulder", 50, None, 781_882),
)
