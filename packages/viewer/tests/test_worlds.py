"""Worlds and biomes: their cards, the site on the stage, the map, and what they download as."""

import io
import re
import shlex
import threading
import zipfile
from dataclasses import replace
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest
import tomli
from PIL import Image
from playwright.sync_api import expect

import voxolith_engine as vx
from voxolith_cli import main
from voxolith_scatter import BIOMES, WORLDS, _tables, scatter
from voxolith_viewer import _gallery, _lands, _recipes, _sites, serve
from voxolith_viewer._design import Land

VILLAGE = """description = "Towers on a green."
season = "summer"
[ground]
relief = 1
[ground.surfaces]
grass = { colors = ["#10c010"] }
snow = { colors = ["#ffffff"], seasons = ["winter"] }
[layers.towers]
species = ["keep"]
variants = 1
sizes = [3, 3]
scale = 4
density = 1
spacing = 6
"""
COUNTY = """description = "A green island."
[land]
form = "island"
[ground]
relief = 12
water = 0
water_color = "#1030e0"
[biomes.alpine]
[sites.camp]
size = [6, 6]
[paths.trail]
through = ["camp", "summit"]
"""
SMALL = {"world": "valley", "seed": "1", "season": "summer", "size": "100"}
# In software a frame takes seconds, so a site draws only when a test asks it to.
STILL = "if (top !== window) requestAnimationFrame = () => 0"
VISIT = "async () => (await import(new URL('page/main.js', location.href))).visit"


@pytest.fixture
def toy_lands(monkeypatch, tmp_path):
    """Only one world and one biome, which have nothing but towers."""
    for name, text in {"alpine": VILLAGE, "valley": COUNTY}.items():
        (tmp_path / f"{name}.toml").write_text(text)
        monkeypatch.setitem(_tables._FILES, name, tmp_path / f"{name}.toml")
    monkeypatch.setattr(_gallery, "BIOMES", ["alpine"])
    monkeypatch.setattr(_gallery, "WORLDS", ["valley"])
    monkeypatch.setenv("VOXOLITH_THREADS", "1")  # another process would not know the towers
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def tab(toy_lands, open_tab):
    """The gallery."""
    with serve(port=0) as url:
        tab = open_tab(url)
        tab.page.add_init_script(STILL)
        yield tab


def go(tab, view=""):
    tab.page.goto(f"{tab.page.url.rpartition('/')[0]}/view?world=valley&size=100{view}")
    tab.settle()


def view_of(tab):
    return dict(parse_qsl(urlsplit(tab.page.evaluate("location.href")).fragment))


def site_of(tab):
    tab.settle()
    site = tab.page.locator("#site").element_handle().content_frame()
    site.wait_for_url("**/index.html*")
    return site.evaluate_handle(VISIT)


def stands_at(tab, x, z):
    """Wait until the walker is at a place, and the tab's address has its eye there, and the map its marker."""
    visit = site_of(tab)
    while visit.evaluate("({ walker: { feet } }) => [feet.x, feet.z]") != pytest.approx([x, z], abs=0.6):
        assert tab.page.evaluate("performance.now()") < 120_000, view_of(tab)
        tab.page.wait_for_timeout(50)
    feet = visit.evaluate("({ walker: { feet } }) => [feet.x, feet.z].map((at) => Number(at.toFixed(2)))")
    expect(tab.page).to_have_url(re.compile("#at={:g},[-0-9.]+,{:g}&".format(*feet)))
    chart, marker = (tab.page.locator(one).bounding_box() for one in ("#map", "#marker"))
    middle = [
        (marker[at] + marker[side] / 2 - chart[at]) / chart[side] for at, side in (("x", "width"), ("y", "height"))
    ]
    assert middle == pytest.approx([x / 100, z / 100], abs=0.02)


def click_map(tab, x, z):
    side = tab.page.locator("#map").bounding_box()["width"]
    tab.page.locator("#map").click(position={"x": x * side / 100, "y": z * side / 100})


def map_pixels(tab):
    tab.settle()
    data = tab.page.locator("#map canvas").evaluate(
        "async (map) => [...new Uint8Array(await (await new Promise((give) => map.toBlob(give))).arrayBuffer())]"
    )
    return np.asarray(Image.open(io.BytesIO(bytes(data))).convert("RGB"), int)


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def run(command):
    words = shlex.split(command)
    assert main(words[1:]) == 0
    return Path(words[-1])


def test_a_card_costs_no_land_and_leads_to_it(tab, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("voxolith_viewer._workshop.scatter", None)
        tab.page.reload()
        for search in ("landscape", "world"):
            tab.field("Search").fill(search)
            expect(tab.cards).to_have_text(["Valley", "Alpine"])
        expect(tab.page.locator(".card .land img")).to_have_count(2)
    tab.cards.last.click()
    expect(tab.page.locator("#extent")).to_contain_text("48 \N{MULTIPLICATION SIGN} 48 m")
    assert site_of(tab).evaluate("(visit) => visit.stage.world.name") == "alpine"
    assert tab.address == {"biome": "alpine", "seed": "1", "season": "summer", "area": "48"}
    assert tab.download("Mesh")[0] == "alpine-1.glb"
    expect(tab.page.locator("#command")).to_contain_text("voxolith scatter alpine --seed 1 --area 48x48")
    tab.button("Close").click()
    tab.page.get_by_role("link", name="keep").click()
    tab.wait_for_share("red", lambda share: share > 0.1)
    expect(tab.page.locator("#site, #map:visible")).to_have_count(0)
    expect(tab.page.locator("#related a")).to_have_text(["valley", "alpine"])


def test_the_site_draws_under_the_viewers_policy(tab):
    go(tab, "#at=50,60,50&look=0,-89&fov=30&fly")
    draw = """async ({ stage, walker }) => {
        const picture = await stage.picture(walker, { hour: 12, haze: 0, fov: 30, quality: 0.25 }, [16, 16]);
        return [...new Uint8Array(await picture.arrayBuffer())];
    }"""
    picture = Image.open(io.BytesIO(bytes(site_of(tab).evaluate(draw)))).convert("RGB")
    red, green, blue = np.median(picture, axis=(0, 1))
    assert green > 1.5 * max(red, blue)


def test_the_map_shows_what_the_record_holds(tab):
    go(tab)
    pixels, record = map_pixels(tab), scatter("valley", seed=1, map_size=(100, 100)).record()

    def colors_at(places):
        x, z = (np.array(places)[:, [0, -1]].T * len(pixels) / 100).astype(int).clip(0, len(pixels) - 1)
        return pixels[z, x].T

    is_wet = ~np.isnan(np.array(record["ground"]["water_heights"], float))
    red, green, blue = colors_at(np.argwhere(np.ones_like(is_wet))[:, ::-1])
    assert 0.1 < is_wet.mean() < 0.9
    assert np.mean((blue > green + 70) == is_wet.ravel()) > 0.97
    assert np.ptp(np.percentile(green[(green > red + 70) & (green > blue)], [5, 95])) > 20  # hills are shaded
    red, green, _ = colors_at([one["position"] for one in record["placements"]])
    assert np.mean(red > green + 70) > 0.7
    assert np.median(colors_at(record["paths"]["trail"]["points"]), axis=1).min() > 180
    expect(tab.page.locator("#map span")).to_have_text(["camp"])


def test_a_click_a_key_and_a_button_go_there_and_make_no_step(tab):
    go(tab, "#at=50,50&look=90,20&hour=9")
    stands_at(tab, 50, 50)
    steps = tab.page.evaluate("history.length")
    click_map(tab, 30, 70)
    stands_at(tab, 30, 70)
    assert view_of(tab).items() >= {"look": "90,0", "hour": "9"}.items()
    expect(tab.page.locator("#site")).to_be_focused()
    for key in ("ArrowRight", "Shift+ArrowUp"):
        tab.page.locator("#map").press(key)
    stands_at(tab, 32, 60)
    tab.button("From above").click()
    stands_at(tab, 50, 100)
    assert site_of(tab).evaluate("(visit) => visit.walker.isFlying")
    tab.button("Camp").click()
    stands_at(tab, *site_of(tab).evaluate("(visit) => visit.stage.world.sites.camp.position")[::2])
    assert not site_of(tab).evaluate("(visit) => visit.walker.isFlying")
    assert tab.page.evaluate("history.length") == steps


def test_the_address_holds_the_seed_the_season_and_the_view(tab):
    go(tab, "#hour=9")
    site_of(tab).evaluate("(visit) => visit.walker.standAt(40, 60)")
    stands_at(tab, 40, 60)
    summer, link = map_pixels(tab), tab.page.evaluate("location.href")
    tab.field("Season").select_option("winter")
    expect(tab.page.locator("#site")).to_have_attribute("src", re.compile("winter"))
    stands_at(tab, 40, 60)
    assert map_pixels(tab).mean() > summer.mean() + 20
    tab.page.reload()
    stands_at(tab, 40, 60)
    tab.enter("Seed", "2")
    expect(tab.page.locator("#site")).to_have_attribute("src", re.compile("valley-2-winter-100m/index.html#hour=9$"))
    assert site_of(tab).evaluate("({ stage: { world } }) => [world.seed, world.season]") == [2, "winter"]
    assert tab.address == SMALL | {"seed": "2", "season": "winter"}
    tab.page.locator("#site").focus()
    tab.page.keyboard.press("Control+z")
    expect(tab.page.locator("#site")).to_have_attribute("src", re.compile("valley-1-winter"))
    stands_at(tab, 40, 60)
    tab.page.locator("#site").focus()
    tab.paste(link.partition("#")[0] + "#at=70,45")
    expect(tab.field("Season")).to_have_value("summer")
    stands_at(tab, 70, 45)
    tab.page.evaluate("location.hash = 'at=55,35'")
    stands_at(tab, 55, 35)
    tab.button("Undo").click()
    stands_at(tab, 70, 45)


def test_a_world_reports_its_progress_and_stops_for_a_model(tab, tower):
    is_slow, has_stopped = threading.Event(), threading.Event()

    def build(params, rng):
        try:
            while is_slow.is_set():
                vx.report_progress("digging", 1, 4)
                has_stopped.wait(0.02)
        except Exception:
            is_slow.clear()
            has_stopped.set()
            raise
        return tower.build(params, rng)

    go(tab)  # away from the gallery, whose pictures would be slow too
    vx.register(replace(tower, build=build, version="1.0.1"))
    is_slow.set()
    tab.enter("Seed", "99")
    expect(tab.page.locator("#busy")).to_have_text("Digging 25%")
    expect(tab.page.get_by_text("A first world takes")).to_be_visible()
    tab.enter("Paste a share code", vx.encode("well", seed=1))
    tab.wait_for_share("red", lambda share: share > 0.1)
    assert has_stopped.wait(60)
    expect(tab.error).to_have_count(0)
    go(tab, "&seed=99#at=50,50")
    stands_at(tab, 50, 50)


def test_each_download_is_what_its_command_writes(tab):
    go(tab, "&season=winter")
    zips = {}
    for label, stem in {"Web site": "valley-1-winter-100m-web", "Godot project": "valley-1-winter-100m-godot"}.items():
        name, contents = tab.download(label)
        with zipfile.ZipFile(io.BytesIO(contents)) as archive:
            zips[label] = {name: archive.read(name) for name in archive.namelist()}
        assert name == f"{stem}.zip"
        assert zips[label] == files_in(run(tab.page.locator("#command").inner_text()))
    assert tab.page.locator("#contents td:first-child").all_inner_texts() == ["project.godot", "world/", "world.tscn"]
    name, contents = tab.download("Scene file")
    Path(name).write_bytes(contents)
    again = files_in(run(tab.page.locator("#command").inner_text()))
    assert {name for name in again if again[name] != zips["Web site"][name]} == {
        "index.html",  # these hold the scene's name, which is now the file's
        "data/index.bin",
        "data/.voxolith.json",
    }


@pytest.mark.usefixtures("toy_lands")
def test_only_the_viewer_may_frame_a_site_and_old_ones_go(client, monkeypatch):
    folder = client.ask("site", SMALL)[0]["folder"]
    status, headers, _ = client.send(f"{folder}index.html")
    assert status == 200
    assert "default-src 'self';" in headers["Content-Security-Policy"]
    assert headers["Content-Security-Policy"].endswith("frame-ancestors 'self'")
    assert client.send("/view")[1]["Content-Security-Policy"].endswith("frame-ancestors 'none'")
    for place in ("iframe", "document"):
        assert client.send(f"{folder}index.html", {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": place})[0] == 403
    assert [client.send(path)[0] for path in (f"{folder}../../_app.py", "/site/moon/index.html")] == [404, 404]
    monkeypatch.setattr(_sites, "_KEPT_BYTES", 1)
    with serve(port=0) as url:
        small = type(client)(url)
        folders = [small.ask("site", SMALL | {"season": season})[0]["folder"] for season in ("summer", "winter")]
        assert [small.send(f"{folder}data/land.bin")[0] for folder in folders] == [404, 200]


@pytest.mark.parametrize("name", [*WORLDS, *BIOMES])
def test_every_shipped_land_has_a_card_and_a_scene_file(name):
    table = _lands.land_table(name)
    presets = [{"name": one, "tags": [], "pictures": [one]} for one in _lands.species_in(table)]
    (card,) = [card for card in _gallery.land_cards(presets) if name in card["address"].values()]
    assert len(card["pictures"]) == 4
    assert all(vx.rgb(color) for color in card["colors"].values())
    size = {"map_size": [100, 100]} if name in WORLDS else {}
    assert tomli.loads(_recipes.scene_file(Land(name, 1, "autumn", 100))) == {**table, "season": "autumn", **size}
