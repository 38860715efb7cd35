from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tools.engines.three import open_chromium
from tools.landscapes.browsing import ADDRESS, Site, picture_at
from tools.landscapes.standing import View
from voxolith_scatter import scatter

pytestmark = pytest.mark.slow

# The body moves by the page's own controls, but nothing is drawn: in software a frame takes seconds.
RUN_FOR = """
visit.stage.draw = (walker, view) => visit.stage.aim(walker, view, 1);
const heights = [];
for (let frame = 0; frame <= given * 30; frame++) {
  visit.step((window.clock = (window.clock ?? 0) + 1000 / 30));
  await visit.stage.world.settle(visit.stage.camera);
  heights.push(visit.walker.feet.y);
}
return { feet: visit.walker.feet.toArray(), lowest: Math.min(...heights), highest: Math.max(...heights) };
"""


@pytest.fixture(scope="module")
def browser(engine_needed):
    with ExitStack() as stack:
        with engine_needed():
            started = stack.enter_context(open_chromium())
        yield started


@pytest.fixture
def site_of(browser):
    with ExitStack() as stack:

        def site_of(scene, view="", **options):
            scatter(scene, seed=1).save(web="site")
            context = stack.enter_context(browser.new_context(viewport={"width": 390, "height": 600}, **options))
            site = Site(context.new_page(), Path("site").resolve())
            site.open(view, is_still=True)
            return site

        yield site_of


def holding(site, key, seconds):
    site.page.keyboard.down(key)
    moved = site.run(RUN_FOR, seconds)
    site.page.keyboard.up(key)
    return moved


def press(site, name):
    site.page.get_by_role("button", name=name).dispatch_event("click")


def test_keys_walk_jump_swim_and_fly_and_a_rock_is_solid(site_of, level):
    site = site_of(level, "at=74,20&look=-90,0")
    assert holding(site, "w", 3)["feet"][0] == pytest.approx(80 - 0.3 - 0.3, abs=0.15)
    site.open("at=40,10&look=-90,0")
    assert holding(site, "Space", 0.5)["highest"] == pytest.approx(4.9, abs=0.2)
    swum = holding(site, "ArrowUp", 9)
    assert swum["feet"][0] > 60
    assert 3.5 - 1.7 < swum["lowest"] < 3.5 - 1
    site.page.keyboard.press("f")
    assert holding(site, "Space", 1)["feet"][1] > 15
    assert holding(site, "w", 4)["feet"][0] == 100


def test_a_bridge_carries_a_walker(site_of, level):
    site = site_of(level)
    (x, _, z), (far_x, _, far_z) = site.run("return visit.stage.world.paths.way.crossings[0].ends")
    site.open(f"at={x},{z}&look={np.degrees(np.arctan2(x - far_x, z - far_z))},0")
    crossed = holding(site, "w", 4)
    assert crossed["feet"][0] > far_x
    assert crossed["lowest"] > 3.5


def test_the_mouse_and_fingers_look_and_move(site_of, level):
    site = site_of(level, "at=20,90&look=0,0", has_touch=True)
    site.page.mouse.move(300, 300)
    site.page.mouse.down()
    site.page.mouse.move(200, 260)
    site.page.mouse.up()
    assert site.run("return visit.walker.look.toArray().slice(0, 2)") == pytest.approx([0.1, 0.25])
    fingers = site.page.context.new_cdp_session(site.page)
    for kind, y, x in (("touchStart", 400, 300), ("touchMove", 340, 350)):
        points = [{"x": 80, "y": y, "id": 1}, {"x": x, "y": 300, "id": 2}]
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    x, _, z = site.run(RUN_FOR, 1)["feet"]
    assert (x, z) == pytest.approx((20, 90 - 4.3), abs=0.4)


def test_the_address_holds_the_view(site_of, level):
    site = site_of(level, "at=30,12.5,40&look=200,-10&hour=7&haze=nonsense&fov=9999&fly")
    press(site, "Picture")
    site.page.get_by_label("Haze").fill("2.5")
    site.page.wait_for_function("location.hash == '#at=30,12.5,40&look=200,-10&hour=7&haze=2.5&fly'", polling=100)
    site.page.evaluate("location.hash = 'at=70,80'")
    site.page.wait_for_function("location.hash.startsWith('#at=70,5.7,80&')", polling=100)


def test_a_picture_has_the_size_and_the_hour_that_were_chosen(site_of, level):
    site = site_of(level, "at=20,12,30&look=0,30&fov=50")
    noon, dusk = (np.asarray(site.frame(View(20, 30, 0), (64, 36), hour=hour).picture).mean() for hour in (12, 18.5))
    assert dusk < 0.7 * noon
    site.open("at=20,40,30&look=0,50&fov=50&quality=0.25&fly")
    press(site, "Picture")
    site.page.get_by_label("Size").select_option("3840x2160", force=True)
    with site.page.expect_download() as download:
        press(site, "Save PNG")
    picture = Image.open(download.value.path())
    red, _, blue = np.asarray(picture.convert("RGB")).mean(axis=(0, 1))
    assert (picture.size, download.value.suggested_filename) == ((3840, 2160), "landscape-1.png")
    assert blue > red > 40


@pytest.mark.parametrize(("hour", "sunny", "shady"), [(8, -90, 90), (16, 90, -90)])
def test_the_sun_stands_at_the_scenes_hour(site_of, level, hour, sunny, shady):
    site = site_of(level | {"sky": {"hour": hour}})
    toward, away = (np.asarray(site.frame(View(20, 30, yaw, 25), (128, 72)).picture) for yaw in (sunny, shady))
    assert (toward.min(axis=2) > 235).any()
    assert not (away.min(axis=2) > 235).any()


def test_near_cells_load_first_and_all_comes_from_the_folder(site_of, world):
    site = site_of(world)
    site.frame(View(150, 150, 0), (32, 18))
    kinds = [name.split("/")[1] for name in site.requests if name.startswith("data/")]
    assert next(name for name in site.requests if "/cells/" in name) == "data/cells/2_2.bin"
    assert kinds.index("models") < kinds.index("blocks")
    assert all(Path("site", name).is_file() for name in site.requests)


def test_quality_follows_the_pace_of_the_frames(site_of, level):
    noting = "for (let frame = 0; frame < given[1]; frame++) visit.pace.note(given[0]); return visit.pace.quality"
    site = site_of(level)
    assert [site.run(noting, frames) for frames in ([0.2, 20], [1 / 60, 600], [1 / 60, 6000])] == [0.25, 0.25, 1]


def test_a_missing_file_is_named(site_of, level):
    site = site_of(level)
    Path("site/data/land.bin").unlink()
    site.page.reload()
    status = "document.getElementById('status').textContent"
    site.page.wait_for_function(f"{status}.includes('land.bin could not be loaded')", polling=100)


def test_the_manuals_own_game_draws_the_world(site_of, level):
    site = site_of(level)
    manual = (Path(__file__).parents[3] / "docs/web.md").read_text("utf-8")
    Path("site/game.html").write_text(manual.split("```html\n")[1].split("```")[0], "utf-8")
    site.page.add_init_script("requestAnimationFrame = (draw) => (window.draw = draw)")
    site.page.goto(f"{ADDRESS}game.html")
    site.page.wait_for_function("'draw' in window", polling=100)
    picture = site.page.evaluate("draw(0), document.querySelector('canvas').toDataURL()")
    red, _, blue = np.asarray(picture_at(picture))[-50:].mean(axis=(0, 1))
    assert red > 1.3 * blue  # soil
    assert not site.faults
