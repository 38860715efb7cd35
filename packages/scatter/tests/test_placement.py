import itertools
import tracemalloc

import numpy as np
import pytest
from PIL import Image

import voxolith_engine as vx
from voxolith_scatter import scatter
from voxolith_scatter._neighbours import pairs_within

HALF_SIDES = {"lollipop": (0.3, 0.3), "beam": (1.5, 0.3), "sprig": (0.1, 0.1)}


def placements(scene, **options):
    record = scatter(scene, **{"seed": 3, "area": (40, 40)} | options).record()
    return [(record["assets"][p["asset"]]["preset"], *p["position"], p["yaw"]) for p in record["placements"]]


def places(found, preset):
    return np.array([(x, z) for name, x, _, z, _ in found if name == preset])


def foot(name, x, y, z, yaw):
    half = np.array(HALF_SIDES[name][:: -1 if yaw % 180 else 1])
    return (x, z) - half, (x, z) + half


def nearest(points, others):
    return np.linalg.norm(points[:, None] - others, axis=2).min(axis=1)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_tiles_made_apart_hold_just_what_the_whole_does(scene, seed):
    whole = placements(scene, seed=seed, origin=(-20, -13))
    tiles = [((-20, -13), (17, 40)), ((-3, -13), (23, 9)), ((-3, -4), (23, 31))]
    parts = [one for origin, area in tiles for one in placements(scene, seed=seed, origin=origin, area=area)]
    assert {name for name, *_ in whole} == set(HALF_SIDES)
    assert sorted(parts) == sorted(whole)


def test_the_ground_of_a_tile_is_that_of_the_whole(scene):
    def tops(**options):
        ground = scatter(scene, seed=3, **options).scenery(4).props[-1].levels[0].model
        data = ground.to_dense()
        heights = (data != 0).sum(axis=1)
        return np.stack([heights - ground.anchor[1], np.take_along_axis(data, heights[:, None] - 1, 1)[:, 0]])

    whole = tops(area=(30, 30))
    assert len(np.unique(whole[1])) == 3
    assert np.array_equal(tops(area=(11, 30), origin=(19, 0)), whole[:, 19 * 4 :])


def test_a_seed_is_one_world(scene):
    assert placements(scene) == placements(scene) != placements(scene, seed=4)


def test_nothing_firm_stands_in_anything_firm(scene):
    feet = [foot(*one) for one in placements(scene) if one[0] != "sprig"]
    assert len(feet) > 50
    assert not any((a[0] < b[1]).all() and (b[0] < a[1]).all() for a, b in itertools.combinations(feet, 2))


def test_spacing_shade_and_nearness_hold(scene):
    found, around = placements(scene), places(placements(scene, origin=(-10, -10), area=(60, 60)), "lollipop")
    assert min(np.linalg.norm(a - b) for a, b in itertools.combinations(around, 2)) >= 3
    assert nearest(places(found, "beam"), around).max() < 6
    assert nearest(places(found, "sprig"), around).max() < 3.2


def test_everything_rests_on_dry_ground(scene):
    ground = scatter(scene, seed=3, origin=(-4, -4), area=(48, 48)).scenery(4).props[-1].levels[0].model
    heights = ((ground.to_dense() != 0).sum(axis=1) - ground.anchor[1]) / 4
    assert heights.min() < 0.75
    for one in placements(scene):
        middles = np.array(foot(*one)) + [[0.05], [-0.05]]  # of its outermost voxels
        low, high = np.floor((middles + 4) * 4).astype(int)
        under = heights[low[0] : high[0] + 1, low[1] : high[1] + 1]
        assert max(under.min(), 0.75) <= one[2] <= under.max()
        assert (under < one[2]).mean() < 0.35


def test_what_floats_lies_on_the_water(scene):
    scene["layers"] = {"lilies": {"species": ["sprig"], "density": 50, "floats": True, "scale": 10}}
    assert {y for _, _, y, _, _ in placements(scene)} == {0.75}
    assert not placements(scene, ground="flat")


def test_density_counts_tries_on_100_square_metres():
    scene = {"layers": {"lawn": {"species": ["sprig"], "density": 25, "scale": 10}}}
    found = placements(scene, ground="none")
    assert len(found) == pytest.approx(400, abs=20)
    assert {y for _, _, y, _, _ in found} == {0}


@pytest.mark.parametrize("mode", ["1", "L", "P", "RGB", "RGBA", "I;16"])
def test_a_mask_keeps_its_black_clear(scene, mode):
    is_free = np.ones((80, 80), bool)
    is_free[:20] = False  # the top of the picture is low z
    if mode == "RGBA":  # black strokes on nothing
        picture = Image.fromarray(np.dstack([np.zeros((80, 80, 3)), 255 * ~is_free]).astype(np.uint8))
    else:
        picture = (
            Image.fromarray(is_free * np.uint16(0xFFFF)) if mode == "I;16" else Image.fromarray(is_free).convert(mode)
        )
    picture.save("mask.png")
    assert 9.9 <= min(foot(*one)[0][1] for one in placements(scene, mask="mask.png", ground="flat")) < 11


def test_a_height_map_gives_the_ground(scene):
    Image.fromarray(np.tile(np.linspace(0, 0xFFFF, 400).astype(np.uint16), (4, 1))).save("ramp.png")
    options = {"seed": 1, "ground": "ramp.png", "relief": 8, "area": (10, 5), "origin": (20, 0)}
    heights = scatter(scene, map_size=(40, 40), **options).record()["ground"]["heights"]
    assert np.allclose(heights, np.tile(np.linspace(4, 6, 11), (6, 1)), atol=0.02)
    with pytest.raises(vx.VoxolithError, match="does not lie on the pictures"):
        scatter(scene, **options)


def test_a_cliff_faces_downhill_and_scree_lies_below_it():
    Image.fromarray(np.tile(np.arange(256, dtype=np.uint8), (4, 1))).save("ramp.png")
    cliffs = {"species": ["beam"], "density": 0.25, "faces_downhill": True, "scale": 5}
    scree = {"species": ["sprig"], "density": 50, "near": "cliffs", "within": 4, "downhill": True, "scale": 10}
    scene = {"map_size": [60, 60], "layers": {"cliffs": cliffs, "scree": scree}}
    found = placements(scene, ground="ramp.png", area=(60, 60))
    assert {yaw for name, *_, yaw in found if name == "beam"} == {270}  # +z, turned to -x
    inner = [point for point in places(found, "sprig") if (abs(point - 30) < 26).all()]
    assert inner
    assert all(any(np.hypot(*(c - p)) < 4 and c[0] >= p[0] for c in places(found, "beam")) for p in inner)


@pytest.mark.parametrize("species", ["scree", "moss", "leaf litter"])
def test_a_mat_lies_on_the_slopes_that_it_asks_for(species):
    layer = {"species": [species], "scale": 32, "density": 5, "spacing": 2, "slope": [22, 42]}
    assert scatter({"ground": {"relief": 40}, "layers": {"talus": layer}}, seed=1).counts()["talus"] > 30


def test_pairs_are_those_of_a_full_search():
    points, others = np.random.default_rng(1).uniform(-9, 9, (2, 200, 2))
    found = [pair for mine, theirs, _ in pairs_within(points, others, 1.5) for pair in zip(mine, theirs, strict=True)]
    assert sorted(found) == list(map(tuple, np.argwhere(np.linalg.norm(points[:, None] - others, axis=2) < 1.5)))


def test_a_higher_density_moves_no_tree(scene):
    before = places(placements(scene), "lollipop").tolist()
    scene["layers"]["trees"]["density"] *= 1.1
    after = places(placements(scene), "lollipop").tolist()
    assert len(after) > len(before) > 20
    assert all(tree in after for tree in before)


def test_seeds_that_share_a_checksum_are_two_worlds(scene):
    first, second = (scatter(scene, seed=seed, area=(20, 20)).record() for seed in (8698969, 26046402))
    assert first["placements"] != second["placements"]
    assert first["ground"] != second["ground"]


@pytest.mark.parametrize("ground", ["flat", "none"])
def test_level_land_is_no_shore(scene, ground):
    layer = {"species": ["sprig"], "density": 20, "scale": 10}
    scene["layers"] = {"reeds": layer | {"altitude": [-0.3, 0.1]}, "grass": layer | {"altitude": [1.5, 100]}}
    counts = scatter(scene, seed=1, area=(20, 20), ground=ground).counts()
    assert counts["reeds"] == 0
    assert counts["grass"] == pytest.approx(80, abs=10)


@pytest.mark.parametrize("grey", [0.1, 0.4, 0.8])
def test_a_grey_mask_leaves_its_share(grey):
    Image.new("L", (4, 4), round(255 * grey)).save("grey.png")
    scene = {"layers": {"lawn": {"species": ["sprig"], "density": 100, "scale": 10}}}
    assert len(placements(scene, ground="flat", mask="grey.png")) == pytest.approx(1600 * grey, rel=0.15)


@pytest.mark.parametrize("pixels", [40, 400])
def test_no_rock_lies_across_a_line_of_one_pixel(pixels):
    is_free = np.ones((pixels, pixels), bool)
    is_free[:, pixels // 2] = False
    Image.fromarray(is_free).save("path.png")
    scene = {"layers": {"rocks": {"species": ["beam"], "density": 20, "scale": 5}}}
    feet = [foot(*one) for one in placements(scene, ground="flat", mask="path.png")]
    gaps = [max(low[0] - (20 + 40 / pixels), 20 - high[0]) for low, high in feet]
    assert 0 <= min(gaps) < 1


@pytest.mark.parametrize("key", ["ledges", "stream_width", "relief"])
def test_the_tiniest_size_is_as_none(scene, key):
    grounds = [scene["ground"] | {key: size} for size in (1e-320, 0)]
    tiny, none = (scatter({"ground": ground}, seed=1, area=(8, 8)).record() for ground in grounds)
    assert tiny == none


def test_wide_spacings_cost_little_memory():
    layer = {"species": ["beam"], "density": 3, "spacing": 100, "scale": 5}
    landscape = scatter({"layers": {f"l{number}": layer for number in range(6)}}, seed=1, area=(1, 1))
    scatter({"layers": {"first": layer}}, seed=1, area=(1, 1)).counts()  # loads the kernels
    tracemalloc.start()
    landscape.counts()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 40e6
