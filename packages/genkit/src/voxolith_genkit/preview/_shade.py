"""What a ray sees: lit voxels, the checkered ground and the sky. Colours here are linear."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voxolith_engine import Vec3
from voxolith_engine.kernels import inline_kernel, kernel

from .._vec3 import add_scaled, dot, lerp, row, set_row, unit
from ._camera import Camera
from ._depths import TILE
from ._trace import ALL_GLASS, NO_GLASS, Cell, Scene, neighbourhood, trace

_SUN = (1.02, 0.96, 0.84)
_SKY_LIGHT = (0.37, 0.42, 0.51)
_GROUND_LIGHT = (0.40, 0.37, 0.31)
_ZENITH = (0.36, 0.55, 0.86)
_HORIZON = (0.74, 0.81, 0.88)
_GROUND = (0.25, 0.245, 0.19)
_CHECKER_CONTRAST = 0.07
_OCCLUSION = 0.2  # the light that each of a corner's three neighbours takes
_GLOW_GAIN = 0.4  # how far what glows outshines its own colour
_MOST_PANES = 4
_INTO_GLASS = 1e-4  # voxels
_CRISP_COVER = 0.4  # of a pixel. At a half, a stem between two pixels would be in neither.

SRGB_STEPS = 4096
REMEMBERED_FACES = 2039  # a prime, so that no model's size crowds its faces into a few places
OPACITY, GLOW, MIRROR = 3, 4, 5
"""The columns of a palette after its red, green and blue."""


class Lighting(NamedTuple):
    """Everything but the model and the camera that decides a pixel."""

    palette: NDArray[np.float64]
    sun: Vec3
    anchor: Vec3
    metre: float
    """In voxels."""
    smoothing: float
    """From 0, which lights each face alone, to 1, which lights the surface that the voxels stand for."""
    flat_from: float
    """The distance from which a face is so small that one colour will do for it."""
    lit_faces: NDArray[np.float64]
    """The last of those colours, each followed by its face's number. Neighbouring rays meet the same faces."""
    shadows: bool
    occlusion: bool
    ground: bool
    transparent: bool
    crisp: bool
    """Whether each pixel is either wholly clear or wholly opaque."""


@inline_kernel
def _open_direction(bits: int, face: Vec3) -> Vec3:
    """Point away from the voxels in a neighbourhood."""
    x, y, z = 0, 0, 0  # whole numbers add up more quickly
    for place in range(27):
        solid = bits >> place & 1
        x, y, z = x - solid * (place // 9 - 1), y - solid * (place // 3 % 3 - 1), z - solid * (place % 3 - 1)
    return unit(add_scaled((x + face[0], y + face[1], z + face[2]), face, 0.01))


@inline_kernel
def _openness(bits: int, face: Vec3, offset: Vec3, axis: int) -> float:
    """Darken a face toward the edges and corners that have a voxel in front of them."""
    front = 13 + int(9 * face[0] + 3 * face[1] + face[2])
    u, u_stride = (offset[1], 3) if axis == 0 else (offset[0], 9)
    v, v_stride = (offset[1], 3) if axis == 2 else (offset[2], 1)
    taken = 0.0
    for corner in range(4):
        du, dv = (corner & 1) * 2 - 1, (corner & 2) - 1
        beside_u, beside_v = front + du * u_stride, front + dv * v_stride
        blockers = (bits >> beside_u & 1) + (bits >> beside_v & 1) + (bits >> (beside_u + dv * v_stride) & 1)
        taken += blockers * (0.5 + du * u) * (0.5 + dv * v)
    return 1 - _OCCLUSION * taken


@inline_kernel
def _voxel_surface(
    scene: Scene, light: Lighting, point: Vec3, ray: Vec3, cell: Cell, axis: int, is_flat: bool
) -> tuple[Vec3, Vec3, float]:
    """Give the normal to light a hit by, the point to test its shadow from, and how open it lies."""
    outward = -math.copysign(1.0, ray[axis])
    face = (outward * (axis == 0), outward * (axis == 1), outward * (axis == 2))
    if is_flat:
        point = add_scaled((cell[0] + 0.5, cell[1] + 0.5, cell[2] + 0.5), face, 0.5)
    bits = neighbourhood(scene, cell)
    smooth = _open_direction(bits, face)
    offset = (point[0] - cell[0] - 0.5, point[1] - cell[1] - 0.5, point[2] - cell[2] - 0.5)
    openness = _openness(bits, face, offset, axis) if light.occlusion else 1.0
    # Starting clear of the surface keeps each stair step from shading the next.
    lifted = add_scaled(add_scaled(point, face, 0.01), smooth, 1.6 * light.smoothing)
    return unit(lerp(face, smooth, light.smoothing)), lifted, openness + (1 - openness) * 0.45 * light.smoothing


@inline_kernel
def _ground_color(light: Lighting, point: Vec3) -> Vec3:
    x, z = (point[0] - light.anchor[0]) / light.metre, (point[2] - light.anchor[2]) / light.metre
    square = math.floor(x) + math.floor(z)
    return add_scaled(_GROUND, _GROUND, _CHECKER_CONTRAST * (2 * (square & 1) - 1))


@inline_kernel
def _lit(light: Lighting, color: Vec3, ray: Vec3, normal: Vec3, sunlight: float, openness: float) -> Vec3:
    # Shade is not flat: the sky is brighter round the sun, and a little light comes from the viewer.
    fill = 0.16 * dot(normal, light.sun) - 0.2 * dot(normal, ray)
    total = add_scaled(lerp(_GROUND_LIGHT, _SKY_LIGHT, 0.5 + 0.5 * normal[1]), _SUN, 0.7 * fill + 0.8 * sunlight)
    return color[0] * total[0] * openness, color[1] * total[1] * openness, color[2] * total[2] * openness


@inline_kernel
def _sky(ray: Vec3) -> Vec3:
    return lerp(_HORIZON, _ZENITH, min(max(ray[1] * 5, 0.0), 1.0))


@inline_kernel
def _finished(light: Lighting, value: int, color: Vec3, lit: Vec3, ray: Vec3, normal: Vec3) -> Vec3:
    """Let a polished metal mirror the sky or the ground, and let what glows ignore the shade."""
    if light.palette[value, MIRROR] == light.palette[value, GLOW] == 0:
        return lit
    mirrored = add_scaled(ray, normal, -2 * dot(ray, normal))
    around = _sky(mirrored) if mirrored[1] > 0 else _GROUND
    metal = lerp(lit, (color[0] * around[0], color[1] * around[1], color[2] * around[2]), light.palette[value, MIRROR])
    return lerp(metal, add_scaled(color, color, _GLOW_GAIN), light.palette[value, GLOW])


@inline_kernel
def _face_number(size: Cell, cell: Cell, axis: int) -> int:
    return ((cell[0] * size[1] + cell[1]) * size[2] + cell[2]) * 3 + axis + 1


@inline_kernel
def _first_surface(
    scene: Scene, camera: Camera, light: Lighting, start: Vec3, ray: Vec3, free: float, passing: int
) -> tuple[Vec3, float, int, float]:
    """Give the colour, opacity, voxel value and distance of the first thing on a ray, which may be the sky."""
    to_ground = (light.anchor[1] - start[1]) / ray[1] if light.ground and ray[1] < 0 else math.inf
    value, t, cell, axis = trace(scene, start, ray, free, to_ground, passing)
    is_flat, face = value > 0 and t > light.flat_from, _face_number(scene.size, cell, axis)
    slot = face % REMEMBERED_FACES
    if is_flat and light.lit_faces[slot, 3] == face:
        return row(light.lit_faces, slot), light.palette[value, OPACITY], value, t
    if value:
        color, haze = row(light.palette, value), 0.0
        normal, point, openness = _voxel_surface(scene, light, add_scaled(start, ray, t), ray, cell, axis, is_flat)
    elif to_ground < math.inf:
        normal, point, openness = (0.0, 1.0, 0.0), add_scaled(start, ray, to_ground * 0.99999), 1.0
        color, beyond = _ground_color(light, point), max(to_ground / camera.distance - 1.1, 0.0)
        haze = beyond * beyond / (1.5 + beyond * beyond)
    else:
        return _sky(ray), 0.0 if light.transparent else 1.0, 0, t
    sunlight = max(dot(normal, light.sun), 0.0)
    if sunlight > 0 and light.shadows and trace(scene, point, light.sun, 0.0, math.inf, ALL_GLASS)[0]:
        sunlight = 0.0
    lit = _finished(light, value, color, _lit(light, color, ray, normal, sunlight, openness), ray, normal)
    if is_flat:
        set_row(light.lit_faces, slot, lit)
        light.lit_faces[slot, 3] = face
    return lerp(lit, _HORIZON, haze), light.palette[value, OPACITY], value, t


@inline_kernel
def _look(scene: Scene, camera: Camera, light: Lighting, start: Vec3, ray: Vec3, free: float) -> tuple[Vec3, float]:
    """Give the colour along a ray, multiplied by its opacity, and that opacity. Glass tints once for each kind."""
    total, clear, passing = (0.0, 0.0, 0.0), 1.0, NO_GLASS
    for pane in range(_MOST_PANES + 1):
        color, opacity, value, t = _first_surface(scene, camera, light, start, ray, free, passing)
        total, clear = add_scaled(total, color, clear * opacity), clear * (1 - opacity)
        if value == 0 or clear == 0:
            break
        free, passing = t + _INTO_GLASS, value if pane + 1 < _MOST_PANES else ALL_GLASS
    return total, 1 - clear


@inline_kernel
def _ray(camera: Camera, across: float, down: float) -> tuple[Vec3, Vec3]:
    """Give the start and the direction of the ray through a place in the picture."""
    moved = add_scaled(camera.eye if camera.is_orthographic else camera.top_left, camera.across, across)
    moved = add_scaled(moved, camera.down, down)
    return (moved, camera.top_left) if camera.is_orthographic else (camera.eye, unit(moved))


@kernel
def shade_rows(
    pixels: NDArray[np.uint8],
    first_row: int,
    depths: NDArray[np.float64],
    scene: Scene,
    camera: Camera,
    light: Lighting,
    samples: int,
    srgb: NDArray[np.uint8],
) -> None:
    """Fill some rows of an RGBA picture with `samples` by `samples` rays a pixel."""
    for y in range(pixels.shape[0]):
        for x in range(pixels.shape[1]):
            total, covered, hits = (0.0, 0.0, 0.0), 0.0, 0
            free = depths[(first_row + y) // TILE, x // TILE]
            side = samples if light.ground or free < math.inf else 1  # the sky has no edges to smooth
            rays = side * side
            for down in range(side):
                for across in range(side):
                    start, ray = _ray(camera, x + (across + 0.5) / side, first_row + y + (down + 0.5) / side)
                    color, opacity = _look(scene, camera, light, start, ray, free)
                    total, covered, hits = add_scaled(total, color, 1.0), covered + opacity, hits + (opacity > 0)
            for channel in range(3):
                level = int(total[channel] / max(covered, 1e-9) * (SRGB_STEPS - 1))
                pixels[y, x, channel] = srgb[min(max(level, 0), SRGB_STEPS - 1)]
            pixels[y, x, 3] = 255 * (hits >= _CRISP_COVER * rays) if light.crisp else int(255 * covered / rays)
