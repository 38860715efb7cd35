"""The patterned skin round a trunk. A pattern gives the relief at each point, and a role for each patch."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from . import roles as role
from ._trunks import Trunks
from .params import DEAD_STAGES, TrunkForm

# On a coarser grid than either of these, the wood inside shows: voxels to a design unit, and to a radius.
_COARSEST, _THINNEST = 0.55, 1.3
_BOOT = 6.0  # radii: how far down from the top the fibre reaches
_CLOSED_TOP = 0.6  # radii
_SCALES_ROUND = 7
_BLOTCH, _PEELED_UNDER = 8.0, 0.24  # design units, and of noise
_MOSS_FROM = 0.78  # of dampness, which is noise and more of it on top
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
    phase = (at.periods + 0.5 * at.noise(0.5, 0.7)) % 1
    weathered = np.where(at.noise(0.3, 1.6) > 0.62, role.BARK_ACCENT, role.BARK_MID)
    return 0.1 * phase, np.select([phase < 0.24, phase > 0.72], [role.BARK_DARK, role.BARK_LIGHT], weathered)


def _scales(at: _Places) -> tuple[gk.Floats, gk.Indices]:
    left, right = at.periods + _SCALES_ROUND * at.turns, at.periods - _SCALES_ROUND * at.turns
    rise, luck = (left % 1 + right % 1) / 2, gk.hash01(np.floor(left).astype(int), np.floor(right).astype(int) + 64)
    tones = [role.BARK_DARK, role.BARK_LIGHT, role.BARK_ACCENT]
    return 0.3 * rise * gk.mix(0.7, 1.2, luck), np.select([rise < 0.36, rise > 0.68, luck > 0.6], tones, role.BARK_MID)


def _sheaths(at: _Places) -> tuple[gk.Floats, gk.Indices]:
    streaks, dryness = at.noise(0.7, 3.0), at.noise(1.0, 1.8) - 0.2 * at.periods
    phase = (at.periods + 2 * np.abs((at.turns + 0.38 * np.floor(at.periods)) % 1 - 0.5)) % 1
    choices = [dryness > 0.5, dryness > 0.3, streaks > 0.6, streaks < 0.25]
    tones = [role.BARK_DARK, role.FIBRE, role.BARK_LIGHT, role.BARK_ACCENT]
    return 0.08 * phase, np.select(choices, tones, role.BARK_MID)


def _joints(at: _Places) -> tuple[gk.Floats, gk.Indices]:
    phase, own = (at.periods + 0 * at.turns) % 1, np.where(gk.hash01(at.trunk) > 0.6, role.BARK_ACCENT, role.BARK_MID)
    ridge = np.maximum(1 - 9 * np.minimum(phase, 1 - phase), 0)
    return 0.4 * ridge, np.select([phase < 0.11, phase > 0.87], [role.BARK_DARK, role.BARK_LIGHT], own)


# Each with its rows to a period, and its columns.
_PATTERNS = {
    "rings": (_rings, 9, 20),
    "scales": (_scales, 12, 84),
    "sheaths": (_sheaths, 40, 40),
    "joints": (_joints, 8, 7),
}


def cover_trunks(trunks: Trunks, form: TrunkForm, stage: str, rng: Rng) -> gk.Sheets:
    """Wrap each trunk in its pattern. A living one ends in a boot of fibre, and a dead one is open."""
    (pattern, rows, columns), noise = _PATTERNS[form.skin], gk.Noise(rng.bits())
    number, lengths = np.arange(len(trunks.paths))[:, None, None], trunks.lengths()
    periods = np.ceil(lengths / form.period * rng.uniform(0.9, 1.1, len(lengths))).astype(int)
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
        boot = gk.interp(from_top, (0.3, 0.85, 1, 0.8, 0.35, 0), 0, _BOOT)
        radii = radii * (1 + form.boot * boot) * np.sqrt(np.minimum(from_top / _CLOSED_TOP, 1))
        is_fibre = (boot[:, 1:, None] > 0.6 * middles.noise(1, 2)) & (roles != role.BARK_DARK) & (form.boot > 0)
        roles = np.where(is_fibre, role.FIBRE, roles)
    points = gk.tube_points(paths, radii[..., None] * (1 + relief))
    if stage in ("snag", "log"):
        is_peeled = (middles.noise(form.period / _BLOTCH, 1.0) < _PEELED_UNDER) & (roles != role.BARK_DARK)
        roles = np.where(is_peeled, role.FIBRE, _GREYED[roles])
    if stage == "log":
        above = (points[:, 1:, 1:, 1] - paths[:, 1:, None, 1]) / radii[:, 1:, None]
        roles = np.where(middles.noise(form.period / _BLOTCH, 1.3) + 0.3 * above > _MOSS_FROM, role.MOSS, roles)
    coarsest = np.minimum(_THINNEST / trunks.radii[:, 0], _COARSEST)
    return gk.Sheets(points, roles * (np.diff(t) > 0)[..., None], coarsest=coarsest)
