"""What each season does to a plant's leaves. Parameters name these, so this module needs no numba."""

import math
from typing import NamedTuple


class Season(NamedTuple):
    """One season. It never changes a skeleton: one seed is one individual all year."""

    leaf_size: float
    """The size of a deciduous plant's leaf clumps, against summer's. 0 is bare."""
    accents: float
    """The share of clumps in the accent colour."""
    blossoms: bool
    fruits: bool
    snows: bool


SEASONS = {
    "spring": Season(leaf_size=0.9, accents=0.16, blossoms=True, fruits=False, snows=False),
    "summer": Season(leaf_size=1.0, accents=0.1, blossoms=False, fruits=True, snows=False),
    "autumn": Season(leaf_size=0.93, accents=0.3, blossoms=False, fruits=True, snows=False),
    "winter": Season(leaf_size=0.0, accents=0.05, blossoms=False, fruits=False, snows=True),
}

SUNWARD = math.radians(55)
"""The bearing that plants grow toward, from +x toward +z. A preview shows this side unless it is turned."""
