"""What blocks look like: the average colour of each, and the shapes of those that are no cube."""

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

from ._blocks import BLOCK_COLORS
from ._states import split_state

# Leaves and plants have the tint of a forest.
_COLORS = BLOCK_COLORS | {
    "dark_oak_wood": "3c2f1a",
    "jungle_wood": "554419",
    "cherry_wood": "37212c",
    "mangrove_wood": "544329",
    "bamboo_block": "7f903a",
    "oak_fence": "a2834f",
    "spruce_fence": "735531",
    "birch_fence": "c0af79",
    "dark_oak_fence": "432b14",
    "jungle_fence": "a07351",
    "mud_brick_wall": "89684f",
    "andesite_wall": "888889",
    "diorite_wall": "bcbcbd",
    "birch_leaves": "5c7a3c",
    "dark_oak_leaves": "437526",
    "jungle_leaves": "4f8c26",
    "acacia_leaves": "4c7d28",
    "mangrove_leaves": "467a2a",
    "azalea_leaves": "5a732c",
    "flowering_azalea_leaves": "6f7545",
    "vine": "3a6820",
    "snow": "f9fefe",
    "cobblestone": "807f80",
    "oxidized_copper": "52a385",
    "white_terracotta": "d2b2a1",
    "purple_terracotta": "764656",
    "magenta_terracotta": "96586d",
    "podzol": "5c3f18",
    **dict.fromkeys(("grass_block", "grass", "tall_grass", "fern", "large_fern"), "5d9440"),
}
_ALL, _LOW, _HIGH = slice(None), slice(0, 1), slice(-1, None)
_VINE_FACES = {"west": (_LOW, _ALL, _ALL), "east": (_HIGH, _ALL, _ALL)}
_VINE_FACES |= {"north": (_ALL, _ALL, _LOW), "south": (_ALL, _ALL, _HIGH)}
_HALF = vx.BRICK // 2


def color_of(state: str) -> vx.Color | None:
    """Give a block's colour, if it is one that we know."""
    color = _COLORS.get(split_state(state)[0].removeprefix("minecraft:").replace("_log", "_wood"))
    return vx.rgb(color) if color else None


def shape_of(state: str) -> NDArray[np.bool_]:
    """Draw a block in a brick of voxels."""
    name, properties = split_state(state)
    shape = np.zeros((vx.BRICK,) * 3, bool)
    sides = [side for side in _VINE_FACES if properties.get(side) in ("true", "low", "tall")]
    if name.endswith(("_fence", "_wall")):
        post, rails = (slice(3, 5), [3, 6]) if name.endswith("_fence") else (slice(2, 6), list(range(7)))
        shape[post, :, post] = True
        for side in sides:
            half = slice(_HALF) if side in ("west", "north") else slice(_HALF, None)
            (shape if side in ("west", "east") else shape.T)[half, rails, 3:5] = True
    elif name == "minecraft:vine":
        for side in sides:
            shape[_VINE_FACES[side]] = True
    else:
        shape[:, : int(properties.get("layers", vx.BRICK)) if name == "minecraft:snow" else vx.BRICK] = True
    return shape
