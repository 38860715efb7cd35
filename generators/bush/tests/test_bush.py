from itertools import combinations, product

import numpy as np
import pytest

import voxolith_engine as vx
from voxolith_gen_bush import BUSH, PRESETS

SEEDS = (1, 2, 3, 4)
SEASONS = ("spring", "summer", "autumn", "winter")
IN_FLOWER = {"heather": ["summer", "autumn"], "sagebrush": ["autumn"], "gorse": ["spring", "summer"]}
IN_FLOWER |= {preset: ["spring", "summer"] for preset in ("rose", "bush", "thicket", "bramble", "hedge")}
BETWEEN_LEGS_AND_SHOOTS = np.s_[6:-5]
WOOD = ("stem", "twig")


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["bush", "bramble", "hedge"])
@pytest.mark.parametrize("path", [spec.path for spec in BUSH.params if spec.min is not None])
def test_each_knob_acts_over_its_whole_range(distinct_results, preset, path):
    assert distinct_results(preset, path, {"shape.height": 40}) == 5


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize(("height", "seed"), [*product((12, 24), SEEDS), (66, 1), (66, 2), (120, 3)])
def test_a_summer_bush_is_as_tall_as_asked_and_in_leaf_to_its_top(grid, preset, height, seed):
    bush = grid(preset, seed, {"shape.height": height, "look.season": "summer"})
    assert abs(bush.height - height) <= max(0.03 * height, 1)
    assert bush.share(bush.of("leaf", "blossom"), bush.surface) >= 0.4
    assert bush.top(bush.of(*WOOD)) - bush.top(bush.of("leaf")) <= max(0.03 * height, 2)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("preset", ["bush", "flowering"])
def test_separate_stems_leave_the_ground_under_leaves_that_reach_it(grid, preset, seed):
    bush = grid(preset, seed)
    assert 5 <= bush.stats["levels"][0]["stems"] <= 9
    assert len(bush.pieces(bush.of("stem")[:, :1])) >= 4
    assert bush.of("leaf")[:, :3].sum() > 50
    seen_from_the_front = np.take_along_axis(bush.of(*WOOD), bush.solid.argmax(axis=2)[..., None], axis=2)
    assert seen_from_the_front.sum() < 0.12 * bush.solid.any(axis=2).sum()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("clumps", [0, 2])
def test_a_hedge_is_long_dense_and_flat(grid, seed, clumps):
    hedge = grid("hedge", seed, {"shape.clumps": clumps})
    assert hedge.width > 1.25 * hedge.depth
    for face in (hedge.solid[:, ::-1].swapaxes(1, 2), hedge.solid):  # the top and a side
        depths = face.argmax(axis=2)[face.any(axis=2)]
        assert (np.abs(depths - np.median(depths)) <= 2).mean() > 0.6
    assert hedge.solid[:, BETWEEN_LEGS_AND_SHOOTS].any(axis=2).mean() > 0.9


@pytest.mark.parametrize("seed", SEEDS)
def test_bramble_canes_arch_back_to_the_ground(grid, seed):
    bramble = grid("bramble", seed, {"look.season": "winter"})
    x, _, z = (np.argwhere(bramble.of(*WOOD)[:, :2]) - bramble.model.anchor).T
    is_far = np.hypot(x, z) > 25
    assert len(set(np.floor(np.arctan2(z, x)[is_far] / (np.pi / 4)))) >= 7
    assert max(bramble.width, bramble.depth) > 1.5 * bramble.height


@pytest.mark.parametrize("preset", PRESETS)
def test_season_and_health_never_change_the_stems(grid, preset):
    changes = [{"look.season": season} for season in SEASONS] + [{"look.health": 0.1}]
    first, *others = (bush.placed(bush.of(*WOOD, "thorn")) for bush in (grid(preset, 5, change) for change in changes))
    assert all(wood == first for wood in others)


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("season", SEASONS)
def test_seasons_make_sense(grid, preset, season):
    bush = grid(preset, 2, {"look.season": season, "look.berryFraction": 0.2})
    assert (bush.count("blossom") > 0) == (season in IN_FLOWER.get(preset, ["spring"]))
    assert (bush.count("berry") > 0) == (season in ("summer", "autumn"))
    assert (bush.count("snow") > 0) == (season == "winter")
    assert (bush.count("leaf") > 0) == (season != "winter" or preset in ("hedge", "heather", "sagebrush", "gorse"))
    assert not (bush.of("snow") & ~bush.under_sky).any()


@pytest.mark.parametrize("preset", ["bush", "thicket", "bramble"])
def test_seeds_differ_in_outline(grid, preset):
    for first, second in combinations([grid(preset, seed).outline() for seed in SEEDS], 2):
        assert (first ^ second).sum() > 0.06 * (first | second).sum()


def test_stats_are_true(grid):
    bramble, flowering = grid("bramble"), grid("flowering")
    assert (bramble.stats["voxels"], bramble.stats["berries"]) == (bramble.solid.sum(), bramble.count("berry"))
    assert 0 < bramble.count("berry.unripe") < bramble.count("berry") / 2
    assert flowering.stats["blossom"] == flowering.count("blossom")
    canes = sum(level["stems"] * level["mean_length"] for level in bramble.stats["levels"][:2])
    assert bramble.stats["thorns"] == pytest.approx(0.22 * canes, rel=0.15)
    assert bramble.count("thorn") > 0.5 * bramble.stats["thorns"]
    assert flowering.stats["thorns"] == flowering.count("thorn") == 0


@pytest.mark.parametrize(("length", "scale"), [(7, 10), (45, 10), (200, 10), (200, 2), (45, 32), (60, 15)])
def test_a_row_is_exactly_as_long_as_asked(length, scale):
    model = vx.generate(
        "hedge", seed=1, values={"shape.rowLength": length}, height="design", voxels_per_metre=scale
    ).model
    assert model.size[0] == length * scale // 10


def test_a_hedge_can_be_20_metres_long_at_life_size():
    model = vx.generate("hedge", seed=1, values={"shape.rowLength": 534}, height="life").model
    assert model.size[0] / model.voxels_per_metre == pytest.approx(20, abs=0.04)


@pytest.mark.parametrize("seed", SEEDS)
def test_lengths_of_hedge_join_end_to_end(grid, seed):
    left, right = grid("hedge", seed, {"shape.rowLength": 60}), grid("hedge", seed + 9, {"shape.rowLength": 85})
    assert (left.data.shape[1:], left.model.anchor[1:]) == (right.data.shape[1:], right.model.anchor[1:])
    ends = left.solid[-1], right.solid[0]
    assert (ends[0] & ends[1]).sum() > 0.8 * (ends[0] | ends[1]).sum()
    assert (ends[0] & ends[1])[BETWEEN_LEGS_AND_SHOOTS].mean() > 0.7
    assert abs(np.diff([np.median(end[::-1].argmax(axis=0)) for end in ends])) <= 2


def test_shoots_stand_above_the_body(grid):
    tops = grid("bush").solid[:, -3:].any(axis=1)
    assert 0 < tops.mean() < 0.02


@pytest.mark.parametrize("seed", SEEDS)
def test_a_thicket_is_plants_of_three_greens_that_each_keep_together(grid, seed):
    thicket = grid("thicket", seed)
    for tint in ("leaf.mid", "leaf.warm", "leaf.cool"):
        assert thicket.share(thicket.of(tint), thicket.surface) > 0.03
    cool, leaves = (np.argwhere(thicket.of(role))[:, ::2].std(axis=0).sum() for role in ("leaf.cool", "leaf"))
    assert cool < 0.75 * leaves
    assert grid("bush", seed, {"shape.clumps": 2}).count("leaf.warm", "leaf.cool") == 0


@pytest.mark.parametrize(("preset", "role"), [("flowering", "blossom"), ("bush", "blossom"), ("bramble", "berry")])
def test_blossom_and_berries_are_in_clusters_not_specks(grid, preset, role):
    bush = grid(preset)
    sizes = np.array([len(piece) for piece in bush.pieces(bush.of(role))])
    assert len(sizes) >= 10
    assert sizes[sizes >= 8].sum() > 2 / 3 * sizes.sum()


def test_flowers_with_petals_stand_apart_round_their_eyes(grid):
    hedge = grid("hedge")
    eyes = [piece for piece in hedge.pieces(hedge.of("blossom.deep")) if len(piece) > 2]
    assert len(hedge.pieces(hedge.of("blossom"))) > 0.7 * len(eyes) > 10
    assert 0.1 < hedge.share(hedge.of("blossom.deep"), hedge.of("blossom")) < 0.3
