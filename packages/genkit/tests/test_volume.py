import numpy as np
import pytest
from numpy.testing import assert_allclose

import voxolith_genkit as gk

CORNER = (-3, 2, -7)
SHAPES = [(1, 1, 1), (1, 9, 4), (7, 1, 5), (6, 5, 1), (2, 2, 2), (9, 11, 13)]


def scattered(shape, fill):
    volume, random = gk.Volume(shape, CORNER), np.random.default_rng(2)
    volume.data[...] = random.integers(1, 4, shape) * (random.random(shape) < fill)
    return volume


def test_reads_and_writes_outside_are_dropped():
    volume = gk.Volume((2, 2, 2), CORNER)
    volume.set([(-2.5, 3.9, -7), (-3.1, 2, -7), (-1, 2, -7)], [4, 5, 6])
    volume.set([(-3, 3, -7), (-2, 2, -6)], 9, overwrite=False)
    assert volume.data.tolist() == [[[0, 0], [4, 0]], [[0, 9], [0, 0]]]
    assert volume.get([(-3, 3, -7), (-4, 3, -7)]).tolist() == [4, 0]
    assert volume.count() == 2


def test_a_volume_around_points():
    volume = gk.Volume.around([(0.5, 0.5, 0.5), (3.2, 5, -1)], margin=2, floor=0)
    assert (volume.corner, volume.size) == ((-2, 0, -3), (8, 8, 6))


@pytest.mark.parametrize("fill", [0, 0.35, 0.9, 1])
@pytest.mark.parametrize("shape", SHAPES)
def test_lists_and_floods(shape, fill, slow):
    volume = scattered(shape, fill)
    solid, voxels = volume.data != 0, volume.voxels()
    assert np.array_equal(voxels.point.stacked(), slow.centres(shape, CORNER)[solid])
    assert np.array_equal(voxels.role, volume.data[solid])
    assert np.array_equal(volume.voxels(~solid).index, np.flatnonzero(~solid))
    assert np.array_equal(volume.surface().index, np.flatnonzero(slow.surface(solid)))
    assert np.array_equal(volume.is_surface(voxels), slow.surface(solid)[solid])
    seeds = np.random.default_rng(3).random(shape) < 0.05
    assert np.array_equal(volume.flood(seeds), slow.flood(solid, seeds))


@pytest.mark.parametrize("fill", [0.35, 0.9, 1])
@pytest.mark.parametrize("depth", [61, 62, 63, 64, 65, 124, 190])
def test_rows_as_long_as_a_word_or_longer(depth, fill, slow):
    volume = scattered((4, 5, depth), fill)
    solid, seeds = volume.data != 0, np.random.default_rng(3).random(volume.size) < 0.02
    assert np.array_equal(volume.voxels().index, np.flatnonzero(solid))
    assert np.array_equal(volume.surface().index, np.flatnonzero(slow.surface(solid)))
    assert np.array_equal(volume.flood(seeds), slow.flood(solid, seeds))


def test_a_list_longer_than_the_first_guess():
    volume = gk.Volume((70, 70, 70))
    volume.data[...] = 1
    assert np.array_equal(volume.voxels().index, np.arange(70**3))


def test_neighbourhoods():
    volume = scattered((5, 6, 7), 0.5)
    voxels, padded = volume.voxels(), np.pad(volume.data != 0, 1)
    answers = volume.crowding(voxels), volume.surface_normals(voxels).stacked(), volume.columns(voxels)
    flags = volume.has_open_top(voxels), volume.is_under_sky(voxels)
    for (x, y, z), crowding, normal, column, open_top, sky in zip(
        np.argwhere(volume.data), *answers, *flags, strict=True
    ):
        around = padded[x : x + 3, y : y + 3, z : z + 3]
        toward_air = (np.argwhere(~around) - 1).sum(axis=0)
        assert crowding == pytest.approx(around.mean())
        assert_allclose(normal, toward_air / max(np.linalg.norm(toward_air), 1), atol=1e-6)
        assert (column, open_top, sky) == (7 * x + z, not around[1, 2, 1], not volume.data[x, y + 1 :, z].any())


def test_painting_listed_voxels():
    volume = scattered((5, 6, 7), 0.5)
    expected, voxels = np.where(volume.data == 2, 8, volume.data), volume.voxels()
    volume.paint(voxels.take(voxels.role == 2), 8)
    assert np.array_equal(volume.data, expected)


def test_pruning_keeps_what_reaches_the_two_lowest_layers(slow):
    volume = scattered((12, 12, 12), 0.3)
    volume.data[:, :3] = 0
    solid = volume.data != 0
    grounded = slow.flood(solid, np.indices(solid.shape)[1] < 5)
    assert volume.prune_floating() == np.count_nonzero(solid & ~grounded) > 0
    assert np.array_equal(volume.data != 0, grounded)


@pytest.mark.parametrize(
    ("anchor", "size", "moved", "cell"),
    [
        ((0.5, 4, -4), (1, 1, 1), (0.5, 0, 0), (0, 0, 0)),
        ((-2, 2, -1), (3, 3, 3), (0, 0, 3), (2, 2, 0)),
        ((20, 0, -4), (20, 5, 1), (20, 0, 0), (0, 4, 0)),
    ],
    ids=["on the voxel", "in the volume", "outside the volume"],
)
def test_a_crop_holds_the_voxels_and_the_anchor(anchor, size, moved, cell, roles):
    volume = gk.Volume((9, 9, 9), CORNER)
    volume.set((0, 4, -4), 3)
    model = volume.crop(roles, anchor)
    assert (model.size, model.anchor, model.data[cell], model.count()) == (size, moved, 3, 1)


@pytest.mark.parametrize("seed", range(6))
def test_a_capsule_holds_the_centres_within_its_radius(seed, slow):
    random, volume = np.random.default_rng(seed), gk.Volume((16, 16, 16), CORNER)
    (start, end), (first, last) = random.uniform(-2, 18, (2, 3)) + CORNER, random.uniform(1.2, 4, 2)
    distance, t = slow.distance_to_segment(slow.centres(volume.size, CORNER), start, end)
    assert gk.capsule(volume, start, end, first, last, 2) == volume.count() > 0
    assert np.array_equal(volume.data == 2, distance < first + (last - first) * t)


@pytest.mark.parametrize("seed", range(6))
def test_a_line_is_the_shortest_chain_of_faces(seed, slow):
    volume, (start, end) = gk.Volume((14, 14, 14)), np.random.default_rng(seed).uniform(0, 14, (2, 3))
    assert gk.line(volume, start, end, 1) == np.abs(np.floor(end) - np.floor(start)).sum() + 1
    assert volume.get(np.linspace(start, end, 500)).all()
    assert slow.is_one_piece(volume.data != 0)


def test_a_padded_line_is_two_voxels_wide():
    volume = gk.Volume((8, 8, 8))
    gk.line(volume, (4, -9, 4), (4, 99, 4), 1, pad=True)
    assert volume.data[3:5, :, 3:5].all()
    assert volume.count() == 32


def test_owners_masks_and_overwriting():
    volume = gk.Volume((6, 1, 1))
    owner, allowed = volume.owners(), np.arange(6).reshape(6, 1, 1) != 4
    gk.line(volume, [(0, 0, 0), (2, 0, 0)], [(2, 0, 0), (3, 0, 0)], [5, 6], owner=owner)
    assert gk.capsule(volume, (0, 0, 0), (5, 0, 0), 0, 0, 7, overwrite=False, where=allowed) == 1
    assert volume.data.ravel().tolist() == [5, 5, 6, 6, 0, 7]
    assert owner.ravel()[:4].tolist() == [0, 0, 1, 1]


def test_spheres_ellipsoids_and_boxes(slow):
    volume = gk.Volume((16, 16, 16), CORNER)
    centres, middle = slow.centres(volume.size, CORNER), (1.2, 4.3, 2.1)
    ball, allowed = np.linalg.norm(centres - middle, axis=-1) < 3, centres[..., 2] < 4
    egg = (np.square((centres - middle) / (7, 4, 5)).sum(axis=-1) <= 1) & allowed & ~ball
    slab = np.all((centres > (-50, 6.2, 0)) & (centres < (3.6, 9, 50)), axis=-1)
    assert gk.sphere(volume, middle, 3, 1) == ball.sum()
    assert gk.ellipsoid(volume, middle, (7, 4, 5), 2, overwrite=False, where=allowed) == egg.sum()
    assert gk.box(volume, (-50, 6.2, 0), (3.6, 9, 50), 3) == slab.sum()
    assert np.array_equal(volume.data, np.select([slab, ball, egg], [3, 1, 2]))


def test_shapes_that_miss_the_volume_write_nothing():
    volume, far = gk.Volume((4, 4, 4)), (-30, 2, 90)
    written = gk.sphere(volume, far, 5, 1), gk.ellipsoid(volume, far, 5, 1), gk.box(volume, far, (-9, 3, 99), 1)
    assert (*written, gk.line(volume, [], [0, 0, 0], 1), volume.count()) == (0, 0, 0, 0, 0)
