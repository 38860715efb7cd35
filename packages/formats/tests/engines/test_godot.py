"""What arrives in Godot 4 by default. One project holds every file, since Godot takes seconds to start."""

from dataclasses import replace

import numpy as np
import pytest
import trimesh

import voxolith_engine as vx
from tools.engines.godot import Job, Shot, find_godot, run_godot
from voxolith_formats import save

CHARTS = {
    "cutout.tscn": {"lods": 1},
    "opaque.tscn": {"lods": 1, "mesh": "opaque"},
    "swaying.tscn": {"lods": 1, "wind": True},
    "cutout.glb": {"mesh": "cutout", "wind": True},
    "opaque.glb": {"mesh": "opaque"},
    "roles.glb": {},
    "palette.obj": {},
}
COMMANDS = ["mill_wheel", "cart-vehicle", "wall-colonly", "a$rigid", "b-noimp", "c_navmesh2", "d-occonly", "e.wheel"]
JAM_AND_GLASS = [
    vx.Role("jam", "Jam", (1, 0, 0)),
    vx.Role("glass", "Glass", (0, 0, 1), material=vx.Material(opacity=0.5)),
]
AWKWARD = 'a "b"\n[node name="c" type="Timer" parent="."]\\'


def shot_of_oak(distance, **settings):
    return Shot((0, 10, distance), (0, 10, 0), lit=False, **settings)


def row_of_parts(entity_of, names):
    """Make a part of one voxel for each name, along x, with a gap after each."""
    whole, voxel = entity_of((np.arange(2 * len(names)) % 2 == 0).reshape(-1, 1, 1)), entity_of([[[1]]]).model
    parts = tuple(vx.Part(name, voxel, position=(2 * place, 0, 0)) for place, name in enumerate(names))
    return replace(whole, assembly=vx.Assembly(parts, (), (0, 0, 0), whole.model.digest()))


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return tmp_path_factory.mktemp("godot")


@pytest.fixture(scope="module")
def boulder():
    return vx.generate("boulder", seed=1, height=2)


def summits_of(model):
    """Give points all over a model's top, in metres."""
    solid = model.to_dense() != 0
    columns = [(x, z) for x, z in np.argwhere(solid.any(axis=1)) if x % 5 == z % 5 == 0]
    points = [(x + 0.5, np.flatnonzero(solid[x, :, z]).max() + 1, z + 0.5) for x, z in columns]
    return ((np.array(points) - model.anchor) / model.voxels_per_metre).tolist()


@pytest.fixture(scope="module")
def arrived(engine_needed, project, oak, oak_rays, boulder, chart, arms, entity_of):
    with engine_needed():
        find_godot()
    jobs = {}

    def add(name, entity, shots=(), rays=(), **options):
        save(entity, project / name, **options)
        jobs[name] = Job(shots, rays)

    add("oak.tscn", oak, [shot_of_oak(36), shot_of_oak(36, frames=6), shot_of_oak(70), shot_of_oak(150)], oak_rays)
    add("oak.glb", oak, [shot_of_oak(36), shot_of_oak(150)], game=True, lods=1)
    jobs["oak_collider.glb"] = Job(rays=oak_rays)
    falls = [((x, 9, z), (x, -1, z)) for x, _, z in summits_of(boulder.model)]
    add("boulder.tscn", boulder, [Shot((3, 2, 4), (0, 1, 0), frames=6)] * 2, falls, game=True)
    for name, options in CHARTS.items():
        add(name, chart.entity, [Shot(chart.eye, chart.target, lit=False)], **options)
    sides = [Shot((x, 0.3 + x, 0.5 + x), (0.2, 0.3, 0.5)) for x in (-1.2, 1.3)]
    add("arms.tscn", arms, sides, lods=1, occlusion=False)
    add("arms.glb", arms, sides)
    jar = entity_of(np.pad(np.ones((3, 3, 3)), 1, constant_values=2), roles=JAM_AND_GLASS, anchor=(2.5, 2.5, 2.5))
    for name, wind in (("jar.tscn", False), ("swaying_jar.tscn", True)):
        add(name, jar, [Shot((0, 0, 2), (0, 0, 0), lit=False)], wind=wind, occlusion=False)
    add("mill_wheel.glb", replace(arms, id="mill_wheel"))
    add("parts.glb", row_of_parts(entity_of, COMMANDS))
    add("parts.tscn", replace(row_of_parts(entity_of, [AWKWARD, "twin", "twin", ""]), id=AWKWARD), lods=1)
    views = [Shot((1.2, 1.7, 2.2), (0, 1.3, 0), lit=False, sky="#ff00ff"), shot_of_oak(36, sky="#ff00ff")]
    for name in ("still.tscn", "still.glb", "resaved.tscn"):
        add(name, oak, views, game=True, wind=False, lods=1, collider=False)
    jobs["resaved.tscn"] = Job(views, is_resaved=True)
    add("windy.glb", oak, views, game=True, lods=1, collider=False)
    return run_godot(project, jobs)


def meshes_of(arrival):
    return [node for node in arrival.nodes if node["class"] == "MeshInstance3D"]


def test_a_scene_has_three_levels_whose_distances_meet(arrived, oak):
    levels, first = meshes_of(arrived["oak.tscn"]), 470 / oak.model.voxels_per_metre
    assert [level["name"] for level in levels] == ["Level0", "Level1", "Level2"]
    assert np.array([level["range"] for level in levels]) / first == pytest.approx(np.array([[0, 1], [1, 2], [2, 0]]))


def test_one_level_is_drawn_at_each_distance_in_one_call(arrived):
    near, _, middle, far = arrived["oak.tscn"].drawn
    levels = meshes_of(arrived["oak.tscn"])
    assert [near, middle, far] == [{"calls": 1, "triangles": level["triangles"]} for level in levels]


def test_the_oak_has_all_its_triangles_near_and_far(arrived, project):
    triangles = len(trimesh.load(project / "oak.glb", force="mesh", process=False).faces)
    assert arrived["oak.glb"].drawn == [{"calls": 1, "triangles": triangles}] * 2
    assert meshes_of(arrived["oak.tscn"])[0]["triangles"] == triangles


@pytest.mark.parametrize("name", ["still.glb", "windy.glb"])
def test_the_importer_opens_no_cracks(arrived, name):
    for imported, exact in zip(arrived[name].pictures, arrived["still.tscn"].pictures, strict=True):
        differs = np.abs(np.asarray(imported, int) - np.asarray(exact)).max(axis=2) > 8
        assert differs.mean() < 0.0005  # with its compression, about twenty times as many do


def test_a_scene_keeps_its_textures_when_it_is_saved_again(arrived, project):
    assert len((project / "resaved.tscn").read_bytes()) != len((project / "still.tscn").read_bytes())
    assert all(map(np.array_equal, arrived["resaved.tscn"].pictures, arrived["still.tscn"].pictures))


def test_no_lightmap_is_baked_on_a_scenes_wind_or_kept_from_a_stone(arrived):
    assert [mesh["is_baked"] for mesh in meshes_of(arrived["oak.tscn"])] == [False] * 3
    for mesh in meshes_of(arrived["boulder.tscn"]):
        assert (mesh["is_baked"], mesh["surfaces"][0]["weights"]) == (True, None)


def test_sizes_are_in_metres(arrived, oak, boulder, chart, box_of):
    entities = {"oak.tscn": oak, "oak.glb": oak, "boulder.tscn": boulder} | dict.fromkeys(CHARTS, chart.entity)
    for name, entity in entities.items():
        assert np.array(meshes_of(arrived[name])[0]["box"]) == pytest.approx(box_of(entity), abs=2e-3), name


@pytest.mark.parametrize("name", ["oak.tscn", "oak_collider.glb"])
def test_one_ray_hits_the_trunk_and_one_passes_under_the_crown(arrived, name):
    trunk, under = arrived[name].hits
    assert -1.5 < trunk[0] < -0.2
    assert under is None
    assert {node["shape"] for node in arrived[name].nodes if "shape" in node} == {"ConvexPolygonShape3D"}


def test_a_collider_is_not_drawn(arrived):
    assert meshes_of(arrived["oak_collider.glb"]) == []


def test_a_player_stands_on_the_boulder(arrived, boulder):
    pairs = zip(arrived["boulder.tscn"].hits, summits_of(boulder.model), strict=True)
    gaps = np.array([abs(hit[1] - summit[1]) if hit else np.inf for hit, summit in pairs])
    assert len(gaps) > 50
    assert np.median(gaps) < 0.1
    assert (gaps < 0.2).mean() > 0.8  # convex pieces bridge the clefts


@pytest.mark.parametrize("name", CHARTS)
def test_every_colour_arrives(arrived, chart, name):
    # The Compatibility renderer's sRGB curve is rough near black, even for plain materials: it shows 7 as 0.
    (picture,), (plain,) = arrived[name].pictures, arrived["roles.glb"].pictures
    assert chart.error_in(picture, darkest=40) <= 2
    assert np.abs(chart.colors_in(picture) - chart.colors_in(plain)).max() <= 1


def test_a_scene_is_lit_as_godots_own_import_of_the_glb_is(arrived):
    for ours, theirs in zip(arrived["arms.tscn"].pictures, arrived["arms.glb"].pictures, strict=True):
        differs = np.abs(np.asarray(ours, int) - np.asarray(theirs)).max(axis=2) > 8
        assert differs.sum() < 0.02 * np.asarray(theirs).any(axis=2).sum()


@pytest.mark.parametrize("name", ["jar.tscn", "swaying_jar.tscn"])
def test_jam_is_seen_through_glass(arrived, name):
    red, green, blue = arrived[name].pictures[0].getpixel((200, 200))
    assert (100 < red < 200, green, 100 < blue < 200) == (True, 0, True)


def test_wind_moves_the_crown_and_neither_the_foot_nor_a_stone(arrived):
    before, after = (np.asarray(picture) for picture in arrived["oak.tscn"].pictures[:2])
    covered, moved = before.any(axis=2), (before != after).any(axis=2)
    rows = np.flatnonzero(covered.any(axis=1))
    crown, foot = rows[: len(rows) // 2], rows[-6:]
    assert moved[crown].sum() > 0.2 * covered[crown].sum()
    assert moved[foot].sum() < 0.05 * covered[foot].sum()
    assert np.array_equal(*arrived["boulder.tscn"].pictures)


def test_the_weights_of_a_glb_arrive_in_uv2(arrived):
    assert meshes_of(arrived["oak.glb"])[0]["surfaces"][0]["weights"] == pytest.approx([0, 1], abs=1e-4)


@pytest.mark.parametrize(("name", "count"), [("mill_wheel.glb", 1), ("parts.glb", len(COMMANDS))])
def test_no_name_becomes_a_command(arrived, name, count):
    assert {node["class"] for node in arrived[name].nodes} == {"Node3D", "MeshInstance3D"}
    assert len(meshes_of(arrived[name])) == count


def test_any_names_leave_a_scene_whole(arrived):
    assert [mesh["box"][0][0] for mesh in meshes_of(arrived["parts.tscn"])] == pytest.approx([0, 0.2, 0.4, 0.6])
    assert "Timer" not in {node["class"] for node in arrived["parts.tscn"].nodes}
