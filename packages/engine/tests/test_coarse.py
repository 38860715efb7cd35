"""Coarse scales, on shapes whose reductions can be worked out by hand."""

from dataclasses import dataclass

import numpy as np
import pytest

import voxolith_engine as vx
from voxolith_engine._coarse import _vote

HEART, BARK, LEAF, MOSS, SNOW = 1, 2, 3, 4, 5
ROLES = (
    vx.Role("heart", "Heartwood", (0.8, 0.7, 0.4), "wood"),
    vx.Role("bark", "Bark", (0.3, 0.2, 0.1), "wood"),
    vx.Role("leaf", "Leaf", (0.3, 0.6, 0.2), "leaf", loose=True),
    vx.Role("moss", "Moss", (0.2, 0.5, 0.2), "moss"),
    vx.Role("snow", "Snow", (1, 1, 1), "snow", loose=True),
)

every_scale = pytest.mark.parametrize("scale", vx.COARSE_SCALES)


def model_of(data, anchor=None):
    return vx.DenseModel(np.asarray(data, np.uint8), ROLES, anchor or (data.shape[0] / 2, 0, data.shape[2] / 2))


def joined(solid):
    """The slow, obvious flood from the lowest layer."""
    cells = set(map(tuple, np.argwhere(solid).tolist()))
    found = [cell for cell in cells if cell[1] == 0]
    cells -= set(found)
    for x, y, z in found:
        near = {(x + 1, y, z), (x - 1, y, z), (x, y + 1, z), (x, y - 1, z), (x, y, z + 1), (x, y, z - 1)} & cells
        cells -= near
        found += near
    return found


def grounded(solid):
    return len(joined(solid)) == np.count_nonzero(solid)


@pytest.fixture(scope="module")
def tree():
    """9 m tall: a trunk 0.6 m thick in a round crown, 6 m across, that is four fifths air."""
    x, y, z = np.indices((60, 90, 60)) + 0.5
    from_axis = np.hypot(x - 30, z - 30)
    crown = np.hypot(from_axis, y - 60) < 30
    data = np.where(crown & (np.random.default_rng(1).random(crown.shape) < 0.2), LEAF, 0)
    data[(from_axis < 3) & (y < 70)] = BARK
    data[(from_axis < 2.2) & (y < 68)] = HEART
    return model_of(data)


def test_a_block_that_fits_the_grid_is_exact():
    coarse = vx.coarsen(model_of(np.full((30, 20, 10), BARK)), 1)
    assert coarse.data.tolist() == np.full((3, 2, 1), BARK).tolist()
    assert (coarse.anchor, coarse.voxels_per_metre, coarse.roles) == ((1.5, 0, 0.5), 1, ROLES)


@every_scale
def test_a_dome_keeps_its_volume_and_shows_its_skin(scale):
    x, y, z = np.indices((90, 45, 90)) + 0.5
    radius = np.sqrt((x - 45) ** 2 + y**2 + (z - 45) ** 2)
    dome = model_of(np.select([radius < 44, radius < 45], [HEART, MOSS]))
    coarse = vx.coarsen(dome, scale)
    assert coarse.count() * (10 / scale) ** 3 == pytest.approx(dome.count(), rel=0.12)
    columns = coarse.data.transpose(0, 2, 1).reshape(-1, coarse.size[1])
    from_above = [column[column > 0][-1] for column in columns if column.any()]
    assert set(from_above) == {MOSS}
    assert coarse.data[coarse.size[0] // 2, 0, coarse.size[2] // 2] == HEART


@every_scale
def test_an_airy_crown_keeps_its_shape(tree, scale):
    coarse = vx.coarsen(tree, scale)
    assert coarse.data.any(axis=(0, 2)).sum() == 9 * scale
    seen_from_above = (coarse.data == LEAF).any(axis=1).sum() / scale**2
    assert seen_from_above == pytest.approx(np.pi * 3**2, rel=0.2)
    assert len(joined(coarse.data)) > 0.99 * coarse.count()  # some of its leaves float


@every_scale
def test_a_thin_trunk_stays_in_sight_and_in_one_piece(tree, scale):
    coarse = vx.coarsen(tree, scale)
    x, _, z = map(int, coarse.anchor)
    wood = np.isin(coarse.data, (HEART, BARK))
    assert wood[x, : 6 * scale, z].all()
    assert grounded(wood)
    assert wood[:, scale].sum() <= max(1, 0.4 * scale**2)
    assert coarse.data[:, scale].max() == BARK


@every_scale
def test_a_cap_on_a_hair_of_a_stem_stays_on_the_ground(scale):
    data = np.zeros((30, 50, 30))
    data[:, 40:], data[3, :40, 22] = MOSS, BARK
    coarse = vx.coarsen(model_of(data), scale).data
    assert (coarse[:, : 4 * scale] == BARK).sum(axis=(0, 2)).tolist() == [1] * 4 * scale
    assert grounded(coarse)


@every_scale
@pytest.mark.parametrize("role", [BARK, LEAF])
def test_one_voxel_is_never_lost(scale, role):
    assert vx.coarsen(model_of(np.full((1, 1, 1), role)), scale).data.tolist() == [[[role]]]


@every_scale
@pytest.mark.parametrize("seed", range(12))
def test_any_grounded_tangle_stays_so_and_invents_nothing(scale, seed):
    rng = np.random.default_rng(seed)
    size = rng.integers(1, 30, 3)
    data = rng.integers(1, 6, size) * (rng.random(size) < rng.uniform(0.3, 0.7))
    data[0, 0, 0] = LEAF
    rooted = np.zeros(size, bool)
    rooted[tuple(np.transpose(joined(data)))] = True
    data *= rooted
    native = model_of(data, tuple(rng.random(3) * size * (1, 0, 1)))
    coarse = vx.coarsen(native, scale)
    positions, values = native.voxels()
    cells = np.floor((positions + 0.5 - native.anchor) * scale / 10 + coarse.anchor).astype(int)
    held = set(zip(map(tuple, cells.tolist()), np.isin(values, (LEAF, SNOW)), strict=True))
    positions, values = coarse.voxels()
    assert coarse.count() > 0
    assert grounded(coarse.data)
    assert set(zip(map(tuple, positions.tolist()), np.isin(values, (LEAF, SNOW)), strict=True)) <= held


def test_only_a_coarser_scale_of_a_model_is_taken(tree):
    for scale in (10, 30, 0, True, "5"):
        with pytest.raises(vx.VoxolithError, match="scale is"):
            vx.coarsen(tree, scale)
    with pytest.raises(vx.VoxolithError, match="a model or an entity"):
        vx.coarsen(tree.data, 5)


def test_an_entity_comes_back_as_an_entity(tree):
    coarse = vx.coarsen(vx.Entity("lollipop", "tree", tree), 2)
    assert (coarse.id, coarse.model.digest()) == ("lollipop", vx.coarsen(tree, 2).digest())


def test_a_generator_gets_coarse_scales_without_declaring_them(tree):
    @dataclass(frozen=True)
    class Params:
        pass

    generator = vx.Generator(
        id="test/lollipop",
        name="Lollipop",
        version="1.0.0",
        description="A ball on a stick.",
        kind="tree",
        roles=ROLES,
        presets={"lollipop": Params()},
        build=lambda params, rng: vx.Design(tree),
    )
    entity = vx.typed_generate(generator)(Params(), vx.seeded_random(1), voxels_per_metre=2)
    assert entity.model.digest() == vx.coarsen(tree, 2).digest()
    assert vx.check_scale(generator, 3.0) == 3


def test_a_top_outvotes_an_underside():
    data = np.zeros((10, 10, 10))
    data[5, :5, 5], data[:, 5:7], data[1:-1, 7, 1:-1] = BARK, HEART, MOSS
    data[:, 6] = MOSS
    assert vx.coarsen(model_of(data), 1).data.tolist() == [[[MOSS]]]


def test_roots_leave_no_blocks_standing_about():
    data = np.zeros((50, 60, 50))
    data[20:30, :, 20:30] = BARK
    for step in range(6, 20):
        data[22 + step : 28 + step, :3, 22 + step : 28 + step] = BARK
    data[::4, 40:, ::4] = data[:, 40, ::4] = data[::4, 40] = BARK  # twigs, which bring the bar down
    assert np.argwhere(vx.coarsen(model_of(data), 1).data[:, 0]).tolist() == [[2, 2]]


def test_thin_snow_stays_on_a_branch_without_cutting_it():
    data = np.zeros((42, 24, 2))
    data[:2], data[:, 18:20], data[2:, 20] = BARK, BARK, SNOW
    coarse = vx.coarsen(model_of(data, (1, 0, 1)), 5).data
    assert coarse[1:, 9:, 0].tolist() == [[BARK, SNOW, 0]] * 20


def test_snow_keeps_its_share_of_a_crown():
    data = np.full((40, 20, 40), LEAF)
    data[:, -1] = 0
    data[:20, -1] = SNOW
    assert (vx.coarsen(model_of(data, (5, 0, 5)), 1).data[:, -1, 0]).tolist() == [SNOW, SNOW, LEAF, LEAF]


@pytest.mark.parametrize("scale", [5, 2])
def test_bare_twigs_do_not_clot(scale):
    rng, data = np.random.default_rng(2), np.zeros((101, 120, 101))
    data[49:52, :60, 49:52] = BARK
    for _ in range(60):
        steps = np.eye(3, dtype=int)[rng.choice(3, 48, p=rng.dirichlet([2, 2, 2]))] * rng.choice([-1, 1], 3)
        data[tuple(((50, 59, 50) + steps.cumsum(axis=0)).T)] = BARK
    coarse = vx.coarsen(model_of(data), scale).data
    native_area, area = (sum(grid.any(axis=axis).sum() for axis in range(3)) for grid in (data, coarse))
    assert area * (10 / scale) ** 2 == pytest.approx(native_area, rel=0.25)
    assert grounded(coarse)


@pytest.mark.parametrize(
    "ids", [("cap", "cap.dark", "cap.light", "spot"), ("color.c8261c", "color.8f1a14", "color.e04a36", "color.f4f0e6")]
)
def test_a_colour_in_three_tones_outvotes_a_lesser_one(ids):
    colors = "c8261c", "8f1a14", "e04a36", "f4f0e6"
    roles = [vx.Role(name, name, vx.rgb(color)) for name, color in zip(ids, colors, strict=True)]
    stripes = np.array([4, 1, 2, 2, 2, 3, 4, 4, 4, 1], np.uint8)
    data = np.broadcast_to(stripes[:, None, None], (10, 1, 10)).copy()
    assert vx.coarsen(vx.DenseModel(data, roles, (5, 0, 5)), 1).data.tolist() == [[[2]]]


@pytest.mark.parametrize("scale", [7, 5, 2.5])
def test_a_thin_wall_behind_a_thick_one_stays_whole(scale):
    data = np.zeros((40, 20, 40))
    data[:, :, :8] = data[:, :, 37] = BARK
    coarse = vx.coarsen(model_of(data), scale).data
    assert coarse[1:-1, :-1, coarse.shape[2] // 2 :].any(axis=2).all()


def test_a_crate_keeps_its_faces():
    coarse = vx.coarsen(model_of(np.full((8, 8, 8), BARK)), 5)
    assert (coarse.size, coarse.anchor) == ((4, 4, 4), (2, 0, 2))


def test_what_floats_is_kept():
    data = np.zeros((20, 40, 20))
    data[:, :4], data[6:14, 30:, 6:14] = BARK, MOSS
    assert vx.coarsen(model_of(data, (1, 0, 1)), 5).role_counts()["moss"] == 4 * 5 * 4


def test_rescaling_voxels_reduces_them_in_the_same_way(tree):
    assert vx.rescale(vx.Entity("lollipop", "tree", tree), 2.5).model.digest() == vx.coarsen(tree, 2.5).digest()


def test_voting_in_slabs_changes_nothing(tree, monkeypatch):
    whole = vx.coarsen(tree, 5).digest()
    monkeypatch.setattr(_vote, "_BALLOTS_PER_PASS", 1)
    assert vx.coarsen(tree, 5).digest() == whole
