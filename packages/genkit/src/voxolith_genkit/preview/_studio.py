"""A model set up under its light, to be drawn from one camera or from many."""

import math
from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from voxolith_engine import Color, Model, Vec3, VoxolithError, match_colors
from voxolith_engine.kernels import parallel_map

from .._checks import check_number, check_vector, check_whole
from ._camera import Camera, as_vec3, direction_of
from ._depths import free_depths
from ._shade import GLOW, MIRROR, OPACITY, REMEMBERED_FACES, SRGB_STEPS, Lighting, shade_rows
from ._trace import index_scene

Palette = Mapping[str, Color | str] | Sequence[Color | str]
"""Colours by role id, or a list of them from which each role takes the nearest."""

MOST_SAMPLES = 8

_FARTHEST_ANCHOR = 2**31
_ROWS_PER_JOB = 16
_SUN_FROM_CAMERA = -55  # degrees of yaw: over the viewer's left shoulder
_SUN_PITCH = 53
_CRISP_VOXEL = 9.0  # pixels: from this size up, each cube is lit as a cube
_FLAT_VOXEL = 3.0  # pixels: up to this size, a face is lit once, at its middle
_FAINTEST_GLASS = 0.3  # with no reflections, clearer glass could not be seen at all
_BEST_MIRROR = 0.7


def restyle(model: Model, palette: Palette | None) -> Model:
    """Give a model's roles the colours of a palette."""
    if palette is None or isinstance(palette, Mapping):
        return model.with_colors(palette or {})
    matches = match_colors(np.reshape([role.color for role in model.roles], (-1, 3)), palette).tolist()
    return model.with_colors({role.id: color for role, color in zip(model.roles, matches, strict=True)})


class Studio:
    """A model that is indexed for rays, with all that its pictures have in common."""

    def __init__(
        self,
        model: Model,
        *,
        sun: Vec3 | None,
        shadows: bool,
        occlusion: bool,
        samples: int,
        transparent: bool,
        crisp: bool = False,
    ) -> None:
        self._sun = None if sun is None else _check_sun(sun)
        self._samples = check_whole("samples", samples, 1, MOST_SAMPLES)
        self._light = Lighting(
            palette=_linear_palette(model),
            sun=(0.0, 1.0, 0.0),
            anchor=check_vector("The model's anchor", model.anchor, -_FARTHEST_ANCHOR, _FARTHEST_ANCHOR),
            metre=check_number("voxels_per_metre", model.voxels_per_metre, 1e-3),
            smoothing=0.0,
            flat_from=math.inf,
            lit_faces=np.empty((0, 4)),
            shadows=bool(shadows),
            occlusion=bool(occlusion),
            ground=False,
            transparent=bool(transparent),
            crisp=crisp,
        )
        self.model = model.to_sparse()
        self._scene = index_scene(self.model)

    def shoot(self, camera: Camera, pixels: tuple[int, int], yaw: float, *, ground: bool = False) -> NDArray[np.uint8]:
        """Draw an RGBA array. Unless the sun was placed, it follows the camera's `yaw`."""
        sun = self._sun or as_vec3(direction_of(yaw + _SUN_FROM_CAMERA, _SUN_PITCH))
        light = self._light._replace(
            sun=sun, smoothing=_smoothing(camera), flat_from=_flat_from(camera), ground=bool(ground)
        )
        srgb, rgba = _srgb_table(), np.empty((pixels[1], pixels[0], 4), np.uint8)
        depths = free_depths(self.model, camera, pixels)

        def shade_from(row: int) -> None:
            own_light = light._replace(lit_faces=np.zeros((REMEMBERED_FACES, 4)))
            shade_rows(
                rgba[row : row + _ROWS_PER_JOB], row, depths, self._scene, camera, own_light, self._samples, srgb
            )

        parallel_map(shade_from, range(0, len(rgba), _ROWS_PER_JOB), stage="rendering")
        return rgba


def _check_sun(sun: Vec3) -> Vec3:
    toward = np.array(check_vector("sun", sun))
    length = math.hypot(*toward)
    if length == 0:
        raise VoxolithError("sun must point somewhere: it cannot be (0, 0, 0).")
    return as_vec3(toward / length)


def _smoothing(camera: Camera) -> float:
    """Faces near the size of a pixel make moiré when lit one by one, so the smaller they are, the less they count."""
    return 0.15 + 0.65 * max(1 - 1 / camera.pixel_size() / _CRISP_VOXEL, 0.0)


def _flat_from(camera: Camera) -> float:
    """Give the distance at which a voxel looks small enough for its faces to be flat."""
    distance = 1 / math.hypot(*camera.across) / _FLAT_VOXEL
    return (0.0 if distance <= 1 else math.inf) if camera.is_orthographic else distance


def _linear_palette(model: Model) -> NDArray[np.float64]:
    colors = np.full((256, 3), (1.0, 0.0, 1.0))  # a value that has no role shows as magenta
    colors[1 : len(model.roles) + 1] = np.reshape([role.color for role in model.roles], (-1, 3))
    palette = np.zeros((256, MIRROR + 1))
    palette[:, :3] = np.where(colors <= 0.04045, colors / 12.92, ((colors + 0.055) / 1.055) ** 2.4)
    palette[:, OPACITY] = 1
    for value, role in enumerate(model.roles, 1):
        if material := role.material:
            palette[value, OPACITY] = max(material.opacity, _FAINTEST_GLASS)
            palette[value, GLOW] = min(material.emission, 1)
            palette[value, MIRROR] = _BEST_MIRROR * material.metallic * (1 - material.roughness)
    return palette


@cache
def _srgb_table() -> NDArray[np.uint8]:
    linear = np.linspace(0, 1, SRGB_STEPS)
    srgb = np.where(linear <= 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055)
    return np.rint(srgb * 255).astype(np.uint8)
