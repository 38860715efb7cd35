import numpy as np
import pytest
from numpy.testing import assert_allclose

import voxolith_engine as vx
import voxolith_genkit as gk

PLAIN = gk.Smooth(roughness=0, jitter=0)


@pytest.fixture
def model_of(roles):
    return lambda data, anchor=(0, 0, 0): vx.DenseModel(np.asarray(data, np.uint8), roles, anchor)


@pytest.fixture
def ball(model_of, slow):
    """Radius 6, about the anchor; role 1 at negative x and role 2 at positive."""
    centres = slow.centres((16, 16, 16), -8)
    return model_of((gk.length(centres) < 6) * (1 + (centres[..., 0] > 0)), (8, 8, 8))


@pytest.fixture
def steps(model_of):
    data = np.zeros((13, 6, 7))
    data[:, :3], data[4:9, 3:, 2:], data[0, 3, 0] = 1, 2, 3
    return model_of(data)


def blown_up(data, k):
    return data.repeat(k, 0).repeat(k, 1).repeat(k, 2)


def surface_points(fine, slow):
    """In native voxels from the anchor."""
    outside = slow.surface(slow.filled(fine.to_dense() != 0))
    return (slow.centres(fine.size)[outside] - fine.anchor) * 10 / fine.voxels_per_metre


def recorder(batches):
    def detail(cells):
        batches.append(cells.take(np.arange(len(cells))))
        return cells.role

    return detail


@pytest.mark.parametrize(("k", "depth"), [(2, 3), (5, 4), (10, 5)])
def test_crisp_is_a_closed_shell_of_exact_cubes(k, depth, steps, rng, slow):
    fine, cubes = gk.refine(steps, k, rng, default=gk.Crisp()), blown_up(steps.data, k)
    data = fine.to_dense()
    assert (fine.size, fine.voxels_per_metre) == (cubes.shape, 10 * k)
    assert np.array_equal(data[data != 0], cubes[data != 0])
    assert np.array_equal(slow.filled(data != 0), cubes != 0)
    assert np.count_nonzero(data[6 * k, :, 4 * k]) == 2 * depth


@pytest.mark.parametrize("k", [2, 5])
def test_smooth_recovers_a_ball_from_its_voxels(k, ball, rng, slow):
    radii = gk.length(surface_points(gk.refine(ball, k, rng, default=PLAIN), slow))
    assert 5.6 - 1 / k < radii.min() < radii.max() < 6.1


def test_smooth_follows_a_given_field(ball, rng, slow):
    field = gk.Field.of(lambda p: np.sqrt(p.x**2 + p.y**2 + p.z**2) - 6.2, (-9, -9, -9), (9, 9, 9), 0.5)
    radii = gk.length(surface_points(gk.refine(ball, 4, rng, default=PLAIN, field=field), slow))
    assert 6.2 - 0.27 < radii.min() < radii.max() < 6.2


def test_smooth_keeps_sheets_and_twigs_joined_to_their_body(model_of, rng, slow):
    volume = gk.Volume((18, 14, 10))
    gk.box(volume, (0, 0, 0), (7, 6, 7), 1)
    gk.box(volume, (7, 0, 3), (18, 8, 4), 2)
    gk.line(volume, (3.5, 5.5, 3.5), (0.5, 13.5, 9.5), 3)
    data = gk.refine(model_of(volume.data), 3, rng).to_dense()
    assert slow.is_one_piece(data != 0)
    assert slow.filled(data != 0)[1::3, 1::3, 1::3][volume.data > 1].all()


def test_smooth_rounds_a_cube_without_knobs(model_of, rng, slow):
    solid = slow.filled(gk.refine(model_of(np.ones((8, 8, 8))), 4, rng, default=PLAIN).to_dense() != 0)
    areas = solid.sum(axis=(0, 2))
    assert (np.diff(areas) <= 0).all()
    assert areas[-2] < areas[0]
    assert not solid[2, -3, 2]


@pytest.mark.parametrize("k", [2, 3, 5])
@pytest.mark.parametrize("rules", [{}, {1: gk.Smooth(roughness=0.5, rough_scale=3)}, {1: gk.Crisp()}])
def test_shells_are_watertight_and_stay_by_the_native_voxels(k, rules, ball, rng, slow):
    solid = gk.refine(ball, k, rng, rules).to_dense() != 0
    core = ~slow.grown(ball.data == 0, corners=True)
    assert slow.filled(solid)[blown_up(core, k)].all()
    assert not solid[8 * k, 8 * k, 8 * k]
    assert not solid[~blown_up(slow.grown(ball.data != 0, corners=True), k)].any()


def test_each_role_has_its_own_roughness(ball, rng, slow):
    rules = {1: gk.Smooth(roughness=0.6, rough_scale=5), 2: PLAIN}
    rough, plain = (surface_points(gk.refine(ball, 4, rng, each, default=PLAIN), slow) for each in (rules, {}))
    assert np.array_equal(rough[rough[:, 0] > 2.5], plain[plain[:, 0] > 2.5])
    assert gk.length(rough[rough[:, 0] < -2]).std() > 1.4 * gk.length(plain[plain[:, 0] < -2]).std()


def test_jitter_bends_the_border_between_roles_and_moves_no_voxel(model_of, rng):
    slab = model_of(np.repeat([1, 2], 5)[:, None, None] * np.ones((10, 4, 20)))
    straight, bent = (gk.refine(slab, 5, rng, default=gk.Smooth(jitter=each)).to_dense() for each in (0, 0.7))
    assert np.array_equal(straight != 0, bent != 0)
    changed = (np.argwhere(straight != bent)[:, 0] + 0.5) / 5 - 5
    assert -0.7 < changed.min() < -0.2 < 0.2 < changed.max() < 0.7


@pytest.mark.parametrize("rule", [gk.Crisp(), gk.Smooth()], ids=["crisp", "smooth"])
def test_outside_faces_leave_out_enclosed_rooms(rule, model_of, rng, slow):
    data = np.ones((12, 12, 12))
    data[3:9, 3:9, 3:9] = 0
    every, outside = (gk.refine(model_of(data), 4, rng, default=rule, faces=each) for each in ("all", "outside"))
    assert outside.digest() == gk.refine(model_of(np.ones(data.shape)), 4, rng, default=rule).digest()
    assert every.to_dense()[10, 24, 24]
    data[:3, 4:8, 4:8] = 0
    assert gk.refine(model_of(data), 4, rng, default=rule, faces="outside").to_dense()[37, 24, 24]


@pytest.mark.parametrize("k", [2, 5])
def test_a_thin_walled_room_stays_closed(k, model_of, rng, slow):
    data = np.ones((9, 9, 9))
    data[1:-1, 1:-1, 1:-1] = 0
    for faces in ("all", "outside"):
        solid = gk.refine(model_of(data), k, rng, default=gk.Smooth(roughness=0.25), faces=faces).to_dense() != 0
        assert slow.filled(solid)[4 * k, 4 * k, 4 * k], faces


def test_skip_writes_nothing_and_hides_its_neighbours_faces(model_of, rng):
    data = np.ones((8, 4, 4))
    whole = gk.refine(model_of(data), 5, rng, default=gk.Crisp()).to_dense()
    data[4:], whole[20:] = 2, 0
    assert np.array_equal(gk.refine(model_of(data), 5, rng, {2: gk.Skip()}, default=gk.Crisp()).to_dense(), whole)


def test_a_detail_function_sees_each_outer_cell_once(ball, rng, slow):
    batches = []
    fine = gk.refine(
        ball, 4, rng, {2: gk.Smooth(roughness=0, jitter=0, detail=recorder(batches), detail_depth=2)}, default=PLAIN
    )
    data, seen = fine.to_dense(), np.zeros(fine.size, int)
    for cells in batches:
        np.add.at(seen, cells.position, cells.depth + 1)
        points = cells.point.stacked()
        assert_allclose(points, (cells.position.stacked() + 0.5) / 4 - 8, atol=1e-5)
        assert np.array_equal(cells.coarse.stacked(), np.floor(points + 8))
        assert gk.dot(cells.normal.stacked(), gk.normalize(points)).min() > 0.97
    solid = slow.filled(data != 0)
    skin = slow.surface(solid)
    assert np.array_equal(seen, (skin + 2 * slow.surface(solid & ~skin)) * (data == 2))


def test_crisp_cells_face_an_open_side(steps, rng):
    batches = []
    gk.refine(steps, 4, rng, default=gk.Crisp(detail=recorder(batches), detail_depth=1))
    air = ~np.pad(blown_up(steps.data, 4) != 0, 1)
    assert batches
    for cells in batches:
        normals = cells.normal.stacked()
        assert np.array_equal(np.abs(normals), np.eye(3)[cells.axis])
        assert air[tuple((cells.position.stacked() + 1 + normals.astype(int)).T)].all()


@pytest.mark.parametrize("k", [2, 5])
def test_carving_all_that_a_detail_function_sees_opens_no_hole(k, ball, rng, slow):
    whole = gk.refine(ball, k, rng).to_dense() != 0
    carved = gk.refine(ball, k, rng, default=gk.Smooth(detail=lambda cells: 0)).to_dense() != 0
    assert not carved[slow.surface(slow.filled(whole))].any()
    assert slow.filled(carved)[8 * k, 8 * k, 8 * k]


@pytest.mark.parametrize("result", [10, -1, 1.0, [1, 2], None])
def test_a_detail_function_must_give_roles(result, ball, rng):
    with pytest.raises(vx.VoxolithError, match="A detail function must give"):
        gk.refine(ball, 2, rng, default=gk.Crisp(detail=lambda cells: result))


@pytest.fixture
def lone_voxels(model_of):
    data = np.zeros((40, 5, 40))
    data[2::4, 2, 2::4] = 1
    return model_of(data)


@pytest.mark.parametrize("point", [0, 1])
def test_a_level_leaf_has_the_area_of_its_disc(point, lone_voxels, rng):
    positions, _ = gk.refine(lone_voxels, 10, rng, default=gk.Leaves(count=1, radius=0.5, tilt=0, point=point)).voxels()
    assert len(positions) / 100 == pytest.approx(np.pi * 25, rel=0.15)
    assert len(np.unique(positions // (40, 1, 40), axis=0)) == 100


@pytest.mark.parametrize("needles", [False, True])
def test_leaves_stay_near_take_tones_and_cover_nothing(needles, lone_voxels, rng, slow):
    writer, rule = (
        gk.SparseWriter.finer(lone_voxels, 5),
        gk.Leaves(radius=1, needles=needles, tones=(2,), tone_chance=0.3),
    )
    writer.set(np.argwhere(np.ones((200, 1, 200))) + (0, 12, 0), 9)
    data = gk.refine(lone_voxels, 5, rng, default=rule, onto=writer).to_dense()
    assert (data[:, 12] == 9).all()
    leaves = (data == 1) | (data == 2)
    assert not leaves[~blown_up(slow.grown(lone_voxels.data != 0, corners=True), 5)].any()
    assert (data[leaves] == 2).mean() == pytest.approx(0.3, abs=0.1)


def test_buried_voxels_bear_leaves_only_when_asked(model_of, rng):
    block = model_of(np.ones((9, 9, 9)))
    hollow, full = (gk.refine(block, 4, rng, default=gk.Leaves(buried=share)).to_dense() for share in (0, 1))
    assert not hollow[8:-8, 8:-8, 8:-8].any()
    assert full[8:-8, 8:-8, 8:-8].mean() > 0.15


@pytest.mark.parametrize("k", [2, 6])
def test_blades_run_unbroken_from_the_ground_to_the_top_of_their_column(k, model_of, rng, slow):
    data = np.zeros((14, 9, 14))
    data[:, :3], data[3:12:4, 3:6, 3:12:4], data[3:12:4, 6:, 3:12:4] = 1, 2, 3
    blades = gk.Blades(count=1, lean=0.9)
    fine = gk.refine(model_of(data), k, rng, {1: gk.Smooth(roughness=0.5), 2: blades, 3: blades}).to_dense()
    assert slow.is_one_piece(fine != 0)
    assert (fine[:, 6 * k :] != 2).all()
    assert 9 <= np.count_nonzero(fine[:, -1] == 3) <= 18
    assert not np.array_equal(fine[:, -1] != 0, fine[:, 4 * k] != 0)
    assert not (fine > 1)[~blown_up(slow.grown(data > 1, corners=True), k)].any()


def test_the_thread_count_changes_nothing(model_of, monkeypatch):
    model = model_of(blown_up(np.random.default_rng(1).integers(0, 6, (12, 4, 5)), 3))
    speckled = gk.Smooth(detail=lambda cells: (gk.hash01(*cells.position) * 9).astype(int))
    rules, digests = {1: speckled, 2: gk.Crisp(), 3: gk.Leaves(), 4: gk.Blades(), 5: gk.Skip()}, []
    for threads, seed in (("1", 1), ("2", 1), ("5", 1), ("5", 2)):
        monkeypatch.setenv("VOXOLITH_THREADS", threads)
        digests.append(gk.refine(model, 6, vx.Rng(seed), rules).digest())
    assert digests[0] == digests[1] == digests[2] != digests[3]


@pytest.mark.parametrize("rule", [gk.Smooth(), gk.Crisp(), gk.Leaves(), gk.Blades()])
def test_every_rule_keeps_to_the_budget_and_takes_an_empty_model(rule, ball, model_of, rng):
    assert gk.refine(model_of(np.zeros((2, 1, 3))), 2, rng, default=rule).count() == 0
    with vx.limit_memory(20_000), pytest.raises(vx.OverBudgetError):
        gk.refine(ball, 10, rng, default=rule)
