"""Draw the manual's pictures of landscapes. A biome's tile is seen from above, and from eye height in Godot."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tools.docs import ROOT
from voxolith_scatter import BIOMES, WORLDS, scatter

from .standing import View, stand_in
from .viewpoints import in_the_open
from .village import follow_walkthrough

_FOLDER = ROOT / "docs" / "images" / "landscapes"
_SEED = 7
_ABOVE, _EYE = (800, 500), (888, 500)
_VIEWS = {
    "alpine": View(90, 88, 25, 3),
    "boreal-forest": View(62, 96, 0, 6),
    "desert": View(76, 76, 35, 3),
    "jungle": View(86, 92, 20, 8),
    "meadow": View(66, 74, 25, 0),
    "savanna": View(76, 74, 35, 2),
    "temperate-forest": View(84, 84, 40, 8),
    "wetland": View(78, 40, 75, 0),
}


def main() -> None:
    """Draw all the pictures, or those that are named."""
    drawers = {**dict.fromkeys(BIOMES, _biome), **dict.fromkeys(WORLDS, _world), "village": _village}
    parser = argparse.ArgumentParser(prog="python -m tools.landscapes", description=__doc__)
    parser.add_argument("names", nargs="*", default=list(drawers), metavar="NAME")
    _FOLDER.mkdir(exist_ok=True)
    for name in parser.parse_args().names:
        with TemporaryDirectory() as scratch:
            drawers[name](name, Path(scratch)).save(_FOLDER / f"{name}.webp", quality=80)
        print(f"drew {name}", flush=True)


def _biome(name: str, scratch: Path) -> Image.Image:
    landscape = scatter(name, seed=_SEED)
    landscape.save(scene := scratch / "land.tscn")
    (frame,) = stand_in(scene, [in_the_open(landscape.record(), _VIEWS[name])], _EYE)
    both = Image.new("RGB", (_ABOVE[0] + _EYE[0], _EYE[1]))
    both.paste(landscape.picture().resize(_ABOVE, Image.Resampling.LANCZOS))
    both.paste(frame.picture, (_ABOVE[0], 0))
    return both


def _world(name: str, _: Path) -> Image.Image:
    return scatter(name, seed=_SEED).picture()


def _village(_: str, scratch: Path) -> Image.Image:
    follow_walkthrough(scratch)
    return Image.open(scratch / "village.png").convert("RGB")


main()
