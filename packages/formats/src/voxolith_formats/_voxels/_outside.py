"""Telling the open air around a sparse model from the cavities inside it.

The search never visits the model's box. Within bricks it floods a bit per voxel; between them, each run of
missing bricks along z is one node, a gap, however long it is.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx
from voxolith_engine.kernels import inline_kernel, kernel

from ._bricks import BRICKS_PER_PASS, KEY_BITS, brick_coords, brick_keys, bricks_in_order

Bits = NDArray[np.uint64]
"""A bit per voxel, `[n, 8]`: word x of a brick holds voxel (x, y, z) at bit 8y + z."""

# The six sides are numbered -x, +x, -y, +y, -z, +z. This is what a step to each adds to a key.
_STEPS = np.array([way << shift for shift in (2 * KEY_BITS, KEY_BITS, 0) for way in (-1, 1)])
_DOWN = 2

_NONE, _ALL = np.uint64(0), np.uint64(0xFFFFFFFFFFFFFFFF)
_FIRST_Z, _LAST_Z = np.uint64(0x0101010101010101), np.uint64(0x8080808080808080)
_ONE, _SEVEN, _ROW, _SEVEN_ROWS = np.uint64(1), np.uint64(7), np.uint64(8), np.uint64(56)


class Outside(NamedTuple):
    """A model's space as nodes: its `n` bricks in order, the gap after each, the sky, and the ground."""

    order: NDArray[np.intp]
    """Each brick's number in the model."""
    coords: NDArray[np.int32]
    neighbors: NDArray[np.int32]
    """The node on each of a brick's six sides."""
    solid: Bits
    air: Bits
    """The empty voxels of each brick that open air reaches."""
    is_open: NDArray[np.bool_]
    """By node: whether a gap, the sky or the ground is open air."""

    def faces(self, side: int) -> Bits:
        """Mark the voxels that have open air on one side."""
        faces = np.empty_like(self.solid)
        _mark_faces(self.solid, self.air, self.neighbors, self.is_open, side, faces)
        return faces

    def enclosed_gaps(self) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """Give the first place and the length of each run of missing bricks that open air does not reach."""
        count = len(self.order)
        before = np.flatnonzero((self.neighbors[:, 5] >= count) & ~self.is_open[self.neighbors[:, 5]])
        return self.coords[before] + np.array([0, 0, 1], np.int32), np.diff(self.coords[:, 2])[before] - 1


def find_outside(model: vx.SparseModel, *, on_ground: bool = False) -> Outside:
    """Flood a model from outside, through faces only. With `on_ground`, no air comes up from below its box."""
    order = bricks_in_order(model)
    count, coords = len(order), model.coords[order]
    keys = brick_keys(coords)
    sky, ground = 2 * count, 2 * count + 1

    def nodes_at(places: NDArray[np.int64], side: int) -> NDArray[np.int32]:
        wanted = places + _STEPS[side]
        after = np.searchsorted(keys, wanted)
        here, before = keys[np.minimum(after, count - 1)], keys[after - 1]
        in_gap = (after > 0) & (after < count) & (here >> KEY_BITS == before >> KEY_BITS)
        nodes = np.select([here == wanted, in_gap], [after, count + after - 1], sky).astype(np.int32)
        if on_ground and side == _DOWN:
            nodes[brick_coords(places)[:, 1] == 0] = ground
        return nodes

    neighbors = np.stack([nodes_at(keys, side) for side in range(6)], axis=1)
    # Where two runs lie side by side, an end of one is beside the other. So only their ends need look around.
    gaps = np.flatnonzero((count <= neighbors[:, 5]) & (neighbors[:, 5] < sky))
    beside = np.concatenate([nodes_at(end, side) for end in (keys[gaps] + 1, keys[gaps + 1] - 1) for side in range(4)])
    links = np.stack([np.tile(count + gaps, 8), beside], axis=1)[(count <= beside) & (beside != ground)]

    solid = _solid_bits(model, order)
    air, is_open = np.zeros_like(solid), np.arange(ground + 1) == sky
    _flood(solid, air, neighbors, links.astype(np.int32), is_open, np.ones(count, np.bool_))
    return Outside(order, coords, neighbors, solid, air, is_open)


def _solid_bits(model: vx.SparseModel, order: NDArray[np.intp]) -> Bits:
    bits = np.empty((len(order), vx.BRICK), np.uint64)
    for start in range(0, len(order), BRICKS_PER_PASS):
        part = slice(start, start + BRICKS_PER_PASS)
        bits[part] = np.packbits(model.bricks[order[part]] != 0, bitorder="little").view("<u8").reshape(-1, vx.BRICK)
    return bits


@inline_kernel
def _air_at(air: Bits, is_open: NDArray[np.bool_], node: int, x: int) -> np.uint64:
    if node < len(air):
        return air[node, x]
    return _ALL if is_open[node] else _NONE


@inline_kernel
def _air_beside(
    air: Bits, neighbors: NDArray[np.int32], is_open: NDArray[np.bool_], brick: int, x: int, side: int
) -> np.uint64:
    """Mark, in one word of a brick, the voxels that have open air on one side."""
    if side == 0 and x > 0:
        return air[brick, x - 1]
    if side == 1 and x < 7:
        return air[brick, x + 1]
    own: np.uint64 = air[brick, x]
    theirs = _air_at(air, is_open, neighbors[brick, side], 7 - x if side < 2 else x)
    if side == 2:
        return own << _ROW | theirs >> _SEVEN_ROWS
    if side == 3:
        return own >> _ROW | theirs << _SEVEN_ROWS
    if side == 4:
        return (own & ~_LAST_Z) << _ONE | (theirs & _LAST_Z) >> _SEVEN
    if side == 5:
        return (own & ~_FIRST_Z) >> _ONE | (theirs & _FIRST_Z) << _SEVEN
    return theirs


@inline_kernel
def _touches(air: Bits, brick: int, side: int) -> bool:
    """Tell whether a brick has open air against one of its sides."""
    if side < 2:
        return bool(air[brick, 7 * side] != _NONE)
    anywhere = _NONE
    for x in range(8):
        anywhere |= air[brick, x]
    if side < 4:
        return bool((anywhere << _SEVEN_ROWS if side == 2 else anywhere >> _SEVEN_ROWS) != _NONE)
    return bool(anywhere & (_FIRST_Z if side == 4 else _LAST_Z) != _NONE)


@inline_kernel
def _flood_brick(solid: Bits, air: Bits, neighbors: NDArray[np.int32], is_open: NDArray[np.bool_], brick: int) -> bool:
    """Spread the air in a brick as far as it goes, and tell whether it spread at all."""
    rounds, growing = 0, True
    while growing:
        rounds, growing = rounds + 1, False
        for x in range(8):
            unreached = ~(solid[brick, x] | air[brick, x])
            for side in range(6 if unreached else 0):
                reached = unreached & _air_beside(air, neighbors, is_open, brick, x, side)
                air[brick, x] |= reached
                growing |= reached != _NONE
    return rounds > 1


@inline_kernel
def _pass_on(
    air: Bits, neighbors: NDArray[np.int32], is_open: NDArray[np.bool_], is_due: NDArray[np.bool_], brick: int
) -> None:
    """Let a brick's new air into the nodes around it."""
    for side in range(6):
        node = neighbors[brick, side]
        if node < 2 * len(air) and _touches(air, brick, side):
            if node < len(air):
                is_due[node] = True
            else:
                is_open[node] = True


@kernel
def _flood(
    solid: Bits,
    air: Bits,
    neighbors: NDArray[np.int32],
    links: NDArray[np.int32],
    is_open: NDArray[np.bool_],
    is_due: NDArray[np.bool_],
) -> None:
    """Sweep the bricks, forwards and backwards in turn, until the air stops spreading."""
    count, sweeps, spreading = len(solid), 0, True
    while spreading:
        sweeps, spreading = sweeps + 1, False
        for turn in range(len(links)):
            link = turn if sweeps % 2 else len(links) - 1 - turn
            if is_open[links[link, 0]] != is_open[links[link, 1]]:
                is_open[links[link, 0]] = is_open[links[link, 1]] = spreading = True
        for turn in range(count):
            brick = turn if sweeps % 2 else count - 1 - turn
            for side in range(6):  # a gap does not know the bricks beside it, so they must keep asking
                is_due[brick] |= neighbors[brick, side] < 2 * count and is_open[neighbors[brick, side]]
            if is_due[brick] and _flood_brick(solid, air, neighbors, is_open, brick):
                _pass_on(air, neighbors, is_open, is_due, brick)
                spreading = True
            is_due[brick] = False


@kernel
def _mark_faces(
    solid: Bits, air: Bits, neighbors: NDArray[np.int32], is_open: NDArray[np.bool_], side: int, faces: Bits
) -> None:
    for brick in range(len(solid)):
        for x in range(8):
            faces[brick, x] = solid[brick, x] & _air_beside(air, neighbors, is_open, brick, x, side)
