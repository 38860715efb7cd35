"""A scene as plain tables: read from its file, with what it extends laid under it."""

import os
from collections.abc import Mapping
from pathlib import Path
from reprlib import repr as brief
from typing import Any

import voxolith_engine as vx
from voxolith_formats import READ_SUFFIXES

Source = str | os.PathLike[str] | Mapping[str, Any]

_FILES = {path.stem: path for path in sorted(Path(__file__).parent.glob("*/*.toml"))}
_EXAMPLE = 'extends = "meadow"'
_MAX_DEPTH = 10
_MAX_ANCESTORS = 8
_PATHS, _NAMES_OR_PATHS = ("mask", "heightmap", "palette"), ("species", "extends", "model")
_CHOICES = ("season", "kind", "form", "encoding", "crossing", "substance", "block")
_COLLECTIONS = ("biomes", "layers", "surfaces", "sites", "paths", "props")

BIOMES = tuple(name for name, path in _FILES.items() if path.parent.name == "biomes")
"""The names of the endless scenes that come with the library."""
WORLDS = tuple(name for name, path in _FILES.items() if path.parent.name == "worlds")
"""The names of the finite ones, which have mountains, rivers and several biomes."""


def biome_toml(name: str) -> str:
    """Give the text of a biome's or a world's file, to start a scene from."""
    return path_of(str(name).removesuffix(".toml")).read_text("utf-8")


def is_scene_file(source: object) -> bool:
    """Tell the path of a file from a name."""
    return isinstance(source, os.PathLike) or (isinstance(source, str) and source.strip().lower().endswith(".toml"))


def is_model_file(name: object) -> bool:
    """Tell the path of a file of voxels from a species."""
    return isinstance(name, str) and name.strip().lower().endswith(READ_SUFFIXES)


def path_of(source: object) -> Path:
    """Find the file that a name or a path stands for."""
    if is_scene_file(source):
        return Path(str(source).strip())
    for name, path in _FILES.items():
        if vx.fold_name(name) == vx.fold_name(str(source)):
            return path
    raise vx.unknown_name("biome or world", source, _FILES)


def table_of(source: Path | Mapping[str, Any], generation: int = 0) -> dict[str, Any]:
    """Give all the keys of a scene."""
    if generation > _MAX_ANCESTORS:
        raise vx.VoxolithError(f"Scenes extend one another more than {_MAX_ANCESTORS} deep, or in a circle.")
    table = laid_over({}, source if isinstance(source, Mapping) else _from_folder(_read_file(source), source.parent))
    if (parent := take(table, "extends")) is None:
        return table
    with vx.errors_at("extends"):
        return laid_over(table_of(path_of(parent), generation + 1), table)


def take(table: dict[str, Any], key: str) -> Any:
    """Remove a key, however it is spelt, and give its value or `None`."""
    return table.pop(next((typed for typed in table if vx.fold_name(str(typed)) == vx.fold_name(key)), key), None)


def laid_over(base: Mapping[str, Any], changes: Mapping[str, Any], depth: int = 0) -> dict[str, Any]:
    """Merge tables key by key. What is new comes last."""
    if depth > _MAX_DEPTH:
        raise vx.VoxolithError(f"Tables are nested more than {_MAX_DEPTH} deep.")
    merged, spellings, seen = dict(base), {vx.fold_name(str(key)): key for key in base}, set()
    for typed, value in changes.items():
        if (folded := vx.fold_name(str(typed))) in seen:
            raise vx.VoxolithError(f"{brief(typed)} is given twice.")
        seen.add(folded)
        key = spellings.get(folded, typed)
        under = merged[key] if isinstance(merged.get(key), Mapping) else {}
        merged[key] = laid_over(under, value, depth + 1) if isinstance(value, Mapping) else value
    return merged


def with_plain_choices(value: Any, key: str = "") -> Any:
    """Spell the words that are chosen from a list as the schema does, and leave out entries that are `false`."""
    if isinstance(value, Mapping):
        kept = {name: item for name, item in value.items() if item is not False or key not in _COLLECTIONS}
        return {name: with_plain_choices(item, vx.fold_name(str(name))) for name, item in kept.items()}
    if isinstance(value, (list, tuple)) and key == "seasons":
        return [with_plain_choices(item, "season") if isinstance(item, str) else item for item in value]
    return value.strip().lower() if isinstance(value, str) and key in _CHOICES else value


def _read_file(path: Path) -> dict[str, Any]:
    if "\0" in str(path):
        raise vx.VoxolithError("That is not the path of a file.")
    try:
        table = vx.read_toml(path, example=_EXAMPLE)
    except OSError as error:
        raise vx.VoxolithError(f"Cannot read the file: {error.strerror or error}.") from None
    if not table:
        raise vx.VoxolithError(f"The file is empty. Start it with a line such as {_EXAMPLE}.")
    return laid_over({}, table)


def _from_folder(value: Any, folder: Path, key: str = "") -> Any:
    """Make the paths in a table count from its file's folder."""
    if isinstance(value, Mapping):
        return {name: _from_folder(item, folder, vx.fold_name(name)) for name, item in value.items()}
    if isinstance(value, list) and key == "species":
        return [_from_folder(name, folder, key) if isinstance(name, str) else name for name in value]
    is_path = key in _PATHS or (key in _NAMES_OR_PATHS and (is_scene_file(value) or is_model_file(value)))
    return str(folder / value.strip()) if is_path and isinstance(value, str) else value
