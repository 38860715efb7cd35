"""In Chromium: what the controls make, and how it is shown."""

import threading
from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect

import voxolith_engine as vx
from voxolith_viewer import _scene

BY = " \N{MULTIPLICATION SIGN} "


def test_height_any_scale_stage_and_season(visit, keep):
    tab = visit(keep())
    expect(tab.field("Snow")).to_be_hidden()
    tab.field("Season").select_option("winter")
    expect(tab.field("Snow")).to_be_visible()
    tab.field("Stage").select_option("ruin")
    tab.enter("Metres tall", "4")
    tab.enter("Voxels per metre", "7.5")
    expect(tab.facts).to_contain_text(f"{BY}30{BY}")
    expect(tab.facts).to_contain_text(f"{BY}4{BY}")
    expect(tab.facts).to_contain_text("triangles")
    code = vx.encode(keep(**{"look.season": "winter", "shape.stage": "ruin"}), height=4)
    assert tab.address == {"code": code, "scale": "7.5"}


def test_the_figure_has_the_height_of_a_person(visit, keep):
    tab = visit(keep(**{"shape.height": 18, "shape.half_width": 2}), colors={"shell": "#00ff00", "core": "#00ff00"})
    tab.wait_for_share("red", lambda share: share == 0)
    tab.button("Person").click()
    tab.wait_for_share("red", lambda share: share > 0.005)  # the coat

    def height_of_coat_over_tower(seen):
        red, green = seen[..., 0] - seen[..., 1], seen[..., 1] - seen[..., 0]
        return (red > 70).any(1).sum() / (green > 70).any(1).sum()

    tab.page.locator("#canvas").press("-")
    tab.wait_for(height_of_coat_over_tower, lambda ratio: 0.3 < ratio < 0.4)  # 0.62 m beside 1.8 m


@pytest.mark.parametrize("is_meshed", [True, False])
def test_zoom_goes_toward_the_pointer(visit, keep, monkeypatch, is_meshed):
    monkeypatch.setattr(_scene, "_MAX_MESH_BYTES", 1 << 20 if is_meshed else 0)
    tab = visit(keep(**{"look.season": "winter"}), colors={"snow": "#0000ff"})
    for key in "---":
        tab.page.locator("#canvas").press(key)
    tab.wait_for_share("red", lambda share: 0 < share < 0.2)
    far = tab.wait_for_share("blue", lambda share: 0 < share < 0.03)
    seen = tab.look()
    row, column = np.argwhere(seen[..., 2] > seen[..., :2].max(2) + 70).mean(0) / len(seen) * 370
    tab.page.mouse.move(column, 160 + row)  # on the roof, which a zoom to the middle would lose
    tab.page.mouse.wheel(0, -400)
    tab.wait_for_share("blue", lambda share: share > 2.5 * far)


def test_a_family_of_roles_is_recoloured_together_in_its_shades(visit, keep, tower):
    shades = {"moss": "#5f8a3a", "moss.dark": "#3f6428", "moss.light": "#86a04a"}
    roles = tuple(vx.Role(key, key.capitalize(), vx.rgb(color), "moss") for key, color in shades.items())

    def build(params, rng):
        return vx.Design(vx.DenseModel((np.indices((9, 9, 9)).sum(0) % 3 + 1).astype(np.uint8), roles, (4, 0, 4)))

    vx.register(replace(tower, id="test/tuft", roles=roles, build=build, presets={"tuft": tower.presets["keep"]}))
    tab = visit("tuft")
    tab.recolor("Moss", "#2030d0")
    tab.wait_for(lambda seen: np.mean(seen[..., 1] > seen[..., [0, 2]].max(2) + 20), lambda green: green == 0)
    tab.wait_for_share("blue", lambda share: share > 0.1)
    mid, dark, light = (vx.rgb(tab.address[f"color.{key}"]) for key in shades)
    assert vx.hex_color(mid) == "#2030d0"
    assert sum(dark) < sum(mid) < sum(light)

    tab.page.get_by_text("Single shades").click()
    tab.recolor("Moss alone", "#ff0000")
    expect(tab.field("Moss")).to_have_value("#ff0000")
    assert vx.rgb(tab.address["color.moss.dark"]) == dark
    tab.button("Reset Moss").click()
    expect(tab.field("Moss.dark")).to_have_value(shades["moss.dark"])
    assert list(tab.address) == ["code"]


def test_the_stage_comes_back_when_the_graphics_card_does(visit, keep):
    tab = visit(keep())
    tab.wait_for_share("red", lambda share: share > 0.1)
    card = tab.page.evaluate_handle("canvas.getContext('webgl2').getExtension('WEBGL_lose_context')")
    card.evaluate("(card) => card.loseContext()")
    tab.wait_for_share("red", lambda share: share == 0)
    card.evaluate("(card) => card.restoreContext()")
    tab.wait_for_share("red", lambda share: share > 0.1)


def test_wind_moves_a_plant_and_not_a_stone(visit, keep, tower):
    leaves = tuple(replace(role, substance="leaf") for role in tower.roles)

    def build(params, rng):
        model = tower.build(params, rng).model
        return vx.Design(vx.DenseModel(model.data, leaves, model.anchor))

    vx.register(replace(tower, id="test/hedge", roles=leaves, build=build, presets={"hedge": tower.presets["keep"]}))
    tab = visit(keep())
    expect(tab.button("Wind")).to_be_disabled()
    tab.enter("Paste a share code", vx.encode("hedge", seed=1))
    expect(tab.button("Wind")).to_be_enabled()
    tab.wait_for_share("red", lambda share: share > 0.1)
    still = tab.look()
    tab.button("Wind").click()
    tab.wait_for_change(still)


def test_a_model_too_large_to_mesh_is_drawn_and_follows_the_camera(visit, keep, monkeypatch):
    monkeypatch.setattr(_scene, "_MAX_MESH_BRICKS", 1)
    tab = visit(keep(), voxels_per_metre=20)
    note = tab.page.get_by_text("Too large to mesh")
    expect(note).to_be_visible()
    near = tab.wait_for_share("red", lambda share: share > 0.1)
    tab.page.mouse.move(200, 300)
    tab.page.mouse.wheel(0, 400)
    tab.wait_for_share("red", lambda share: 0 < share < 0.7 * near)
    tab.button("Fit to view").click()
    tab.wait_for_share("red", lambda share: share > 0.9 * near)
    tab.field("Scale").select_option("native")
    expect(note).to_have_count(0)
    expect(tab.page.locator("#picture")).to_be_hidden()


def test_slow_work_reports_its_progress_and_stops_for_a_newer_request(visit, keep, tower):
    has_stopped = threading.Event()

    def build(params, rng):
        try:
            while params.look.hollow and not has_stopped.wait(0.02):
                vx.report_progress("digging", 1, 4)
        finally:
            if params.look.hollow:
                has_stopped.set()
        return tower.build(params, rng)

    vx.register(replace(tower, build=build))
    tab = visit(keep())
    tab.field("Hollow").check()
    expect(tab.page.locator("#busy")).to_have_text("Digging 25%")
    tab.field("Hollow").uncheck()
    tab.shows(keep())
    tab.settle()
    assert has_stopped.wait(60)


def test_a_failure_clears_the_stage_and_the_page_carries_on(visit, keep):
    tab = visit(keep(), memory_budget=4096)
    tab.field("Scale").select_option("20")
    expect(tab.error).to_contain_text("over the memory budget")
    tab.button("Dismiss").click()  # its letters are red too
    expect(tab.error).to_have_count(0)
    tab.wait_for_share("red", lambda share: share == 0)
    tab.button("Undo").click()
    tab.wait_for_share("red", lambda share: share > 0.1)
