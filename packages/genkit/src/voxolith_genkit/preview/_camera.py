"""Placing a camera so that the whole model is in frame."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voxolith_engine import BRICK, SparseModel, Vec3

Boxes = tuple[NDArray[np.float64], NDArray[np.float64]]
"""Their low corners, and their high ones."""

_FRAME_FILL = 0.92
# A small model is framed by its voxels, since its bricks would leave wide margins.
_FEW_BRICKS = 300
_PARALLEL_DISTANCE = 2  # times the box's diagonal. It decides only where the ground fades.
# In pixels. A ray along the border of two voxels would pick now one and now the other.
_OFF_BORDERS = 1 / 1024


class Camera(NamedTuple):
    """The ray of pixel `(column, row)` leaves `eye` along `top_left + column * across + row * down`.

    In an orthographic camera the two steps move the eye, and every ray runs along `top_left`.
    """

    eye: Vec3
    top_left: Vec3
    across: Vec3
    down: Vec3
    distance: float
    """From the eye to the middle of the model."""
    is_orthographic: bool = False

    def pixel_size(self) -> float:
        """Give the width in voxels that a pixel covers at the middle of the model."""
        return math.hypot(*self.across) * (1 if self.is_orthographic else max(self.distance, 1e-6))


def direction_of(yaw: float, pitch: float) -> NDArray[np.float64]:
    """Give the unit vector that is `yaw` degrees round from +z toward +x, and `pitch` degrees up."""
    yaw, pitch = math.radians(yaw), math.radians(pitch)
    return np.array([math.sin(yaw) * math.cos(pitch), math.sin(pitch), math.cos(yaw) * math.cos(pitch)])


def frame(
    model: SparseModel,
    floor: float,
    pixels: tuple[int, int],
    angles: tuple[float, float, float],
    zoom: float,
    aim: Vec3 | None,
) -> Camera:
    """Fit the part of the model above `floor` to the picture, then zoom in on `aim`. A `fov` of 0 is orthographic."""
    (width, height), (yaw, pitch, fov) = pixels, angles
    low, high = boxes = visible_boxes(model, floor)
    if fov == 0:
        least, most = outline(boxes, yaw, pitch)
        pixel = float(((most - least) / pixels).max()) / _FRAME_FILL / zoom
        middle = (least + most) / 2 if aim is None else project(np.multiply(model.size, aim), yaw, pitch)
        return orthographic(model, yaw, pitch, middle - np.array(pixels) * pixel / 2, pixel)

    back, right, up = _axes(yaw, pitch)
    pixel = 2 * math.tan(math.radians(fov) / 2) / height
    sideways, back_for_width = _fit(low, high, right, back, _FRAME_FILL * pixel * width / 2)
    upward, back_for_height = _fit(low, high, up, back, _FRAME_FILL * pixel * height / 2)
    eye = sideways * right + upward * up + max(back_for_width, back_for_height) * back
    target = np.array(model.size) * (0.5 if aim is None else np.array(aim))
    distance = float((eye - target) @ back)
    if aim is not None:
        eye = target + distance * back
    return _perspective(eye, pixels, angles, zoom, distance)


def stand(model: SparseModel, pixels: tuple[int, int], angles: Vec3, zoom: float, eye: Vec3) -> Camera:
    """Put a camera at `eye`, in metres from the anchor, whatever it then sees."""
    place = np.multiply(eye, model.voxels_per_metre) + model.anchor
    return _perspective(place, pixels, angles, zoom, max(math.dist(place, np.divide(model.size, 2)), 1.0))


def _perspective(
    eye: NDArray[np.float64], pixels: tuple[int, int], angles: Vec3, zoom: float, distance: float
) -> Camera:
    (width, height), (yaw, pitch, fov) = pixels, angles
    back, right, up = _axes(yaw, pitch)
    pixel = 2 * math.tan(math.radians(fov) / 2) / height
    across, down = right * pixel / zoom, -up * pixel / zoom
    top_left = -back - across * width / 2 - down * height / 2
    return Camera(as_vec3(eye), as_vec3(top_left), as_vec3(across), as_vec3(down), distance)


def orthographic(model: SparseModel, yaw: float, pitch: float, corner: NDArray[np.float64], pixel: float) -> Camera:
    """Make a camera with its top left at `corner`, as `project` measures, and with pixels of `pixel` voxels."""
    back, right, up = _axes(yaw, pitch)
    distance = _PARALLEL_DISTANCE * math.hypot(*model.size, 1)
    across, down = corner + pixel * _OFF_BORDERS
    eye = across * right - down * up + (np.array(model.size) / 2 @ back + distance) * back
    return Camera(as_vec3(eye), as_vec3(-back), as_vec3(right * pixel), as_vec3(-up * pixel), distance, True)


def project(point: NDArray[np.float64], yaw: float, pitch: float) -> NDArray[np.float64]:
    """Give how far across and down an orthographic picture a point lies, in voxels."""
    _, right, up = _axes(yaw, pitch)
    return np.array([point @ right, -point @ up])


def outline(boxes: Boxes, yaw: float, pitch: float) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Give the top left and the bottom right of some boxes, as `project` measures."""
    _, right, up = _axes(yaw, pitch)
    left, top, far_right, bottom = (_reach(*boxes, direction) for direction in (-right, up, right, -up))
    return np.array([-left, -top]), np.array([far_right, bottom])


def as_vec3(vector: NDArray[np.float64]) -> Vec3:
    """Turn an array into the tuple that kernels take."""
    return float(vector[0]), float(vector[1]), float(vector[2])


def visible_boxes(model: SparseModel, floor: float) -> Boxes:
    """Cover what can be seen above `floor` with boxes."""
    corners = model.coords * BRICK
    low, high = _row_boxes(model) if len(model.bricks) < _FEW_BRICKS else (corners, corners + BRICK)
    shows = high[:, 1] > floor
    if not shows.any():
        return np.zeros((1, 3)), np.array([model.size], float) + 1
    return np.maximum(low[shows], (0.0, floor, 0.0)), np.minimum(high[shows], np.array(model.size, float))


def _row_boxes(model: SparseModel) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """Give a box from the first voxel to the last of each row of a brick. They have the voxels' own outline."""
    is_filled = (model.bricks != 0).reshape(-1, BRICK)
    rows = np.flatnonzero(is_filled.view(np.uint64))
    is_filled, corners = is_filled[rows], model.coords[rows // BRICK**2] * BRICK
    x, y = rows // BRICK % BRICK, rows % BRICK
    first, after_last = is_filled.argmax(axis=1), BRICK - is_filled[:, ::-1].argmax(axis=1)
    return corners + np.column_stack((x, y, first)), corners + np.column_stack((x + 1, y + 1, after_last))


def _axes(yaw: float, pitch: float) -> tuple[NDArray[np.float64], NDArray[np.float64], NDArray[np.float64]]:
    """Give the directions toward the camera, to its right, and up in its picture."""
    return direction_of(yaw, pitch), direction_of(yaw + 90, 0), direction_of(yaw, pitch + 90)


def _reach(low: NDArray[np.float64], high: NDArray[np.float64], direction: NDArray[np.float64]) -> float:
    return float((low @ np.minimum(direction, 0) + high @ np.maximum(direction, 0)).max())


def _fit(
    low: NDArray[np.float64],
    high: NDArray[np.float64],
    side: NDArray[np.float64],
    back: NDArray[np.float64],
    slope: float,
) -> tuple[float, float]:
    """Close two opposite walls of the view on the boxes. Give where they meet, along `side` and along `back`."""
    first, second = _reach(low, high, back * slope + side), _reach(low, high, back * slope - side)
    return (first - second) / 2, (first + second) / (2 * slope)
