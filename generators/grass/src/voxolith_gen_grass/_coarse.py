"""Thinning a patch for a coarse grid, where every shoot is a voxel wide and all of them would fill a block."""

import numpy as np

import voxolith_genkit as gk

from ._shoots import ALONG, NO_HEAD, QUARTER_TURN, Shoots, squared
from ._tufts import ranks
from .params import GrassParams

_THINNING, _FEWEST = 1.3, 5  # the share of the shoots that is kept is `k` to this power
_FROND_THINNING = 0.8  # a frond is broad, and leaves a gap
_ROSETTE_THINNING, _A_CROSS = 1.15, 4  # but those of a rosette overlap. The fewest lean one each way.
_HEAD_START, _LENGTH_START = 0.15, 0.3  # how much sooner stalks with heads, and long shoots, are kept
_EDGE_START = 2.0  # likewise, for the four that reach farthest out
_DRAWS = 1e6  # a shoot's chance is hashed afresh, or only flowers that face one way would be kept
_FEW = 5  # fronds: a tuft with more is a rosette

# In voxels of height. Under the first or, for fronds, the second, an arch is only a lump, so shoots stand apart.
_LOWEST_ARCH, _LOWEST_BEND = 10.5, 6.5
_APART_THINNING, _FEWEST_APART = 0.7, 14  # as above, though those that share a cell are then dropped
_APART_NODE = 9  # such a shoot stands under this node of its arch
_APART_TILT = 0.9 * gk.smoothstep(0.45, 1.0, ALONG)  # radians: only the tip leans
_OUTER_HEIGHT = 0.65  # a factor on those at a tuft's edge


def on_grid(shoots: Shoots, params: GrassParams, k: float) -> Shoots:
    """Keep as many shoots as a dense grid of `k` voxels to a design unit has room for, each in a voxel's middle."""
    layers = params.shape.height * k
    if k < 1 and layers < (_LOWEST_BEND if params.form.fronds else _LOWEST_ARCH):
        return _stood_apart(_best(shoots, gk.power(k, _APART_THINNING), _FEWEST_APART), layers >= _LOWEST_BEND, k)
    if k < 1 and params.form.fronds and max(params.form.blades) > _FEW:
        shoots = _best(shoots, gk.power(k, _ROSETTE_THINNING), _A_CROSS)
        if len(shoots.heading) <= _A_CROSS:
            shoots = shoots._replace(heading=squared(shoots.heading[:1]) + ranks(shoots.outer) * QUARTER_TURN)
    elif k < 1:
        shoots = _best(shoots, gk.power(k, _FROND_THINNING if params.form.fronds else _THINNING), _FEWEST)
        if not params.form.fronds:
            shoots = shoots._replace(heading=squared(shoots.heading), curl=0 * shoots.curl)
    return shoots._replace(foot=(np.floor(shoots.foot * k) + 0.5) / k * (1, 0, 1))


def _best(shoots: Shoots, share: float, fewest: int) -> Shoots:
    """Pick a share of the shoots, with the tallest first, and those that keep the patch's width."""
    tops, draw = shoots.length * shoots.rise(), gk.hash01(np.floor(shoots.chance * _DRAWS))
    priority = draw + _HEAD_START * (shoots.head != NO_HEAD) + _LENGTH_START * tops / tops.max()
    tips = shoots.paths()[:, _APART_NODE, ::2]
    priority[[*tips.argmin(axis=0), *tips.argmax(axis=0)]] += _EDGE_START
    priority[np.argmax(tops)] = np.inf
    return shoots.take(np.argsort(-priority, kind="stable")[: max(round(len(tops) * share), fewest)])


def _stood_apart(shoots: Shoots, tips_lean: bool, k: float) -> Shoots:
    """Stand each shoot upright, on the black squares of a chessboard so that no two share a face."""
    cell, is_blade = np.floor(shoots.paths()[:, _APART_NODE] * k), shoots.head == NO_HEAD
    x, is_white = cell[:, 0], (cell[:, 0] + cell[:, 2]) % 2
    goes_right = np.where((x == x.min()) | (x == x.max()), x < 0, shoots.chance < 0.5)  # never out of the patch
    x += is_white * np.where(goes_right, 1, -1)
    tops = shoots.length * shoots.rise()
    tops[1:] *= gk.mix(1, _OUTER_HEIGHT, shoots.outer * is_blade)[1:]
    tilt = np.minimum(shoots.tilt, _APART_TILT) * (is_blade & tips_lean)[:, None]
    apart = shoots._replace(foot=(cell + 0.5) / k * (1, 0, 1), heading=squared(shoots.heading), tilt=tilt, curl=0 * x)
    return apart._replace(length=tops / apart.rise()).take(np.unique(cell[:, ::2], axis=0, return_index=True)[1])
