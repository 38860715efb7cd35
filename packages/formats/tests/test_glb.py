"""What trimesh and Khronos's validator find in our .glb files."""

import json
import struct
import tracemalloc

import numpy as np
import pytest
import trimesh

import voxolith_engine as vx
from voxolith_formats import _weight, save
from voxolith_formats._gltf import _glb

VALIDATE = "require('gltf-validator').validateBytes(bytes).then(report => console.log(JSON.stringify(report.issues)))"


@pytest.fixture
def written(tmp_path):
    def write(entity, **options):
        save(entity, tmp_path / "model.glb", **options)
        return tmp_path / "model.glb"

    return write


def document(path):
    data = path.read_bytes()
    return json.loads(data[20 : 20 + struct.unpack_from("<I", data, 12)[0]])


def by_material(path):
    return {mesh.visual.material.name: mesh for mesh in trimesh.load(path, process=False).geometry.values()}


def whole(path):
    meshes = by_material(path).values()
    return trimesh.util.concatenate([trimesh.Trimesh(mesh.vertices, mesh.faces, process=False) for mesh in meshes])


def to_srgb(linear):
    linear = np.asarray(linear, float)
    return np.rint(255 * np.where(linear <= 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)).tolist()


def test_arms_keep_their_handedness(arms, written):
    meshes = by_material(written(arms))
    white, *ends = (meshes[name].bounds.mean(axis=0) for name in ("white", "red", "green", "blue"))
    assert np.array(ends) - white == pytest.approx(np.diag([0.2, 0.3, 0.5]), abs=1e-6)


def test_units_are_metres_from_the_anchor(entity_of, written):
    path = written(entity_of(np.ones((100, 50, 20)), anchor=(25, 5, 10), scale=50))
    assert whole(path).bounds == pytest.approx(np.array([[-0.5, -0.1, -0.2], [1.5, 0.9, 0.2]]))


def test_faces_merge_across_bricks_unless_asked_not_to(entity_of, written):
    block = entity_of(np.pad(np.ones((20, 9, 17)), 3), sparse=True)
    assert len(whole(written(block)).faces) == 12
    unmerged = whole(written(block, merge_faces=False))
    assert len(unmerged.faces) == 4 * (20 * 9 + 9 * 17 + 17 * 20)
    assert unmerged.process().is_watertight


def test_a_face_longer_than_a_span_can_count_is_split(entity_of, written):
    mesh = whole(written(entity_of(np.ones((70_000, 1, 1)), scale=1)))
    assert (len(mesh.faces), mesh.volume) == (2 * (2 + 4 * 2), pytest.approx(70_000))


@pytest.mark.parametrize("merge", [True, False])
@pytest.mark.parametrize("seed", range(12))
def test_the_mesh_is_the_outer_skin_and_nothing_else(entity_of, rooms, open_air, written, seed, merge):
    data = rooms(seed)
    air = open_air(data)
    path = written(entity_of(data, scale=1, sparse=True), merge_faces=merge)
    assert whole(path).volume == pytest.approx(np.count_nonzero(~air))
    sides = sum(np.roll(air, way, axis) for axis in range(3) for way in (1, -1))[1:-1, 1:-1, 1:-1]
    areas = {name: mesh.area for name, mesh in by_material(path).items()}
    assert areas == pytest.approx({f"r{v}": sides[data == v].sum() for v in range(1, 5) if sides[data == v].any()})


@pytest.mark.parametrize("fill", [0.3, 0.6, 0.8])
def test_the_volume_of_foam_is_that_of_its_voxels_and_cavities(entity_of, open_air, written, fill):
    data = np.random.default_rng(5).random((19, 21, 18)) < fill
    assert whole(written(entity_of(data, scale=1))).volume == pytest.approx(np.count_nonzero(~open_air(data)))


def test_normals_agree_with_the_winding(arms, written):
    for mesh in by_material(written(arms)).values():
        assert mesh.vertex_normals[mesh.faces[:, 0]] == pytest.approx(trimesh.triangles.normals(mesh.triangles)[0])


def test_every_srgb_level_survives(entity_of, written):
    levels = [[level, level + 1, 255 - level] for level in range(255)]
    roles = [vx.Role(f"r{n}", "Role", tuple(part / 255 for part in color)) for n, color in enumerate(levels)]
    entity = entity_of([[range(1, 256)]], roles=roles)
    surfaces = [material["pbrMetallicRoughness"] for material in document(written(entity))["materials"]]
    assert to_srgb([surface["baseColorFactor"][:3] for surface in surfaces]) == levels
    assert surfaces[128]["baseColorFactor"][0] == pytest.approx(0.2159, abs=1e-4)
    assert {surface["metallicFactor"] for surface in surfaces} == {0}

    (mesh,) = by_material(written(entity, vertex_colors=True)).values()
    voxel_of_face = (mesh.triangles_center[:, 2] * 10 - mesh.face_normals[:, 2] / 2).astype(int)
    assert to_srgb(mesh.visual.vertex_attributes["color"][mesh.faces[:, 0]]) == [levels[z] for z in voxel_of_face]


def test_the_share_code_is_in_the_extras(arms, written):
    found = document(written(arms))
    assert found["extras"]["code"] == found["nodes"][0]["extras"]["code"] == arms.code


@pytest.mark.parametrize("options", [{}, {"vertex_colors": True}, {"merge_faces": False}])
def test_the_validator_has_nothing_to_say(entity_of, rooms, node, written, options):
    assert node(VALIDATE, written(entity_of(rooms(1), anchor=(7.3, 1, 20.1)), **options))["messages"] == []


@pytest.mark.parametrize("options", [{}, {"mesh": "cutout", "wind": True}])
def test_glass_and_lamps_declare_their_extensions(entity_of, node, written, options):
    materials = [vx.Material(opacity=0.3, ior=1.7), vx.Material(emission=3), None]
    roles = [vx.Role(f"r{place}", "", (1, 1, 0), material=material) for place, material in enumerate(materials)]
    path = written(entity_of([[[1, 2, 3]]], roles=roles), **options)
    assert document(path)["extensionsUsed"] == ["KHR_materials_emissive_strength", "KHR_materials_ior"]
    assert node(VALIDATE, path)["messages"] == []


@pytest.mark.parametrize(("length", "index_type"), [(4095, 5123), (4096, 5125)])
def test_meshes_either_side_of_65536_vertices_validate(entity_of, node, written, length, index_type):
    path = written(entity_of(np.ones((length, 1, 1))), merge_faces=False)
    positions, _, indices = document(path)["accessors"]
    assert (positions["count"], indices["componentType"]) == (16 * length + 8, index_type)
    assert node(VALIDATE, path)["messages"] == []


def test_a_mesh_of_exactly_65536_vertices_validates(entity_of, node, written):
    path = written(entity_of(np.ones((2, 4, 1364))), merge_faces=False)
    assert document(path)["accessors"][0]["count"] == 65_536
    assert node(VALIDATE, path)["messages"] == []


def test_a_mesh_written_in_several_passes_is_whole(entity_of, node, written):
    data = np.indices((24, 24, 24)).sum(axis=0) % 2 * (np.arange(24) % 2)
    path = written(entity_of(np.tile(data, (10, 1, 1)), scale=1))
    assert whole(path).volume == pytest.approx(10 * data.sum())
    assert node(VALIDATE, path)["messages"] == []


def test_memory_follows_the_voxels_and_not_the_box(arms, far_apart, written):
    written(arms)  # loads the kernels
    tracemalloc.start()
    path = written(far_apart)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1 << 20
    assert whole(path).bounds.tolist() == [[0] * 3, [10_000] * 3]


@pytest.mark.parametrize("merge", [True, False])
def test_a_mesh_too_large_for_the_format_is_refused(arms, tmp_path, monkeypatch, merge):
    monkeypatch.setattr(_glb, "_MAX_BINARY_BYTES", 1000)
    with pytest.raises(vx.VoxolithError, match=f"has {18 if merge else 74} faces.*coarser scale"):
        save(arms, tmp_path / "big.glb", merge_faces=merge)
    assert not list(tmp_path.iterdir())


def test_a_heavy_file_is_warned_of_before_any_of_it_is_written(arms, tmp_path, monkeypatch):
    monkeypatch.setattr(_weight, "_HEAVY_BYTES", 1000)
    stages = []
    with (
        vx.watch_progress(lambda progress: stages.append(progress.stage)),
        pytest.raises(vx.VoxolithWarning, match="GB"),
    ):
        save(arms, tmp_path / "heavy.glb")
    assert "writing" not in stages
