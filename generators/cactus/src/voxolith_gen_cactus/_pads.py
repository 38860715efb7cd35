"""Flat, egg-shaped pads, each standing on the rim of an older one."""

import math
from typing import NamedTuple

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from ._body import ACROSS_THE_SUN, UP, Body, Sites, middles, organ_count, scaled_to_one, tone
from .params import CactusParams

_LENGTH = 0.27  # of the plant's height, until that is fitted
_THICKNESS = 0.048  # half of it, over a pad's length
_EGG = 0.3  # how much wider the upper half is than the lower
_ROWS, _COLUMNS = 26, 36
_GROUND_PADS, _MOST_TIERS, _TRIES_PER_PAD = 6, 4, 40
_SPROUTS = (-1.05, -0.55, 0.0, 0.55, 1.05)  # radians round the rim from the tip
_TURN, _STEEPEST = 0.75, 0.18  # radians out of the parent's plane, and the least that an axis rises
_FOOTING, _SUNK = 0.85, 0.2  # of a pad's length: how far out and how deep those on the ground stand
_CLEARANCE = 0.8  # of a pad's length, between middles
_SHRINKING = (0.82, 1.03)
_BUD_PLACES = (-0.85, -0.42, 0.0, 0.42, 0.85)


class _Pad(NamedTuple):
    foot: gk.Vectors
    axis: gk.Vectors
    side: gk.Vectors
    length: float
    tier: int

    @property
    def middle(self) -> gk.Vectors:
        return self.foot + self.axis * self.length / 2


def grow_pads(params: CactusParams, size: float, rng: Rng) -> Body:
    """Sprout pads wherever there is room, and give each its skin, its areoles and its buds."""
    width = params.form.radius * params.shape.girth / _LENGTH
    count = max(round(organ_count(params, size * size)), 2)
    pads, is_last = _sprout(count, width, params.form.facing, rng.branch("pads"))
    foot, axis, side, length, tier = (np.array(column) for column in zip(*pads, strict=True))
    frame = np.stack((side, axis, gk.cross(side, axis)), axis=1)

    def placed(local: gk.Vectors) -> gk.Vectors:
        return foot[:, None] + _turned(local, frame) * length[:, None, None]

    polar, around = (np.arange(_ROWS + 1) / _ROWS * math.pi)[:, None], np.arange(_COLUMNS + 1) / _COLUMNS * gk.TAU
    points = placed(_on_pad(polar, around, width).reshape(-1, 3)).reshape(len(pads), _ROWS + 1, _COLUMNS + 1, 3)
    to_rim = np.abs(gk.sin(polar[1:] - math.pi / _ROWS / 2) * gk.sin(around[1:] - math.pi / _COLUMNS))
    own = (0.55 * is_last + 0.7 * tier / _MOST_TIERS + rng.branch("tones").uniform(-0.25, 0.25, len(pads)))[
        :, None, None
    ]
    light = 0.75 + own + 0.9 * (to_rim < 0.42) + 0.25 * polar[1:] / math.pi
    roles = tone(light + 0.2 * gk.Noise(rng.bits()).signed(middles(points), 9))

    spots, outward = _areoles(width, params.form.areole_gap / _LENGTH)
    areoles = Sites(placed(spots).reshape(-1, 3), _turned(outward, frame).reshape(-1, 3))
    rim, outward = _on_rim(np.array(_BUD_PLACES), width)
    buds = Sites(placed(rim)[is_last].reshape(-1, 3), _turned(outward, frame)[is_last].reshape(-1, 3))
    return scaled_to_one(Body(points, roles, areoles, buds))


def _sprout(count: int, width: float, facing: float, rng: Rng) -> tuple[list[_Pad], gk.Mask]:
    """Give the pads, and mark those that bear no other."""
    first_heading, ground, pads = rng.uniform(0, gk.TAU), min(1 + count // 8, _GROUND_PADS), list[_Pad]()
    for number in range(ground):
        heading = first_heading + number * gk.TAU / ground
        axis, out = gk.direction(heading, rng.uniform(0.15, 0.6)), gk.direction(heading, math.pi / 2)
        side = gk.rotate_around(gk.perpendicular(axis), axis, rng.uniform(0, gk.TAU))
        foot = (_FOOTING * out * (ground > 1) - _SUNK * UP) * _LENGTH
        pads.append(_sunned(_Pad(foot, axis, side, 1.1 * _LENGTH, 0), facing))
    rim, outward = _on_rim(np.array(_SPROUTS), width)
    parents, taken = set(), pads[0].middle + np.zeros((count + ground, 3))
    taken[:ground] = [pad.middle for pad in pads]
    for pick, place, turn, shrink in rng.random((count * _TRIES_PER_PAD, 4)).tolist():
        if len(pads) >= count:
            break
        number, sprout = int(pick * pick * len(pads)), int(place * len(_SPROUTS))
        pad = _sunned(_child(pads[number], rim[sprout], outward[sprout], turn, shrink), facing)
        is_clear = gk.length(taken - pad.middle).min() > _CLEARANCE * pad.length
        if is_clear and pad.tier < _MOST_TIERS and pad.axis[1] > _STEEPEST:
            taken[len(pads)] = pad.middle
            pads.append(pad)
            parents.add(number)
    return pads, np.array([number not in parents for number in range(len(pads))])


def _child(parent: _Pad, rim: gk.Vectors, outward: gk.Vectors, turn: float, shrink: float) -> _Pad:
    face, swing = gk.cross(parent.side, parent.axis), 2 * turn - 1
    axis = gk.normalize(parent.side * outward[0] + parent.axis * outward[1] + 0.16 * UP + 0.2 * swing * face)
    side = gk.rotate_around(gk.normalize(gk.cross(axis, face)), axis, _TURN * swing)
    foot = parent.foot + (parent.side * rim[0] + parent.axis * rim[1]) * parent.length
    length = gk.mix(parent.length, _LENGTH, 0.4) * gk.mix(*_SHRINKING, shrink)
    return _Pad(foot - 0.07 * length * axis, axis, side, length, parent.tier + 1)


def _sunned(pad: _Pad, facing: float) -> _Pad:
    """Turn a pad about its axis, part of the way to where its face has the most sun."""
    best = gk.normalize(gk.cross(pad.axis, gk.direction(ACROSS_THE_SUN + math.pi / 2, math.pi / 2)))
    best *= math.copysign(1, float(gk.dot(best, pad.side)))
    return pad._replace(side=gk.normalize(gk.mix(pad.side, best, facing)))


def _on_pad(polar: gk.Floats, around: gk.Floats, width: float) -> gk.Vectors:
    """Give points on a pad of length 1, `polar` from its foot and `around` from its side: across, along and out."""
    bulge, along = gk.sin(polar), -gk.cos(polar)
    across = width * bulge * (1 + _EGG * along) * gk.cos(around)
    return gk.vector(across, (1 + along) / 2, _THICKNESS * bulge * gk.sin(around))


def _on_rim(from_tip: gk.Floats, width: float) -> tuple[gk.Vectors, gk.Vectors]:
    outward = gk.vector(gk.sin(0.85 * from_tip), gk.cos(0.85 * from_tip), 0)
    return _on_pad(math.pi - from_tip, np.zeros(1), width), outward


def _areoles(width: float, gap: float) -> tuple[gk.Vectors, gk.Vectors]:
    """Set tufts in slanting rows on both faces, and round the rim."""
    reach = math.ceil(max(width, 0.5) / gap * 1.5)
    column, row = np.indices((2 * reach + 1, 2 * reach + 1)).reshape(2, -1) - reach
    across, along = (column + row % 2 / 2) * gap / width, row * gap * 1.5
    across = across / np.maximum(1 + _EGG * along, 0.1)
    depth = 1 - across * across - along * along
    on_face = depth > 0.15
    across, along, out = across[on_face], along[on_face], np.sqrt(depth[on_face])
    face = gk.vector(across * width * (1 + _EGG * along), (1 + along) / 2, out * _THICKNESS)
    rim, outward = _on_rim(np.arange(-2, 2.01, 2 * gap), width)
    normals = np.repeat([(0, 0.25, 1.0), (0, 0.25, -1.0)], len(face), axis=0)
    return np.concatenate((face, face * (1, 1, -1), rim)), np.concatenate((normals, outward))


def _turned(local: gk.Vectors, frame: gk.Vectors) -> gk.Vectors:
    return gk.dot(local[None, :, None], frame.transpose(0, 2, 1)[:, None])
