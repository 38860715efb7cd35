"""Filling refined shells."""

from dataclasses import dataclass, replace

import numpy as np
import pytest

import voxolith_engine as vx
from voxolith_formats import fill_solid

SKIN, CORE, LEAF = 1, 2, 3
ROLES = (
    vx.Role("skin", "Skin", (1, 0, 0)),
    vx.Role("core", "Core", (0, 1, 0)),
    vx.Role("leaf", "Leaf", (0, 0, 1), loose=True),
)


def enlarged(data, k):
    return np.kron(data, np.ones((k, k, k), np.uint8))


@pytest.fixture
def fill(entity_of):
    def run(shell, native, k, **options):
        fine = entity_of(shell, roles=ROLES, scale=10 * k, sparse=True)
        return fill_solid(fine, entity_of(native, roles=ROLES), **options).model.to_dense()

    return run


@pytest.fixture
def block():
    """A native block with a skin, and its shell five times finer."""
    native = np.pad(np.full((7, 6, 9), CORE, np.uint8), 1, constant_values=SKIN)
    shell = enlarged(native, 5)
    shell[2:-2, 2:-2, 2:-2] = 0
    return native, shell


def test_a_shell_gets_the_native_interior(fill, block):
    native, shell = block
    assert np.array_equal(fill(shell, native, 5), enlarged(native, 5))


def test_a_tube_that_is_open_to_the_ground_is_filled(fill, block):
    native, shell = block
    shell[2:-2, :2, 2:-2] = 0
    assert np.array_equal(fill(shell, native, 5), enlarged(native, 5))


def test_a_shell_that_stands_out_from_the_native_surface_leaves_no_gap(fill):
    native = np.pad(np.full((3, 3, 3), CORE, np.uint8), 1)
    shell = np.pad(np.pad(np.zeros((17, 17, 17)), 2, constant_values=SKIN), 2)
    assert np.array_equal(fill(shell, native, 5), np.pad(np.pad(np.full((17,) * 3, CORE), 2, constant_values=SKIN), 2))


@pytest.mark.parametrize("inside", [0, LEAF])
def test_native_cavities_and_leaves_do_not_become_solid(fill, block, inside):
    native, shell = block
    native[1:-1, 1:-1, 1:-1] = inside
    assert not fill(shell, native, 5)[10:-10, 10:-10, 10:-10].any()


@pytest.mark.parametrize("seed", range(12))
def test_exactly_the_enclosed_cells_are_filled(fill, rooms, open_air, seed):
    shell = np.minimum(rooms(seed), 1)
    shell = np.pad(shell, [(0, side % 2) for side in shell.shape])[:, seed % 2 * 2 :]
    enclosed = ~open_air(shell, on_ground=True)[1:-1, 1:-1, 1:-1] & (shell == 0)
    assert np.array_equal(fill(shell, np.full(np.array(shell.shape) // 2, CORE), 2), shell + CORE * enclosed)


def test_the_native_model_comes_from_the_share_code(block):
    @dataclass(frozen=True)
    class Params:
        pass

    native, shell = block
    vx.register(
        vx.Generator(
            id="test/block",
            name="Block",
            version="1.0.0",
            description="A block with a skin.",
            kind="test",
            roles=ROLES,
            presets={"skinned block": Params()},
            build=lambda params, rng: vx.Design(vx.DenseModel(native, ROLES, (0, 0, 0))),
            refine=lambda design, k, rng: vx.DenseModel(shell, ROLES, (0, 0, 0), 50).to_sparse(),
            scales=(10, 50),
        )
    )
    try:
        hollow = vx.generate("skinned block", voxels_per_metre=50).with_colors({"core": "#123456"})
        solid = fill_solid(hollow)
    finally:
        vx.unregister("test/block")
    assert (solid.model.count(), solid.code, solid.model.roles) == (shell.size, hollow.code, hollow.model.roles)
    assert hollow.model.count() == np.count_nonzero(shell)
    with pytest.raises(vx.VoxolithError, match="no share code"):
        fill_solid(replace(hollow, code=None))


@pytest.mark.parametrize(("height", "scale"), [("design", 37.5), ("life", 400), (0.5, 170), (30, 3)])
def test_a_model_of_any_scale_and_height_fills_to_its_native_volume(height, scale):
    native, shell = (vx.generate("penny bun", seed=1, height=height, voxels_per_metre=at) for at in (None, scale))
    expected = native.model.count() * (scale * shell.meta.get("unit", 0.1)) ** 3
    assert shell.model.count() < 0.7 * expected
    assert fill_solid(shell).model.count() == pytest.approx(expected, rel=0.1)


def test_a_bare_model_is_refused(arms):
    for arguments in ([arms.model], [arms, arms.model]):
        with pytest.raises(vx.VoxolithError, match=r"takes an Entity, as .* gives, not a DenseModel"):
            fill_solid(*arguments)


def test_a_native_entity_is_solid_already(arms):
    assert fill_solid(arms) is arms


def test_another_native_model_or_too_much_memory_is_refused(fill, block):
    native, shell = block
    with pytest.raises(vx.VoxolithError, match="not refined from this model of 8x8x11"):
        fill(shell, native[1:], 5)
    with pytest.raises(vx.OverBudgetError):
        fill(shell, native, 5, memory_budget=1000)
