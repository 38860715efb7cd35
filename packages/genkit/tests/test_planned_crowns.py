import numpy as np
import pytest

import voxolith_engine as vx
import voxolith_genkit as gk

ROLES = tuple(vx.Role(f"role{n}", "Role", vx.rgb("408040"), "leaf", loose=True) for n in range(1, 15))
USUAL, OTHER = gk.LeafRoles(*range(1, 7)), gk.LeafRoles(*range(7, 13))
FRUIT, SECOND = 13, 14
BALLS = gk.Clumps(np.array([(-10.0, 3, 0), (10, 3, 0)]), np.full((2, 3), 4.0), np.zeros(2))
RIGHT = np.array([False, True])


def halves(*parts, clumps=BALLS, threads=()):
    """Draw two balls of leaves, and give the roles of the left one and of the right."""
    plan, rng = gk.CrownPlan(clumps, gk.Skeleton.join(list(threads))), vx.seeded_random(1)
    crown = gk.Crown(plan, USUAL, gk.Foliage(ragged=0.05), gk.Leaves(), rng, height=8)
    return np.array_split(gk.Plant(ROLES, [crown, *parts], rng).draw(1).to_dense(), 2)


def test_a_plan_puts_clumps_just_where_it_says():
    left, right = (np.argwhere(half) for half in halves())
    assert np.ptp(left, axis=0).tolist() == np.ptp(right, axis=0).tolist() == [7, 6, 7]


def test_a_tint_repaints_the_marked_clumps_shade_for_shade():
    (left, right), (tinted_left, tinted_right) = halves(), halves(gk.Tint(RIGHT, USUAL, OTHER, gk.Leaves()))
    assert np.array_equal(left, tinted_left)
    assert set((tinted_right - right)[right > USUAL.dark]) == {6}


@pytest.mark.parametrize(
    "part",
    [
        gk.Blossom(FRUIT, USUAL.edge, share=0, cover=0, second=SECOND, clumps=RIGHT),
        gk.Berries(FRUIT, share=0, cover=0, clumps=RIGHT),
    ],
)
def test_only_the_marked_clumps_flower_or_fruit_and_all_over(part):
    left, right = halves(part)
    assert left.max() < FRUIT
    assert set(right.reshape(-1)) - {0, USUAL.dark} == {FRUIT, part.second or FRUIT}


def test_arrays_that_do_not_fit_the_plan_are_refused():
    with pytest.raises(vx.VoxolithError, match="depths"):
        halves(clumps=BALLS._replace(depths=np.zeros(3)))
    with pytest.raises(vx.VoxolithError, match="clumps"):
        halves(gk.Tint(np.ones(3, bool), USUAL, OTHER, gk.Leaves()))
    with pytest.raises(vx.VoxolithError, match="more threads than clumps"):
        halves(threads=[gk.Skeleton.of_paths([[(0, n, 0) for n in range(4)]], 0)])
