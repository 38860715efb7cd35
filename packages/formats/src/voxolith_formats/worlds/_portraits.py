"""Small pictures of a model from all round. Far away, one of them on a single quad stands for it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

# These stand in far.gdshaderinc too.
_SIDE, _HEADINGS, _PITCHES, _ALBUM_COLUMNS = 32, 8, (8, 50), 4

_SAMPLES = 2  # along a texel's side
_MOST_VOXELS = 60_000


class Portraits(NamedTuple):
    """A row of pictures for each pitch."""

    pixels: NDArray[np.uint8]
    middle: float
    """The height that the pictures are centred on, in metres."""
    size: float
    """The metres along each one's side."""


def portraits_of(model: vx.Model) -> Portraits:
    """Draw a model's colours without light, which the engine adds."""
    cells, values = model.voxels()
    voxel = 1 / model.voxels_per_metre
    points = (cells + 0.5 - model.anchor).astype(np.float64) * voxel
    middle = float(points[:, 1].max()) / 2
    points[:, 1] -= middle
    radius = max(np.sqrt(np.square(points[:, ::2]).sum(axis=1)).max(), np.abs(points[:, 1]).max())
    size, some = 2.2 * float(radius) + voxel, slice(None, None, len(points) // _MOST_VOXELS + 1)
    colors = np.array([role.color for role in model.roles])[values[some] - 1]
    rows = [
        np.hstack([_picture(points[some] / size, colors, voxel / size, turn, pitch) for turn in range(_HEADINGS)])
        for pitch in _PITCHES
    ]
    return Portraits(np.rint(np.vstack(rows) * 255).astype(np.uint8), middle, size)


def album_of(portraits: Sequence[Portraits]) -> NDArray[np.uint8]:
    """Set the pictures of many models side by side, in order."""
    height, width = len(_PITCHES) * _SIDE, _HEADINGS * _SIDE
    album = np.zeros((max(-(-len(portraits) // _ALBUM_COLUMNS), 1) * height, _ALBUM_COLUMNS * width, 4), np.uint8)
    for place, one in enumerate(portraits):
        row, column = divmod(place, _ALBUM_COLUMNS)
        album[row * height :, column * width :][:height, :width] = one.pixels
    return album


def _picture(
    points: NDArray[np.float64], colors: NDArray[np.float64], voxel: float, heading: int, pitch: float
) -> NDArray[np.float64]:
    """Look at points that lie within a unit of the middle. Heading 0 looks from +z, and 2 from +x."""
    x, y, z = points.T
    across, toward = _turned(x, z, heading * math.tau / _HEADINGS)
    up, nearness = _turned(y, toward, math.radians(pitch))
    side = _SIDE * _SAMPLES
    order, width = np.argsort(-nearness, kind="stable"), max(round(voxel * side * 1.15), 1)
    rows, columns = (np.floor((part[order] + 0.5) * side - (width - 1) / 2).astype(np.intp) for part in (-up, across))
    down, right = np.mgrid[:width, :width].reshape(2, -1)
    covered = np.clip(rows[:, None] + down, 0, side - 1) * side + np.clip(columns[:, None] + right, 0, side - 1)
    places, nearest = np.unique(covered, return_index=True)
    samples = np.zeros((side * side, 4))
    samples[places, :3], samples[places, 3] = colors[order[nearest // width**2]], 1
    texels = samples.reshape(_SIDE, _SAMPLES, _SIDE, _SAMPLES, 4).mean(axis=(1, 3))
    # Clear texels take the mean colour, or filtering would give a dark rim.
    cover, mean = texels[..., 3:], samples[places, :3].mean(axis=0)
    return np.dstack([np.where(cover > 0, texels[..., :3] / np.maximum(cover, 1e-9), mean), cover])


def _turned(
    a: NDArray[np.float64], b: NDArray[np.float64], angle: float
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    cos, sin = round(math.cos(angle), 6), round(math.sin(angle), 6)  # rounded, so that every CPU agrees
    return a * cos - b * sin, a * sin + b * cos
