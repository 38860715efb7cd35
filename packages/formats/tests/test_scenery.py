import io

import numpy as np
import pytest

import voxolith_engine as vx
from voxolith_formats import Prop, Scenery
from voxolith_formats._scenery._batches import batches_of


def prop(data, colors, positions, turns, scale=1):
    roles = [vx.Role(f"r{number}", "", color) for number, color in enumerate(colors)]
    entity = vx.Entity("thing", "thing", vx.DenseModel(np.array(data, np.uint8), roles, (0, 0, 0), scale))
    return Prop("thing", [entity], np.array(positions, float), np.array(turns))


def test_a_quarter_turn_takes_x_to_minus_z():
    arm = prop([[[1]], [[2]]], [(1, 0, 0), (0, 1, 0)], [(0, 0, 0), (4, 0, 0)], [0, 1])
    data = Scenery("s", [arm], (0, 0), (4, 4)).merged().to_dense()
    assert data[:, 0].T.tolist() == [[0, 0, 0, 0, 2], [0, 0, 0, 0, 1], [1, 2, 0, 0, 0]]


def test_past_255_colours_each_voxel_keeps_nearly_its_own():
    colors = np.random.default_rng(1).random((2, 200, 3))
    rows = [prop([[range(1, 201)]], map(tuple, some), [(x, 0, 0)], [0]) for x, some in enumerate(colors)]
    model = Scenery("s", rows, (0, 0), (2, 200)).merged()
    shown = np.array([role.color for role in model.roles])[model.to_dense()[:, 0] - 1]
    assert np.abs(shown - colors).max() < 0.1


def test_each_level_of_batches_holds_every_copy_once():
    batches = batches_of(np.random.default_rng(1).random((500, 3)), [4000, 1000, 200])
    for level, triangles in ((2, 200), (1, 1000), (0, 4000)):
        assert {batch.level for batch in batches} == {level}
        assert sorted(np.concatenate([batch.copies for batch in batches])) == list(range(500))
        assert max(len(batch.copies) for batch in batches) * triangles < 60_000
        batches = [finer for batch in batches for finer in batch.finer]


def test_bad_scenery_is_refused():
    with pytest.raises(vx.VoxolithError, match="turns from 0 to 3"):
        prop([[[1]]], [(1, 0, 0)], [(0, 0, 0)], [4])
    mixed = Scenery("s", [prop([[[1]]], [(1, 0, 0)], [(0, 0, 0)], [0], scale) for scale in (1, 2)], (0, 0), (1, 1))
    with pytest.raises(vx.VoxolithError, match="one scale"):
        mixed.write(io.BytesIO(), ".vox")
    with pytest.raises(vx.VoxolithError, match="Unknown suffix"):
        mixed.write(io.BytesIO(), ".obj")
