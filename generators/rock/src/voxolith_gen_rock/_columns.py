"""Columnar stone: slim six-sided columns on a honeycomb, each broken by cross joints."""

import math

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng, check_working_memory

from ._blocks import COLUMN, QUARTER_TURN, Blanks, no_fractures
from ._envelope import Envelope, spread_directions
from .params import RockForm, RockShape

_NARROWEST = 4.0  # design units
_GAP = 0.15  # design units on each side of a column
_CROSS_JOINT = 1.0  # design units
_DRUM_LENGTH = (1.3, 2.8)  # in widths
_CORE = 0.75  # the width that goes on through a cross joint, of the column's
_PLUG = 0.27  # the radius of what fills the chink between three columns, in widths
_FILLING = 0.8  # the radius of what fills hidden joints, in widths
# Radians, and of the radius. The summit stands back, so that the sun lights the tops of the steps before it.
_SUMMIT_BEARINGS, _SUMMIT_OUT = (2.9, 5.3), (0.4, 0.8)
_RINGS = 1.7  # of the honeycomb, for each width in the radius: enough to reach the envelope's corners
_OUTLINE_STRAY = (0.75, 1.1)  # of a column's distance from the middle
_PLATEAU = 0.5  # radii: with one summit column, every pile would be the same cone
_FALL, _TERRACING = 0.62, 1.6  # of the height: for each radius from the summit, and for all fractures of depth 1
_TERRACE_AT = (0.25, 1.0)  # radii from the summit
_LOWEST, _RAGGEDNESS = 0.2, 0.22  # of the stone's height
_CHIPPING = 0.25  # of the fracture depth times the width
_BYTES_PER_PAIR = 80  # of columns, while their neighbours are found

# A palisade. Places are in radii, and heights are shares of the stone's.
_CREST_BEARINGS, _CREST_BACK = (0.25, 1.3), (0.3, 0.5)  # radians, of the way that it faces; and behind the middle
_PEAK_AT, _SECOND_PEAK_AT, _SECOND_PEAK = (0.1, 0.65), (0.6, 0.9), (0.55, 0.9)  # the two are on opposite sides
_RANK_FALL, _BOW = (0.35, 0.7), (0.0, 0.45)  # for each radius along the crest, and how far its ends come forward
_FACE, _FACE_REACH = (1.0, 0.94, 0.8, 0.42, 0.2), (0.85, 1.1)  # the heights across the crest, and how far they go
_PAVEMENT, _PIPE_STRAY = (0.16, 0.32), 0.06
_SNAPPING, _SNAPPED = 0.3, 0.78  # the share of the columns that a fracture depth of 1 snaps, and what is left of each


def columnar_blanks(envelope: Envelope, shape: RockShape, form: RockForm, rng: Rng) -> Blanks:
    """Stand columns over the envelope's footprint, falling away in steps from a summit."""
    # With an even width and whole coordinates, every column is the same clean hexagon of voxels.
    width = 2.0 * round(max(form.prism_width * shape.size, _NARROWEST) / 2)
    feet = np.rint(_honeycomb(envelope, width, rng.branch("feet")))
    check_working_memory(len(feet) ** 2 * _BYTES_PER_PAIR, f"a stone of {len(feet):,} columns")
    if form.palisade:
        feet = _without_strays(feet, width)
    tops = np.rint((_crest if form.palisade else _tops)(envelope, shape, feet, rng.branch("tops")))
    layout, drums, is_near = rng.branch("drums"), [], _nearness(feet, width)
    hidden = _hidden_heights(is_near, tops).tolist()
    for column, ((x, _, z), top) in enumerate(zip(feet.tolist(), tops.tolist(), strict=True)):
        if hidden[column] > width:  # fill the joints that nobody can see into, or they would be pockets of air
            drums.append((x, z, -2.0, hidden[column] - width / 2, _FILLING * width, column))
        drums.append((x, z, -2.0, max(top - width / 2, 1.0), _CORE * width / 2, column))
        while top > 0:
            bottom = top - round(width * form.drum_length * layout.uniform(*_DRUM_LENGTH))
            drums.append((x, z, bottom + _CROSS_JOINT, top, width / 2 - _GAP, column))
            top = bottom
    for three in _trios(is_near):  # likewise the chink where three columns meet
        (x, _, z), top = feet[three].mean(axis=0).tolist(), float(tops[three].min())
        drums.append((x, z, -2.0, max(top - _CROSS_JOINT, 1.0), _PLUG * width, int(three[0])))
    x, z, bottom, top, radius, columns = np.array(drums).T
    centres = gk.vector(x, (bottom + top) / 2, z)
    return Blanks(
        centres,
        gk.vector(radius, (top - bottom) / 2, radius),
        angles=np.zeros_like(centres),
        chipping=np.full(len(x), _CHIPPING * shape.facet_depth * width),
        rounding=np.full(len(x), form.wear * envelope.size),
        fractures=no_fractures(len(x), shape.facets),
        parts=columns.astype(np.int64),
    )


def _honeycomb(envelope: Envelope, width: float, rng: Rng) -> gk.Vectors:
    """Give the feet of the columns, of which one is at the origin."""
    rings = math.ceil(_RINGS * float(envelope.radii[::2].max()) / width)
    across, down = np.mgrid[-rings : rings + 1, -rings : rings + 1].reshape(2, -1)
    feet = (across[:, None] * COLUMN.faces[0] + down[:, None] * COLUMN.faces[1]) * width
    shares = feet / envelope.radii * rng.uniform(*_OUTLINE_STRAY, (len(feet), 1))
    return feet[envelope.left_over(shares[:, 0], shares[:, 2]) > 0]


def _nearness(feet: gk.Vectors, width: float) -> gk.Mask:
    """Mark, for each column, itself and its neighbours."""
    return gk.length(feet[:, None] - feet) < 1.5 * width


def _without_strays(feet: gk.Vectors, width: float) -> gk.Vectors:
    """Leave out the columns that have fewer than two neighbours, but for the one at the origin."""
    neighbours = _nearness(feet, width).sum(axis=1) - 1
    kept: gk.Vectors = feet[(neighbours > 1) | ~feet.any(axis=1)]
    return kept


def _trios(is_near: gk.Mask) -> gk.Indices:
    """List each three columns that all touch one another."""
    touches = np.triu(is_near, 1)
    first, second = np.nonzero(touches)
    pair, third = np.nonzero(touches[first] & touches[second])
    return np.stack((first[pair], second[pair], third), axis=1)


def _hidden_heights(is_near: gk.Mask, tops: gk.Floats) -> gk.Floats:
    """Give the height up to which each column has all six of its neighbours."""
    hidden: gk.Floats = np.where(is_near, tops, np.inf).min(axis=1) * (is_near.sum(axis=1) == 7)
    return hidden


def _tops(envelope: Envelope, shape: RockShape, feet: gk.Vectors, rng: Rng) -> gk.Floats:
    summit = gk.direction(rng.uniform(*_SUMMIT_BEARINGS), math.pi / 2) * (1, 0, 1) * rng.uniform(*_SUMMIT_OUT)
    away = gk.length(feet / envelope.radii - summit)
    # Each fracture has taken the tops off the columns beyond it, which makes terraces.
    normals = spread_directions(shape.facets, 0, 0, rng)
    is_beyond = gk.dot((feet / envelope.radii - summit)[:, None], normals) > rng.uniform(*_TERRACE_AT, shape.facets)
    tops = (
        1
        - _FALL * np.maximum(away - _PLATEAU, 0)
        - is_beyond.sum(axis=1) * (_TERRACING * shape.facet_depth / (shape.facets + 2))
    )
    tops = np.maximum(tops, _LOWEST + _RAGGEDNESS / 2) + _RAGGEDNESS * rng.uniform(-0.5, 0.5, len(feet))
    return np.maximum(tops * (envelope.height / tops.max()), 2.0)


def _crest(envelope: Envelope, shape: RockShape, feet: gk.Vectors, rng: Rng) -> gk.Floats:
    """Give tops that climb in ranks to a peak and a lesser one, and fall steeply to a pavement."""
    bearing, side = rng.uniform(*_CREST_BEARINGS), 2 * rng.integer(0, 1) - 1
    along, across = gk.dot(feet / envelope.radii, gk.direction([[bearing + QUARTER_TURN], [bearing]], QUARTER_TURN))
    along, fall = along * side, rng.uniform(*_RANK_FALL)
    first = 1 - fall * np.abs(along - rng.uniform(*_PEAK_AT))
    second = rng.uniform(*_SECOND_PEAK) - np.abs(along + rng.uniform(*_SECOND_PEAK_AT))
    away = np.abs(across + rng.uniform(*_CREST_BACK) - rng.uniform(*_BOW) * along * along)
    tops = np.maximum(first, second) * gk.interp(gk.clamp(away / rng.uniform(*_FACE_REACH)), _FACE)
    tops = tops + _PIPE_STRAY * rng.uniform(-1, 1, len(feet))
    is_snapped = rng.random(len(feet)) < _SNAPPING * shape.facet_depth * (shape.facets > 0)
    tops = np.maximum(tops * np.where(is_snapped, _SNAPPED, 1), rng.uniform(*_PAVEMENT, len(feet)))
    heights: gk.Floats = np.maximum(tops * (envelope.height / tops.max()), 2.0)
    return heights
