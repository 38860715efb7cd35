"""Placing a camera so that the whole model is in frame."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voxolith_engine import BRICK, SparseModel, Vec3

_FRAME_FILL = 0.92
# A small model is framed by its voxels, since its bricks would leave wide margins.
_FEW_BRICKS = 300


class Camera(NamedTuple):
    """The ray of pixel `(column, row)` leaves `eye` along `top_left + column * across + row * down`."""

    eye: Vec3
    top_left: Vec3
    across: Vec3
    down: Vec3
    distance: float
    """From the eye to the middle of the model."""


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
    """Fit the part of the model above `floor` to the picture, then zoom in on `aim`."""
    (width, height), (yaw, pitch, fov) = pixels, angles
    back, right, up = direction_of(yaw, pitch), direction_of(yaw + 90, 0), direction_of(yaw, pitch + 90)
    pixel = 2 * math.tan(math.radians(fov) / 2) / height
    low, high = _boxes(model, floor)
    sideways, back_for_width = _fit(low, high, right, back, _FRAME_FILL * pixel * width / 2)
    upward, back_for_height = _fit(low, high, up, back, _FRAME_FILL * pixel * height / 2)
    eye = sideways * right + upward * up + max(back_for_width, back_for_height) * back
    target = np.array(model.size) * (0.5 if aim is None else np.array(aim))
    distance = float((eye - target) @ back)
    if aim is not None:
        eye = target + distance * back
    across, down = right * pixel / zoom, -up * pixel / zoom
    top_left = -back - across * width / 2 - down * height / 2
    return Camera(as_vec3(eye), as_vec3(top_left), as_vec3(across), as_vec3(down), distance)


def as_vec3(vector: NDArray[np.float64]) -> Vec3:
    """Turn an array into the tuple that kernels take."""
    return float(vector[0]), float(vector[1]), float(vector[2])


def _boxes(model: SparseModel, floor: float) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Cover what can be seen with boxes, given by their low and high corners."""
    corners, side = (model.voxels()[0], 1) if len(model.bricks) < _FEW_BRICKS else (model.coords * BRICK, BRICK)
    corners = corners[corners[:, 1] + side > floor]
    if not len(corners):
        return np.zeros((1, 3)), np.array([model.size], float) + 1
    return np.maximum(corners, (0.0, floor, 0.0)), np.minimum(corners + side, np.array(model.size, float))


def _fit(
    low: NDArray[np.float64],
    high: NDArray[np.float64],
    side: NDArray[np.float64],
    back: NDArray[np.float64],
    slope: float,
) -> tuple[float, float]:
    """Close two opposite walls of the view on the boxes. Give where they meet, along `side` and along `back`."""
    normals = (back * slope + side, back * slope - side)
    first, second = (float((low @ np.minimum(n, 0) + high @ np.maximum(n, 0)).max()) for n in normals)
    return (first - second) / 2, (first + second) / (2 * slope)
