"""The benchmark's cases, with the figures recorded for Voxolith's TypeScript project.

It ran on one thread, under bun 1.5, on a 2-core AMD EPYC. Its times are in the units of `timing`.
"""

from typing import NamedTuple


class Case(NamedTuple):
    """One job, and the TypeScript project's mean time and size for it over seeds 1 to 3."""

    job: str
    preset: str
    scale: int
    units: float
    voxels: int
    bricks: int


CASES = (
    Case("generate", "boulder", 10, 0.265, 36_830, 0),
    Case("generate", "outcrop", 10, 1.14, 76_148, 0),
    Case("generate", "meadow", 10, 0.0521, 5_492, 0),
    Case("generate", "fern", 10, 0.076, 4_713, 0),
    Case("generate", "bush", 10, 0.354, 13_893, 0),
    Case("generate", "oak", 10, 4.84, 124_319, 0),
    Case("generate", "spruce", 10, 3.08, 63_639, 0),
    Case("generate", "fly agaric", 10, 0.016, 1_740, 0),
    Case("generate", "boulder", 50, 3.37, 781_882, 4_296),
    Case("generate", "meadow", 50, 0.499, 72_198, 3_102),
    Case("generate", "bush", 50, 2.04, 304_134, 8_071),
    Case("generate", "oak", 50, 60.0, 3_649_694, 61_388),
    Case("generate", "spruce", 50, 18.3, 4_272_095, 44_944),
    Case("generate", "fly agaric", 50, 0.28, 96_160, 505),
    Case("generate", "boulder", 100, 22.7, 4_757_603, 19_538),
    Case("generate", "meadow", 100, 0.799, 183_559, 9_050),
    Case("generate", "bush", 100, 4.7, 1_340_751, 39_517),
    Case("generate", "oak", 100, 289.0, 18_130_958, 337_182),
    Case("generate", "spruce", 100, 64.7, 14_929_502, 232_746),
    Case("generate", "fly agaric", 100, 1.48, 606_275, 2_364),
    Case("render", "oak", 10, 5.12, 124_319, 0),
    Case("render", "boulder", 50, 4.62, 781_882, 4_296),
)
