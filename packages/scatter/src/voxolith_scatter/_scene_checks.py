"""What a scene's keys must agree on, beyond each one's own type and range."""

import re
from collections.abc import Iterable
from dataclasses import replace
from reprlib import repr as brief
from typing import TypeVar

import voxolith_engine as vx

from ._schema import RANGES, Habitat, Layer, Scene, Surface
from ._tables import errors_at
from ._tile import MAX_SIDE, whole_pair

_H = TypeVar("_H", bound=Habitat)

_MAX_SURFACES, _MAX_LAYERS, _MAX_COLORS = 96, 128, 240
_SMALLEST_WORLD = 100  # metres a side
_BLOCK = re.compile(r"([a-z0-9_.-]+:)?[a-z0-9_./-]+(\[\w+=\w+(,\w+=\w+)*\])?", re.ASCII)


def checked(scene: Scene) -> Scene:
    """Refuse a scene that makes no sense, and spell each name that it refers to as the thing itself is spelt."""
    _check_sizes(scene)
    _check_ground(scene)
    for name, biome in scene.biomes.items():
        with errors_at(f"biomes.{name}"):
            if biome.shade or biome.biome:
                raise vx.VoxolithError("Biomes are laid out first, so they cannot depend on shade or on a biome.")
            _habitat(biome, scene)
    surfaces, layers = {}, dict[str, Layer]()
    for name, surface in scene.ground.surfaces.items():
        with errors_at(f"ground.surfaces.{name}"):
            surfaces[name] = _habitat(_surface(surface), scene)
    for name, layer in scene.layers.items():
        with errors_at(f"layers.{name}"):
            if layer.downhill and layer.near is None:
                raise vx.VoxolithError("downhill needs near, to name the layer that it lies below.")
            layers[name] = replace(_habitat(layer, scene), near=_among("earlier layer to be near", layer.near, layers))
    return replace(scene, ground=replace(scene.ground, surfaces=surfaces), layers=layers)


def _check_sizes(scene: Scene) -> None:
    surfaces = scene.ground.surfaces.values()
    if len(scene.layers) > _MAX_LAYERS or len(surfaces) > _MAX_SURFACES:
        raise vx.VoxolithError(f"A scene is limited to {_MAX_LAYERS} layers and {_MAX_SURFACES} surfaces.")
    if len({(color, one.substance, one.block) for one in surfaces for color in one.colors}) > _MAX_COLORS:
        raise vx.VoxolithError(f"A scene's surfaces are limited to {_MAX_COLORS} colours in all.")
    if scene.land and scene.map_size:
        whole_pair("A world's map size", scene.map_size, _SMALLEST_WORLD, MAX_SIDE)


def _check_ground(scene: Scene) -> None:
    ground = scene.ground
    for key, color in (("water_color", ground.water_color), ("path_color", ground.path_color)):
        with errors_at(f"ground.{key}"):
            vx.rgb(color)
    with errors_at("ground.bedrock"):
        _surface(ground.bedrock)
    if ground.stream_width and ground.water is None and not scene.land:
        raise vx.VoxolithError("ground.stream_width needs ground.water, the height of the water.")


def _surface(surface: Surface) -> Surface:
    for color in surface.colors:
        vx.rgb(color)
    if surface.block is not None and not _BLOCK.fullmatch(surface.block):
        raise vx.VoxolithError(f"{brief(surface.block)} is not a block: write an id such as 'grass_block'.")
    return surface


def _habitat(habitat: _H, scene: Scene) -> _H:
    for key in RANGES:
        if (pair := getattr(habitat, key)) and pair[0] > pair[1]:
            raise vx.VoxolithError(f"{key} goes from the least to the most, so write [{pair[1]:.15g}, {pair[0]:.15g}].")
    if habitat.moisture and not scene.land:
        raise vx.VoxolithError("Only a world has moisture. Add a [land] table, or use altitude.")
    return replace(habitat, biome=_among("biome of this scene", habitat.biome, scene.biomes))


def _among(what: str, typed: str | None, names: Iterable[str]) -> str | None:
    if typed is None:
        return None
    for name in names:
        if vx.fold_name(name) == vx.fold_name(typed):
            return name
    raise vx.unknown_name(what, typed, names)
