import numpy as np
import pytest
from numpy.testing import assert_allclose

import voxolith_genkit as gk


def ball(radius, centre=(0, 0, 0), label=0):
    def distance(points):
        return np.sqrt(sum(np.square(axis - at) for axis, at in zip(points, centre, strict=True))) - radius

    field = gk.Field.of(distance, np.subtract(centre, radius + 4), np.add(centre, radius + 4))
    return gk.Mass(field.values, field.corner, label)


def inside(mass):
    return mass.to_volume(1).voxels().point.stacked()


def test_a_field_is_exact_for_a_plane_and_level_past_its_edges():
    field = gk.Field.of(lambda points: points.along((1, 2, -3)), (-4, 0, 1), (4, 6, 9), spacing=0.5)
    points = np.random.default_rng(1).uniform(-9, 12, (300, 3))
    held = np.clip(points, (-3.75, 0.25, 1.25), (3.75, 5.75, 8.75))
    assert_allclose(field.at(gk.Points(*points.T)), held @ (1, 2, -3), atol=1e-4)


@pytest.mark.parametrize("exponent", [2, 3.5, 6])
def test_a_blob_is_a_superellipsoid(exponent, rng, slow):
    mass = gk.blob((14, 8, 10), rng, centre=(3, 1, -2), exponent=exponent, yaw=np.pi / 2)
    local = (slow.centres(mass.size, mass.corner) - (3, 1, -2)) / (10, 8, 14)
    radius = np.linalg.norm(local, exponent, axis=-1)
    assert (mass.distance[radius < 0.96] < 0).all()
    assert (mass.distance[radius > 1.04] > 0).all()


def test_bumps_stay_within_the_roughness_and_above_the_floor(rng, slow):
    mass = gk.blob(12, rng, roughness=0.3, floor=-3)
    volume = mass.to_volume(1)
    skin = volume.surface().point.stacked()
    radii = np.linalg.norm(skin[skin[:, 1] > -2], axis=1)
    assert 12 * 0.7 - 1 < radii.min() < radii.max() - 3 < 12 * 1.3 - 3
    assert skin[:, 1].min() == -2.5
    assert slow.is_one_piece(volume.data != 0)


def test_the_thinnest_slab_does_not_overflow(rng):
    assert np.isfinite(gk.blob((9, 0.25, 9), rng, exponent=32, grit=2).distance).all()


def test_facets_remove_just_what_lies_beyond_their_planes(rng):
    mass = ball(12)
    before = inside(mass)
    planes = gk.facet(mass, 7, 0.4, rng, first_label=10)
    beyond = before @ planes.normals.T - planes.offsets
    assert np.array_equal(inside(mass), before[beyond.max(axis=1) < 0])
    assert (beyond.max(axis=0) > 0).all()
    assert (planes.offsets > 12 * 0.6 - 0.5).all()
    assert planes.normals[0, 1] > 0.9
    assert set(np.unique(mass.labels[np.abs(mass.distance) < 0.5])) == {0, *range(10, 17)}


def test_cutting_and_hollowing_a_block(slow):
    mass = gk.Mass.block((0, 0, 0), (10, 10, 10), label=1)
    mass.cut(gk.Planes([(0, 1, 0)], [6]), labels=[2])
    mass.hollow((5, 6, 5), 3, label=3)
    centres = slow.centres((10, 10, 10))
    assert np.array_equal(mass.distance < 0, (centres[..., 1] < 6) & (gk.length(centres - (5, 6, 5)) > 3))
    assert (mass.labels[0, 5, 0], mass.labels[5, 2, 5]) == (2, 3)


def test_a_union_keeps_each_label():
    first, second = ball(5, label=1), ball(4, (7, 1, 0), label=2)
    joined = gk.Mass.union([first, second])
    assert np.array_equal(inside(joined), np.unique(np.vstack((inside(first), inside(second))), axis=0))
    assert [joined.labels[tuple(np.subtract(at, joined.corner))] for at in ((-3, 0, 0), (9, 1, 0))] == [1, 2]


@pytest.mark.parametrize("margin", [0, 2, 7])
def test_trimming_and_moving_keep_the_solid(margin):
    mass = ball(5)
    before = inside(mass)
    mass.trim(margin)
    mass.move((3, -1.2, 0.7))
    assert mass.size == (10 + 2 * margin,) * 3
    assert np.array_equal(inside(mass), before + (3, -1, 1))


def test_reach_normals_and_field_of_a_ball():
    mass = ball(10, (4, 0, 0))
    assert_allclose(mass.reach([(1, 0, 0), (-2, 0, 0), (0, 1, 1)]), (14, 6, 10), atol=0.3)
    skin = mass.to_volume(1).surface()
    assert_allclose(mass.normals(skin).stacked(), gk.normalize(skin.point.stacked() - (4, 0, 0)), atol=0.01)
    assert mass.field().at(gk.Points(4, 12, 0)) == pytest.approx(2, abs=0.05)


def test_roughening_moves_the_surface_both_ways(rng):
    mass = ball(10)
    mass.roughen(0.5, 3, rng)
    moved = mass.distance - ball(10).distance
    assert -0.9 < moved.min() < -0.3 < 0.3 < moved.max() < 0.9


@pytest.mark.parametrize(("height", "middle"), [(0, -11), (40, 30)], ids=["hits", "misses"])
def test_a_mass_slides_in_until_it_overlaps(height, middle):
    mass = ball(5, (30, height, 0))
    mass.slide_against([ball(8)], (1, 0, 0), overlap=1.5)
    assert inside(mass)[:, 0].mean() == pytest.approx(middle, abs=1)


def test_sharpening_fills_out_an_edge_and_leaves_faces_alone():
    wedge = gk.Field.of(lambda points: np.maximum(points.x, points.y) + 0 * points.z, (-6, -6, 0), (6, 6, 4))
    change = wedge.sharpened().values - wedge.values
    assert (change[6, 6] < -0.2).all()
    assert_allclose(change[5:7, :3], 0, atol=1e-6)
