"""Choosing a role for each point of a surface, from its weather."""

from typing import NamedTuple

import numpy as np

import voxolith_genkit as gk
from voxolith_engine.kernels import inline_kernel, kernel
from voxolith_genkit import Floats, Roles

from . import _weathering as field
from . import roles as role
from ._beds import bed_at
from ._cracks import crack_gap
from ._patterns import CUSHION, DRAW, ROSETTE

COLONY = 0.8
"""How much wider a rosette grows in the middle of a colony, in its radii."""

_STONE = np.array(
    [
        (role.DEEP, role.COOL_DARK, role.COOL, role.COOL_LIGHT, role.PALE),
        (role.DEEP, role.DARK, role.MID, role.LIGHT, role.PALE),
        (role.DEEP, role.WARM_DARK, role.WARM, role.WARM_LIGHT, role.PALE),
    ],
    np.uint8,
)
_TONE_STEP, _MINERAL_STEP = 0.6, 0.8  # from one colour to the next
_BED_TONE, _BED_MINERAL, _LAMINA_TONE, _LAMINA_MINERAL = 0.25, -1.1, 0.25, 0.5
_MINERAL_IN_BEDS = 0.08  # what is left of its own variation, where each bed has one colour
_DAMP_SHADE, _DAMP_FRINGE = 0.2, 3.0  # on the tone, and the design units over which it fades
_DRY_CREVICE = -1.3  # the tone under which a crevice shows through the damp
_FACING_UP, _BED_TOP = 0.03, 0.75  # the upward slopes from which snow holds, and from which no strata show
_OCHRE_SHARE, _OCHRE_RADIUS = 0.0625, 0.55  # of the rosettes, and in their radii
_MOSS_RIM = 0.2  # of its score: how far in from its edge moss is darker
_CUSHION_LIGHT, _MOSS_MOTTLE = 0.4, 0.75  # the light on a cushion's top, and that from grain, slope and tone
_MOSS_STEPS = (0.6, 1.4)  # the light at which moss takes its next colour
_CRACK_LIP, _CHIPPED, _LEAST_OPENING = 1.8, 0.7, 0.2  # in a crack's widths
# How far grain frays the edge of each cover, on its score.
_MINERAL_FRAY, _STRATA_FRAY, _LICHEN_FRAY, _MOSS_FRAY, _SNOW_FRAY, _DAMP_FRAY = 0.06, 0.02, 0.05, 0.05, 0.02, 0.6


class Paint(NamedTuple):
    """One rock's settings, at one scale."""

    moss_level: float
    lichen_level: float
    snow_level: float
    """A cover takes the points whose score reaches its level."""
    beds: Floats
    has_strata: bool
    is_wet: bool
    speckle: float
    """How far grain moves the tone."""
    crack_width: float
    """Half a crack's width, in design units."""
    hairline: float
    """The least of it, under which a crack would break up into dashes."""
    crack_role: int
    lip_role: int
    """What lies beside a crack, or 0 for nothing."""


class Grain(NamedTuple):
    """Signed noise that is finer than the weather, for each point."""

    speckle: Floats
    flakes: Floats
    laminae: Floats


def choose_roles(paint: Paint, weather: Floats, patterns: Floats, normals: gk.Points, grain: Grain) -> Roles:
    """Give each point's role."""
    roles = np.empty(len(weather), np.uint8)
    _choose_roles(roles, paint, weather, patterns, normals.y, grain)
    return roles


@inline_kernel
def _step(value: float, count: int) -> int:
    """Choose among some colours. A value of 0 gives the middle one."""
    return int(min(max(value + count / 2, 0.0), count - 1.0))


@inline_kernel
def _stone(
    paint: Paint, weather: Floats, upward: float, grain: float, lamina: float, plate: float, lichen: bool
) -> int:
    tone = weather[field.TONE] + (grain + (2 * plate - 1) * (not paint.has_strata)) * paint.speckle
    mineral, softness = weather[field.MINERAL] + _MINERAL_FRAY * grain, -1.0
    if paint.is_wet:
        tone -= _DAMP_SHADE * min(max(1 + weather[field.DAMP] / _DAMP_FRINGE, 0.0), 1.0)
    if paint.has_strata:
        softness, bed_tone = bed_at(paint.beds, weather[field.BED_LEVEL])
        tone += _BED_TONE * bed_tone + _LAMINA_TONE * lamina
        mineral = _MINERAL_IN_BEDS * mineral + _BED_MINERAL * (bed_tone + _LAMINA_MINERAL * lamina)
    step, is_soft = _step(tone / _TONE_STEP, _STONE.shape[1]), softness + _STRATA_FRAY * grain > 0 and upward < _BED_TOP
    if lichen:  # it is as light as the stone under it, so that the form still shows
        return role.LICHEN if tone > _TONE_STEP / 2 and not is_soft else role.LICHEN_DARK
    if weather[field.TONE] > _DRY_CREVICE and paint.is_wet and weather[field.DAMP] + _DAMP_FRAY * grain > 0:
        return role.WET
    if step and is_soft:
        return role.STRATA
    return int(_STONE[_step(mineral / _MINERAL_STEP, _STONE.shape[0]), step])


@inline_kernel
def _moss(depth: float, cushion: float, brightness: float) -> int:
    light = min(depth / _MOSS_RIM, 1.0) / 2 + _CUSHION_LIGHT * cushion + _MOSS_MOTTLE * brightness
    return role.MOSS_DARK if light < _MOSS_STEPS[0] else role.MOSS if light < _MOSS_STEPS[1] else role.MOSS_LIGHT


@kernel
def _choose_roles(roles: Roles, paint: Paint, table: Floats, patterns: Floats, upward: Floats, noise: Grain) -> None:
    for i in range(len(roles)):
        weather, grain = table[i], noise.speckle[i] + noise.flakes[i]
        moss_depth = weather[field.MOSS] + _MOSS_FRAY * grain - paint.moss_level
        gap = crack_gap(weather[field.FIRST_CRACK], weather[field.SECOND_CRACK])
        opening = weather[field.CRACK_OPENING]
        width = max(paint.crack_width * opening * (1 + _CHIPPED * noise.flakes[i]), paint.hairline)
        width *= opening > _LEAST_OPENING
        if weather[field.SNOW] + _SNOW_FRAY * grain >= paint.snow_level and upward[i] > _FACING_UP:
            roles[i] = role.SNOW
        elif weather[field.MINERAL] < field.CRYSTALLINE / 2:
            tone = weather[field.TONE] + grain * paint.speckle
            roles[i] = role.CRYSTAL_DARK if tone < 0 else role.CRYSTAL if tone < _TONE_STEP else role.CRYSTAL_LIGHT
        elif moss_depth >= 0:
            roles[i] = _moss(moss_depth, patterns[CUSHION, i], grain / 2 + upward[i] + weather[field.TONE] / 3)
        elif gap < width:
            roles[i] = paint.crack_role
        elif gap < _CRACK_LIP * width and paint.lip_role:
            roles[i] = paint.lip_role
        else:
            lichen = COLONY * weather[field.LICHEN] - patterns[ROSETTE, i] + _LICHEN_FRAY * grain >= paint.lichen_level
            if lichen and patterns[DRAW, i] < _OCHRE_SHARE and patterns[ROSETTE, i] < _OCHRE_RADIUS:
                roles[i] = role.OCHRE
            else:
                roles[i] = _stone(paint, weather, upward[i], grain, noise.laminae[i], patterns[DRAW, i], lichen)
