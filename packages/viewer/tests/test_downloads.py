"""Every download is what the library writes of the design, and its cost shows first."""

import io
import shlex
import zipfile

import pytest
import trimesh
from PIL import Image
from playwright.sync_api import expect

import voxolith_engine as vx
import voxolith_formats as formats
from voxolith_cli import main
from voxolith_viewer import _downloads, _files

BLUE = {"shell": "#0000ff"}


def unzipped(contents):
    with zipfile.ZipFile(io.BytesIO(contents)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_each_format_holds_the_design(visit, keep, saved):
    tab = visit(keep(), voxels_per_metre=20, colors=BLUE)
    entity = vx.generate(keep(), voxels_per_metre=20).with_colors(BLUE)
    for label, suffix, options in [
        ("Light mesh", ".glb", {"mesh": "cutout", "wind": True}),
        ("Opaque mesh", ".glb", {"mesh": "opaque"}),
        ("Mesh by role", ".glb", {}),
        ("Godot scene", ".tscn", {}),
        ("MagicaVoxel", ".vox", {}),
        ("Minecraft schematic", ".schem", {}),
        ("Minecraft structure", ".nbt", {}),
        ("Luanti schematic", ".mts", {}),
        ("NumPy", ".npz", {}),
    ]:
        name = f"keep-7-20vpm{suffix}"
        assert tab.download(label) == (name, saved(entity, name, **options))
    tab.page.get_by_label("Solid").check()
    assert tab.download("NumPy")[1] == saved(formats.fill_solid(entity), "solid.npz")
    assert unzipped(tab.download("Wavefront")[1])["keep-7-20vpm.obj"] == saved(entity, "keep-7-20vpm.obj")
    name, contents = tab.download("Picture")
    assert (name, max(Image.open(io.BytesIO(contents)).size)) == ("keep-7-20vpm.png", 1600)


def test_triangles_and_size_show_before_the_file_is_saved(visit, keep):
    tab = visit(keep())
    tab.choose("Mesh by role")
    name, triangles, size = tab.page.locator("#contents td").all_inner_texts()
    _, contents = tab.download("Mesh by role")
    assert name == "keep-7.glb"
    assert triangles == f"{len(trimesh.load(io.BytesIO(contents), 'glb', force='mesh').faces):,}"
    assert size == f"{len(contents) / 1000:.3g} kB"


def test_the_game_files_are_one_zip_and_the_command_writes_the_same(visit, keep, tmp_path, monkeypatch):
    tab = visit(keep(**{"look.wear": 0.2}), voxels_per_metre=20, colors=BLUE)
    name, contents = tab.download("Game files")
    files = unzipped(contents)
    expect(tab.page.locator("#contents td:first-child")).to_have_text(list(files))
    assert name == "keep-7-20vpm.zip"
    del files["wind.js"], files["wind.gdshader"]
    ends = {".glb", ".tscn", "_lod1.glb", "_lod2.glb", "_collider.glb"}
    assert {name.removeprefix("keep-7-20vpm") for name in files} == ends

    monkeypatch.chdir(tmp_path)
    program, *words = shlex.split(tab.page.locator("#command").inner_text())
    assert (program, main(words)) == ("voxolith", 0)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == files


def test_the_species_file_grows_the_same_model(visit, keep, tmp_path):
    state = vx.resolve(keep(**{"shape.half_width": 3}), height=3)
    name, contents = visit(state, colors=BLUE).download("Species file")
    (tmp_path / name).write_bytes(contents)
    grown, shown = vx.generate(tmp_path / name, seed=7).model, vx.generate(state).with_colors(BLUE).model
    assert (grown.digest(), grown.roles, grown.voxels_per_metre) == (
        shown.digest(),
        shown.roles,
        shown.voxels_per_metre,
    )


def test_a_download_over_the_limit_points_to_the_command(client, monkeypatch):
    monkeypatch.setattr(_downloads, "_MAX_DOWNLOAD_BYTES", 100)
    facts, _ = client.ask("download", {"preset": "keep", "format": "vox"})
    assert facts["error"].endswith(f"voxolith generate {vx.encode('keep', seed=1)} -o keep-1.vox")


@pytest.mark.parametrize(("name", "stem"), [("low wall", "low-wall"), ("../château: 2", "château-2"), ("..", "model")])
def test_file_names(name, stem):
    assert _files.plain_stem(name) == stem


@pytest.mark.parametrize(
    ("suffix", "options"), [(".obj", {}), (".tscn", {"mesh": "opaque", "lods": 1, "wind": False, "collider": False})]
)
def test_every_kind_of_mesh_has_its_triangles_counted(keep, saved, suffix, options):
    entity = vx.generate(keep())
    expected = len(trimesh.load(io.BytesIO(saved(entity, "a.glb", **options)), "glb", force="mesh").faces)
    assert _files.count_triangles(f"a{suffix}", saved(entity, f"a{suffix}", **options)) == expected
