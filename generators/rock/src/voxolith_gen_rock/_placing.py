"""Sliding a stone in against those that are there already."""

import math

import numpy as np

import voxolith_genkit as gk
from voxolith_engine.kernels import inline_kernel, kernel
from voxolith_genkit import Floats, Indices, Vectors

from ._blocks import Blocks

_LANES = 7  # rays side by side, at each height
_LANE_SPREAD = 0.8  # of the stone's radius
_HEIGHTS = (0.1, 0.35, 0.6)  # of the way from the ground to the stone's top
_STEP = 0.4  # design units


def slide_in(blocks: Blocks, firsts: Indices, azimuths: Floats, overlaps: Floats, ground: float) -> None:
    """Move each stone but the first in from afar, toward the origin, until it overlaps an earlier one.

    Stone `i` has the blocks from `firsts[i]` up to `firsts[i + 1]`.
    """
    _slide_in(blocks, firsts, gk.direction(azimuths, math.pi / 2), overlaps, ground)


@inline_kernel
def _distance(blocks: Blocks, block: int, x: float, y: float, z: float) -> float:
    squares, radius = 0.0, blocks.rounding[block]
    for plane in blocks.planes[block]:
        beyond = max(x * plane[0] + y * plane[1] + z * plane[2] - plane[3] + radius, 0.0)
        squares += beyond * beyond
    return float(np.sqrt(squares) - radius)


@inline_kernel
def _extent(
    blocks: Blocks, first: int, last: int, aside: float, height: float, way_x: float, way_z: float, least: float
) -> float:
    """Give how far some blocks reach along a level ray that passes `aside` of the origin, or else `least`."""
    extent = least
    for block in range(first, last):
        centre, reach = blocks.centres[block], blocks.reach[block]
        x, y, z = -aside * way_z - centre[0], height - centre[1], aside * way_x - centre[2]
        if abs(y) > reach[1] or abs(z * way_x - x * way_z) > reach[0] * abs(way_z) + reach[2] * abs(way_x):
            continue
        middle, half = -x * way_x - z * way_z, reach[0] * abs(way_x) + reach[2] * abs(way_z)
        along = middle + half
        while along > max(extent, middle - half):
            distance = _distance(blocks, block, x + along * way_x, y, z + along * way_z)
            if distance <= 0:
                extent = along
            along -= max(distance / 2, _STEP)
    return extent


@kernel
def _slide_in(blocks: Blocks, firsts: Indices, ways: Vectors, overlaps: Floats, ground: float) -> None:
    for stone in range(1, len(ways)):
        first, last, way_x, way_z = firsts[stone], firsts[stone + 1], ways[stone, 0], ways[stone, 2]
        top = radius = travel = 0.0
        for block in range(first, last):
            top = max(top, blocks.centres[block, 1] + blocks.reach[block, 1])
            radius = max(radius, abs(blocks.centres[block, 0]) + blocks.reach[block, 0])
        base, berth = min(ground, top / 2), 1 + max(-overlaps[stone], 0) / radius / 2  # a gap is kept sideways too
        for lane in range(_LANES):
            aside = (2 * lane / (_LANES - 1) - 1) * _LANE_SPREAD * radius
            for share in _HEIGHTS:
                height = base + (top - base) * share
                own = _extent(blocks, first, last, -aside, height, -way_x, -way_z, -math.inf)
                if own > -math.inf:
                    ahead = own - overlaps[stone]
                    travel = ahead + _extent(blocks, 0, first, aside * berth, height, way_x, way_z, travel - ahead)
        for block in range(first, last):
            blocks.centres[block, 0] += travel * way_x
            blocks.centres[block, 2] += travel * way_z
