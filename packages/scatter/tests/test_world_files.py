import base64
import json
import re
import zlib
from pathlib import Path

import numpy as np
import pytest

import voxolith_engine as vx
from voxolith_scatter import scatter


def parcel(path):
    data = Path(path).read_bytes()
    data = zlib.decompress(base64.b64decode(re.search(rb'\("(.*)"\)', data)[1]) if path.endswith(".tres") else data)
    first = 4 + int.from_bytes(data[:4], "little")
    heading = json.loads(data[4:first])
    arrays = {
        name: np.frombuffer(data[first + one["start"] :][: one["size"]], "<f4" if one["is_float"] else "u1")
        for name, one in heading["arrays"].items()
    }
    return heading["facts"], {name: array.reshape(heading["arrays"][name]["shape"]) for name, array in arrays.items()}


def contents_of(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()
    }


@pytest.fixture
def land(scene):
    return scatter(scene, seed=3, area=(70, 40), origin=(-9, 130))


def test_the_parcels_hold_the_records_land_and_placements(land):
    land.save(web="site")
    record, (index, _), (facts, maps) = land.record(), parcel("site/data/index.bin"), parcel("site/data/land.bin")
    assert (facts["origin"], facts["area"]) == ([-9, 130], [70, 40])
    assert maps["heights"] == pytest.approx(np.array(record["ground"]["heights"]), abs=0.005)
    waters = np.array(record["ground"]["water_heights"], float)
    assert 0 < (is_wet := ~np.isnan(waters)).mean() < 1
    assert maps["waters"][is_wet] == pytest.approx(waters[is_wet], abs=0.005)
    assert (maps["waters"] <= maps["heights"])[~is_wet].all()

    found = {}
    for column in (0, 1):
        facts, arrays = parcel(f"site/data/cells/{column}_0.bin")
        assets = np.repeat(*np.transpose(facts["counts"]))
        assert ((arrays["places"][:, 0] + 9) // 64 == column).all()
        assert (np.diff(arrays["places"][:, 0])[np.diff(assets) == 0] >= 0).all()
        for asset, (x, y, z), (_, turn, _) in zip(assets, arrays["places"].tolist(), arrays["poses"], strict=True):
            found[index["assets"][asset]["id"], x, z, 90 * turn] = y
    placed = {(one["asset"], *one["position"][::2], one["yaw"]): one["position"][1] for one in record["placements"]}
    assert found == pytest.approx(placed, abs=0.26)
    trees = sum(name.startswith("lollipop") for name, *_ in placed)
    assert len(parcel("site/data/blocks/0_0.bin")[1]["rows"]) == trees > 0


def test_godot_and_the_page_read_the_same_data_and_can_share_a_folder(land):
    land.save(godot="both", web="both", maps="both")
    land.save(web="both")
    names = [name for name in contents_of("both/data") if name.endswith(".bin")]
    assert len(names) > 8
    assert Path("both/heights.png").exists()
    for name in names:
        ours, theirs = parcel(f"both/data/{name}"), parcel(f"both/world/data/{name.removesuffix('.bin')}.tres")
        np.testing.assert_equal(ours, theirs)


def test_an_assets_bands_join_and_grow_coarser(land):
    land.save(web="site")
    for asset in parcel("site/data/index.bin")[0]["assets"]:
        bands = [band for band in asset["bands"] if not band["is_shadow"]]
        assert [band["begin"] for band in bands] == [0, *(band["end"] for band in bands[:-1])]
        assert all(band["begin"] < band["end"] for band in asset["bands"])
        scales = [
            parcel(f"site/data/models/{asset['id']}-{band['level']}.bin")[0]["voxels_per_metre"] for band in bands
        ]
        assert scales == [scales[0] / 2**level for level in range(len(bands))]


def test_writing_again_updates_ours_and_leaves_the_users(land, scene):
    land.save(godot="game")
    mine = {"project.godot": b"mine", "world/play/player.gd": b"# edited", "world/mine.gd": b"# new"}
    for name, data in mine.items():
        Path("game", name).write_bytes(data)
    smaller = scatter(scene, seed=4, area=(20, 20))
    with pytest.warns(vx.VoxolithWarning, match=r"player\.gd was edited"):
        smaller.save(godot="game")
    smaller.save(godot="fresh")
    assert contents_of("game") == contents_of("fresh") | mine


@pytest.mark.parametrize("folder", ["game", "game/levels/one"])
def test_an_existing_project_gets_only_the_scene_and_its_folder(land, folder):
    Path("game").mkdir()
    Path("game/project.godot").write_text("mine")
    land.save(godot=folder)
    assert Path("game/project.godot").read_text() == "mine"
    assert {path.name for path in Path(folder).iterdir()} - {"project.godot"} == {"world.tscn", "world"}
    assert len(list(Path().rglob("project.godot"))) == 1


@pytest.mark.parametrize(("option", "name"), [("godot", "world.tscn"), ("web", "index.html")])
def test_a_users_own_file_of_the_same_name_is_never_replaced(land, option, name):
    Path("out").mkdir()
    Path("out", name).write_text("mine")
    with pytest.raises(vx.VoxolithError, match=name):
        land.save(**{option: "out"})
    assert [path.name for path in Path("out").iterdir()] == [name]
    assert Path("out", name).read_text() == "mine"


def test_a_scenes_name_stays_text(scene):
    scatter(scene | {"name": '<b>"&'}, seed=1, area=(8, 8)).save(godot="game", web="site")
    assert "<title>&lt;b&gt;&quot;&amp;</title>" in Path("site/index.html").read_text("utf-8")
    assert 'config/name="<b>\\"&"' in Path("game/project.godot").read_text("utf-8")


def test_occlusion_can_be_turned_off(scene):
    for occlusion in (True, False):
        scatter(scene, seed=3, area=(40, 40), occlusion=occlusion).save(web="site")
        colors = len(np.unique(parcel("site/data/models/lollipop-1-0.bin")[1]["page0"])) - 1
        sky = parcel("site/data/land.bin")[1]["covers"][..., 2]
        assert (colors > 4 and sky.min() < 160) if occlusion else (colors == 2 and sky.min() > 250)


@pytest.mark.parametrize(("season", "flowering"), [("summer", 0.5), ("winter", 0)])
def test_a_surface_has_its_own_sward_and_blooms_but_none_in_winter(season, flowering):
    heath = {"colors": ["#405030"], "sward": 0.25, "blooms": ["#ff0000", "#0000ff"], "flowering": 0.5}
    scatter({"ground": {"surfaces": {"heath": heath}}}, seed=1, area=(8, 8), season=season).save(web="site")
    coat = parcel("site/data/land.bin")[1]["coats"][-1]
    assert coat[6, 2] == 0.25
    assert coat[7:].tolist() == [[1, 0, 0, flowering], [0, 0, 1, flowering], [1, 0, 0, flowering]]


def test_a_bloom_that_is_no_colour_is_named():
    with pytest.raises(vx.VoxolithError, match=r"heath.*purplish"):
        scatter({"ground": {"surfaces": {"heath": {"colors": ["#405030"], "blooms": ["purplish"]}}}}, seed=1)


def test_a_tall_prop_has_a_crown_and_the_grass_is_mown_where_one_builds(level):
    scatter(level, seed=1).save(web="site")
    maps = parcel("site/data/land.bin")[1]
    tree, site, lawn = (maps["covers"][z, x, 1] for x, z in [(20, 20), (18, 58), (10, 40)])
    assert lawn == 0
    assert 100 < tree == site < 128
    assert maps["crowns"][10, 10] == 4 * 5
    assert np.abs(np.argwhere(maps["crowns"]) - 10).max() == 1


def test_a_world_needs_ground(scene):
    with pytest.raises(vx.VoxolithError, match="needs ground"):
        scatter(scene, seed=1, ground="none").save(godot="game")
    assert not Path("game").exists()


def test_a_single_scenes_ground_takes_a_few_bytes_for_each_square_metre():
    scatter({"ground": {"relief": 60}}, seed=1, area=(250, 250)).save("land.tscn")
    assert Path("land.tscn").stat().st_size < 30 * 250 * 250
