"""What is done to the blocks once they are one mass: runnels, hummocks, a flat back, an arch and pits."""

import math

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng
from voxolith_genkit import Floats

from ._carving import FAR
from ._hummocks import raise_hummocks
from ._stones import FIRST_RUBBLE_LABEL, Stones
from .params import RockForm

_RUNNEL_WIDTH, _NARROWEST_RUNNEL = 2.3, 5.0  # in depths, and in design units
_RIB = 0.35  # how far the ribs between runnels stand out, in depths
_MEANDER, _MEANDERS = 0.5, 5  # in a runnel's widths, and how many across the rock
_CREST = (0.15, 0.6)  # in a block's radii: from where runnels begin to where they are at their deepest
_RUNNEL_END = (1.4, 0.4)  # in the rock's heights under the crest: where they have gone, and where they start to fade
_PIT_RADIUS = (0.018, 0.05)  # of the size
_ROOM_FOR_PITS = 40 * 40  # a size squared: as many pits would crumble a smaller stone
_SWARMS, _SWARMING = 4, 0.1  # across the rock, and how much they count against chance
_OPENING_RISE, _HIGHEST_OPENING = 1.36, 0.7  # of the stone's height: over the opening's share, and at most
_SPRINGING = 0.5  # of the opening's height: where its sides begin to curve in
_OPENING_STRAY, _OPENING_RAGGEDNESS = 0.25, 0.07  # of the legs' width, and of the opening's half width
_OPENING_LEDGES = (0.06, 0.25, 0.06)  # frequencies, per design unit
_FLARE = 0.25  # of the stone's half depth
_CORE = -0.75  # the distance at the voxels that are always kept


def sculpt(mass: gk.Mass, stones: Stones, form: RockForm, size: float, rng: Rng) -> None:
    """Apply whatever the form asks for."""
    if form.runnels:
        _dissolve_runnels(mass, stones, form.runnels * size, size, rng.branch("runnels"))
    if form.hummocks:
        raise_hummocks(mass, stones, form, _plan(mass), rng.branch("hummocks"))
    if form.buttresses:
        mass.cut(gk.Planes(np.array([(0.0, 0.0, -1.0)]), stones.envelope.radii[2:].round()))
    if form.opening:
        _wear_opening(mass, stones, form.opening, rng.branch("opening"))
    if form.pits:
        _dissolve_pits(mass, math.ceil(form.pits * min(size * size / _ROOM_FOR_PITS, 1)), size, rng.branch("pits"))
    if not (mass.distance[:, 0] < 0).any():
        _keep_core(mass)


def _plan(mass: gk.Mass) -> tuple[Floats, Floats]:
    x, z = (np.arange(mass.size[axis], dtype=np.float32) + (mass.corner[axis] + 0.5) for axis in (0, 2))
    return np.meshgrid(x, z, indexing="ij")


def _dissolve_runnels(mass: gk.Mass, stones: Stones, depth: float, size: float, rng: Rng) -> None:
    """Cut round channels, with sharp ribs between them, that run out from each block's crest and down its sides."""
    noise, (x, z) = gk.Noise(rng.bits()), _plan(mass)
    meander, vigour = (noise.signed((x, z), _MEANDERS / size, layer=layer) for layer in (0, 1))
    labels, firsts = np.unique(stones.labels, return_index=True)
    for label, block in zip(labels.tolist(), firsts.tolist(), strict=True):
        cells = np.nonzero((mass.labels == label) & (np.abs(mass.distance) < FAR)) if label < FIRST_RUBBLE_LABEL else ()
        if len(cells):
            centre, reach, plan = stones.blocks.centres[block], stones.blocks.reach[block], cells[::2]
            across, along = (x[plan] - centre[0]) / reach[0], (z[plan] - centre[2]) / reach[2]
            count = max(round(2 * (reach[0] + reach[2]) / max(_RUNNEL_WIDTH * depth, _NARROWEST_RUNNEL)), 3)
            phase = gk.atan2(along, across) * (count / gk.TAU) + _MEANDER * meander[plan]
            off_middle = 2 * (phase - np.floor(phase)) - 1
            strength = gk.smoothstep(*_CREST, np.sqrt(across * across + along * along)) * (1 + vigour[plan] / 2)
            strength *= gk.smoothstep(*_RUNNEL_END, (centre[1] + reach[1] - cells[1]) / stones.height)
            mass.distance[cells] += (1 - _RIB - off_middle * off_middle) * strength * depth


def _wear_opening(mass: gk.Mass, stones: Stones, share: float, rng: Rng) -> None:
    """Cut an arch through along z, which flares toward both faces. Some beds stand out into it."""
    x, y, z = (
        np.arange(side, dtype=np.float32) + (low + 0.5) for side, low in zip(mass.size, mass.corner, strict=True)
    )
    (width, _, depth), noise = stones.envelope.radii.tolist(), gk.Noise(rng.bits())
    half, rise = share * width, min(_OPENING_RISE * share, _HIGHEST_OPENING) * stones.height
    spring = _SPRINGING * rise
    across = (x[:, None] - rng.uniform(-1, 1) * _OPENING_STRAY * (width - half)) / half
    up = np.maximum(y + stones.ground - spring, 0) / (rise - spring)
    inside = (1 - np.sqrt(across * across + up * up)) * min(half, rise - spring)
    inside += noise.signed((x[:, None], y), _OPENING_LEDGES) * (_OPENING_RAGGEDNESS * half)
    flare = np.minimum(np.square(z / depth), 1) * (_FLARE * depth)
    np.maximum(mass.distance, np.minimum(inside[..., None] + flare, FAR), out=mass.distance)


def _dissolve_pits(mass: gk.Mass, count: int, size: float, rng: Rng) -> None:
    """Scoop out a few large hollows and many small ones, in swarms."""
    skin = mass.to_volume(1).surface().point
    swarms = gk.Noise(rng.bits()).value(skin, _SWARMS / size) * _SWARMING + rng.random(len(skin.x))
    chosen = np.argsort(np.where(skin.y > 0, -swarms, 0), kind="stable")[:count]
    spread = rng.random(len(chosen))
    mass.hollow(skin.take(chosen).stacked(), size * gk.mix(*_PIT_RADIUS, spread * spread * spread))


def _keep_core(mass: gk.Mass) -> None:
    """Keep a few voxels at the origin, whatever is done to the smallest stone."""
    x, z = -mass.corner[0], -mass.corner[2]
    core = mass.distance[max(x - 1, 0) : max(x + 1, 0), 0, max(z - 1, 0) : max(z + 1, 0)]
    np.minimum(core, _CORE, out=core)
