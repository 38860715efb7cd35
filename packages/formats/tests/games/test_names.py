"""A user's name never becomes an engine's command."""

from dataclasses import replace

import pytest


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("mill_wheel", "mill_wheel_mesh"),
        ("Wall-COL", "Wall-COL_mesh"),
        ("mill.wheel.001", "mill.wheel.001_mesh"),
        ("a$rigid b", "a_rigid b"),
        ("tree_LOD0", "tree_LOD0_mesh"),
        ("UCX_tree", "mesh_UCX_tree"),
        ("wheel", "wheel"),
        ("mill wheel", "mill wheel"),
        ("tall_column", "tall_column"),
    ],
)
def test_only_a_name_that_an_importer_acts_on_is_changed(arms, glbs, name, written):
    (file,) = glbs(replace(arms, id=name), mesh="cutout")
    assert [file.json[kind][0]["name"] for kind in ("nodes", "meshes", "materials")] == [written] * 3
    assert file.json["nodes"][0]["extras"].get("name", written) == name


def test_the_names_of_parts_are_changed_too(mill, glbs):
    (file,) = glbs(mill(["cart-vehicle", "front_wheel", "axle"]))
    assert [node["name"] for node in file.json["nodes"]] == ["mill", "cart-vehicle_mesh", "front_wheel_mesh", "axle"]
