"""Take the pictures of docs/viewer.md, in Chromium."""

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


def main() -> None:
    """Write docs/images/viewer.webp and viewer-gallery.webp."""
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


def _save(page: Page, name: str) -> None:
    picture = Image.open(BytesIO(page.screenshot(animations="disabled", timeout=_PATIENCE))).convert("RGB")
    picture.reduce(2).save(ROOT / f"docs/images/{name}.webp", quality=_WEBP_QUALITY, method=6)


if __name__ == "__main__":
    main()
