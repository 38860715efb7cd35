"""From a biome's name, a scene file or a table to a checked scene."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from reprlib import repr as brief
from typing import Any

import voxolith_engine as vx

from ._schema import Habitat, Scene

Source = str | os.PathLike[str] | Mapping[str, Any]

_FOLDER = Path(__file__).with_name("biomes")
_EXAMPLE = 'extends = "meadow"'
_MAX_SURFACES, _MAX_LAYERS = 32, 64
_MAX_DEPTH = 8
_BLOCK = re.compile(r"([a-z0-9_.-]+:)?[a-z0-9_./-]+(\[\w+=\w+(,\w+=\w+)*\])?", re.ASCII)

BIOMES = tuple(sorted(path.stem for path in _FOLDER.glob("*.toml")))
"""The names of the scenes that come with the library."""


def biome_toml(name: str) -> str:
    """Give the text of a biome's file, to start a scene from."""
    return _biome_path(name).read_text("utf-8")


def is_scene_file(source: object) -> bool:
    """Tell the path of a file from a biome's name."""
    return isinstance(source, os.PathLike) or (isinstance(source, str) and source.strip().lower().endswith(".toml"))


def read_scene(source: Source, changes: Mapping[str, Any]) -> Scene:
    """Read a scene, and lay `changes`, which has the keys of a file, over it."""
    if isinstance(source, Mapping):
        return _scene_of(_laid_over(_extended(source), changes))
    path = Path(os.fspath(source).strip()) if is_scene_file(source) else _biome_path(source)
    with blaming(f"In {path.name}"):
        table = _from_folder(_extended(_laid_over({"name": path.stem}, _read_file(path))), path.parent)
        _scene_of(table)
    return _scene_of(_laid_over(table, changes))


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Say where the cause of any error in the `with` block lies."""
    try:
        yield
    except vx.VoxolithError as error:
        raise type(error)(f"{place}: {error}") from None


def folded(name: object) -> str:
    """Reduce a name to what matters: case, spaces, `-` and `_` do not."""
    return re.sub(r"[\s_-]", "", str(name)).casefold()


def _read_file(path: Path) -> dict[str, Any]:
    if "\0" in str(path):
        raise vx.VoxolithError("That is not the path of a file.")
    try:
        table = vx.read_toml(path, example=_EXAMPLE)
    except OSError as error:
        raise vx.VoxolithError(f"Cannot read the file: {error.strerror or error}.") from None
    if not table:
        raise vx.VoxolithError(f"The file is empty. Start it with a line such as {_EXAMPLE}.")
    return table


def _biome_path(name: object) -> Path:
    for biome in BIOMES:
        if folded(biome) == folded(name):
            return _FOLDER / f"{biome}.toml"
    raise vx.unknown_name("biome", name, BIOMES)


def _extended(table: Mapping[str, Any]) -> dict[str, Any]:
    base: dict[str, Any] = {}
    for key, biome in table.items():
        if folded(key) == "extends":
            with blaming("extends"):
                base = vx.read_toml(_biome_path(biome), example=_EXAMPLE)
    return _laid_over(base, {key: value for key, value in table.items() if folded(key) != "extends"})


def _laid_over(base: Mapping[str, Any], changes: Mapping[str, Any], depth: int = 0) -> dict[str, Any]:
    """Merge tables key by key. What is new comes last."""
    if depth > _MAX_DEPTH:
        raise vx.VoxolithError(f"Tables are nested more than {_MAX_DEPTH} deep.")
    merged, spellings, seen = dict(base), {folded(key): key for key in base}, set()
    for typed, value in changes.items():
        if folded(typed) in seen:
            raise vx.VoxolithError(f"{brief(typed)} is given twice.")
        seen.add(folded(typed))
        key = spellings.get(folded(typed), typed)
        under = merged[key] if isinstance(merged.get(key), Mapping) else {}
        merged[key] = _laid_over(under, value, depth + 1) if isinstance(value, Mapping) else value
    return merged


def _from_folder(value: Any, folder: Path, key: str = "") -> Any:
    """Make the paths in a table count from its file's folder."""
    if isinstance(value, Mapping):
        return {name: _from_folder(item, folder, folded(name)) for name, item in value.items()}
    if isinstance(value, list) and key == "species":
        return [str(folder / name.strip()) if is_scene_file(name) else name for name in value]
    return str(folder / value.strip()) if isinstance(value, str) and key in ("mask", "heightmap") else value


def _tidy_choices(value: Any, key: str = "") -> Any:
    if isinstance(value, Mapping):
        return {name: _tidy_choices(item, folded(name)) for name, item in value.items()}
    if isinstance(value, (list, tuple)) and key == "seasons":
        return [_tidy_choices(item, "season") if isinstance(item, str) else item for item in value]
    return (
        value.strip().lower() if isinstance(value, str) and key in ("season", "kind", "substance", "block") else value
    )


def _scene_of(table: Mapping[str, Any]) -> Scene:
    scene = vx.read_table(_tidy_choices(table), Scene)
    if len(scene.layers) > _MAX_LAYERS or len(scene.ground.surfaces) > _MAX_SURFACES:
        raise vx.VoxolithError(f"A scene is limited to {_MAX_LAYERS} layers and {_MAX_SURFACES} surfaces.")
    _check_ground(scene)
    earlier: dict[str, str] = {}
    layers = {}
    for name, layer in scene.layers.items():
        with blaming(f"layers.{name}"):
            _check_ranges(layer)
            if layer.near is not None and folded(layer.near) not in earlier:
                raise vx.unknown_name("earlier layer to be near", layer.near, earlier.values())
            if layer.downhill and layer.near is None:
                raise vx.VoxolithError("downhill needs near, to name the layer that it lies below.")
        layers[name] = replace(layer, near=layer.near and earlier[folded(layer.near)])
        earlier[folded(name)] = name
    return replace(scene, layers=layers)


def _check_ground(scene: Scene) -> None:
    ground = scene.ground
    for key, color in (("water_color", ground.water_color), ("path_color", ground.path_color)):
        with blaming(f"ground.{key}"):
            vx.rgb(color)
    if ground.stream_width and ground.water is None:
        raise vx.VoxolithError("ground.stream_width needs ground.water, the height of the water.")
    for name, surface in ground.surfaces.items():
        with blaming(f"ground.surfaces.{name}"):
            _check_ranges(surface)
            for color in surface.colors:
                vx.rgb(color)
            if surface.block is not None and not _BLOCK.fullmatch(surface.block):
                raise vx.VoxolithError(f"{brief(surface.block)} is not a block: write an id such as 'grass_block'.")


def _check_ranges(habitat: Habitat) -> None:
    for key in ("grove", "shade", "slope", "altitude"):
        if (pair := getattr(habitat, key)) and pair[0] > pair[1]:
            raise vx.VoxolithError(f"{key} goes from the least to the most, so write [{pair[1]:.15g}, {pair[0]:.15g}].")
