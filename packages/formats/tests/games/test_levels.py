"""Levels of detail, and the files that are written beside the named one."""

import io

import numpy as np
import pytest

import voxolith_engine as vx
from voxolith_formats import files_of, save


def test_each_level_has_half_the_scale_and_the_same_place(lollipop, glbs):
    levels = glbs(lollipop, lods=3, mesh="cutout")
    assert [level.json["extras"]["voxels_per_metre"] for level in levels] == [10, 5, 2.5]
    for level in levels:
        assert level.bounds() == pytest.approx(np.array([[-1.2, 0, -1.2], [1.2, 4, 1.2]]))


def test_a_model_of_one_voxel_has_every_level(entity_of, glbs):
    assert [len(level.all("triangles")) for level in glbs(entity_of([[[1]]]), lods=8)] == [12] * 8


@pytest.mark.parametrize(
    ("name", "options", "beside"),
    [
        ("a.glb", {}, []),
        ("a.glb", {"game": True}, ["a_collider.glb", "a_lod1.glb", "a_lod2.glb"]),
        ("a.b.GLB", {"game": True, "lods": 2, "collider": False}, ["a.b_lod1.glb"]),
        ("a.obj", {"lods": 2, "collider": True}, ["a.mtl", "a_collider.obj", "a_lod1.obj", "a_palette.png"]),
        ("a.tscn", {"game": True}, []),
    ],
)
def test_the_files_are_those_that_were_promised(arms, tmp_path, name, options, beside):
    expected = {tmp_path / name for name in (name, *beside)}
    assert set(files_of(tmp_path / name, **options)) == expected
    assert set(save(arms, tmp_path / name, **options)) == set(tmp_path.iterdir()) == expected


def test_a_failure_in_the_last_file_replaces_none(arms, tmp_path, monkeypatch):
    def interrupt(entity):
        raise KeyboardInterrupt

    (tmp_path / "a.glb").write_text("old")
    monkeypatch.setattr("voxolith_formats._gltf._glb.collider_of", interrupt)
    with pytest.raises(KeyboardInterrupt):
        save(arms, tmp_path / "a.glb", game=True)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a.glb": "old"}


def test_a_folder_in_a_levels_place_is_refused_before_anything_is_written(arms, tmp_path):
    (tmp_path / "a_lod2.glb").mkdir()
    with pytest.raises(vx.VoxolithError, match=r"a_lod2\.glb"):
        save(arms, tmp_path / "a.glb", lods=3)
    assert len(list(tmp_path.iterdir())) == 1


@pytest.mark.parametrize(("format", "options"), [("glb", {"mesh": "cutout", "wind": True}), ("tscn", {"game": True})])
def test_an_open_file_takes_whatever_fits_in_one(lollipop, tmp_path, format, options):
    stream = io.BytesIO()
    assert save(lollipop, stream, format=format, **options) == []
    assert stream.getvalue() == save(lollipop, tmp_path / f"a.{format}", **options)[0].read_bytes()


@pytest.mark.parametrize(("format", "options"), [("glb", {"lods": 2}), ("glb", {"game": True}), ("obj", {})])
def test_an_open_file_cannot_take_several(arms, format, options):
    with pytest.raises(vx.VoxolithError, match="cannot take the files beside it"):
        save(arms, io.BytesIO(), format=format, **options)
