"""A bake loses nothing that it did not write."""

import json
import shutil
import sys
from pathlib import Path

import pytest

import voxolith_engine as vx
from voxolith_bake._folder import open_folder

KIT = 'formats = ["glb"]\noptions.lods = 2\n[[asset]]\nname = "keep"\n'
MODEL, LEVEL = "keep_seed-1_10vpm.glb", "keep_seed-1_10vpm_lod1.glb"


@pytest.fixture(autouse=True)
def out(tower, kit):
    kit(KIT)
    Path("out").mkdir()
    return Path("out")


@pytest.mark.parametrize("name", [MODEL, LEVEL])
@pytest.mark.parametrize("force", [False, True])
def test_a_file_in_a_models_place_fails_that_model(out, bake_here, name, force):
    (out / name).write_text("mine")
    report = bake_here(force=force)
    assert report.failed == {MODEL: f"{name} is not from a bake, and would be lost. Move it, or choose another id."}
    assert {path.name: path.read_text() for path in out.glob("*.glb")} == {name: "mine"}


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege")
def test_a_link_stays_even_if_it_leads_nowhere(out, bake_here):
    for name in (MODEL, "overview.png"):
        (out / name).symlink_to("../elsewhere")
    assert list(bake_here().failed) == [MODEL]
    assert ((out / MODEL).is_symlink(), (out / "overview.png").is_symlink()) == (True, True)
    assert not Path("elsewhere").exists()


@pytest.mark.parametrize("after_a_bake", [False, True])
def test_the_overview_takes_another_name(out, bake_here, manifest, after_a_bake):
    if after_a_bake:
        bake_here()
    (out / "overview.png").write_text("mine")
    for force in (False, False, True):
        assert bake_here(force=force).overview == [out / "overview.baked.png"]
    assert (out / "overview.png").read_text() == "mine"
    assert [sheet["path"] for sheet in manifest()["sheets"]] == ["overview.baked.png"]


def test_an_edited_model_is_set_aside_and_restored(out, bake_here):
    bake_here()
    baked = (out / LEVEL).read_bytes()
    for edit, kept in (("first", f"{LEVEL}.bak"), ("second", f"{LEVEL}.2.bak")):
        (out / LEVEL).write_text(edit)
        with pytest.warns(vx.VoxolithWarning, match=f"The edited file is now {kept}"):
            assert bake_here().baked == [MODEL]
    assert [path.read_text() for path in sorted(out.glob("*.bak"))] == ["second", "first"]
    assert (out / LEVEL).read_bytes() == baked


def test_another_programs_manifest_is_refused_in_a_baked_folder_too(out, bake_here):
    bake_here()
    (out / "manifest.json").write_text('{"name": "my web app"}')
    with pytest.raises(vx.VoxolithError, match="is not from a bake"):
        bake_here()


def test_its_own_files_are_known_after_they_left_the_kit(out, kit, bake_here):
    bake_here()
    kit(KIT + "seeds = [2]")
    assert bake_here().left_over == [MODEL, LEVEL]
    shutil.rmtree(out / ".bake")
    kit(KIT + "set.shape.height = 9")
    assert bake_here().baked == [MODEL]


def test_files_are_taken_up_again_after_the_manifest_is_lost(out, bake_here, contents):
    bake_here()
    before = contents(out)
    (out / "manifest.json").unlink()
    assert bake_here().baked == [MODEL]
    assert contents(out) == before


def test_a_manifest_cannot_name_a_file_outside_the_folder(out, bake_here, manifest):
    bake_here()
    edited = manifest()
    shutil.copy(out / "overview.png", "mine.png")
    edited["sheets"].append(edited["sheets"][0] | {"path": "../mine.png", "recipe": "another"})
    (out / "manifest.json").write_text(json.dumps(edited))
    bake_here()
    assert Path("mine.png").exists()


def test_files_are_made_in_a_folder_with_ordinary_permissions(tmp_path):
    """On Windows, a file keeps the permissions of the folder that it was made in."""
    with open_folder(tmp_path / "out") as folder:
        assert folder.scratch.stat().st_mode == folder.path.stat().st_mode
