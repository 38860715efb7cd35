"""A user's height map and masks, laid over the land."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

from ._map_files import Pixels, read_pixels
from ._maps import Map
from ._mask import Mask
from ._schema import Ground, Scene
from ._tile import Tile

HEIGHTS_NOTE = "voxolith:heights"
"""The text in a PNG that gives the metres of its black and its white."""

_ENCODINGS = {"terrarium": ((256, 1, 1 / 256), -32768), "mapbox": ((6553.6, 25.6, 0.1), -10000)}  # weights, offset
_LUMA = (0.299, 0.587, 0.114)
_MOST_TINT = 0.02  # of white, between the channels of what is still grey
_HIGHEST_LAND, _NO_DATA = 9000, -9000  # metres. Surveys mark their gaps with a number such as -9999.

Values = NDArray[np.float32]


class Frame(NamedTuple):
    """The land that a scene's pictures show, in metres."""

    corner: tuple[float, ...]
    size: tuple[float, ...]


class HeightMap(NamedTuple):
    """Heights in metres."""

    heights: Map
    is_surveyed: bool
    """Whether the file or the user gave its metres, so that they have nothing to do with the scene's relief."""


def frame_of(scene: Scene, tile: Tile) -> Frame:
    """Give the land that the pictures show. Tiles that share them must lie on it, and so they join."""
    frame = Frame(scene.map_origin or (0, 0), scene.map_size or tile[2:])
    if not all(0 <= tile[axis] - frame.corner[axis] <= frame.size[axis] - tile[axis + 2] for axis in (0, 1)):
        raise vx.VoxolithError(
            "The tile does not lie on the pictures, which show {:g}x{:g} m from {:g},{:g}. Say what they show with "
            "--map-size and --map-origin, the same for every tile.".format(*frame.size, *frame.corner)
        )
    return frame


def read_mask(path: str, frame: Frame) -> Mask:
    """Read a picture's brightness. Each pixel covers a square of land, and what is transparent is white."""
    pixels = read_pixels(path, "mask", _corners(frame))
    weights = _LUMA if pixels.colors.shape[2] > 1 else (1,)
    greys = _weighed(pixels, [weight / pixels.white for weight in weights])
    if pixels.alpha is not None:
        greys = 1 + (greys - 1) * pixels.alpha / np.float32(pixels.white)
    x, z = (frame.size[axis] / greys.shape[axis] for axis in (0, 1))
    return Mask(Map(np.nan_to_num(greys, copy=False), (frame.corner[0] + x / 2, frame.corner[1] + z / 2), (x, z)))


def read_height_map(path: str, ground: Ground, frame: Frame) -> HeightMap:
    """Read heights as engines do, with a pixel at each corner. Where there is no data, the land is lowest."""
    pixels = read_pixels(path, "height map", _corners(frame))
    is_known = np.isfinite(pixels.colors[..., 0]) & (pixels.colors[..., 0] > _NO_DATA)
    is_known &= True if pixels.alpha is None else pixels.alpha >= pixels.white / 2
    try:
        if not is_known.any():
            raise ValueError("all of it is transparent, or has no data")
        heights, is_surveyed = _metres(pixels, is_known, ground)
        if max(heights.max(where=is_known, initial=0), -heights.min(where=is_known, initial=0)) > 1.25 * _HIGHEST_LAND:
            raise ValueError("its heights are beyond any on Earth, so --encoding or --heights must be wrong")
    except ValueError as error:
        raise vx.VoxolithError(f"Cannot use the height map {path}: {error}.") from None
    heights[~is_known] = heights.min(where=is_known, initial=np.inf) - 1 if is_surveyed else 0
    x, z = (frame.size[axis] / max(heights.shape[axis] - 1, 1) for axis in (0, 1))
    return HeightMap(Map(heights, (frame.corner[0], frame.corner[1]), (x, z)), is_surveyed)


def _metres(pixels: Pixels, is_known: NDArray[np.bool_], ground: Ground) -> tuple[Values, bool]:
    colors = pixels.colors
    if ground.encoding != "grey":
        if colors.shape[2] == 1 or colors.dtype != np.uint8:
            raise ValueError(f"the {ground.encoding} encoding is for 8-bit colours, which it does not have")
        weights, offset = _ENCODINGS[ground.encoding]
        return _weighed(pixels, weights) + np.float32(offset), True
    if colors.shape[2] > 1 and np.ptp(colors, axis=2).max(where=is_known, initial=0) > _MOST_TINT * pixels.white:
        raise ValueError("it is in colours. If they hold metres, give --encoding terrarium or mapbox")
    values = np.nan_to_num(colors[..., 0].astype(np.float32), copy=False, posinf=0, neginf=0)
    values[~is_known] = values[tuple(np.unravel_index(is_known.argmax(), is_known.shape))]
    least, most = float(values.min()), float(values.max())
    span = ground.heights or _noted_heights(pixels)
    if span is None and colors.dtype.kind != "u" and not 0 <= least <= most <= 1:
        return values, True
    if span is None and colors.dtype == np.uint16 and least < most <= _HIGHEST_LAND:
        raise ValueError(
            f"its values only go from {least:.0f} to {most:.0f} of 65535, which would be almost flat. Say what black "
            "and white stand for with --heights LOW,HIGH: if the values are metres or blocks, --heights 0,65535"
        )
    low, high = span or (0, ground.relief)
    values *= np.float32((high - low) / pixels.white)
    return values + np.float32(low), span is not None


def _noted_heights(pixels: Pixels) -> tuple[float, float] | None:
    note = pixels.notes.get(HEIGHTS_NOTE)
    return None if note is None else msgspec.json.decode(str(note), type=tuple[float, float])


def _weighed(pixels: Pixels, weights: Sequence[float]) -> Values:
    total = np.zeros(pixels.colors.shape[:2], np.float32)
    for channel, weight in enumerate(weights):
        total += pixels.colors[..., channel] * np.float32(weight)
    return total


def _corners(frame: Frame) -> tuple[int, int]:
    return round(frame.size[0]) + 1, round(frame.size[1]) + 1
