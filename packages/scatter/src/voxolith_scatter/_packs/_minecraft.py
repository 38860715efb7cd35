"""A data pack for Java Edition 26.3, whose `template` feature places structures as the land is generated.

A biome lists its features, and a pack could add one only by replacing the whole biome. So it replaces the placed
feature that holds the biome's trees.
"""

import json
import zipfile
from collections.abc import Iterator, Sequence
from typing import Any, BinaryIO

import voxolith_engine as vx

from .._outputs._folder import Files
from ._pieces import FOOTING, Planting, Stand

WIDEST = 33
"""In blocks. A feature may write only in the chunks next to its own."""

_PACK_FORMAT = 121
_CHUNK_AREA = 16 * 16
_MOST_TRIES = 256
_WEIGHTS = 1_000_000  # for a density of one on each square metre
_SOILS = ("grass_block", "dirt", "coarse_dirt", "podzol", "moss_block", "mud", "snow_block")
_DRY_GROUNDS = {"desert": ("sand",), "wooded_badlands": (*_SOILS, "red_sand", "terracotta")}
TREES_OF = {
    "forest": "trees_birch_and_oak_leaf_litter",
    "flower_forest": "trees_flower_forest",
    "birch_forest": "trees_birch",
    "old_growth_birch_forest": "birch_tall",
    "dark_forest": "dark_forest_vegetation",
    "cherry_grove": "trees_cherry",
    "taiga": "trees_taiga",
    "old_growth_pine_taiga": "trees_old_growth_pine_taiga",
    "old_growth_spruce_taiga": "trees_old_growth_spruce_taiga",
    "snowy_plains": "trees_snowy",
    "grove": "trees_grove",
    "windswept_hills": "trees_windswept_hills",
    "windswept_forest": "trees_windswept_forest",
    "plains": "trees_plains",
    "meadow": "trees_meadow",
    "swamp": "trees_swamp",
    "mangrove_swamp": "trees_mangrove",
    "savanna": "trees_savanna",
    "windswept_savanna": "trees_windswept_savanna",
    "jungle": "trees_jungle",
    "sparse_jungle": "trees_sparse_jungle",
    "desert": "patch_cactus_desert",
    "wooded_badlands": "trees_badlands",
}
"""The placed feature that holds each biome's trees."""


def check_biome(name: str) -> str:
    """Give a biome's name as the game spells it, without its namespace."""
    for biome in TREES_OF:
        if vx.fold_name(biome) == vx.fold_name(name.strip().lower().removeprefix("minecraft:")):
            return biome
    raise vx.unknown_name("Minecraft biome", name, TREES_OF)


def data_pack(name: str, description: str, plantings: Sequence[Planting]) -> Iterator[tuple[str, bytes]]:
    """Give the files of a pack, whose namespace is its name."""
    formats = {"min_format": _PACK_FORMAT, "max_format": _PACK_FORMAT}
    yield "pack.mcmeta", _json({"pack": {"description": description, **formats}})
    for planting in plantings:
        pieces = {piece.name: piece for stand in planting.stands for piece in stand.pieces}
        for piece in pieces.values():
            yield f"data/{name}/structure/{planting.name}/{piece.name}.nbt", piece.file("nbt")
        id_ = f"{name}:{planting.name}"
        yield f"data/{name}/worldgen/feature/{planting.name}.json", _json(_feature(id_, planting.stands))
        for biome in planting.biomes:
            placed = {"feature": id_, "placement": _placement(planting.stands, _DRY_GROUNDS.get(biome, _SOILS))}
            yield f"data/minecraft/worldgen/placed_feature/{TREES_OF[biome]}.json", _json(placed)


def write_zip(files: Files, file: BinaryIO) -> None:
    """Write an archive that holds no time, and nothing of the machine."""
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in files:
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)


def _feature(id_: str, stands: Sequence[Stand]) -> dict[str, Any]:
    templates = [
        {"data": {"id": f"{id_}/{piece.name}"}, "weight": max(round(_WEIGHTS * stand.density / len(stand.pieces)), 1)}
        for stand in stands
        for piece in stand.pieces
    ]
    keep_trunks = {"processor_type": "minecraft:protected_blocks", "value": "#minecraft:logs"}
    return _typed("template", templates=templates, processors={"processors": [keep_trunks]})


def _placement(stands: Sequence[Stand], grounds: Sequence[str]) -> list[dict[str, Any]]:
    """Try places on dry soil. The height map counts leaves, so a place under a crown finds none."""
    tries = _CHUNK_AREA * sum(stand.density for stand in stands)
    on_soil = _typed("matching_blocks", blocks=[f"minecraft:{block}" for block in grounds], offset=[0, -1, 0])
    return [
        _typed("count", count=min(round(tries), _MOST_TRIES))
        if tries >= 1
        else _typed("rarity_filter", chance=round(1 / max(tries, 1 / _WEIGHTS))),
        _typed("in_square"),
        _typed("surface_water_depth_filter", max_water_depth=0),
        _typed("heightmap", heightmap="OCEAN_FLOOR"),
        _typed("block_predicate_filter", predicate=on_soil),
        _typed("biome"),
        _typed("offset", x=0, y=-FOOTING, z=0),
    ]


def _typed(kind: str, **fields: object) -> dict[str, Any]:
    return {"type": f"minecraft:{kind}", **fields}


def _json(value: object) -> bytes:
    return json.dumps(value, indent=2).encode() + b"\n"
