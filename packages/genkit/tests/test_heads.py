from typing import get_args, get_type_hints

import numpy as np
import pytest

import voxolith_engine as vx
import voxolith_genkit as gk

NAMES = gk.HeadRoles._fields
ROLES = tuple(vx.Role(name, name, (0, 0, 0)) for name in NAMES)
TONES = gk.HeadRoles(*range(1, len(NAMES) + 1))
SHAPES = get_args(get_type_hints(gk.HeadForm)["head"])
STALK = np.array([[(0.5, y, 0.5) for y in (0, 10.25, 20.5)]])


def on_a_stalk(head):
    stalk = gk.Stalks(gk.Skeleton.of_paths(STALK, 0), TONES.stem)
    upright = np.zeros(1)
    return gk.Plant(ROLES, lambda k: [stalk, *gk.small_heads(((head, 1),), 0, STALK, upright, upright, k)], vx.Rng(1))


@pytest.mark.parametrize("shape", SHAPES)
def test_a_head_lies_along_any_axis(shape):
    def nodes(axis):
        sketch = gk.Head(gk.HeadForm(head=shape), TONES, 1, axis=axis).sketch(None)
        return sketch.stalks[0][0].reshape(-1, 3)

    assert nodes((1, 0, 0))[:, 0] == pytest.approx(nodes((0, 1, 0))[:, 1])
    assert np.abs(nodes((0, 1, 0))[:, 1]).max() > 0


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("stage", "role"), [("open", "mid"), ("seed", "seed")])
def test_every_shape_flowers_and_goes_to_seed(shape, stage, role):
    sketch = gk.Head(gk.HeadForm(head=shape), TONES, 1, stage).sketch(vx.Rng(1))
    used = {NAMES[value - 1] for *_, roles in sketch.sheets + sketch.stalks for value in roles.flat}
    assert used & {"mid", "seed"} == {role}


@pytest.mark.parametrize("k", [1, 1.5, 4])
def test_a_long_head_ends_at_the_tip_of_its_stalk(k):
    model = on_a_stalk(gk.Head(gk.HeadForm(head="plume", spike=0.5), TONES, 20)).draw(k)
    heights = np.argwhere(model.to_dense() > TONES.stem)[:, 1] / k
    assert (heights.min(), heights.max()) == pytest.approx((10.5, 20.5), abs=1)


def test_a_native_flower_keeps_its_symmetry():
    form = gk.HeadForm(petals=8, whorls=1, petal_length=0.36, eye=0.14)
    solid = on_a_stalk(gk.Head(form, TONES, 9)).model.to_dense() != 0
    assert solid.shape[0] >= 9
    assert np.array_equal(solid, np.rot90(solid, axes=(0, 2)))


@pytest.mark.parametrize("k", [1, 5])
def test_flowers_have_petals_round_a_centre(k):
    parts = [gk.Stalks(gk.Skeleton.of_paths(STALK, 0), 1), gk.Flowers(STALK[0, -1], role=2, centre=3, radius=4)]
    data = gk.Plant(ROLES, parts, vx.Rng(1)).draw(k).to_dense()
    petals, centre = (np.ptp(np.argwhere(data == role)[:, 2]) / k for role in (2, 3))
    assert centre < 3
    assert 6 <= petals <= 9


def test_a_small_native_flower_is_a_cross():
    parts = [gk.Stalks(gk.Skeleton.of_paths(STALK, 0), 1), gk.Flowers(STALK[0, -1], role=2, centre=3)]
    assert gk.Plant(ROLES, parts, vx.Rng(1)).model.data[:, -1].tolist() == [[0, 2, 0], [2, 3, 2], [0, 2, 0]]


@pytest.mark.parametrize("shape", SHAPES)
def test_a_head_is_joined_to_the_end_of_its_stem(shape):
    sketch = gk.Sketch()
    sketch.add_stalks(np.array([[(0, 0, 0), (0, 0.3, 0)]]), 0.002, TONES.stem)
    sketch.add(gk.Head(gk.HeadForm(head=shape), TONES, 1, stem_radius=0.002).sketch(vx.Rng(1)), np.array([0, 0.3, 0]))
    assert gk.Plant(ROLES, sketch.parts(100), vx.Rng(1)).model.role_counts()["mid"] > 0
