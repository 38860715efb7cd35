import numpy as np
import pytest

import voxolith_engine as vx


@pytest.mark.parametrize(
    ("seed", "expected"),
    [
        (1, [0.6270739405881613, 0.002735721180215478, 0.5274470399599522]),
        (0, [0.6270739405881613, 0.002735721180215478, 0.5274470399599522]),
        (42, [0.6011037519201636, 0.44829055899754167]),
        (np.uint32(42), [0.6011037519201636, 0.44829055899754167]),
    ],
)
def test_it_is_mulberry32(seed, expected):
    rng = vx.seeded_random(seed)
    assert [rng.random() for _ in expected] == expected


@pytest.mark.parametrize("seed", [1, 2**31, vx.MAX_SEED])
@pytest.mark.parametrize("shape", [0, 1, (), (50, 3)])
@pytest.mark.parametrize(("method", "limits"), [("random", ()), ("uniform", (-2, 5)), ("integer", (-2, 5))])
def test_an_array_holds_the_single_draws(seed, shape, method, limits):
    at_once, singly = vx.Rng(seed), vx.Rng(seed)
    draws = getattr(at_once, method)(*limits, shape)
    assert draws.shape == np.empty(shape).shape
    assert draws.ravel().tolist() == [getattr(singly, method)(*limits) for _ in range(draws.size)]
    assert at_once.bits() == singly.bits()


def test_whole_numbers_include_both_ends_evenly():
    values, counts = np.unique(vx.Rng(7).integer(-1, 2, 40_000), return_counts=True)
    assert values.tolist() == [-1, 0, 1, 2]
    assert np.all(abs(counts - 10_000) < 400)


def test_a_stream_draws_nothing_from_its_parent():
    rng = vx.Rng(42)
    rng.branch("leaves").random(10)
    assert rng.random() == 0.6011037519201636


def test_streams_differ_by_name_and_by_seed_and_repeat():
    draws = np.array([vx.Rng(seed).branch(name).random(2000) for seed in (1, 2, 3) for name in ("a", "b", "ab")])
    assert np.abs(np.corrcoef(draws) - np.eye(9)).max() < 0.1
    assert np.array_equal(vx.Rng(1).branch("a").random(2000), draws[0])


def test_the_state_resumes_the_stream():
    rng = vx.Rng(5)
    rng.random(17)
    assert vx.Rng(rng.state).bits() == rng.bits()


@pytest.mark.parametrize("seed", [-1, 2**32, pytest.param(10**5000, id="huge"), 1.0, float("nan"), "7", None, True])
def test_a_wrong_seed_is_refused(seed):
    with pytest.raises(vx.VoxolithError, match="from 0 to 4294967295"):
        vx.seeded_random(seed)


def test_no_two_seeds_share_a_branch():
    seeds = [*range(1, 20_000), *range(70_000, 90_000), *range(vx.MAX_SEED - 20_000, vx.MAX_SEED + 1)]
    assert len({vx.Rng(seed).branch("wood").branch("twigs").state for seed in seeds}) == len(seeds)
