"""One picture of one model."""

import math
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from voxolith_engine import Color, Entity, Model, Vec3, VoxolithError
from voxolith_engine.kernels import parallel_map

from .._checks import check_number, check_vector, check_whole
from ._camera import Camera, as_vec3, direction_of, frame
from ._shade import SRGB_STEPS, Lighting, shade_rows
from ._trace import index_scene

_MAX_SIDE = 8192
_FARTHEST_ANCHOR = 2**31
_ROWS_PER_JOB = 16
_SUN_FROM_CAMERA = -55  # degrees of yaw: over the viewer's left shoulder
_SUN_PITCH = 53
_CRISP_VOXEL = 9.0  # pixels: from this size up, each cube is lit as a cube


def render(
    model: Model | Entity,
    *,
    width: int = 420,
    height: int = 560,
    yaw: float = 35,
    pitch: float = 12,
    fov: float = 30,
    zoom: float = 1,
    aim: Vec3 | None = None,
    sun: Vec3 | None = None,
    shadows: bool = True,
    occlusion: bool = True,
    ground: bool = True,
    transparent: bool = False,
    palette: Mapping[str, Color | str] | None = None,
    flat_color: Color | str | None = None,
    samples: int = 2,
) -> Image.Image:
    """Ray-cast a model, in sunlight on a ground of one-metre squares.

    Angles are in degrees, and `fov` is vertical. At `zoom` 1 the whole model is in frame; `aim` moves the
    picture's centre to a point given as fractions of the model's box. `sun` points at the sun, which otherwise
    follows the camera. `palette` recolours roles by id and `flat_color` all of them. `transparent` leaves out
    the sky and the ground. A pixel takes `samples` by `samples` rays.
    """
    model = model.model if isinstance(model, Entity) else model
    if not isinstance(model, Model):
        raise VoxolithError(f"Only a model or an entity can be rendered, not a {type(model).__name__}.")
    anchor = check_vector("The model's anchor", model.anchor, -_FARTHEST_ANCHOR, _FARTHEST_ANCHOR)
    pixels = check_whole("width", width, 1, _MAX_SIDE), check_whole("height", height, 1, _MAX_SIDE)
    angles = check_number("yaw", yaw), check_number("pitch", pitch, -90, 90), check_number("fov", fov, 1, 120)
    zoom, samples = check_number("zoom", zoom, 0.01, 1000), check_whole("samples", samples, 1, 8)
    aim = None if aim is None else check_vector("aim", aim, 0, 1)
    if flat_color is not None:
        palette = dict.fromkeys((role.id for role in model.roles), flat_color)

    sparse, ground = model.to_sparse(), bool(ground) and not transparent
    camera = frame(sparse, anchor[1] if ground else 0.0, pixels, angles, zoom, aim)
    light = Lighting(
        palette=_linear_palette(model.with_colors(palette or {})),
        sun=_sun_direction(sun, yaw),
        anchor=anchor,
        metre=check_number("voxels_per_metre", model.voxels_per_metre, 1e-3),
        smoothing=_smoothing(camera),
        shadows=bool(shadows),
        occlusion=bool(occlusion),
        ground=ground and camera.eye[1] > anchor[1],  # from below, the ground would hide everything
        transparent=bool(transparent),
    )
    scene, srgb, rgba = index_scene(sparse), _srgb_table(), np.empty((pixels[1], pixels[0], 4), np.uint8)
    parallel_map(
        lambda row: shade_rows(rgba[row : row + _ROWS_PER_JOB], row, scene, camera, light, samples, srgb),
        range(0, len(rgba), _ROWS_PER_JOB),
        stage="rendering",
    )
    image = Image.fromarray(rgba)
    return image if transparent else image.convert("RGB")


def _sun_direction(sun: Vec3 | None, yaw: float) -> Vec3:
    toward = direction_of(yaw + _SUN_FROM_CAMERA, _SUN_PITCH) if sun is None else np.array(check_vector("sun", sun))
    length = math.hypot(*toward)
    if length == 0:
        raise VoxolithError("sun must point somewhere: it cannot be (0, 0, 0).")
    return as_vec3(toward / length)


def _smoothing(camera: Camera) -> float:
    """Faces near the size of a pixel make moiré when lit one by one, so the smaller they are, the less they count."""
    voxel_pixels = 1 / (max(camera.distance, 1e-6) * math.hypot(*camera.across))
    return 0.15 + 0.65 * max(1 - voxel_pixels / _CRISP_VOXEL, 0.0)


def _linear_palette(model: Model) -> NDArray[np.float64]:
    colors = np.full((256, 3), (1.0, 0.0, 1.0))  # a value that has no role shows as magenta
    colors[1 : len(model.roles) + 1] = np.reshape([role.color for role in model.roles], (-1, 3))
    return np.where(colors <= 0.04045, colors / 12.92, ((colors + 0.055) / 1.055) ** 2.4)


def _srgb_table() -> NDArray[np.uint8]:
    linear = np.linspace(0, 1, SRGB_STEPS)
    srgb = np.where(linear <= 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055)
    return np.rint(srgb * 255).astype(np.uint8)
