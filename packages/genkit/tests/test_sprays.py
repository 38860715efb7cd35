import numpy as np
import pytest

import voxolith_engine as vx
import voxolith_genkit as gk

ROLES = tuple(vx.Role(f"role{n}", "Role", vx.rgb("408040"), "leaf", loose=True) for n in range(1, 7))
RNG = vx.seeded_random(1)
EXACT = {"outward": 0, "scatter": 0, "droop": 0}


def grown(spray, twig=(1, 0, 0), radius=10, clump=0, **options):
    return gk.grow_sprays(spray, [(0, 0.5, 0)], twig, radius, clump, RNG, **options)


def drawn(sprays, k=1):
    """Draw sprays that stand on a small clump on the ground."""
    foot = gk.Clumps(np.array([(0, 0.5, 0)]), np.ones((1, 3)), np.zeros(1))
    plan = gk.CrownPlan(foot, gk.Skeleton.join([]), sprays)
    crown = gk.Crown(plan, gk.LeafRoles(*range(1, 7)), gk.Foliage(ragged=0.05), gk.Leaves(), RNG, height=99)
    return gk.Plant(ROLES, [crown], RNG).draw(k).to_dense() != 0


def test_a_fan_is_level_and_as_wide_as_its_spread():
    tips = grown(gk.Spray(ribs=3, spread=90, flat=1, length=1, leaf=(1, 0.5, 0), **EXACT)).ends[1::2, 1]
    assert np.array(sorted(tips.round(6).tolist())) == pytest.approx(
        np.array([(0, 0.5, -20), (0, 0.5, 20), (20, 0.5, 0)])
    )


def test_a_rib_that_droops_arches_before_it_hangs():
    sprays = grown(gk.Spray(ribs=1, pairs=12, length=6, leaf=(0.3, 0.1, 0), **EXACT | {"droop": 7}), twig=(1, 1, 0))
    rib = sprays.ends[sprays.girth[:, 0] == 0]
    ways = gk.normalize(rib[:, 1] - rib[:, 0])
    assert np.array_equal(rib[1:, 0], rib[:-1, 1])
    assert ways[0, 1] > 0.7
    assert ways[-1, 1] < -0.99


def test_a_rib_stops_where_it_is_told():
    whole, half = (grown(gk.Spray(ribs=1, pairs=8, length=4, **EXACT), grown=share) for share in (1, 0.5))
    assert (whole.ends[-1, 0, 0], half.ends[-1, 0, 0]) == pytest.approx((40, 20))


@pytest.mark.parametrize("twig", [(0, 1, 0), (1, 1, 0), (1, 2, 3), (-2, 1, 1)])
def test_a_leaf_has_the_volume_of_its_ellipsoid_whichever_way_it_points(twig):
    leaf = grown(gk.Spray(ribs=1, length=0.5, leaf=(3, 1.2, 0.6), **EXACT), twig)
    assert drawn(leaf).sum() == pytest.approx(np.pi / 6 * 30 * 12 * 6, rel=0.05)


@pytest.mark.parametrize("twig", [(1, 1, 0), (1, 1, 1), (1, 2, 3), (-2, 1, 1)])
def test_a_thin_leaf_holds_together(twig):
    leaf = grown(gk.Spray(ribs=1, length=0.5, leaf=(3, 1.2, 0), **EXACT), twig)
    assert drawn(leaf).sum() > np.pi / 4 * 30 * 12 * 0.7


@pytest.mark.parametrize(
    ("options", "cause"), [({"ribs": -1}, "ribs"), ({"leaf": (1, 1)}, "leaf"), ({"droop": np.nan}, "droop")]
)
def test_a_bad_spray_is_refused(options, cause):
    with pytest.raises(vx.VoxolithError, match=cause):
        gk.Spray(**options)


def test_a_spray_of_a_missing_clump_is_refused():
    with pytest.raises(vx.VoxolithError, match="not in it"):
        drawn(grown(gk.Spray(ribs=1), clump=1))
