import numpy as np
import pytest

import voxolith_engine as vx
from voxolith_gen_tree import PRESETS
from voxolith_gen_tree.params import DEAD_STAGES, STAGES

SEASONS = ("spring", "summer", "autumn", "winter")
WOOD = ("wood", "bark", "twig")
SMALL = {"shape.height": 96}


def at(stage, **more):
    return {"shape.stage": stage} | more


def girth(tree, layer):
    return np.sqrt(tree.of(*WOOD)[:, layer].sum() / np.pi)


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("stage", STAGES)
def test_a_stage_is_one_individual_in_every_season(grid, preset, stage):
    year = [grid(preset, 3, SMALL | at(stage) | {"look.season": season}) for season in SEASONS]
    assert len({frozenset(tree.placed(tree.of(*WOOD))) for tree in year}) == 1
    assert (year[1].count("leaf") > 0) == (stage not in DEAD_STAGES)
    assert not any(tree.count("snow") for tree in year[:3])


@pytest.mark.parametrize("preset", ["oak", "spruce", "birch"])
def test_a_tree_grows_taller_and_then_stouter(grid, preset):
    sapling, young, mature, ancient = (grid(preset, 1, at(stage)) for stage in STAGES[:4])
    assert sapling.height < 0.2 * mature.height < young.height < 0.6 * mature.height
    assert ancient.top(ancient.of("leaf")) < 0.85 * mature.height
    assert girth(young, 1) < 0.5 * girth(mature, 1) < 0.4 * girth(ancient, 1)
    assert len(sapling.stats["levels"]) == 2
    assert young.stats["levels"][0]["max_length"] > 0.85 * young.height


@pytest.mark.parametrize("preset", ["oak", "pine"])
def test_an_ancient_tree_has_a_hollow_and_dead_limbs_above_its_crown(grid, preset):
    tree = grid(preset, 2, at("ancient"))
    assert (tree.of("wood.hollow") & tree.surface).sum() > 30
    assert tree.top(tree.of("wood.bare")) > 1.04 * tree.top(tree.of("leaf"))


@pytest.mark.parametrize("preset", ["oak", "spruce"])
def test_a_snag_is_the_lower_part_of_the_same_tree(grid, preset):
    snag, mature = grid(preset, 4, at("snag")), grid(preset, 4)
    left = snag.placed(snag.of(*WOOD))
    assert len(left & mature.placed(mature.of(*WOOD))) > 0.85 * len(left)
    assert 0.3 * mature.height < snag.height < 0.8 * mature.height
    assert 0.3 < snag.share(snag.of("wood.bare"), snag.surface) < 0.9


@pytest.mark.parametrize("scale", [10, 32])
def test_a_stump_shows_rings_on_a_flat_top(scale):
    model = vx.generate("oak", seed=1, values=at("stump"), voxels_per_metre=scale).model
    data, (x, _, z) = model.to_dense(), map(int, model.anchor)
    middle = data[x - scale // 3 : x + scale // 3, :, z - scale // 3 : z + scale // 3]
    tops = middle.shape[1] - 1 - (middle[:, ::-1] != 0).argmax(axis=1)
    assert np.ptp(tops) == 0
    assert {model.roles[value - 1].id for value in middle[:, tops[0, 0]].flat} == {"wood.ring", "wood.ring.dark"}


@pytest.mark.parametrize("preset", ["oak", "birch", "pine"])
def test_a_log_rests_on_the_ground_with_moss_on_top(grid, preset):
    log = grid(preset, 1, at("log"))
    assert log.width > 2.5 * max(log.height, log.depth)
    assert log.solid[:, 0].any(axis=1).mean() > 0.75
    assert log.share(log.of("bark.moss"), log.under_sky) > 2 * log.share(
        log.of("bark.moss"), log.surface & ~log.open_top
    )
    assert log.count("fungus") > 0
