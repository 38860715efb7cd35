import numpy as np
import pytest

import voxolith_engine as vx
import voxolith_genkit as gk

ROLES = tuple(vx.Role(name, name, (0, 0, 0)) for name in ("a", "b", "inside"))


def plant(*parts):
    return gk.Plant(ROLES, parts, vx.seeded_random(1))


def ball(radius=6.0):
    angle = np.linspace(0, np.pi, 25)
    path = gk.vector(0, radius * (1 - np.cos(angle)), 0)
    return gk.tube_points(path[None], radius * np.abs(np.sin(angle))[:, None] * np.ones(33))


@pytest.mark.parametrize("k", [1, 1.5, 4])
def test_a_level_sheet_is_one_layer_with_each_patch_in_its_role(k):
    x, z = np.meshgrid([0.1, 4, 7.9], [0.1, 5.9], indexing="ij")
    model = plant(gk.Sheets(gk.vector(x, 0.1, z)[None], [[1], [2]])).draw(k)
    expected = np.broadcast_to(np.repeat([1, 2], round(4 * k))[:, None], (round(8 * k), round(6 * k)))
    assert np.array_equal(model.to_dense()[:, 0], expected)
    assert model.count() == expected.size


def test_a_closed_sheet_is_filled_natively():
    model = plant(gk.Sheets(ball(), 1, inside=3)).model
    assert 4 / 3 * np.pi * 6**3 < model.count() < 4 / 3 * np.pi * 6.9**3
    assert model.to_dense()[6, 6, 6] == 3


@pytest.mark.parametrize("k", [2, 3.3, 7])
def test_a_closed_sheet_has_no_leak_at_fine_scales(k):
    shell = plant(gk.Sheets(ball(), 1)).draw(k).to_dense()
    air = gk.Volume(np.add(shell.shape, 2))
    air.data[...] = np.pad(shell == 0, 1, constant_values=True)
    assert 4 / 3 * np.pi * (6 * k - 1.2) ** 3 < air.prune_floating() < 4 / 3 * np.pi * (6 * k) ** 3


def test_a_sheet_with_no_width_is_a_line_joined_by_faces():
    line = np.repeat([[[[0.5, 0.5, 0.5]], [[7.5, 9.5, 3.5]]]], 2, axis=2)
    assert plant(gk.Sheets(line, 1)).model.count() == 1 + 7 + 9 + 3


def test_role_0_is_left_out():
    points = np.concatenate((ball(), ball(3), ball(2)))
    shape = plant(gk.Sheets(points, np.array([1, 2, 0])[:, None, None]))
    assert [np.unique(shape.draw(k).to_dense()).tolist() for k in (1, 2)] == [[0, 1, 2]] * 2


def test_a_tube_keeps_its_radius_round_a_bend():
    angle = np.linspace(0, 2, 30)
    path = gk.vector(10 * np.sin(angle), 10 * (1 - np.cos(angle)), 0)[None]
    offsets = gk.tube_points(path, np.full(9, 2.0)) - path[:, :, None]
    assert np.linalg.norm(offsets, axis=-1) == pytest.approx(2)
    assert np.abs(offsets[0, :, 0, 2]) == pytest.approx(2)  # the first column does not wander round it


def test_paths_are_read_between_their_nodes():
    assert gk.sample_paths([[[0], [2], [10]]], [0, 0.25, 0.75, 1]).ravel().tolist() == [0, 1, 6, 10]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: gk.Sheets(np.zeros((2, 2, 3)), 1), "sheets, rows, columns"),
        (lambda: gk.Sheets(np.full((1, 2, 2, 3), np.nan), 1), "points"),
        (lambda: gk.Sheets(np.zeros((1, 2, 2, 3)), [1, 2]), "roles"),
        (lambda: gk.tube_points(np.zeros((1, 2, 3)), 1), "two rows and columns"),
        (lambda: gk.sample_paths(np.zeros((1, 1, 3)), 0), "two nodes"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(vx.VoxolithError, match=message):
        call()
