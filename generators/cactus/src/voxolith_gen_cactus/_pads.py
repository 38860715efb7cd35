"""Flat, egg-shaped pads, each standing on the rim of an older one."""

import math
from typing import Any, NamedTuple

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from ._body import UP, Body, Sites, middles, organ_count, scaled_to_one, tone
from .params import CactusParams

_LENGTH = 0.27  # of the plant's height, until that is fitted
_THICKNESS = 0.06  # half of it, over a pad's length
_EGG = 0.34  # how much wider the upper half is than the lower
_ROWS, _COLUMNS = 26, 36
_PADS_TO_A_FOOT, _MOST_FEET, _MOST_TIERS, _MOST_CHILDREN = 10, 5, 4, 3
_TRIES = 14  # places that each new pad chooses among
_SPROUTS = (-1.0, -0.6, -0.15, 0.15, 0.6, 1.0)  # radians round the rim from the tip
_TURNS = (0.35, 1.1)  # radians out of the parent's plane: a chain in one plane is a stick when seen from its edge
_STEEPEST = 0.33  # the least that an axis rises
_FOOTING, _SUNK = 0.42, 0.24  # of a pad's length: how far out and how deep those on the ground stand
_FOOT_TILTS = (0.25, 0.6)  # radians, outward
_ROOM_ENOUGH, _TIER_COST = 1.25, 0.07  # in pads' lengths: room past the first counts for nothing; for each tier
_SHRINKING, _YOUNG, _YOUNG_SHARE = (0.84, 1.06), 0.6, 0.22  # this year's pads: their size, and their share of the last
_BUD_PLACES = (-0.95, -0.57, -0.19, 0.19, 0.57, 0.95)


class _Pad(NamedTuple):
    """One pad, or many with a row for each."""

    foot: gk.Vectors
    axis: gk.Vectors
    side: gk.Vectors
    length: Any
    tier: Any

    @property
    def middle(self) -> gk.Vectors:
        return self.foot + self.axis * self.length[:, None] / 2


def grow_pads(params: CactusParams, size: float, rng: Rng) -> Body:
    """Sprout pads wherever there is room, and give each its skin, its areoles and its buds."""
    width = params.form.radius * params.shape.girth / _LENGTH
    count = max(round(organ_count(params, size * size)), 2)
    pads, is_last = _sprout(count, width, rng.branch("pads"))
    foot, axis, side, length, tier = (np.array(column) for column in zip(*pads, strict=True))
    is_young = is_last & (tier > 0) & (rng.branch("young").random(len(pads)) < _YOUNG_SHARE)
    length, bears = length * np.where(is_young, _YOUNG, 1), is_last & ~is_young
    frame = np.stack((side, axis, gk.cross(side, axis)), axis=1)

    def placed(local: gk.Vectors) -> gk.Vectors:
        return foot[:, None] + _turned(local, frame) * length[:, None, None]

    polar, around = (np.arange(_ROWS + 1) / _ROWS * math.pi)[:, None], np.arange(_COLUMNS + 1) / _COLUMNS * gk.TAU
    points = placed(_on_pad(polar, around, width).reshape(-1, 3)).reshape(len(pads), _ROWS + 1, _COLUMNS + 1, 3)
    to_rim = np.abs(gk.sin(polar[1:] - math.pi / _ROWS / 2) * gk.sin(around[1:] - math.pi / _COLUMNS))
    own = 0.45 * tier + 0.9 * is_young + rng.branch("tones").uniform(-0.2, 0.2, len(pads))
    light = 0.5 + own[:, None, None] + 0.9 * (to_rim < 0.42) + 0.45 * polar[1:] / math.pi
    roles = tone(light + 0.15 * gk.Noise(rng.bits()).signed(middles(points), 9))

    spots, outward = _areoles(width, params.form.areole_gap / _LENGTH)
    areoles = Sites(placed(spots).reshape(-1, 3), _turned(outward, frame).reshape(-1, 3))
    rim, outward = _on_rim(np.array(_BUD_PLACES), width)
    buds = Sites(placed(rim)[bears].reshape(-1, 3), _turned(outward, frame)[bears].reshape(-1, 3))
    return scaled_to_one(Body(points, roles, areoles, buds))


def _sprout(count: int, width: float, rng: Rng) -> tuple[list[_Pad], gk.Mask]:
    """Give the pads, and mark those that bear no other. Each takes the most open of a few places, so chains form."""
    first_heading, feet, pads = rng.uniform(0, gk.TAU), min(1 + count // _PADS_TO_A_FOOT, _MOST_FEET), list[_Pad]()
    for number in range(feet):
        heading = first_heading + number * gk.TAU / feet
        axis, out = gk.direction(heading, rng.uniform(*_FOOT_TILTS) * (feet > 1)), gk.direction(heading, math.pi / 2)
        side = gk.rotate_around(gk.direction(heading + math.pi / 2, math.pi / 2), axis, rng.uniform(-1, 1))
        pads.append(_Pad((_FOOTING * out * (feet > 1) - _SUNK * UP) * _LENGTH, axis, side, 1.1 * _LENGTH, 0))
    (rim, outward), children = _on_rim(np.array(_SPROUTS), width), np.zeros(count, int)
    for pick, place, turn, shrink in rng.random((count - feet, 4, _TRIES)):
        grown = _Pad._make(map(np.array, zip(*pads, strict=True)))
        fertile = np.flatnonzero(children[: len(pads)] < _MOST_CHILDREN)
        parents, sprouts = fertile[(pick * len(fertile)).astype(int)], (place * len(_SPROUTS)).astype(int)
        new = _children(_Pad._make(column[parents] for column in grown), rim[sprouts], outward[sprouts], turn, shrink)
        room = np.minimum(gk.length(new.middle[:, None] - grown.middle) / _LENGTH, _ROOM_ENOUGH)
        room[np.arange(_TRIES), parents] = _ROOM_ENOUGH
        is_weak = (new.tier >= _MOST_TIERS) | (new.axis[:, 1] < _STEEPEST)
        best = np.argmax(room.min(axis=1) - _TIER_COST * new.tier - is_weak)
        pads.append(_Pad._make(column[best] for column in new))
        children[parents[best]] += 1
    return pads, children == 0


def _children(parents: _Pad, rim: gk.Vectors, outward: gk.Vectors, turn: gk.Floats, shrink: gk.Floats) -> _Pad:
    face, swing = gk.cross(parents.side, parents.axis), 2 * turn - 1
    way = parents.side * outward[:, :1] + parents.axis * outward[:, 1:2]
    axis = gk.normalize(way + 0.3 * UP + 0.2 * swing[:, None] * face)
    side = gk.rotate_around(gk.normalize(gk.cross(axis, face)), axis, np.sign(swing) * gk.mix(*_TURNS, np.abs(swing)))
    length = gk.mix(parents.length, _LENGTH, 0.5) * gk.mix(*_SHRINKING, shrink)
    foot = parents.foot + (parents.side * rim[:, :1] + parents.axis * rim[:, 1:2]) * parents.length[:, None]
    return _Pad(foot - 0.06 * length[:, None] * axis, axis, side, length, parents.tier + 1)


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
