"""What trimesh finds in our .obj files."""

from dataclasses import replace

import numpy as np
import pytest
import trimesh

import voxolith_engine as vx
from voxolith_formats import save


def colors_of(mesh):
    """Give the texel at the first corner of each triangle."""
    picture = np.asarray(mesh.visual.material.image.convert("RGB"))
    return picture[0, (mesh.visual.uv[mesh.faces[:, 0], 0] * picture.shape[1]).astype(int)]


@pytest.mark.parametrize("name", ["arms.obj", "two words.OBJ", "Größe.obj"])
def test_arms_keep_their_handedness_and_colours(arms, tmp_path, name):
    mesh = trimesh.load(save(arms, tmp_path / name)[0], process=False)
    reaches = [mesh.triangles[(colors_of(mesh) == color).all(axis=1)].max(axis=(0, 1)) for color in 255 * np.eye(3)]
    assert np.array(reaches) == pytest.approx(0.1 + np.diag([0.3, 0.5, 0.9]))


def test_every_role_has_its_own_texel(entity_of, tmp_path):
    mesh = trimesh.load(save(entity_of([[range(1, 256)]], scale=1), tmp_path / "a.obj")[0], process=False)
    values = (mesh.triangles_center[:, 2] - mesh.face_normals[:, 2] / 2).astype(int) + 1
    assert np.array_equal(colors_of(mesh), np.column_stack([values, 255 - values, 7 * values % 256]))


@pytest.mark.parametrize("merge", [True, False])
def test_the_mesh_is_closed_and_faces_outward(entity_of, rooms, open_air, tmp_path, merge):
    data = rooms(1)[:20, :20, :20]
    mesh = trimesh.load(save(entity_of(data, scale=2), tmp_path / "a.obj", merge_faces=merge)[0], process=False)
    assert mesh.volume == pytest.approx(np.count_nonzero(~open_air(data)) / 8)


def test_parts_are_written_out_in_their_places_even_if_mirrored(mill, tmp_path):
    (path, *_) = save(mill(), tmp_path / "a.obj")
    mesh = trimesh.load(path, process=False)
    assert (mesh.volume, mesh.bounds.tolist()) == (pytest.approx(10 / 1000), [[0] * 3, [0.4] * 3])
    assert mesh.vertex_normals[mesh.faces[:, 0]] == pytest.approx(trimesh.triangles.normals(mesh.triangles)[0])


def test_levels_and_the_collider_lie_where_the_model_does(garden, tmp_path):
    paths = save(garden(np.full((8, 4, 12), 3), anchor=(4, 0, 4)), tmp_path / "a.obj", lods=2, collider=True)
    boxes = [trimesh.load(path).bounds.tolist() for path in paths if path.suffix == ".obj"]
    assert boxes == [[[-0.4, 0, -0.4], [0.4, 0.4, 0.8]]] * 3


def test_a_name_cannot_start_a_line_of_its_own(arms, tmp_path):
    (path, *_) = save(replace(arms, id="a\nv 9 9 9"), tmp_path / "a.obj")
    assert "\no a_v_9_9_9\n" in path.read_text()
    with pytest.raises(vx.VoxolithError, match="could not quote"):
        save(arms, tmp_path / "a\nv 9 9 9.obj")
