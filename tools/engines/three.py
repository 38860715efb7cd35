"""three.js in Chromium, with software drawing. The page is served from disk, with no socket."""

import base64
import io
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PIL import Image
from playwright.sync_api import Browser, Page, Route, sync_playwright

from voxolith_formats import wind_shader

from . import MissingEngineError

_HERE = Path(__file__).parent
_MODULES = _HERE.parents[1] / "packages/formats/tests/node_modules"
_ORIGIN = "http://localhost"
_SAME_LEVELS = 8
"""Two pixels count as the same while none of their channels differs by more than this."""

Point = Sequence[float]


class Drawing(NamedTuple):
    """A frame, on a clear background, and what the renderer counted in it."""

    picture: Image.Image
    triangles: int
    calls: int


class Three:
    """A page that holds one model at a time."""

    def __init__(self, page: Page) -> None:
        self._page, self._faults = page, list[str]()
        page.on("pageerror", lambda error: self._faults.append(str(error)))
        page.on("console", lambda line: self._faults.append(line.text) if line.type == "error" else None)
        page.route("**/*", self._serve)
        page.goto(_ORIGIN)

    def load(self, path: Path) -> dict[str, Any]:
        """Load a `.glb`, and give the corners of its box, `low` and `high`, and the `names` of its nodes."""
        self._page.set_input_files("input", path)  # a route would carry it as text, and take seconds
        return self._call("load", None)

    def ray(self, start: Point, end: Point) -> list[float] | None:
        """Give the first point at which a line meets the model."""
        return self._call("ray", [list(start), list(end)])

    def draw(
        self,
        eye: Point,
        target: Point,
        *,
        size: tuple[int, int] = (400, 400),
        lit: bool = True,
        shadows: bool = False,
        antialias: bool = False,
        time: float | None = None,
    ) -> Drawing:
        """Draw the model in sunlight, or else in its flat colours. With a `time`, the wind shader bends it."""
        view = {"eye": list(eye), "target": list(target), "size": list(size), "time": time}
        drawn = self._call("draw", view | {"lit": lit, "shadows": shadows, "antialias": antialias})
        picture = Image.open(io.BytesIO(base64.b64decode(drawn["picture"].partition(",")[2])))
        return Drawing(picture.convert("RGBA"), drawn["triangles"], drawn["calls"])

    def _call(self, function: str, argument: object) -> Any:
        result = self._page.evaluate(f"argument => {function}(argument)", argument)
        if self._faults:
            raise RuntimeError("\n".join(self._faults))
        return result

    def _serve(self, route: Route) -> None:
        name = route.request.url.removeprefix(f"{_ORIGIN}/")
        if name == "wind.js":
            route.fulfill(body=wind_shader("three.js"), content_type="text/javascript")
        elif name == "favicon.ico":
            route.fulfill(body="")
        else:
            route.fulfill(path=_MODULES / name if name else _HERE / "three.html")


@contextmanager
def open_three() -> Iterator[Three]:
    """Open a page, for the length of the `with` block."""
    if not (_MODULES / "three").is_dir():
        raise MissingEngineError("no three.js: run `npm install --prefix packages/formats/tests`")
    with open_chromium() as browser:
        yield Three(browser.new_page())


@contextmanager
def open_chromium() -> Iterator[Browser]:
    """Start a browser that draws in software, for the length of the `with` block."""
    with sync_playwright() as playwright:
        names = ["chromium", "chromium-browser", "google-chrome", playwright.chromium.executable_path]
        if (path := next(filter(None, map(shutil.which, names)), None)) is None:
            raise MissingEngineError("no Chromium: put one on PATH, or run `uv run playwright install chromium`")
        flags = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]
        yield playwright.chromium.launch(executable_path=path, args=flags)


def share_that_differs(one: Image.Image, other: Image.Image) -> float:
    """Compare two frames. The share is of the pixels that the model covers in either, not of the whole frame."""
    first, second = np.asarray(one, int), np.asarray(other, int)
    covered = (first[..., 3] > 0) | (second[..., 3] > 0)
    return float((np.abs(first - second).max(axis=2) > _SAME_LEVELS)[covered].mean())
