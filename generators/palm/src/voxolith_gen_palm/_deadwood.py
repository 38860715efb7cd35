"""A snag, a stump and a log, each cut from the mature plant's own trunks."""

import numpy as np

import voxolith_genkit as gk
from voxolith_engine import Rng

from ._trunks import Trunks

# Of a trunk's length.
_SNAG, _LOG = (0.55, 0.85), (0.35, 0.5)
_STUMP, _LOWEST_STUMP = (1.8, 2.8), 6  # radii, and design units
_NODES = np.arange(17) / 16
_SINKING = 0.25  # of a log's radius
_LOG_GAP, _LOG_SPLAY = 2.1, 0.05  # radii between fallen trunks, and how far out of line they lie
_MOST_LOGS = 7
_SPLINTERS, _SPLINTER_GIRTH, _SPLINTER_LENGTH = 9, 0.3, (0.8, 3.6)  # the last two in radii


def snags(trunks: Trunks, rng: Rng) -> Trunks:
    """Break off the crowns."""
    return Trunks(*trunks.at(_NODES * rng.uniform(*_SNAG, (len(trunks.paths), 1))))


def stumps(trunks: Trunks, rng: Rng) -> Trunks:
    """Saw each trunk through, level."""
    radii = trunks.radii[:, :1]
    height = np.round(np.maximum(radii, _LOWEST_STUMP / _STUMP[0]) * rng.uniform(*_STUMP, radii.shape))
    t = np.minimum(height / trunks.paths[:, -1:, 1], 1) * _NODES
    return Trunks(trunks.paths[:, :1] + gk.vector(0, height * _NODES, 0), trunks.at(t)[1])


def logs(trunks: Trunks, rng: Rng) -> Trunks:
    """Lay lengths of trunk side by side along x. Each runs from its broken end to its sawn butt."""
    trunks = Trunks(trunks.paths[:_MOST_LOGS], trunks.radii[:_MOST_LOGS])
    share, splay, shift = rng.random((3, len(trunks.paths), 1))
    share = gk.mix(*_LOG, share)
    length, radii = share * trunks.lengths()[:, None], trunks.at(0.1 + share * (1 - _NODES))[1]
    lane = (np.arange(len(radii))[:, None] - (len(radii) - 1) / 2) * (_LOG_GAP * radii.max() + 1.5)
    x = np.floor(length * gk.mix(0.4, 0.6, shift)) - length * (1 - _NODES)
    z = lane + length * _LOG_SPLAY * (4 * splay - 2) * np.square(1 - _NODES)
    paths = gk.vector(x, radii * (1 - _SINKING), z)
    paths[:, -1, 1:] = paths[:, -2, 1:]  # a face that is square to the grid stays flat on every one
    return Trunks(paths, radii)


def splinters(trunks: Trunks, end: int, rng: Rng) -> gk.Skeleton:
    """Stand torn fibres round the rim at one end of each trunk: 0 for the first node, or -1 for the last."""
    tip, radius = trunks.paths[:, end, None], trunks.radii[:, end, None, None]
    forward, side, up = gk.frame(tip - trunks.paths[:, 1 if end == 0 else -2, None])
    turn = (np.arange(_SPLINTERS) * gk.TAU / _SPLINTERS)[:, None]
    rim = tip + (side * gk.cos(turn) + up * gk.sin(turn)) * radius * (1 - _SPLINTER_GIRTH)
    tips = rim + forward * radius * gk.mix(*_SPLINTER_LENGTH, np.square(rng.random((len(tip), _SPLINTERS, 1))))
    paths = np.stack((tip + 0 * rim - forward * radius, rim, tips), axis=2).reshape(-1, 3, 3)
    girths = (radius[:, 0] * _SPLINTER_GIRTH * np.array([1, 1, 0.2])).repeat(_SPLINTERS, axis=0)
    return gk.Skeleton.of_paths(paths, girths, level=2)
