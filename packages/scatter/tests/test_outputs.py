import json
from pathlib import Path

import nbtlib
import numpy as np
import pytest
import trimesh
from PIL import Image

import voxolith_engine as vx
from voxolith_formats import load
from voxolith_scatter import scatter


@pytest.fixture
def landscape(scene):
    return scatter(scene, seed=3, area=(24, 16), origin=(5, -8))


def blocks_of(path):
    """Give block names as [x, y, z], and the place of the lowest."""
    root = nbtlib.load(path)
    names = np.array([state.partition("[")[0][10:] for state in sorted(root["Palette"], key=root["Palette"].get)])
    blocks = names[np.array(root["BlockData"])].reshape(root["Height"], root["Length"], root["Width"])
    return blocks.transpose(2, 0, 1), [int(root["Metadata"][f"WEOffset{axis}"]) for axis in "XYZ"]


def test_the_json_rebuilds_its_assets(landscape):
    landscape.save("land.JSON")
    record = json.loads(Path("land.JSON").read_text())
    assert {placement["asset"] for placement in record["placements"]} == set(record["assets"])
    assert len(record["placements"]) == sum(landscape.counts().values())
    for asset in record["assets"].values():
        entity = vx.generate(asset["code"], voxels_per_metre=asset["voxels_per_metre"])
        assert (entity.id, entity.model.size[1] / asset["voxels_per_metre"]) == (asset["preset"], asset["height"])


def test_the_glb_shares_meshes_and_agrees_with_the_json(landscape):
    landscape.save("land.glb")
    read, record = trimesh.load("land.glb"), landscape.record()
    nodes = [(read.graph[node][0], node.rpartition("-")[0]) for node in read.graph.nodes_geometry]
    found = [(matrix, name) for matrix, name in nodes if name in record["assets"]]
    assert len(read.geometry) <= len(record["assets"]) + 2
    yaws = [round(np.degrees(np.arctan2(matrix[0, 2], matrix[0, 0]))) % 360 for matrix, _ in found]
    assert sorted((name, *matrix[:3, 3], yaw) for (matrix, name), yaw in zip(found, yaws, strict=True)) == sorted(
        (one["asset"], *one["position"], one["yaw"]) for one in record["placements"]
    )


def test_the_vox_places_shared_models_that_make_up_the_whole(landscape):
    landscape.save("land.vox", scale=5)
    entity = load("land.vox")
    trees = [part for part in entity.parts if part.name == "lollipop-1" and part.model]
    assert len(trees) == landscape.counts()["trees"] > 1
    assert len({part.model for part in trees}) == 1
    assert np.array_equal(entity.model.to_dense(), landscape.scenery(5).merged().to_dense())


def test_schematics_of_tiles_join(scene, landscape):
    landscape.save("whole.schem")
    scatter(scene, seed=3, area=(10, 16), origin=(19, -8)).save("part.schem")
    (whole, corner), (part, own_corner) = blocks_of("whole.schem"), blocks_of("part.schem")
    assert (corner[::2], own_corner[::2], part.shape[::2]) == ([5, -8], [19, -8], (10, 16))
    assert np.array_equal(whole[14:, own_corner[1] - corner[1] :][:, : part.shape[1]], part)
    assert {"grass_block", "podzol", "oak_leaves", "grass"} <= set(np.unique(whole))
    assert set(whole[:, :-1][whole[:, 1:] == "grass"]) == {"grass_block", "podzol"}


def test_grass_leaves_a_path_its_blocks(scene):
    is_free = np.ones((24, 24), bool)
    is_free[:, 11:13] = False
    Image.fromarray(is_free).save("path.png")
    scene["layers"] = {"grass": {"species": ["sprig"], "density": 300, "scale": 10}}
    scatter(scene, seed=3, area=(24, 24), ground="flat", mask="path.png").save("land.schem")
    blocks = blocks_of("land.schem")[0]
    assert (blocks == "dirt_path").sum() == (blocks[11:13] == "dirt_path").sum() == 48
    assert (blocks == "grass").sum() > 200


def test_water_that_is_shallower_than_a_block_is_still_water(scene):
    scene["ground"] |= {"relief": 0, "water": 0.5}
    scatter(scene | {"layers": {}}, seed=3, area=(12, 12)).save("land.schem")
    assert (blocks_of("land.schem")[0] == "water").any(axis=1).all()


@pytest.mark.parametrize("is_in_the_file", [False, True])
def test_a_height_map_is_never_replaced_by_the_picture(is_in_the_file):
    Image.new("L", (4, 4), 90).save("hills.png")
    before = Path("hills.png").read_bytes()
    Path("scene.toml").write_text("[ground]\nrelief = 3\n" + 'height_map = "hills.png"' * is_in_the_file)
    with pytest.raises(vx.VoxolithError, match=r"hills\.png"):
        scatter("scene.toml", seed=1, area=(8, 8), ground=None if is_in_the_file else "hills.png").save("./hills.png")
    assert Path("hills.png").read_bytes() == before


def test_the_picture_shows_the_land(scene):
    landscape = scatter(scene | {"layers": {}}, seed=3, area=(8, 8), ground="flat")
    landscape.save("land.png", picture={"width": 160, "height": 100})
    red, green, blue = Image.open("land.png").getpixel((80, 45))
    assert green > red > blue


@pytest.mark.parametrize(
    ("files", "scale", "cause"),
    [
        (["land.obj"], None, "its suffix must be one of"),
        (["nowhere/land.glb"], None, "does not exist"),
        (["land.glb"], 4, "A scale is for a .vox or a .schem"),
        (["land.vox"], 0, "from 1 to 32"),
        (["land.vox"], 32, "over the limit of 2,000,000"),
        (["land.glb"], None, "nothing in 'landscape' to write"),
    ],
)
def test_if_one_file_fails_none_is_written(files, scale, cause):
    with pytest.raises(vx.VoxolithError, match=cause):
        scatter({}, seed=1, ground="none").save("land.json", *files, scale=scale)
    assert not list(Path().iterdir())
