"""Choosing a Minecraft block for each role, from its substance and colour.

Every block here exists in 1.20 and stays put in mid-air: none falls, needs soil, melts or spreads.
"""

from collections.abc import Mapping, Sequence
from statistics import median

import voxolith_engine as vx

from .._colors import nearest
from ._block_table import AUTUMN
from ._states import split_state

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
# A `_wood` has bark all round, where a `_log` would show end grain on every limb and step.
_WOODS = {
    "oak_wood": "6d5533",
    "spruce_wood": "3b2611",
    "birch_wood": "d9d7d2",
    "acacia_wood": "676157",
    "stripped_oak_wood": "b19056",
}
# Left to the nearest colour, the few dead leaves of a green crown would be pink cherry leaves.
_LEAVES = {"oak_leaves": "4a7f2a 74381c b8341e e0a640", "spruce_leaves": "30503a", "cherry_leaves": "e5adc2"}
_AUTUMN = {
    "yellow_wool": "f9c628",
    "honeycomb_block": "e5941d",
    "yellow_terracotta": "ba8523",
    "orange_wool": "f07613",
    "orange_concrete": "e06101",
    "orange_terracotta": "a15325",
    "red_wool": "a12723",
    "red_terracotta": "8f3d2e",
    "brown_wool": "724728",
    "cherry_leaves": "e5adc2",
}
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
_GLASSES = {
    f"{block.removesuffix('_concrete')}_stained_glass": color for block, color in _DYED.items() if "concrete" in block
}
_LIGHTS = {
    "sea_lantern": "acc8be",
    "shroomlight": "f19347",
    "ochre_froglight": "f5e9b6",
    "verdant_froglight": "d3ebd0",
    "pearlescent_froglight": "ebe0e4",
}
_BY_SUBSTANCE: dict[vx.Substance, Mapping[str, str]] = {
    "stone": _STONES,
    "soil": _SOILS,
    "wood": _WOODS,
    "leaf": _LEAVES,
    "grass": _GREENS,
    "moss": {"moss_block": "596e2d", "mossy_cobblestone": "8c9a78"},
    "flower": _DYED,
    "fruit": _FRUITS,
    "fungus": _FUNGI,
    "snow": {"snow_block": "f9fefe"},
}
_ANY = _STONES | _GREENS | _DYED
BLOCK_COLORS = {
    block: shades.split()[0]
    for table in (_AUTUMN, _GLASSES, _LIGHTS, *_BY_SUBSTANCE.values())
    for block, shades in table.items()
}


def choose_block(role: vx.Role, roles: Sequence[vx.Role], table: Mapping[str, str], hints: Mapping[str, str]) -> str:
    """Give the block for one of a model's roles: from the user's table, or its species' hints, or by its looks."""
    has_turned, chosen = _has_turned(role, roles), entries_for(role, table)
    blocks = [*chosen, *entries_for(role, hints), _by_looks(role, roles)]
    block = next(block for block in blocks if block != AUTUMN or has_turned)
    if block == AUTUMN or (has_turned and not chosen and _is_out_of_season(block, role)):
        return nearest_block(role.color, _AUTUMN)
    return block


def _is_out_of_season(block: str, role: vx.Role) -> bool:
    """Tell whether a leaf that has turned would be one of the game's, which stay green all year, or pink."""
    name, is_pink = split_state(block)[0], role.color[2] >= role.color[1]
    is_leaves = role.substance == "leaf" and name.startswith("minecraft:") and name.endswith("_leaves")
    return is_leaves and not (is_pink and name == "minecraft:cherry_leaves")


def _by_looks(role: vx.Role, roles: Sequence[vx.Role]) -> str:
    if role.material and role.material.opacity < 1:
        return nearest_block(role.color, _GLASSES)
    if role.material and role.material.emission:
        return nearest_block(role.color, _LIGHTS)
    is_blossom = role.substance == "flower" and any(other.substance == "leaf" for other in roles)
    return nearest_block(role.color, _BLOSSOM if is_blossom else _BY_SUBSTANCE.get(role.substance, _ANY))


def _has_turned(role: vx.Role, roles: Sequence[vx.Role]) -> bool:
    """Tell autumn's leaves from the few dead ones of a green crown, which would be stray blocks of wool."""
    rednesses = [other.color[0] - other.color[1] for other in roles if other.substance == role.substance]
    return role.color[0] > role.color[1] and median(rednesses) > 0


def entries_for(role: vx.Role, table: Mapping[str, str]) -> list[str]:
    """List what a table says of a role. An entry for its id comes before one for its substance."""
    return [table[key] for key in (role.id, role.base_id, role.substance) if key in table]


def nearest_block(color: vx.Color, blocks: Mapping[str, str]) -> str:
    """Choose among blocks that are each given with one or more colours."""
    candidates = [(block, vx.rgb(shade)) for block, shades in blocks.items() for shade in shades.split()]
    return f"minecraft:{candidates[nearest(color, [shade for _, shade in candidates])][0]}"
