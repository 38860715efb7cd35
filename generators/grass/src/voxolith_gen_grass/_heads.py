"""Setting flowers and seed heads on their stalks."""

import math
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

import voxolith_genkit as gk
from voxolith_engine.kernels import kernel

from ._florets import MAIN, Strokes, is_long, strokes_of
from ._shoots import QUARTER_TURN, STEPS, Shoots, head_kinds, squared
from .params import GrassHead, GrassParams
from .roles import VALUES

_MOST_TIP, _MOST_SHIFT = 0.55, 0.9  # how far a fine flower turns from its native pose: radians, and units at its rim
_PETAL_REACH = 0.55  # voxels: a cell this near to a petal is filled
_REACH_BY_SIZE, _LEAST_REACH = 0.25, 0.3  # but a small head reaches only this share of its size; voxels
_NO_INK = -1
# An upright head's x, y and z axes, and which of them tip with it.
_AXIS_HEADINGS, _AXIS_TILTS = QUARTER_TURN * np.array([[0, 0, 1], [1, 0, 1]])
_AXIS_TIPS = np.array([1.0, 1.0, 0.0])

_Columns = tuple[Any, ...]  # numba takes a plain tuple several times faster than a named one


class _Kinds(NamedTuple):
    """The kinds of head that a patch has, ready for one scale."""

    strokes: Strokes
    """Of one kind after another, in design units, with roles for inks."""
    firsts: gk.Indices
    """Where each kind's strokes start, and where the last one's end."""
    is_long: gk.Mask
    nodding: gk.Floats
    freedom: gk.Floats
    """How far a flower turns from its pose in a dense grid, in radians."""


def head_parts(stalks: Shoots, paths: gk.Vectors, params: GrassParams, k: float) -> list[gk.Part]:
    """Set a head on each stalk. In a dense grid, a flower is centred on a voxel and faces along an axis."""
    is_fine = k >= gk.FIRST_FINE
    kinds = _kinds(head_kinds(params.form), params.shape.height, min(k, gk.FIRST_FINE))
    count = int((kinds.firsts[stalks.head + 1] - kinds.firsts[stalks.head]).sum())
    placed = Strokes(np.empty((count, 2, 3)), np.empty((count, 2)), np.empty((count, 3)), np.empty(count, np.int64))
    stems = stalks.head, kinds.is_long[stalks.head], paths, stalks.length, _axes(stalks, kinds)
    _place(tuple(kinds.strokes), kinds.firsts, stems, 0.0 if is_fine else float(k), tuple(placed))
    if not is_fine:
        return [gk.Dots(placed.ends[:, 0], placed.ink)]
    is_flat = gk.dot(placed.across, placed.across) > 0
    is_ray = placed.ink == VALUES["stalk"]  # these go last, or a floret, which is loose, would cut them
    flat, rest = placed.take(is_flat), Strokes.join([placed.take(~is_flat & ~is_ray), placed.take(is_ray)])
    return [
        gk.Ribbons(gk.Skeleton.of_paths(flat.ends, flat.radii), flat.ink, flat.across),
        gk.Stalks(gk.Skeleton.of_paths(rest.ends, rest.radii), rest.ink),
    ]


def _axes(stalks: Shoots, kinds: _Kinds) -> gk.Vectors:
    """Give the x, y and z axes of each head, `[stalks, 3, 3]`."""
    long, freedom = kinds.is_long[stalks.head], kinds.freedom[stalks.head]
    tilt = np.where(stalks.luck < kinds.nodding[stalks.head], QUARTER_TURN - freedom, freedom)
    heading, tilt = np.where(long, stalks.heading, squared(stalks.heading)), np.where(long, stalks.tilt[:, -2], tilt)
    return gk.direction(heading[:, None] + _AXIS_HEADINGS, tilt[:, None] * _AXIS_TIPS + _AXIS_TILTS)


@kernel
def _place(table: _Columns, firsts: gk.Indices, stalks: _Columns, k: float, out: _Columns) -> None:
    """Copy each head's strokes to its stalk. Unless `k` is 0, they hang from the middle of the stalk's voxels."""
    (ends, radii, across, ink), (new_ends, new_radii, new_across, new_ink) = table, out
    (heads, are_long, paths, lengths, axes), row = stalks, 0
    for stalk in range(len(heads)):
        own, is_long = axes[stalk], are_long[stalk]
        for stroke in range(firsts[heads[stalk]], firsts[heads[stalk] + 1]):
            for end in range(2):
                x, y, z = ends[stroke, end, 0], ends[stroke, end, 1], ends[stroke, end, 2]
                # A long head follows its stalk's curve, so its y is a distance back along the stalk.
                place = max(STEPS + is_long * y * STEPS / lengths[stalk], 0.0)
                node, y = min(int(place), STEPS - 1), y * (not is_long)
                for axis in range(3):
                    before = paths[stalk, node, axis]
                    at = before + (paths[stalk, node + 1, axis] - before) * (place - node)
                    at = (math.floor(at * k) + 0.5) / k if k else at
                    new_ends[row, end, axis] = at + x * own[0, axis] + y * own[1, axis] + z * own[2, axis]
                new_radii[row, end] = radii[stroke, end]
            for axis in range(3):
                new_across[row, axis] = across[stroke, 0] * own[0, axis] + across[stroke, 2] * own[2, axis]
            new_ink[row] = ink[stroke]
            row += 1


@lru_cache(maxsize=64)
def _kinds(kinds: tuple[GrassHead, ...], height: int, k: float) -> _Kinds:
    tables, is_fine = [], k >= gk.FIRST_FINE
    for kind in kinds:
        strokes, size = strokes_of(kind.shape), kind.size * height
        strokes = strokes._replace(
            ends=strokes.ends * size * (kind.girth, 1, kind.girth), radii=strokes.radii * size * kind.girth
        )
        if not is_fine:
            strokes = _as_voxels(strokes, min(_PETAL_REACH / k, max(_REACH_BY_SIZE * size, _LEAST_REACH / k)), k)
        roles = np.array([VALUES[kind.role], VALUES[kind.accent], VALUES["stalk"]], np.int64)
        tables.append(strokes._replace(ink=roles[strokes.ink]))
    return _Kinds(
        Strokes.join(tables),
        firsts=np.cumsum([0, *(len(table.ink) for table in tables)], dtype=np.int64),
        is_long=np.array([is_long(kind.shape) for kind in kinds]),
        nodding=np.array([kind.nodding for kind in kinds], float),
        freedom=np.array([min(_MOST_TIP, 2 * _MOST_SHIFT / (kind.size * height)) * is_fine for kind in kinds]),
    )


def _as_voxels(head: Strokes, reach: float, k: float) -> Strokes:
    """Give a dot for each cell within `reach` of a head. Lines would step unevenly, and spoil its symmetry."""
    radii = np.maximum(head.radii, reach)[..., None]
    low = np.ceil((head.ends - radii).min(axis=(0, 1)) * k)
    size = np.floor((head.ends + radii).max(axis=(0, 1)) * k) - low + 1
    cells = (np.indices(size.astype(np.int64).tolist()).reshape(3, -1).T + low) / k
    ink = np.full(len(cells), _NO_INK)
    for (start, end), (first, last), across, own_ink in zip(*head, strict=True):
        t = gk.clamp(gk.dot(cells - start, end - start) / (gk.dot(end - start, end - start) + 1e-12))
        away, radius = cells - gk.mix(start, end, t[:, None]), gk.mix(first, last, t)
        if across.any():
            away, radius = away - across * np.clip(gk.dot(away, across), -radius, radius)[:, None], 0
        ink[gk.length(away) < np.maximum(radius, reach)] = own_ink
    cells, ink = cells[ink != _NO_INK], ink[ink != _NO_INK]
    if not cells[:, ::2].any():  # with no room for petals, their colour matters more than the eye's
        ink[:] = MAIN
    return Strokes(cells[:, None].repeat(2, 1), np.zeros((len(cells), 2)), 0 * cells, ink)
