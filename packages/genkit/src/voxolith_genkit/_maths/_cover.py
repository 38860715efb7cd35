"""Covering a share of a surface (with moss, lichen, snow, spots) by ranking it, so that the share is true."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._checks import check_number


def cover_threshold(scores: NDArray[Any], share: float) -> float:
    """Find the score that the best `share` of `scores` reach: cover those with `scores >= threshold`.

    Any share above 0 covers at least one. At a finer scale, score in the same way and keep the threshold.

    Args:
        scores: A number for each candidate, such as noise at each surface voxel.
        share: The fraction to cover, from 0 to 1.
    """
    scores, share = np.ravel(scores), check_number("share", share, 0, 1)
    covered = max(math.ceil(share * len(scores) - 1e-9), 1)
    if share == 0 or not len(scores):
        return math.inf
    if share == 1:
        return -math.inf
    return float(np.partition(scores, len(scores) - covered)[len(scores) - covered])
