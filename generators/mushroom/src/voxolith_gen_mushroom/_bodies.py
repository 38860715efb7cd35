"""The mushrooms of a group, as a table of measurements. The first and largest stands on the origin."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import voxolith_genkit as gk
from voxolith_engine import Rng

from .params import MushroomParams

Bodies = NDArray[Any]
"""Records of the type `BODY`, which kernels read by name."""

BODY = np.dtype(
    [
        (name, np.float64)
        for name in (
            *("x", "z", "lean_x", "lean_z"),  # where its foot is, and its cap from there
            *("height", "stem", "neck", "swell", "swell_height", "swell_length", "scurf", "ridged"),  # the stem
            *("ring_top", "ring_drop", "ring_flare"),  # the skirt
            "moss",  # the radius of the cushion round its foot
            *(
                "radius",
                "dome",
                "belly",
                "rim",
                "funnel",
                "flare",
                "youth",
            ),  # the cap, whose rim is `rim` above the ground
            *("slope_x", "slope_z", "bulge", "wave", "turn"),  # how it tips, and where it departs from a circle
            "reach",  # how far from its foot any part may lie
            "under_cap",  # a height that no part of the cap comes down to
            "wart_zoom",  # how much of the map of warts it wears
            *("step", "thinnest"),  # in a dense grid: a voxel's side, and the least radius that holds a stem together
        )
    ]
)

# Ranges that each individual draws from, as factors.
_DOMES, _RADII, _LEANS, _SLOPES = (0.87, 1.13), (0.94, 1.06), (0.03, 0.16), (0.04, 0.18)
_BELLY, _LEAST_BELLY = 0.33, 0.8  # of the cap's height; design units
_NECK, _WIDEST_NECKS = 0.85, (0.58, 0.42)  # of the stem's radius; of the cap's, in a button and when grown
_STEEPEST, _WAVE, _HIGHEST_WAVE = 0.25, 1.3, 0.3  # the first and the last keep the rim off the ground
_RING_TOP, _RING_DROP, _RING_FLARE, _SHORTEST_RINGED = 0.76, 0.2, 1.0, 8  # of the height twice, of the neck; units
_OPEN_AT_AGE = 0.7  # a younger mushroom's veil is whole, so it has no skirt

# The least and the most age of the young ones in turn, from 0 to 1 for the first. Those in front of it are small.
_AGES = ((0.4, 0.8), (0.25, 0.55), (0.16, 0.32), (0.45, 0.8), (0.3, 0.6))
_AGED_DOME, _AGED_FUNNEL = 0.45, 0.2  # what the oldest cap has lost of its height, and how far it is sunk, in its radii
# What a button has of a grown mushroom's measurements.
_BUTTON_HEIGHT, _BUTTON_STEM, _BUTTON_RADIUS, _BUTTON_DOME = 0.08, 0.7, 0.28, 0.52
_BUTTON_MOSS = 0.5
_YOUNG_LEANS = (0.03, 0.16)  # of its height, away from the first
_GAP, _TUCKED = 0.8, 0.68  # design units between caps; and a factor on the distance of one that fits under another
# Radians to either side of the sunny side. The first two stand where they neither hide the grown one nor are hidden.
_YOUNG_TURNS, _TURN_BY_CHANCE = (1.5, -1.2, 0.45, -2.2, 2.3, -0.45, 3.1, 0.9, -1.7, 1.9), 0.3
_FARTHER = gk.even_steps(24) * 3 + 1  # the factors on a distance that are tried

_THINNEST_EVEN, _THINNEST_ODD, _THINNEST_STRAIGHT = 0.75, 1.05, 0.3  # voxels of radius
_DENSE_WARTS = 0.68  # a factor on `wart_zoom`: warts of one voxel run together as speckle, so fewer are drawn larger
_STRAIGHT_FROM = 1.6  # design units to a voxel
_SMALLEST_CAP, _SMALLEST_DRAWN = 0.75, 1.3  # voxels of radius: a young one is left out, or else drawn no smaller


def grow_bodies(params: MushroomParams, rng: Rng) -> Bodies:
    """Measure out one grown mushroom, and the young ones that lean away from it."""
    way, hand = rng.uniform(0, gk.TAU), 2 * rng.integer(0, 1) - 1
    rows = [_measure(params, 1.0, way, rng.branch("first")) | {"x": 0.0, "z": 0.0}]
    count = params.shape.young and max(params.shape.young + rng.integer(*sorted(params.form.more)), 0)
    for place in range(count):
        own = rng.branch(f"young {place}")
        turn = gk.SUNWARD + hand * _YOUNG_TURNS[place] + own.uniform(-_TURN_BY_CHANCE, _TURN_BY_CHANCE)
        young = _measure(params, params.form.young_age * own.uniform(*_AGES[place % len(_AGES)]), turn, own)
        rows.append(young | _place(young, rows, turn, params.form.spacing))
    return np.array([tuple(row.get(name, 0.0) for name in BODY.names or ()) for row in rows], BODY)


def _place(young: dict[str, float], others: list[dict[str, float]], turn: float, spacing: float) -> dict[str, float]:
    """Find the nearest foot along a bearing from which a cap is clear of all the others."""
    caps = np.array([(one["x"] + one["lean_x"], 0, one["z"] + one["lean_z"]) for one in others])
    rooms = np.array([_room(young, one) for one in others]) * spacing
    feet = gk.direction(turn, gk.TAU / 4) * (rooms[0] / 2 * _FARTHER)[:, None]
    is_clear = (gk.length((feet + (young["lean_x"], 0, young["lean_z"]))[:, None] - caps) >= rooms).all(axis=1)
    x, _, z = feet[is_clear.argmax() if is_clear.any() else -1].tolist()
    return {"x": x, "z": z}


def _room(one: dict[str, float], other: dict[str, float]) -> float:
    low, high = sorted((one, other), key=lambda body: body["rim"])
    widths = sum(max(body["radius"], 2 * body["stem"]) for body in (one, other))
    return (
        widths
        * (
            _TUCKED
            if low["rim"] + low["dome"] + _GAP < high["height"] * (1 - high["ridged"] / 2) - high["wave"] / 2
            else 1
        )
        + _GAP
    )


def _measure(params: MushroomParams, age: float, way: float, rng: Rng) -> dict[str, float]:
    """Measure one mushroom, which leans toward `way`. A young one is squat, under a cap that is still a ball."""
    shape, form, (x, _, z) = params.shape, params.form, gk.direction(way, gk.TAU / 4).tolist()
    height = max(shape.height * gk.mix(_BUTTON_HEIGHT, 1, age), 2)
    opened = gk.mix(_BUTTON_RADIUS, 1, age * (1 + age) / 2) * rng.uniform(*_RADII)
    radius, cap_height = shape.cap_radius * opened, shape.cap_height * gk.mix(_BUTTON_DOME, 1, age)
    stem = shape.stem_radius * gk.mix(_BUTTON_STEM, 1, age * age)
    neck, belly = min(_NECK * stem, gk.mix(*_WIDEST_NECKS, age) * radius), max(_BELLY * cap_height, _LEAST_BELLY)
    lean = height * (rng.uniform(*_LEANS) if age == 1 else rng.uniform(*_YOUNG_LEANS))
    slope = min(rng.uniform(*_SLOPES), _STEEPEST * height / radius)
    has_ring = form.ring and age > _OPEN_AT_AGE and height >= _SHORTEST_RINGED
    spent = form.aged * rng.random() * (age > _OPEN_AT_AGE)
    funnel, wave = (
        min((form.funnel + _AGED_FUNNEL * spent) * radius, height / 2),
        min(_WAVE * shape.roughness * radius, _HIGHEST_WAVE * height),
    )
    girth = max(stem * (1 + form.swell), neck * form.neck) + 2 * _RING_FLARE * neck * has_ring
    moss = form.moss and stem * (1 + form.swell) + form.moss * gk.mix(_BUTTON_MOSS, 1, age)
    return {
        "moss": moss,
        "lean_x": lean * x,
        "lean_z": lean * z,
        "slope_x": slope * x,
        "slope_z": slope * z,
        "height": height,
        "stem": stem,
        "neck": neck * form.neck,
        "scurf": form.scurf,
        "swell": form.swell,
        "swell_height": form.swell_height,
        "swell_length": form.swell_length,
        "ring_top": _RING_TOP * height,
        "ring_drop": _RING_DROP * height,
        "ring_flare": _RING_FLARE * neck * has_ring,
        "radius": radius,
        "dome": cap_height * form.dome * rng.uniform(*_DOMES) * (1 - _AGED_DOME * spent),
        "flare": form.flare * age * age * age,
        "ridged": form.ridged,
        "youth": 1 - age,
        "belly": belly,
        "rim": height + belly,
        "funnel": funnel,
        "bulge": shape.roughness,
        "wave": wave,
        "under_cap": height - funnel - wave - slope * radius,
        "reach": lean + max(radius * (1 + shape.roughness), girth, moss),
        "turn": rng.random(),
        "wart_zoom": min(gk.mix(opened, 1, 0.4), 1),
    }


def on_grid(bodies: Bodies, step: float) -> Bodies:
    """Fit mushrooms to voxels `step` design units wide. Off the grid, a round stem has slivers down one side."""
    bodies = bodies[(bodies["radius"] >= _SMALLEST_CAP * step) | (np.arange(len(bodies)) == 0)]
    across, is_straight = np.floor(2 * bodies["neck"] / step + 0.75), step >= _STRAIGHT_FROM
    is_odd = (np.maximum(across, 1) % 2 == 1) & ((across > 1) | is_straight)
    for axis in "xz":
        bodies[axis] = (np.floor(bodies[axis] / step + 0.5 * ~is_odd) + 0.5 * is_odd) * step
        bodies[f"lean_{axis}"] = np.floor(bodies[f"lean_{axis}"] / step + 0.5) * step
    if is_straight:
        bodies["x"] += bodies["lean_x"]  # the stem moves under the cap
        bodies["z"] += bodies["lean_z"]
        bodies["radius"] = np.maximum(bodies["radius"], _SMALLEST_DRAWN * step)
        for name in ("lean_x", "lean_z", "slope_x", "slope_z", "bulge", "wave", "ring_flare", "moss"):
            bodies[name] = 0
        layers = np.maximum(np.floor((bodies["rim"] + bodies["dome"]) / step + 0.5), 2)
        in_cap = np.minimum(np.ceil(bodies["dome"] / step), layers - 1)
        bodies["rim"], bodies["dome"] = (layers - in_cap) * step, in_cap * step
        bodies["under_cap"] = np.minimum(bodies["under_cap"], bodies["rim"] - step)
        bodies["reach"] += step
    bodies["wart_zoom"] *= _DENSE_WARTS
    thinnest_odd = _THINNEST_STRAIGHT if is_straight else _THINNEST_ODD
    bodies["step"], bodies["thinnest"] = step, np.where(is_odd, thinnest_odd, _THINNEST_EVEN) * step
    return bodies
