import base64
import hashlib
import json
import re
from pathlib import Path

import nbtlib
import numpy as np
import pytest
import trimesh

from voxolith_formats import load
from voxolith_scatter import scatter
from voxolith_scatter._scenes import read_scene


def placements(record):
    return sorted(
        (*one["position"], one["yaw"], record["assets"][one["asset"]]["code"]) for one in record["placements"]
    )


def of_preset(record, preset):
    found = [one for one in record["placements"] if record["assets"][one["asset"]]["preset"] == preset]
    return np.array([(*one["position"], record["assets"][one["asset"]]["height"]) for one in found])


@pytest.mark.parametrize("seed", range(1, 7))
def test_any_window_agrees_with_the_whole(world, seed):
    whole, rng = scatter(world, seed=seed).record(), np.random.default_rng(seed)
    (x, z), (width, depth) = rng.integers(0, 170, 2).tolist(), rng.integers(40, 90, 2).tolist()
    for origin, area in [((x, z), (width, depth)), ((300 - width, 0), (width, depth))]:
        part, (x, z) = scatter(world, seed=seed, origin=origin, area=area).record(), origin
        inside = [one for one in placements(whole) if x <= one[0] < x + width and z <= one[2] < z + depth]
        assert placements(part) == inside
        for key in ("heights", "water_heights"):
            assert part["ground"][key] == [row[x : x + width + 1] for row in whole["ground"][key][z : z + depth + 1]]
        points = {tuple(point) for river in whole["rivers"] for point in river}
        assert {tuple(point) for river in part["rivers"] for point in river} <= points
    assert len(whole["placements"]) > 1000


def test_a_windows_voxels_are_those_of_the_whole(world):
    def voxels(**window):
        ground = [prop for prop in scatter(world, seed=2, **window).scenery(1).props if prop.kind == "ground"]
        found = {}
        for prop in ground:
            model = prop.levels[0].model
            cells, values = model.voxels()
            cells = (cells - model.anchor + prop.positions[0]).astype(int).tolist()
            found |= {tuple(cell): model.roles[value - 1].color for cell, value in zip(cells, values, strict=True)}
        return found

    x, _, z = np.array(max(scatter(world, seed=2).record()["rivers"], key=len)[60], int).clip(20, 230).tolist()
    part, whole = voxels(origin=(x - 10, z - 10), area=(20, 20)), voxels(origin=(x - 20, z - 17), area=(45, 40))
    assert part.items() <= whole.items()


def test_the_land_of_a_seed_is_pinned(world):
    """It changes only with the version, and is the same on every CPU."""
    record = scatter(world, seed=1).record()
    digest = hashlib.sha256(json.dumps([record["ground"], record["rivers"], record["biomes"]]).encode()).hexdigest()
    assert (record["version"], digest[:16]) == ("0.2.0", "29c608aa136ad6a1")


def test_seeds_differ_in_their_layout(world):
    lands = [np.ravel(scatter(world | {"biomes": {}}, seed=seed).record()["ground"]["heights"]) for seed in range(1, 7)]
    assert np.median(np.corrcoef(lands)[np.triu_indices(6, 1)]) < 0.5


def test_biomes_follow_their_habitat_and_blend(world):
    world["land"] |= {"lakes": 0, "treeline": None}
    world["biomes"]["stones"] |= {"moisture": None, "elevation": [25, 1000]}
    record = scatter(world, seed=4).record()
    trees, beams = of_preset(record, "lollipop"), of_preset(record, "beam")
    assert sum(record["biomes"].values()) == pytest.approx(1, abs=1e-3)
    assert record["biomes"]["stones"] == pytest.approx((np.array(record["ground"]["heights"]) > 25).mean(), abs=0.05)
    assert (trees[:, 1] < 35).mean() > 0.95 < (beams[:, 1] > 15).mean()
    assert (trees[:, 1] > 27).any()
    assert (beams[:, 1] < 23).any()


def test_the_sunny_side_faces_south(world):
    world["biomes"]["stones"] |= {"moisture": None, "sun": [0.7, 1]}
    record = scatter(world, seed=4).record()
    x, _, z, _ = of_preset(record, "beam").T.astype(int)
    assert (np.gradient(record["ground"]["heights"], axis=0)[z, x] < 0).mean() > 0.8


def test_forest_ends_in_its_smallest_trees(world):
    _, y, _, height = of_preset(scatter(world, seed=4).record(), "lollipop").T
    assert y.max() < 45
    assert y[height == height.max()].max() + 8 < y[height == height.min()].max()


def test_a_world_takes_a_biomes_layers_and_leaves_its_peaks():
    changes = {"Alpine": {"Layers": {"conifers": {"density": 1}}}, "far": {"extends": "meadow", "share": 0}}
    alpine, scene = read_scene("alpine", {}), read_scene({"biomes": changes}, {})
    assert list(scene.layers) == [f"Alpine.{name}" for name in alpine.layers]
    conifers = scene.layers["Alpine.conifers"]
    assert (conifers.density, conifers.species) == (1, alpine.layers["conifers"].species)
    assert conifers.altitude[1] > 1000
    assert scene.layers["Alpine.scree"].near == "Alpine.cliffs"
    assert "Alpine.snowfields" not in scene.ground.surfaces


def test_every_format_takes_a_window_with_its_water(world):
    world["land"] |= {"form": "upland", "lowland": 0.1, "lakes": 0}
    river = max(scatter(world, seed=2).record()["rivers"], key=lambda river: np.ptp(np.array(river)[:, 1]))
    x, _, z = np.array(river[np.diff(np.array(river)[:, 1]).argmin()], int).clip(12, 240).tolist()
    window = scatter(world, seed=2, origin=(x - 12, z - 12), area=(24, 24))
    window.save("a.json", "a.glb", "a.tscn", "a.vox", "a.schem", "a.png", picture={"width": 80, "height": 50})
    levels = np.array(json.loads(Path("a.json").read_text())["ground"]["water_heights"], float)
    scene = trimesh.load("a.glb")
    (mesh,) = [scene.geometry[scene.graph[node][1]] for node in scene.graph.nodes_geometry if "water" in node][:1]
    assert np.nanmax(levels) - np.nanmin(levels) > 0.5
    assert np.nanmin(levels) - 1 < mesh.bounds[:, 1].min() < mesh.bounds[:, 1].max() < np.nanmax(levels) + 1
    waters = re.search(r'Array\("(\S+)"\),\n"format": "RFloat"', Path("a.tscn").read_text().split('"RFloat"', 1)[1])
    is_wet, drawn = ~np.isnan(levels), np.frombuffer(base64.b64decode(waters[1]), "<f4").reshape(levels.shape)
    assert drawn[is_wet] == pytest.approx(levels[is_wet], abs=0.005)
    assert "water" in {part.name for part in load("a.vox").parts}
    assert "minecraft:water[level=0]" in nbtlib.load("a.schem")["Palette"]


@pytest.mark.parametrize("changes", [{"relief": 0}, {"relief": 1000}, {"kind": "flat"}, {"water": 500}])
def test_the_extremes_of_the_ground_give_a_world(world, changes):
    world["ground"] |= changes
    heights = np.array(scatter(world, seed=1, map_size=(100, 137)).record()["ground"]["heights"], float)
    assert heights.shape == (138, 101)
    assert np.isfinite(heights).all()
