"""Setting flowers and seed heads on their stalks."""

from functools import lru_cache

import numpy as np

import voxolith_genkit as gk

from ._shoots import QUARTER_TURN, Shoots, head_kinds, squared
from .params import HEAD_FORMS, GrassHead, GrassParams
from .roles import VALUES

_MOST_TIP, _MOST_SHIFT = 0.55, 0.9  # how far a fine flower turns from its native pose: radians, and units at its rim


def head_parts(stalks: Shoots, paths: gk.Vectors, params: GrassParams, k: float) -> list[gk.Part]:
    """Set a head on each stalk. In a dense grid, each faces along an axis, or its voxels would part."""
    kinds, figures = _kinds(head_kinds(params.form), params.shape.height)
    is_long, nodding, turn = figures[stalks.head].T
    turn = turn * (k >= gk.FIRST_FINE)
    tilt = np.where(is_long, stalks.tilt[:, -2], np.where(stalks.chance < nodding, QUARTER_TURN - turn, turn))
    heading = np.where(is_long * (k >= gk.FIRST_FINE), stalks.heading, squared(stalks.heading))
    return gk.small_heads(kinds, stalks.head, paths, heading, tilt, k)


@lru_cache(maxsize=64)
def _kinds(kinds: tuple[GrassHead, ...], height: int) -> tuple[tuple[tuple[gk.Head, float], ...], gk.Floats]:
    """Give the toolkit's heads, and for each: whether it is long, how many nod, and how far a fine one turns."""
    heads, figures = [], []
    for kind in kinds:
        form, size, main, accent = HEAD_FORMS[kind.shape], kind.size * height, VALUES[kind.role], VALUES[kind.accent]
        roles = gk.HeadRoles(VALUES["stalk"], accent, main, main, main, accent, accent, main, main)
        heads.append((gk.Head(form, roles, size), kind.girth))
        figures.append((form.is_long, kind.nodding, min(_MOST_TIP, 2 * _MOST_SHIFT / size)))
    return tuple(heads), np.array(figures)
