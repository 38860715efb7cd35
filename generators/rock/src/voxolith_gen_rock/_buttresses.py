"""A wall of stone: buttresses side by side, which lean back on one another as they rise."""

from itertools import pairwise

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from ._blocks import Blanks, no_fractures
from ._envelope import Envelope
from .params import RockForm, RockShape

_JOINT_STRAY = 0.33  # of a buttress's width
# Three rows stand one before another: the least and the most of their heights, in the wall's, and of their fronts at
# half that height, in the envelope's half depths.
_ROWS = (((0.72, 1.04), (-0.25, 0.3)), ((0.36, 0.78), (0.2, 0.85)), ((0.12, 0.36), (0.55, 1.15)))
_BATTER = (0.1, 0.5)  # how far a buttress leans back from foot to top, in the envelope's half depths
_KEYING = 0.03  # how far buttresses reach into each other, of the size
_ROOT = 0.1  # how far they go under the floor and behind the back, of the size
_BLOCK_TURN = (0.55, 0.14, 0.0)  # the most yaw and tips, in radians
_CHIPPING = 1.1  # of the fracture depth times a buttress's width
_BACKING = (0.74, -0.45)  # the height and the front of the block behind them all


def buttress_blanks(envelope: Envelope, shape: RockShape, form: RockForm, rng: Rng) -> Blanks:
    """Fill the envelope's width with buttresses that face +z."""
    (width, _, depth), keying, root = envelope.radii.tolist(), _KEYING * envelope.size, _ROOT * envelope.size
    boxes = []
    for row, (tops, fronts) in enumerate(_ROWS):
        for left, right in pairwise(((2 * _uneven_steps(form.buttresses + row % 2, rng) - 1) * width).tolist()):
            top, front = rng.uniform(*tops) * envelope.height, rng.uniform(*fronts) * depth
            boxes.append(((left - keying, -root, front - depth - root), (right + keying, top, front)))
    # One plain block keeps the light from coming through their joints.
    boxes.append(((-width, -root, -depth - root), (width, _BACKING[0] * envelope.height, _BACKING[1] * depth)))
    (lows, highs), count = np.array(boxes).transpose(1, 0, 2), len(boxes)
    is_facing, angles = np.arange(count) < count - 1, rng.uniform(-1, 1, (count, 3)) * _BLOCK_TURN * (not form.squared)
    angles[:, 2] = -rng.uniform(*_BATTER, count) * depth / np.maximum(highs[:, 1], depth)
    return Blanks(
        (lows + highs) / 2,
        (highs - lows) / 2,
        angles=angles * is_facing[:, None],
        chipping=is_facing * (_CHIPPING * shape.facet_depth * 2 * width / form.buttresses),
        rounding=np.full(count, form.wear * envelope.size),
        fractures=no_fractures(count, shape.facets),
        parts=np.arange(count),
    )


def _uneven_steps(count: int, rng: Rng) -> gk.Floats:
    """Give the ends of `count` uneven steps from 0 to 1."""
    return np.concatenate(([0], (np.arange(1, count) + rng.uniform(-1, 1, count - 1) * _JOINT_STRAY) / count, [1]))
