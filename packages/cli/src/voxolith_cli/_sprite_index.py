"""The JSON beside a sprite sheet, which says where its frames are: in our own keys, and in TexturePacker's."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import voxolith_engine as vx

if TYPE_CHECKING:
    from voxolith_genkit.preview import SpriteFrame, SpriteSheet

_KEYS = ("image", "size", "id", "code", "pixels_per_metre", "pitch", "frames")
_MAX_BYTES = 1 << 20  # far more than the most frames take


def index_of(picture: str) -> Path:
    """Give the path of a sheet's index."""
    return Path(picture).with_suffix(".json")


def is_index(path: Path) -> bool:
    """Tell an index that we wrote from any other JSON, such as a `package.json`."""
    try:
        return path.stat().st_size <= _MAX_BYTES and json.loads(path.read_bytes()).keys() - {"meta"} == set(_KEYS)
    except (ValueError, AttributeError, RecursionError):
        return False


def index_text(sheet: "SpriteSheet", entity: vx.Entity, picture: str) -> bytes:
    """Describe a sheet that is written as `picture`."""
    name, (width, height) = Path(picture).name, sheet.image.size
    frames = [frame._asdict() | _as_packed(frame, place) for place, frame in enumerate(sheet.frames)]
    values = (name, (width, height), entity.id, entity.code, sheet.pixels_per_metre, sheet.pitch, frames)
    meta = {"app": "Voxolith", "image": name, "format": "RGBA8888", "size": {"w": width, "h": height}, "scale": "1"}
    return json.dumps(dict(zip(_KEYS, values, strict=True), meta=meta), indent=2).encode() + b"\n"


def _as_packed(frame: "SpriteFrame", place: int) -> dict[str, object]:
    """Describe a frame for an engine's atlas loader. Phaser reads `anchor` before `pivot`, which is ours."""
    x, y, width, height = frame.box
    size = {"w": width, "h": height}
    return {
        "filename": str(place),
        "frame": {"x": x, "y": y, **size},
        "rotated": False,
        "trimmed": False,
        "spriteSourceSize": {"x": 0, "y": 0, **size},
        "sourceSize": size,
        "anchor": {"x": frame.pivot[0] / width, "y": frame.pivot[1] / height},
    }
