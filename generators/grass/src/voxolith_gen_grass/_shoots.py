"""The shoots of a patch: blades, fronds and stalks, each a curve that arches out from its foot."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng, check_working_memory
from voxolith_engine.kernels import kernel

from ._spacing import apart_first, stand_clear
from ._tufts import Tufts, ranks
from .params import HEAD_FORMS, USUAL_HEAD_LENGTH, USUAL_HEAD_RADIUS, GrassForm, GrassHead, GrassParams

STEPS = 12
"""Segments in a shoot."""
ALONG = (np.arange(STEPS) + 0.5) / STEPS
"""How far along a shoot the middle of each segment is."""
NO_HEAD = -1
QUARTER_TURN = gk.TAU / 4
UNDER_THE_TOP = 0.3
"""In design units: how far under the height that was asked for the highest shoot ends."""

_BYTES_PER_SHOOT = 8000
_BEND_PER_ARC = 80.0  # radians from foot to tip
_WIDEST_FAN, _STEEPEST_FALL = 1.25, 2.75  # radians from upright
_MOST_LEADER_FAN, _MOST_LEADER_BEND = 0.25, 1.3  # radians: the leader must reach the full height
_LIMP_SIZE = 0.8  # of the height: a blade this long bends fully
_LEAST_LEADER_RISE = 0.8  # of a stalk's length
_UPTURNED = gk.smoothstep(0.35, 0.7, ALONG)  # how much of its tilt a stalk that turns upright again has lost
_TURN_BY_CHANCE = 1.0  # radians
_FROND_WANDER = 0.4  # radians about an axis or a diagonal, where a frond's leaflets can lie along the grid
_FOLD_PLACES, _FOLD_ANGLES, _FOLD_LENGTH = (0.5, 0.75), (1.3, 2.2), 0.14  # along a blade, radians, and of its length
_EASING = 0.2  # of a stiff shoot's length: how far before and after the end of its straight part it turns
_SHORTER_BY_CHANCE = 0.4
_LOWEST_CEILING = 0.8  # of the height: blades that would pass it end at different levels, not as if mown
_EVEN_STEP = 0.4142135623730951  # picks by this step are never bunched, and not in step with the golden angle
_WEAKEST_STALK = 0.82  # a factor on the stalks of the weakest tuft
_WITHERING_ORDER = 0.4  # against chance
_TUFT_SHADE = 0.15  # how much of a blade's shade is its tuft's. The rest is its own.


class Shoots(NamedTuple):
    """A patch's shoots, one to a row. The first is always a blade, and never bends far."""

    foot: gk.Vectors
    heading: gk.Floats
    """Which way it leans, in radians."""
    tilt: gk.Floats
    """`[shoots, STEPS]`: each segment's angle from upright, in radians."""
    length: gk.Floats
    outer: gk.Floats
    """From 0 in the heart of its tuft to 1 at the edge."""
    head: gk.Indices
    """Which of `head_kinds` it bears, or `NO_HEAD`."""
    is_dry: gk.Mask
    is_cool: gk.Mask
    """Whether its tuft is of the bluer green."""
    shade: gk.Floats
    """From -1 to 1: shoots that differ in tone can be told apart."""
    chance: gk.Floats
    """From 0 to 1, for small choices."""
    curl: gk.Floats
    """How far its tip is to the side of its plane, over its reach."""

    def take(self, which: gk.Indices | gk.Mask) -> "Shoots":
        """Pick some of them."""
        which = which.nonzero()[0] if which.dtype == bool else which
        return Shoots._make(column.take(which, axis=0) for column in self)

    def join(self, others: "Shoots") -> "Shoots":
        """Put others after them."""
        return Shoots._make(map(np.concatenate, zip(self, others, strict=True)))

    def paths(self) -> gk.Vectors:
        """Give their nodes, `[shoots, STEPS + 1, 3]`. What would dip under the ground lies on it."""
        paths = np.empty((len(self.foot), STEPS + 1, 3))
        _walk(
            self.foot,
            gk.direction(self.heading, QUARTER_TURN),
            gk.sin(self.tilt),
            gk.cos(self.tilt),
            self.length,
            self.curl,
            paths,
        )
        return paths

    def across(self) -> gk.Vectors:
        """Give the level direction square to each one's plane."""
        return gk.direction(self.heading + QUARTER_TURN, QUARTER_TURN)

    def rise(self) -> gk.Floats:
        """Give how high each reaches above its foot, over its length."""
        return gk.cos(self.tilt.T).cumsum(axis=0).max(axis=0) / STEPS


class _Sown(NamedTuple):
    """What chance gives each shoot, before it is known which of them bear heads. See `Shoots` for the rest."""

    foot: gk.Vectors
    heading: gk.Floats
    outer: gk.Floats
    vigour: gk.Floats
    stature: gk.Floats
    dryness: gk.Floats
    posture: gk.Floats
    """`[shoots, 4]`, from 0 to 1: how it splays and bends, whether it folds, and where."""
    downwind: gk.Floats
    """From -1 if it leans into the wind to 1 if it leans with it."""
    is_cool: gk.Mask
    shade: gk.Floats
    chance: gk.Floats
    curl: gk.Floats


def head_kinds(form: GrassForm) -> tuple[GrassHead, ...]:
    """List the kinds of head: the seed head, and then the flowers."""
    seeds, longer, wider = form.seed_head, form.head_length / USUAL_HEAD_LENGTH, form.head_radius / USUAL_HEAD_RADIUS
    if (longer, wider) != (1, 1):
        seeds = replace(seeds, size=seeds.size * longer, girth=seeds.girth * wider / longer)
    return seeds, *form.flowers


def grow_shoots(params: GrassParams, tufts: Tufts, rng: Rng) -> Shoots:
    """Fan shoots out of each tuft: upright and long in its heart, and short and arching at its edge."""
    sown = _sow(params, tufts, rng)
    if params.form.spaced:  # as blades, so that the share that bear heads is of those that are left
        left = stand_clear(_grown(sown, np.full(len(sown.foot), NO_HEAD), params).paths())
        sown = _Sown._make(column[left] for column in sown)
    return _grown(sown, _choose_heads(params, sown, rng.branch("heads")), params)


def _sow(params: GrassParams, tufts: Tufts, rng: Rng) -> _Sown:
    form = params.form
    counts = (gk.mix(*form.blades, tufts.vigour) + 0.5).astype(np.int64)
    check_working_memory(int(counts.sum()) * _BYTES_PER_SHOOT, f"{counts.sum():,} blades")
    tuft = np.arange(len(counts)).repeat(counts)
    place = np.arange(len(tuft)) - (counts.cumsum() - counts)[tuft]
    turn, squaring, stature, dryness, shade, chance = rng.random((6, len(tuft)))
    tuft_turn, tuft_shade = rng.random((2, len(counts)))[:, tuft]

    heading = place * gk.GOLDEN_ANGLE + tuft_turn * gk.TAU + (_TURN_BY_CHANCE * form.untidy) * turn
    centre, outward = tufts.centre[tuft], gk.direction(heading, QUARTER_TURN)
    base = form.base * min(params.shape.footprint / math.sqrt(form.area_per_tuft / math.pi), 1)  # tighter if cramped
    pitch = 2 if form.spaced else 1
    foot = (np.floor((centre + outward * (base * np.sqrt(place))[:, None]) / pitch) * pitch + 0.5) * (1, 0, 1)
    outward += centre * (form.crowding / params.shape.footprint * (params.shape.patch == "round"))
    heading = gk.atan2(outward[:, 2], outward[:, 0])
    loose = _nearest(heading, QUARTER_TURN / 2) + _FROND_WANDER * (turn - 0.5) if form.fronds else heading
    heading = np.where((squaring < form.squared) | (form.rolled & is_near_an_axis(loose)), squared(heading), loose)

    outer, bends = place / np.maximum(counts - 1, 1)[tuft], rng.branch("bends")
    posture, off_wind = bends.random((4, len(tuft))).T, heading - bends.uniform(0, gk.TAU)
    downwind, curl = gk.cos(off_wind), form.curling * (2 * turn - 1 - gk.sin(off_wind)) * (squaring >= form.squared)
    shade = 2 * gk.mix(shade, tuft_shade, _TUFT_SHADE * (len(counts) > 1)) - 1
    return _Sown(
        foot,
        heading,
        outer,
        tufts.vigour[tuft],
        stature,
        dryness,
        posture,
        downwind,
        tuft % 3 == 1,
        shade,
        chance,
        curl,
    )


def _grown(sown: _Sown, head: gk.Indices, params: GrassParams) -> Shoots:
    form, outer = params.form, sown.outer
    size = gk.mix(form.weakest, 1, sown.vigour) * gk.mix(1, form.shortest, outer * outer)
    size *= form.length * (1 - (_SHORTER_BY_CHANCE * form.untidy) * sown.stature)
    if (is_stalk := head != NO_HEAD).any():
        shortest, longest = np.array([kind.stands for kind in head_kinds(form)]).T.take(head, axis=1)
        stands = gk.mix(shortest, longest, sown.stature) * gk.mix(_WEAKEST_STALK, 1, sown.vigour)
        size = np.where(is_stalk, stands, size)
    tilt, length = _tilts(params, sown, size, is_stalk), size * params.shape.height
    # Blades wither from the outside in, and the short ones first.
    withering = ranks(sown.dryness + (size - outer) * _WITHERING_ORDER) + 0.5
    is_dry = (withering < params.look.dry * len(head)) & (head <= 0)
    shoots = Shoots(
        sown.foot, sown.heading, tilt, length, outer, head, is_dry, sown.is_cool, sown.shade, sown.chance, sown.curl
    )
    return _fit_height(shoots, params)


def _fit_height(shoots: Shoots, params: GrassParams) -> Shoots:
    """Shorten what would pass the patch's height, flowers and all, and let the best placed shoot just reach it."""
    height, rise, is_blade = params.shape.height, shoots.rise(), shoots.head == NO_HEAD
    rooms = [0 if HEAD_FORMS[kind.shape].is_long else kind.size * height / 2 + 0.5 for kind in head_kinds(params.form)]
    room = np.maximum(rooms, rooms[0])[shoots.head] * ~is_blade  # in winter, every stalk bears the seed head
    longest = np.maximum(height - UNDER_THE_TOP - room, 1) / rise
    length = np.minimum(shoots.length, longest * gk.mix(1, _LOWEST_CEILING, shoots.chance * is_blade))
    can_lead = ~is_blade & (room == 0) & (rise > _LEAST_LEADER_RISE)
    can_lead[0] = True
    leader = (length * rise * can_lead).argmax()
    length[leader] = longest[leader]
    return shoots._replace(length=length)


def squared(heading: gk.Floats) -> gk.Floats:
    """Turn headings to the nearest of the four along x and z."""
    return _nearest(heading, QUARTER_TURN)


def is_near_an_axis(heading: gk.Floats) -> gk.Mask:
    """Mark the headings that are nearer to x or z than to a diagonal."""
    return np.abs(heading - squared(heading)) < QUARTER_TURN / 4


def _nearest(heading: gk.Floats, step: float) -> gk.Floats:
    return np.floor(heading / step + 0.5) * step


def _choose_heads(params: GrassParams, sown: _Sown, rng: Rng) -> gk.Indices:
    """Give flowers and seed heads to just their shares of the shoots. The first shoot gets none."""
    look, form, count = params.look, params.form, len(sown.foot)
    flowers, seeds = (math.ceil(share * count - 0.5) for share in (look.flowers, look.seed_heads))
    if not flowers + seeds:
        return np.full(count, NO_HEAD)
    order = 1 + np.argsort((np.arange(1, count) * _EVEN_STEP + rng.random()) % 1, kind="stable")
    if form.head_room:
        stalks = _grown(sown, np.zeros(count, np.int64), params)
        order = order[apart_first(stalks.paths()[order, -1], form.head_room * params.shape.height)]
    bearers, kinds, head = order[:flowers], len(form.flowers), np.full(count, NO_HEAD)
    turns = np.arange(len(bearers))
    if form.drifts:
        turns = ranks(gk.atan2(sown.foot[bearers, 2], sown.foot[bearers, 0])) * kinds // max(len(bearers), 1)
    head[bearers], head[order[flowers : flowers + seeds]] = 1 + (turns + rng.integer(0, kinds - 1)) % kinds, 0
    return head


def _tilts(params: GrassParams, sown: _Sown, size: gk.Floats, is_stalk: gk.Mask) -> gk.Floats:
    """Splay each shoot at its foot, bend it more and more toward its tip, and fold some over."""
    shape, form, outer = params.shape, params.form, sown.outer
    splaying, bending, folding, fold_place = sown.posture.T.copy()
    limpness = np.where(is_stalk, form.stalk_lean, 1.0) * (1 + form.windswept * sown.downwind)
    splay = gk.mix(*form.splay, gk.mix(outer, splaying, form.untidy / 2)) * limpness * math.radians(shape.fan_deg)
    bend = gk.mix(*form.bend, gk.mix(outer, bending, form.untidy)) * limpness * (shape.arc * _BEND_PER_ARC)
    splay[0], bend[0], folding[0] = min(splay[0], _MOST_LEADER_FAN), min(bend[0], _MOST_LEADER_BEND), 1
    tilt = np.empty((len(outer), STEPS))
    _bend(splay, bend, size, is_stalk, float(form.stalk_upturn), tilt)
    if form.stiff:
        tilt *= gk.smoothstep(form.stiff - _EASING, form.stiff + _EASING, ALONG)
    if form.folded:
        angle = gk.mix(*_FOLD_ANGLES, bending) * ((folding < form.folded) & ~is_stalk)
        tilt += angle[:, None] * gk.clamp((ALONG - gk.mix(*_FOLD_PLACES, fold_place)[:, None]) / _FOLD_LENGTH)
    return np.minimum(tilt, _STEEPEST_FALL)


@kernel
def _bend(
    splay: gk.Floats, bend: gk.Floats, size: gk.Floats, is_stalk: gk.Mask, upturn: float, tilt: gk.Floats
) -> None:
    for i in range(len(splay)):
        weight = min(size[i] / _LIMP_SIZE, 1.0)  # a short blade stands up under its own weight
        foot, arch = min(splay[i], _WIDEST_FAN), bend[i] * weight * weight * (3 - 2 * weight)
        for step in range(STEPS):
            tilt[i, step] = (foot + arch * ALONG[step] * ALONG[step]) * (1 - upturn * is_stalk[i] * _UPTURNED[step])


@kernel
def _walk(
    feet: gk.Vectors,
    leans: gk.Vectors,
    sines: gk.Floats,
    cosines: gk.Floats,
    lengths: gk.Floats,
    curls: gk.Floats,
    paths: gk.Vectors,
) -> None:
    for i in range(len(feet)):
        out, up, stride = 0.0, feet[i, 1], lengths[i] / STEPS
        for node in range(STEPS + 1):
            aside = curls[i] * out * node / STEPS
            paths[i, node, 0] = feet[i, 0] + leans[i, 0] * out - leans[i, 2] * aside
            paths[i, node, 2] = feet[i, 2] + leans[i, 2] * out + leans[i, 0] * aside
            paths[i, node, 1] = max(up, 0.0)
            if node < STEPS:
                out, up = out + sines[i, node] * stride, up + cosines[i, node] * stride
