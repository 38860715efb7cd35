"""Sprite sheets: one model from several directions, as pixel art."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from voxolith_engine import Color, Entity, Model, Vec3, VoxolithError, match_colors

from .._checks import check_number, check_whole
from ._camera import orthographic, outline, project, visible_boxes
from ._cut import cut_away
from ._studio import MOST_SAMPLES, Palette, Studio
from ._subject import MAX_SIDE, model_of

_MOST_DIRECTIONS = 360
_MOST_PIXELS = 1 << 26
_WIDEST_ROW = 4096  # pixels: the largest texture that every graphics card takes
_MARGIN = 1  # clear pixels round each frame, so that filtering never bleeds one into the next


class SpriteFrame(NamedTuple):
    """One view on a sprite sheet. Pixels count from the top left."""

    yaw: float
    """Where the camera stands, in degrees from +z toward +x."""
    box: tuple[int, int, int, int]
    """Its left, top, width and height on the sheet."""
    pivot: tuple[int, int]
    """Where the model's anchor lies, from the box's corner. It is a corner of pixels, not the middle of one."""


class SpriteSheet(NamedTuple):
    """An RGBA picture, and the frames on it. All have the same size and pivot."""

    image: Image.Image
    frames: tuple[SpriteFrame, ...]
    pixels_per_metre: float
    pitch: float


def sprite_sheet(
    model: Model | Entity,
    *,
    directions: int = 8,
    pixels_per_metre: float | None = None,
    yaw: float = 0,
    pitch: float = 30,
    palette: Palette | None = None,
    columns: int | None = None,
    sun: Vec3 | None = None,
    shadows: bool = True,
    occlusion: bool = True,
) -> SpriteSheet:
    """Draw a model from several directions, as sprites for a 2D game.

    The camera is orthographic, every pixel is either clear or opaque, and what lies under the ground is left out.

    Args:
        model: A model or an entity.
        directions: How many views, in equal steps round the model, up to 360.
        pixels_per_metre: The size of the sprites. By default, one pixel for each voxel.
        yaw: Where the camera stands for the first view, in degrees from +z toward +x.
        pitch: How far the camera is raised, in degrees.
        palette: A list of colours, of which every pixel takes the nearest; or other colours by role id.
        columns: Frames in a row. By default, as many as fit in 4,096 pixels.
        sun: The direction toward the sun. By default it follows the camera, and lights every frame alike.
        shadows: Whether the model casts shadows on itself.
        occlusion: Whether corners are darkened (ambient occlusion).
    """
    model = _above_ground(model_of(model))
    # A list is matched once, by the lit pixels. Matching the roles as well would make each error twice.
    model, colors = (model.with_colors(palette), None) if isinstance(palette, Mapping) else (model, palette)
    directions = check_whole("directions", directions, 1, _MOST_DIRECTIONS)
    scale = model.voxels_per_metre if pixels_per_metre is None else pixels_per_metre
    pixel = model.voxels_per_metre / check_number("pixels_per_metre", scale, 1e-3, 1e6)
    yaws = [(check_number("yaw", yaw) + 360 * step / directions) % 360 for step in range(directions)]
    pitch = check_number("pitch", pitch, -90, 90)
    columns = None if columns is None else check_whole("columns", columns, 1)

    # One ray for each voxel that a pixel covers: fewer would make noise, and more would blur the voxels' edges.
    samples = min(math.ceil(pixel), MOST_SAMPLES)
    studio = Studio(model, sun=sun, shadows=shadows, occlusion=occlusion, samples=samples, transparent=True, crisp=True)
    views, pivot = _trim(*_draw_views(studio, yaws, pitch, pixel))
    if colors is not None:
        _use_palette(views, colors)
    for view in views:
        _bleed(view)
    image, boxes = _lay_out(views, columns)
    frames = (SpriteFrame(angle, box, pivot) for angle, box in zip(yaws, boxes, strict=True))
    return SpriteSheet(image, tuple(frames), float(scale), pitch)


def _above_ground(model: Model) -> Model:
    buried, height = model.anchor[1], model.size[1]
    return cut_away(model, "y", math.floor(buried) / height, "high") if 1 <= buried < height else model


def _draw_views(
    studio: Studio, yaws: Sequence[float], pitch: float, pixel: float
) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    """Draw an array `[view, row, column, RGBA]` with room for every view, and give the pivot that they share."""
    boxes, anchor = visible_boxes(studio.model, 0.0), np.array(studio.model.anchor)
    anchors = [project(anchor, yaw, pitch) for yaw in yaws]
    reaches = np.array([np.subtract(outline(boxes, yaw, pitch), at) for yaw, at in zip(yaws, anchors, strict=True)])
    before = np.ceil(np.maximum(-reaches.min(axis=(0, 1)), 0) / pixel) + _MARGIN + 1
    width, height = map(int, before + np.ceil(np.maximum(reaches.max(axis=(0, 1)), 0) / pixel) + _MARGIN + 1)
    if max(width, height) > MAX_SIDE or len(yaws) * width * height > _MOST_PIXELS:
        raise VoxolithError(
            f"{len(yaws)} frames of about {width:,}x{height:,} pixels are over the limit of {MAX_SIDE:,} a side and "
            f"{_MOST_PIXELS:,} in all. Choose fewer pixels per metre, or fewer directions."
        )
    views = np.empty((len(yaws), height, width, 4), np.uint8)
    for view, yaw, at in zip(views, yaws, anchors, strict=True):
        view[:] = studio.shoot(orthographic(studio.model, yaw, pitch, at - before * pixel, pixel), (width, height), yaw)
        view *= view[..., 3:] > 0
    return views, before.astype(np.int64)


def _trim(views: NDArray[np.uint8], pivot: NDArray[np.int64]) -> tuple[NDArray[np.uint8], tuple[int, int]]:
    """Crop all views alike, to what any of them shows and the pivot."""
    shown = views[..., 3].max(axis=0)
    if not shown.any():
        raise VoxolithError("Nothing of this model fills a pixel. Choose more pixels per metre.")
    columns, rows = np.flatnonzero(shown.any(axis=0)), np.flatnonzero(shown.any(axis=1))
    left, top = (np.minimum([columns[0], rows[0]], pivot) - _MARGIN).tolist()
    right, bottom = (np.maximum([columns[-1] + 1, rows[-1] + 1], pivot) + _MARGIN).tolist()
    return views[:, top:bottom, left:right], (int(pivot[0]) - left, int(pivot[1]) - top)


def _use_palette(views: NDArray[np.uint8], palette: Sequence[Color | str]) -> None:
    for view in views:
        shown = view[..., 3] > 0
        shades, places = np.unique(view[shown].view(np.uint32)[:, 0], return_inverse=True)
        matches = match_colors(shades.view(np.uint8).reshape(-1, 4)[:, :3] / 255, palette)
        view[shown, :3] = np.rint(255 * matches)[places]


def _bleed(view: NDArray[np.uint8]) -> None:
    """Give clear pixels a neighbour's colour, or else a middling one. Filtering would mix black into the edges."""
    pixels, shown = view[..., :3], view[..., 3] > 0
    if shown.any():
        colors = pixels[shown]
        pixels[~shown] = colors[np.argsort(colors.sum(axis=1), kind="stable")[len(colors) // 2]]
    for step in ((1, 1), (1, -1), (-1, 1), (-1, -1), (0, 1), (0, -1), (1, 0), (-1, 0)):  # the nearest come last
        rows, columns = np.nonzero(np.roll(shown, step, axis=(0, 1)) & ~shown)  # the margin is clear, so none wraps
        pixels[rows, columns] = pixels[rows - step[0], columns - step[1]]


def _lay_out(views: NDArray[np.uint8], columns: int | None) -> tuple[Image.Image, list[tuple[int, int, int, int]]]:
    count, height, width, _ = views.shape
    if columns is None:
        rows = math.ceil(count / max(_WIDEST_ROW // width, 1))
        columns = math.ceil(count / rows)
    columns = min(columns, count)
    image = Image.new("RGBA", (columns * width, math.ceil(count / columns) * height))
    boxes = [(place % columns * width, place // columns * height, width, height) for place in range(count)]
    for view, box in zip(views, boxes, strict=True):
        image.paste(Image.fromarray(view), box[:2])
    return image, boxes
