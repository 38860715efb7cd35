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
    assert set(whole[:, :-1][whole[:, 1:] == "grass"]) == {"grass_block"}


def test_the_picture_shows_the_land(scene, monkeypatch):
    monkeypatch.setattr("voxolith_scatter._picture._SIZE", (160, 100))
    scatter(scene | {"layers": {}}, seed=3, area=(8, 8), ground="flat").save("land.png")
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
