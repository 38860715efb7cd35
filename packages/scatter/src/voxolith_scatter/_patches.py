"""Noise that divides the land into patches."""

import numpy as np

import voxolith_genkit as gk

from ._tile import Floats


def patches(seed: int, x: Floats, z: Floats, size: float, layer: int = 0) -> Floats:
    """Give noise whose values are spread about evenly from 0 to 1."""
    return gk.smoothstep(0.19, 0.81, gk.Noise(seed).fbm((x, z), 1 / size, octaves=2, layer=layer).astype(np.float64))
