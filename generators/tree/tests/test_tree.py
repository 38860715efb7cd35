from itertools import combinations, product

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

import voxolith_engine as vx
from voxolith_gen_tree import BROADLEAF, CONIFER, PRESETS

SEEDS = (1, 2, 3, 4)
SEASONS = ("spring", "summer", "autumn", "winter")
WOOD = ("wood", "bark", "twig")
EVERGREEN = ("spruce", "pine", "fir", "cypress", "cedar", "redwood", "acacia", "olive", "mangrove", "kapok")
SNOWLESS = ("acacia", "baobab", "olive", "mangrove", "kapok")
SMALL = {"shape.height": 96}


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["oak", "spruce"])
@pytest.mark.parametrize("path", [spec.path for spec in BROADLEAF.params if spec.min is not None])
def test_each_knob_acts_over_its_whole_range(distinct_results, preset, path):
    assert distinct_results(preset, path) == 5


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize(("height", "seed"), [*product((32, 48), SEEDS), (136, 1), (136, 2), (240, 3)])
def test_a_summer_tree_is_as_tall_as_asked_and_in_leaf_to_its_top(grid, preset, height, seed):
    tree = grid(preset, seed, {"shape.height": height, "look.season": "summer"})
    assert abs(tree.height - height) <= max(0.03 * height, 1)
    assert tree.share(tree.of("leaf"), tree.surface) >= 0.4
    assert tree.top(tree.of(*WOOD)) - tree.top(tree.of("leaf")) <= max(0.03 * height, 2)


@pytest.mark.parametrize("seed", range(1, 9))
@pytest.mark.parametrize(
    ("preset", "least", "most"),
    [("oak", 0.95, 1.3), ("maple", 0.6, 0.9), ("birch", 0.4, 0.7), ("spruce", 0.38, 0.68), ("pine", 0.45, 0.85)],
)
def test_crown_proportions(grid, preset, least, most, seed):
    tree = grid(preset, seed)
    assert least <= max(tree.width, tree.depth) / tree.height <= most


@pytest.mark.parametrize("seed", SEEDS)
def test_an_oak_forks_into_a_heavy_limb_for_each_mass_of_leaves(grid, seed):
    trunk, limbs = grid("oak", seed).stats["levels"][:2]
    assert 5 <= limbs["stems"] <= 10
    assert limbs["mean_radius"] > 0.4 * trunk["max_radius"]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_pine_is_flat_on_top_and_a_spruce_pointed(grid, seed):
    pine, spruce = (grid(preset, seed).solid for preset in ("pine", "spruce"))
    pine_top, spruce_top = (
        max(np.ptp(np.argwhere(solid[:, -20:]), axis=0)[::2]) / max(solid.shape[::2]) for solid in (pine, spruce)
    )
    assert pine_top > 0.5
    assert spruce_top < 0.3


@pytest.mark.parametrize("preset", PRESETS)
def test_season_health_and_foliage_never_change_the_wood(grid, preset):
    changes = [{"look.season": season} for season in SEASONS] + [{"look.health": 0.1}, {"foliage.enabled": False}]
    first, *others = (tree.placed(tree.of(*WOOD)) for tree in (grid(preset, 5, SMALL | change) for change in changes))
    assert all(wood == first for wood in others)


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("season", SEASONS)
def test_seasons_make_sense(grid, preset, season):
    tree, is_conifer = grid(preset, 2, SMALL | {"look.season": season}), preset in CONIFER.presets
    is_evergreen = preset in EVERGREEN
    assert (tree.count("blossom") > 0) == (season == "spring" and not is_conifer)
    assert (tree.count("snow") > 0) == (season == "winter" and preset not in SNOWLESS)
    assert (tree.count("leaf") > 0) == (season != "winter" or is_evergreen)
    assert (tree.count("cone") > 0) == (is_conifer and tree.count("leaf") > 0)
    assert (tree.count("fruit") > 0) == (season in ("summer", "autumn") and preset in ("cherry", "apple", "olive"))
    assert not (tree.of("snow") & ~tree.under_sky).any()
    red, green, blue = next(role.color for role in tree.model.roles if role.id == "leaf.mid")
    if (preset, season) not in (("cherry", "spring"), ("acacia", "winter")):  # all pink, and parched
        assert (green > max(red, blue)) == (season != "autumn" or is_evergreen)


@pytest.mark.parametrize("preset", PRESETS)
def test_seeds_differ_in_outline(grid, preset):
    least = 0.04 if preset in ("fir", "cypress", "poplar") else 0.08  # these are known by their neat outlines
    for first, second in combinations([grid(preset, seed).outline() for seed in SEEDS], 2):
        assert (first ^ second).sum() > least * (first | second).sum()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("share", [0, 0.25, 0.6, 1])
def test_moss_covers_its_share_of_the_lower_trunk(grid, seed, share):
    tree = grid("oak", seed, {"look.moss": share, "foliage.enabled": False})
    lower_trunk = (
        tree.surface & ((np.arange(tree.height) >= 1) & (np.arange(tree.height) < 38))[:, None] & tree.of("bark")
    )
    assert tree.share(tree.of("bark.moss"), lower_trunk) == pytest.approx(share, abs=0.07)


def test_birch_limbs_are_white_with_marks_that_run_round_them(grid):
    birch = grid("birch", 1, {"foliage.enabled": False})
    assert birch.share(birch.of("bark.light", "bark.mid")[:, 100:], birch.of("bark")[:, 100:]) > 0.6
    marks = birch.of("bark.crevice", "bark.dark")[:, 25:70]
    assert (marks[1:] & marks[:-1]).sum() + (marks[:, :, 1:] & marks[:, :, :-1]).sum() > 1.4 * (
        marks[:, 1:] & marks[:, :-1]
    ).sum()


def test_spruce_cones_hang_near_the_top(grid):
    spruce = grid("spruce")
    assert np.argwhere(spruce.of("cone"))[:, 1].min() > 0.6 * spruce.height


def test_heartwood_never_shows(grid):
    oak = grid("oak")
    assert oak.count("wood.heart") > 0
    assert not (oak.of("wood.heart") & oak.surface).any()


@pytest.mark.parametrize("seed", SEEDS)
def test_fine_roots_end_where_the_native_ones_do(seed):
    values = {"foliage.enabled": False}
    native = vx.generate("pine", seed=seed, values=values).model.to_dense()[:, :2].any(axis=1)
    near = sliding_window_view(np.pad(native, 1), (3, 3)).any(axis=(2, 3))
    fine = vx.generate("pine", seed=seed, values=values, voxels_per_metre=100).model
    lowest = fine.coords[:, 1] == 0
    brick, x, z = np.nonzero(fine.bricks[lowest, :, 0])
    corner = fine.coords[lowest][brick] * vx.BRICK
    assert near[(corner[:, 0] + x) // 10, (corner[:, 2] + z) // 10].all()


def test_stats_are_true(grid):
    spruce = grid("spruce")
    trunk, boughs, twigs = spruce.stats["levels"]
    assert spruce.stats["voxels"] == spruce.solid.sum()
    assert 0.7 * spruce.stats["cones"] <= len(spruce.pieces(spruce.of("cone"))) <= 1.5 * spruce.stats["cones"]
    assert (trunk["stems"], trunk["max_radius"]) == (1, pytest.approx(192 * 0.021, abs=0.01))
    assert trunk["max_length"] == pytest.approx(192, rel=0.03)
    assert twigs["stems"] > boughs["stems"] > 50


def test_the_largest_tree_is_refused_at_once_under_a_small_budget():
    with pytest.raises(vx.VoxolithError, match="over the memory budget"):
        vx.generate("oak", seed=1, values={"shape.height": 240}, voxels_per_metre=100, memory_budget=100 << 20)


def test_a_willow_weeps_to_the_ground_and_a_poplar_is_a_column(grid):
    willow, poplar = grid("willow"), grid("poplar")
    assert len(willow.pieces(willow.of("leaf")[:, 12:13])) > 20
    assert poplar.height > 3.5 * max(poplar.width, poplar.depth)


def test_a_mangrove_stands_on_stilts(grid):
    mangrove = grid("mangrove")
    assert len(mangrove.pieces(mangrove.solid[:, :1])) > 12


def test_firs_have_histories(grid):
    firs = [grid("fir", seed, SMALL) for seed in range(1, 41)]
    trunks = [fir.stats["levels"][0] for fir in firs]
    assert {trunk["stems"] for trunk in trunks} == {1, 2}
    assert any(trunk["segments"] < 30 for trunk in trunks)  # a broken top
    assert np.ptp([np.argwhere(fir.of("leaf"))[:, 1].min() for fir in firs]) >= 4  # a tier shed


def test_apples_are_round_fruit_not_specks(grid):
    apple = grid("apple")
    sizes = [len(piece) for piece in apple.pieces(apple.of("fruit"))]
    assert len(sizes) > 40
    assert np.median(sizes) >= 6


def test_a_baobabs_bole_is_a_bottle(grid):
    areas = grid("baobab", 1, {"foliage.enabled": False, "shape.trunk.flareGain": 0}).solid.sum(axis=(0, 2))
    assert areas[35] > areas[8]
    assert areas[35] > 1.3 * areas[70]


def test_some_birches_have_two_trunks(grid):
    birches = [grid("birch", seed, {"shape.height": 96}) for seed in range(1, 9)]
    assert {len(birch.pieces(birch.of("bark")[:, 28:29])) > 1 for birch in birches} == {False, True}


def test_lianas_only_add_leaves_under_the_crown(grid, tmp_path):
    (tmp_path / "clean.toml").write_text('extends = "kapok"\nform = { lianas = 0 }')
    clean, hung = (grid(name, 1, {"shape.height": 100}) for name in (tmp_path / "clean.toml", "kapok"))
    added = hung.placed(hung.solid) - clean.placed(clean.solid)
    assert clean.placed(clean.solid) < hung.placed(hung.solid)
    assert added <= hung.placed(hung.of("leaf"))
    assert np.median([y for _, y, _ in added]) < np.percentile(np.argwhere(clean.of("leaf"))[:, 1], 10)
