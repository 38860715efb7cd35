"""The colours that each file was last shown in. A browser would keep them for one port only, so they are on disk."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import platformdirs

import voxolith_engine as vx


def remember_colors(key: str, colors: Mapping[str, str]) -> None:
    """Keep the colours of the file with a key. Where nothing can be written, the address still holds them."""
    path = _path_of(key)
    with suppress(OSError, vx.VoxolithError):
        if not colors:
            path.unlink(missing_ok=True)
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        with vx.write_together() as files, files.open(path) as file:
            file.write(json.dumps(colors).encode())


def recall_colors(key: str, roles: Sequence[vx.Role]) -> dict[str, str]:
    """Give the colours that were kept for a file, or none if they cannot be read."""
    try:
        kept = dict(json.loads(_path_of(key).read_bytes()))
        return {role.id: vx.hex_color(vx.rgb(kept[role.id])) for role in roles if role.id in kept}
    except (OSError, ValueError, TypeError, vx.VoxolithError):
        return {}


def _path_of(key: str) -> Path:
    return platformdirs.user_state_path("voxolith", False) / "colors" / f"{key}.json"
