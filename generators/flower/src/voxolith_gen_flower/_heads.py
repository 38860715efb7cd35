"""What a stem ends in. Each head is sketched on the origin, where its stem will end."""

import math
from typing import Literal, NamedTuple

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from . import roles as role
from ._sketch import Sketch, arc, lathe, steps
from .params import FlowerForm

Stage = Literal["bud", "open", "seed"]

_ROUND = steps(12) * gk.TAU
_PETAL_ROWS, _PETAL_COLUMNS = steps(10), 2 * steps(4) - 1
_PETAL_OUTLINES = {"pointed": (0.5, 0.85, 1, 0.95, 0.62, 0.06), "round": (0.3, 0.6, 0.82, 0.96, 1, 0.95, 0.55)}
_WIDEST_PETAL = 1.15  # radians round the axis, to each side
_PALE_TIP = 0.75  # of a petal's length
_RUFFLE = 0.1  # radians, by which a petal's flare strays
_EGG = np.array([0, 0.62, 0.92, 1, 0.92, 0.7, 0.4, 0])
_BUD_SIZE = 0.22  # a radius, over the open flower's
_BELL = np.array([0, 0.3, 0.62, 0.85, 0.95, 1, 1.3])
_BELL_TILTS = (2.2, 1.55)  # radians from upright, at the foot of a spike and at its tip
_BELL_FAN = 1.7  # radians to each side of the way that a spike faces
_BELLS_OPEN = 0.7  # of a spike: the rest is still in bud
_FLORETS = 4  # in a tier


class Head(NamedTuple):
    """One stem's flower."""

    stage: Stage
    axis: gk.Vectors
    bearing: float
    """The way that it faces, in radians."""
    size: float
    """A factor on the form's sizes."""
    is_sport: bool
    stem_role: int


def sketch_whorls(head: Head, form: FlowerForm, rng: Rng) -> Sketch:
    """Sketch rings of petals round a disc, or the bud before them, or the seed head after."""
    sketch, eye = Sketch(), form.eye * head.size
    bud = _BUD_SIZE * (form.eye + form.petal_length) * head.size
    if head.stage == "bud":
        blush = np.where(np.arange(len(_EGG) - 1) < 4, role.STEM, role.SPORT_DARK if head.is_sport else role.PETAL_DARK)
        _add_egg(sketch, head, bud, 3 * bud, blush[:, None])
    elif head.stage == "seed":
        _add_egg(sketch, head, max(1.1 * eye, 0.7 * bud), 1.5 * bud, np.array(role.SEED))
    else:
        for whorl in range(form.whorls):
            _add_petals(sketch, head, form, whorl, rng)
        _add_disc(sketch, head, eye, form.dome)
    return sketch


def _add_egg(sketch: Sketch, head: Head, radius: float, length: float, roles: gk.Roles) -> None:
    sketch.add_sheets(lathe(head.axis, steps(len(_EGG) - 1) * length, _EGG * radius, _ROUND), roles)


def _add_disc(sketch: Sketch, head: Head, radius: float, dome: float) -> None:
    """Add a domed eye on a green back, which tapers to the stem."""
    rim, sweep = _rim(radius), steps(5) * math.pi / 2
    along = np.concatenate([[0, 0.3 * rim], rim + dome * radius * gk.sin(sweep)])
    radii = radius * np.concatenate([[0, 0.7], gk.cos(sweep)])
    rings = np.array([role.STEM] * 2 + [role.EYE_RIM] * 2 + [role.EYE] * 3)
    sketch.add_sheets(lathe(head.axis, along, radii, steps(20) * gk.TAU), rings[:, None])


def _rim(radius: float) -> float:
    return 0.4 * radius


def _add_petals(sketch: Sketch, head: Head, form: FlowerForm, whorl: int, rng: Rng) -> None:
    count, eye, t = form.petals, form.eye * head.size, _PETAL_ROWS
    length = form.petal_length * head.size * rng.uniform(0.92, 1.06, (count, 1))
    stray = rng.uniform(-_RUFFLE, _RUFFLE, (count, 1)) - math.radians(form.closing * whorl)
    out, up = arc(math.radians(form.flare[0]) + stray, math.radians(form.flare[1]) + stray, t)
    # The first row lies on the axis, so that a petal is joined to its stem however small the disc is.
    radius = np.insert(np.maximum(eye + out * length, 0.1 * eye), 0, 0, 1)
    along = np.insert(_rim(eye) + up * length, 0, _rim(eye), 1)
    width = form.petal_width * length * gk.interp(t, _PETAL_OUTLINES[form.petal_tip])
    span = np.insert(np.minimum(width / radius[:, 1:], _WIDEST_PETAL), 0, 0, 1)
    middle = (np.arange(count) + whorl / 2 + rng.uniform(-0.1, 0.1, count)) * gk.TAU / count
    points = lathe(head.axis, along, radius, middle[:, None, None] + span[..., None] * _PETAL_COLUMNS)

    is_dark = (whorl % 2 == 0) & (form.whorls > 1)
    tones = np.where(t > _PALE_TIP, 1, 0) + (role.PETAL_DARK if is_dark else role.PETAL_MID)
    if head.is_sport:
        tones = np.where(tones > role.PETAL_DARK, role.SPORT_LIGHT, role.SPORT_DARK)
    sketch.add_sheets(points, np.where(t <= form.blotch, role.PETAL_BASE, tones)[:, None])


def sketch_bells(head: Head, form: FlowerForm, rng: Rng) -> Sketch:
    """Sketch a spire of hanging bells, which open from its foot and dwindle to buds at its tip."""
    sketch, t = Sketch(), np.arange(form.petals) / form.petals
    places = _add_axis(sketch, head, form, gk.mix(t, t * (2 - t), 0.35))
    fan = 2 * ((np.arange(form.petals) * gk.GOLDEN_ANGLE / gk.TAU) % 1) - 1
    axes = gk.direction(head.bearing + _BELL_FAN * fan, gk.mix(*_BELL_TILTS, t * t) + rng.uniform(-0.1, 0.1, len(t)))
    is_open = (t < _BELLS_OPEN) & (head.stage == "open")
    length = (form.petal_length * head.size * gk.mix(1, 0.3, t * t) * np.where(is_open, 1, 0.62))[:, None]
    radius = np.where(is_open[:, None], _BELL, _EGG[[0, 1, 2, 3, 4, 5, 7]]) * form.petal_width * length
    points = places[:, None, None] + lathe(axes, steps(len(_BELL) - 1) * length, radius, _ROUND)

    roles = np.empty(points[:, 1:, 1:, 0].shape, np.uint8)
    roles[:] = rng.integer(role.PETAL_DARK, role.PETAL_MID, (len(t), 1, 1))
    roles[:, 0], roles[:, -1] = role.STEM, role.PETAL_LIGHT
    roles[:, -2, ::4] = role.EYE  # the spots in its throat
    roles[~is_open] = np.where(t[~is_open] < 0.88, role.PETAL_BASE, role.VEIN)[:, None, None]
    sketch.add_sheets(points, role.SEED if head.stage == "seed" else roles)
    return sketch


def sketch_spike(head: Head, form: FlowerForm, rng: Rng) -> Sketch:
    """Sketch tiers of small florets that taper to a point, the lowest of them set apart."""
    sketch, t = Sketch(), np.arange(form.petals) / form.petals
    places = _add_axis(sketch, head, form, np.where(t > 0, gk.mix(0.2, 1.05, t), 0))
    radius = form.petal_length * head.size * gk.interp(t, (0.8, 1, 1, 0.75, 0.4)) * (1 if head.stage == "open" else 0.7)
    turn = (np.arange(_FLORETS) + np.arange(len(t))[:, None] / 2) * gk.TAU / _FLORETS + head.bearing
    tips = lathe(head.axis, 0.6 * radius, radius, turn)[0] + places[:, None]
    paths = np.stack([np.broadcast_to(places[:, None], tips.shape), tips], axis=2).reshape(-1, 2, 3)
    tones = np.minimum(role.PETAL_DARK + (1.4 * t + rng.uniform(0, 1.6)).astype(np.uint8), role.PETAL_LIGHT)
    roles = {"open": tones.repeat(_FLORETS)[:, None], "bud": np.array(role.PETAL_BASE), "seed": np.array(role.SEED)}
    sketch.add_stalks(paths, (form.petal_width * radius).repeat(_FLORETS)[:, None], roles[head.stage])
    return sketch


def _add_axis(sketch: Sketch, head: Head, form: FlowerForm, t: gk.Floats) -> gk.Vectors:
    """Add the stem of a spike as far as its last flower, and give the places at `t` along it."""
    places = np.append(0, t)[:, None] * form.spike * min(head.size, 1.1) * head.axis
    sketch.add_stalks(places[None], 0.6 * form.stem_radius, head.stem_role)
    return places[1:]


HEADS = {"whorls": sketch_whorls, "bells": sketch_bells, "spike": sketch_spike}
