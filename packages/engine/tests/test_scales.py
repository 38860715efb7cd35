import re
from dataclasses import replace

import numpy as np
import pytest

import voxolith_engine as vx
from voxolith_engine._resample import resample

pytestmark = pytest.mark.usefixtures("tower")

TALL = {"shape.height": 40}
STONE = (vx.Role("stone", "Stone", (0.5, 0.5, 0.5)),)


def layers(model):
    return int(model.voxels()[0][:, 1].max()) + 1


class Spike(vx.Shape):
    """A post whose last design unit is a point too thin to show at finer scales."""

    def draw(self, k):
        height = round((6 if k <= 1 else 5) * k)
        return vx.DenseModel(np.ones((1, max(height, 1), 1), np.uint8), STONE, (0, 0, 0))

    def limbs(self):
        return [vx.Limb((0, 0, 0), (0, 6, 0), 0.5, 0.25, 0)]


@pytest.fixture
def spike(tower):
    vx.register(replace(tower, roles=STONE, build=lambda params, rng: Spike(), refine=None, scales=(10,)))


@pytest.mark.parametrize("scale", [0.5, 1.5, 3, 7.3, 12.5, 30, 64, 100])
def test_a_generator_with_refine_gets_every_scale(scale):
    model = vx.generate("keep", seed=1, values=TALL, voxels_per_metre=scale).model
    assert model.voxels_per_metre == scale
    assert isinstance(model, vx.DenseModel) == (scale < 10)
    assert layers(model) == pytest.approx(4 * scale, abs=1)
    assert scale < 10 or model.count() == pytest.approx(0.3 * 4 * 0.3 * scale**3, rel=0.2)


def test_a_generator_without_refine_is_enlarged_voxel_for_voxel(tower):
    vx.register(replace(tower, refine=None, scales=(10,)))
    native, fine = (vx.generate("keep", seed=1, voxels_per_metre=scale).model for scale in (10, 30))
    assert np.array_equal(fine.to_dense(), native.data.repeat(3, 0).repeat(3, 1).repeat(3, 2))
    assert fine.anchor == (4.5, 0, 4.5)


@pytest.mark.parametrize("scale", [0.4, 101, 0, -10, float("nan"), float("inf"), "20", True])
def test_a_scale_out_of_range_is_refused(scale):
    with pytest.raises(vx.VoxolithError, match=r"from 0\.5 to 100 voxels|positive number of voxels"):
        vx.generate("keep", voxels_per_metre=scale)


@pytest.mark.parametrize("height", [0.07, 0.11, 7, 13, 900])
def test_the_scales_that_a_refusal_offers_are_accepted(height):
    with pytest.raises(vx.VoxolithError) as refusal:
        vx.generate("keep", height=height, voxels_per_metre=1e6)
    for scale in map(float, re.search(r"from (\S+) to (\S+)", str(refusal.value)).groups()):
        assert vx.generate("keep", height=height, voxels_per_metre=scale).model.voxels_per_metre == scale


def test_a_height_alone_keeps_the_native_grid():
    plain, small = vx.generate("keep", seed=1), vx.generate("keep", seed=1, height=0.15)
    assert (small.model.digest(), small.model.voxels_per_metre) == (plain.model.digest(), 80)
    assert small.meta["unit"] == 0.0125
    assert vx.generate(small.code).model.voxels_per_metre == 80


@pytest.mark.parametrize(("height", "scale"), [(0.15, 800), (0.15, 0.5), (3, 33), (50, 0.02), (1.7, 6), (60, 1)])
def test_the_model_is_as_tall_as_was_asked(height, scale):
    model = vx.generate("keep", seed=1, height=height, voxels_per_metre=scale).model
    assert layers(model) == model.size[1] == pytest.approx(height * scale, rel=0.03, abs=1)


@pytest.mark.usefixtures("spike")
def test_a_shape_that_comes_out_short_is_drawn_again():
    entity = vx.generate("keep", seed=1, height=2, voxels_per_metre=25)
    assert layers(entity.model) == 50
    assert entity.limbs == (vx.Limb((0, 0, 0), (0, pytest.approx(2.4, abs=0.03), 0), *entity.limbs[0][2:]),)


@pytest.mark.parametrize("height", [0, -1, 1e9, float("nan"), "tall", True, [1]])
def test_a_wrong_height_is_refused(height):
    with pytest.raises(vx.VoxolithError, match="A height is 'life', 'design' or a number of metres"):
        vx.resolve("keep", height=height)


def test_a_drawing_with_no_voxels_is_not_fitted_to_a_height(tower):
    nothing = vx.DenseModel(np.zeros((2, 2, 2), np.uint8), tower.roles, (0, 0, 0)).to_sparse()
    vx.register(replace(tower, refine=lambda design, k, rng: nothing))
    with pytest.raises(vx.VoxolithError, match="drew no voxels"):
        vx.generate("keep", height=1.2, voxels_per_metre=20)


def test_rescaling_draws_again_and_keeps_the_colours():
    entity = vx.generate("keep", seed=1).with_colors({"wall": "#ff0000"})
    fine = vx.rescale(entity, 20).model
    assert fine.digest() == vx.generate(entity.code, voxels_per_metre=20).model.digest()
    assert fine.roles[0].color == (1, 0, 0)


def test_several_scales_are_drawn_from_one_shape(monkeypatch):
    entity, scales, built, build = vx.generate("keep", seed=1), (5, 10, 20), [], vx.Generator._shape
    expected = [vx.generate(entity.code, voxels_per_metre=scale).model.digest() for scale in scales]
    monkeypatch.setattr(vx.Generator, "_shape", lambda *arguments: built.append(1) or build(*arguments))
    assert [level.model.digest() for level in vx.rescale_each(entity, scales)] == expected
    assert len(built) == 1


def test_rescaling_a_changed_model_keeps_the_change():
    entity = vx.generate("keep", seed=1)
    entity.model.data[:, 6:] = 0
    half = vx.rescale(entity, 5).model
    assert (layers(half), half.voxels_per_metre) == (3, 5)


def test_shrinking_keeps_a_sheet_one_voxel_thick():
    data = np.zeros((30, 30, 30), np.uint8)
    data[:, :, 13] = 1
    small = vx.rescale(vx.Entity("sheet", "other", vx.DenseModel(data, STONE, (5 / 3, 0, 5 / 3))), 3).model
    assert small.data.any(axis=2).all()
    assert small.count() == 81


@pytest.mark.parametrize("column", range(3, 9))
def test_resampling_lets_no_leaf_cut_a_twig(column):
    data = np.full((12, 20, 12), 2, np.uint8)
    data[column, :, column] = 1
    roles = (*STONE, vx.Role("leaf", "Leaf", (0, 1, 0), loose=True))
    small = resample(vx.DenseModel(data, roles, (0, 0, 0)), 0.65)
    assert (small.to_dense() == 1).all(axis=1).any()


def test_what_is_no_name_or_no_generator_is_told_so():
    assert vx.find_preset(7) is None
    with pytest.raises(vx.VoxolithError, match="takes a Generator"):
        vx.check_scale("tower", 5)
