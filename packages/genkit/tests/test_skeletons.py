from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

import voxolith_genkit as gk

STRAIGHT = gk.Habit(wobble=0, narrowing=0, steepest=1)
TRUNK = gk.Stems(origin=(0, 0, 0), direction=(0, 1, 0), length=100, radius=2)
EVEN = gk.Level(count=(4, 4), span=(0.2, 1), angle=(90, 90), scatter=0, profile=(1, 1), habit=STRAIGHT)


@pytest.fixture
def bent():
    """A stem of 3 up and 4 along x, and a level-1 stem of 2 along z."""
    stem = gk.Skeleton.of_paths([[(0, 0, 0), (0, 3, 0), (4, 3, 0)]], [1, 0.5, 0.25])
    return gk.Skeleton.join([stem, gk.Skeleton.of_paths([[(0, 2, 0), (0, 2, 2)]], 0.1, level=1)])


def children(level, rng, **options):
    """Give the base, the way to the tip, and the radius of each child of a straight trunk."""
    plant = gk.grow_branches(TRUNK, STRAIGHT, [level], rng, floor=0, **options)
    bases, tips = (plant.take(is_end & (plant.level == 1)) for is_end in (plant.is_base, plant.is_tip))
    return bases.start, tips.end - bases.start, bases.start_radius


def azimuths(ways):
    return np.arctan2(ways[:, 2], ways[:, 0])


def test_measures(bent):
    assert (len(bent), bent.stem_count, bent.top, bent.spread) == (3, 2, 3, 4)
    assert (bent.is_base.tolist(), bent.is_tip.tolist()) == ([True, False, True], [False, True, True])
    assert np.array([bent.lengths(), *bent.arcs()]).tolist() == [[3, 4, 2], [0, 3, 0], [7, 7, 2]]
    assert bent.corners().tolist() == [[-1, -1, -1], [4.5, 4, 2.1]]
    rows = [
        (row["level"], row["stems"], row["segments"], row["mean_length"], row["max_radius"]) for row in bent.report()
    ]
    assert rows == [(0, 1, 2, 7, 1), (1, 1, 1, 2, 0.1)]
    assert bent.take([0, 2]).stem.tolist() == [0, 1]
    assert gk.Skeleton.join([]).report() == []


def test_reshaping(bent):
    assert bent.scaled((2, 1, 1), (0, 0, 5)).end[1].tolist() == [8, 3, 5]
    fitted = bent.fit_height(12)
    assert (fitted.end[1].tolist(), fitted.start_radius[0]) == ([16, 12, 0], 1)
    assert bent.thickened(2).end_radius.tolist() == [1, 0.5, 0.2]
    assert bent.flared(1, 6).start_radius.tolist() == [2, 0.5 * (1 + 0.5**3), 0.1]


def test_frames_do_not_twist_along_a_stem(rng):
    arch = gk.grow_branches(TRUNK._replace(direction=(0.1, 1, 0)), gk.Habit(steps=30, droop=3), [], rng)
    axes = np.stack(arch.frames(), axis=1)
    assert_allclose(np.linalg.det(axes), 1)
    assert_allclose(axes[:, 0] * arch.lengths()[:, None], arch.end - arch.start, atol=1e-9)
    assert gk.dot(axes[1:, 1], axes[:-1, 1]).min() > 0.98


def test_spots_count_back_from_each_tip(bent):
    spots = gk.spots_along(bent, 2.5)
    assert_allclose(spots.point, [(0, 2, 0), (4, 3, 0), (1.5, 3, 0), (0, 2, 2)])
    assert_allclose(spots.t, [2 / 7, 1, 4.5 / 7, 1])
    assert spots.segment.tolist() == [0, 1, 1, 2]


def test_a_stem_tapers_by_its_habit(rng):
    stem = gk.grow_branches(TRUNK, replace(STRAIGHT, narrowing=0.8, taper=2), [], rng)
    assert_allclose(stem.end, [(0, y, 0) for y in (25, 50, 75, 100)])
    assert_allclose(stem.end_radius, [2 * 0.8**2, 2 * 0.6**2, 2 * 0.4**2, 0.1])  # no stem is thinner than 0.1


def test_bends_and_the_floor(rng):
    def tip(bend=(0, 0, 0), **habit):
        level = gk.Stems((0, 20, 0), (1, 0, 0), 60, 1, bend)
        return gk.grow_branches(level, replace(STRAIGHT, steps=12, **habit), [], rng, floor=2).end[-1]

    assert_allclose(tip(), (60, 20, 0))
    assert tip(lift=0.5)[1] > 25 > 10 > tip(droop=0.5)[1] > 2 == tip(droop=5)[1]
    assert tip(droop=5, steepest=0)[1] == 20
    assert tip(bend=(0, 0, 1))[2] > 20


def test_neighbours_wobble_together(rng):
    stems = TRUNK._replace(origin=[(0, 0, 0), (0.2, 0, 0), (300, 0, 0)])
    plant = gk.grow_branches(stems, gk.Habit(steps=12, wobble=0.4), [], rng)
    first, beside, far = plant.end[plant.is_tip] - stems.origin
    assert gk.length(first - beside) < 2 < 8 < gk.length(first - far)


def test_children_spiral_up_their_span(rng):
    bases, ways, _ = children(replace(EVEN, angle=(80, 40), profile=(1, 0.2)), rng)
    assert_allclose(bases, [(0, y, 0) for y in (30, 50, 70, 90)])
    assert_allclose(gk.length(ways), [45, 35, 25, 15])
    assert_allclose(np.degrees(np.arccos(gk.normalize(ways)[:, 1])), [75, 65, 55, 45])
    assert_allclose(np.cos(np.diff(azimuths(ways))), np.cos(gk.GOLDEN_ANGLE))


@pytest.mark.parametrize(("options", "members"), [({"whorl": (5, 5)}, 5), ({"paired": True}, 2)])
def test_whorls_and_pairs_are_even_rings(options, members, rng):
    bases, ways, _ = children(replace(EVEN, **options), rng)
    assert_allclose(bases[:, 1], np.repeat([30, 50, 70, 90], members))
    assert_allclose(np.cos(np.diff(azimuths(ways).reshape(4, members))), np.cos(gk.TAU / members))
    assert np.linalg.matrix_rank(ways, tol=1e-4) == (1 if members == 2 else 2)


def test_spacing_and_crowding(rng):
    assert_allclose(np.diff(children(replace(EVEN, spacing=2.4), rng, unit=4)[0][:, 1]), [10] * 7)
    assert (np.diff(children(replace(EVEN, crowding=0.8), rng)[0][:, 1], 2) < 0).all()


@pytest.mark.parametrize(("forks", "angles"), [(2, [40, 40]), (3, [10, 40, 40])])
def test_forks_split_the_tip(forks, angles, rng):
    bases, ways, _ = children(replace(EVEN, count=(0, 0), forks=(forks, forks), fork_angle=40), rng)
    assert_allclose(bases, [(0, 100, 0)] * forks)
    assert_allclose(np.degrees(np.arccos(gk.normalize(ways)[:, 1])), angles, atol=1e-5)
    assert_allclose(ways[-2:].sum(axis=0)[::2], 0, atol=1e-6)


@pytest.mark.parametrize("pipe", [2, 3])
def test_the_pipe_model(pipe, rng):
    assert_allclose(children(replace(EVEN, share=0.3), rng, pipe=pipe)[2] ** pipe, [0.3 * 2**pipe] * 4)


def test_children_stop_at_the_envelope_and_stubs_are_left_out(rng):
    cone = gk.crown_envelope(0, 100, 40, (1, 0), 0, rng)
    assert_allclose(gk.length(children(EVEN, rng, envelope=cone)[1]), [28, 20, 12, 4], atol=0.51)
    assert len(children(EVEN, rng, envelope=cone, shortest=5)[1]) == 3


def test_lumps_make_an_envelope_uneven(rng):
    lumpy, ring = gk.crown_envelope(-9, 9, 10, (1, 1), 0.4, rng), gk.direction(np.arange(60) / 60 * gk.TAU, np.pi / 2)
    assert lumpy(ring * 5.9).all()
    assert 0 < lumpy(ring * 10).mean() < 1
    assert not lumpy(ring * 14.1).any()


def test_a_wild_plant_is_one_piece_and_deeper_levels_leave_the_first_alone(rng, slow):
    levels = [gk.Level(forks=(1, 3), outward=0.4), gk.Level(whorl=(1, 2)), gk.Level(count=(1, 2))]
    plant, young = (gk.grow_branches(TRUNK._replace(length=30), gk.Habit(), some, rng) for some in (levels, levels[:1]))
    volume = gk.Volume.around(plant.corners())
    assert plant.draw(volume, 1, overwrite=False) == volume.count()
    assert plant.level.max() == 3
    assert slow.is_one_piece(volume.data != 0)
    assert np.array_equal(plant.end[plant.level < 2], young.end)


def test_staggered_forks_leave_from_several_heights_near_the_tip(rng):
    forks = replace(EVEN, count=(0, 0), forks=(5, 5))
    assert_allclose(children(forks, rng)[0][:, 1], 100)
    heights = np.sort(children(replace(forks, stagger=0.3), rng)[0][:, 1])
    assert 70 < heights[0] < 80
    assert np.diff(heights).min() > 3
    assert heights[-1] == pytest.approx(100)


def test_a_kinked_stem_is_crooked_but_ends_where_a_straight_one_does(rng):
    stem = gk.grow_branches(TRUNK, replace(STRAIGHT, steps=10, kink=0.3), [], rng, floor=0)
    assert 1 < np.abs(stem.end[:, ::2]).max() <= 3
    assert_allclose(stem.end[-1], (0, 100, 0), atol=1e-9)
    assert np.array_equal(stem.start[1:], stem.end[:-1])
