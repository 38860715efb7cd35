"""The limits on meshes and downloads, and the names of files."""

from dataclasses import replace

import pytest

import voxolith_engine as vx
from voxolith_viewer import _files


def test_a_mesh_over_the_limit_is_given_up_before_it_is_written(monkeypatch):
    entity, heard = vx.generate("keep", seed=1), []
    mesh = _files.mesh_of(entity, heard.append)
    assert heard[-1].stage == "writing"
    for limit, expected in [(len(mesh), mesh), (len(mesh) - 1, None), (100, None)]:
        monkeypatch.setattr(_files, "_MAX_MESH_BYTES", limit)
        heard.clear()
        assert _files.mesh_of(entity, heard.append) == expected
    assert "writing" not in {progress.stage for progress in heard}


@pytest.mark.parametrize("suffix", [".glb", ".vox"])
def test_a_download_over_the_limit_points_to_the_command(monkeypatch, suffix):
    monkeypatch.setattr(_files, "_MAX_DOWNLOAD_BYTES", 100)
    with pytest.raises(vx.VoxolithError, match=f"This {suffix} file .* voxolith generate"):
        _files.download_of(vx.generate("keep"), suffix, lambda _: None)


@pytest.mark.parametrize(
    ("name", "expected"),
    [("low wall", "low-wall-5-2vpm.vox"), ("../château: 2", "château-2.vox"), ("..", "model.vox")],
)
def test_file_names(name, expected):
    entity = vx.generate("low wall", seed=5, voxels_per_metre=2)
    assert _files.file_name(replace(entity, id=name), ".vox", is_generated=name == "low wall") == expected
