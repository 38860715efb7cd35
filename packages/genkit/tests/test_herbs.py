import numpy as np
import pytest

import voxolith_engine as vx
import voxolith_genkit as gk

ROLES = (vx.Role("leaf", "Leaf", (0, 1, 0)), vx.Role("petal", "Petal", (1, 0, 0)))
UPRIGHT = [[(0.5, 0, 0.5), (0.5, 9.5, 0.5)]]


def herb(parts):
    return gk.Plant(ROLES, parts, vx.seeded_random(1))


@pytest.mark.parametrize(("half_width", "size"), [(0.2, (1, 10, 1)), (1.0, (1, 10, 2)), (1.5, (1, 10, 3))])
def test_a_native_ribbon_is_whole_lines_side_by_side(half_width, size):
    model = herb(lambda k: [gk.Ribbons(gk.Skeleton.of_paths(UPRIGHT, half_width), 1, (0.3, 0, 1))]).model
    assert (model.size, model.count()) == (size, np.prod(size))


@pytest.mark.parametrize(("k", "petals"), [(0.5, 0), (1, 1), (1.5, 1), (4, 1)])
def test_parts_are_chosen_for_each_scale(k, petals):
    stalk = gk.Stalks(gk.Skeleton.of_paths(UPRIGHT, 0), 1)
    model = herb(lambda k: [stalk, gk.Dots([(0.5, 9.5, 0.5)] * (k >= 1), 2)]).draw(k)
    assert model.role_counts() == {"leaf": int(9.5 * k) + 1 - petals, "petal": petals}


def test_a_coarse_grid_with_no_parts_gets_the_native_voxels_reduced():
    plant = herb(lambda k: [gk.Stalks(gk.Skeleton.of_paths(UPRIGHT, 2), 1)] * (k >= 1))
    assert plant.draw(0.5).digest() == vx.coarsen(plant.model, 5).digest()


def test_a_dense_grid_drops_what_floats_and_a_fine_one_what_strays_from_it():
    stalks = gk.Stalks(gk.Skeleton.of_paths([*UPRIGHT, [(9.5, 0, 0.5), (9.5, 9.5, 0.5)]], 0), 1)
    plant = herb(lambda k: [stalks, gk.Dots([(5.5, 5.5, 0.5)], 2), gk.Dots([(1.9, 5.5, 0.5)] * (k > 1), 2)])
    assert plant.model.role_counts()["petal"] == 0
    fine = plant.draw(10)
    assert np.argwhere(fine.to_dense() == 2).tolist() == [[19, 55, 5]]
    assert fine.bricks.any(axis=(1, 2, 3)).all()


def test_leaflets_stand_in_pairs_and_follow_the_outline():
    rib = [[(0, 0, 0), (0, 4, 0), (0, 8, 0)]]
    leaflets = gk.grow_leaflets(rib, (1, 0, 0), 4, outline=(1, 0), spacing=2, bare=0.5, sweep=0.5)
    assert leaflets.foot[:, 1] == pytest.approx([4.5, 4.5, 6.5, 6.5])
    assert leaflets.reach == pytest.approx(np.array([(3.5, 1.75, 0), (-3.5, 1.75, 0), (1.5, 0.75, 0), (-1.5, 0.75, 0)]))


def test_a_rib_must_be_a_path():
    with pytest.raises(vx.VoxolithError, match="Ribs must be an array"):
        gk.grow_leaflets([(0, 0, 0)], (1, 0, 0), 1, outline=(1,), spacing=1)
