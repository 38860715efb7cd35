"""Trees at 1 and 2 voxels per metre."""

import numpy as np
import pytest

import voxolith_engine as vx

SEEDS = (1, 2, 3, 4)


def blocks(preset, seed, scale):
    model = vx.generate(preset, seed=seed, voxels_per_metre=scale).model
    substances = np.array(["air", *(role.substance for role in model.roles)])[model.data]
    return substances == "wood", substances == "leaf"


@pytest.mark.parametrize("seed", SEEDS)
def test_an_oak_of_20_metres_has_a_trunk_of_two_by_two_blocks(seed):
    wood, _ = blocks("oak", seed, 1)
    assert wood[:, 2:4].sum(axis=(0, 2)).tolist() == [4, 4]


@pytest.mark.parametrize("preset", ["oak", "maple", "birch", "spruce", "pine"])
@pytest.mark.parametrize("scale", [1, 2])
def test_leaves_cover_the_top_and_keep_off_the_ground(preset, scale):
    wood, leaves = blocks(preset, 1, scale)
    assert leaves[:, -1].any()
    assert not wood[:, -1].any()
    assert not leaves[:, 0].any()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("scale", [1, 2])
def test_a_spruce_keeps_its_tiers(seed, scale):
    areas = blocks("spruce", seed, scale)[1].sum(axis=(0, 2))
    assert ((areas[1:-1] > areas[:-2]) & (areas[1:-1] > areas[2:])).sum() >= 6


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("preset", ["oak", "birch", "acacia"])
def test_limbs_show_in_the_crown(preset, seed):
    wood, leaves = blocks(preset, seed, 1)
    lowest = np.argwhere(leaves)[:, 1].min()
    in_front = np.take_along_axis(wood, (wood | leaves).argmax(axis=2)[..., None], axis=2)
    assert in_front[:, lowest:].sum() >= 4


def mean_color(model):
    """As seen from the four sides."""
    colors = np.array([(0, 0, 0), *(role.color for role in model.roles)])
    views = [np.moveaxis(model.data, axis, 0)[::way] for axis in (0, 2) for way in (1, -1)]
    seen = np.concatenate([np.take_along_axis(view, (view != 0).argmax(axis=0)[None], 0).ravel() for view in views])
    return colors[seen[seen > 0]].mean(axis=0)


@pytest.mark.parametrize("preset", ["birch", "oak", "spruce", "pine"])
@pytest.mark.parametrize("scale", [1, 2, 4])
def test_a_coarse_tree_keeps_its_mean_color(preset, scale):
    fine, coarse = (
        np.mean([mean_color(vx.generate(preset, seed=seed, voxels_per_metre=each).model) for seed in SEEDS], axis=0)
        for each in (10, scale)
    )
    assert coarse == pytest.approx(fine, abs=0.05)
