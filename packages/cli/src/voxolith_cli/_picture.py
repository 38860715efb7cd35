"""The options of a picture, and drawing one. The renderer, and numba with it, is imported only for that."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

import voxolith_engine as vx

from . import _words
from ._options import Options, add_options, given_options, keyword_of
from ._sprite_index import index_of, is_index

if TYPE_CHECKING:
    from PIL.Image import Image

SUFFIX = ".png"
ONE_VOXEL = vx.DenseModel(np.ones((1, 1, 1), np.uint8), [vx.Role("voxel", "Voxel", (1, 1, 1))], (0, 0, 0))
"""A model to try options on."""
NO_OCCLUSION = "--no-occlusion"
"""The one option of a picture that meshes take too."""
_MAX_SIDE = 8192

LIGHT_OPTIONS: Options = {
    "--sun": {"type": _words.triple, "metavar": "X,Y,Z", "help": "the direction toward the sun"},
    "--no-shadows": {"action": "store_false", "help": "leave out the sun's shadows"},
    NO_OCCLUSION: {"action": "store_false", "help": "do not darken corners, here or in a game's meshes"},
}
# Apart from `size` and `cut`, each is kept under the name of its keyword in `render`, which holds the defaults.
_OPTIONS: Options = {
    "--size": {"type": _words.pixels, "metavar": "WxH", "help": "in pixels (default: to suit the model or the land)"},
    "--yaw": {"type": _words.number, "metavar": "DEG", "help": "turn the camera round the model (default: 35)"},
    "--pitch": {"type": _words.number, "metavar": "DEG", "help": "raise the camera, -90 to 90 (default: 12; land 30)"},
    "--fov": {"type": _words.number, "metavar": "DEG", "help": "vertical; 0 is orthographic (default: 30)"},
    "--zoom": {"type": _words.number, "metavar": "N", "help": "magnify (default: 1, the whole model)"},
    "--aim": {"type": _words.triple, "metavar": "X,Y,Z", "help": "centre on these fractions of the model's box"},
    "--eye": {"type": _words.triple, "metavar": "X,Y,Z", "help": "stand here, in metres from the model's anchor"},
    "--cut": {"type": _words.cut, "metavar": "AXIS[=AT][,high]", "help": "cut the model open, as in z or y=0.7"},
    "--flat-color": {"metavar": "#RRGGBB", "help": "draw every role in one colour, to judge the shape"},
    "--samples": {"type": _words.whole, "metavar": "N", "help": "N by N rays a pixel, 1 to 8 (default: 2)"},
    "--transparent": {"action": "store_true", "help": "leave out the sky and the ground"},
    "--no-ground": {"action": "store_false", "help": "leave out the ground"},
    **LIGHT_OPTIONS,
}


def add_picture_options(parser: ArgumentParser, title: str) -> None:
    """Add the options of the camera, the light and the cut-away."""
    add_options(parser, title, _OPTIONS)


class Camera:
    """The picture options that were given."""

    def __init__(self, args: Namespace) -> None:
        self.flags = [flag for flag in _OPTIONS if getattr(args, keyword_of(flag)) is not None]
        self.options = given_options(args, self.flags)
        """Keywords of `render`, and perhaps `cut`: the arguments of `cut_away`."""
        self.size: tuple[int, int] | None = self.options.pop("size", None)
        if self.size:
            self.options["width"], self.options["height"] = self.size

    def check(self) -> None:
        """Refuse what the renderer would refuse, by having it draw one voxel in one pixel."""
        if self.size and not all(1 <= side <= _MAX_SIDE for side in self.size):
            raise vx.VoxolithError(f"Each side of --size must be from 1 to {_MAX_SIDE} pixels.")
        if self.flags:
            self.draw(ONE_VOXEL, (1, 1))

    def draw(self, model: vx.Model, size: tuple[int, int]) -> "Image":
        """Draw a model."""
        from voxolith_genkit.preview import cut_away, render

        options = self.options | {"width": size[0], "height": size[1]}
        cut = options.pop("cut", None)
        return render(cut_away(model, *cut) if cut else model, **options)


def is_picture(path: str) -> bool:
    """Tell whether a path asks for a picture."""
    return Path(path).suffix.lower() == SUFFIX


def check_pictures(paths: Iterable[str], what: str) -> None:
    """Refuse the outputs of a command that writes only pictures, each of which is `what`."""
    for path in paths:
        if not is_picture(path):
            raise vx.VoxolithError(f"Cannot write {path}: {what}'s suffix must be {SUFFIX}.")
        vx.check_writable(path)


def write_picture(picture: "Image", path: str) -> None:
    """Write a picture. If it replaces a sprite sheet, that sheet's index goes."""
    with vx.write_together() as files, files.open(path) as file:
        picture.save(file, "PNG")
        files.remove(index_of(path), is_index)
