"""The files that users type, and keep: species and scenes."""

import shutil
from dataclasses import asdict
from pathlib import Path
from typing import Any

import msgspec

import voxolith_engine as vx
from voxolith_scatter import BIOMES, WORLDS, biome_toml
from voxolith_scatter._scenes import read_scene

from .growth import as_json

SAMPLES = Path(__file__).with_name("samples")
"""Files as a user would write them."""


def record_typed_files(folder: Path) -> dict[str, Any]:
    """Write out the samples, each generator's first species, and each biome and world. Give what they mean."""
    shutil.copytree(SAMPLES, folder, dirs_exist_ok=True)
    texts = {f"species/{name.rpartition('/')[2]}.toml": vx.species_toml(name) for name in vx.generators()}
    texts |= {f"scenes/{name}.toml": biome_toml(name) for name in (*BIOMES, *WORLDS)}
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8", newline="\n")
    return {path.relative_to(folder).as_posix(): meaning_of(path) for path in sorted(folder.glob("*/*.toml"))}


def meaning_of(path: Path) -> Any:
    """Give all that a file asks for, with the defaults that it leaves out. What it extends may change its looks."""
    table = vx.read_toml(path, example="")
    if path.parent.name == "scenes":
        scene = as_json(msgspec.to_builtins(read_scene(path, {})))
        return _as_far_as_said(scene, table) if _inherits(table) else scene
    if "extends" in table:
        state = vx.resolve(path, seed=1)
        return as_json(asdict(state) | {"values": _as_far_as_said(state.values, table["values"])})
    return as_json(msgspec.to_builtins(asdict(vx.find_species(path))))


def _inherits(scene: dict[str, Any]) -> bool:
    """Tell whether it extends a scene, or has a biome that does: unless told not to, each extends its namesake."""
    return "extends" in scene or any(biome.get("extends", True) for biome in scene.get("biomes", {}).values())


def _as_far_as_said(meaning: Any, table: Any) -> Any:
    """Keep the values that a file gives, and the names of the tables that it inherits."""
    if not isinstance(meaning, dict):
        return meaning
    kept = {key: value for key, value in meaning.items() if key in table or isinstance(value, dict)}
    return {key: _as_far_as_said(value, table[key]) if key in table else {} for key, value in kept.items()}
