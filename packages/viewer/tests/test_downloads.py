"""Every download is what the library writes of the design, and its cost shows first."""

import io
import re
import shlex
import threading
import zipfile

import numpy as np
import pytest
import trimesh
from PIL import Image
from playwright.sync_api import expect

import voxolith_engine as vx
import voxolith_formats as formats
from voxolith_cli import main
from voxolith_viewer import _api, _downloads, _files
from voxolith_viewer._design import Land

BLUE = {"shell": "#0000ff"}


def unzipped(contents):
    with zipfile.ZipFile(io.BytesIO(contents)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_each_format_holds_the_design(visit, keep, saved):
    tab = visit(keep(), voxels_per_metre=20, colors=BLUE)
    entity = vx.generate(keep(), voxels_per_metre=20).with_colors(BLUE)
    stem = tab.download("MagicaVoxel")[0].removesuffix(".vox")
    assert re.fullmatch("keep-7-20vpm-[0-9a-f]{4}", stem)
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
        name = stem + suffix
        assert tab.download(label) == (name, saved(entity, name, **options))
    tab.page.get_by_label("Solid").check()
    assert tab.download("NumPy")[1] == saved(formats.fill_solid(entity), "solid.npz")
    assert unzipped(tab.download("Wavefront")[1])[f"{stem}.obj"] == saved(entity, f"{stem}.obj")
    name, contents = tab.download("Picture")
    assert (name, max(Image.open(io.BytesIO(contents)).size)) == (f"{stem}.png", 1600)
    assert unzipped(tab.download("Wind shaders")[1])["wind.js"].decode() == formats.wind_shader("three.js")


def test_triangles_and_size_show_before_the_file_is_saved(visit, keep):
    tab = visit(keep())
    tab.choose("Mesh by role")
    name, triangles, size = tab.page.locator("#contents td").all_inner_texts()
    _, contents = tab.download("Mesh by role")
    assert name == "keep-7.glb"
    assert triangles == f"{len(trimesh.load(io.BytesIO(contents), 'glb', force='mesh').faces):,}"
    assert size == f"{len(contents) / 1000:.3g} kB"


def test_the_game_files_are_one_zip_and_the_command_writes_the_same(visit, keep, tmp_path, monkeypatch):
    tab = visit(vx.resolve(keep(**{"look.wear": 0.2}), height=2), voxels_per_metre=20, colors=BLUE)
    name, contents = tab.download("Game files")
    files = unzipped(contents)
    expect(tab.page.locator("#contents td:first-child")).to_have_text(list(files))
    expect(tab.page.get_by_role("dialog")).not_to_contain_text("life size")
    ends = {".glb", ".tscn", "_lod1.glb", "_lod2.glb", "_collider.glb"}
    assert {one.removeprefix(name.removesuffix(".zip")) for one in files} == ends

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


def test_a_picture_is_what_the_stage_shows_and_the_command_draws_the_same(visit, keep, tmp_path, monkeypatch):
    def outline_of_tower(picture):
        red, green, _ = np.moveaxis(np.asarray(picture.convert("RGB").resize((200, 200)), int), 2, 0)
        return red > 2 * green

    monkeypatch.chdir(tmp_path)
    tab = visit(keep(**{"shape.stage": "ruin", "look.wear": 0}), colors={"core": "#ff0000"})
    tab.wait_for_share("red", lambda share: share > 0.1)
    tab.page.locator(".tools, .captions").evaluate_all("(all) => all.forEach((one) => (one.style.opacity = 0))")
    canvas = tab.page.locator("#canvas")
    for keys in ([], ["ArrowLeft", "ArrowUp", "Shift+ArrowRight", "+"]):
        for key in keys:
            canvas.press(key)
        name, contents = tab.download("Picture")
        assert main(shlex.split(tab.page.locator("#command").inner_text())[1:]) == 0
        drawn = Image.open(io.BytesIO(contents))
        assert np.array_equal(drawn, Image.open(name))
        tab.page.keyboard.press("Escape")
        shown, drawn = outline_of_tower(Image.open(io.BytesIO(canvas.screenshot()))), outline_of_tower(drawn)
        assert (shown & drawn).sum() / (shown | drawn).sum() > 0.93


@pytest.mark.parametrize(("scale", "blocks"), [(None, 3), (4, 12)])
def test_a_block_is_a_metre_unless_a_scale_was_chosen(visit, keep, saved, scale, blocks):
    state = vx.resolve(keep(), height=3)
    tab = visit(state, voxels_per_metre=scale)
    for label in ("Minecraft schematic", "Minecraft structure", "Luanti schematic"):
        name, contents = tab.download(label)
        assert contents == saved(vx.generate(state, voxels_per_metre=scale or 1), name)
        expect(tab.page.locator("#contents")).to_contain_text(f"{blocks} blocks tall")
        expect(tab.page.locator("#command")).to_contain_text(f"--scale {scale or 1} ")


def test_every_design_downloads_under_its_own_name(client):
    edits = [{}, {"set.look.season": "winter"}, {"set.shape.stage": "ruin"}, {"height": 3}, {"scale": 20}, {"seed": 2}]
    edits += [{"set.look.wear": 0.1}, {"set.look.wear": 0.2}, {"color.shell": "0000ff"}, {"color.shell": "00ff00"}]
    for kind in ("vox", "toml"):
        names = [client.ask("download", {"preset": "keep", "format": kind, **edit})[0]["name"] for edit in edits]
        assert names[:4] == [f"keep-1{end}.{kind}" for end in ("", "-winter", "-ruin", "-3m")]
        assert len(set(names)) == len(edits)
    biomes = [Land("desert", 1, *rest) for rest in [("summer", 48), ("winter", 48), ("summer", 16)]]
    assert list(map(_files.stem_of, biomes)) == ["desert-1", "desert-1-winter", "desert-1-16m"]


def test_enter_waits_for_the_file_and_a_failure_can_be_tried_again(visit, keep, monkeypatch):
    may_write, failures = threading.Event(), [vx.VoxolithError("The disk is full.")]

    def download_model(*request, **options):
        if failures:
            raise failures.pop()
        assert may_write.wait(60)
        return _downloads.download_model(*request, **options)

    monkeypatch.setattr(_api, "download_model", download_model)
    tab = visit(keep())
    tab.button("Download").click()
    expect(tab.page.get_by_role("alert")).to_have_text("The disk is full.")
    may_write.set()
    with tab.page.expect_download() as retried:
        tab.button("Try again").click()
    may_write.clear()
    tab.page.get_by_role("radio", name="MagicaVoxel").check()
    with tab.page.expect_download() as awaited:
        tab.page.keyboard.press("Enter")
        expect(tab.page.locator("#save")).to_have_text("Saving when it is written")
        may_write.set()
    assert [one.value.suggested_filename for one in (retried, awaited)] == ["keep-7.glb", "keep-7.vox"]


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
