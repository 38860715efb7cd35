"""A world's page in Chromium, with software drawing. It is served from disk, with no socket."""

import base64
import io
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from PIL import Image
from playwright.sync_api import Page, Route

from .standing import Cost, Frame, View

ADDRESS = "http://localhost/some/folder/"
_PATIENCE = 600_000  # milliseconds. In software, the largest picture takes two idle cores two minutes.

_FRAME = """
const [{ x, z, yaw, pitch, height }, settings, size] = given;
const { stage, walker } = visit;
const { info, domElement, shadowMap } = stage.renderer;
const view = { ...(await import("./page/address.js")).DEFAULTS, quality: 1, ...settings };
const ground = stage.world.heightAt(x, z);
walker.feet.set(x, ground + height - 1.7, z);
walker.look.set((pitch * Math.PI) / 180, (yaw * Math.PI) / 180, 0);
stage.aim(walker, view, size[0] / size[1]);
await stage.world.settle(stage.camera);

let shadows;
const renderShadows = shadowMap.render;
shadowMap.render = (...rest) => {
  info.reset();
  renderShadows.apply(shadowMap, rest);
  shadows = [info.render.triangles, info.render.calls];
  info.reset();
};
stage.draw(walker, view, size);
shadowMap.render = renderShadows;
let nodes = 0;
stage.scene.traverse(() => nodes++);
return { picture: domElement.toDataURL(), ground, seen: [info.render.triangles, info.render.calls], shadows, nodes };
"""


def picture_at(address: str) -> Image.Image:
    """Open what a canvas's `toDataURL` gave."""
    return Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2]))).convert("RGB")


class Site:
    """A folder that `--web` wrote, in a page. Any error or warning there is a failure."""

    def __init__(self, page: Page, folder: Path) -> None:
        self.page, self._folder = page, folder
        self.faults: list[str] = []
        self.requests: list[str] = []
        """Paths within the folder, in order."""
        page.set_default_timeout(_PATIENCE)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda line: self._note(line.type, line.text))
        page.route("**/*", self._serve)

    def open(self, view: str = "", *, is_still: bool = False) -> None:
        """Load the page. A still one draws only when it is asked to, since every frame is slow."""
        self.page.goto("about:blank")
        if is_still:
            self.page.add_init_script("requestAnimationFrame = () => 0")
        self.page.goto(f"{ADDRESS}index.html#{view}")
        self.run("")

    def run(self, body: str, given: object = None) -> Any:
        """Run the body of a function that has the page's `visit`, and what is `given`."""
        start = f'const {{ visit }} = await import("{ADDRESS}page/main.js");'
        result = self.page.evaluate(f"async (given) => {{ {start}\n{body} }}", given)
        if self.faults:
            raise RuntimeError("The page complained:\n" + "\n".join(self.faults))
        return result

    def frame(self, view: View, size: tuple[int, int], **settings: float) -> Frame:
        """Draw a view, once all of it has loaded."""
        found = self.run(_FRAME, [view._asdict(), settings, list(size)])
        picture = picture_at(found["picture"])
        return Frame(picture, found["ground"], Cost(*found["seen"]), Cost(*found["shadows"]), found["nodes"])

    def _note(self, kind: str, text: str) -> None:
        if kind in ("error", "warning") and "GPU stall" not in text:  # which reading a picture back always causes
            self.faults.append(text)

    def _serve(self, route: Route) -> None:
        name = unquote(urlsplit(route.request.url).path.removeprefix(urlsplit(ADDRESS).path))
        self.requests.append(name)
        if route.request.url.startswith(ADDRESS) and (self._folder / name).is_file():
            route.fulfill(path=self._folder / name)
        else:
            route.fulfill(status=404)
