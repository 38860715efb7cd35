"""The shapes of flowers and seed heads. Each is sketched on the origin, where its stem ends."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from voxolith_engine import Rng, Vec3

from .._maths._math import GOLDEN_ANGLE, TAU, cos, interp, mix, sin
from .._maths._vectors import Floats, Vectors, direction
from ._head_form import HeadForm
from ._sketch import Sketch, arc, even_steps, lathe

_ROUND = even_steps(12) * TAU
_PETAL_ROWS, _SMALL_PETAL_ROWS, _PETAL_COLUMNS = even_steps(10), even_steps(3), 2 * even_steps(4) - 1
_PETAL_OUTLINES = {"pointed": (0.5, 0.85, 1, 0.95, 0.62, 0.06), "round": (0.3, 0.6, 0.82, 0.96, 1, 0.95, 0.55)}
_WIDEST_PETAL = 1.15  # radians round the axis, to each side
_PALE_TIP = 0.75  # of a petal's length
_RUFFLE = 0.1  # radians, by which a petal's flare strays
_RIM = 0.4  # of the disc's radius: how far above the stem's end its petals stand
_EGG = np.array([0, 0.62, 0.92, 1, 0.92, 0.7, 0.4, 0])
_BUD_SIZE = 0.22  # a radius, over the open flower's
_BELL = np.array([0, 0.3, 0.62, 0.85, 0.95, 1, 1.3])
_BELL_TILTS = (2.35, 1.6)  # radians from upright, at the foot of a spike and at its tip
_BELL_FAN = 1.7  # radians to each side of the way that a spike faces
_BELLS_OPEN = 0.7  # of a spike: the rest is still in bud
_BARE_FOOT = 0.1  # of a long head: its lowest florets may start this far up, so the stem goes on to there
_FLORETS = 4  # in a tier
_GRAIN_TIERS = 5
_THICKEST_FLORET = 1.0  # a radius, over the gap between tiers: thicker ones would only be drawn over one another


class HeadRoles(NamedTuple):
    """The roles of a head. One with no petals, such as an ear, is `mid` with some `dark`."""

    stem: int
    dark: int
    mid: int
    light: int
    base: int
    """Of a petal's foot, and of florets in bud."""
    eye: int
    rim: int
    unripe: int
    seed: int


@dataclass(frozen=True)
class Head:
    """One flower or seed head."""

    form: HeadForm
    roles: HeadRoles
    size: float
    stage: Literal["bud", "open", "seed"] = "open"
    axis: Vec3 = (0, 1, 0)
    bearing: float = 0
    """The way that bells face, in radians."""
    stem_radius: float = 0

    def sketch(self, rng: Rng | None) -> Sketch:
        """Give its sheets and stalks. With no `rng` it is regular and plain, as a head of a few voxels must be."""
        sketch = Sketch()
        if self.form.is_long and self.stem_radius:
            _stem(sketch, self, np.array([_BARE_FOOT]))
        _SHAPES[self.form.head](sketch, self, rng)
        return sketch


def _uniform(rng: Rng | None, low: float, high: float, *shape: int) -> Floats:
    return np.full(shape, (low + high) / 2) if rng is None else rng.uniform(low, high, shape)


def _whorls(sketch: Sketch, head: Head, rng: Rng | None) -> None:
    """Add rings of petals round a disc, or the bud before them, or the seed head after."""
    form, roles, axis = head.form, head.roles, np.array(head.axis)
    eye, bud = form.eye * head.size, _BUD_SIZE * (form.eye + form.petal_length) * head.size
    if head.stage != "open":
        is_bud, along = head.stage == "bud", even_steps(len(_EGG) - 1)
        radius, length = (bud, 3 * bud) if is_bud else (max(1.1 * eye, 0.7 * bud), 1.5 * bud)
        blush = np.where(along[:-1, None] < 0.5, roles.stem, roles.dark)
        sketch.add_sheets(lathe(axis, along * length, _EGG * radius, _ROUND), blush if is_bud else roles.seed)
        return
    for whorl in range(form.whorls):
        _petals(sketch, head, whorl, rng)
    if rng is None:
        sketch.add_stalks(np.tile(axis * (_RIM + form.dome) * eye, (1, 2, 1)), eye, roles.eye)
        return
    rim, sweep = _RIM * eye, even_steps(5) * math.pi / 2  # a dome on a green back, which tapers to the stem
    along = np.concatenate([[0, 0.3 * rim], rim + form.dome * eye * sin(sweep)])
    radii = eye * np.concatenate([[0, 0.7], cos(sweep)])
    rings = np.repeat((roles.stem, roles.rim, roles.eye), (2, 2, 3))
    sketch.add_sheets(lathe(axis, along, radii, even_steps(20) * TAU), rings[:, None])


def _petals(sketch: Sketch, head: Head, whorl: int, rng: Rng | None) -> None:
    form, roles, t = head.form, head.roles, _SMALL_PETAL_ROWS if rng is None else _PETAL_ROWS
    count, eye = form.petals, form.eye * head.size
    length = form.petal_length * head.size * _uniform(rng, 0.92, 1.06, count, 1)
    stray = _uniform(rng, -_RUFFLE, _RUFFLE, count, 1) - math.radians(form.closing * whorl)
    out, up = arc(math.radians(form.flare[0]) + stray, math.radians(form.flare[1]) + stray, t)
    # The first row lies on the axis, so that a petal is joined to its stem however small the disc is.
    radius = np.insert(np.maximum(eye + out * length, 0.1 * eye), 0, 0, 1)
    along = np.insert(_RIM * eye + up * length, 0, _RIM * eye, 1)
    width = form.petal_width * length * interp(t, _PETAL_OUTLINES[form.petal_tip])
    span = np.insert(np.minimum(width / radius[:, 1:], _WIDEST_PETAL), 0, 0, 1)
    middle = (np.arange(count) + whorl / 2 + _uniform(rng, -0.1, 0.1, count)) * TAU / count
    points = lathe(np.array(head.axis), along, radius, middle[:, None, None] + span[..., None] * _PETAL_COLUMNS)
    inner, tip = (roles.dark, roles.mid) if whorl % 2 == 0 and form.whorls > 1 else (roles.mid, roles.light)
    sketch.add_sheets(points, np.where(t <= form.blotch, roles.base, np.where(t > _PALE_TIP, tip, inner))[:, None])


def _bells(sketch: Sketch, head: Head, rng: Rng | None) -> None:
    """Add a spire of hanging bells, which open from its foot and dwindle to buds at its tip."""
    form, roles, count = head.form, head.roles, head.form.petals
    t, fan = np.arange(count) / count, 2 * ((np.arange(count) * GOLDEN_ANGLE / TAU) % 1) - 1
    places = _stem(sketch, head, mix(t, t * (2 - t), 0.35))
    axes = direction(head.bearing + _BELL_FAN * fan, mix(*_BELL_TILTS, t * t) + _uniform(rng, -0.1, 0.1, count))
    is_open = (t < _BELLS_OPEN) & (head.stage == "open")
    length = (form.petal_length * head.size * mix(1, 0.3, t * t) * np.where(is_open, 1, 0.62))[:, None]
    radius = np.where(is_open[:, None], _BELL, _EGG[[0, 1, 2, 3, 4, 5, 7]]) * form.petal_width * length
    points = places[:, None, None] + lathe(axes, even_steps(len(_BELL) - 1) * length, radius, _ROUND)

    tones = np.empty(points[:, 1:, 1:, 0].shape, np.uint8)
    tones[:] = np.where(_uniform(rng, 0, 1, count, 1, 1) < 0.5, roles.dark, roles.mid)
    tones[:, 0], tones[:, -1] = roles.stem, roles.light
    tones[:, -2, ::4] = roles.eye  # the spots in its throat
    tones[~is_open] = np.where(t[~is_open] < 0.88, roles.base, roles.unripe)[:, None, None]
    sketch.add_sheets(points, roles.seed if head.stage == "seed" else tones)


def _spike(sketch: Sketch, head: Head, rng: Rng | None) -> None:
    """Add tiers of small florets that taper to a point, the lowest of them set apart."""
    form, roles, t = head.form, head.roles, np.arange(head.form.petals) / head.form.petals
    places = _stem(sketch, head, np.where(t > 0, mix(0.2, 1.05, t), 0))
    radius = form.petal_length * head.size * interp(t, (0.8, 1, 1, 0.75, 0.4)) * (1 if head.stage == "open" else 0.7)
    turn = (np.arange(_FLORETS) + np.arange(len(t))[:, None] / 2) * TAU / _FLORETS + head.bearing
    tips = lathe(np.array(head.axis), 0.6 * radius, radius, turn)[0] + places[:, None]
    paths = np.stack([np.broadcast_to(places[:, None], tips.shape), tips], axis=2).reshape(-1, 2, 3)
    tones = np.take((roles.dark, roles.mid, roles.light), (1.4 * t + _uniform(rng, 0, 1.6, 1)).astype(int), mode="clip")
    by_stage = {"open": tones.repeat(_FLORETS)[:, None], "bud": np.array(roles.base), "seed": np.array(roles.seed)}
    girth = np.minimum(form.petal_width * radius, _THICKEST_FLORET * form.spike * head.size / len(t))
    sketch.add_stalks(paths, girth.repeat(_FLORETS)[:, None], by_stage[head.stage])


def _stem(sketch: Sketch, head: Head, t: Floats) -> Vectors:
    """Add the stem of a spike as far as its last flower, and give the places at `t` along it."""
    places = np.append(0, t)[:, None] * head.form.spike * head.size * np.array(head.axis)
    sketch.add_stalks(places[None], head.stem_radius, head.roles.stem)
    return places[1:]


def _spokes(
    sketch: Sketch, head: Head, turns: ArrayLike, out: ArrayLike, up: ArrayLike, radii: ArrayLike, roles: ArrayLike
) -> None:
    """Add a stalk at each turn round the axis. `out` and `up` fit `[stalks, nodes]`, and are over the head's length."""
    size = head.size * (head.form.spike if head.form.is_long else 2 * head.form.petal_length)
    paths = lathe(np.array(head.axis), np.multiply(up, size), np.multiply(out, size), -np.reshape(turns, (-1, 1, 1)))
    petal = {"bud": head.roles.base, "seed": head.roles.seed}.get(head.stage)
    roles = roles if petal is None else np.where(np.equal(roles, head.roles.stem), roles, petal)
    sketch.add_stalks(paths[:, :, 0], np.multiply(radii, size), roles)


def _core(sketch: Sketch, head: Head, up: ArrayLike, radii: ArrayLike) -> None:
    _spokes(sketch, head, 0, 0, up, radii, (head.roles.dark, head.roles.mid, head.roles.mid))


def _spiral(count: int) -> tuple[Floats, Floats]:
    """Give the turns of florets that pack evenly, and a column of how far along they are, from 0 to 1."""
    return np.arange(count) * GOLDEN_ANGLE, ((np.arange(count) + 0.5) / count)[:, None]


def _umbel(sketch: Sketch, head: Head, rng: Rng | None) -> None:
    roles, (turns, along) = head.roles, _spiral(30)
    out, up = 0.45 * np.sqrt(along), 0.14 - 0.14 * along
    tones = np.where(np.arange(len(turns)) % 5 == 3, roles.dark, roles.mid)[:, None]
    _spokes(sketch, head, 0, 0, (-0.2, 0), 0, roles.stem)
    _spokes(sketch, head, turns, out * (0, 1), up * (0, 1) - (0.2, 0.05), 0, roles.stem)
    _spokes(sketch, head, turns, out * (1, 1), up * (1, 1), 0.058, tones)


def _spire(sketch: Sketch, head: Head, rng: Rng | None) -> None:
    roles, (turns, along) = head.roles, _spiral(26)
    tones = np.where((along > 0.85) | (np.arange(len(turns))[:, None] % 4 == 0), roles.dark, roles.mid)
    out, up = (0.15 - 0.13 * along) * (0.4, 1), along * 0.97 + (0.03, 0)
    _spokes(sketch, head, 0, 0, (0.08, 0.55, 0.78, 0.98), (0.05, 0.05, 0.03, 0.02), (roles.mid, roles.mid, roles.dark))
    _spokes(sketch, head, turns, out, up, (0.06 - 0.03 * along) * (0.6, 1), tones)


def _ear(sketch: Sketch, head: Head, rng: Rng | None) -> None:
    """Add tiers of grains, light and dark by turns so that they show in a few voxels. The top tier has awns."""
    roles, (tier, rank) = head.roles, np.divmod(np.arange(_GRAIN_TIERS * _FLORETS), _FLORETS)
    turns, along = rank * (TAU / _FLORETS), tier[:, None] / (_GRAIN_TIERS - 1)
    out, up, top = interp(along, (0.085, 0.11, 0.1, 0.06)), 0.6 * along, np.s_[-_FLORETS:]
    _spokes(sketch, head, 0, 0, (0, 0.15, 0.7, 0.98), (0.01, 0.025, 0.02, 0), (roles.dark, roles.dark, roles.mid))
    _spokes(sketch, head, turns[top], out[top] * (1, 2.2), up[top] + (0.12, 0.38), 0, roles.mid)
    grain, tones = (0.015, 0.042, 0.018), np.where((tier + rank) % 2, roles.dark, roles.mid)[:, None]
    _spokes(sketch, head, turns, out * (0.2, 0.75, 1), up + (0, 0.06, 0.13), grain, tones)


def _plume(sketch: Sketch, head: Head, rng: Rng | None) -> None:
    turns, along = _spiral(44)
    out, up = interp(along, (0.1, 0.17, 0.15, 0.1, 0.03)) * (0, 0.65, 1), 0.84 * along + (0, 0.11, 0.16)
    _core(sketch, head, up=(0, 0.25, 0.6, 0.98), radii=(0.01, 0.05, 0.04, 0))
    _spokes(sketch, head, turns, out, up, (0, 0.025, 0.012), (head.roles.dark, head.roles.mid))


def _panicle(sketch: Sketch, head: Head, rng: Rng | None) -> None:
    row = np.arange(5)[:, None]
    up = (row + 2) / 8 + (-0.08, -0.02, 0.05)
    _spokes(sketch, head, row * (TAU / 2), (0, 0.085, 0.15), up, (0.012, 0.04, 0.012), head.roles.mid)
    _core(sketch, head, up=(0.1, 0.8, 0.9, 1), radii=(0.01, 0.015, 0.04, 0))


def _club(sketch: Sketch, head: Head, rng: Rng | None) -> None:
    _core(sketch, head, up=(0.06, 0.16, 0.5, 0.66), radii=(0.075, 0.08, 0.08, 0.075))


_SHAPES = {"whorls": _whorls, "bells": _bells, "spike": _spike, "spire": _spire, "umbel": _umbel}
_SHAPES |= {"ear": _ear, "plume": _plume, "panicle": _panicle, "club": _club}
