"""A browser's camera: aiming it at a model, and drawing what it would see with the preview renderer."""

import math
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx

if TYPE_CHECKING:
    from PIL.Image import Image

FOV = 30.0
"""The vertical field of view in degrees. It is the preview renderer's, as is the yaw."""
_YAW, _PITCH = math.radians(35), math.radians(16)
_FRAME_FILL = 0.9


class View(NamedTuple):
    """Where a camera is and what it looks at, in metres from the anchor."""

    eye: NDArray[np.float64]
    target: NDArray[np.float64]
    aspect: float
    """Its width over its height."""

    def is_like(self, other: "View") -> bool:
        """Tell whether another view sees the same."""
        return self.aspect == other.aspect and np.allclose([self.eye, self.target], [other.eye, other.target])


def framing(model: vx.Model, aspect: float) -> View:
    """Give the view in which the part of a model above the ground is whole, from any side."""
    low = -np.array(model.anchor) / model.voxels_per_metre
    high = low + np.array(model.size) / model.voxels_per_metre
    if high[1] > 0:
        low[1] = max(low[1], 0)
    # Models are rounder than their boxes, so the upright cylinder inside the box is what must fit.
    radius, half_height = max((high - low)[::2]) / 2, (high - low)[1] / 2
    slope = _FRAME_FILL * math.tan(math.radians(FOV) / 2)
    upward = half_height * math.cos(_PITCH) + radius * math.sin(_PITCH)
    distance = max(upward / slope, radius / (slope * aspect)) + radius
    back = np.array([math.sin(_YAW) * math.cos(_PITCH), math.sin(_PITCH), math.cos(_YAW) * math.cos(_PITCH)])
    return View((low + high) / 2 + distance * back, (low + high) / 2, aspect)


def draw(model: vx.Model, view: View, long_side: int, *, samples: int = 2) -> "Image":
    """Ray-cast a model from a view's direction. The renderer keeps its distance, so coming closer is a zoom."""
    from voxolith_genkit.preview import render  # brings in numba

    whole = framing(model, view.aspect)
    x, y, z = view.eye - view.target
    zoom = _FRAME_FILL * math.dist(whole.eye, whole.target) / max(math.hypot(x, y, z), 1e-6)
    aim = np.clip((view.target * model.voxels_per_metre + model.anchor) / model.size, 0, 1)
    return render(
        model,
        width=max(round(long_side * min(view.aspect, 1)), 1),
        height=max(round(long_side / max(view.aspect, 1)), 1),
        yaw=math.degrees(math.atan2(x, z)),
        pitch=math.degrees(math.atan2(y, math.hypot(x, z))),
        fov=FOV,
        zoom=min(max(zoom, 0.01), 1000),
        aim=(aim[0], aim[1], aim[2]),
        samples=samples,
    )
