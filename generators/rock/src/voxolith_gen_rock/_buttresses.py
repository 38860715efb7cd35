"""A wall of stone: buttresses side by side, each a stack of blocks that steps back as it rises."""

from itertools import pairwise

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from ._blocks import Blanks, no_fractures
from ._envelope import Envelope
from .params import RockForm, RockShape

_JOINT_STRAY = 0.33  # of a buttress's width, or of a storey's height
_STOREYS = (2, 4)
_TOP = (0.8, 1.0)  # of the wall's height
_FOOT, _BROW = (0.3, 1.0), (-0.5, -0.05)  # how far forward a buttress is, in the envelope's half depths
_OVERHANG = 0.16  # how far one block strays from that slope, likewise
_KEYING = 0.02  # how far blocks reach into each other, of the size
_ROOT = 0.1  # how far blocks go under the floor and behind the back, of the size
_BLOCK_TURN = (0.3, 0.06, 0.07)  # the most yaw and tips, in radians
_CHIPPING = 1.15  # of the fracture depth times a buttress's width


def buttress_blanks(envelope: Envelope, shape: RockShape, form: RockForm, rng: Rng) -> Blanks:
    """Fill the envelope's width with buttresses that face +z."""
    (width, _, depth), keying, root = envelope.radii.tolist(), _KEYING * envelope.size, _ROOT * envelope.size
    sides, boxes = (2 * _uneven_steps(form.buttresses, rng) - 1) * width, []
    for left, right in pairwise(sides.tolist()):
        levels = _uneven_steps(rng.integer(*_STOREYS), rng).tolist()
        top, foot, brow = rng.uniform(*_TOP) * envelope.height, rng.uniform(*_FOOT), rng.uniform(*_BROW)
        for low, high in pairwise(levels):
            front = (gk.mix(foot, brow, low / levels[-2]) + rng.uniform(-_OVERHANG, _OVERHANG)) * depth
            bottom = low * top - 2 * keying if low else -root
            boxes.append(((left - keying, bottom, -depth - root), (right + keying, high * top, front)))
    # One plain block behind them all keeps the light from coming through their joints.
    boxes.append(
        ((-width, -root, -depth - root), (width, _TOP[0] * envelope.height - keying, depth * (_BROW[0] - _OVERHANG)))
    )
    (lows, highs), count = np.array(boxes).transpose(1, 0, 2), len(boxes)
    is_facing = np.arange(count) < count - 1
    return Blanks(
        (lows + highs) / 2,
        (highs - lows) / 2,
        angles=rng.uniform(-1, 1, (count, 3)) * _BLOCK_TURN * is_facing[:, None],
        chipping=is_facing * (_CHIPPING * shape.facet_depth * 2 * width / form.buttresses),
        rounding=np.full(count, form.wear * envelope.size),
        fractures=no_fractures(count, shape.facets),
        parts=np.arange(count),
    )


def _uneven_steps(count: int, rng: Rng) -> gk.Floats:
    """Give the ends of `count` uneven steps from 0 to 1."""
    return np.concatenate(([0], (np.arange(1, count) + rng.uniform(-1, 1, count - 1) * _JOINT_STRAY) / count, [1]))
