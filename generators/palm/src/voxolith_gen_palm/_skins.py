"""The patterned skin round a trunk. A pattern gives the relief at each point, and a role for each patch."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng, check_working_memory

from . import roles as role
from ._meshes import BYTES_PER_POINT, Meshes
from ._trunks import Trunks
from .params import DEAD_STAGES, TrunkForm

# On a coarser grid than either of these, the wood inside shows: voxels to a design unit, and to a radius.
_COARSEST, _THINNEST = 0.55, 1.3
_BOOT, _BOOT_OUTLINE = 6.0, (0.3, 0.85, 1, 0.8, 0.35, 0)  # radii down from the top that the fibre reaches; its depth
_BOOT_FRAY, _FRAY_GRAIN = 0.6, (1, 2)  # of that depth
_CLOSED_TOP = 0.6  # radii
_PERIOD_SCATTER = (0.9, 1.1)  # how trunks differ, as factors

# A relief is over the radius, a grain is the frequencies of a noise along and round, and a phase is of a period.
_RING_RELIEF, _RING_DARK_TO, _RING_LIGHT_FROM = 0.1, 0.24, 0.72
_RING_WANDER, _WANDER_GRAIN, _WEATHER_GRAIN, _WEATHERED_FROM = 0.5, (0.5, 0.7), (0.3, 1.6), 0.62
_SCALES_ROUND, _SCALE_RELIEF, _SCALE_SIZES, _SCALE_DARK_TO, _SCALE_LIGHT_FROM = 7, 0.3, (0.7, 1.2), 0.36, 0.68
_SHEATH_RELIEF, _SHEATH_TURN = 0.08, 0.38  # and the turns from one sheath to the next
_STREAK_GRAIN, _STREAK_LIGHT_FROM, _STREAK_ACCENT_TO = (0.7, 3.0), 0.6, 0.25
_DRY_GRAIN, _DRY_FADE, _DRY_FROM, _DEAD_FROM = (1.0, 1.8), 0.2, 0.3, 0.5  # dryness fades with each period up
_JOINT_RELIEF, _JOINT_STEEPNESS, _JOINT_DARK_TO, _JOINT_LIGHT_FROM = 0.4, 9, 0.11, 0.87
_ACCENT_FROM = 0.6  # of a scale's or a culm's own random number

_BLOTCH, _PEELED_UNDER = 8.0, 0.24  # design units, and of noise
_MOSS_FROM, _DAMPER_ON_TOP, _MOSS_ROUND = 0.78, 0.3, 1.3  # of dampness, which is noise; and its frequency round
_TONES = (role.BARK_DARK, role.BARK_LIGHT, role.BARK_ACCENT)
_GREYED = np.arange(len(role.ROLES) + 1)
_GREYED[[role.BARK_MID, role.BARK_LIGHT, role.BARK_ACCENT]], _GREYED[role.BARK_DARK] = role.BARE, role.BARE_DARK


class _Places(NamedTuple):
    """Places on the skins, `[trunks, rows, columns]`."""

    periods: gk.Floats
    """Along the trunk."""
    turns: gk.Floats
    """Round it."""
    trunk: gk.Indices
    noise: Callable[[float, float], gk.Floats]
    """Takes a frequency along the trunk and one round it."""


def _rings(at: _Places) -> tuple[gk.Floats, gk.Indices]:
    phase = (at.periods + _RING_WANDER * at.noise(*_WANDER_GRAIN)) % 1
    choices = [phase < _RING_DARK_TO, phase > _RING_LIGHT_FROM, at.noise(*_WEATHER_GRAIN) > _WEATHERED_FROM]
    return _RING_RELIEF * phase, np.select(choices, _TONES, role.BARK_MID)


def _scales(at: _Places) -> tuple[gk.Floats, gk.Indices]:
    left, right = at.periods + _SCALES_ROUND * at.turns, at.periods - _SCALES_ROUND * at.turns
    rise, own = (left % 1 + right % 1) / 2, gk.hash01(np.floor(left).astype(int), np.floor(right).astype(int) + 64)
    choices = [rise < _SCALE_DARK_TO, rise > _SCALE_LIGHT_FROM, own > _ACCENT_FROM]
    return _SCALE_RELIEF * rise * gk.mix(*_SCALE_SIZES, own), np.select(choices, _TONES, role.BARK_MID)


def _sheaths(at: _Places) -> tuple[gk.Floats, gk.Indices]:
    streaks, dryness = at.noise(*_STREAK_GRAIN), at.noise(*_DRY_GRAIN) - _DRY_FADE * at.periods
    phase = (at.periods + 2 * np.abs((at.turns + _SHEATH_TURN * np.floor(at.periods)) % 1 - 0.5)) % 1
    choices = [dryness > _DEAD_FROM, dryness > _DRY_FROM, streaks > _STREAK_LIGHT_FROM, streaks < _STREAK_ACCENT_TO]
    tones = [role.BARK_DARK, role.FIBRE, role.BARK_LIGHT, role.BARK_ACCENT]
    return _SHEATH_RELIEF * phase, np.select(choices, tones, role.BARK_MID)


def _joints(at: _Places) -> tuple[gk.Floats, gk.Indices]:
    phase = (at.periods + 0 * at.turns) % 1
    ridge = np.maximum(1 - _JOINT_STEEPNESS * np.minimum(phase, 1 - phase), 0)
    choices = [phase < _JOINT_DARK_TO, phase > _JOINT_LIGHT_FROM, gk.hash01(at.trunk) > _ACCENT_FROM]
    return _JOINT_RELIEF * ridge, np.select(choices, _TONES, role.BARK_MID)


# Each with its rows to a period, and its columns.
_PATTERNS = {
    "rings": (_rings, 9, 20),
    "scales": (_scales, 12, 84),
    "sheaths": (_sheaths, 40, 40),
    "joints": (_joints, 8, 7),
}


def cover_trunks(trunks: Trunks, form: TrunkForm, stage: str, rng: Rng) -> Meshes:
    """Wrap each trunk in its pattern. A living one ends in a boot of fibre, and a dead one is open."""
    (pattern, rows, columns), noise = _PATTERNS[form.skin], gk.Noise(rng.bits())
    number, lengths = np.arange(len(trunks.paths))[:, None, None], trunks.lengths()
    periods = np.ceil(lengths / form.period * rng.uniform(*_PERIOD_SCATTER, len(lengths))).astype(int)
    check_working_memory(len(lengths) * int(periods.max()) * rows * columns * BYTES_PER_POINT, "the trunks' skin")
    t = np.minimum(np.arange(periods.max() * rows + 1) / (periods[:, None] * rows), 1)
    turns = np.arange(columns + 1) / columns

    def places(t: gk.Floats, turns: gk.Floats) -> _Places:
        along, x, z = (t * periods[:, None])[..., None], gk.cos(gk.TAU * turns), gk.sin(gk.TAU * turns)
        return _Places(
            along, turns, number, lambda up, round_: noise.value((x * round_ + 9 * number, along * up, z * round_))
        )

    middles = places((t[:, 1:] + t[:, :-1]) / 2, (turns[1:] + turns[:-1]) / 2)
    relief, roles = pattern(places(t, turns % 1))[0], pattern(middles)[1]
    paths, radii = trunks.at(t)
    if stage not in DEAD_STAGES:
        from_top = (1 - t) * lengths[:, None] / radii
        boot = gk.interp(from_top, _BOOT_OUTLINE, 0, _BOOT)
        radii = radii * (1 + form.boot * boot) * np.sqrt(np.minimum(from_top / _CLOSED_TOP, 1))
        is_fibre = boot[:, 1:, None] > _BOOT_FRAY * middles.noise(*_FRAY_GRAIN)
        roles = np.where(is_fibre & (roles != role.BARK_DARK) & (form.boot > 0), role.FIBRE, roles)
    points = gk.tube_points(paths, radii[..., None] * (1 + relief))
    if stage in ("snag", "log"):
        is_peeled = (middles.noise(form.period / _BLOTCH, 1.0) < _PEELED_UNDER) & (roles != role.BARK_DARK)
        roles = np.where(is_peeled, role.FIBRE, _GREYED[roles])
    if stage == "log":
        above = (points[:, 1:, 1:, 1] - paths[:, 1:, None, 1]) / radii[:, 1:, None]
        dampness = middles.noise(form.period / _BLOTCH, _MOSS_ROUND) + _DAMPER_ON_TOP * above
        roles = np.where(dampness > _MOSS_FROM, role.MOSS, roles)
    return Meshes(points, roles * (np.diff(t) > 0)[..., None], np.minimum(_THINNEST / trunks.radii[:, 0], _COARSEST))
