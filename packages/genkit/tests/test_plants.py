import numpy as np
import pytest

import voxolith_engine as vx
import voxolith_genkit as gk

NAMES = "heart crevice dark mid light twig twig.dark moss bare bare.dark ring ring.dark"
LEAF_NAMES = "lo middle hi edge accent dead berry unripe snow"
ROLES = (
    *(vx.Role(name, name, (0.4, 0.3, 0.2), "wood") for name in NAMES.split()),
    *(vx.Role(name, name, (0.2, 0.5, 0.2), "leaf", loose=True) for name in LEAF_NAMES.split()),
)
BARK, LEAVES = gk.Bark(roles=gk.BarkRoles(*range(1, 13))), gk.LeafRoles(*range(13, 19))
BERRY, UNRIPE, SNOW = 19, 20, 21
POST = gk.Skeleton.of_paths([[(0, 0, 0), (0, 20, 0)]], 6)


def small_tree():
    level = gk.Level(count=(6, 6), span=(0.6, 0.9), angle=(80, 60))
    return gk.grow_branches(gk.Stems((0, 0, 0), (0, 1, 0), 36, 2.5), gk.Habit(), [level, gk.Level()], vx.Rng(1))


def plant(*more, **foliage):
    tree = small_tree()
    crown = gk.Crown(tree, LEAVES, gk.Foliage(**foliage), gk.Leaves(), vx.Rng(2), height=44)
    return gk.Plant(ROLES, [gk.Wood(tree, BARK), crown, *more], vx.Rng(3))


def heights_of(model, *roles):
    return np.argwhere(np.isin(model.to_dense(), roles))[:, 1]


@pytest.mark.parametrize("k", [0.25, 0.6, 1, 1.5, 2, 3.3])
def test_a_plant_is_drawn_in_proportion_at_any_scale_and_always_alike(k):
    shape = plant()
    assert shape.draw(k).size == pytest.approx(np.multiply(shape.model.size, k), rel=0.06, abs=2)
    assert shape.draw(k).digest() == plant().draw(k).digest()


@pytest.mark.parametrize("k", [1, 1.5, 4])
def test_a_sawn_post_is_a_closed_cylinder(k):
    data = gk.Plant(ROLES, [gk.Wood(POST, BARK, sawn=True)], vx.Rng(1)).draw(k).to_dense()
    assert data.shape[1] == 20 * k
    assert (data[:, -1] != 0).sum() == pytest.approx(np.pi * (6 * k) ** 2, rel=0.1)
    assert {BARK.roles.ring, BARK.roles.ring_dark} <= set(data[:, -1].flat)


def test_dead_wood_has_no_bark():
    data = gk.Plant(ROLES, [gk.Wood(POST, BARK, dead=True)], vx.Rng(1)).model.data
    assert set(data.flat) == {0, BARK.roles.heart, BARK.roles.bare, BARK.roles.bare_dark}


def test_strands_hang_down_to_the_clearance_and_no_further():
    assert heights_of(plant().model, *LEAVES).min() > 12
    assert heights_of(plant(strands=1, strand_length=60, clearance=4).model, *LEAVES).min() == 4


def test_shoots_reach_the_height_over_a_lower_body():
    top_layer = plant(shoots=0.5).model.data[:, 43:]
    assert 0 < np.count_nonzero(top_layer) < 10


def test_a_second_role_takes_some_of_the_berries():
    for k in (1, 3):
        model = plant(gk.Berries(BERRY, 1.0, second=UNRIPE)).draw(k)
        assert 0.15 < len(heights_of(model, UNRIPE)) / len(heights_of(model, BERRY, UNRIPE)) < 0.5


def test_limbs_are_the_trunk_in_design_units():
    assert gk.Plant(ROLES, [gk.Wood(POST, BARK)], vx.Rng(1)).limbs() == [vx.Limb((0, 0, 0), (0, 20, 0), 6, 6, 0)]


def test_parts_in_the_wrong_order_are_named():
    with pytest.raises(vx.VoxolithError, match="need a Crown before them"):
        gk.Plant(ROLES, [gk.Wood(POST, BARK), gk.Berries(BERRY, 0.5)], vx.Rng(1))


def ancestors(skeleton, segment):
    while segment >= 0:
        yield segment
        segment = skeleton.parent[segment]


def test_cutting_and_bearing_follow_the_parents():
    tree = small_tree()
    marked = vx.Rng(4).random(len(tree)) < 0.04
    lines = [list(ancestors(tree, segment)) for segment in range(len(tree))]
    assert np.array_equal(tree.cut(marked).end, tree.end[[not marked[line].any() for line in lines]])
    assert set(np.flatnonzero(tree.bearing(marked))) == {s for line in lines if marked[line[0]] for s in line}


def test_a_child_starts_on_its_parent():
    tree = small_tree()
    child, parent = np.flatnonzero(tree.parent >= 0), tree.parent[tree.parent >= 0]
    by_way_of_it = gk.length(tree.start[child] - tree.start[parent]) + gk.length(tree.end[parent] - tree.start[child])
    assert by_way_of_it == pytest.approx(tree.lengths()[parent])


def test_turning_lays_a_post_down():
    assert POST.turned((0, 0, 1), -np.pi / 2).end[0] == pytest.approx((20, 0, 0), abs=1e-6)


def test_interp_agrees_with_numpy():
    t, values = vx.Rng(5).uniform(-0.2, 1.2, 500), [0.3, 1.0, 0.8, 0.1]
    assert gk.interp(t, values) == pytest.approx(np.interp(t, np.linspace(0, 1, 4), values), abs=1e-12)
