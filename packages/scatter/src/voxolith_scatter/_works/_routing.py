"""The best way between two places for a path that never climbs too steeply: Dijkstra's search, in 56 directions.

With so many directions, some always cross a hillside gently enough. Turns have a cost, so the way zigzags in long legs.
"""

import math
from itertools import product

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx
import voxolith_genkit as gk
from voxolith_engine.kernels import inline_kernel, kernel

from .._heap import pop, push
from .._land._grids import Grid, blurred, sampled, slopes
from .._land._land import Land
from .._neighbours import nearest_within
from .._tile import MAX_SIDE, Floats, Tile

_CELL = 2  # metres
_DETOUR, _SUMMIT_WITHIN = 300, 1000  # metres
_NEAR_ENOUGH = 3  # cells from a stop, where the way may begin or end
# The long ones fill the widest gaps between the others' directions, which are beside the axes.
_SHORT_MOVES = [move for move in product(range(-4, 5), repeat=2) if math.gcd(*move) == 1]
_MOVES = np.array([*_SHORT_MOVES, *product((-1, 1), (-7, 7)), *product((-7, 7), (-1, 1))])
_LENGTHS = np.sqrt(np.square(_MOVES).sum(axis=1))
# In metres of level walking: for turning right round; and for each metre of water, of a prop, and so on.
_TURN_COST, _WATER_COST, _PROP_COST, _SIDEHILL_COST, _CLIMB_COST, _WANDER_COST = 70, 10, 200, 1.5, 0.6, 1.2
_TURNS = _TURN_COST / 2 * (1 - (_MOVES[:, None] * _MOVES).sum(axis=2) / (_LENGTHS[:, None] * _LENGTHS))
_WANDER_SIZE = 30  # metres
_DEEPEST_WATER, _DEEPEST_CUT = 2.0, 3.0  # metres
_NO_MOVE = -1
_QUEUED_PER_CELL = 8


def route(
    land: Land, whole: Tile | None, start: Floats, end: Floats | None, grade: float, avoid: Floats, seed: int
) -> Floats:
    """Give the corners of a way from one place to another, or with no end to the highest that can be reached."""
    area = _area_for(start, end, whole)
    heights = blurred(sampled(lambda x, z: np.fmax(land.height(x, z), land.water(x, z)), area, _CELL), 2)
    tolls = sampled(lambda x, z: _tolls(land, x, z, avoid, seed), area, _CELL)
    tolls += np.float32(_SIDEHILL_COST) * np.square(slopes(heights, _CELL))
    costs, moves = np.full(heights.shape, np.inf, np.float32), np.full(heights.shape, _NO_MOVE, np.int8)
    first, last = (_cell_of(place, area, heights.shape) for place in (start, start if end is None else end))
    costs[first] = 0
    heap, is_settled = np.empty(_QUEUED_PER_CELL * heights.size, np.int64), np.zeros(heights.shape, bool)
    goal = -1 if end is None else last[0] * heights.shape[1] + last[1]
    _search(heights, tolls, costs, costs.view(np.int32), moves, is_settled, heap, first, goal, grade * _CELL)
    reached = np.argwhere(np.isfinite(costs))
    if end is None:
        best = reached[heights[tuple(reached.T)].argmax()]
        return np.vstack([start, _traced(moves, best) * _CELL + area[:2]])
    best = reached[np.square(reached - last).sum(axis=1).argmin()]
    if np.abs(best - last).max() > _NEAR_ENOUGH:
        raise vx.VoxolithError(
            "No way from {:.0f},{:.0f} to {:.0f},{:.0f} gets past {},{}: the land beyond is too steep, or the water "
            "too deep. Move a stop, or allow a steeper grade.".format(*start, *end, *(best * _CELL + area[:2]))
        )
    return np.vstack([start, (_traced(moves, best) * _CELL + area[:2])[1:-1], end])


def _area_for(start: Floats, end: Floats | None, whole: Tile | None) -> Tile:
    """Give the land to search. Its points lie on a grid that is fixed to the world."""
    stops, margin = ([start], _SUMMIT_WITHIN if whole else _DETOUR) if end is None else ([start, end], _DETOUR)
    low, high = (np.min(stops, axis=0) // _CELL * _CELL).astype(int), np.ceil(np.max(stops, axis=0)).astype(int)
    if (high - low).max() > MAX_SIDE:
        raise vx.VoxolithError(f"Its stops may be at most {MAX_SIDE:,} m apart, along x and along z.")
    area = Tile(*low.tolist(), *(high - low).tolist()).grown(margin)
    return area.clipped(whole.grown(-2 * _CELL)) if whole else area


def _tolls(land: Land, x: Floats, z: Floats, avoid: Floats, seed: int) -> Floats:
    """Give the cost of a metre. Without some noise, a path on the plain would be ruled straight."""
    depths = np.nan_to_num(land.surface(x, z) - land.height(x, z))
    tolls = 1 + _WANDER_COST * gk.Noise(seed).value((x, z), 1 / _WANDER_SIZE) + _WATER_COST * (depths > 0)
    if len(avoid):
        nearest, distances = nearest_within(x, z, avoid, avoid[:, 2].max())
        tolls += _PROP_COST * (distances < avoid[nearest, 2])
    return np.where(depths > _DEEPEST_WATER, np.inf, tolls)


def _cell_of(place: Floats, area: Tile, shape: tuple[int, ...]) -> tuple[int, int]:
    x, z = np.clip(np.rint((place - area[:2]) / _CELL).astype(int), 0, np.subtract(shape, 1)).tolist()
    return x, z


def _traced(moves: NDArray[np.int8], last: NDArray[np.intp]) -> NDArray[np.intp]:
    cells = [last]
    while (move := moves[tuple(cells[-1])]) != _NO_MOVE:
        cells.append(cells[-1] - _MOVES[move])
    return np.array(cells[::-1])


@inline_kernel
def _cost_of_move(heights: Grid, tolls: Grid, x: int, z: int, move: int, most_rise: float) -> float:
    across, along = _MOVES[move, 0], _MOVES[move, 1]
    rise, steps, toll = heights[x + across, z + along] - heights[x, z], max(abs(across), abs(along)), 0.0
    effort = abs(rise) / (most_rise * _LENGTHS[move])
    if effort > 1:
        return np.inf
    for step in range(1, steps + 1):
        at_x, at_z = x + (2 * across * step + steps) // (2 * steps), z + (2 * along * step + steps) // (2 * steps)
        cut = abs(heights[at_x, at_z] - heights[x, z] - rise * step / steps)
        toll += tolls[at_x, at_z] + cut if cut <= _DEEPEST_CUT else np.inf
    return _CELL * _LENGTHS[move] * (toll / steps + _CLIMB_COST * effort * effort)


@kernel
def _search(
    heights: Grid,
    tolls: Grid,
    costs: Grid,
    bits: NDArray[np.int32],
    moves: NDArray[np.int8],
    is_settled: NDArray[np.bool_],
    heap: NDArray[np.int64],
    first: tuple[int, int],
    goal: int,
    most_rise: float,
) -> None:
    (width, depth), size = heights.shape, 1
    push(heap, 0, 0, first[0] * depth + first[1])
    while size:
        size -= 1
        cell = pop(heap, size)
        x, z = cell // depth, cell % depth
        if cell == goal:
            return
        for move in range(0 if is_settled[x, z] else len(_MOVES)):
            to_x, to_z = x + _MOVES[move, 0], z + _MOVES[move, 1]
            if not (0 <= to_x < width and 0 <= to_z < depth) or is_settled[to_x, to_z]:
                continue
            cost = costs[x, z] + _cost_of_move(heights, tolls, x, z, move, most_rise)
            cost += 0.0 if moves[x, z] == _NO_MOVE else _TURNS[moves[x, z], move]
            if cost < costs[to_x, to_z] and size < len(heap):
                costs[to_x, to_z], moves[to_x, to_z] = cost, move
                push(heap, size, bits[to_x, to_z], to_x * depth + to_z)
                size += 1
        is_settled[x, z] = True
