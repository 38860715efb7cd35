"""Packs of our own species: on a real Luanti server, and before other people's schemas and readers."""

import gzip
import io
import json
import os
import subprocess
import warnings
import zipfile
from pathlib import Path

import nbtlib
import numpy as np
import pytest
from litemapy import Region

import voxolith_engine as vx
from tools import luanti
from voxolith_cli import main
from voxolith_scatter import BIOMES, pack
from voxolith_scatter._packs._minecraft import TREES_OF
from voxolith_scatter._packs._pack import _GAMES
from voxolith_scatter._scenes import read_scene

WOOD = """name = "Forêt d'Été!"
games = { minecraft = ["Birch Forest", "minecraft:desert"], luanti = ["deciduous_forest"] }
layers.trees = { species = ["birch", "spruce"], density = 0.5, sizes = [0.6, 0.9] }
layers.rocks = { species = ["boulder"], density = 0.2 }
layers.grass = { species = ["grass"], density = 100 }
"""
ROCKS = {
    "name": "rocks",
    "games": {"minecraft": ["forest"]},
    "layers": {"rocks": {"species": ["boulder"], "density": 1}},
}


def need(found, what):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
    return found


@pytest.fixture(scope="module")
def wood(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wood")
    (folder / "wood.toml").write_text(WOOD, "utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VOXOLITH_STORE", str(folder / "store"))
        yield folder / "wood.toml"


@pytest.fixture(scope="module")
def data_pack(wood):
    path = wood.with_name("My Woods.zip")
    assert main(["pack", str(wood), "--for", "Minecraft", "--seed", "7", "--jobs", "1", "-o", str(path)]) == 0
    return path


def templates_of(path):
    with zipfile.ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist() if name.endswith(".nbt")}
    return {name: nbtlib.File.parse(io.BytesIO(gzip.decompress(data))) for name, data in files.items()}


@pytest.mark.slow
def test_a_data_pack_names_templates_that_stand_on_their_middles(data_pack):
    with zipfile.ZipFile(data_pack) as archive:
        placed = json.loads(archive.read("data/minecraft/worldgen/placed_feature/trees_birch.json"))
        feature = json.loads(archive.read("data/my_woods/worldgen/feature/foret_d_ete.json"))
    assert placed["feature"] == "my_woods:foret_d_ete"
    templates = templates_of(data_pack)
    named = {f"data/{one['data']['id'].replace(':', '/structure/')}.nbt" for one in feature["templates"]}
    assert named == templates.keys()
    assert len({str(template["blocks"]) for template in templates.values()}) == 9
    for name, template in templates.items():
        region = Region.from_structure_nbt(template)[0]
        assert region.width == region.length
        middle = region.width // 2
        foot = [region[x, 0, z].id for x in range(middle - 1, middle + 2) for z in range(middle - 1, middle + 2)]
        assert any(block.endswith("_wood") != ("boulder" in name) for block in foot if block != "minecraft:air"), name


@pytest.mark.slow
def test_spyglasses_schemas_take_every_file(data_pack):
    python = need(os.environ.get("MCDOC_PYTHON"), "MCDOC_PYTHON, a Python 3.14 that has vanilla-mcdoc")
    script = Path(__file__).with_name("check_data_pack.py")
    done = subprocess.run([python, script, data_pack, json.dumps(TREES_OF)], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("4 files\n", "")


@pytest.mark.slow
def test_a_luanti_server_grows_whole_rooted_trees(wood, tmp_path):
    need(luanti.find_server(), "Debian's minetest-server")
    pack(wood, tmp_path / "My Mod", game="luanti", seed=7, jobs=1)
    land = luanti.generate_land(tmp_path / "My Mod", tmp_path)
    assert "ERROR" not in land.log
    assert "This game has no" not in land.log
    assert land.ids["default:apple"] not in land.nodes  # the game's own trees are gone, and its grass is not
    assert land.ids["default:grass_1"] in land.nodes
    air, water = land.ids["air"], land.ids["default:water_source"]
    trunks, checked = [land.ids["default:aspen_tree"], land.ids["default:pine_tree"]], 0
    for schematic, (x, y, z) in land.placed:
        width, height, _ = schematic.shape
        found = land.nodes[max(x, 0) : x + width, max(y, 0) : y + height, max(z, 0) : z + width]
        if found.shape == schematic.shape and np.isin(schematic, trunks).any():
            turns = [np.rot90(schematic, turn, (0, 2)) for turn in range(4)]
            best = max(turns, key=lambda turned: (turned == found)[turned != air].sum())
            assert (found[best != air] != air).all()
            assert np.isin(found[np.isin(best, trunks)], trunks).mean() > 0.8  # a neighbour's limb may cross it
            assert found[width // 2, 1, width // 2] not in (air, water)
            assert found[width // 2, 2, width // 2] != water
            checked += 1
    assert checked >= 20


def test_a_seed_gives_the_same_bytes_and_a_giant_is_made_to_fit(wood, tmp_path):
    paths = [tmp_path / folder / "pack.zip" for folder in "ab"]
    for path in paths:
        path.parent.mkdir()
        with pytest.MonkeyPatch.context() as patch, warnings.catch_warnings(record=True) as heard:
            warnings.simplefilter("always")
            patch.setitem(_GAMES, "minecraft", _GAMES["minecraft"]._replace(widest=3))
            pack(ROCKS, path, game="minecraft", seed=1, jobs=1)
        assert "% of its size" in str(heard[0].message)
    assert paths[0].read_bytes() == paths[1].read_bytes()
    assert max(template["size"][0] for template in templates_of(paths[0]).values()) <= 3


def test_our_biomes_can_all_be_packed_together():
    games = [read_scene(biome, {}).games for biome in BIOMES]
    assert all(one.minecraft and one.luanti for one in games)
    for names in ([name for one in games for name in one.minecraft], [name for one in games for name in one.luanti]):
        assert len(names) == len(set(names))
    assert {name for one in games for name in one.minecraft} <= TREES_OF.keys()


@pytest.mark.parametrize(
    ("scenes", "name", "game", "cause"),
    [
        (ROCKS, "a.zip", "terraria", "Unknown game 'terraria'"),
        (ROCKS, "a", "minecraft", "a data pack is a .zip"),
        (ROCKS, "a", "luanti", r"games.luanti.*under \[games\]"),
        ([ROCKS, "temperate-forest"], "a.zip", "minecraft", "forest already has rocks"),
        (ROCKS | {"games": {"minecraft": ["forrest"]}}, "a.zip", "minecraft", "Did you mean 'forest'"),
        (ROCKS | {"layers": {}}, "a.zip", "minecraft", "no tree, bush, rock or log"),
        ("valley", "a.zip", "minecraft", "valley is a world"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(wood, tmp_path, scenes, name, game, cause):
    with pytest.raises(vx.VoxolithError, match=cause):
        pack(scenes, tmp_path / name, game=game)
    assert not list(tmp_path.iterdir())
