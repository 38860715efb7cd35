from itertools import product

import numpy as np
import pytest

import voxolith_engine as vx
from voxolith_gen_mushroom import MUSHROOM, PRESETS

SHAPE = [spec for spec in MUSHROOM.params if spec.group == "Shape" and spec.path != "shape.young"]


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("path", [spec.path for spec in MUSHROOM.params if spec.kind != "enum"])
def test_each_knob_acts_over_its_whole_range(distinct_results, preset, path):
    assert distinct_results(preset, path) == 5


@pytest.mark.parametrize("preset", PRESETS)
def test_stats_are_true(grid, preset):
    mushroom = grid(preset)
    assert mushroom.stats == {
        "voxels": mushroom.solid.sum(),
        "gills": mushroom.count("gill"),
        "spots": mushroom.count("spot"),
    }


@pytest.mark.parametrize("preset", PRESETS)
def test_stem_gills_cap_and_spots_show_at_every_corner_of_the_shape(grid, preset):
    for seed, corner in enumerate(product(*((spec.min, spec.max) for spec in SHAPE))):
        values = dict(zip((spec.path for spec in SHAPE), corner, strict=True)) | {"look.spots": 0.6}
        mushroom = grid(preset, seed, values)
        for part in ("stem", "gill", "cap", "spot"):
            assert (mushroom.of(part) & mushroom.surface)[:, 1:].any(), (part, seed, values)
        assert not mushroom.of("gill", "cap")[:, 0].any(), (seed, values)
        assert mushroom.height > values["shape.height"], (seed, values)


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize("share", [0, 0.1, 0.3, 0.6])
def test_spots_cover_their_share_of_the_cap(grid, seed, share):
    mushroom = grid("fly agaric", seed, {"look.spots": share})
    assert mushroom.share(mushroom.of("spot"), mushroom.of("spot", "cap")) == pytest.approx(share, abs=0.01)


def test_look_never_changes_which_voxels_exist(grid):
    look = {"species": "penny bun", "look.spots": 0.6, "look.mottle": 1}
    assert np.array_equal(grid("fly agaric").solid, grid("fly agaric", values=look).solid)


def test_fine_gills_are_separate_plates():
    model = vx.generate(
        "fly agaric", seed=1, values={"shape.roughness": 0, "shape.young": 0}, height="design", voxels_per_metre=100
    ).model
    data = model.to_dense()
    seen_from_below = np.take_along_axis(data, (data != 0).argmax(axis=1)[:, None], axis=1)[:, 0]
    turn = np.linspace(0, 2 * np.pi, 2000)
    x, z = (np.array([np.cos(turn), np.sin(turn)]) * 65 + np.array(seen_from_below.shape)[:, None] / 2).astype(int)
    is_plate = seen_from_below[x, z] == 1 + [role.id for role in model.roles].index("gill")
    assert np.count_nonzero(np.diff(is_plate) & is_plate[1:]) >= 50


@pytest.mark.parametrize("young", [0, 2, 6])
def test_each_young_one_has_a_foot_of_its_own(grid, tmp_path, young):
    (tmp_path / "counted.toml").write_text('extends = "fly agaric"\nform = { more = [0, 0] }')
    group = grid(tmp_path / "counted.toml", values={"shape.young": young})
    assert len(group.pieces(group.of("stem")[:, 2:3])) == young + 1


@pytest.mark.parametrize("preset", PRESETS)
def test_groups_differ_in_number_and_no_two_caps_touch(grid, preset):
    groups = [grid(preset, seed) for seed in range(1, 9)]
    feet = [len(group.pieces(group.of("stem")[:, :1])) for group in groups]
    assert len(set(feet)) > 1
    for group, count in zip(groups, feet, strict=True):  # what is buried in the moss has the stem's role
        pieces = group.pieces(group.solid & ~group.of("moss"))
        assert sum(any(group.surface[place] for place in piece) for piece in pieces) == count


def test_moss_lies_low_round_the_foot_and_leaves_the_mushroom_as_it_was(grid, tmp_path):
    def places(moss):
        (tmp_path / f"{moss}.toml").write_text(f'extends = "penny bun"\nform = {{ moss = {moss} }}')
        group = grid(tmp_path / f"{moss}.toml")
        return group.placed(group.solid)

    bare, mossy = places(0), places(6)
    assert bare < mossy
    assert max(y for _, y, _ in mossy - bare) < 4


def test_a_chanterelles_gills_run_down_its_stem(grid):
    one = grid("chanterelle", values={"shape.young": 0})
    assert np.argwhere(one.of("gill"))[:, 1].min() < 0.4 * one.height
    assert 0.2 < one.share(one.of("gill.dark"), one.of("gill")) < 0.8


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_fly_agaric_has_forty_small_warts_and_a_torn_skirt(grid, seed):
    values = {"shape.young": 0}
    model = vx.generate("fly agaric", seed=seed, values=values, height="design", voxels_per_metre=50).model
    data = model.to_dense()
    from_above = np.take_along_axis(data[:, ::-1], (data[:, ::-1] != 0).argmax(axis=1)[:, None], axis=1)
    is_wart = from_above == 1 + [role.id for role in model.roles].index("spot")
    warts = [len(piece) for piece in grid("fly agaric").pieces(is_wart) if len(piece) > 3]
    assert len(warts) >= 40
    assert np.median(warts) < 0.01 * data.any(axis=1).sum()

    # Seen from below, the hem is all that lies between the foot and the gills.
    lowest = np.where(data[:, 25:].any(axis=1), (data[:, 25:] != 0).argmax(axis=1) + 25, 0)
    hem = lowest[(lowest > 30) & (lowest < 55)]
    assert np.ptp(np.percentile(hem, [5, 95])) >= 5


@pytest.mark.parametrize("preset", ["fly agaric", "penny bun"])
@pytest.mark.parametrize("scale", [2.5, 3.2, 5])
def test_a_coarse_mushroom_is_a_level_cap_on_a_centred_stem(grid, preset, scale):
    for seed in (1, 2, 3):
        values = {"shape.young": 0}
        solid = (
            vx.generate(preset, seed=seed, values=values, height="design", voxels_per_metre=scale).model.to_dense() != 0
        )
        assert np.array_equal(solid, solid[::-1, :, ::-1])
        assert solid[:, 0].sum() < solid.sum(axis=(0, 2)).max()
        assert solid.shape[1] == pytest.approx(grid(preset, seed, values).height * scale / 10, abs=1)
