import pickle

import numpy as np
import pytest

import voxolith_engine as vx
from voxolith_engine import _model

ROLES = tuple(vx.Role(name, name.title(), (0.5, 0.5, 0.5)) for name in ("stone", "moss", "snow"))


def noise(shape, fill=0.3):
    rng = np.random.default_rng(1)
    return (rng.integers(1, 3, shape) * (rng.random(shape) < fill)).astype(np.uint8)


def dense(data, anchor=(0, 0, 0)):
    return vx.DenseModel(data, ROLES, anchor)


@pytest.mark.parametrize("fill", [0, 0.002, 0.3, 1])
@pytest.mark.parametrize("shape", [(1, 1, 1), (8, 16, 24), (9, 23, 17), (0, 3, 3)])
@pytest.mark.parametrize("store", [dense, lambda data: dense(data).to_sparse()], ids=["dense", "sparse"])
def test_both_stores_hold_the_same(store, shape, fill, monkeypatch):
    monkeypatch.setattr(_model, "_BRICKS_PER_PASS", 2)
    data = noise(shape, fill)
    model = store(data)
    assert model.size == shape
    assert np.array_equal(model.to_dense(), data)
    assert model.count() == np.count_nonzero(data)
    assert model.role_counts() == {"stone": (data == 1).sum(), "moss": (data == 2).sum(), "snow": 0}
    assert model.digest() == dense(data).digest()
    positions, values = model.voxels()
    assert sorted(positions.tolist()) == np.argwhere(data).tolist()
    assert np.array_equal(data[tuple(positions.T)], values)


def test_a_brick_is_indexed_x_y_z_from_eight_times_its_coordinates():
    data = np.zeros((30, 20, 10), np.uint8)
    data[25, 10, 3] = 2
    sparse = dense(data).to_sparse()
    assert sparse.coords.tolist() == [[3, 1, 0]]
    assert np.argwhere(sparse.bricks).tolist() == [[0, 1, 2, 3]]


def test_an_array_of_any_layout_is_taken():
    data = noise((9, 10, 11)).transpose(2, 0, 1)[::-1]
    assert np.array_equal(dense(data).to_sparse().to_dense(), data)


def test_to_dense_gives_a_copy():
    model = dense(np.ones((2, 2, 2), np.uint8))
    model.to_dense().fill(0)
    assert model.count() == 8


def test_a_huge_dense_array_is_refused_with_its_size():
    model = vx.SparseModel((4096,) * 3, np.zeros((1, 3), np.int32), np.ones((1, 8, 8, 8), np.uint8), ROLES, (0, 0, 0))
    with pytest.raises(vx.VoxolithError, match="4096x4096x4096 array would take 65,536 MB"):
        model.to_dense()
    assert model.count() == len(model.voxels()[0]) == 512


def test_the_digest_ignores_brick_order_empty_bricks_and_colours():
    data = noise((24, 8, 16))
    data[16:] = 0
    sparse = dense(data).to_sparse()
    coords = np.vstack([sparse.coords[::-1], [[2, 0, 0]]])
    bricks = np.vstack([sparse.bricks[::-1], np.zeros((1, 8, 8, 8), np.uint8)])
    shuffled = vx.SparseModel(data.shape, coords, bricks, ROLES, (0, -0.0, 0))
    assert shuffled.with_colors({"moss": "#00ff00"}).digest() == sparse.digest()


def test_the_digest_sees_voxels_size_and_anchor():
    data = np.zeros((16, 8, 8), np.uint8)
    data[1, 2, 3] = 1
    others = [dense(data * 2), dense(np.roll(data, 8, 0)), dense(data[:15]), dense(data, (1, 0, 0))]
    assert len({model.digest() for model in [dense(data), *others]}) == 5


BRICKS = np.zeros((1, 8, 8, 8), np.uint8)


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda: dense(np.zeros((2, 2), np.uint8)), "three axes"),
        (lambda: dense(np.zeros((2, 2, 2))), "uint8"),
        (lambda: dense([[[1]]]), "uint8"),
        (lambda: dense(BRICKS[0], (0, 0)), "three numbers"),
        (lambda: vx.DenseModel(BRICKS[0], ROLES[:1] * 256, (0, 0, 0)), "at most 255 roles"),
        (lambda: vx.SparseModel((8, 8, 8), np.zeros((2, 3), int), BRICKS, ROLES, (0, 0, 0)), "coordinates"),
        (lambda: vx.SparseModel((8, 8, 8), np.full((1, 3), 0.5), BRICKS, ROLES, (0, 0, 0)), "coordinates"),
        (lambda: vx.SparseModel((8, 8, 8), [[0, 0, 0]], BRICKS, ROLES, (0, 0, 0)), "coordinates"),
        (lambda: vx.SparseModel((8, 8, 8), np.array([[0, 1, 0]]), BRICKS, ROLES, (0, 0, 0)), "outside"),
        (lambda: vx.SparseModel((8, 8, 8), np.array([[-1, 0, 0]]), BRICKS, ROLES, (0, 0, 0)), "outside"),
    ],
)
def test_a_malformed_model_is_refused(make, complaint):
    with pytest.raises(vx.VoxolithError, match=complaint):
        make()


def test_with_colors_leaves_the_original():
    model = dense(noise((3, 3, 3)))
    restyled = model.with_colors({"moss": " #FF8000", "snow": (0, 0, 1)})
    assert [role.color for role in restyled.roles] == [(0.5, 0.5, 0.5), (1, 128 / 255, 0), (0, 0, 1)]
    assert model.roles == ROLES


@pytest.mark.parametrize(
    ("colors", "complaint"),
    [
        ({"mos": "#000000"}, "Did you mean 'moss'"),
        *(({"moss": color}, "not a colour") for color in ("red", "#fff", (1, 1), (2, 0, 0), (np.nan, 0, 0), None, 7)),
        ({"moss": (10**400, 0, 0)}, "not a colour"),
        (["moss"], "map role ids"),
    ],
)
def test_a_wrong_colour_is_refused(colors, complaint):
    with pytest.raises(vx.VoxolithError, match=complaint):
        dense(noise((3, 3, 3))).with_colors(colors)


def test_every_level_survives_as_hex():
    texts = [f"#{level:02x}00{255 - level:02x}" for level in range(256)]
    assert [vx.hex_color(vx.rgb(text)) for text in texts] == texts


@pytest.mark.parametrize("scale", [5, 10, 20])
def test_an_entity_pickles(tower, scale):
    entity = vx.generate("wide ruin", seed=3, voxels_per_metre=scale)
    copy = pickle.loads(pickle.dumps(entity))
    assert (copy.model.digest(), copy.model.roles) == (entity.model.digest(), entity.model.roles)
    assert (copy.id, copy.code, copy.meta, copy.stats) == (entity.id, entity.code, entity.meta, entity.stats)


def test_a_rig_pickles():
    data = noise((4, 4, 4))
    rig = vx.Rig((vx.Bone("root", None, (0, 0, 0), (0, 4, 0)),), np.sign(data))
    copy = pickle.loads(pickle.dumps(vx.DenseModel(data, ROLES, (0, 0, 0), rig=rig)))
    assert copy.rig.bones == rig.bones
    assert np.array_equal(copy.rig.binding, rig.binding)
