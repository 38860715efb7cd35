"""What holds for every format: suffixes, options, refusals, and files that are whole or absent."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

import voxolith_engine as vx
from voxolith_formats import READ_SUFFIXES, WRITE_SUFFIXES, check_save, load, options_of, save

every_format = pytest.mark.parametrize("suffix", WRITE_SUFFIXES)


def test_only_the_mesher_needs_numba(tmp_path):
    script = """
import sys, numpy as np, voxolith_engine as vx, voxolith_formats as formats
entity = vx.Entity("a", "b", vx.DenseModel(np.ones((1, 1, 1), np.uint8), [vx.Role("a", "A", (1, 1, 1))], (0, 0, 0)))
formats.check_save("a.glb")
for name in ("a.vox", "a.schem", "a.npz"):
    formats.save(entity, name)
formats.load("a.vox"), formats.load("a.npz")
print("numba" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True).strip() == "False"


@pytest.mark.parametrize("suffix", [".vox", ".glb", ".schem"])
def test_the_bytes_depend_on_the_voxels_alone(entity_of, rooms, tmp_path, monkeypatch, suffix):
    dense = entity_of(rooms(2))
    sparse = dense.model.to_sparse()
    backwards = vx.SparseModel(sparse.size, sparse.coords[::-1], sparse.bricks[::-1], sparse.roles, sparse.anchor)
    save(dense, tmp_path / f"a{suffix}")
    monkeypatch.setenv("VOXOLITH_THREADS", "1")
    save(replace(dense, model=backwards), tmp_path / f"b{suffix.upper()}")
    assert (tmp_path / f"a{suffix}").read_bytes() == (tmp_path / f"b{suffix.upper()}").read_bytes()


@every_format
@pytest.mark.parametrize(
    ("cause", "value", "fields"),
    [
        ("no voxels", 0, {}),
        ("value 2 but has only 1 roles", 2, {}),
        ("anchor", 1, {"anchor": (0, np.nan, 0)}),
        ("positive scale", 1, {"scale": 0}),
        ("colour of 'a'", 1, {"roles": [vx.Role("a", "A", (255, 0, 0))]}),
    ],
)
def test_an_unsound_model_is_refused(entity_of, tmp_path, suffix, cause, value, fields):
    entity = entity_of([[[value]]], **{"roles": [vx.Role("a", "A", (1, 0, 0))]} | fields)
    with pytest.raises(vx.VoxolithError, match=cause):
        save(entity, tmp_path / f"a{suffix}")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("suffix", [".vox", ".glb", ".schem"])
def test_an_interrupted_save_leaves_the_old_file(arms, tmp_path, suffix):
    def interrupt(progress):
        if progress.stage == "writing":
            raise KeyboardInterrupt

    path = tmp_path / f"a{suffix}"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), vx.watch_progress(interrupt):
        save(arms, path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


@pytest.mark.parametrize("suffix", READ_SUFFIXES)
def test_meta_that_json_cannot_hold_is_refused(arms, tmp_path, suffix):
    with pytest.raises(vx.VoxolithError, match="cannot hold the set"):
        save(replace(arms, meta={"tags": {"a"}}), tmp_path / f"a{suffix}")


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("a.fbx", {}, "suffix must be one of .vox, .glb, .schem, .nbt, .mts, .npz"),
        ("missing/a.vox", {}, "does not exist"),
        ("a.vox", {"palette": "teardwn"}, "Did you mean 'teardown'"),
        ("a.glb", {"palette": "teardown"}, "palette is for .vox files"),
        ("a.glb", {"merge_faces": "no"}, "merge_faces must be True or False"),
        ("a.schem", {"blocks": 3}, "mapping or the path"),
    ],
)
def test_a_bad_request_is_refused_before_and_on_saving(arms, tmp_path, name, options, cause):
    with pytest.raises(vx.VoxolithError, match=cause):
        check_save(tmp_path / name, **options)
    with pytest.raises(vx.VoxolithError, match=cause):
        save(arms, tmp_path / name, **options)


def test_each_format_names_its_options():
    game = ("mesh", "wind", "lods", "collider", "game", "occlusion")
    assert {suffix: options_of(f"a{suffix}") for suffix in WRITE_SUFFIXES} == {
        ".vox": ("palette",),
        ".glb": ("vertex_colors", "merge_faces", *game),
        ".schem": ("blocks",),
        ".nbt": ("blocks",),
        ".mts": ("blocks",),
        ".npz": (),
        ".obj": ("merge_faces", "lods", "collider"),
        ".tscn": game,
    }


def test_loading_names_a_missing_file_and_an_unreadable_format(tmp_path):
    with pytest.raises(vx.VoxolithError, match=r"Cannot read .*a\.vox: No such file"):
        load(tmp_path / "a.vox")
    with pytest.raises(vx.VoxolithError, match=r"suffix must be one of \.vox, \.npz"):
        load(tmp_path / "a.glb")
