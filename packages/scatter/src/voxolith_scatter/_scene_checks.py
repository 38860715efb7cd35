"""What a scene's keys must agree on, beyond each one's own type and range."""

import re
from collections.abc import Iterable
from dataclasses import replace
from reprlib import repr as brief
from typing import TypeVar

import voxolith_engine as vx

from ._schema import RANGES, SUMMIT, Habitat, Layer, Scene, Surface
from ._tile import MAX_SIDE, whole_pair

_H = TypeVar("_H", bound=Habitat)

_MAX_SURFACES, _MAX_LAYERS, _MAX_COLORS = 96, 128, 240
_MAX_WORKS, _MAX_PROPS = 64, 500
_SMALLEST_WORLD = 100  # metres a side
_BLOCK = re.compile(r"([a-z0-9_.-]+:)?[a-z0-9_./-]+(\[\w+=\w+(,\w+=\w+)*\])?", re.ASCII)


def checked(scene: Scene) -> Scene:
    """Refuse a scene that makes no sense, and spell each name that it refers to as the thing itself is spelt."""
    _check_sizes(scene)
    _check_ground(scene)
    for name, biome in scene.biomes.items():
        with vx.errors_at(f"biomes.{name}"):
            if biome.shade or biome.biome:
                raise vx.VoxolithError("Biomes are laid out first, so they cannot depend on shade or on a biome.")
            _habitat(biome, scene)
    surfaces, layers = {}, dict[str, Layer]()
    for name, surface in scene.ground.surfaces.items():
        with vx.errors_at(f"ground.surfaces.{name}"):
            surfaces[name] = _habitat(_surface(surface), scene)
    for name, layer in scene.layers.items():
        with vx.errors_at(f"layers.{name}"):
            if layer.downhill and layer.near is None:
                raise vx.VoxolithError("downhill needs near, to name the layer that it lies below.")
            near = None if layer.near is None else _among("earlier layer to be near", layer.near, layers)
            layers[name] = replace(_habitat(layer, scene), near=near)
    return _with_works_checked(replace(scene, ground=replace(scene.ground, surfaces=surfaces), layers=layers))


def _with_works_checked(scene: Scene) -> Scene:
    props, paths = {}, {}
    for name, site in scene.sites.items():
        with vx.errors_at(f"sites.{name}"):
            if site.at:
                _on_the_map(site.at, scene, site.size)
    for name, prop in scene.props.items():
        with vx.errors_at(f"props.{name}"):
            props[name] = replace(prop, at=_place("site", prop.at, scene.sites, scene))
    for name, path in scene.paths.items():
        with vx.errors_at(f"paths.{name}"):
            stops = tuple(_place("stop", stop, [*scene.sites, *props, SUMMIT], scene) for stop in path.through)
            if stops[0] == stops[-1] == SUMMIT and SUMMIT not in {*scene.sites, *props}:
                raise vx.VoxolithError("The summit is found by climbing, so one end must be some other place.")
            paths[name] = replace(path, through=stops)
    return replace(scene, props=props, paths=paths)


def _place(what: str, place: str | tuple[float, ...], names: Iterable[str], scene: Scene) -> str | tuple[float, ...]:
    return _among(what, place, names) if isinstance(place, str) else _on_the_map(place, scene)


def _on_the_map(at: tuple[float, ...], scene: Scene, size: tuple[float, ...] = (0, 0)) -> tuple[float, ...]:
    whole = scene.whole
    if whole and not all(size[axis] / 2 <= at[axis] <= whole[axis + 2] - size[axis] / 2 for axis in (0, 1)):
        raise vx.VoxolithError(
            f"At {at[0]:g},{at[1]:g} it is not within the world, which is {whole.width}x{whole.depth} m from 0,0."
        )
    return at


def _check_sizes(scene: Scene) -> None:
    surfaces = scene.ground.surfaces.values()
    if len(scene.layers) > _MAX_LAYERS or len(surfaces) > _MAX_SURFACES:
        raise vx.VoxolithError(f"A scene is limited to {_MAX_LAYERS} layers and {_MAX_SURFACES} surfaces.")
    if len({(color, one.substance, one.block) for one in surfaces for color in one.colors}) > _MAX_COLORS:
        raise vx.VoxolithError(f"A scene's surfaces are limited to {_MAX_COLORS} colours in all.")
    if max(len(scene.sites), len(scene.paths)) > _MAX_WORKS or len(scene.props) > _MAX_PROPS:
        raise vx.VoxolithError(f"A scene is limited to {_MAX_WORKS} sites, as many paths, and {_MAX_PROPS} props.")
    if scene.land and any(scene.map_origin or ()):
        raise vx.VoxolithError("A world begins at 0,0, so it takes no map origin.")
    if scene.land and scene.map_size:
        whole_pair("A world's map size", scene.map_size, _SMALLEST_WORLD, MAX_SIDE)


def _check_ground(scene: Scene) -> None:
    ground = scene.ground
    for key, color in (("water_color", ground.water_color), ("path_color", ground.path_color)):
        with vx.errors_at(f"ground.{key}"):
            vx.rgb(color)
    with vx.errors_at("ground.bedrock"):
        _surface(ground.bedrock)
    if ground.heights and ground.heights[0] >= ground.heights[1]:
        raise vx.VoxolithError("ground.heights are the metres of black and then of white, which must be higher.")
    if ground.stream_width and ground.water is None and not scene.land:
        raise vx.VoxolithError("ground.stream_width needs ground.water, the height of the water.")


def _surface(surface: Surface) -> Surface:
    for color in (*surface.colors, *surface.blooms):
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
    return replace(habitat, biome=habitat.biome and _among("biome of this scene", habitat.biome, scene.biomes))


def _among(what: str, typed: str, names: Iterable[str]) -> str:
    for name in names:
        if vx.fold_name(name) == vx.fold_name(typed):
            return name
    raise vx.unknown_name(what, typed, names)
