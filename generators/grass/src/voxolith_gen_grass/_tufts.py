"""Where tufts stand in a patch, and how well each grows."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from .params import GrassForm, GrassParams

# Steps of this size round a square never line up in rows. They come from the plastic number.
_EVEN_STEP = np.array([0.7548776662466927, 0.0, 0.5698402909980532])
_WANDER = 0.45  # of the distance between tufts
_ELBOW_ROOM = 2  # the first tuft has the room of this many more
_TURN_BY_CHANCE = 0.9  # radians
_BY_CHANCE = 0.4  # how much of a tuft's rank in a round patch is chance. The rest is nearness to the middle.
_LOBES = (2, 3, 5)  # round a ragged patch, in three sizes

_SWARD_BLADES = (2, 4)  # in a tuft
_SWARD_DENSITY, _SWARD_LIMPNESS, _SWARD_SQUARING = 1.25, 0.6, 0.5  # against a free-standing patch's


class Tufts(NamedTuple):
    """A patch's tufts. The first is the strongest."""

    centre: gk.Vectors
    vigour: gk.Floats
    """From 0 for the weakest to 1 for the strongest."""


def as_sward(form: GrassForm) -> GrassForm:
    """Give the form of a species in a closed field: many small tufts, which hold one another up.

    One large tuft to a tile would show the grid. A frond's rosette cannot be split, and stays as it is.
    """
    if form.fronds:
        return form
    blades = gk.mix(*form.blades, 1 / (1 + form.dominance))  # in an average tuft
    splay, bend = (
        (min(heart, edge * _SWARD_LIMPNESS), edge * _SWARD_LIMPNESS) for heart, edge in (form.splay, form.bend)
    )
    return replace(
        form,
        area_per_tuft=form.area_per_tuft * sum(_SWARD_BLADES) / 2 / (blades * _SWARD_DENSITY),
        blades=_SWARD_BLADES,
        dominance=1.0,
        length=min(form.length, 1.0),
        splay=splay,
        bend=bend,
        squared=form.squared * _SWARD_SQUARING,
        windswept=0.0,
        curling=0.0,
        head_room=0.0,  # there is most room along the edges
        drifts=False,
        spaced=False,
    )


def scatter_tufts(params: GrassParams, rng: Rng) -> Tufts:
    """Spread tufts over the patch, in proportion to its area."""
    places, weakness = spread_over_patch(params, max(round(patch_area(params) / params.form.area_per_tuft), 1), rng)
    return Tufts(places, gk.power(1 - weakness, float(params.form.dominance)))


def patch_area(params: GrassParams) -> float:
    """Give the ground that a patch covers, in square design units."""
    return (4 if params.shape.patch == "square" else math.pi) * params.shape.footprint * params.shape.footprint


def spread_over_patch(params: GrassParams, count: int, rng: Rng) -> tuple[gk.Vectors, gk.Floats]:
    """Give even places, and how poor each is: from 0 for the first to 1."""
    is_square = params.shape.patch == "square"
    places, weakness = (_over_square if is_square else _over_disc)(count, rng)
    if params.form.ragged and not is_square:
        bearings = gk.atan2(places[:, 2:], places[:, :1])
        lobes = gk.sin(bearings * _LOBES + rng.uniform(0, gk.TAU, len(_LOBES)))
        places *= 1 + params.form.ragged * (lobes[:, :1] + lobes[:, 1:2] + lobes[:, 2:]) / 2
    weakness[0] = -1
    return places * params.shape.footprint, ranks(weakness) / max(count - 1, 1)


def ranks(scores: gk.Floats) -> gk.Indices:
    """Give each score's place among them, from 0 for the lowest."""
    places = np.empty(len(scores), np.int64)
    places[scores.argsort(kind="stable")] = np.arange(len(scores))
    return places


def _over_disc(count: int, rng: Rng) -> tuple[gk.Vectors, gk.Floats]:
    """Make a clump that is tallest near its middle."""
    (outward, turn, chance), order = rng.random((3, count)), np.arange(count)
    out = np.sqrt((order + _ELBOW_ROOM + outward * _WANDER) * (order > 0) / (count + _ELBOW_ROOM))
    places = gk.direction(order * gk.GOLDEN_ANGLE + _TURN_BY_CHANCE * turn + rng.uniform(0, gk.TAU), math.pi / 2)
    return places * out[:, None] * (1, 0, 1), gk.mix(out, chance, _BY_CHANCE)


def _over_square(count: int, rng: Rng) -> tuple[gk.Vectors, gk.Floats]:
    """Make a tile. The pattern wraps round and starts anywhere, so an edge is no different from the middle."""
    wander = rng.random((count, 3)) * (_WANDER / math.sqrt(count))
    places = np.arange(count)[:, None] * _EVEN_STEP + rng.random(3) + wander
    # Any run of these steps is spread evenly, so the strong tufts are too.
    return (2 * (places - np.floor(places)) - 1) * (1, 0, 1), np.arange(count, dtype=float)
