"""Take the pictures of docs/viewer.md, in Chromium."""

import re
import shutil
from io import BytesIO
from urllib.parse import urlencode

from PIL import Image
from playwright.sync_api import Page, expect, sync_playwright

from voxolith_viewer import serve

from . import ROOT

_WIDTH, _HEIGHT = 1280, 800
_DESIGN = {"preset": "maple", "seed": 42, "set.look.season": "autumn"}
_CARDS_IN_SIGHT, _SEEDS = 12, 8
_PATIENCE = 300_000  # milliseconds, enough for a first compile
_SOFTWARE_DRAWING = ["--enable-unsafe-swiftshader", "--disable-gpu-compositing"]
_WEBP_QUALITY = 82
_DRAW_WORLD = """async () => {
    const { stage, walker } = (await import(new URL("page/main.js", location.href))).visit;
    const view = { hour: 13, haze: 1, fov: 75, quality: 1 };
    stage.aim(walker, view, innerWidth / innerHeight);
    await stage.world.settle(stage.camera);
    stage.draw(walker, view, [2 * innerWidth, 2 * innerHeight]);
}"""


def main() -> None:
    """Write docs/images/viewer.webp, viewer-gallery.webp and viewer-world.webp."""
    expect.set_options(timeout=_PATIENCE)
    with serve(port=0) as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_SOFTWARE_DRAWING)
        page = browser.new_page(
            viewport={"width": _WIDTH, "height": _HEIGHT}, device_scale_factor=2, reduced_motion="reduce"
        )
        page.goto(url)
        for place in range(_CARDS_IN_SIGHT):
            expect(page.locator(".card").nth(place).locator("img")).to_be_visible()
        _save(page, "viewer-gallery")
        page.goto(f"{url}/view?{urlencode(_DESIGN)}")
        # Before the model arrives, as each new size of the stage is another slow frame.
        expect(page.locator("#title")).to_have_text("Maple")
        page.get_by_role("button", name="Other seeds").dispatch_event("click")
        expect(page.locator("#facts")).to_contain_text("triangles")
        expect(page.locator(".tile img")).to_have_count(_SEEDS)
        _save(page, "viewer")
        _save_world(page, url)


def _save_world(page: Page, url: str) -> None:
    page.add_init_script("if (top !== window) requestAnimationFrame = () => 0")  # one slow frame is enough
    page.goto(f"{url}/view?world=valley")
    expect(page).to_have_url(re.compile("#at="))
    page.frames[1].evaluate(_DRAW_WORLD)
    _save(page, "viewer-world")


def _save(page: Page, name: str) -> None:
    picture = Image.open(BytesIO(page.screenshot(animations="disabled", timeout=_PATIENCE))).convert("RGB")
    picture.reduce(2).save(ROOT / f"docs/images/{name}.webp", quality=_WEBP_QUALITY, method=6)


if __name__ == "__main__":
    main()
