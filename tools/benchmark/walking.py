"""What the valley costs as a world to walk in: to make, to load, and in a frame."""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

from tools.engines.three import open_chromium
from tools.landscapes.browsing import Site
from tools.landscapes.standing import Frame, View, stand_in
from tools.landscapes.viewpoints import costly_views
from tools.landscapes.visiting import visit

from .landscape import run_scatter, seconds_of_oak

_SIZE = (320, 180)
_MOVED = 'extends = "valley"\nsites.camp.at = [500, 430]\n'


def walking_table(side: int = 1000) -> Iterator[str]:
    """Measure a valley of some size, and give the lines of a Markdown table."""
    yield f"| The valley of {side:,} m | |"
    yield "|---|--:|"
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        game, site, moved = folder / "game", folder / "site", folder / "moved.toml"
        moved.write_text(_MOVED, "utf-8")
        common, store = ["--seed=7", "--jobs=1", f"--map-size={side}x{side}"], folder / "store"
        run_scatter(["meadow", "--area=20x20", "--jobs=1", f"--web={site}"], folder / "compiling")
        seconds, megabytes = run_scatter(["valley", *common, f"--godot={game}", f"--web={site}"], store)
        yield f"| CPU time from an empty store | {seconds:.0f} s, or {seconds / seconds_of_oak():,.0f} oaks |"
        yield f"| Peak memory | {megabytes:,.0f} MB |"
        yield f"| The folder for Godot; for the web | {_megabytes(game):.0f} MB; {_megabytes(site):.0f} MB |"
        if side == 1000:
            seconds, _ = run_scatter([str(moved), *common, f"--godot={folder / 'moved'}"], store)
            yield f"| CPU time after moving a site | {seconds:.0f} s, or {seconds / seconds_of_oak():,.0f} oaks |"
        window = ["--area=1000x1000", f"--origin={(side - 1000) // 2},{(side - 1000) // 2}"]
        run_scatter(["valley", *common, *window, f"--output={folder / 'valley.json'}"], store)
        yield from _frames(folder, costly_views(json.loads((folder / "valley.json").read_bytes())))


def _frames(folder: Path, views: list[View]) -> Iterator[str]:
    run_scatter(["temperate-forest", "--seed=7", f"--output={folder / 'hectare.tscn'}"], folder / "store")
    (hectare,) = stand_in(folder / "hectare.tscn", [View(50, 50, 0)], _SIZE)
    (first,) = visit(folder / "game", views[1:2], size=_SIZE, renderer="gl_compatibility").frames
    ratio = first.seconds / hectare.seconds
    yield f"| Godot's time to the first whole frame, over a hectare's `.tscn` | {ratio:.1f} times |"
    yield from _costs("Godot", visit(folder / "game", views, size=_SIZE).frames)
    with open_chromium() as browser:
        page = Site(browser.new_page(), folder / "site")
        page.open(is_still=True)
        yield from _costs("a browser", [page.frame(view, _SIZE) for view in views])


def _costs(engine: str, frames: list[Frame]) -> Iterator[str]:
    seen, shadows = max(one.seen.triangles for one in frames), max(one.shadows.triangles for one in frames)
    calls, nodes = max(one.seen.calls + one.shadows.calls for one in frames), max(one.nodes for one in frames)
    yield f"| Triangles in {engine}: in view; for shadows | {seen / 1e6:.2f}; {shadows / 1e6:.2f} million |"
    yield f"| Draw calls in {engine}, with shadows; nodes | {calls}; {nodes:,} |"


def _megabytes(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6
