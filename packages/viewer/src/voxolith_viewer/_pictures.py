"""Pictures from the preview renderer: thumbnails, and what a browser's camera would see."""

import io
import math
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

import voxolith_engine as vx

from ._address import Query
from ._scene import box_of

if TYPE_CHECKING:
    from PIL.Image import Image

_FOV = 30.0  # degrees, as in page/stage/camera.js
_THUMBNAIL_SIDE, _THUMBNAIL_PITCH = 320, 16
_FAR = 1e7
_VIEW = {
    "yaw": (35, -360, 360),
    "pitch": (16, -90, 90),
    "zoom": (1, 0.01, 1000),
    "x": (0, -_FAR, _FAR),
    "y": (0, -_FAR, _FAR),
    "z": (0, -_FAR, _FAR),
    "aspect": (1, 0.05, 20),
    "side": (1600, 16, 1600),
    "samples": (2, 1, 2),
}
"""The default, the least and the most of each number in a view."""


class View(NamedTuple):
    """A camera, and the picture that it takes."""

    yaw: float
    pitch: float
    zoom: float
    """At 1, the whole model is in frame."""
    x: float
    y: float
    z: float
    """What it looks at, in metres from the anchor."""
    aspect: float
    """The picture's width over its height."""
    side: float
    """The pixels along its longer side."""
    samples: float


def read_view(query: Query) -> View:
    """Read the keys that start with `view.`."""
    specs = {name: vx.ParamSpec(f"view.{name}", "number", "", "", "", *limits[1:]) for name, limits in _VIEW.items()}
    return View(**{name: float(spec.parse(query.get(spec.path, _VIEW[name][0]))) for name, spec in specs.items()})


def draw_view(model: vx.Model, view: View) -> "Image":
    """Ray-cast a model from a view's direction. The renderer keeps its distance, so coming closer is a zoom."""
    from voxolith_genkit.preview import render  # brings in numba

    low, high = box_of(model)
    aim = np.clip((np.array([view.x, view.y, view.z]) - low) / (high - low), 0, 1)
    return render(
        model,
        width=max(round(view.side * min(view.aspect, 1)), 1),
        height=max(round(view.side / max(view.aspect, 1)), 1),
        yaw=view.yaw,
        pitch=view.pitch,
        fov=_FOV,
        zoom=view.zoom,
        aim=(aim[0], aim[1], aim[2]),
        samples=math.floor(view.samples),
    )


def draw_thumbnail(entity: vx.Entity) -> bytes:
    """Draw a model alone, as a PNG that is cropped to it."""
    from voxolith_genkit.preview import render

    picture = render(entity, width=_THUMBNAIL_SIDE, height=_THUMBNAIL_SIDE, pitch=_THUMBNAIL_PITCH, transparent=True)
    return encoded(picture.crop(picture.getbbox()), "PNG")


def encoded(picture: "Image", kind: str) -> bytes:
    """Give a picture as a PNG or a JPEG."""
    file = io.BytesIO()
    picture.save(file, kind, **({"quality": 90} if kind == "JPEG" else {}))
    return file.getvalue()
