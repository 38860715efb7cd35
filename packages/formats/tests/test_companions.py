"""The files beside the named one: they replace only their own kind, go when they are stale, and all appear or none."""

import os
from pathlib import Path

import pytest
from PIL import Image

import voxolith_engine as vx
from voxolith_formats import check_save, save

EVERYTHING = {"lods": 3, "collider": True}
COMPANIONS = [
    *(("a.glb", name) for name in ("a_lod1.glb", "a_lod2.glb", "a_collider.glb")),
    *(("a.obj", name) for name in ("a.mtl", "a_palette.png", "a_lod1.obj", "a_collider.obj")),
]


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def tuft(entity_of):
    return entity_of([[[1], [1]]], roles=[vx.Role("blade", "Blade", (0, 1, 0), "grass", loose=True)])


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def assert_refused(entity, name, companion):
    before = contents()
    with pytest.raises(vx.VoxolithError, match=f"Cannot write {companion} .* would be lost"):
        check_save(name, **EVERYTHING)
    with pytest.raises(vx.VoxolithError, match=f"Cannot write {companion} .* would be lost"):
        save(entity, name, **EVERYTHING)
    assert contents() == before


@pytest.mark.parametrize("data", [b"", b"mine"])
@pytest.mark.parametrize(("name", "companion"), COMPANIONS)
def test_someone_elses_file_is_not_replaced(arms, name, companion, data):
    Path(companion).write_bytes(data)
    assert_refused(arms, name, companion)


@pytest.mark.parametrize("companion", ["a_lod1.glb", "a_collider.glb", "a_lod1.obj", "a_collider.obj"])
def test_a_model_that_was_saved_by_that_name_is_neither_replaced_nor_removed(arms, companion):
    save(arms, companion)
    name = f"a{Path(companion).suffix}"
    assert_refused(arms, name, companion)
    save(arms, name)
    assert Path(companion).exists()


def test_one_kind_of_companion_does_not_pass_for_another(arms):
    save(arms, "a.glb", **EVERYTHING)
    Path("a_collider.glb").replace("a_lod1.glb")
    assert_refused(arms, "a.glb", "a_lod1.glb")


def test_a_repainted_palette_is_not_replaced(arms):
    save(arms, "a.obj")
    with Image.open("a_palette.png") as picture:
        picture.putpalette([*picture.getpalette()[:3], 9, 9, 9, *picture.getpalette()[6:]])
    picture.save("a_palette.png")
    assert_refused(arms, "a.obj", "a_palette.png")


@pytest.mark.parametrize("name", ["a.glb", "a.obj", "é 1.obj"])
@pytest.mark.filterwarnings("ignore:.*gets no collider")
def test_another_model_leaves_nothing_of_the_last(arms, entity_of, tuft, name):
    save(entity_of([[range(1, 256)]]), name, lods=8, collider=True)
    save(arms, name, **EVERYTHING)
    assert set(save(tuft, name, lods=2, collider=True)) == set(Path().iterdir())
    assert not [path for path in Path().iterdir() if "collider" in path.name or "lod2" in path.name]
    assert set(save(tuft, name)) == set(Path().iterdir())


def test_other_line_endings_do_not_disown_a_file(arms):
    save(arms, "a.obj", **EVERYTHING)
    before = contents()
    for name in ("a.mtl", "a_lod1.obj", "a_collider.obj"):
        Path(name).write_bytes(before[name].replace(b"\n", b"\r\n"))
    save(arms, "a.obj", **EVERYTHING)
    assert contents() == before


@pytest.mark.parametrize(("name", "locked"), [("a.glb", "a.glb"), ("a.obj", "a.obj"), *COMPANIONS])
def test_one_locked_file_leaves_all_as_they_were(arms, entity_of, monkeypatch, name, locked):
    def replace(path, target):
        if Path(target).name == locked:
            raise PermissionError(13, "It is open in another program")
        os.replace(path, target)  # noqa: PTH105

    save(arms, name, lods=4, collider=True)
    before = contents()
    monkeypatch.setattr(Path, "replace", replace)
    with pytest.raises(vx.VoxolithError, match=f"Cannot write {locked}: It is open"):
        save(entity_of([[[1]]]), name, **EVERYTHING)
    assert contents() == before


def test_the_palette_that_is_read_is_not_written(arms):
    save(arms, "a.obj")
    with pytest.raises(vx.VoxolithError, match=r"a_palette\.png: it is one of the inputs"):
        save(arms, "a.obj", palette="a_palette.png")
