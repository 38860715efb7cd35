"""The page, in real Chromium."""

import io
import threading
from dataclasses import replace

from PIL import Image
from playwright.sync_api import expect

import voxolith_engine as vx
import voxolith_formats as formats
from voxolith_viewer import _files

RED, BLUE = 0, 2
MARKUP = '<img src="data:," onerror="throw 1"> **b** {1}'


def keep(**values):
    return vx.resolve("keep", seed=7, values=values)


def saved(entity, path):
    formats.save(entity, path)
    return path.read_bytes()


def test_a_dragged_slider_changes_the_code_and_every_download_is_what_the_code_rebuilds(visit, tmp_path):
    tab = visit(keep())
    expect(tab.code).to_have_text(vx.encode(keep()))
    tab.slider("Height").hover()
    tab.page.mouse.down()
    tab.page.mouse.move(799, 600, steps=3)
    expect(tab.facts).to_contain_text("8 x 40 x 8")  # before the button is let go
    tab.page.mouse.up()

    code = tab.code.inner_text()
    assert vx.decode(code) == keep(**{"shape.height": 40})
    rebuilt = vx.generate(code)
    for suffix in (".vox", ".glb", ".schem", ".nbt", ".npz", ".tscn"):
        assert tab.download(suffix) == (f"keep-7{suffix}", saved(rebuilt, tmp_path / f"rebuilt{suffix}"))
    name, contents = tab.download(".png")
    assert (name, Image.open(io.BytesIO(contents)).height) == ("keep-7.png", 1600)


def test_each_kind_of_control_sets_its_value(visit, tmp_path):
    tab = visit(keep())
    expect(tab.page.get_by_text("Look", exact=True)).to_be_visible()
    tab.slider("Height").hover()
    expect(tab.page.get_by_role("tooltip")).to_have_text("From the ground to the roof. (shape.height)")
    expect(tab.field("Snow")).to_have_count(0)
    tab.pick("Season", "winter")
    expect(tab.field("Snow")).to_have_count(1)
    tab.field("Wear").fill("0.8")
    tab.field("Seed").fill("12")
    tab.pick("Scale", "20 voxels per metre")
    tab.field("Solid").check()
    state = vx.resolve("keep", seed=12, values={"look.season": "winter", "look.wear": 0.8})
    solid = formats.fill_solid(vx.generate(state, voxels_per_metre=20))
    assert tab.download(".npz") == ("keep-12-20vpm.npz", saved(solid, tmp_path / "solid.npz"))
    tab.field("Hollow").check()
    expect(tab.code).to_have_text(vx.encode(state, values={"look.hollow": True}))

    tab.pick("Preset", "low wall")
    expect(tab.facts).to_contain_text("48 x 12 x 48")
    tab.pick("Generator", "Well")
    expect(tab.code).to_have_text(vx.encode("well", seed=12))
    expect(tab.facts).to_contain_text("6 x 8 x 6")
    tab.press("New seed")
    expect(tab.field("Seed")).not_to_have_value("12")
    expect(tab.code).to_have_text(vx.encode("well", seed=int(tab.field("Seed").input_value())))


def test_a_colour_reaches_the_scene_and_the_files(visit, tmp_path):
    tab = visit(keep())
    tab.wait_for_share(RED, lambda share: share > 0.2)
    tab.field("Shell").fill("rgb(0, 0, 255)")
    tab.field("Shell").press("Enter")
    tab.wait_for_share(BLUE, lambda share: share > 0.2)
    blue = vx.generate(keep()).with_colors({"shell": "#0000ff"})
    tab.field("Shell").blur()
    assert tab.download(".vox")[1] == saved(blue, tmp_path / "blue.vox")
    tab.press("Reset colours")
    tab.wait_for_share(RED, lambda share: share > 0.2)
    expect(tab.field("Shell")).to_have_value("rgb(230, 26, 26)")


def test_a_pasted_code_opens_exactly_and_a_mistake_changes_nothing(visit):
    tab = visit(keep())
    state = vx.resolve("well", seed=vx.MAX_SEED, values={"look.wear": 0.123456789})
    code = vx.encode(state)
    tab.field("Paste a code").fill(code[:-3])
    expect(tab.error).to_contain_text("share code")
    expect(tab.code).to_have_text(vx.encode(keep()))
    tab.field("Paste a code").fill(f" {code[:20]} {code[20:]}")
    expect(tab.code).to_have_text(code)
    expect(tab.field("Generator")).to_have_value("Well")
    expect(tab.error).to_have_count(0)

    tab.field("Height").fill("9")
    taller = vx.encode(state, values={"shape.height": 9})
    expect(tab.code).to_have_text(taller)
    tab.field("Seed").fill("-1")
    expect(tab.error).to_contain_text("seed")
    tab.page.reload()
    expect(tab.code).to_have_text(taller)


def test_a_warning_appears_in_the_page(visit, tower, recwarn):
    vx.register(replace(tower, version="0.9.0"))
    old = vx.encode("low wall", seed=3)
    vx.unregister(tower.id)
    tab = visit(keep())
    tab.field("Paste a code").fill(old)
    expect(tab.warning).to_contain_text("from test/tower 0.9.0, and 1.0.0 is installed")
    expect(tab.facts).to_contain_text("low wall")
    assert "0.9.0" in str(recwarn.pop(vx.VoxolithWarning).message)  # the terminal hears of it too


def test_the_latest_request_wins(visit, tower):
    built, may_finish = [], threading.Event()

    def build(params, rng):
        built.append(params.shape.height)
        if params.shape.height == 10:
            may_finish.wait(60)
        return tower.build(params, rng)

    vx.register(replace(tower, build=build))
    tab = visit(keep())
    for height in (10, 11, 12, 13):
        tab.field("Height").fill(str(height))
        expect(tab.code).to_have_text(vx.encode(keep(**{"shape.height": height})))
    may_finish.set()
    expect(tab.facts).to_contain_text("8 x 13 x 8")
    assert built == [20, 10, 13]


def test_failures_appear_as_text_and_the_page_carries_on(visit, tower):
    def build(params, rng):
        if params.look.hollow:
            raise RuntimeError(MARKUP)
        return tower.build(params, rng)

    vx.register(replace(tower, build=build, description=MARKUP, presets={MARKUP: tower.presets["keep"]}))
    tab = visit("tower", memory_budget=4096)
    expect(tab.page.locator(".vx-about")).to_have_text(MARKUP)
    expect(tab.facts).to_contain_text(MARKUP)
    tab.field("Hollow").check()
    expect(tab.error).to_contain_text(f"RuntimeError: {MARKUP}")
    tab.wait_for_share(RED, lambda share: share == 0)
    tab.field("Hollow").uncheck()
    tab.wait_for_share(RED, lambda share: share > 0.2)
    expect(tab.error).to_have_count(0)
    tab.pick("Scale", "20 voxels per metre")
    expect(tab.error).to_contain_text("over the memory budget")


def test_a_model_too_large_to_mesh_is_drawn_and_follows_the_camera(visit, monkeypatch):
    monkeypatch.setattr(_files, "_MAX_MESH_BRICKS", 1)
    tab = visit(keep(), voxels_per_metre=20)
    note = tab.page.get_by_text("Too large to mesh")
    expect(note).to_be_visible()
    near = tab.wait_for_share(RED, lambda share: share > 0.2)
    tab.page.mouse.move(200, 450)
    for _ in range(5):
        tab.page.mouse.wheel(0, 600)
    tab.wait_for_share(RED, lambda share: 0 < share < 0.7 * near)
    tab.press("Fit to view")
    tab.wait_for_share(RED, lambda share: share > 0.9 * near)
    tab.pick("Scale", "10 voxels per metre")
    expect(note).to_have_count(0)


def test_a_file_is_shown_as_it_is_and_its_code_can_be_tuned(visit, tmp_path):
    formats.save(vx.generate(keep(), voxels_per_metre=20), tmp_path / "old.vox")
    loaded = formats.load(tmp_path / "old.vox")
    tab = visit(loaded)
    expect(tab.facts).to_contain_text("16 x 40 x 16")
    expect(tab.field("Height")).to_have_count(0)
    assert tab.download(".glb")[1] == saved(loaded, tmp_path / "old.glb")
    tab.press("Tune from its share code")
    expect(tab.field("Height")).to_have_value("20")
    expect(tab.field("Scale")).to_have_value("20 voxels per metre")
    tab.pick("Generator", f"File: {loaded.id}")
    expect(tab.field("Height")).to_have_count(0)
    expect(tab.page.locator(".tabler-icon-share")).to_have_count(0)


def test_a_species_and_its_height_last_through_tuning(visit, tmp_path):
    file = tmp_path / "blue.toml"
    file.write_text('extends = "keep"\nheight = 0.5\ncolors.shell = "#0000ff"')
    tab = visit(vx.resolve(file, seed=7))
    expect(tab.field("Scale")).to_have_value("Native grid")
    expect(tab.page.get_by_text("Species: blue. 0.5 m tall.")).to_be_visible()
    tab.field("Seed").fill("12")
    tab.pick("Scale", "100 voxels per metre")
    expect(tab.facts).to_contain_text(" x 50 x ")
    expect(tab.code).to_have_text(vx.encode(file, seed=12))
    assert tab.download(".vox")[0] == "blue-12-100vpm.vox"
    tab.pick("Preset", "keep")
    expect(tab.code).to_have_text(vx.encode("keep", seed=12))
    tab.pick("Generator", "Species: blue")
    expect(tab.code).to_have_text(vx.encode(file, seed=7))
