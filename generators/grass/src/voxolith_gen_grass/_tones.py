"""Colour: cool and dark at the foot of a shoot, and warm and light at its tip."""

import numpy as np

import voxolith_genkit as gk

from ._shoots import Shoots
from .roles import VALUES

_WARM = ("blade.deep", "blade.lo", "blade.lo", "blade.mid", "blade.mid", "blade.hi", "blade.hi", "blade.sun")
_COOL = ("blade.deep", "blade.deep", "blade.lo", "blade.cool", "blade.cool", "blade.mid", "blade.hi", "blade.hi")
_STRAW = ("blade.deep", "blade.lo", "stalk", "stalk", "blade.dry", "blade.dry", "blade.dry.hi", "blade.dry.hi")
_RAMPS = np.array([[VALUES[role] for role in ramp] for ramp in (_WARM, _COOL, _STRAW)], np.uint8)
_DRY_RAMP, _RUNGS = 2, _RAMPS.shape[1]
_TONE_BY_SHADE = 0.27


def tone_roles(shoots: Shoots, which: gk.Indices | slice, tone: gk.Floats) -> gk.Roles:
    """Give the roles of places on some shoots. `tone`, from 0 to 1, has a row for each entry of `which`."""
    ramp = np.where(shoots.is_dry, _DRY_RAMP, shoots.is_cool)[which, None]
    rung = gk.clamp((tone + _TONE_BY_SHADE * shoots.shade[which, None]) * _RUNGS, 0, _RUNGS - 1).astype(np.int64)
    return _RAMPS.take(ramp * _RUNGS + rung).reshape(-1)
