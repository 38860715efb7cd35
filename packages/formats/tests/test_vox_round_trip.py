"""An artist's .vox keeps its indices, materials, objects and layers. PyPI's midvoxio reads what comes back."""

import json
import struct
from dataclasses import replace

import numpy as np
import pytest
import trimesh
from midvoxio.parser import Parser

import voxolith_engine as vx
from packages.formats.tests.vox_bytes import (
    REDS,
    chunk,
    group,
    ints,
    layer,
    material,
    model,
    row_of,
    shape,
    transform,
    vox,
)
from voxolith_formats import load, save

GOLD = chunk(b"RGBA", b"\xff\xcc\0\xff" * 256)
GLASS = {"_type": "_glass", "_trans": "0.75", "_rough": "0.2", "_ri": "1.5"}
LAMP = {"_type": "_emit", "_emit": "0.5", "_flux": "3", "_ldr": "0.4"}
STEEL = {"_type": "_metal", "_metal": "0.9", "_rough": "0.3"}
MATERIALS = vox(row_of(1, 2, 3, 4), GOLD, material(2, **GLASS), material(3, **LAMP), material(4, **STEEL))
HOUSE = vox(
    row_of(1, 1, 1),
    model((1, 1, 2), (0, 0, 0, 2), (0, 0, 1, 2)),
    row_of(3),
    transform(0, 1),
    group(1, 2, 4, 6),
    *(transform(2, 3, name="body", layer=0), shape(3, 0)),
    *(transform(4, 5, name="door", layer=1, _t="5 2 1"), shape(5, 1)),
    *(transform(6, 7, name="guide", layer=2, _t="0 0 9"), shape(7, 2)),
    *(layer(0, _name="walls"), layer(1, _name="moving", _color="255 0 0"), layer(2, _name="notes", _hidden=1)),
    REDS,
)
TURNS = [4, 17, 33, 52, 72, 2, 9, 20, 105]


@pytest.fixture
def opened(tmp_path):
    def read(data):
        (tmp_path / "artist.vox").write_bytes(data)
        return load(tmp_path / "artist.vox")

    return read


@pytest.fixture(params=["directly", "through npz", "twice"])
def written(request, tmp_path):
    """Save as .vox, and give what midvoxio finds."""

    def write(entity, **options):
        if request.param != "directly":
            between = tmp_path / ("between.npz" if "npz" in request.param else "between.vox")
            save(entity, between)
            entity = load(between)
        save(entity, tmp_path / "back.vox", **options)
        return Parser(tmp_path / "back.vox").parse()

    return write


def indices_in(file):
    return [index for _, _, _, index in sorted(file.voxels[0])]


def materials_in(file):
    return {each.id[0]: each.dic for each in file.materials}


def gltf_of(entity, path):
    save(entity, path)
    data = path.read_bytes()
    return json.loads(data[20 : 20 + struct.unpack_from("<I", data, 12)[0]])


def test_midvoxio_finds_our_arms_unmirrored(arms, written):
    cells = written(arms).to_list()
    colors = [cells[place].tolist() for place in ((0, 9, 0), (3, 9, 0), (0, 9, 5), (0, 0, 0))]
    assert colors == [[1, 1, 1, 1], [1, 0, 0, 1], [0, 1, 0, 1], [0, 0, 1, 1]]


@pytest.mark.parametrize("palette", [None, "teardown"])
def test_indices_and_unused_colours_survive(opened, written, palette):
    file = written(opened(vox(row_of(57, 9, 41, 230), REDS)), palette=palette)
    assert indices_in(file) == [57, 9, 41, 230]
    assert file.palettes[0] == [(index, 0, 0, 255) for index in range(1, 256)]


def test_a_new_colour_stays_at_its_index(opened, written):
    file = written(opened(vox(row_of(9, 255), REDS)).with_colors({"color.090000": "#0000ff"}))
    assert (indices_in(file), file.palettes[0][8]) == ([9, 255], (0, 0, 255, 255))


def test_indices_of_one_colour_keep_their_materials(opened, written):
    file = written(opened(MATERIALS))
    assert indices_in(file) == [1, 2, 3, 4]
    assert materials_in(file) == {2: GLASS, 3: LAMP, 4: STEEL}


def test_materials_become_those_of_roles(opened):
    assert [role.material for role in opened(MATERIALS).model.roles] == [
        None,
        vx.Material(opacity=0.25, roughness=0.2, ior=1.5),
        vx.Material(emission=2, ior=1.3),
        vx.Material(metallic=0.9, roughness=0.3, ior=1.3),
    ]


def test_the_old_kind_of_material_is_read(opened):
    half_glass = chunk(b"MATT", ints(1, 2), struct.pack("<f", 0.5), ints(2), struct.pack("<f", 0.25))
    found = opened(vox(row_of(1), half_glass)).model.roles[0].material
    assert (found.opacity, found.roughness) == (0.5, 0.25)


def test_a_roles_own_material_is_written(entity_of, written):
    role = vx.Role("pane", "Pane", (1, 1, 1), material=vx.Material(opacity=0.25))
    found = materials_in(written(entity_of([[[1]]], roles=[role])))[1]
    assert (found["_type"], found["_trans"]) == ("_glass", "0.75")


def test_materials_reach_gltf(opened, tmp_path):
    materials = gltf_of(opened(MATERIALS), tmp_path / "gold.glb")["materials"]
    plain, glass, lamp, steel = sorted(materials, key=lambda each: each["name"])
    assert plain.keys() == {"name", "pbrMetallicRoughness"}
    assert (glass["alphaMode"], glass["pbrMetallicRoughness"]["baseColorFactor"][3]) == ("BLEND", 0.25)
    assert lamp["emissiveFactor"] == pytest.approx([1, 0.6038, 0], abs=1e-4)
    assert lamp["extensions"]["KHR_materials_emissive_strength"] == {"emissiveStrength": 2}
    assert (steel["pbrMetallicRoughness"]["metallicFactor"], steel["pbrMetallicRoughness"]["roughnessFactor"]) == (
        0.9,
        0.3,
    )


def test_glass_does_not_hide_what_is_inside_from_gltf(opened, tmp_path):
    jar = model((3, 3, 3), *((*cell, 9 if cell == (1, 1, 1) else 2) for cell in np.ndindex(3, 3, 3)))
    save(opened(vox(jar, REDS, material(2, **GLASS))), tmp_path / "jar.glb")
    meshes = trimesh.load(tmp_path / "jar.glb", process=False).geometry.values()
    areas = {mesh.visual.material.name: mesh.area for mesh in meshes}
    assert areas == pytest.approx({"color.020000": 0.54, "color.090000": 0.06})


def test_the_model_is_the_whole_visible_scene(opened):
    house = opened(HOUSE)
    assert house.model.role_counts() == {"color.010000": 3, "color.020000": 2, "color.030000": 0}
    assert [(part.name, part.layer.name, part.model.count()) for part in house.parts] == [
        ("body", "walls", 3),
        ("door", "moving", 2),
        ("guide", "notes", 1),
    ]


def test_objects_and_layers_survive(opened, written):
    file = written(opened(HOUSE))
    assert [(node.node_attributes["_name"], node.layer_id, node.frames[0]["_t"]) for node in file.ntrns[1:]] == [
        ("body", 0, "0 0 0"),
        ("door", 1, "5 2 1"),
        ("guide", 2, "0 0 9"),
    ]
    assert [each.dic for each in file.layers] == [
        {"_name": "walls"},
        {"_name": "moving", "_color": "255 0 0"},
        {"_name": "notes", "_hidden": "1"},
    ]
    assert file.sizes[:3] == [(3, 1, 1), (1, 1, 2), (1, 1, 1)]


def test_visible_objects_are_nodes_in_gltf(opened, tmp_path):
    assert [node["name"] for node in gltf_of(opened(HOUSE), tmp_path / "house.glb")["nodes"]] == [
        "artist",
        "body",
        "door",
    ]


def test_changed_voxels_are_written_in_place_of_the_old_objects(opened, written):
    house = opened(HOUSE)
    data = house.model.to_dense()
    file = written(replace(house, model=vx.DenseModel(data * (data == 2), house.model.roles, house.model.anchor)))
    assert [indices_in(file), len(file.voxels)] == [[2, 2], 1]


def random_scene(rng):
    """Three models, placed under groups that nest, turn, mirror, overlap and hide."""
    chunks = []
    for size in rng.integers(1, 6, (3, 3)).tolist():
        cells = [cell for cell in np.ndindex(*size) if not any(cell) or rng.random() < 0.6]
        chunks.append(model(size, *((*cell, rng.integers(1, 256)) for cell in cells)))
    children = {1: []}
    for node in range(2, 18, 2):
        children[rng.choice(list(children))].append(node)
        place = {"_t": " ".join(map(str, rng.integers(-5, 6, 3))), "_r": rng.choice(TURNS)}
        chunks.append(
            transform(node, node + 1, name=f"Tür {node}", hidden=int(node > 2 and rng.random() < 0.2), **place)
        )
        if node > 2 and rng.random() < 0.4:
            children[node + 1] = []
        else:
            chunks.append(shape(node + 1, rng.integers(3)))
    groups = [group(node, *members) for node, members in children.items()]
    return vox(*chunks, transform(0, 1), *groups, REDS, version=rng.choice([150, 200]))


@pytest.mark.parametrize("seed", range(20))
def test_any_scene_comes_back_the_same_without_our_record(opened, tmp_path, seed):
    def facts(entity):
        parts = [(part.name, part.parent, part.position, part.rotation, part.hidden) for part in entity.parts]
        return entity.model.digest(), entity.model.roles, entity.assembly.origin, parts

    scene = opened(random_scene(np.random.default_rng(seed)))
    save(scene, tmp_path / "between.npz")
    save(load(tmp_path / "between.npz"), tmp_path / "back.vox")
    data = (tmp_path / "back.vox").read_bytes()
    assert facts(opened(data)) == facts(opened(data[: data.index(b"VXLT")])) == facts(scene)

    save(scene, tmp_path / "scene.glb")
    bounds = np.array([[0, 0, 0], scene.model.size]) - scene.model.anchor
    assert trimesh.load(tmp_path / "scene.glb", process=False).bounds == pytest.approx(bounds / 10, abs=1e-5)
