"""Draw the manual's pictures of landscapes: from above, and from eye height in Godot."""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tools.docs import ROOT
from voxolith_scatter import BIOMES, WORLDS, Landscape, scatter

from .standing import View
from .viewpoints import in_the_open
from .village import follow_walkthrough
from .visiting import visit

_FOLDER = ROOT / "docs" / "images"
_SEED = 7
_ABOVE, _EYE, _HERO = (800, 500), (888, 500), (1600, 760)
_SAMPLES = 1.5  # along a pixel's side
_BIOME_VIEWS = {
    "alpine": View(90, 88, 25, 3),
    "boreal-forest": View(74, 88, 30, 6),
    "desert": View(76, 76, 35, 3),
    "jungle": View(86, 92, 20, 8),
    "meadow": View(66, 74, 25, 0),
    "savanna": View(76, 74, 35, 2),
    "temperate-forest": View(84, 84, 40, 8),
    "wetland": View(56, 21, 0, 0),
}
_WORLD_VIEWS = {
    "valley": View(392, 437, 262, 2),
    "island": View(356, 781, 285, 2),
    "canyon": View(485, 250, 269, 2),
    "highlands": View(668, 614, 49, 2),
}
_HERO_VIEW = View(560, 480, 64, 5, 2.2)


def main() -> None:
    """Draw all the pictures, or those that are named."""
    drawers: dict[str, Callable[[Path], Image.Image]] = {"hero": _hero, "worlds": _inside_worlds}
    drawers |= {f"landscapes/{name}": partial(_biome, name) for name in BIOMES}
    drawers |= {f"landscapes/{name}": partial(_world, name) for name in WORLDS} | {"landscapes/village": _village}
    paths = {Path(path).name: path for path in drawers}
    parser = argparse.ArgumentParser(prog="python -m tools.landscapes", description=__doc__)
    parser.add_argument("names", nargs="*", default=list(paths), metavar="NAME")
    for name in parser.parse_args().names:
        with TemporaryDirectory() as scratch:
            drawers[paths[name]](Path(scratch)).save(_FOLDER / f"{paths[name]}.webp", quality=80)
        print(f"drew {name}", flush=True)


def _hero(scratch: Path) -> Image.Image:
    return _inside(scatter("valley", seed=_SEED), _HERO_VIEW, _HERO, scratch)


def _inside_worlds(scratch: Path) -> Image.Image:
    sheet = Image.new("RGB", (2 * _EYE[0], 2 * _EYE[1]))
    for place, (name, view) in enumerate(_WORLD_VIEWS.items()):
        picture = _inside(scatter(name, seed=_SEED), view, _EYE, scratch)
        sheet.paste(picture, (place % 2 * _EYE[0], place // 2 * _EYE[1]))
    return sheet


def _biome(name: str, scratch: Path) -> Image.Image:
    landscape, both = scatter(name, seed=_SEED), Image.new("RGB", (_ABOVE[0] + _EYE[0], _EYE[1]))
    both.paste(landscape.picture().resize(_ABOVE, Image.Resampling.LANCZOS))
    both.paste(_inside(landscape, in_the_open(landscape.record(), _BIOME_VIEWS[name]), _EYE, scratch), (_ABOVE[0], 0))
    return both


def _world(name: str, _: Path) -> Image.Image:
    return scatter(name, seed=_SEED).picture()


def _village(scratch: Path) -> Image.Image:
    follow_walkthrough(scratch)
    return Image.open(scratch / "village.png").convert("RGB")


def _inside(landscape: Landscape, view: View, size: tuple[int, int], project: Path) -> Image.Image:
    landscape.save(godot=project)
    (frame,) = visit(project, [view], size=(round(size[0] * _SAMPLES), round(size[1] * _SAMPLES))).frames
    return frame.picture.resize(size, Image.Resampling.LANCZOS)


main()
