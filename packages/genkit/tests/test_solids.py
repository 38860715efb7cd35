import numpy as np
import pytest

import voxolith_engine as vx
import voxolith_genkit as gk

ROLES = (vx.Role("low", "Low", (0, 0, 0)), vx.Role("high", "High", (1, 1, 1)))


def post(half_width):
    return lambda p: np.maximum(np.maximum(np.abs(p.x), np.abs(p.z)) - half_width, p.y - 16)


def sculpted(field_at):
    solid = gk.Solid(ROLES, gk.Mass.of(post(4), (-8, 0, -8), (8, 20, 8)), 1, vx.Rng(1))
    return solid.sculpt(field_at).paint(lambda cells: 1 + (cells.point.y > 8))


def slimmer(k):
    return gk.Field.of(post(2 if k < 1 else 3), (-8, 0, -8), (8, 20, 8), spacing=1 / k)


@pytest.mark.parametrize(("k", "width"), [(0.5, 2), (1, 8), (4, 24)])
def test_a_solid_is_drawn_from_the_field_for_its_scale_and_painted_in_design_units(k, width):
    data = sculpted(slimmer).draw(k).to_dense()
    assert np.count_nonzero(data.any(axis=(1, 2))) == width
    assert np.argwhere(data == 2)[:, 1].min() == 8 * k


def test_with_no_field_its_voxels_are_reduced():
    solid = sculpted(lambda k: None)
    assert solid.draw(0.5).digest() == vx.coarsen(solid.model, 5).digest()


def test_a_coarse_field_must_have_a_sample_for_each_voxel():
    with pytest.raises(vx.VoxolithError, match="spacing of a coarse field"):
        sculpted(lambda k: slimmer(1)).draw(0.5)
