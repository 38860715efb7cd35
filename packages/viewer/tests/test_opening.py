"""In Chromium: share codes and files."""

import io
from dataclasses import replace

from playwright.sync_api import expect

import voxolith_engine as vx
import voxolith_formats as formats
from voxolith_viewer import serve

FIELD = "Paste a share code"
MARKUP = '<img src="x" onerror="throw 1"> **b** {1}'


def test_a_code_typed_key_by_key_opens_once_it_is_whole(visit, keep, recwarn):
    tab = visit(keep())
    code = vx.encode("well", seed=vx.MAX_SEED, values={"look.wear": 0.123456789})
    tab.field(FIELD).press_sequentially(code[:-1])
    expect(tab.field(FIELD)).to_have_value(code[:-1])
    expect(tab.error).to_have_count(0)
    tab.shows(keep())
    tab.field(FIELD).press("Enter")
    expect(tab.error).to_contain_text("share code")
    tab.field(FIELD).press(code[-1])
    expect(tab.code).to_have_text(code)
    expect(tab.error).to_have_count(0)
    tab.page.keyboard.press("Control+z")
    tab.shows(keep())
    assert not recwarn.list  # the terminal hears nothing of half-typed codes


def test_colours_last_through_a_pasted_code_and_those_that_cannot_are_named(visit, keep, tower):
    roles = (tower.roles[0], replace(tower.roles[1], id="rubble"), tower.roles[2])

    def build(params, rng):
        model = tower.build(params, rng).model
        return vx.Design(vx.DenseModel(model.data, roles, model.anchor))

    vx.register(replace(tower, id="test/wall", roles=roles, build=build, presets={"wall": tower.presets["keep"]}))
    tab = visit(keep(), voxels_per_metre=20, colors={"core": "#00ff00"})
    tab.recolor("Shell", "#0000ff")
    tab.copy_code()
    tab.enter("Seed", "8")
    tab.shows("keep", seed=8)
    tab.title.press("Control+v")
    tab.shows(keep())
    assert tab.address == {"code": vx.encode(keep()), "scale": "20", "color.shell": "0000ff", "color.core": "00ff00"}

    tab.field(FIELD).fill(vx.encode("wall", seed=2))
    tab.shows("wall", seed=2)
    tab.field(FIELD).press("Enter")  # out of habit
    tab.settle()
    expect(tab.note).to_contain_text("no role for your colour of core")
    assert tab.address == {"code": vx.encode("wall", seed=2), "color.shell": "0000ff"}
    tab.wait_for_share("blue", lambda share: share > 0.1)


def test_a_code_pasted_into_the_gallerys_search_opens(visit, keep):
    tab = visit(keep())
    tab.copy_code()
    tab.page.keyboard.press("/")
    expect(tab.field("Search")).to_be_focused()
    tab.page.keyboard.press("Control+v")
    expect(tab.title).to_be_visible()
    assert tab.address == {"code": vx.encode(keep())}


def test_a_second_code_replaces_the_first_and_a_paste_opens_wherever_the_focus_is(visit, keep):
    tab = visit(keep())
    tab.field(FIELD).focus()
    for seed in (1, 2):
        tab.paste(vx.encode("keep", seed=seed))
        tab.shows("keep", seed=seed)
        tab.page.keyboard.press("End")
    places = [*map(tab.field, (FIELD, "Seed", "Height", "Season", "Hollow", "Shell")), tab.page.locator("#canvas")]
    for seed, place in enumerate(places, 10):
        for name, form in [("low wall", "{}"), ("keep", "http://localhost:1/view?code={}&color.core=00ff00")]:
            place.focus()
            tab.paste(form.format(vx.encode(name, seed=seed)))
            tab.shows(name, seed=seed)
            tab.settle()
    tab.field("Seed").select_text()
    tab.paste("99")
    tab.page.keyboard.press("Enter")
    tab.shows("keep", seed=99)
    bookmark = tab.page.url

    tab.button("Download").click()
    tab.paste(vx.encode("well", seed=3))
    expect(tab.page.get_by_role("dialog")).to_be_hidden()
    tab.page.get_by_role("link", name="Gallery", exact=True).click()
    tab.paste(bookmark)
    expect(tab.title).to_be_visible()
    assert tab.page.url == bookmark
    expect(tab.error).to_have_count(0)


def test_a_files_colours_return_on_another_port(visit, keep, saved, tmp_path, state_folder):
    contents = saved(vx.generate(keep()), "keep.vox")
    first = visit()
    first.drop("keep.vox", contents)
    first.recolor("Shell", "#0000ff")
    dropped = visit()
    dropped.drop("keep.vox", contents)
    for tab in (dropped, visit(formats.load(tmp_path / "keep.vox"))):
        expect(tab.field("Shell")).to_have_value("#0000ff")
        expect(tab.note).to_contain_text("colours that you last gave it")
    (kept,) = state_folder.rglob("*.json")
    tab.button("Reset all").click()
    expect(tab.field("Shell")).to_have_value("#e61a1a")
    assert not kept.exists()
    kept.write_text("[1")
    expect(visit(formats.load(tmp_path / "keep.vox")).field("Shell")).to_have_value("#e61a1a")


def test_a_downloaded_species_file_opens_as_the_same_model(visit, keep, tmp_path):
    tab = visit(keep(**{"shape.height": 9}), voxels_per_metre=20, colors={"shell": "#0000ff"})
    name, contents = tab.download("Species file")
    (tmp_path / name).write_bytes(contents)
    before = formats.load(io.BytesIO(tab.download("NumPy")[1]), format="npz").model
    dropped = visit()
    dropped.drop(name, contents)
    for again in (dropped, visit(tmp_path / name)):
        expect(again.field("Seed")).to_have_value("7")
        expect(again.page.locator(".changed")).to_have_count(0)
        after = formats.load(io.BytesIO(again.download("NumPy")[1]), format="npz").model
        assert (after.digest(), after.roles, after.voxels_per_metre) == (before.digest(), before.roles, 20)


def test_a_species_files_own_values_are_its_baseline(visit):
    tab = visit()
    tab.drop("squat.toml", b'extends = "keep"\nvalues = { "shape.height" = 9, "look.hollow" = true }')
    expect(tab.field("Height")).to_have_value("9")
    changed, opened = tab.page.locator(".changed label"), tab.address
    expect(changed).to_have_count(0)
    tab.enter("Height, as a number", "20")  # the preset's own
    tab.field("Hollow").uncheck()
    tab.field("Season").select_option("winter")
    expect(changed).to_have_text(["Season", "Height", "Hollow"])
    tab.page.reload()
    tab.button("Reset all").click()
    expect(tab.field("Height")).to_have_value("9")
    expect(changed).to_have_count(0)
    assert tab.address == opened


def test_a_file_is_shown_as_it_is_and_tuning_keeps_its_colours(visit, keep, saved, tmp_path):
    saved(vx.generate(keep(), voxels_per_metre=20).with_colors({"shell": "#0000ff"}), "old.vox")
    tab = visit(formats.load(tmp_path / "old.vox"), colors={"snow": "#123456"})
    expect(tab.field("Height")).to_have_count(0)
    tab.wait_for_share("blue", lambda share: share > 0.1)
    tab.button("Tune from its share code").click()
    expect(tab.field("Height")).to_have_value("20")
    assert tab.address == {"code": vx.encode(keep()), "scale": "20", "color.shell": "0000ff", "color.snow": "123456"}

    tab.page.go_back()
    expect(tab.field("Height")).to_have_count(0)
    tab.recolor("Shell", "#00ff00")
    tab.button("Tune from its share code").click()
    expect(tab.field("Height")).to_have_value("20")
    expect(tab.field("Shell")).to_have_value("#00ff00")


def test_a_dropped_model_opens_and_outlives_the_server(open_tab, keep, saved):
    with serve(port=0) as url:
        tab = open_tab(url)
        tab.drop("notes.txt", b"no model")
        expect(tab.error).to_contain_text("Cannot open notes.txt")
        tab.drop("cut.vox", b"VOX ")
        expect(tab.error).to_contain_text("cut.vox")
        tab.drop("keep.vox", saved(vx.generate(keep()), "keep.vox"))
        tab.recolor("Shell", "#0000ff")
        tab.settle()
    with serve(port=int(url.rpartition(":")[2])):
        tab.page.reload()
        tab.shows(keep())
        tab.wait_for_share("blue", lambda share: share > 0.1)


def test_a_species_file_opens_and_lasts_through_tuning(visit, tmp_path):
    file = tmp_path / "blue.toml"
    file.write_text('extends = "keep"\nheight = 0.5\ncolors.shell = "#0000ff"')
    tab = visit()
    with tab.page.expect_file_chooser() as chooser:
        tab.button("Open file").click()
    chooser.value.set_files(file)
    expect(tab.title).to_have_text("Blue")
    expect(tab.field("Metres tall")).to_have_value("0.5")
    tab.enter("Seed", "12")
    tab.shows(file, seed=12)
    tab.field("Preset").select_option("test/tower:keep")
    tab.shows("keep", seed=12)


def test_names_stay_text(visit, keep, saved, tower):
    def build(params, rng):
        if params.look.hollow:
            raise RuntimeError(MARKUP)
        return tower.build(params, rng)

    entity = vx.generate(keep())
    roles = [replace(role, name=MARKUP) for role in entity.model.roles]
    model = vx.DenseModel(entity.model.data, roles, entity.model.anchor)
    vx.register(replace(tower, build=build, description=MARKUP, presets={MARKUP: tower.presets["keep"]}))
    tab = visit()
    tab.cards.filter(has_text=MARKUP).click()
    expect(tab.page.locator("#about")).to_have_text(MARKUP)
    tab.field("Hollow").check()
    expect(tab.error).to_contain_text(f"RuntimeError: {MARKUP}")
    tab.drop("odd.npz", saved(replace(entity, id=MARKUP, model=model), "odd.npz"))
    expect(tab.field("Height")).to_have_count(0)
    expect(tab.title).to_have_text(MARKUP)
    expect(tab.page.locator(".color label").first).to_have_text(MARKUP)
    expect(tab.page.locator('img[src="x"]')).to_have_count(0)


def test_a_warning_appears_in_the_page(visit, keep, tower, recwarn):
    vx.register(replace(tower, version="0.9.0"))
    old = vx.encode("low wall", seed=3)
    vx.unregister(tower.id)
    tab = visit(keep())
    tab.enter(FIELD, old)
    expect(tab.note).to_contain_text("from test/tower 0.9.0, and 1.0.0 is installed")
    expect(tab.title).to_have_text("Low wall")
    assert "0.9.0" in str(recwarn.pop(vx.VoxolithWarning).message)  # the terminal hears of it too
