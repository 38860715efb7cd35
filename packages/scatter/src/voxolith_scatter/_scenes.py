"""From a name, a scene file or a table to a checked scene."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any, TypeVar

import voxolith_engine as vx

from ._scene_checks import checked
from ._schema import Habitat, Landform, Scene, Surface
from ._tables import Source, laid_over, path_of, table_of, take, with_plain_choices

_H = TypeVar("_H", bound=Habitat)

_MAP_SIZE = (1000, 1000)
_MAX_BIOMES = 12
_OWN_HILLS = 6  # metres above the water. A biome's limits beyond this are those of its own small hills.
_SOIL_SLOPES = (0, 48)  # degrees, for the layers of a biome that has no cliffs of its own to keep off
_HIGHEST = 10_000


def read_scene(source: Source, changes: Mapping[str, Any]) -> Scene:
    """Read a scene, and lay `changes`, which has the keys of a file, over it."""
    if isinstance(source, Mapping):
        return _scene_of(laid_over(table_of(source), changes))
    path = path_of(source)
    with vx.errors_at(f"In {path.name}"):
        table = laid_over({"name": path.stem}, table_of(path))
        _scene_of(table)
    return _scene_of(laid_over(table, changes))


def _scene_of(table: Mapping[str, Any]) -> Scene:
    table, needs = dict(table), list[str]()
    biomes = take(table, "biomes") or {}
    if isinstance(biomes, Mapping):
        if len(biomes) > _MAX_BIOMES:
            raise vx.VoxolithError(f"A world is limited to {_MAX_BIOMES} biomes.")
        biomes = {name: _biome_table(name, entry, needs) for name, entry in biomes.items() if entry is not False}
    scene = vx.read_table(with_plain_choices(table | {"biomes": biomes}), Scene)
    if scene.land or scene.biomes:
        needs = list(dict.fromkeys([*scene.needs, *needs]))
        world = replace(scene, needs=tuple(needs), land=scene.land or Landform(), map_size=scene.map_size or _MAP_SIZE)
        scene = _with_biomes_spread(world)
    return checked(scene)


def _biome_table(name: str, entry: Any, needs: list[str]) -> Any:
    """Lay a world's entry for a biome over the layers and the surfaces of the biome that it names."""
    if not isinstance(entry, dict):
        return entry
    entry = dict(entry)
    with vx.errors_at(f"biomes.{name}"):
        source = take(entry, "extends")
        if source is False:
            return entry
        table = table_of(path_of(source or name))
        if take(table, "biomes") or take(table, "land") is not None:
            raise vx.VoxolithError("That is a world, and only a biome can be part of one.")
        base = _scene_of(table)
    needs += base.needs
    surfaces = {name: asdict(_in_a_world(surface)) for name, surface in base.ground.surfaces.items()}
    layers = {
        name: asdict(_in_a_world(one)) | {"slope": one.slope or _SOIL_SLOPES} for name, one in base.layers.items()
    }
    return laid_over({"surfaces": surfaces, "layers": layers}, entry)


def _in_a_world(habitat: _H) -> _H:
    """Keep the limits that speak of the shore. Heights are the world's business, with its own snow and treeline."""
    if habitat.altitude is None or habitat.altitude[1] <= _OWN_HILLS:
        return habitat
    least = habitat.altitude[0]
    return replace(habitat, altitude=(least, _HIGHEST), share=habitat.share if least <= _OWN_HILLS else 0)


def _with_biomes_spread(scene: Scene) -> Scene:
    """Move the biomes' layers and surfaces into the scene's own, each named after its biome and kept to it."""
    biomes = {name: biome for name, biome in scene.biomes.items() if biome.share}
    surfaces, layers = dict[str, Surface](), dict(scene.layers)
    for name, biome in biomes.items():
        surfaces |= {f"{name}.{key}": replace(one, biome=name) for key, one in biome.surfaces.items() if one.share}
        for key, layer in biome.layers.items():
            layers[f"{name}.{key}"] = replace(layer, biome=name, near=layer.near and f"{name}.{layer.near}")
    ground = replace(scene.ground, surfaces=surfaces | scene.ground.surfaces)
    emptied = {name: replace(biome, surfaces={}, layers={}) for name, biome in biomes.items()}
    return replace(scene, ground=ground, biomes=emptied, layers=layers)
