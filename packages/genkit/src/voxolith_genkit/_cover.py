"""Covering a share of a surface (with moss, lichen, snow, spots) by ranking it, so that the share is true."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._checks import check_number


def cover_threshold(scores: NDArray[Any], share: float) -> float:
    """Find the score that the best `share` of `scores` reach: cover those with `scores >= threshold`.

    Any share above 0 covers at least one. At a finer scale, score in the same way and keep the threshold.
    """
    covered = math.ceil(check_number("share", share, 0, 1) * len(scores) - 1e-9)
    if covered == 0:
        return math.inf
    if covered == len(scores) and share == 1:
        return -math.inf
    return float(np.partition(scores, len(scores) - covered)[len(scores) - covered])
