"""The weight and the phase in `TEXCOORD_1`, and what bending by them does to a mesh."""

from dataclasses import replace

import numpy as np
import pytest

import voxolith_engine as vx
from voxolith_formats import save, wind_shader

MESHES = ["roles", "opaque", "cutout"]
WOOD, LEAF, STONE = 1, 2, 3


def push(wind, sway, turns):
    """The shaders' formula, for a wind along x."""
    weight, phase = wind.T
    turn = 2 * np.pi * (turns - phase)
    return sway * weight[:, None] * np.column_stack([0.4 + 0.6 * np.sin(turn), 0.25 * np.cos(turn)])


@pytest.mark.parametrize("mesh", MESHES)
def test_the_weight_is_zero_at_the_ground_and_grows_toward_the_tips(lollipop, glbs, mesh):
    (file,) = glbs(lollipop, mesh=mesh, wind=True)
    (x, y, z), weight = file.all("POSITION").T, file.all("TEXCOORD_1")[:, 0]
    assert (set(weight[y == 0]), set(weight[y == 4])) == ({0}, {1})
    on_trunk = np.isclose(np.abs(x), 0.2) & np.isclose(np.abs(z), 0.2)
    assert (np.diff(weight[on_trunk][np.argsort(y[on_trunk])]) >= 0).all()
    low_in_crown, out = np.isclose(y, 2), np.hypot(x, z)
    assert weight[low_in_crown & (out > 1.2)].min() > weight[low_in_crown & (out < 0.6)].max()
    assert file.json["nodes"][0]["extras"]["sway"] == pytest.approx(0.02 * 4)


@pytest.mark.parametrize("mesh", MESHES)
def test_stone_stands_still_under_a_plant(garden, glbs, mesh):
    data = np.zeros((9, 30, 9), np.uint8)
    data[:, :7], data[0, 7:, 0] = STONE, WOOD
    (file,) = glbs(garden(data), mesh=mesh, wind=True)
    for primitive in file.primitives:
        heights, weights = primitive.POSITION[:, 1], primitive.TEXCOORD_1[:, 0]
        # A quad that has any of the stone in it must be still at all its corners.
        assert not weights.reshape(-1, 4)[heights.reshape(-1, 4).min(axis=1) < 0.69].any()
    assert file.all("TEXCOORD_1")[:, 0].max() == 1


def test_a_stone_has_no_weight_anywhere(garden, glbs):
    (file,) = glbs(garden(np.full((5, 20, 5), STONE)), mesh="cutout", wind=True)
    assert (file.all("TEXCOORD_1")[:, 0].max(), file.json["extras"]["sway"]) == (0, 0)


@pytest.mark.parametrize("mesh", MESHES)
@pytest.mark.parametrize(
    ("value", "shape"), [(WOOD, (6, 300, 6)), (WOOD, (150, 150, 150)), (LEAF, (200, 30, 40)), (LEAF, (60, 60, 60))]
)
def test_bent_quads_part_by_less_than_a_tenth_of_a_voxel(garden, glbs, mesh, value, shape):
    """Chips along the edges of a block put the corners of small quads on the edges of long ones."""
    data = np.full(shape, value)
    data[0, ::7, 0] = data[::7, -1, 0] = data[-1, shape[1] // 2, ::7] = data[::7, shape[1] // 2, -1] = 0
    (file,) = glbs(garden(data, anchor=(shape[0] / 2, 0, shape[2] / 2), scale=1), mesh=mesh, wind=True)
    points, wind = file.all("POSITION"), file.all("TEXCOORD_1")
    pushes = np.hstack([push(wind, file.json["extras"]["sway"], turns) for turns in np.arange(8) / 8])
    gaps = []
    for start in range(len(points)):
        end = start // 4 * 4 + (start + 1) % 4
        low, high = np.sort(points[[start, end]], axis=0)
        on_edge = ((low <= points) & (points <= high)).all(axis=1)
        shares = np.abs(points[on_edge] - points[start]).sum(axis=1, keepdims=True) / (high - low).sum()
        gaps.append(np.abs(pushes[on_edge] - (1 - shares) * pushes[start] - shares * pushes[end]).max())
    assert 0 < max(gaps) < 0.1


def test_copies_of_a_part_sway_by_where_they_stand(mill, glbs):
    (file,) = glbs(mill(), wind=True)
    assert [primitive.TEXCOORD_1[:, 0].max() > 0.9 for primitive in file.primitives] == [False, True, False]


def test_a_scene_sways_by_itself_only_if_it_is_a_plant(lollipop, arms, tmp_path):
    def sways(entity, **options):
        return "ShaderMaterial" in save(entity, tmp_path / "a.tscn", **options)[0].read_text()

    assert (sways(lollipop), sways(lollipop, wind=False), sways(arms), sways(arms, wind=True)) == (1, 0, 0, 1)


def test_game_gives_wind_only_to_a_plant(lollipop, mill, garden, glbs, tmp_path):
    hut = replace(garden(np.full((5, 5, 5), WOOD)), kind="building", code="a-code")
    for entity, sways in [(lollipop, True), (mill(), False), (hut, False), (garden(np.full((5, 5, 5), STONE)), False)]:
        assert {hasattr(part, "TEXCOORD_1") for part in glbs(entity, game=True)[0].primitives} == {sways}
        assert ("ShaderMaterial" in save(entity, tmp_path / "a.tscn", game=True)[0].read_text()) == sways


def test_most_leaves_outlast_the_mipmaps_that_an_importer_makes(garden, glbs):
    data = LEAF * (np.random.default_rng(1).random((48, 48, 48)) < 0.08)
    (primitive,) = glbs(garden(data), mesh="cutout")[0].primitives
    alpha = primitive.picture[..., 3] / 255
    for side in (2, 4, 8):
        mipmap = alpha.reshape(len(alpha) // side, side, -1, side).mean(axis=(1, 3))
        assert mipmap[mipmap >= primitive.material["alphaCutoff"]].sum() > 0.75 * mipmap.sum()


def test_there_is_a_shader_for_each_of_two_engines():
    assert "shader_type spatial;" in wind_shader("Godot")
    assert "export function addWind" in wind_shader("three.js")
    with pytest.raises(vx.VoxolithError, match=r"three\.js"):
        wind_shader("threejs")
