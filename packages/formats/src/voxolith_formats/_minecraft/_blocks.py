"""Choosing a Minecraft block for each role, from its substance and colour.

Every block here exists in 1.20 and stays put in mid-air: none falls, needs soil, melts or spreads.
"""

from collections.abc import Mapping

import voxolith_engine as vx

from .._colors import nearest

# Each block with roughly the average colour of its texture, and then any others that it stands in for.
_STONES = {
    "calcite": "dfe0dc",
    "diorite": "bcbcbd",
    "smooth_stone": "9f9f9f",
    "andesite": "888889",
    "stone": "7e7e7e",
    "tuff": "6c6d66",
    "deepslate": "505053",
    "smooth_basalt": "48484e",
    "blackstone": "2a2429",
    "smooth_sandstone": "e0d6aa",
    "smooth_red_sandstone": "b5621f",
    "granite": "956756",
    "dripstone_block": "866c5d",
    "packed_mud": "8e6b50",
    "terracotta": "985e44",
    "brown_terracotta": "4d3324",
}
_SOILS = {"coarse_dirt": "77563b", "packed_mud": "8e6b50", "mud": "3c393d", "clay": "a0a6b3"}
_LOGS = {
    "oak_log": "6d5533",
    "spruce_log": "3b2611",
    "birch_log": "d9d7d2",
    "acacia_log": "676157",
    "stripped_oak_log": "b19056",
}
# The game has no autumn leaves. Left to the nearest colour, gold would turn into pink cherry leaves.
_LEAVES = {"oak_leaves": "4a7f2a 74381c b8341e e0a640", "spruce_leaves": "30503a", "cherry_leaves": "e5adc2"}
_BLOSSOM = {"cherry_leaves": "e5adc2", "flowering_azalea_leaves": "f2e8d0 d9cf8a"}
_FRUITS = {
    "hay_block": "a68b0c c8b46a e6d49a",
    "brown_terracotta": "4d3324 7d5434",
    "red_concrete": "8e2121",
    "orange_concrete": "e06101",
    "yellow_concrete": "f1af15",
    "lime_concrete": "5ea918",
    "blue_concrete": "2d2f8f",
    "purple_concrete": "64209c 3a1c42",
    "white_concrete": "cfd5d6",
}
_GREENS = {
    "moss_block": "596e2d",
    "green_concrete": "495b24",
    "lime_terracotta": "677535",
    "lime_concrete": "5ea918",
    "hay_block": "a68b0c",
    "smooth_sandstone": "e0d6aa",
    "stripped_bamboo_block": "c1ad50",
}
_FUNGI = {"mushroom_stem": "cbc4b9", "red_mushroom_block": "c82f2d", "brown_mushroom_block": "957051"}
_DYED = {
    "white_concrete": "cfd5d6",
    "light_gray_concrete": "7d7d73",
    "gray_concrete": "373a3e",
    "black_concrete": "080a0f",
    "brown_concrete": "603c20",
    "red_concrete": "8e2121",
    "orange_concrete": "e06101",
    "yellow_concrete": "f1af15",
    "lime_concrete": "5ea918",
    "green_concrete": "495b24",
    "cyan_concrete": "157788",
    "light_blue_concrete": "2489c7",
    "blue_concrete": "2d2f8f",
    "purple_concrete": "64209c",
    "magenta_concrete": "a9309f",
    "pink_concrete": "d6658f",
    "white_wool": "eaeced",
    "red_wool": "a12723",
    "yellow_wool": "f9c628",
    "pink_wool": "ee8dac",
    "light_blue_wool": "3aafd9",
}
_BY_SUBSTANCE: dict[vx.Substance, Mapping[str, str]] = {
    "stone": _STONES,
    "soil": _SOILS,
    "wood": _LOGS,
    "leaf": _LEAVES,
    "grass": _GREENS,
    "moss": {"moss_block": "596e2d", "mossy_cobblestone": "8c9a78"},
    "flower": _DYED,
    "fruit": _FRUITS,
    "fungus": _FUNGI,
    "snow": {"snow_block": "f9fefe"},
}
_ANY = _STONES | _GREENS | _DYED
# The game has no maple or pine, so they borrow the nearest tree that it has.
_WOOD_OF_SPECIES = {"oak": "oak", "maple": "dark_oak", "birch": "birch", "spruce": "spruce", "pine": "spruce"}
_PART_OF_TREE = {"wood": "log", "leaf": "leaves"}


def choose_block(role: vx.Role, entity: vx.Entity, overrides: Mapping[str, str]) -> str:
    """Give the block state for one of an entity's roles. An override of its id wins over one of its substance."""
    block = overrides.get(role.id) or overrides.get(role.substance) or f"minecraft:{_default_block(role, entity)}"
    return _made_to_last(block)


def _default_block(role: vx.Role, entity: vx.Entity) -> str:
    species = entity.meta.get("species")
    if isinstance(species, str) and species in _WOOD_OF_SPECIES and role.substance in _PART_OF_TREE:
        return f"{_WOOD_OF_SPECIES[species]}_{_PART_OF_TREE[role.substance]}"
    is_blossom = role.substance == "flower" and any(other.substance == "leaf" for other in entity.model.roles)
    table = _BLOSSOM if is_blossom else _BY_SUBSTANCE.get(role.substance, _ANY)
    candidates = [(block, vx.rgb(color)) for block, colors in table.items() for color in colors.split()]
    return candidates[nearest(role.color, [color for _, color in candidates])][0]


def _made_to_last(block: str) -> str:
    """Keep leaves from decaying, as they would far from a log, unless their state says otherwise."""
    name, _, rest = block.partition("[")
    if not (name.startswith("minecraft:") and name.endswith("_leaves")):
        return block
    given = dict(pair.split("=") for pair in rest.rstrip("]").split(",") if pair)
    properties = {"persistent": "true", "distance": "1"} | given
    return f"{name}[{','.join(f'{key}={value}' for key, value in properties.items())}]"
