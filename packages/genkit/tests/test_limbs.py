import numpy as np
import pytest
from numpy.testing import assert_allclose

import voxolith_engine as vx
import voxolith_genkit as gk

K = 4
ANCHOR = (64, 0, 24)  # on the border between two slabs


@pytest.fixture
def writer(roles):
    return gk.SparseWriter((100, 64, 48), roles, ANCHOR, 10 * K)


def limb(*points, radius):
    return gk.Skeleton.of_paths([points], radius)


def native_centres(writer, slow):
    return (slow.centres(writer.size) - ANCHOR) / K


@pytest.mark.parametrize("slim", [1, 0.75])
def test_a_thick_limb_is_a_shell_two_voxels_deep(slim, writer, slow):
    start, end = (-4.1, 4.2, -1.3), (3.3, 11.1, 1.2)
    gk.draw_limbs(writer, limb(start, end, radius=3), K, 1, slim=(slim,))
    depth = (3 * slim - slow.distance_to_segment(native_centres(writer, slow), start, end)[0]) * K
    assert np.array_equal(writer.finish().to_dense() != 0, (depth > 0) & (depth < 2))


@pytest.mark.parametrize("end", [(1, 13, 0), (5, 7, 1)], ids=["mitred", "sharp"])
@pytest.mark.parametrize("paint", [None, lambda cells: 0], ids=["plain", "bark carved off"])
def test_joints_and_the_foot_are_watertight(end, paint, writer, slow):
    gk.draw_limbs(writer, limb((0, 0, 0), (-0.5, 7, 0), end, radius=(3, 2.6, 2.2)), K, 1, paint=paint)
    solid = writer.finish().to_dense() != 0
    hollow = slow.filled(solid) & ~solid
    assert hollow[63, 4:16, 24].all()
    assert hollow[tuple(np.multiply(end, K) + ANCHOR)]


def test_a_stout_limb_that_tapers_steeply_is_watertight_at_a_bend(roles, slow):
    writer = gk.SparseWriter((104, 88, 104), roles, (52, 0, 52), 10 * K)
    gk.draw_limbs(writer, limb((0, 0, 0), (0, 8, 0), (4, 15, 0), radius=(12, 8, 4)), K, 1)
    solid = writer.finish().to_dense() != 0
    assert (slow.filled(solid) & ~solid)[52, 4:40, 52].all()


@pytest.mark.parametrize("radius", [0, 0.22, 0.4])
def test_a_thin_limb_holds_together_by_faces(radius, writer, slow):
    gk.draw_limbs(writer, limb((-5, 1, -3), (1, 6, 2), (4, 13, -2), radius=radius), K, 1)
    data = writer.finish().to_dense()
    assert slow.is_one_piece(data != 0)
    assert data[44, 4, 12] == data[80, 52, 16] == 1


def test_a_painter_sees_the_bark_in_the_limbs_own_axes(writer, slow):
    def paint(cells):
        assert_allclose(cells.bark.y, cells.point.x + 6, atol=1e-4)
        assert_allclose(np.hypot(cells.bark.x, cells.bark.z), np.hypot(cells.point.y - 8, cells.point.z), atol=1e-4)
        assert_allclose(cells.radius, 3)
        assert not cells.segment.any()
        return 2 + cells.depth

    gk.draw_limbs(writer, limb((-6, 8, 0), (4, 8, 0), radius=3), K, 1, paint=paint)
    assert writer.finish().to_dense()[64, 38:46, 24].tolist() == [0, 0, 1, 1, 3, 2, 0, 0]


def test_a_painted_ball_outgrows_the_guessed_list(writer, slow):
    gk.draw_limbs(writer, limb((0, 8, 0), (0, 8.01, 0), radius=5), K, 1, paint=lambda cells: 2)
    depth = (5 - slow.distance_to_segment(native_centres(writer, slow), (0, 8, 0), (0, 8.01, 0))[0]) * K
    assert np.array_equal(writer.finish().to_dense(), np.select([depth <= 0, depth < 2, depth < 4], [0, 2, 1]))


def test_native_bark_runs_in_furrows_along_the_limb():
    trunk, volume = limb((0, 0, 0), (0, 30, 0), (0, 60, 0), radius=(9, 8, 7)), gk.Volume((20, 60, 20), (-10, 0, -10))
    owner = volume.owners()
    trunk.draw(volume, 1, owner=owner)
    cells = gk.limb_cells(trunk, volume.voxels(), owner)
    assert_allclose(cells.radius, 9 - cells.point.y / 30, atol=1e-5)
    relief = np.full(volume.size, np.nan)
    relief[volume.data != 0] = gk.bark_relief(cells, gk.Noise(1), 4)
    across, along = (np.nanmean(np.abs(np.diff(relief, axis=axis))) for axis in (0, 1))
    assert across > 4 * along > 0


def test_native_roles_are_looked_up_from_the_anchor(roles):
    model = vx.DenseModel(np.array([1, 2, 3, 0], np.uint8).reshape(4, 1, 1), roles, (2, 0, 0))
    x = np.arange(-3, 3, 0.01) + 0.005
    points = gk.Points(x, 50 * x * x, 0 * x)
    exact, jittered = (gk.coarse_role_at(model, points, gk.Noise(1), (1, 2), 9, jitter) for jitter in (0, 0.4))
    assert np.array_equal(exact, np.select([x < -1, x < 0], [1, 2], 9))
    assert 0.1 < np.abs(x - np.round(x))[exact != jittered].max() < 0.4


def test_a_ribbon_is_flat_and_has_no_holes(writer):
    gk.draw_ribbons(writer, limb((0, 1, 0.1), (0, 10.9, 0.1), radius=1.5), K, 3, across=(2, 0, 0))
    expected = np.zeros(writer.size)
    expected[58:70, 4:44, 24] = 3
    assert np.array_equal(writer.finish().to_dense(), expected)


@pytest.mark.parametrize("petals", [4, 7])
def test_a_flower_has_petals_round_its_boss(petals, writer, rng):
    gk.draw_flowers(writer, (0, 5, 0), K, 2, rng, radius=5, centre=3, petals=petals, tilt=0)
    above = writer.finish().to_dense().max(axis=1)
    turns = np.linspace(0, gk.TAU, 200)
    ring = above[np.rint(64 + 17 * np.cos(turns)).astype(int), np.rint(24 + 17 * np.sin(turns)).astype(int)]
    assert (above[64, 24], np.count_nonzero(np.diff(ring))) == (3, 2 * petals)


def test_a_berry_is_a_ball(writer, rng):
    gk.draw_berries(writer, (2, 5, 0), K, 4, rng, radius=2)
    positions, values = writer.finish().voxels()
    assert_allclose(positions.mean(axis=0), (72, 20, 24), atol=1)
    assert 6 <= gk.length(positions - positions.mean(axis=0)).max() <= 9.2
    assert set(values) == {4}
