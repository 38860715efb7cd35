"""Hummocks: cushions that lie over a rock's top and hang down its sides in tongues. Moss takes to them first."""

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng
from voxolith_engine.kernels import kernel
from voxolith_genkit import Floats

from ._carving import FAR, Labels
from ._patterns import CUSHION, patterns_at
from ._stones import CUSHION_LABEL, FIRST_RUBBLE_LABEL, Stones
from ._weathering import summits_of
from .params import RockForm

_HIGHEST, _BETWEEN = 2.2, 0.35  # design units, and the share of that height that is left between two cushions
_PATCHES = 4.5  # across the rock
_ON_HIGH = 0.6  # how much the height of the top counts against chance, for where they grow
_LOBING = 0.45  # how much the cushions count, which gives a patch a lobed edge
_LOWEST_HEM = 0.66  # of the height of the brink: a low block that was all moss would be a bush
_LIP, _TONGUE = 1.5, (0.0, 0.3)  # how far they hang: design units, and the least and most more, of the size
_TONGUE_FREQUENCY = 0.3  # per design unit
_THRIVING = 3.0  # how quickly tongues lengthen inward from the edge of a patch
_ON_SIDES = np.float32(0.55)  # design units thick
_OVERHANG = 2  # cells by which they may reach past the brink


def raise_hummocks(mass: gk.Mass, stones: Stones, form: RockForm, plan: tuple[Floats, Floats], rng: Rng) -> None:
    """Lay cushions over the share of the top that the form asks for. `plan` is the x and z of each column."""
    noise, size, summits = gk.Noise(rng.bits()), stones.envelope.size, summits_of(mass)
    (x, z), brinks = plan, np.empty_like(summits)
    _highest_around(brinks, summits)
    zeros = np.zeros(x.size, np.float32)
    from_above = gk.Points(x.ravel(), zeros, z.ravel()), gk.Points(zeros, zeros + 1, zeros)
    domes = patterns_at(*from_above, stones.pattern_shift)[CUSHION].reshape(x.shape)

    vigour = noise.signed(plan, _PATCHES / size) + brinks * np.float32(_ON_HIGH / stones.height) + _LOBING * domes
    vigour -= min(gk.cover_threshold(vigour[summits > 0], min(form.hummock_cover, 0.99)), FAR)
    tongues = np.maximum(noise.signed(plan, _TONGUE_FREQUENCY, layer=1), 0)
    hanging = _LIP + size * np.minimum(_THRIVING * vigour, 1) * gk.mix(*_TONGUE, tongues)
    hems = np.where(vigour > 0, np.maximum(brinks - hanging, _LOWEST_HEM * brinks), mass.size[1])
    heights = min(form.hummocks * size, _HIGHEST) * gk.mix(_BETWEEN, 1, domes)
    _lay(mass.distance, mass.labels, hems.astype(np.int64), brinks, heights.astype(np.float32))


@kernel
def _highest_around(brinks: Floats, summits: Floats) -> None:
    width, depth = summits.shape
    for x in range(width):
        for z in range(depth):
            highest = summits[x, z]
            for near in range(max(x - _OVERHANG, 0), min(x + _OVERHANG + 1, width)):
                highest = max(highest, summits[near, z])
            for near in range(max(z - _OVERHANG, 0), min(z + _OVERHANG + 1, depth)):
                highest = max(highest, summits[x, near])
            brinks[x, z] = highest


@kernel
def _lay(distance: Floats, labels: Labels, hems: gk.Indices, brinks: Floats, heights: Floats) -> None:
    for x in range(distance.shape[0]):
        for z in range(distance.shape[2]):
            for y in range(hems[x, z], min(int(brinks[x, z] + FAR), distance.shape[1])):
                if abs(distance[x, y, z]) < FAR and labels[x, y, z] < FIRST_RUBBLE_LABEL:
                    distance[x, y, z] -= _ON_SIDES if y < brinks[x, z] - 1 else heights[x, z]
                    labels[x, y, z] = CUSHION_LABEL
