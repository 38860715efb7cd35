"""Small plants as the game's own grass, ferns, flowers and mushrooms, each on a soil where it survives.

At a block to the metre, a tuft built of solid blocks is only a green lump.
"""

import math
from collections import Counter
from collections.abc import Mapping
from itertools import chain
from typing import NamedTuple

import numpy as np

import voxolith_engine as vx

from ._block_table import AUTUMN, PLANT
from ._blocks import entries_for, nearest_block
from ._states import AIR, full_state, split_state

_SMALLEST_SCULPTURE_SCALE = 2  # voxels per metre
# In blocks. Below that scale, what is taller than these was meant to be a giant.
_TALLEST_GRASS, _TALLEST_MUSHROOM = 8, 3
_TOO_LOW_TO_SCULPT = 2
_COLUMNS_PER_FLOWER = 3
_FLOWER_SCALE = 10  # times the model's own: fine enough to show single flowers

_TALL_FORMS = {
    "minecraft:grass": "minecraft:tall_grass",
    "minecraft:short_grass": "minecraft:tall_grass",
    "minecraft:fern": "minecraft:large_fern",
}
_MUSHROOMS = {"red_mushroom": "c82f2d", "brown_mushroom": "957051"}
# In daylight, a mushroom lives only on podzol or mycelium.
_SOILS = {f"minecraft:{name}": "minecraft:podzol" for name in _MUSHROOMS} | {
    "minecraft:dead_bush": "minecraft:coarse_dirt",
    "minecraft:lily_pad": "minecraft:water",
}
_TURF, _WATER = "minecraft:grass_block", "minecraft:water"
_PLAIN_EARTHS = (_TURF, "minecraft:coarse_dirt", "minecraft:dirt")
# What lives on a plain earth lives on any of these.
_EARTHS = (
    *_PLAIN_EARTHS,
    *(f"minecraft:{name}" for name in ("podzol", "rooted_dirt", "moss_block", "mud", "mycelium")),
)
_FLOWERS = {
    "dandelion": "f5d935",
    "poppy": "d8302a",
    "orange_tulip": "ec8a2a",
    "oxeye_daisy": "eeeee6",
    "pink_tulip": "e892b8",
    "allium": "b878ed",
    "cornflower": "466aeb",
    "blue_orchid": "2abffd",
}

_Column = tuple[int, int]


class Planting(NamedTuple):
    """A small plant as the game's own."""

    model: vx.DenseModel
    """Its role ids are block states. Its lowest layer is the soil, unless that is water, which would spill."""
    plant: str
    soil: str

    @property
    def floats(self) -> bool:
        """Whether it lies on water."""
        return self.soil == _WATER

    def soil_on(self, ground: str) -> str | None:
        """Give the block to stand on where the land has `ground`, or `None` if it does not grow there.

        The land keeps its looks: a path, snow or rock is never dug up, and earth changes only if the plant needs it.
        """
        name, is_dry = split_state(ground)[0], self.plant == "minecraft:dead_bush"
        if name == self.soil or (is_dry and name.endswith(("terracotta", ":sand", ":red_sand"))):
            return ground
        if is_dry and name.endswith("sandstone"):
            return "minecraft:red_sand" if "red_" in name else "minecraft:sand"
        if name in _EARTHS and not self.floats:
            return ground if self.soil in _PLAIN_EARTHS else self.soil
        return None


def plant_out(entity: vx.Entity, table: Mapping[str, str], hints: Mapping[str, str]) -> Planting | None:
    """Give the game's own plants for an entity, or `None` if it is to be built of solid blocks."""
    plant = _choose_plant(entity, table, hints)
    if plant is None:
        return None
    name = split_state(plant)[0]
    soil = next((block for block in (table.get("soil"), hints.get("soil")) if block and block != AUTUMN), None)
    soil = soil or _SOILS.get(name, _TURF)
    floats = split_state(soil)[0] == _WATER
    if _is_mushroom(plant):
        anchor_x, _, anchor_z = map(math.floor, entity.model.anchor)
        plants = {(anchor_x, anchor_z): plant}
    else:
        heights = _column_heights(entity.model)
        plants = {column: _TALL_FORMS.get(name, plant) if height > 1 else plant for column, height in heights.items()}
        if not floats:  # the game has no flower that stands on water
            plants |= _flowers(entity, heights, table)
    stacks = {column: _halves(block) for column, block in plants.items()}
    return Planting(_stack_up(stacks, [] if floats else [soil], entity.model), name, split_state(soil)[0])


def _choose_plant(entity: vx.Entity, table: Mapping[str, str], hints: Mapping[str, str]) -> str | None:
    model = entity.model
    named = table.get(PLANT) or hints.get(PLANT)
    plant = named or _guess_plant(model)
    stems = [role for role in model.roles if role.substance in ("grass", "fungus")]
    # A table that is shared by many models names a plant only for those that are one.
    if plant is None or not (stems or PLANT in hints) or any(entries_for(role, table) for role in stems):
        return None
    if model.voxels_per_metre < _SMALLEST_SCULPTURE_SCALE:
        tallest = _TALLEST_MUSHROOM if _is_mushroom(plant) else _TALLEST_GRASS
    else:
        tallest = _TOO_LOW_TO_SCULPT if named else 0
    return plant if 0 < model.size[1] - math.floor(model.anchor[1]) <= tallest else None


def _guess_plant(model: vx.Model) -> str | None:
    """Tell a plant that has no hint by its substances."""
    substances = {role.substance for role in model.roles}
    if substances == {"fungus"}:
        cap = max((role.color for role in model.roles), key=lambda color: max(color) - min(color))
        return nearest_block(cap, _MUSHROOMS)
    return "minecraft:grass" if "grass" in substances and substances <= {"grass", "flower", "fruit", "snow"} else None


def _is_mushroom(plant: str) -> bool:
    return split_state(plant)[0].removeprefix("minecraft:") in _MUSHROOMS


def _column_heights(model: vx.Model) -> dict[_Column, int]:
    positions, _ = model.voxels()
    ground = math.floor(model.anchor[1])
    return {(x, z): y + 1 - ground for x, y, z in positions[np.argsort(positions[:, 1], kind="stable")].tolist()}


def _flowers(entity: vx.Entity, columns: Mapping[_Column, int], table: Mapping[str, str]) -> dict[_Column, str]:
    """Put flowers in the columns that have most of them, taking the colours in turn."""
    model = entity.model
    blooms = {value: role for value, role in enumerate(model.roles, 1) if role.substance == "flower"}
    if not blooms:
        return {}
    # At block size the grass outvotes every flower, so they are looked for in a finer drawing.
    fine = vx.rescale(entity, _FLOWER_SCALE * model.voxels_per_metre).model if entity.code else model
    positions, values = fine.voxels()
    cells = (positions + 0.5 - fine.anchor) * (model.voxels_per_metre / fine.voxels_per_metre) + model.anchor
    rankings = []
    for value, role in blooms.items():
        block = next(iter(entries_for(role, table)), nearest_block(role.color, _FLOWERS))
        counts = Counter((x, z) for x, _, z in np.floor(cells[values == value]).astype(int).tolist())
        places = sorted(
            (column for column in counts if column in columns), key=lambda column: (-counts[column], column)
        )
        rankings += [(rank, value, column, block) for rank, column in enumerate(places)]
    flowers: dict[_Column, str] = {}
    for _, _, column, block in sorted(rankings):
        if len(flowers) < round(len(columns) / _COLUMNS_PER_FLOWER) and block not in (AIR, AUTUMN):
            flowers.setdefault(column, block)
    return flowers


def _halves(plant: str) -> list[str]:
    """A tall plant is two blocks, and breaks without either."""
    is_tall = split_state(full_state(plant))[1].get("half") in ("lower", "upper")
    return [full_state(plant, half=half) for half in ("lower", "upper")] if is_tall else [plant]


def _stack_up(plants: Mapping[_Column, list[str]], soil: list[str], original: vx.Model) -> vx.DenseModel:
    """Make a model of stacks of blocks. The soil lies in the ground."""
    stacks = {column: soil + stack for column, stack in plants.items()}
    values = {block: value for value, block in enumerate(dict.fromkeys(chain(*stacks.values())), 1)}
    low = np.min(list(stacks), axis=0)
    width, depth = np.max(list(stacks), axis=0) + 1 - low
    data = np.zeros((width, max(map(len, stacks.values())), depth), np.uint8)
    for (x, z), stack in stacks.items():
        data[x - low[0], : len(stack), z - low[1]] = [values[block] for block in stack]
    anchor = original.anchor[0] - low[0], len(soil), original.anchor[2] - low[1]
    return vx.DenseModel(
        data, [vx.Role(block, block, (0, 0, 0)) for block in values], anchor, original.voxels_per_metre
    )
