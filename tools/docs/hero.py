"""The picture at the top of the README: a wood's edge, planted with our presets."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

import voxolith_engine as vx
from voxolith_genkit.preview import render

from .scene import Scene

_SCALE = 20
# In metres. x runs to the right from the middle, and z toward the camera from the back.
_WIDTH, _HEIGHT, _DEPTH = 116, 32, 80
_TURF = ("55832c", "5f8f31", "6a9a36", "78a53c")
_TUFTS = 800


class _Planting(NamedTuple):
    preset: str
    seed: int
    x: float
    z: float
    values: Mapping[str, object] = {}


_AUTUMN, _SPRING = {"look.season": "autumn"}, {"look.season": "spring"}
_PLANTINGS = (
    _Planting("spruce", 1, -42, 8, {"shape.height": 200}),
    _Planting("spruce", 2, -35, 16, {"shape.height": 220}),
    _Planting("spruce", 3, -28, 6, {"shape.height": 170}),
    _Planting("spruce", 8, -48, 14, {"shape.height": 150}),
    _Planting("spruce", 9, 47, 16, {"shape.height": 150}),
    _Planting("spruce", 10, 24, 2, {"shape.height": 120}),
    _Planting("spruce", 7, 15, 4, {"shape.height": 140}),
    _Planting("spruce", 4, 41, 10, {"shape.height": 190}),
    _Planting("pine", 42, 31, 12, {"shape.height": 205}),
    _Planting("maple", 42, -20, 27, {"shape.height": 170, **_AUTUMN}),
    _Planting("oak", 8, 1, 32, {"shape.height": 205}),
    _Planting("birch", 42, 18, 34, {"shape.height": 170, **_AUTUMN}),
    _Planting("birch", 3, 24, 28, {"shape.height": 145, **_AUTUMN}),
    _Planting("birch", 5, -30, 38, {"shape.height": 130, **_SPRING}),
    _Planting("thicket", 1, 35, 26, {"shape.height": 50}),
    _Planting("bush", 2, -36, 28, {"shape.height": 44}),
    _Planting("bush", 3, -15, 14, {"shape.height": 40}),
    _Planting("bush", 4, 11, 18, {"shape.height": 36, **_AUTUMN}),
    _Planting("flowering", 1, -12, 43, {"shape.height": 46}),
    _Planting("bramble", 1, 30, 42, {"shape.height": 30}),
    _Planting("outcrop", 42, 22, 49),
    _Planting("mossy", 42, -23, 50, {"shape.size": 52}),
    _Planting("boulder", 1, -19, 54, {"shape.size": 26}),
    _Planting("pebbles", 2, 9, 52, {"shape.size": 18}),
    _Planting("fern", 1, -27, 55, {"shape.height": 26}),
    _Planting("fern", 2, 15, 56, {"shape.height": 24}),
    _Planting("reeds", 1, 28, 56, {"shape.height": 40}),
    _Planting("fly agaric", 1, -7, 56),
    _Planting("fly agaric", 2, -5, 57, {"shape.height": 9, "shape.capRadius": 6, "shape.capHeight": 3}),
    _Planting("penny bun", 1, 4, 57, {"shape.height": 8, "shape.capRadius": 8}),
)


def draw_hero() -> Image.Image:
    """Plant the scene and draw it, zoomed in until the land's edges are out of frame."""
    scene, rng = Scene((_WIDTH * _SCALE, _HEIGHT * _SCALE, _DEPTH * _SCALE), _SCALE), vx.seeded_random(1)
    _lay_turf(scene, rng)
    for preset, seed, x, z, values in (*_tufts(rng), *_PLANTINGS):
        model = vx.generate(preset, seed=seed, values=values, voxels_per_metre=_SCALE).model
        scene.stand(model, ((x + _WIDTH / 2) * _SCALE, float(_land(x, z)) * _SCALE, z * _SCALE))
    return render(
        scene.to_model(),
        width=1800,
        height=700,
        yaw=0,
        pitch=3,
        fov=30,
        zoom=2.5,
        aim=(0.5, 0.335, 0.45),
        sun=(-0.85, 0.75, 0.55),
        ground=False,
        samples=3,
    )


def _land(x: ArrayLike, z: ArrayLike) -> NDArray[np.float64]:
    """Give the height of the land: gentle swells that rise toward the back."""
    x, z = np.asarray(x, float), np.asarray(z, float)
    return 3.6 - 0.035 * z + 0.55 * np.sin(x / 8 + z / 13) + 0.3 * np.sin(x / 4.3 - z / 5)


def _lay_turf(scene: Scene, rng: vx.Rng) -> None:
    columns, rows = np.indices((_WIDTH * _SCALE, _DEPTH * _SCALE), np.int32).reshape(2, -1)
    x, z = columns / _SCALE - _WIDTH / 2, rows / _SCALE
    patches = np.sin(x / 2.1 + 2 * np.sin(z / 3.3)) * np.sin(z / 2.7 + 2 * np.sin(x / 4.1))
    tones = np.clip(1 + patches + 2 * rng.random(len(x)), 0, len(_TURF) - 1).astype(int)
    values = np.array([scene.value_of(vx.rgb(color)) for color in _TURF], np.uint8)[tones]
    top = (_land(x, z) * _SCALE + 1.5 * rng.random(len(x))).astype(np.int32)  # smooth steps would make moiré
    for depth in range(3):  # fewer layers would leave gaps at the steps
        scene.put(np.stack([columns, top - depth, rows], axis=1), values)


def _tufts(rng: vx.Rng) -> Iterator[_Planting]:
    for seed, (across, along, kind, height) in enumerate(rng.random((_TUFTS, 4)), 1):
        values = {"shape.height": int(5 + 7 * height), "shape.radius": 0.4, "shape.footprint": 12}
        yield _Planting("meadow" if kind < 0.22 else "grass", seed, 96 * (across - 0.5), _DEPTH * along, values)
