"""Scenery as a Minecraft schematic. Its trees are plain, since all of it shares 254 block states."""

from itertools import product
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

from .._minecraft import _schem
from .._minecraft._block_table import read_hints
from .._minecraft._build import make_build
from .._minecraft._plants import Planting, plant_out
from .._minecraft._states import AIR, full_state
from .._options import Options
from ._falls import WATER, hold_water
from ._grid import Grid, Stamp, box_around, check_one_scale, stamp_of
from ._props import TURNS, Prop, Scenery


def write_schem(scenery: Scenery, file: BinaryIO) -> None:
    """Write the land's own rectangle, so that pasting it takes nothing from its neighbours."""
    props, numbers = scenery.placed(), {AIR: 0}
    check_one_scale(props)
    stamps = {prop: _stamp_in_blocks(prop, numbers) for prop in props}
    scale, (low, high) = props[0].levels[0].model.voxels_per_metre, box_around(list(stamps.values()))
    low[::2], high[::2] = np.rint(np.array([scenery.origin, np.add(scenery.origin, scenery.area)]) * scale)
    plantings = {
        prop: planting
        for prop in props
        if prop.kind != "ground" and (planting := plant_out(prop.levels[0], {}, read_hints(prop.levels[0])))
    }
    high[1] += any(planting.floats for planting in plantings.values())  # it may rise to the surface
    grid, is_ground = Grid(low, high), np.zeros(vx.MAX_ROLES + 1, bool)
    for prop in props:
        if prop not in plantings:
            grid.add(stamps[prop])
        if prop.kind == "ground":
            is_ground[stamps[prop].model.data] = True
    if WATER in numbers:
        hold_water(grid.data, lambda state: _number(state, numbers))
    for prop, planting in plantings.items():
        _plant(grid, stamps[prop], planting, _soils(planting, is_ground, numbers))
    states = list(numbers)[1:]
    model = grid.model(
        [vx.Role(f"block{value}", state, (0, 0, 0)) for value, state in enumerate(states)], (0, 0, 0), scale
    )
    blocks = {role.id: role.name for role in model.roles}
    _schem.write_schem(vx.Entity(scenery.name, "scenery", model), file, Options(blocks=blocks), scenery.meta)


def _stamp_in_blocks(prop: Prop, numbers: dict[str, int]) -> Stamp:
    """Give a stamp whose values are those of `numbers`, which gains any new block states."""
    build = make_build(prop.levels[0], None, is_plain=True)
    values = [_number(state, numbers) for state in build.states]
    return stamp_of(prop, build.model, np.array(values, np.uint8)[build.ids], ())


def _number(state: str, numbers: dict[str, int]) -> int:
    if (number := numbers.setdefault(full_state(state), len(numbers))) >= vx.MAX_ROLES:
        raise vx.VoxolithError(f"A schematic of scenery is limited to {vx.MAX_ROLES - 1} kinds of block.")
    return number


def _soils(planting: Planting, is_ground: NDArray[np.bool_], numbers: dict[str, int]) -> NDArray[np.uint8]:
    """Give, for each block of the land, the block that a plant stands on there, or 0 where it does not grow."""
    soils, states = np.zeros(vx.MAX_ROLES + 1, np.uint8), list(numbers)
    for ground in np.flatnonzero(is_ground):
        if soil := planting.soil_on(states[ground]):
            soils[ground] = _number(soil, numbers)
    return soils


def _plant(grid: Grid, stamp: Stamp, planting: Planting, soils: NDArray[np.uint8]) -> None:
    """Set each of a small plant's columns, of one or two blocks, only where it has a soil and room."""
    data, ground = stamp.model.data, int(stamp.model.anchor[1])
    # Water is rounded to whole blocks, so its surface may lie a block from the plant's.
    for (x, z), rise in product(np.argwhere(data[:, ground, :]), (0, -1, 1) if planting.floats else (0,)):
        column = np.trim_zeros(data[x, ground:, z])
        under = np.array([x, ground - 1 + rise, z]) + 0.5 - stamp.model.anchor
        feet = np.floor(TURNS[stamp.turns] @ under + stamp.places - grid.low).astype(np.int64)
        feet = feet[((feet >= 0) & (feet + (0, len(column), 0) < grid.data.shape)).all(axis=1)]
        xs, ys, zs = feet[:, :1], feet[:, 1:2] + np.arange(1 + len(column)), feet[:, 2:]
        found = grid.data[xs, ys, zs]
        is_free = (soils[found[:, 0]] > 0) & ~found[:, 1:].any(axis=1)
        found[:, 0], found[:, 1:] = soils[found[:, 0]], column
        grid.data[xs[is_free], ys[is_free], zs[is_free]] = found[is_free]
