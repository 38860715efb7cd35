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
