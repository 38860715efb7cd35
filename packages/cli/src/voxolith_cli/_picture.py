"""The options of a picture, and drawing one. The renderer, and numba with it, is imported only for that."""

import math
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

import voxolith_engine as vx

from . import _words

if TYPE_CHECKING:
    from PIL.Image import Image

SUFFIX = ".png"
_MAX_SIDE = 8192
# A model that is this many times as high as wide gets an upright frame, and the other way round a lying one.
_CLEARLY_LONGER = 1.15

# Apart from `size` and `cut`, each is kept under the name of its keyword in `render`, which holds the defaults.
_OPTIONS: dict[str, dict[str, Any]] = {
    "--size": {"type": _words.pixels, "metavar": "WxH", "help": "in pixels (default: shaped to suit the model)"},
    "--yaw": {"type": _words.number, "metavar": "DEG", "help": "turn the camera round the model (default: 35)"},
    "--pitch": {"type": _words.number, "metavar": "DEG", "help": "raise the camera, -90 to 90 (default: 12)"},
    "--fov": {"type": _words.number, "metavar": "DEG", "help": "the vertical field of view (default: 30)"},
    "--zoom": {"type": _words.number, "metavar": "N", "help": "magnify (default: 1, the whole model)"},
    "--aim": {"type": _words.triple, "metavar": "X,Y,Z", "help": "centre on these fractions of the model's box"},
    "--sun": {"type": _words.triple, "metavar": "X,Y,Z", "help": "the direction toward the sun"},
    "--cut": {"type": _words.cut, "metavar": "AXIS[=AT][,high]", "help": "cut the model open, as in z or y=0.7"},
    "--flat-color": {"metavar": "#RRGGBB", "help": "draw every role in one colour, to judge the shape"},
    "--samples": {"type": _words.whole, "metavar": "N", "help": "N by N rays a pixel, 1 to 8 (default: 2)"},
    "--transparent": {"action": "store_true", "help": "leave out the sky and the ground"},
    "--no-ground": {"action": "store_false", "help": "leave out the ground"},
    "--no-shadows": {"action": "store_false", "help": "leave out the sun's shadows"},
    "--no-occlusion": {"action": "store_false", "help": "do not darken corners"},
}


def add_picture_options(parser: ArgumentParser, title: str) -> None:
    """Add the options of the camera, the light and the cut-away."""
    group = parser.add_argument_group(title)
    for flag, settings in _OPTIONS.items():
        group.add_argument(flag, dest=_keyword(flag), default=None, **settings)


class Camera:
    """The picture options that were given."""

    def __init__(self, args: Namespace) -> None:
        self.flags = [flag for flag in _OPTIONS if getattr(args, _keyword(flag)) is not None]
        self._options = {keyword: getattr(args, keyword) for keyword in map(_keyword, self.flags)}
        self.size: tuple[int, int] | None = self._options.pop("size", None)
        self._cut = self._options.pop("cut", None)

    def check(self) -> None:
        """Refuse what the renderer would refuse, by having it draw one voxel in one pixel."""
        if self.size and not all(1 <= side <= _MAX_SIDE for side in self.size):
            raise vx.VoxolithError(f"Each side of --size must be from 1 to {_MAX_SIDE} pixels.")
        if self.flags:
            voxel = vx.DenseModel(np.ones((1, 1, 1), np.uint8), [vx.Role("voxel", "Voxel", (1, 1, 1))], (0, 0, 0))
            self.draw(voxel, (1, 1))

    def draw(self, model: vx.Model, size: tuple[int, int]) -> "Image":
        """Draw a model."""
        from voxolith_genkit.preview import cut_away, render

        return render(
            cut_away(model, *self._cut) if self._cut else model, width=size[0], height=size[1], **self._options
        )


def tallness(model: vx.Model) -> float:
    """Give a model's height above the ground, over its width."""
    width, height, depth = model.size
    return max(height - model.anchor[1], 1) / max(width, depth, 1)


def frame_for(tallnesses: Sequence[float], long_side: int) -> tuple[int, int]:
    """Choose an upright, a square or a lying frame for some models. Upright is 3 to 4."""
    typical = math.exp(sum(map(math.log, tallnesses)) / len(tallnesses))
    short_side = long_side * 3 // 4
    if typical > _CLEARLY_LONGER:
        return short_side, long_side
    if typical < 1 / _CLEARLY_LONGER:
        return long_side, short_side
    return (long_side + short_side) // 2, (long_side + short_side) // 2


def is_picture(path: str) -> bool:
    """Tell whether a path asks for a picture."""
    return Path(path).suffix.lower() == SUFFIX


def write_picture(picture: "Image", path: str) -> None:
    """Write a picture, whole or not at all."""
    with vx.write_whole(path) as file:
        picture.save(file, "PNG")


def _keyword(flag: str) -> str:
    return flag.removeprefix("--").removeprefix("no-").replace("-", "_")
