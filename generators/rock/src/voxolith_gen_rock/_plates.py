"""Flaggy stone: a pile of thin plates that dip together, each overhanging the soft parting under it."""

import math

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from ._blocks import QUARTER_TURN, Blanks, axes_of, fracture_planes, no_fractures
from ._envelope import Envelope
from .params import RockForm, RockShape

_THICKNESS_STRAY, _THINNEST = (0.75, 1.5), 2.0  # of the mean, and in design units
_PARTING, _WIDEST_PARTING = 0.28, 2.0  # of a plate's thickness, and in design units
_TOP_WIDTH, _WIDTH_STRAY = (0.6, 0.88), 0.13  # of the envelope's
_SLIP = (0.6, 1.15)  # how far the top plate lies toward the raised end, in the room that it has
_PEAK = 0.8  # how far out the top plate ends, of the radius
_SUNKEN, _CLEAR = 0.75, 0.35  # the width of a plate at the floor, or it would sprawl; and the rise at which it is whole
_WANDER = 0.1  # of the envelope's radii
_LOBES = 2  # besides each plate's body
_LOBE_SIZE, _LOBE_REACH = (0.35, 0.6), (1.08, 1.3)  # of the body's
_BODY = 0.7  # of the plate
_CORE = 0.8  # of the body: the width that goes on through the parting
_BREAK_TURNS = np.array((0.245, 0.322, 0.464, 1.107, 1.249, 1.326))  # radians: simple ratios, drawn as even stairs
_BREAKS, _BREAK_DEPTH = 4, 0.75  # the most to a block, and the most of its reach that a fracture depth of 1 takes
_CHIPPING = 0.5  # of the fracture depth times the thickness
_SMALLEST_HALF = 1.0  # design units


def plate_blanks(envelope: Envelope, shape: RockShape, form: RockForm, rng: Rng) -> Blanks:
    """Pile up plates that narrow toward the top. Those that would be under the floor show only at the raised end."""
    dip, radii = math.radians(form.ledge_tilt_deg), envelope.radii
    lift = abs(float(gk.sin(dip))) * float(radii[0])
    mean = max(envelope.height / form.plates, _THINNEST)
    thickness = np.rint(mean * rng.uniform(*_THICKNESS_STRAY, math.ceil((envelope.height + lift / 2) / mean) + 1))
    tops = round(envelope.height - _PEAK * lift) + thickness - np.cumsum(thickness)
    count, rise = len(tops), gk.clamp(tops / max(tops[0], 1))[:, None]

    widths = gk.mix(1, rng.uniform(*_TOP_WIDTH, 3), rise * rise) * (1 + _WIDTH_STRAY * rng.uniform(-1, 1, (count, 3)))
    widths *= gk.mix(_SUNKEN, 1, gk.clamp(rise / _CLEAR))
    slip = np.array((math.copysign(rng.uniform(*_SLIP), dip), 0, rng.uniform(-1, 0.5)))
    middles = ((1 - widths) * slip * rise + _WANDER * rng.uniform(-1, 1, (count, 3))) * radii
    bodies = _BODY * widths * radii
    lobes = bodies * rng.uniform(*_LOBE_SIZE, (_LOBES, count, 3))
    corners = np.sign(rng.uniform(-1, 1, (_LOBES, count, 3)))
    places = middles + corners * (bodies * rng.uniform(*_LOBE_REACH, (_LOBES, count, 3)) - lobes)

    # Rows: each plate's body, its lobes, and then its core, which goes into the next plate or under the floor.
    centres = np.rint(np.vstack((middles, *places, middles)))
    halves = np.maximum(np.rint(np.vstack((bodies, *lobes, _CORE * bodies))), _SMALLEST_HALF)
    hard = thickness - np.minimum(np.rint(_PARTING * thickness), _WIDEST_PARTING)
    upper = np.concatenate((*[tops] * (1 + _LOBES), tops - hard / 2))
    roots = np.append(tops[1:] - hard[1:] / 2, min(tops[-1] - thickness[-1], -lift - 2))
    lower = np.concatenate((*[tops - hard] * (1 + _LOBES), roots))
    centres[:, 1], halves[:, 1] = (upper + lower) / 2, (upper - lower) / 2

    angles = np.tile((0, dip, 0.0), (len(centres), 1))
    axes = axes_of(angles[:1])[0]
    centres = gk.dot(centres[:, None], axes.T)
    fractures = no_fractures(len(centres), shape.facets)
    fractures[:, :_BREAKS] = _breaks(centres, halves, axes, shape, rng.branch("breaks"))
    chipping = np.full(len(centres), _CHIPPING * shape.facet_depth * mean)
    rounding, parts = np.full(len(centres), form.wear * envelope.size), np.arange(len(centres)) % count
    return Blanks(centres, halves, angles, chipping, rounding, fractures, parts)


def _breaks(centres: gk.Vectors, halves: gk.Vectors, axes: gk.Vectors, shape: RockShape, rng: Rng) -> gk.Floats:
    """Give the planes that snap the corners off each block, square to its bed."""
    count = min(shape.facets, _BREAKS)
    turns, depths = rng.random((2, len(centres), count))
    azimuths = np.arange(count) * QUARTER_TURN + _BREAK_TURNS[(turns * len(_BREAK_TURNS)).astype(np.int64)]
    normals = gk.direction(azimuths, QUARTER_TURN) * (1, 0, 1)
    kept = gk.dot(np.abs(normals), halves[:, None]) * (1 - _BREAK_DEPTH * shape.facet_depth * depths)
    normals = gk.dot(normals[:, :, None], axes.T)
    return fracture_planes(normals, kept + gk.dot(normals, centres[:, None]))
