"""Tiny generators, and a real Chromium that looks at the viewer."""

import io
import os
import shutil
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

import voxolith_engine as vx
from voxolith_engine import _discovery
from voxolith_viewer import serve

ROLES = (
    vx.Role("shell", "Shell", (0.9, 0.1, 0.1), "stone"),
    vx.Role("core", "Core", (1, 1, 0), "wood"),
    vx.Role("snow", "Snow", (1, 1, 1), "snow"),
)
# In milliseconds. It is spent only on a failure, or on a first compile.
PATIENCE = 120_000
WINDOW = {"width": 800, "height": 900}
SCENE = {"x": 0, "y": 200, "width": 400, "height": 500}


@dataclass(frozen=True)
class Shape:
    height: int = vx.integer(20, 4, 40, label="Height", help="From the ground to the roof.")
    half_width: int = vx.integer(4, 2, 16, label="Half width")


@dataclass(frozen=True)
class Look:
    season: str = vx.choice("summer", ("summer", "winter"), label="Season")
    wear: float = vx.number(0.5, 0, 1, 0.1, label="Wear")
    hollow: bool = vx.toggle(False, label="Hollow")


@dataclass(frozen=True)
class Params:
    shape: Shape = Shape()
    look: Look = Look()


def build(params, rng):
    half = params.shape.half_width
    data = np.ones((2 * half, params.shape.height, 2 * half), np.uint8)
    data[1:-1, 1:-1, 1:-1] = 0 if params.look.hollow else 2
    data[:, -1] = 3 if params.look.season == "winter" else 1
    data[0, :, 0] = rng.random(params.shape.height) >= params.look.wear
    return vx.Design(vx.DenseModel(data, ROLES, (half, 0, half)))


def refine(design, k, rng):
    native = design.model
    vx.check_budget(native.data.size * k**3 / 512)
    data = native.data.repeat(k, 0).repeat(k, 1).repeat(k, 2)
    data[data == 2] = 0
    return vx.DenseModel(data, ROLES, [k * place for place in native.anchor], 10 * k).to_sparse()


TOWER = vx.Generator(
    id="test/tower",
    name="Tower",
    version="1.0.0",
    description="A square tower.",
    kind="building",
    roles=ROLES,
    presets={"keep": Params(), "low wall": Params(Shape(6, 12))},
    build=build,
    refine=refine,
    scales=(10, 20),
)
WELL = replace(TOWER, id="test/well", name="Well", presets={"well": Params(Shape(8, 3))}, scales=(10,))


@pytest.fixture(autouse=True)
def tower(monkeypatch):
    """The first of the two generators that this process sees."""
    monkeypatch.setattr(_discovery, "_installed", lambda: vx.Discovery({TOWER.id: TOWER, WELL.id: WELL}, {}, {}))
    monkeypatch.setattr(_discovery, "_registered", {})
    return TOWER


@pytest.fixture(scope="module")
def browser():
    # Not for the whole session: while Playwright runs, its event loop is in the way of other packages' tests.
    with sync_playwright() as playwright:
        names = ["chromium", "chromium-browser", "google-chrome", playwright.chromium.executable_path]
        path = next(filter(None, map(shutil.which, names)), None)
        if path is None:
            reason = "no Chromium: put one on PATH, or run `uv run playwright install chromium`"
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
        expect.set_options(timeout=PATIENCE)
        yield playwright.chromium.launch(executable_path=path, args=["--enable-unsafe-swiftshader"])


class Tab:
    """The page, as a user meets it."""

    def __init__(self, page):
        self.page = page
        self.code, self.error = page.locator(".vx-code"), page.get_by_role("alert").and_(page.locator(".vx-error"))
        self.facts, self.warning = page.locator(".vx-facts").last, page.locator(".vx-warning")

    def field(self, label):
        return self.page.locator(f'div:has(> div > p > label:text-is("{label}"))').locator("input:visible")

    def slider(self, label):
        return self.page.locator(f'div:has(> div > p > label:text-is("{label}"))').get_by_role("slider")

    def pick(self, label, option):
        self.field(label).click()
        self.page.get_by_role("option", name=option, exact=True).click()

    def press(self, name):
        self.page.get_by_role("button", name=name).click()

    def download(self, suffix):
        with self.page.expect_download() as pending:
            self.press(suffix)
        return pending.value.suggested_filename, Path(pending.value.path()).read_bytes()

    def wait_for_share(self, channel, is_right):
        """Wait until the share of the scene in which one of red, green and blue stands out is right."""
        for _ in range(100):
            pixels = np.asarray(Image.open(io.BytesIO(self.page.screenshot(clip=SCENE))).convert("RGB"), int)
            share = np.mean(pixels[..., channel] > np.delete(pixels, channel, axis=2).max(axis=2) + 70)
            if is_right(share):
                return share
            self.page.wait_for_timeout(200)
        raise AssertionError(f"Channel {channel} stayed at {share:.1%} of the scene.")


@pytest.fixture
def visit(browser):
    """Serve something and open it. The page must raise no error, and ask nothing of another host."""
    faults = []
    with ExitStack() as stack:

        def open_tab(subject, **options):
            url = stack.enter_context(serve(subject, port=0, **options))
            page = stack.enter_context(browser.new_context(viewport=WINDOW)).new_page()
            page.set_default_timeout(PATIENCE)
            page.on("pageerror", lambda error: faults.append(error))
            page.on("request", lambda sent: sent.url.startswith((url, "blob:", "data:")) or faults.append(sent.url))
            page.goto(f"{url}/?fixedDpr=0.25")  # without a graphics card, every pixel is slow
            page.locator(".vx-facts, .vx-error").first.wait_for()
            return Tab(page)

        yield open_tab
    assert faults == []
