import numpy as np
import pytest
from numpy.testing import assert_allclose

import voxolith_engine as vx
import voxolith_genkit as gk

LEAF = gk.LeafRoles(2, 3, 4, 5, 6, 7)
WOOD, SNOW, BLOSSOM = 1, 8, 9


@pytest.fixture
def drum(slow):
    """The points of an upright cylinder, of radius 20 and height 40."""
    points = slow.centres((40, 40, 40), (-20, 0, -20)).reshape(-1, 3)
    return gk.Points(*points[np.hypot(points[:, 0], points[:, 2]) < 20].T)


def shrub(foliage, **clipping):
    rng, stem = vx.Rng(3), gk.Stems((0, 0, 0), (0, 1, 0), 30, 1.5)
    wood = gk.grow_branches(stem, gk.Habit(), [gk.Level(count=(12, 12)), gk.Level()], rng)
    clumps = gk.plan_clumps(wood.end[wood.is_tip], 3, wood.top + 2, foliage, rng)
    volume = gk.Volume.around(np.vstack((wood.corners(), clumps.corners())), floor=0)
    owner = volume.owners()
    wood.draw(volume, WOOD, owner=owner)
    return volume, clumps, gk.hang_leaves(volume, owner, clumps, LEAF, foliage, rng, **{"top": 99} | clipping)


def test_clusters_are_ragged_ellipsoids_that_cover_nothing(rng, slow):
    volume, centres, radii = gk.Volume((40, 20, 20)), np.array([(10, 10, 10), (29, 9, 10)]), (8, 5, 7)
    owner, wood = volume.owners(), gk.line(volume, (0, 10, 10), (39, 10, 10), WOOD)
    written = gk.place_clusters(volume, centres, radii, 2, rng, ragged=0.5, owner=owner)
    reach = np.square((slow.centres(volume.size)[..., None, :] - centres) / radii).sum(axis=-1)
    nearest, leaves = reach.min(axis=-1), volume.data == 2
    assert (written, wood) == (leaves.sum(), (volume.data == WOOD).sum())
    assert volume.data[nearest < 0.5].all()
    assert 0.2 < leaves[(nearest > 0.6) & (nearest < 0.9)].mean() < 0.8
    assert not leaves[nearest > 1.5].any()
    assert np.array_equal(owner[leaves], reach.argmin(axis=-1)[leaves])


def test_many_clusters_are_the_same_on_any_number_of_threads(monkeypatch):
    volumes = [gk.Volume((40, 20, 20)) for _ in range(2)]
    for volume, threads in zip(volumes, "14", strict=True):
        monkeypatch.setenv("VOXOLITH_THREADS", threads)
        gk.place_clusters(volume, np.random.default_rng(1).uniform(0, 40, (500, 3)), 3, 2, vx.Rng(1))
    assert np.array_equal(volumes[0].data, volumes[1].data)
    assert volumes[0].data.any(axis=(1, 2)).all()


def test_hull_depth_is_from_the_side_or_the_top(drum):
    expected = np.minimum(20 - np.hypot(drum.x, drum.z), 39.5 - drum.y)
    assert_allclose(gk.Hull(drum).depth(drum), expected, atol=0.35)  # its rim is made of whole voxels


def test_carving_takes_the_inside_and_pockets(drum, rng):
    hull, noise = gk.Hull(drum), gk.Noise(rng.bits())
    is_kept = gk.carve_canopy(drum, hull, noise, shell_depth=6) > 0.5
    assert np.array_equal(is_kept, hull.depth(drum) < 6)
    assert (gk.carve_canopy(drum, hull, noise, holes=0.5) < 0.5).mean() == pytest.approx(0.25, abs=0.05)
    assert (gk.carve_canopy(drum, hull, noise) == 1).all()


def test_sky_occlusion_counts_the_voxels_overhead():
    volume = gk.Volume((4, 9, 5), (-2, 1, 3))
    volume.data[...] = np.random.default_rng(1).random(volume.size) < 0.5
    above = np.array([volume.data[x, y + 1 :, z].sum() for x, y, z in np.argwhere(volume.data)])
    assert_allclose(gk.sky_occlusion(volume, volume.voxels()), above / (above + 5), rtol=1e-6)


@pytest.mark.parametrize("score", range(4))
def test_every_score_lightens_by_rank(score):
    scores = np.zeros((4, 100))
    scores[score] = np.arange(100) / 100
    assert gk.shade_by_exposure((2, 3, 4, 5), *scores).tolist() == [2] * 26 + [3] * 41 + [4] * 26 + [5] * 7


@pytest.mark.parametrize(("options", "share"), [({}, 1), ({"density": 0.3}, 0.3), ({"health": 0}, 0.4)])
def test_clumps_thin_out_but_never_at_the_top(options, share, drum, rng):
    low, top = drum.take(drum.y < 30).stacked()[::9], [(0, 60, 0)]
    clumps = gk.plan_clumps(np.vstack((low, top)), 3, 62, gk.Foliage(flatten=0.8, **options), rng)
    assert len(clumps.centres) / len(low) == pytest.approx(share, abs=0.03)
    assert_allclose(clumps.radii[:-1, 1] / clumps.radii[:-1, 0], 0.8)
    assert clumps.corners()[:, 1].max() == pytest.approx(62.5, abs=0.5)


def test_hung_leaves_hold_on_and_know_their_clump(slow):
    volume, clumps, leafage = shrub(gk.Foliage())
    solid = volume.data != 0
    assert slow.is_one_piece(solid)
    assert np.array_equal(leafage.voxels.index, np.flatnonzero(slow.surface(solid) & (volume.data != WOOD)))
    local = (leafage.voxels.point.stacked() - clumps.centres[leafage.clump]) / clumps.radii[leafage.clump]
    assert gk.length(local).max() <= 1
    assert_allclose(leafage.lift, local[:, 1], atol=1e-5)
    assert np.unique(volume.data).tolist() == [0, WOOD, *LEAF[:5]]
    assert LEAF.dead in shrub(gk.Foliage(health=0.3))[0].data


def test_clipping():
    points = shrub(gk.Foliage(), top=25, sides=(6, 4))[2].voxels.point.stacked()
    assert np.abs(points).max(axis=0).tolist() == [5.5, 24.5, 3.5]


def test_dots_cover_their_share(rng):
    volume, _, leafage = shrub(gk.Foliage())
    assert len(gk.dot_clumps(volume, leafage, BLOSSOM, 0, 1, rng)) == 0
    dots = gk.dot_clumps(volume, leafage, BLOSSOM, 1, 0.25, rng)
    assert np.array_equal(dots, volume.voxels(volume.data == BLOSSOM).point.stacked())
    assert len(dots) == np.ceil(len(leafage.voxels) / 4)


def test_leaf_rules_borrow_neighbouring_tones():
    rules = LEAF.rules(gk.Leaves(radius=0.5))
    assert sorted(rules) == sorted(LEAF)
    assert (rules[LEAF.mid], rules[LEAF.dead].tones) == (gk.Leaves(radius=0.5, tones=(LEAF.dark, LEAF.light)), ())


def test_only_winter_is_bare_and_snowy():
    assert [name for name, season in gk.SEASONS.items() if season.snows or not season.leaf_size] == ["winter"]
    assert all(isinstance(season, gk.Season) for season in gk.SEASONS.values())


@pytest.mark.parametrize("share", [0, 0.5, 1])
def test_snow_settles_on_its_share_of_what_sees_the_sky(share, rng):
    volume = gk.Volume((10, 8, 10))
    volume.data[:, 0], volume.data[:5, 4] = WOOD, LEAF.mid
    before, snow = volume.data.copy(), gk.settle_snow(volume, SNOW, share, 8, rng, wood=[WOOD])
    assert np.array_equal(np.where(volume.data == SNOW, 0, volume.data), before)
    assert (volume.data[:5, 5] == SNOW).sum() + (volume.data[5:, 1] == SNOW).sum() == 100 * share
    assert np.array_equal(snow.points + (0, 1, 0), volume.voxels(volume.data == SNOW).point.stacked())


def test_fine_snow_is_a_ridge_on_wood_and_a_mound_on_a_leaf(roles, rng):
    limb = gk.Skeleton.of_paths([[(2, 3, 4), (14, 3, 4)]], 1)
    volume = gk.Volume((24, 8, 8))
    owner = volume.owners()
    limb.draw(volume, WOOD, owner=owner)
    volume.set((20, 3, 4), LEAF.mid)
    snow = gk.settle_snow(volume, SNOW, 1, 8, rng, owner, [WOOD])
    assert (set(snow.segments), snow.points.tolist()) == ({0}, [[20.5, 3.5, 4.5]])
    writer = gk.SparseWriter((120, 40, 40), roles, (0, 0, 0), 50)
    gk.draw_limbs(writer, limb, 5, WOOD)
    gk.draw_snow(writer, limb, snow, 5, SNOW, rng)
    data = writer.finish().to_dense()
    assert (data[10:70, 20, 20] == SNOW).all()
    assert (data[10:70, 19, 20] == WOOD).all()
    assert not (data[:, :12] == SNOW).any()
    assert_allclose(np.argwhere(data[85:] == SNOW).mean(axis=0) + (85, 0, 0), (102, 20, 22), atol=1.6)


def test_clumps_in_sky_holes_shrink_to_tufts_and_are_not_lost(rng):
    spots = np.random.default_rng(1).uniform(0, 60, (2000, 3))
    clumps = gk.plan_clumps(spots, 6, 70, gk.Foliage(holes=0.5), rng)
    assert len(clumps.radii) == len(spots)
    assert (clumps.radii[:, 0] < 3).mean() == pytest.approx(0.25, abs=0.06)
