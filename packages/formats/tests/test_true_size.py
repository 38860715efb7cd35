"""Files carry the size of their voxels, whole or not, and a caller can say it for a file that does not."""

import nbtlib
import numpy as np
import pytest
import trimesh

import voxolith_engine as vx
from packages.formats.tests.vox_bytes import row_of, vox
from voxolith_formats import READ_SUFFIXES, load, save

SCALES = [0.5, 1, 3.5, 20 / 0.172, 5000]


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize("suffix", READ_SUFFIXES)
def test_the_scale_comes_back_exactly(entity_of, tmp_path, suffix, scale):
    save(entity_of([[[1, 2]]], scale=scale, anchor=(0.5, 0, 1.25)), tmp_path / f"model{suffix}")
    model = load(tmp_path / f"model{suffix}").model
    assert (model.voxels_per_metre, type(model.voxels_per_metre)) == (scale, type(scale))
    assert model.anchor == (0.5, 0, 1.25)


@pytest.mark.parametrize("scale", SCALES)
def test_minecrafts_files_note_the_scale(entity_of, tmp_path, scale):
    for name in ("model.schem", "model.nbt"):
        save(entity_of([[[1]]], scale=scale), tmp_path / name)
    assert nbtlib.load(tmp_path / "model.schem")["Metadata"]["VoxolithVoxelsPerMetre"] == scale
    assert nbtlib.load(tmp_path / "model.nbt")["VoxolithVoxelsPerMetre"] == scale


def test_a_given_scale_sizes_the_model_and_its_parts(tmp_path):
    (tmp_path / "plank.vox").write_bytes(vox(row_of(*[1] * 7)))
    plank = load(tmp_path / "plank.vox", voxels_per_metre=3.5)
    save(plank, tmp_path / "plank.glb")
    assert trimesh.load(tmp_path / "plank.glb").extents == pytest.approx([2, 2 / 7, 2 / 7])
    assert plank.parts[0].model.voxels_per_metre == 3.5


def test_another_scale_drops_the_share_code(arms, tmp_path):
    save(arms, tmp_path / "arms.npz")
    assert [load(tmp_path / "arms.npz", voxels_per_metre=scale).code for scale in (10, 16)] == [arms.code, None]


@pytest.mark.parametrize("scale", [0, -1, np.nan, np.inf, "16", True])
def test_what_is_no_scale_is_refused(tmp_path, scale):
    with pytest.raises(vx.VoxolithError, match="A file's scale is from"):
        load(tmp_path / "any.vox", voxels_per_metre=scale)
