import numpy as np
import pytest

import voxolith_engine as vx
import voxolith_genkit as gk


@pytest.fixture
def writer(roles):
    return gk.SparseWriter((150, 21, 30), roles, (0, 0, 0), 50)


@pytest.mark.parametrize("threads", ["1", "3"])
@pytest.mark.parametrize("count", [0, 40, 900], ids=["nothing", "sparse", "more bricks than it guessed"])
def test_writes_land_in_order(count, threads, writer, monkeypatch):
    monkeypatch.setenv("VOXOLITH_THREADS", threads)
    random, expected = np.random.default_rng(1), np.zeros(writer.size, np.uint8)
    places = random.uniform(-3, np.add(writer.size, 3), (count, 3))
    for overwrite in (True, False, True):
        positions, values = places[random.permutation(count)[: count // 2]], random.integers(1, 10, count // 2)
        writer.set(positions, values, overwrite=overwrite)
        for cell, value in zip(np.floor(positions).astype(int), values, strict=True):
            if ((cell >= 0) & (cell < writer.size)).all() and (overwrite or not expected[tuple(cell)]):
                expected[tuple(cell)] = value
    model = writer.finish()
    assert np.array_equal(model.to_dense(), expected)
    assert model.count() == np.count_nonzero(expected)
    assert len(model.bricks) == len(np.unique(np.argwhere(expected) // 8, axis=0))
    assert writer.finish().count() == 0


def test_drawing_over_a_model_leaves_it_as_it_was(roles):
    data = np.random.default_rng(1).integers(0, 2, (140, 9, 9), np.uint8)
    sparse = vx.DenseModel(data, roles, (1, 2, 3)).to_sparse()
    backward = vx.SparseModel(sparse.size, sparse.coords[::-1], sparse.bricks[::-1], roles, sparse.anchor)
    writer = gk.SparseWriter.over(backward)
    writer.set([(x, 0, 0) for x in range(140)], 5, overwrite=False)
    expected = data.copy()
    expected[:, 0, 0] = np.where(data[:, 0, 0], 1, 5)
    assert writer.finish().digest() == vx.DenseModel(expected, roles, (1, 2, 3)).digest()
    assert np.array_equal(backward.to_dense(), data)


def test_a_finer_writer_scales_the_box(roles):
    model = gk.SparseWriter.finer(vx.DenseModel(np.ones((2, 3, 4), np.uint8), roles, (1, 0, 2.5)), 5).finish()
    assert (model.size, model.anchor, model.voxels_per_metre) == ((10, 15, 20), (5, 0, 12.5), 50)


def test_the_budget_holds_when_the_guess_was_too_low(writer):
    with vx.limit_memory(20 * 512):
        writer.set(np.indices((18, 2, 3)).reshape(3, -1).T * 8, 1)
        with pytest.raises(vx.OverBudgetError):
            writer.finish()


def test_stamps_take_their_role_or_their_ink(writer):
    stamps = gk.Stamps([[(0, 0, 0), (1.2, 0, 0), (0, 2, 0)], [(0, 0, -1), (0, 0, 1), (0, 0, 0.9)]], inks=[0, 0, 9])
    gk.stamp(writer, stamps, [(63, 5, 5), (10.7, 0, 0), (-40, 0, 0)], [0, 1, 0], [2, 3, 4])
    gk.stamp(writer, stamps, np.array([(64, 5, 5)]), 0, 6, overwrite=False)
    positions, values = writer.finish().voxels()
    found = dict(zip(map(tuple, positions.tolist()), values.tolist(), strict=True))
    assert found == {(63, 5, 5): 2, (64, 5, 5): 2, (63, 7, 5): 9, (10, 0, 1): 9, (65, 5, 5): 6, (64, 7, 5): 9}
    assert (len(stamps), stamps.reach) == (2, 2)


@pytest.mark.parametrize(("radius", "flatten", "dome"), [(1.5, 1, False), (7, 1, False), (7, 0.5, True)])
def test_balls_are_shells(radius, flatten, dome, writer, slow):
    gk.stamp(writer, gk.Stamps.balls([3, radius], flatten=flatten, dome=dome), (64, 10, 15), 1, 1)
    offsets = slow.centres(writer.size) - (64.5, 10.5, 15.5)
    reach = np.linalg.norm(offsets / (1, flatten, 1), axis=-1)
    expected = (reach <= radius) & (reach > radius - 2 / flatten) & (offsets[..., 1] >= (0 if dome else -99))
    assert np.array_equal(writer.finish().to_dense() != 0, expected)
