"""Scenery as a Minecraft schematic. Each prop keeps the blocks that it would have in a file of its own."""

from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

from .._minecraft import _schem
from .._minecraft._block_table import read_hints
from .._minecraft._build import make_build
from .._minecraft._plants import plant_out
from .._minecraft._states import AIR, full_state
from .._options import Options
from ._grid import Grid, Stamp, box_around, check_one_scale, stamp_of
from ._props import TURNS, Prop, Scenery


def write_schem(scenery: Scenery, file: BinaryIO) -> None:
    """Write the land's own rectangle, so that pasting it takes nothing from its neighbours."""
    props, numbers = scenery.placed(), {AIR: 0}
    check_one_scale(props)
    stamps = {prop: _stamp_in_blocks(prop, numbers) for prop in props}
    scale, (low, high) = props[0].levels[0].model.voxels_per_metre, box_around(list(stamps.values()))
    low[::2], high[::2] = np.rint(np.array([scenery.origin, np.add(scenery.origin, scenery.area)]) * scale)
    grid, is_soil = Grid(low, high), np.zeros(vx.MAX_ROLES + 1, bool)
    small = {
        prop for prop in props if prop.kind != "ground" and plant_out(prop.levels[0], {}, read_hints(prop.levels[0]))
    }
    for prop in props:
        if prop not in small:
            grid.add(stamps[prop])
        if prop.kind == "ground" and not any(role.material for role in prop.levels[0].model.roles):
            is_soil[stamps[prop].model.data] = True
    is_soil[0] = False
    for prop in props:
        if prop in small:
            _plant(grid, stamps[prop], is_soil)
    states = list(numbers)[1:]
    model = grid.model(
        [vx.Role(f"block{value}", state, (0, 0, 0)) for value, state in enumerate(states)], (0, 0, 0), scale
    )
    blocks = {role.id: role.name for role in model.roles}
    _schem.write_schem(vx.Entity(scenery.name, "scenery", model), file, Options(blocks=blocks))


def _stamp_in_blocks(prop: Prop, numbers: dict[str, int]) -> Stamp:
    """Give a stamp whose values are those of `numbers`, which gains any new block states."""
    build = make_build(prop.levels[0], None)
    values = [numbers.setdefault(full_state(state), len(numbers)) for state in build.states]
    if len(numbers) > vx.MAX_ROLES:
        raise vx.VoxolithError(f"A schematic of scenery is limited to {vx.MAX_ROLES - 1} kinds of block.")
    return stamp_of(prop, build.model, np.array(values, np.uint8)[build.ids], ())


def _plant(grid: Grid, stamp: Stamp, is_soil: NDArray[np.bool_]) -> None:
    """Set each of a small plant's columns, a soil and one or two blocks, only where it has ground and room."""
    data = stamp.model.data
    for x, z in np.argwhere(data[:, 0, :]):
        column = np.trim_zeros(data[x, :, z])
        middle = np.array([x, 0, z]) + 0.5 - stamp.model.anchor
        feet = np.floor(TURNS[stamp.turns] @ middle + stamp.places - grid.low).astype(np.int64)
        feet = feet[((feet >= 0) & (feet + (0, len(column) - 1, 0) < grid.data.shape)).all(axis=1)]
        xs, ys, zs = feet[:, :1], feet[:, 1:2] + np.arange(len(column)), feet[:, 2:]
        found = grid.data[xs, ys, zs]
        is_free = is_soil[found[:, 0]] & ~found[:, 1:].any(axis=1)
        grid.data[xs[is_free], ys[is_free], zs[is_free]] = column
