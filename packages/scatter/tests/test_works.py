"""Sites, paths and props."""

from pathlib import Path

import nbtlib
import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

import voxolith_engine as vx
from voxolith_formats import save
from voxolith_scatter import scatter

LAWN = {"species": ["sprig"], "density": 40, "scale": 10}


def heights_of(record):
    return np.array(record["ground"]["heights"]).T


def ground_at(record, points):
    return ndimage.map_coordinates(heights_of(record), (points - record["origin"]).T, order=1)


def standing(record):
    return {(record["assets"][one["asset"]]["preset"], *one["position"]) for one in record["placements"]}


def hillside(rise=0.6, side=200):
    Image.fromarray(np.tile(np.linspace(0, 0xFFFF, 9).astype(np.uint16), (2, 1))).save("ramp.png")
    return {"map_size": [side, side], "ground": {"height_map": "ramp.png", "relief": rise * side}}


def channel(width, depth=0.6):
    """Level land, with a straight channel of water across it."""
    row = np.where(np.abs(np.arange(161) / 4 - 20) <= width / 2, 0, 255).astype(np.uint8)
    Image.fromarray(np.tile(row, (2, 1))).save("channel.png")
    return {"map_size": [40, 40], "ground": {"height_map": "channel.png", "relief": depth + 0.125, "water": depth}}


@pytest.fixture
def crate():
    roles = [vx.Role("paint", "Paint", (0.8, 0.2, 0.2))]
    save(vx.Entity("crate", "prop", vx.DenseModel(np.ones((20, 10, 10), np.uint8), roles, (10, 0, 5))), "crate.vox")


def test_a_site_is_level_and_clear_and_blends_into_the_slope():
    scene = hillside(0.3) | {"layers": {"lawn": LAWN, "trees": {"species": ["lollipop"], "density": 5, "scale": 5}}}
    before = scatter(scene, seed=1, area=(200, 200)).record()
    after = scatter(scene | {"sites": {"yard": {"at": [100, 90], "size": [30, 20]}}}, seed=1, area=(200, 200)).record()
    assert after["sites"] == {"yard": {"position": [100, pytest.approx(30, abs=0.13), 90], "size": [30, 20]}}
    assert np.unique(heights_of(after)[85:116, 80:101]).tolist() == [after["sites"]["yard"]["position"][1]]
    assert np.hypot(*np.gradient(heights_of(after))).max() < 1
    assert not any(abs(x - 100) < 15 and abs(z - 90) < 10 for _, x, _, z in standing(after))
    assert not any(abs(x - 100) < 17 and abs(z - 90) < 10 for name, x, _, z in standing(after) if name == "lollipop")
    changed = np.array([(x, z) for _, x, _, z in standing(before) ^ standing(after)])
    assert (np.abs(changed - (100, 90)) < (35, 30)).all()


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_without_a_place_a_site_is_gentle_dry_and_near_water(world, seed):
    world |= {"biomes": {}}
    before = scatter(world, seed=seed).record()
    x, _, z = np.array(scatter(world | {"sites": {"camp": {}}}, seed=seed).record()["sites"]["camp"]["position"], int)
    is_dry = np.isnan(np.array(before["ground"]["water_heights"], float).T)
    assert is_dry[x - 10 : x + 11, z - 10 : z + 11].all()
    assert ndimage.distance_transform_edt(is_dry)[x, z] < 60
    assert np.ptp(heights_of(before)[x - 10 : x + 11, z - 10 : z + 11]) < 3


def test_a_new_site_leaves_the_others_and_their_paths_alone(world):
    world |= {"biomes": {}, "sites": {"camp": {"size": [8, 8]}}, "paths": {"up": {"through": ["camp", "summit"]}}}
    before = scatter(world, seed=1).record()
    corners = np.array([(40, 40), (40, 220), (260, 40), (260, 220)])
    trail = np.array(before["paths"]["up"]["points"])[:, ::2]
    farthest = corners[np.linalg.norm(corners[:, None] - trail, axis=2).min(axis=1).argmax()]
    world["sites"] = world["sites"] | {"yard": {"at": farthest.tolist(), "size": [6, 6]}}
    after = scatter(world, seed=1).record()
    assert (after["sites"]["camp"], after["paths"]) == (before["sites"]["camp"], before["paths"])


@pytest.mark.parametrize("rise", [0.1, 0.6, 0.9])
def test_a_path_zigzags_at_its_grade_and_is_level_across(rise):
    scene = hillside(rise) | {"layers": {"lawn": LAWN}, "paths": {"up": {"through": [[60, 100], [140, 100]]}}}
    record = scatter(scene, seed=1, area=(200, 200)).record()
    points = np.array(record["paths"]["up"]["points"])
    course, steps = points[:, ::2], np.linalg.norm(np.diff(points[:, ::2], axis=0), axis=1)
    assert course[[0, -1]].tolist() == [[60, 100], [140, 100]]
    assert (np.abs(np.diff(points[:, 1])) <= 0.25 * steps + 0.002).all()
    assert 80 * max(rise / 0.25, 1) * 0.95 < steps.sum() < 80 * max(rise / 0.25, 1) * 2
    course, points = course[(np.abs(course - 100) < 95).all(axis=1)], points[(np.abs(course - 100) < 95).all(axis=1)]
    across = np.gradient(course, axis=0)[:, ::-1] * (1, -1)
    across /= np.linalg.norm(across, axis=1)[:, None]
    for side in (-0.6, 0, 0.6):
        assert np.abs(ground_at(record, course + side * across) - points[:, 1]).max() < 0.25
    assert np.abs(points[:, 1] - rise * course[:, 0]).max() < 3
    tufts = np.array([(x, z) for _, x, _, z in standing(record)])
    assert np.linalg.norm(tufts[:, None] - course[::4], axis=2).min() > 1


@pytest.mark.parametrize(
    ("width", "kind", "block"), [(2.5, "ford", None), (5.5, "stones", "cobblestone"), (12, "bridge", "spruce_planks")]
)
def test_a_path_crosses_water_as_its_width_asks(width, kind, block):
    landscape = scatter(channel(width) | {"paths": {"over": {"through": [[4, 20], [36, 20]]}}}, seed=1, area=(40, 40))
    record = landscape.record()
    (crossing,), water = record["paths"]["over"]["crossings"], np.array(record["ground"]["water_heights"], float).T
    z = round(np.mean(crossing["ends"], axis=0)[2])
    assert crossing["kind"] == kind
    assert (water[20] == 0.625).all()
    scenery = landscape.scenery()
    slabs = [hull.corners + prop.positions[0] for prop in scenery.props for hull in prop.collider]
    tops = [one[:, 1].max() for one in slabs if (np.abs(one[:, ::2].mean(axis=0) - (20, z)) < 0.9).all()]
    assert min(tops, default=scenery.heights[20, z]) > 0.4 > scenery.heights[20, z - 9]
    landscape.save("land.schem")
    assert block is None or any(block in state for state in nbtlib.load("land.schem")["Palette"])


def test_a_path_that_cannot_be_made_says_where():
    scene = channel(8, depth=4) | {"paths": {"over": {"through": [[4, 20], [36, 20]]}}}
    with pytest.raises(vx.VoxolithError, match=r"paths.over: No way from 4,20 to 36,20 gets past 1\d,20: "):
        scatter(scene, seed=1, area=(40, 40)).record()
    scene["paths"]["over"]["through"][1] = [20, 5]
    with pytest.raises(vx.VoxolithError, match="Its stop at 20,5 lies under water"):
        scatter(scene, seed=1, area=(40, 40)).record()


def test_tiles_agree_on_sites_paths_and_props(scene):
    scene["sites"] = {"yard": {"size": [8, 8]}}
    scene["props"] = {"post": {"model": "lollipop", "at": "Yard", "scale": 5}}
    scene["paths"] = {"way": {"through": ["post", "summit"]}}
    whole = scatter(scene, seed=3, area=(100, 100)).record()
    x, _, z = np.array(whole["sites"]["yard"]["position"], int).clip(10, 80).tolist()
    part = scatter(scene, seed=3, origin=(x - 3, z - 10), area=(20, 20)).record()
    assert standing(part) == {one for one in standing(whole) if -3 <= one[1] - x < 17 and -10 <= one[3] - z < 10}
    assert np.array_equal(heights_of(part), heights_of(whole)[x - 3 : x + 18, z - 10 : z + 11])
    assert part["paths"] == whole["paths"]


@pytest.mark.usefixtures("crate")
def test_a_prop_stands_where_it_is_put_and_the_rest_makes_room():
    scene = {"layers": {"lawn": LAWN | {"density": 400}}}
    before = standing(scatter(scene, seed=1, area=(30, 30), ground="flat").record())
    scene["props"] = {"box": {"model": "crate.vox", "at": [12.5, 20], "yaw": 90, "height": 2}}
    landscape = scatter(scene, seed=1, area=(30, 30), ground="flat")
    record = landscape.record()
    assert record["placements"][-1] == {"asset": "crate-1", "position": [12.5, 0, 20], "yaw": 90}
    assert record["assets"]["crate-1"].items() >= {"preset": "crate.vox", "code": None, "height": 2}.items()
    assert not any(abs(x - 12.5) < 1 and abs(z - 20) < 2 for name, x, _, z in standing(record) if name == "sprig")
    assert all(np.hypot(x - 12.5, z - 20) < 3 for _, x, _, z in before ^ standing(record))
    landscape.save("a.glb", "a.tscn", "a.schem")
    with pytest.raises(vx.VoxolithError, match="one of the inputs"):
        landscape.save("crate.vox")


def test_a_prop_from_a_share_code_is_that_individual():
    code = vx.encode("lollipop", seed=77, values={"season": "winter"}, height=8)
    record = scatter({"props": {"tree": {"model": code, "at": [5, 5]}}}, seed=1, area=(10, 10)).record()
    assert record["assets"]["lollipop-1"]["code"] == code


@pytest.mark.usefixtures("crate")
def test_a_file_of_voxels_is_a_species_like_any_other():
    Path("far").mkdir()
    Path("crate.vox").rename("far/crate.vox")
    Path("far/scene.toml").write_text('[layers.crates]\nspecies = ["crate.vox"]\ndensity = 20\nspacing = 5\n')
    places = np.array([(x, z) for _, x, _, z in standing(scatter("far/scene.toml", seed=1, area=(40, 40)).record())])
    assert len(places) > 10
    assert np.sort(np.linalg.norm(places[:, None] - places, axis=2), axis=1)[:, 1].min() >= 5


def test_a_layers_own_mask_thins_that_layer_alone():
    Image.fromarray(np.array([[0, 255]], np.uint8).repeat(50, axis=1)).save("east.png")
    scene = {"layers": {"east": LAWN | {"mask": "east.png"}, "all": LAWN | {"species": ["beam"], "density": 3}}}
    landscape = scatter(scene, seed=1, area=(40, 40), ground="flat")
    assert min(x for name, x, _, _ in standing(landscape.record()) if name == "sprig") > 20
    assert min(x for name, x, _, _ in standing(landscape.record()) if name == "beam") < 10


def test_a_palette_colours_everything(scene):
    colors = ["#102030", "#40a040", "#806040", "#c0c0c0"]
    Path("mine.hex").write_text("\n".join(colors))
    landscape = scatter(scene, seed=3, area=(30, 30), palette="mine.hex")
    for scenery in (landscape.scenery(), landscape.scenery(2)):
        roles = [role for prop in scenery.props for level in prop.levels for role in level.model.roles]
        assert {vx.hex_color(role.color) for role in roles} <= set(colors)
    assert landscape.record()["palette"] == colors


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"paths": {"a": {"through": ["nowhere", [1, 1]]}}}, "paths.a: Unknown stop 'nowhere'"),
        ({"paths": {"a": {"through": ["summit", "summit"]}}}, "one end must be some other place"),
        ({"sites": {"a": {"at": [295, 10]}}}, "sites.a: At 295,10 it is not within the world"),
        ({"props": {"a": {"model": "lost.vox", "at": [1, 1]}}}, "props.a: .*lost.vox"),
        ({"props": {"a": {"model": "beam", "at": [1, 1], "yaw": 45}}}, "yaw: invalid choice 45"),
        ({"palette": "lost.hex"}, "Cannot read the palette lost.hex"),
    ],
)
def test_a_mistake_is_refused_at_once(world, changes, cause):
    with pytest.raises(vx.VoxolithError, match=cause):
        scatter(world | changes)
