"""Pictures from the preview renderer: thumbnails, and what a browser's camera would see."""

import io
from typing import TYPE_CHECKING, Any

import voxolith_engine as vx

from ._address import Query

if TYPE_CHECKING:
    from PIL.Image import Image

View = dict[str, Any]
"""A camera and the picture that it takes, as keywords of `render`."""

_THUMBNAIL_SIDE, _THUMBNAIL_PITCH = 320, 16
_SUN = (-0.17, 0.74, 0.65)  # as in page/stage/lights.js
_FAR = 1e7  # metres
_NUMBERS = {
    "yaw": (35, -360, 360),
    "pitch": (16, -90, 90),
    "fov": (30, 1, 120),
    "x": (0, -_FAR, _FAR),
    "y": (0, -_FAR, _FAR),
    "z": (0, -_FAR, _FAR),
    "aspect": (1, 0.05, 20),
    "side": (1600, 16, 1600),
    "samples": (2, 1, 2),
}
"""The default, the least and the most of each number of a view in a query."""


def read_view(query: Query) -> View:
    """Read the keys that start with `view.`. Without the eye's place, the whole model is in frame."""

    def number(name: str) -> float:
        default, least, most = _NUMBERS[name]
        spec = vx.ParamSpec(f"view.{name}", "number", "", "", "", least, most)
        return float(spec.parse(query.get(spec.path, default)))

    side, aspect = number("side"), number("aspect")
    return {
        "width": max(round(side * min(aspect, 1)), 1),
        "height": max(round(side / max(aspect, 1)), 1),
        **{name: number(name) for name in ("yaw", "pitch", "fov")},
        **({"eye": tuple(map(number, "xyz"))} if "view.x" in query else {}),
        "sun": _SUN,
        "samples": int(number("samples")),
    }


def draw_view(model: vx.Model, view: View) -> "Image":
    """Ray-cast a model."""
    from voxolith_genkit.preview import render  # brings in numba

    return render(model, **view)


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
