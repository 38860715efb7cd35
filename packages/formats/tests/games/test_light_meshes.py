"""The `cutout` and `opaque` meshes show the faces that a slow, obvious search finds, in their colours."""

import tracemalloc
from dataclasses import replace

import numpy as np
import pytest

import voxolith_engine as vx
from voxolith_formats import check_save, save
from voxolith_formats._meshes import _atlas, _sheets

LIGHT = ["cutout", "opaque"]
VALIDATE = "require('gltf-validator').validateBytes(bytes).then(report => console.log(JSON.stringify(report.issues)))"


def speckled(shape, fill, seed=0):
    rng = np.random.default_rng(seed)
    return rng.integers(1, 5, shape) * (rng.random(shape) < fill)


@pytest.fixture
def check_faces(entity_of, open_air, glbs):
    def check(data, mesh):
        entity = entity_of(data, scale=1, sparse=True)
        (file,), air, padded = glbs(entity, mesh=mesh), open_air(data), np.pad(data, 1)
        colors = [None, *(tuple(round(255 * part) for part in role.color) for role in entity.model.roles)]
        expected, solid = {}, set()
        for step in [*np.eye(3, dtype=int), *-np.eye(3, dtype=int)]:
            is_open = np.roll(air, -step, (0, 1, 2)) & (padded > 0)
            centres = map(tuple, (2 * np.argwhere(is_open) - 1 + step).tolist())
            expected |= zip(centres, (colors[value] for value in padded[is_open]), strict=True)
            solid |= set(map(tuple, (2 * np.argwhere(data) + 1 + step).tolist()))
        drawn = file.faces()
        assert all(drawn.get(centre) == [color] for centre, color in expected.items())
        # An opaque mesh's rectangles may pass through the inside.
        assert set(drawn) <= (solid if mesh == "opaque" else set(expected))
        return file

    return check


@pytest.mark.parametrize("mesh", LIGHT)
@pytest.mark.parametrize("fill", [0.03, 0.4, 0.8, 1])
def test_foam_shows_its_open_faces_in_one_draw_call(check_faces, mesh, fill):
    assert len(check_faces(speckled((13, 18, 11), fill), mesh).primitives) == 1


@pytest.mark.parametrize("mesh", LIGHT)
def test_rooms_show_only_the_faces_that_air_reaches(check_faces, rooms, mesh):
    check_faces(rooms(2), mesh)


@pytest.mark.parametrize("mesh", LIGHT)
@pytest.mark.parametrize("axis", range(3))
def test_a_model_longer_than_a_sheet_loses_nothing(check_faces, mesh, axis):
    check_faces(np.moveaxis(speckled((515, 2, 2), 0.7), 0, axis), mesh)


@pytest.mark.parametrize("mesh", LIGHT)
def test_a_model_meshed_in_several_passes_loses_nothing(check_faces, monkeypatch, mesh):
    monkeypatch.setattr(_sheets, "BRICKS_PER_PASS", 3)
    check_faces(speckled((25, 9, 17), 0.1), mesh)


@pytest.mark.parametrize("mesh", LIGHT)
def test_a_full_texture_is_followed_by_another_with_a_warning(check_faces, monkeypatch, mesh):
    monkeypatch.setattr(_atlas, "MAX_PAGE_SIDE", 32)
    with pytest.warns(vx.VoxolithWarning, match=r"needs \d+ textures"):
        file = check_faces(speckled((12, 12, 12), 0.6), mesh)
    assert len(file.primitives) > 1
    assert max(max(primitive.picture.shape) for primitive in file.primitives) == 32


@pytest.mark.parametrize("mesh", LIGHT)
def test_a_speckled_box_is_six_quads_that_face_outward(entity_of, glbs, mesh):
    ((box,),) = (file.primitives for file in glbs(entity_of(speckled((9, 8, 7), 1), anchor=(4, 4, 4)), mesh=mesh))
    a, b, c = box.POSITION[box.triangles.T]
    assert len(a) == 12
    assert np.array_equal(np.sign(np.cross(b - a, c - a)), box.NORMAL[box.triangles[:, 0]])
    assert ((a * box.NORMAL[box.triangles[:, 0]]).sum(axis=1) > 0).all()


@pytest.mark.parametrize(("mesh", "alpha_mode"), [("cutout", "MASK"), ("opaque", None)])
def test_the_texture_is_nearest_filtered_and_seen_from_both_sides(arms, glbs, mesh, alpha_mode):
    (file,) = glbs(arms, mesh=mesh)
    assert [(sampler["magFilter"], sampler["minFilter"]) for sampler in file.json["samplers"]] == [(9728, 9728)]
    assert [(paint["doubleSided"], paint.get("alphaMode")) for paint in file.json["materials"]] == [(True, alpha_mode)]


@pytest.mark.parametrize("mesh", LIGHT)
def test_all_255_roles_keep_their_colours(check_faces, mesh):
    check_faces(np.arange(1, 256).reshape(15, 17, 1), mesh)


@pytest.mark.parametrize("mesh", LIGHT)
def test_a_face_deep_among_leaves_is_kept(garden, glbs, mesh):
    data = np.full((7, 7, 7), 2)
    data[3, 3:, 3] = data[3:6, 3, 3] = data[5, 3, 3:6] = 0  # a shaft, with two bends at its foot
    assert (11, 7, 12) in glbs(garden(data, scale=1), mesh=mesh)[0].faces()


@pytest.mark.parametrize("mesh", LIGHT)
def test_glass_is_a_surface_of_its_own_and_hides_nothing(entity_of, glbs, mesh):
    roles = [vx.Role("jam", "Jam", (1, 0, 0)), vx.Role("glass", "Glass", (0, 0, 1), material=vx.Material(opacity=0.5))]
    jar = entity_of(np.pad(np.ones((2, 2, 2)), 1, constant_values=2), roles=roles, scale=1)
    jam, glass = glbs(jar, mesh=mesh)[0].primitives
    assert (jam.POSITION.min(), jam.POSITION.max(), len(jam.triangles)) == (1, 3, 12)
    assert (glass.material["alphaMode"], len(glass.triangles)) == ("BLEND", 12)


@pytest.mark.parametrize("mesh", LIGHT)
def test_memory_follows_the_voxels_and_not_the_box(arms, far_apart, tmp_path, mesh):
    save(arms, tmp_path / "arms.glb", mesh=mesh, wind=True)  # loads the kernels
    tracemalloc.start()
    save(far_apart, tmp_path / "far.glb", mesh=mesh, wind=True)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 << 20


@pytest.mark.parametrize("mesh", LIGHT)
def test_a_file_depends_on_neither_threads_nor_the_order_of_bricks(lollipop, tmp_path, monkeypatch, mesh):
    model = lollipop.model.to_sparse()
    turned = vx.SparseModel(model.size, model.coords[::-1].copy(), model.bricks[::-1].copy(), model.roles, model.anchor)
    save(lollipop, tmp_path / "a.glb", mesh=mesh)
    monkeypatch.setenv("VOXOLITH_THREADS", "1")
    save(replace(lollipop, model=turned), tmp_path / "b.glb", mesh=mesh)
    assert (tmp_path / "a.glb").read_bytes() == (tmp_path / "b.glb").read_bytes()


@pytest.mark.parametrize(
    "options",
    [{"game": True}, {"mesh": "cutout"}, {"mesh": "opaque"}, {"mesh": "opaque", "wind": True}, {"wind": True}],
    ids=str,
)
def test_the_validator_has_nothing_to_say(lollipop, node, tmp_path, options):
    for path in save(lollipop, tmp_path / "tree.glb", **options):
        assert node(VALIDATE, path)["messages"] == []


def test_the_validator_has_nothing_to_say_of_parts(mill, node, tmp_path):
    for path in save(mill(), tmp_path / "mill.glb", game=True, lods=1):
        assert node(VALIDATE, path)["messages"] == []


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("a.glb", {"mesh": "cutot"}, "Did you mean 'cutout'"),
        ("a.glb", {"mesh": "opaque", "vertex_colors": True}, "vertex_colors is for the roles mesh"),
        ("a.glb", {"game": True, "merge_faces": False}, "merge_faces is for the roles mesh"),
        ("a.glb", {"wind": "no"}, "True or False"),
        *(("a.glb", {"lods": lods}, "from 1 to 8") for lods in (0, 9, 2.5, True, "3")),
        ("a.obj", {"wind": True}, "wind is for .glb, .tscn"),
        ("a.vox", {"game": True}, "game is for .glb, .tscn"),
    ],
)
def test_options_that_cannot_work_are_refused(tmp_path, name, options, cause):
    with pytest.raises(vx.VoxolithError, match=cause):
        check_save(tmp_path / name, **options)
