"""The nodes of Minetest Game that stand for Minecraft's blocks."""

import voxolith_engine as vx

from ._blocks import nearest_block
from ._states import split_state

# Each node with its colour, and then the blocks that it stands for. The game has five kinds of tree.
_NAMED = {
    "default:tree": "66512f oak_wood dark_oak_wood cherry_wood",
    "default:pine_tree": "4b3627 spruce_wood",
    "default:aspen_tree": "c6c4b8 birch_wood",
    "default:acacia_tree": "7d7468 acacia_wood",
    "default:jungletree": "43341c jungle_wood mangrove_wood",
    "default:fence_wood": "83663b oak_fence mud_brick_wall",
    "default:fence_junglewood": "38270f dark_oak_fence spruce_fence jungle_fence",
    "default:fence_aspen_wood": "d2c5a6 birch_fence diorite_wall",
    "walls:cobble": "625f5e andesite_wall",
    "default:leaves": "27461c oak_leaves dark_oak_leaves",
    "default:bush_leaves": "3a5f22 azalea_leaves flowering_azalea_leaves",
    "default:pine_needles": "1b3018 spruce_leaves",
    "default:aspen_leaves": "4a6b1e birch_leaves",
    "default:acacia_leaves": "5c7c3c acacia_leaves",
    "default:jungleleaves": "1d3316 jungle_leaves mangrove_leaves",
    "default:cactus": "3f7433 bamboo_block oxidized_copper",
    "default:mossycobble": "56614a moss_block mossy_cobblestone",
    "default:stone": "625f5e stone andesite smooth_stone",
    "default:cobble": "595655 cobblestone tuff",
    "default:snow": "e2e3f5 snow",
    "default:snowblock": "e2e3f5 snow_block",
    "default:dirt": "5f402a dirt coarse_dirt mud",
    "default:dirt_with_grass": "41701c grass_block",
    "default:dirt_with_coniferous_litter": "6a5527 podzol",
    "default:water_source": "2766c4 water",
    "default:grass_3": "4f8022 grass short_grass",
    "default:junglegrass": "406d1a tall_grass",
    "default:fern_2": "3d6420 fern large_fern",
    "default:dry_shrub": "6b4a1f dead_bush",
    "flowers:rose": "b0281c poppy red_tulip",
    "flowers:tulip": "e0802a orange_tulip pink_tulip",
    "flowers:dandelion_yellow": "e6c828 dandelion sunflower",
    "flowers:dandelion_white": "e8e8e0 oxeye_daisy",
    "flowers:viola": "7a3cb0 allium lilac",
    "flowers:geranium": "4a5ad0 cornflower blue_orchid",
    "flowers:mushroom_red": "c82f2d red_mushroom",
    "flowers:mushroom_brown": "957051 brown_mushroom",
    "flowers:waterlily": "4a8c2a lily_pad",
    "air": "000000 air vine",
}
# For any other block, the nearest of these in colour. None falls.
_BY_COLOR = {
    "default:stone": "7e7e7e 505053",
    "default:silver_sandstone": "c4c2b6",
    "default:sandstone": "c6c190",
    "default:desert_sandstone": "c09a62",
    "default:desert_stone": "824f3c",
    "default:obsidian": "15181e",
    "default:dirt": "5f402a",
    "farming:straw": "d4b944",
    "wool:white": "eaeced",
    "wool:red": "a91313",
    "wool:orange": "d65316",
    "wool:yellow": "fbe010",
    "wool:green": "5dd91c",
    "wool:dark_green": "216700",
    "wool:blue": "004a93",
    "wool:violet": "5d05a9",
    "wool:pink": "ff8989",
}
_NODES = {f"minecraft:{block}": node for node, words in _NAMED.items() for block in words.split()[1:]}
NODE_COLORS = {node: vx.rgb(words.split()[0]) for node, words in (_BY_COLOR | _NAMED).items()}


def node_of(state: str, color: vx.Color) -> str:
    """Give the node for a block. A name that is not Minecraft's is a node already."""
    name, properties = split_state(state)
    if not name.startswith("minecraft:"):
        return name
    if properties.get("half") == "upper":  # no plant here is two nodes high
        return "air"
    if name.endswith("_glass"):
        return "default:glass"
    return _NODES.get(name.replace("_log", "_wood")) or nearest_block(color, _BY_COLOR).removeprefix("minecraft:")
