"""Draw the manual's pictures of the biomes: each tile from above, beside a view from eye height in Godot."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tools.docs import ROOT
from voxolith_scatter import BIOMES, scatter

from .standing import View, stand_in

_FOLDER = ROOT / "docs" / "images" / "landscapes"
_SEED = 7
_ABOVE, _EYE = (800, 500), (888, 500)
_VIEWS = {
    "alpine": View(90, 88, 25, 3),
    "boreal-forest": View(74, 88, 30, 6),
    "desert": View(76, 76, 35, 3),
    "jungle": View(86, 92, 20, 8),
    "meadow": View(74, 70, 40, 0),
    "savanna": View(68, 66, 35, 2),
    "temperate-forest": View(86, 92, 20, 4),
    "wetland": View(70, 58, 40, 2),
}


def main() -> None:
    """Draw all the biomes, or those that are named."""
    parser = argparse.ArgumentParser(prog="python -m tools.landscapes", description=__doc__)
    parser.add_argument("biomes", nargs="*", default=BIOMES, metavar="BIOME")
    _FOLDER.mkdir(exist_ok=True)
    for biome in parser.parse_args().biomes:
        landscape = scatter(biome, seed=_SEED)
        with TemporaryDirectory() as scratch:
            landscape.save(scene := Path(scratch, "land.tscn"))
            (frame,) = stand_in(scene, [_VIEWS[biome]], _EYE)
        both = Image.new("RGB", (_ABOVE[0] + _EYE[0], _EYE[1]))
        both.paste(landscape.picture().resize(_ABOVE, Image.Resampling.LANCZOS))
        both.paste(frame.picture, (_ABOVE[0], 0))
        both.save(_FOLDER / f"{biome}.webp", quality=80)
        print(f"{biome}: {frame.seen.triangles:,} triangles in {frame.seen.calls} draw calls", flush=True)


main()
