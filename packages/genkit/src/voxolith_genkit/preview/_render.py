"""One picture of one model."""

from PIL import Image

from voxolith_engine import Color, Entity, Model, Vec3, VoxolithError

from .._checks import check_number, check_vector, check_whole
from ._camera import frame, stand
from ._studio import Palette, Studio, restyle
from ._subject import MAX_SIDE, model_of

_WIDEST_FOV = 120
_FARTHEST_EYE = 1e7  # metres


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
    eye: Vec3 | None = None,
    sun: Vec3 | None = None,
    shadows: bool = True,
    occlusion: bool = True,
    ground: bool = True,
    transparent: bool = False,
    palette: Palette | None = None,
    flat_color: Color | str | None = None,
    samples: int = 2,
) -> Image.Image:
    """Draw a picture of a model, in sunlight on a ground of one-metre squares.

    Args:
        model: A model or an entity.
        width: In pixels, up to 8192.
        height: In pixels, up to 8192.
        yaw: Where the camera stands, in degrees from +z toward +x.
        pitch: How far the camera is raised, in degrees.
        fov: The vertical field of view, from 1 to 120 degrees. 0 gives an orthographic camera.
        zoom: The magnification. At 1 the whole model is in frame.
        aim: The point to centre on, as three fractions of the model's box.
        eye: Where the camera stands, in metres from the anchor. By default it backs away until the model fits.
        sun: The direction toward the sun. By default it follows the camera.
        shadows: Whether the sun casts shadows.
        occlusion: Whether corners are darkened (ambient occlusion).
        ground: Whether the ground is drawn.
        transparent: Give an RGBA picture with no sky and no ground.
        palette: Other colours by role id, or a list of colours of which each role takes the nearest.
        flat_color: One colour for every role, to judge the shape.
        samples: Antialiasing: a pixel takes this many rays each way, from 1 to 8.
    """
    model = restyle(model_of(model), palette)
    pixels = check_whole("width", width, 1, MAX_SIDE), check_whole("height", height, 1, MAX_SIDE)
    angles = check_number("yaw", yaw), check_number("pitch", pitch, -90, 90), _check_fov(fov)
    zoom, aim = check_number("zoom", zoom, 0.01, 1000), None if aim is None else check_vector("aim", aim, 0, 1)
    eye = None if eye is None else _check_eye(eye, aim, angles[2])
    if flat_color is not None:
        model = model.with_colors(dict.fromkeys((role.id for role in model.roles), flat_color))

    studio = Studio(model, sun=sun, shadows=shadows, occlusion=occlusion, samples=samples, transparent=transparent)
    floor, ground = model.anchor[1], bool(ground) and not transparent
    if eye is None:
        camera = frame(studio.model, floor if ground else 0.0, pixels, angles, zoom, aim)
    else:
        camera = stand(studio.model, pixels, angles, zoom, eye)
    is_above = pitch > 0 if camera.is_orthographic else camera.eye[1] > floor  # from below, the ground would hide all
    image = Image.fromarray(studio.shoot(camera, pixels, yaw, ground=ground and is_above))
    return image if transparent else image.convert("RGB")


def _check_eye(eye: Vec3, aim: Vec3 | None, fov: float) -> Vec3:
    if aim is not None or fov == 0:
        raise VoxolithError("eye places a camera that has perspective, so it goes with neither aim nor a fov of 0.")
    return check_vector("eye", eye, -_FARTHEST_EYE, _FARTHEST_EYE)


def _check_fov(fov: float) -> float:
    if 0 < (fov := check_number("fov", fov, 0, _WIDEST_FOV)) < 1:
        raise VoxolithError(f"fov must be from 1 to {_WIDEST_FOV}, or 0 for an orthographic camera, not {fov:.15g}.")
    return fov
