import numpy as np
import pytest

import voxolith_engine as vx
import voxolith_genkit as gk

SEEDS = (1, 2, 3)
RADIUS = 20
BEDS = [(floor, floor + 4, floor + 10) for floor in range(-10, 60, 10)]


def drum():
    return gk.Mass.of(lambda at: np.maximum(np.hypot(at.x, at.z) - RADIUS, at.y - 40), (-24, 0, -24), (24, 44, 24))


def areas(mass):
    return (mass.distance < 0).sum(axis=(0, 2))


@pytest.mark.parametrize("seed", SEEDS)
def test_joints_open_like_wedges_and_spare_the_core(seed):
    mass, whole = drum(), drum()
    gk.open_joints(mass, gk.Joints(12, mouth=3), 8, vx.Rng(seed))
    lost = (mass.distance >= 0) & (whole.distance < 0)
    outer, inner, core = (
        lost[(whole.distance < -depth) & (whole.distance >= -depth - 4)].mean() for depth in (0, 4, 8)
    )
    assert outer > inner > core == 0
    assert not ((mass.distance < 0) & (whole.distance >= 0)).any()


def test_soft_layers_lie_back_by_up_to_the_recess_and_hard_beds_stay():
    mass = drum()
    gk.undercut_beds(mass, BEDS, gk.Joints(15, mouth=0), 5, vx.Rng(1))
    radii = np.sqrt(areas(mass) / np.pi)
    assert radii[[6, 17, 28]] == pytest.approx(RADIUS, abs=0.3)
    assert (radii[[11, 22]] > RADIUS - 5.3).all()
    assert (radii[[11, 22]] < RADIUS - 2).all()


def test_beds_that_dip_rise_toward_x():
    mass = drum()
    gk.undercut_beds(mass, BEDS, gk.Joints(1000, mouth=0), 5, vx.Rng(1), dip=0.2)
    for x in (-18.5, 18.5):
        level = (np.arange(8, 32) + 0.5) * np.cos(0.2) - x * np.sin(0.2)
        assert (mass.distance[int(x + 24), 8:32, 24] < 0).tolist() == (level % 10 > 4).tolist()


@pytest.mark.parametrize("seed", SEEDS)
def test_flutes_run_down_the_sides(seed):
    mass, whole = drum(), drum()
    gk.flute(mass, 3, 8, vx.Rng(seed))
    high, low = (mass.distance - whole.distance).transpose(1, 0, 2)[10:12, np.abs(whole.distance[:, 10]) < 1]
    assert (high.min(), high.max()) == pytest.approx((0, 3), abs=0.2)
    assert np.corrcoef(high, low)[0, 1] > 0.95


def test_what_is_not_soft_is_not_worn():
    mass, hard = drum(), np.zeros(256)
    gk.open_joints(mass, gk.Joints(12, 3, 2, 2), 8, vx.Rng(1), softness=hard)
    gk.undercut_beds(mass, BEDS, gk.Joints(15), 5, vx.Rng(1), scour=0.5, softness=hard)
    gk.flute(mass, 3, 8, vx.Rng(1), softness=hard)
    assert np.array_equal(mass.distance < 0, drum().distance < 0)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda mass, rng: gk.open_joints(mass, gk.Joints(0), 4, rng), "spacing"),
        (lambda mass, rng: gk.open_joints(mass, gk.Joints(9, lean=2), 4, rng), "lean"),
        (lambda mass, rng: gk.undercut_beds(mass, [], gk.Joints(9), 4, rng), "Layers"),
        (lambda mass, rng: gk.flute(mass, 1, 8, rng, softness=[1, 1]), "softness"),
    ],
)
def test_bad_figures_are_refused_by_name(call, words):
    with pytest.raises(vx.VoxolithError, match=words):
        call(drum(), vx.Rng(1))
