"""The engine's coarse scales, on our own generators' models."""

import numpy as np
import pytest

import voxolith_engine as vx


def where(model, substance):
    return np.isin(model.data, [value for value, role in enumerate(model.roles, 1) if role.substance == substance])


def roles_seen_from_above(model):
    columns = model.data.transpose(0, 2, 1).reshape(-1, model.size[1])
    return [model.roles[column[column > 0][-1] - 1].id for column in columns if column.any()]


def outline_area(model):
    return sum(model.data.any(axis=axis).sum() for axis in range(3)) / model.voxels_per_metre**2


@pytest.mark.parametrize(
    ("scale", "seed"), [*((2, seed) for seed in (1, 2, 3, 42)), *((1, seed) for seed in range(1, 43))]
)
def test_a_fly_agaric_stays_red(scale, seed):
    seen = roles_seen_from_above(vx.generate("fly agaric", seed=seed, height="design", voxels_per_metre=scale).model)
    assert np.mean([role.startswith("cap") for role in seen]) >= 0.75


@pytest.mark.parametrize("seed", [1, 2, 3, 42])
def test_an_oak_has_no_root_block_standing_alone(seed):
    wood = np.pad(where(vx.generate("oak", seed=seed, voxels_per_metre=1).model, "wood"), 1)
    has_neighbour = np.any([np.roll(wood, way, axis) for axis in range(3) for way in (1, -1)], axis=0)
    assert np.argwhere(wood & ~has_neighbour).tolist() == []


@pytest.mark.parametrize("scale", vx.COARSE_SCALES)
def test_a_winter_oak_keeps_its_snow_and_stays_airy(scale):
    native = vx.generate("oak", seed=1, values={"look.season": "winter"}).model
    coarse = vx.coarsen(native, scale)
    native_share, share = (np.mean([role == "snow" for role in roles_seen_from_above(m)]) for m in (native, coarse))
    assert share > native_share / 2 > 0
    assert outline_area(coarse) == pytest.approx(outline_area(native), rel=0.25)


@pytest.mark.parametrize("preset", ["oak", "spruce"])
def test_a_tree_of_19_metres_is_19_blocks(preset):
    assert vx.generate(preset, seed=1, voxels_per_metre=1).model.size[1] == 19


@pytest.mark.parametrize("preset", ["heather", "sagebrush"])
def test_a_shrub_of_one_block_is_leaves(preset):
    assert where(vx.generate(preset, seed=1, height="life", voxels_per_metre=1).model, "leaf").sum() == 1
