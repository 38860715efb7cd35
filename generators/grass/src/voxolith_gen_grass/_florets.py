"""The shapes of flowers and seed heads, as tables of strokes round a stalk that points up the y axis and ends at 0.

A flower is 1 wide, and a long head 1 long.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

import voxolith_genkit as gk

from .params import HeadShape

MAIN, ACCENT, STALK = range(3)
"""What a stroke is coloured as."""

_UP, _LEVEL = np.array([0.0, 1.0, 0.0]), gk.TAU / 4


class Strokes(NamedTuple):
    """Tapering segments, one to a row."""

    ends: gk.Vectors
    """`[strokes, 2, 3]`."""
    radii: gk.Floats
    """`[strokes, 2]`."""
    across: gk.Vectors
    """The way in which a flat one is wide, or zero for a round one."""
    ink: gk.Indices

    @classmethod
    def join(cls, tables: list["Strokes"]) -> "Strokes":
        """Put tables one after another."""
        return cls(*map(np.concatenate, zip(*tables, strict=True)))

    def take(self, which: gk.Mask) -> "Strokes":
        """Pick some rows."""
        return Strokes(*(column.compress(which, axis=0) for column in self))


def _strokes(paths: gk.Vectors, radii: ArrayLike, ink: ArrayLike, across: ArrayLike = 0.0) -> Strokes:
    """Make strokes of paths `[paths, nodes, 3]`. `ink` fits `[paths, nodes - 1]`, and `across` `[paths, 3]`."""
    count, steps = len(paths), paths.shape[1] - 1
    radii = np.broadcast_to(radii, paths.shape[:2])
    return Strokes(
        np.stack((paths[:, :-1], paths[:, 1:]), axis=2).reshape(-1, 2, 3),
        np.stack((radii[:, :-1], radii[:, 1:]), axis=2).reshape(-1, 2),
        np.broadcast_to(across, (count, 3)).repeat(steps, axis=0),
        np.broadcast_to(ink, (count, steps)).reshape(-1),
    )


def _spokes(turns: gk.Floats, out: ArrayLike, up: ArrayLike) -> gk.Vectors:
    """Give a path at each turn round the axis. `out` and `up` fit `[paths, nodes]`."""
    return gk.direction(turns, _LEVEL)[:, None] * np.asarray(out)[..., None] + np.asarray(up)[..., None] * _UP


def _axis(up: ArrayLike, radii: ArrayLike, ink: ArrayLike) -> Strokes:
    return _strokes(np.asarray(up, float)[None, :, None] * _UP, radii, ink)


def _petals(count: int, out: ArrayLike, up: ArrayLike, widths: ArrayLike, ink: ArrayLike = MAIN) -> Strokes:
    turns = np.arange(count) * (gk.TAU / count)
    return _strokes(_spokes(turns, out, up), widths, ink, gk.direction(turns + _LEVEL, _LEVEL))


def _spiral(count: int) -> tuple[gk.Floats, gk.Floats]:
    """Give the turns of florets that pack evenly, and a column of how far along they are, from 0 to 1."""
    return np.arange(count) * gk.GOLDEN_ANGLE, ((np.arange(count) + 0.5) / count)[:, None]


def _daisy() -> list[Strokes]:
    rays = _petals(8, out=(0, 0.25, 0.4, 0.5), up=(0, 0.03, 0.03, 0.01), widths=(0.03, 0.075, 0.085, 0.03))
    return [rays, _axis(up=(0.03, 0.04), radii=0.14, ink=ACCENT)]


def _cup() -> list[Strokes]:
    bowl = _petals(
        5, out=(0, 0.22, 0.38, 0.47, 0.5), up=(0, 0.03, 0.16, 0.3, 0.38), widths=(0.05, 0.18, 0.27, 0.22, 0.1)
    )
    return [bowl, _axis(up=(0.1, 0.16), radii=0.12, ink=ACCENT)]


def _umbel() -> list[Strokes]:
    turns, along = _spiral(30)
    out, up = 0.45 * np.sqrt(along), 0.14 - 0.14 * along
    rays = _strokes(_spokes(turns, out * (0, 1), up * (0, 1) - (0.2, 0.05)), 0.0, STALK)
    ink = np.where(np.arange(len(turns)) % 5 == 3, ACCENT, MAIN)[:, None]
    return [
        _axis(up=(-0.2, 0), radii=0.0, ink=STALK),
        rays,
        _strokes(_spokes(turns, out * (1, 1), up * (1, 1)), 0.058, ink),
    ]


def _spike() -> list[Strokes]:
    turns, along = _spiral(26)
    ink = np.where((along > 0.85) | (np.arange(len(turns))[:, None] % 4 == 0), ACCENT, MAIN)
    bells = _spokes(turns, (0.15 - 0.13 * along) * (0.4, 1), along * 0.97 - (0.97, 1.0))
    core = _axis(up=(-0.92, -0.45, -0.22, -0.02), radii=(0.05, 0.05, 0.03, 0.02), ink=(MAIN, MAIN, ACCENT))
    return [core, _strokes(bells, (0.06 - 0.03 * along) * (0.6, 1), ink)]


def _ear() -> list[Strokes]:
    row = np.arange(12)
    turns, along = row * (gk.TAU / 2) + row // 2 % 2 * 0.5, (row[:, None] + 0.5) / len(row)
    out, up = 0.088 - 0.04 * along, 0.72 * along - 1
    grains = _spokes(turns, out * (0.2, 0.75, 1), up + (0, 0.07, 0.15))
    awns = _spokes(turns, out * (1, 1.4), up + (0.15, 0.3))
    return [
        _axis(up=(-1, -0.85, -0.4, -0.02), radii=(0.01, 0.03, 0.02, 0.0), ink=(ACCENT, MAIN, MAIN)),
        _strokes(awns, 0.0, MAIN),
        _strokes(grains, (0.02, 0.042, 0.012), (ACCENT, MAIN)),
    ]


def _plume() -> list[Strokes]:
    turns, along = _spiral(44)
    out = gk.interp(along, (0.1, 0.17, 0.15, 0.1, 0.03))
    wisps = _spokes(turns, out * (0, 0.65, 1), 0.84 * along - (1, 0.89, 0.84))
    core = _axis(up=(-1, -0.75, -0.4, -0.02), radii=(0.01, 0.05, 0.04, 0.0), ink=(ACCENT, MAIN, MAIN))
    return [core, _strokes(wisps, (0.0, 0.025, 0.012), (ACCENT, MAIN))]


def _panicle() -> list[Strokes]:
    row = np.arange(5)[:, None]
    turns, up = row[:, 0] * (gk.TAU / 2), (row - 6) / 8
    spikelets = _spokes(turns, np.array([(0, 0.085, 0.15)]), up + (-0.08, -0.02, 0.05))
    core = _axis(up=(-0.9, -0.2, -0.1, 0), radii=(0.01, 0.015, 0.04, 0.0), ink=(ACCENT, MAIN, MAIN))
    return [_strokes(spikelets, (0.012, 0.04, 0.012), MAIN), core]


def _club() -> list[Strokes]:
    up, radii = (-0.94, -0.84, -0.5, -0.34), (0.075, 0.08, 0.08, 0.075)
    return [_axis(up, radii, ink=(ACCENT, MAIN, MAIN))]


_FLOWERS: dict[HeadShape, Callable[[], list[Strokes]]] = {"daisy": _daisy, "cup": _cup, "umbel": _umbel}
_LONG_HEADS: dict[HeadShape, Callable[[], list[Strokes]]] = {
    "spike": _spike,
    "ear": _ear,
    "plume": _plume,
    "club": _club,
    "panicle": _panicle,
}


def is_long(shape: HeadShape) -> bool:
    """Tell whether a head lies along the end of its stalk. If not, it sits on the tip and faces any way."""
    return shape in _LONG_HEADS


@cache
def strokes_of(shape: HeadShape) -> Strokes:
    """Give the strokes of a head."""
    return Strokes.join((_FLOWERS | _LONG_HEADS)[shape]())
