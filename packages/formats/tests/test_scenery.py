import io
import json

import nbtlib
import numpy as np
import pytest

import voxolith_engine as vx
from voxolith_formats import Prop, Scenery, load
from voxolith_formats._scenery._batches import batches_of


def prop(data, colors, positions, turns, scale=1):
    roles = [vx.Role(f"r{number}", "", color) for number, color in enumerate(colors)]
    entity = vx.Entity("thing", "thing", vx.DenseModel(np.array(data, np.uint8), roles, (0, 0, 0), scale))
    return Prop("thing", [entity], np.array(positions, float), np.array(turns))


def test_a_quarter_turn_takes_x_to_minus_z():
    arm = prop([[[1]], [[2]]], [(1, 0, 0), (0, 1, 0)], [(0, 0, 0), (4, 0, 0)], [0, 1])
    data = Scenery("s", [arm], (0, 0), (4, 4)).merged().to_dense()
    assert data[:, 0].T.tolist() == [[0, 0, 0, 0, 2], [0, 0, 0, 0, 1], [1, 2, 0, 0, 0]]


def test_past_255_colours_each_voxel_keeps_nearly_its_own():
    colors = np.random.default_rng(1).random((2, 200, 3))
    rows = [prop([[range(1, 201)]], map(tuple, some), [(x, 0, 0)], [0]) for x, some in enumerate(colors)]
    model = Scenery("s", rows, (0, 0), (2, 200)).merged()
    shown = np.array([role.color for role in model.roles])[model.to_dense()[:, 0] - 1]
    assert np.abs(shown - colors).max() < 0.1


def test_each_level_of_batches_holds_every_copy_once():
    batches = batches_of(np.random.default_rng(1).random((500, 3)), [4000, 1000, 200])
    for level, triangles in ((2, 200), (1, 1000), (0, 4000)):
        assert {batch.level for batch in batches} == {level}
        assert sorted(np.concatenate([batch.copies for batch in batches])) == list(range(500))
        assert max(len(batch.copies) for batch in batches) * triangles < 60_000
        batches = [finer for batch in batches for finer in batch.finer]


def test_bad_scenery_is_refused():
    with pytest.raises(vx.VoxolithError, match="turns from 0 to 3"):
        prop([[[1]]], [(1, 0, 0)], [(0, 0, 0)], [4])
    mixed = Scenery("s", [prop([[[1]]], [(1, 0, 0)], [(0, 0, 0)], [0], scale) for scale in (1, 2)], (0, 0), (1, 1))
    with pytest.raises(vx.VoxolithError, match="one scale"):
        mixed.write(io.BytesIO(), ".vox")
    with pytest.raises(vx.VoxolithError, match="Unknown suffix"):
        mixed.write(io.BytesIO(), ".obj")


def test_every_format_records_the_meta(tmp_path):
    meta = {"seed": 2**32 - 1, "season": 'late "autumn"'}
    scenery = Scenery("s", [prop([[[1]]], [(1, 0, 0)], [(0, 0, 0)], [0])], (0, 0), (1, 1), meta=meta)
    for suffix in (".glb", ".tscn", ".schem", ".vox"):
        with (tmp_path / f"a{suffix}").open("wb") as file:
            scenery.write(file, suffix)
    glb = (tmp_path / "a.glb").read_bytes()
    assert json.loads(glb[20:][: int.from_bytes(glb[12:16], "little")])["nodes"][0]["extras"] == meta
    assert 'metadata/seed = 4294967295\nmetadata/season = "late \\"autumn\\""' in (tmp_path / "a.tscn").read_text()
    schematic = nbtlib.load(tmp_path / "a.schem")["Metadata"]
    assert [schematic["VoxolithSeed"], schematic["VoxolithSeason"]] == list(meta.values())
    assert load(tmp_path / "a.vox").meta == meta


def planted(tmp_path, grounds, plant, lift=0):
    """Set a small plant on each of a row of blocks. Give each block, and what stands on it."""
    roles = [vx.Role(f"r{number}", "", (0, 0, 0)) for number in range(len(grounds))]
    land = vx.DenseModel(np.arange(1, len(roles) + 1, dtype=np.uint8).reshape(-1, 1, 1), roles, (0, 1, 0), 1)
    hints = {role.id: block for role, block in zip(roles, grounds, strict=True)}
    tuft = vx.DenseModel(np.ones((1, 1, 1), np.uint8), [vx.Role("blade", "", (0, 1, 0), "grass")], (0, 0, 0), 1)
    places, unturned = np.array([(x, lift, 0) for x in range(len(roles))], float), np.zeros(len(roles), int)
    props = [
        Prop("plant", [vx.Entity("a", "a", tuft, {"minecraft": {"plant": plant}})], places, unturned, "cover"),
        Prop("land", [vx.Entity("b", "b", land, {"minecraft": hints})], np.zeros((1, 3)), unturned[:1], "ground"),
    ]
    with (tmp_path / "a.schem").open("wb") as file:
        Scenery("s", props, (0, 0), (len(roles), 1)).write(file, ".schem")
    file = nbtlib.load(tmp_path / "a.schem")
    names = {number: state.removeprefix("minecraft:").partition("[")[0] for state, number in file["Palette"].items()}
    columns = np.array(file["BlockData"]).reshape(-1, len(roles)).T
    return [" ".join(names[number] for number in column if names[number] != "air") for column in columns]


@pytest.mark.parametrize("plant", ["grass", "poppy", "dead_bush", "red_mushroom", "lily_pad"])
def test_no_plant_digs_up_a_path_snow_or_rock(tmp_path, plant):
    grounds = ["dirt_path", "snow_block", "stone", "clay"]
    assert planted(tmp_path, grounds, plant) == grounds


@pytest.mark.parametrize(
    ("plant", "expected"),
    [
        ("fern", ["grass_block fern", "podzol fern", "terracotta", "smooth_sandstone", "water"]),
        ("red_mushroom", ["podzol red_mushroom", "podzol red_mushroom", "terracotta", "smooth_sandstone", "water"]),
        ("dead_bush", ["grass_block dead_bush", "podzol dead_bush", "terracotta dead_bush", "sand dead_bush", "water"]),
        ("lily_pad", ["grass_block", "podzol", "terracotta", "smooth_sandstone", "water lily_pad"]),
    ],
)
def test_a_plant_stands_only_where_it_survives(tmp_path, plant, expected):
    assert planted(tmp_path, ["grass_block", "podzol", "terracotta", "smooth_sandstone", "water"], plant) == expected


@pytest.mark.parametrize("lift", [-1, 1])
def test_a_lily_pad_finds_the_surface(tmp_path, lift):
    assert planted(tmp_path, ["water", "grass_block"], "lily_pad", lift) == ["water lily_pad", "grass_block"]


def test_an_obstacle_with_nothing_firm_is_warned_of():
    roles = [vx.Role("leaf", "", (0, 1, 0), "leaf")]
    bush = vx.Entity("bush", "bush", vx.DenseModel(np.ones((2, 2, 2), np.uint8), roles, (0, 0, 0), 1))
    scenery = Scenery("s", [Prop("bush", [bush], np.zeros((1, 3)), np.array([0]))], (0, 0), (2, 2))
    with pytest.warns(vx.VoxolithWarning, match="gets no collider"):
        scenery.write(io.BytesIO(), ".tscn")
