"""In Chromium: the address holds the design, and no step of it is lost."""

from playwright.sync_api import expect

import voxolith_engine as vx
from voxolith_viewer import serve


def press_new_seed(tab):
    before = tab.code.inner_text()
    tab.button("New seed").click()
    expect(tab.code).not_to_have_text(before)
    return tab.code.inner_text()


def test_undo_and_back_return_to_an_earlier_seed(visit, keep):
    tab = visit(keep())
    expect(tab.button("Undo")).to_be_disabled()
    first, second = press_new_seed(tab), press_new_seed(tab)
    tab.page.keyboard.press("Control+z")
    expect(tab.code).to_have_text(first)
    expect(tab.field("Seed")).to_have_value(str(vx.decode(first).seed))
    tab.page.keyboard.press("Control+Shift+z")
    expect(tab.code).to_have_text(second)
    expect(tab.button("Redo")).to_be_disabled()
    tab.page.go_back()
    expect(tab.code).to_have_text(first)

    tab.page.reload()
    tab.button("Undo").click()
    tab.shows(keep())
    tab.page.keyboard.press("Control+z")  # there is no earlier step, and the viewer is not left
    tab.page.keyboard.press("Control+y")
    expect(tab.code).to_have_text(first)


def test_undo_to_the_gallery_leaves_redo_and_no_stale_help(visit):
    tab = visit()
    hint = tab.page.locator("#hint")
    tab.cards.first.click()
    tab.field("Height").hover()
    expect(hint).to_contain_text("From the ground")
    tab.button("Undo").click()
    expect(tab.field("Search")).to_be_visible()
    expect(tab.button("Undo")).to_be_disabled()
    tab.button("Redo").click()
    expect(tab.title).to_be_visible()
    expect(hint).to_contain_text("Point at a control")


def test_a_drag_moves_the_model_at_once_and_is_one_undo(visit, keep):
    tab = visit(keep())
    slider = tab.field("Height")
    slider.hover()
    box = slider.bounding_box()
    tab.page.mouse.down()
    for x, height in [(box["x"] - 20, 4), (799, 40)]:
        tab.page.mouse.move(x, box["y"], steps=3)
        expect(tab.facts).to_contain_text(f"in 8 \N{MULTIPLICATION SIGN} {height} ")  # before the button is let go
    tab.page.mouse.up()
    tab.shows(keep(**{"shape.height": 40}))
    tab.page.keyboard.press("Control+z")
    tab.shows(keep())
    expect(slider).to_have_value("20")


def test_a_changed_control_says_so_and_resets_alone(visit, keep):
    tab = visit(keep(**{"look.wear": 0.8}))
    changed = tab.page.locator(".changed label")
    expect(changed).to_have_text(["Wear"])
    tab.field("Height").press("ArrowRight")
    tab.recolor("Shell", "#0000ff")
    expect(changed).to_have_text(["Height", "Wear", "Shell"])
    tab.button("Reset Height").click()
    expect(changed).to_have_text(["Wear", "Shell"])
    expect(tab.field("Height")).to_have_value("20")
    tab.shows(keep(**{"look.wear": 0.8}))
    tab.button("Reset all").click()
    expect(changed).to_have_count(0)
    assert tab.address == {"code": vx.encode(keep())}


def test_tabs_are_independent(visit, open_tab, keep):
    one = visit(keep())
    other = open_tab(one.page.url)
    other.enter("Seed", "12")
    other.shows("keep", seed=12)
    one.field("Hollow").check()
    one.shows(keep(**{"look.hollow": True}))
    other.page.reload()
    other.shows("keep", seed=12)


def test_a_bookmark_brings_all_back_on_a_restarted_server(open_tab, keep):
    with serve(keep(), port=0) as url:
        tab = open_tab(url)
        tab.field("Season").select_option("winter")
        tab.field("Scale").select_option("20")
        tab.recolor("Shell", "#0000ff")
        tab.settle()
    bookmark = tab.page.url
    tab.button("New seed").click()
    expect(tab.error).to_contain_text("The viewer is not answering")

    with serve("well", port=0) as again:
        tab = open_tab(bookmark.replace(url, again))
        tab.shows(keep(**{"look.season": "winter"}))
        expect(tab.field("Scale")).to_have_value("20")
        expect(tab.field("Shell")).to_have_value("#0000ff")
        tab.wait_for_share("blue", lambda share: share > 0.1)


def test_a_refused_value_and_a_broken_address_are_explained(visit, keep):
    tab = visit(keep())
    tab.enter("Height, as a number", "41")
    expect(tab.error).to_contain_text("shape.height must be")
    expect(tab.field("Height, as a number")).to_have_value("20")
    tab.shows(keep())
    tab.page.goto(tab.page.url[:-3])
    expect(tab.error).to_contain_text("share code")
    tab.page.get_by_role("link", name="Gallery", exact=True).click()
    expect(tab.cards).to_have_count(3)
