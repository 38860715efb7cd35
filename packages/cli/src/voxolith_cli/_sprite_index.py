"""The JSON beside a sprite sheet, which says where its frames are."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import voxolith_engine as vx

if TYPE_CHECKING:
    from voxolith_genkit.preview import SpriteSheet

_KEYS = ("image", "size", "id", "code", "pixels_per_metre", "pitch", "frames")
_MAX_BYTES = 1 << 20  # far more than the most frames take


def index_of(picture: str) -> Path:
    """Give the path of a sheet's index."""
    return Path(picture).with_suffix(".json")


def is_index(path: Path) -> bool:
    """Tell an index that we wrote from any other JSON, such as a `package.json`."""
    try:
        return path.stat().st_size <= _MAX_BYTES and tuple(json.loads(path.read_bytes()).keys()) == _KEYS
    except (ValueError, AttributeError, RecursionError):
        return False


def index_text(sheet: "SpriteSheet", entity: vx.Entity, picture: str) -> bytes:
    """Describe a sheet that is written as `picture`."""
    frames = [frame._asdict() for frame in sheet.frames]
    values = (Path(picture).name, sheet.image.size, entity.id, entity.code, sheet.pixels_per_metre, sheet.pitch, frames)
    return json.dumps(dict(zip(_KEYS, values, strict=True)), indent=2).encode() + b"\n"
