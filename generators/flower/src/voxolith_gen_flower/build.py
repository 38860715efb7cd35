"""The shape of a group of flowers."""

import math
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng, check_working_memory

from . import roles as role
from ._leaves import add_blades, add_pads
from .params import FlowerParams

_OUT_OF_SEASON = 0.35  # a factor on the open share, in the seasons beside the peak
_SUN_RISE = 0.3  # of the light, for each unit toward it
_STRAY, _SHORTENING = 0.3, (0.7, 1.4)  # from its place in the spiral: radians, and factors on a stem's rank
_SPIKES_OVERLAP = 0.25  # how much it counts that one long head is higher than another
_NECK = 0.09  # of the height: the length of stem that bends under a nodding head
_NECK_STEPS, _STEM_STEPS = 6, gk.even_steps(12)
_SHORTEST_STEM = 0.02  # of the height
_SWAY = 0.03  # of a stem's length: how far it bows to one side
_FULLER, _COMBING, _STUNTING = 0.3, 0.25, 0.4  # what being wayward does: to the count, the lean, and stems in the lee
_HUDDLING = 0.6  # the most of its splay that a wayward group lacks
_TAPER = 0.7  # a stem's radius at its top, over that at its foot
_DRIFT = 0.07  # of the height: the radius of the snow at a stem's foot
_HEADROOM = 0.55  # design units
_SPIKE_STEM = 0.6  # its radius, over the stem's at its foot
_BYTES_PER_LEAF, _BYTES_PER_PETAL = 40_000, 20_000

_Stage = Literal["bud", "open", "seed"]
_PETALS = role.PETAL_DARK, role.PETAL_MID, role.PETAL_LIGHT
_SPORT = role.SPORT_DARK, role.SPORT_LIGHT, role.SPORT_LIGHT


class _Place(NamedTuple):
    foot: gk.Vectors
    lean: gk.Vectors
    """From the foot to under the head."""
    top: float


def build_flower(params: FlowerParams, rng: Rng) -> gk.Plant:
    """Stand the stems in a spiral, the tallest in the middle, and give each its leaves and its head."""
    form, sketch = params.form, gk.Sketch()
    history = rng.branch("history")
    count = max(
        round(gk.mix(*form.stems, params.shape.fullness) * (1 + _FULLER * form.wayward * history.uniform(-1, 1))), 1
    )
    wind = gk.direction(history.uniform(0, gk.TAU), math.pi / 2) * (1, 0, 1) * form.wayward * history.uniform(0.4, 1)
    huddle = 1 - _HUDDLING * form.wayward * history.random()
    params = replace(params, form=replace(form, reach=gk.mix(form.foot, form.reach, huddle)))
    leaves, petals = form.ground_leaves + form.stem_leaves, form.petals * form.whorls
    check_working_memory(count * (leaves * _BYTES_PER_LEAF + petals * _BYTES_PER_PETAL), f"{count} stems")
    stages, places = _stages(count, params, rng.branch("stages")), _places(count, wind, params, rng.branch("layout"))
    feet = []
    for number, (stage, place) in enumerate(zip(stages, places, strict=True)):
        own = rng.branch(f"stem {number}")
        stem = _add_stem(sketch, place, stage, params, own)
        add_blades(sketch, stem, params, own.branch("leaves"))
        feet.append(stem[0])
    if form.leaf == "pad":
        add_pads(sketch, count, params, rng.branch("pads"))
    if gk.SEASONS[params.look.season].snows:
        sketch.add_stalks(np.array(feet)[:, None].repeat(2, 1), _DRIFT, role.SNOW)

    group = gk.Plant(role.ROLES, sketch.parts(params.shape.height - _HEADROOM), rng)
    group.stats.update(
        stems=count, flowers=stages.count("open"), buds=stages.count("bud"), seed_heads=stages.count("seed")
    )
    group.meta.update(species=form.species, season=params.look.season)
    return group


def _stages(count: int, params: FlowerParams, rng: Rng) -> list[_Stage]:
    """Say how far on each head is. The tallest opens first."""
    year, season = list(gk.SEASONS), params.look.season
    since_peak = year.index(season) - year.index(params.form.peak)
    share = 0 if gk.SEASONS[season].snows else params.look.bloom * {0: 1, 1: _OUT_OF_SEASON}.get(abs(since_peak), 0)
    lateness = rng.random(count)
    lateness[0] = -1
    is_open = np.argsort(np.argsort(lateness, kind="stable"), kind="stable") < round(share * count)
    shut: _Stage = "seed" if since_peak > 0 else "bud"
    return ["open" if flag else shut for flag in is_open]


def _places(count: int, wind: gk.Vectors, params: FlowerParams, rng: Rng) -> list[_Place]:
    """Place the stems from the middle outward. The first try of each is in a spiral, and the rest are round it."""
    form, rank = params.form, np.arange(count)[:, None] / count
    turns = np.arange(count)[:, None] * gk.GOLDEN_ANGLE + np.arange(form.tries) * (gk.TAU / form.tries)
    bearing = rng.uniform(0, gk.TAU) + turns + rng.uniform(-_STRAY, _STRAY, turns.shape)
    outward = gk.direction(bearing, math.pi / 2) * (1, 0, 1) * np.sqrt(rank)[..., None] * params.shape.spread
    top = gk.mix(1, form.shortest, np.minimum(rank * rng.uniform(*_SHORTENING, turns.shape), 1))
    top *= 1 - _STUNTING * gk.clamp(gk.dot(outward, wind))
    foot, lean = outward * form.foot, outward * (form.reach - form.foot) + wind * (_COMBING * top)[..., None]
    toward, across = (gk.dot(foot + lean, gk.direction(gk.SUNWARD + turn, math.pi / 2)) for turn in (0, math.pi / 2))
    seen = gk.vector(across, (top - _SUN_RISE * toward) * (_SPIKES_OVERLAP if form.is_long else 1), 0)
    room, places = np.full(turns.shape, np.inf), []
    for stem in range(count):
        best = stem, int(room[stem].argmax())
        room = np.minimum(room, gk.length(seen - seen[best]))
        places.append(_Place(foot[best], lean[best], float(top[best])))
    return places


def _add_stem(sketch: gk.Sketch, place: _Place, stage: _Stage, params: FlowerParams, rng: Rng) -> gk.Vectors:
    """Add a stem and its head, and give its path up to the neck."""
    form, (foot, lean, top) = params.form, place
    line = gk.normalize(lean * (1 - form.upturn) + (0, top, 0))

    facing = gk.SUNWARD + math.radians(form.scatter) * rng.uniform(-1, 1)
    nod = math.radians(form.bud_nod if stage == "bud" else form.nod) * rng.uniform(0.75, 1.15)
    turns = gk.even_steps(_NECK_STEPS)[1:] * nod
    bends = gk.normalize(line * gk.cos(turns)[:, None] + gk.direction(facing, math.pi / 2) * gk.sin(turns)[:, None])
    neck = np.vstack([np.zeros(3), np.cumsum(bends, axis=0)]) * (_NECK * min(abs(nod), 2) / _NECK_STEPS)

    stem_role = role.STEM_DRY if stage == "seed" else role.STEM
    size = params.shape.heads * gk.mix(0.6, 1, top) * rng.uniform(0.92, 1.08)
    petals = _SPORT if rng.random() < form.sports and form.head == "whorls" else _PETALS
    roles = gk.HeadRoles(stem_role, *petals, role.PETAL_BASE, role.EYE, role.EYE_RIM, role.VEIN, role.SEED)
    head = gk.Head(form, roles, size, stage, tuple(bends[-1]), facing, _SPIKE_STEM * form.stem_radius)
    crown = gk.Sketch()
    crown.add_stalks(neck[None], _TAPER * form.stem_radius, stem_role)
    crown.add(head.sketch(rng.branch("head")), neck[-1])

    # The stem is as long as brings the top of its head to the height, whatever that head is.
    rise, t = max(top - crown.top(), _SHORTEST_STEM), _STEM_STEPS[:, None]
    sway = gk.direction(rng.uniform(0, gk.TAU), math.pi / 2) * _SWAY * (1 + form.wayward) * rise
    aside = gk.mix(t * (1 + t) / 2, t * (2 - t), form.upturn)
    stem = foot + lean * gk.mix(rise / top, 1, form.upturn) * aside + t * (0, rise, 0) + sway * 4 * t * (1 - t)
    sketch.add_stalks(stem[None], form.stem_radius * gk.mix(1, _TAPER, _STEM_STEPS), stem_role)
    sketch.add(crown, stem[-1])
    return stem
