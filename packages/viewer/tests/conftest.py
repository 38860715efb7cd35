"""Tiny generators, and a real Chromium that looks at the viewer."""

import io
import json
import os
import shutil
import time
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

import numpy as np
import platformdirs
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

import voxolith_engine as vx
import voxolith_formats as formats
from voxolith_engine import _discovery
from voxolith_viewer import serve

ROLES = (
    vx.Role("shell", "Shell", (0.9, 0.1, 0.1), "stone"),
    vx.Role("core", "Core", (1, 1, 0), "wood"),
    vx.Role("snow", "Snow", (1, 1, 1), "snow"),
)
# In milliseconds. It is spent only on a failure, or on a first compile.
PATIENCE = 120_000
WINDOW = {"width": 800, "height": 600}
PIXEL_RATIO = 0.5  # without a graphics card, every pixel is slow
SOFTWARE_DRAWING = ["--enable-unsafe-swiftshader", "--disable-gpu-compositing"]
CHANNELS = {"red": 0, "green": 1, "blue": 2}


@dataclass(frozen=True)
class Shape:
    stage: str = vx.choice("whole", ("whole", "ruin"), label="Stage")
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
    data[half:, params.shape.height // 2 :] *= params.shape.stage == "whole"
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
    presets={"keep": Params(), "low wall": Params(Shape(height=6, half_width=12))},
    build=build,
    refine=refine,
    scales=(10, 20),
)
SHAFT = Params(Shape(height=8, half_width=3))
WELL = replace(
    TOWER,
    id="test/well",
    name="Well",
    description="A shaft for water.",
    kind="waterworks",
    presets={"well": SHAFT},
    species={"well": vx.Species(name="well", generator="test/well", params=SHAFT, tags=("desert",))},
    scales=(10,),
)


@pytest.fixture(autouse=True)
def tower(monkeypatch):
    """The first of the two generators that this process sees."""
    monkeypatch.setattr(_discovery, "_installed", lambda: vx.Discovery({TOWER.id: TOWER, WELL.id: WELL}, {}, {}))
    monkeypatch.setattr(_discovery, "_registered", {})
    return TOWER


@pytest.fixture(autouse=True)
def state_folder(monkeypatch, tmp_path_factory):
    """Where the colours of files are remembered."""
    folder = tmp_path_factory.mktemp("state")
    monkeypatch.setattr(platformdirs, "user_state_path", lambda *_: folder)
    return folder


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
        yield playwright.chromium.launch(executable_path=path, args=SOFTWARE_DRAWING)


class Tab:
    """The page, as a user meets it."""

    def __init__(self, page):
        self.page = page
        self.code, self.facts, self.title = page.locator("#code"), page.locator("#facts"), page.locator("#title")
        self.error, self.note = page.locator(".message.error"), page.locator(".message.note")
        self.cards = page.locator(".card:visible strong")

    @property
    def address(self):
        return dict(parse_qsl(urlsplit(self.page.evaluate("location.href")).query))

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def enter(self, label, text):
        self.field(label).fill(text)
        self.field(label).press("Enter")

    def recolor(self, label, color):
        self.field(label).fill(color)
        expect(self.button(f"Reset {label}")).to_be_visible()

    def shows(self, *request, **more):
        expect(self.code).to_have_text(vx.encode(*request, **more))

    def copy_code(self):
        self.button("Copy the share code").click()
        assert self.page.evaluate("navigator.clipboard.readText()") == self.code.inner_text()

    def paste(self, text):
        self.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("Control+v")

    def settle(self):
        expect(self.page.locator("#stage")).to_have_attribute("aria-busy", "false")

    def drop(self, name, contents):
        make = """([name, bytes]) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([new Uint8Array(bytes)], name));
            return transfer;
        }"""
        transfer = {"dataTransfer": self.page.evaluate_handle(make, [name, list(contents)])}
        self.page.dispatch_event("body", "dragover", transfer)
        expect(self.page.get_by_text("Drop a model")).to_be_visible()
        self.page.dispatch_event("#drop", "drop", transfer)

    def choose(self, label):
        if not self.page.get_by_role("dialog").is_visible():
            self.button("Download").click()
        self.page.get_by_role("radio", name=label).check()
        expect(self.page.locator("#save")).to_be_enabled()

    def download(self, label):
        self.choose(label)
        with self.page.expect_download() as pending:
            self.page.locator("#save").click()
        return pending.value.suggested_filename, Path(pending.value.path()).read_bytes()

    def look(self):
        """Give the pixels of the stage, between the facts and the buttons."""
        middle = {"x": 0, "y": 160, "width": 480, "height": 370}
        return np.asarray(Image.open(io.BytesIO(self.page.screenshot(clip=middle))).convert("RGB"), int)

    def wait_for(self, measure, is_right):
        """Look at the stage until a measure of its pixels is right, and give that."""
        deadline = time.monotonic() + PATIENCE / 1000
        while not is_right(value := measure(self.look())):
            assert time.monotonic() < deadline, f"The stage stayed at {value}."
        return value

    def wait_for_share(self, color, is_right):
        """Wait until the share of the stage in which red, green or blue stands out is right."""
        at = CHANNELS[color]
        return self.wait_for(lambda seen: np.mean(seen[..., at] > np.delete(seen, at, 2).max(2) + 70), is_right)

    def wait_for_change(self, before):
        self.wait_for(lambda seen: np.mean(np.abs(seen - before).max(2) > 30), lambda share: share > 0.001)


@pytest.fixture
def open_tab(browser):
    """Open addresses, in tabs of one window. A page must raise no error, and ask nothing of another host."""
    faults = []
    with browser.new_context(viewport=WINDOW, device_scale_factor=PIXEL_RATIO, reduced_motion="reduce") as context:
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        context.on("request", lambda sent: sent.url.startswith(("http://127.0.0.1:", "blob:")) or faults.append(sent))

        def open_tab(url):
            page = context.new_page()
            page.goto(url)
            page.locator("#stage[aria-busy=false]:visible, .card:visible").first.wait_for()
            return Tab(page)

        yield open_tab
    assert faults == []


@pytest.fixture
def visit(open_tab):
    """Serve something and open it. Starting a server takes some milliseconds."""
    with ExitStack() as stack:
        yield lambda *subject, **options: open_tab(stack.enter_context(serve(*subject, port=0, **options)))


@pytest.fixture
def keep():
    """Give the first preset with seed 7, and any other values."""
    return lambda **values: vx.resolve("keep", seed=7, values=values)


@pytest.fixture
def saved(tmp_path):
    """Give the file that the library itself writes of an entity."""

    def saved(entity, name, **options):
        formats.save(entity, tmp_path / name, **options)
        return (tmp_path / name).read_bytes()

    return saved


class Client:
    """A server, as a program meets it."""

    def __init__(self, url):
        self.host = urlsplit(url).netloc

    def send(self, path, headers=(), body=None):
        with closing(HTTPConnection(self.host, timeout=PATIENCE / 1000)) as connection:
            connection.request("GET" if body is None else "POST", path, body, dict(headers))
            with connection.getresponse() as reply:
                return reply.status, reply.headers, reply.read()

    def ask(self, question, query, body=None):
        *_, answer = self.send(f"/api/{question}?{urlencode(query)}", body=body)
        end = 4 + int.from_bytes(answer[:4], "little")
        return json.loads(answer[4:end]), answer[end:]


@pytest.fixture
def client():
    with serve(port=0) as url:
        yield Client(url)
