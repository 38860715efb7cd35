"""In Chromium: choosing among pictures, and doing so by keyboard."""

from dataclasses import replace

from playwright.sync_api import expect

import voxolith_engine as vx
from voxolith_viewer import _api


def test_it_opens_on_pictures_with_search_and_tags(visit):
    tab = visit()
    expect(tab.cards).to_have_text(["Keep", "Low wall", "Well"])
    expect(tab.page.locator(".card img")).to_have_count(3)
    tab.page.wait_for_function("() => [...document.images].some((one) => one.naturalWidth > 200)")
    tab.field("Search").fill("/square, LOW")
    expect(tab.cards).to_have_text(["Low wall"])
    tab.button("desert").click()
    expect(tab.page.get_by_text("Nothing matches")).to_be_visible()
    tab.field("Search").clear()
    expect(tab.cards).to_have_text(["Well"])
    tab.cards.click()
    tab.shows("well", seed=1)

    tab.page.go_back()
    expect(tab.button("desert")).to_have_attribute("aria-pressed", "true")
    tab.button("desert").click()
    tab.button("Building").click()
    tab.page.reload()
    expect(tab.cards).to_have_text(["Keep", "Low wall"])


def test_a_search_finds_what_a_person_means(visit, tower, monkeypatch):
    for name, kind, substance, tags, about in [
        ("oak", "tree", "leaf", ("temperate",), "A broad dome."),
        ("prickly pear", "cactus", "flower", ("desert",), "Pads on pads."),
        ("fly agaric", "mushroom", "fungus", (), "It grows under trees, and among daisies."),
    ]:
        params, roles = tower.presets["keep"], tuple(replace(role, substance=substance) for role in tower.roles)
        species = vx.Species(name=name, generator=f"test/{kind}", params=params, description=about, tags=tags)
        parts = {"roles": roles, "presets": {name: params}, "species": {name: species}}
        vx.register(replace(tower, id=f"test/{kind}", name=kind, kind=kind, **parts))
    biome = {"name": "desert", "kind": "biome", "about": "Sand.", "address": {"biome": "desert"}}
    lists = {key: [] for key in ("tags", "groups", "keywords", "pictures")}
    monkeypatch.setattr(_api, "land_cards", lambda _: [biome | lists])
    tab = visit()
    for names, searches in {
        ("Oak",): ["trees", "Oaks", "temp", "a broad tree"],
        ("Prickly pear",): ["cacti", "cactuses", "desert plant", "plants of the desert", "prickly-pear", "PEAR_pri"],
        ("Fly agaric",): ["mushrooms", "fungi", "daisy", "flyagaric"],
        ("Desert",): ["landscape", "worlds", "desert landscapes"],
        (): ["oad", "constructor", "desert oak"],
        ("Prickly pear", "Well", "Desert"): ["desert"],
    }.items():
        for search in searches:
            tab.field("Search").fill(search)
            assert (search, tuple(tab.cards.all_inner_texts())) == (search, names)
    tab.page.keyboard.press("ArrowDown")
    expect(tab.page.locator(".card:visible").first).to_be_focused()


def test_a_strip_of_other_seeds_is_one_click_away(visit, keep):
    tab = visit(keep())
    tab.button("Other seeds").click()
    expect(tab.page.locator(".tile img")).to_have_count(8)
    tab.button("Seed 9").click()
    tab.shows("keep", seed=9)
    expect(tab.button("Seed 9")).to_have_attribute("aria-pressed", "true")
    with tab.page.expect_response(lambda reply: "thumbnail" in reply.url and "color.shell=0000ff" in reply.url):
        tab.recolor("Shell", "#0000ff")
    tab.button("More seeds").click()
    tab.button("Seed 15").click()
    tab.shows("keep", seed=15)


def test_from_the_gallery_to_a_file_by_keyboard_alone(visit):
    tab = visit()
    press = tab.page.keyboard.press

    def tab_to(target, key="Tab"):
        for _ in range(30):
            press(key)
            if target.evaluate("(element) => element === document.activeElement"):
                return
        raise AssertionError(f"{key} never reaches {target}.")

    tab.page.keyboard.type("tower")
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        press(key)
    expect(tab.title).to_be_focused()
    tab.shows("low wall", seed=1)
    tab_to(tab.field("Height"))
    expect(tab.page.locator("#hint")).to_have_text("From the ground to the roof. (shape.height)")
    press("ArrowRight")
    tab.shows("low wall", seed=1, values={"shape.height": 7})
    expect(tab.field("Height")).to_be_focused()
    press("n")
    expect(tab.field("Seed")).not_to_have_value("1")
    code = tab.code.inner_text()

    tab_to(tab.page.locator("#canvas"), "Shift+Tab")
    tab.settle()
    near = tab.wait_for_share("red", lambda share: share > 0.1)
    for key in "---":
        press(key)
    tab.wait_for_share("red", lambda share: 0 < share < near / 2)
    press("f")
    tab.wait_for_share("red", lambda share: share > 0.8 * near)

    tab_to(tab.button("Download"), "Shift+Tab")
    press("Enter")
    expect(tab.page.get_by_role("radio", name="Light mesh")).to_be_focused()
    press("ArrowUp")
    expect(tab.page.locator("#save")).to_contain_text(".toml")
    with tab.page.expect_download():
        press("Enter")
    press("Escape")
    expect(tab.button("Download")).to_be_focused()
    assert vx.decode(code).values["shape.height"] == 7


def test_nothing_spills_over_at_any_width(visit, keep):
    tab = visit(keep())
    tab.button("Other seeds").click()
    spills = """() => [...document.querySelectorAll("html, .bar, .sheet, .scene, #stage")]
        .filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.className || one.id)"""
    for width in (1280, 800, 390):
        tab.page.set_viewport_size({"width": width, "height": 600})
        assert tab.page.evaluate(spills) == []
        expect(tab.button("Download")).to_be_in_viewport(ratio=1)
