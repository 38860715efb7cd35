"""The files that users type, and keep: species and scenes."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import msgspec

import voxolith_engine as vx
import voxolith_scatter
from voxolith_scatter._scenes import read_scene

from .growth import as_json


def record_typed_files(folder: Path) -> dict[str, Any]:
    """Write out each generator's first species and each biome, as users do to start their own. Give what they mean."""
    texts = {f"species/{name.rpartition('/')[2]}.toml": vx.species_toml(name) for name in vx.generators()}
    texts |= {f"scenes/{name}.toml": voxolith_scatter.biome_toml(name) for name in voxolith_scatter.BIOMES}
    for name, text in texts.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8", newline="\n")
    return {name: meaning_of(folder / name) for name in texts}


def meaning_of(path: Path) -> Any:
    """Give all that a recorded file asks for, with the defaults that it leaves out."""
    meaning = asdict(vx.find_species(path)) if path.parent.name == "species" else read_scene(path, {})
    return as_json(msgspec.to_builtins(meaning))
