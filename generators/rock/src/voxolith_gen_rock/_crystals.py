"""Crystals: pointed six-sided prisms that fan out from the top of a stone."""

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from ._blocks import QUARTER_TURN, Blocks
from ._envelope import Envelope
from .params import RockForm

_SIDES = 6
_SHORTEST, _LENGTH_STRAY = 0.33, 0.25  # of the longest, and of each
_SLENDERNESS = 0.115  # a crystal's radius over its length
_THINNEST = 1.4  # design units of radius
_SLOPES = np.array([0, 1 / 3, 1 / 2, 1, 1, 1])  # aside for each unit of height, from the middle outward: even stairs
_LEAN_STRAY = 0.4  # of its lean
_CORNER = 1.16  # a hexagon's corner from its middle, in radii
_SPREAD, _ROOTED_AT = 0.72, 0.4  # of the stone's radius, and of its height
_TIP_RISE, _TIP_SPREAD = 0.44, 0.9  # the parts of a tip face's normal along the crystal and across it
_TIP_STRAY = 0.2  # how far one face of a tip is cut back, in radii


def grow_crystals(envelope: Envelope, form: RockForm, rng: Rng) -> Blocks:
    """Give the crystals: the longest upright in the middle, and smaller ones leaning out around it."""
    count, draws = form.crystals, rng.random((form.crystals, 4 + _SIDES))
    outward = np.sqrt(np.arange(count) / count)
    azimuths = rng.uniform(0, gk.TAU) + np.arange(count) * gk.GOLDEN_ANGLE + draws[:, 0] / 2
    lengths = form.crystal_length * envelope.size * gk.mix(1, _SHORTEST, outward)
    lengths[1:] *= 1 + _LENGTH_STRAY * (2 * draws[1:, 1] - 1)
    radii = np.maximum(lengths * _SLENDERNESS, _THINNEST)
    # Each leans along x or z and has two walls square to the grid, which voxels draw as true planes.
    headings = np.floor(azimuths / QUARTER_TURN + 0.5) * QUARTER_TURN
    slopes = _SLOPES.take((outward * (1 - _LEAN_STRAY * draws[:, 2]) * len(_SLOPES)).astype(np.int64))
    along = gk.normalize(gk.direction(headings, QUARTER_TURN) * slopes[:, None] + (0, 1, 0))
    first = gk.direction(headings + QUARTER_TURN, QUARTER_TURN)
    second = gk.cross(along, first)
    roots = gk.direction(azimuths, QUARTER_TURN) * outward[:, None] * envelope.radii * _SPREAD
    roots[:, 1] = _ROOTED_AT * envelope.height

    turns = (np.arange(_SIDES) * (gk.TAU / _SIDES))[:, None]
    walls = first[:, None] * gk.cos(turns) + second[:, None] * gk.sin(turns)
    normals = np.hstack((walls, walls * _TIP_SPREAD + along[:, None] * _TIP_RISE, -along[:, None]))
    halves = lengths[:, None] / 2
    tips = halves * _TIP_RISE - _TIP_STRAY * radii[:, None] * draws[:, 4:]
    offsets = np.hstack((radii[:, None].repeat(_SIDES, axis=1), tips, halves))
    reach = np.abs(along) * halves + _CORNER * radii[:, None]
    return Blocks(roots + along * halves, reach, np.dstack((normals, offsets)), np.zeros(count))
