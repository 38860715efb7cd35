"""The names of baked files. Projects refer to files by them, so the rules never change."""

import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from reprlib import repr as brief

import voxolith_engine as vx

# File systems allow 255, and a suffix has to fit.
_MAX_STEM_BYTES = 240


def stem(asset_id: str, seed: int, varied: Mapping[str, vx.Value], scale: float | None) -> str:
    """Name a model, as in `oak_seed-3_season-autumn_10vpm`. No other model of the kit has a say in it."""
    values = [f"{slug(path.rpartition('.')[2])}-{value_word(value)}" for path, value in varied.items()]
    name = "_".join([asset_id, f"seed-{seed}", *values, "native" if scale is None else f"{scale}vpm"])
    if len(name.encode()) > _MAX_STEM_BYTES:
        raise vx.VoxolithError(f"The file name {brief(name)} is too long. Shorten the id, or vary fewer parameters.")
    return name


def slug(text: str) -> str:
    """Reduce a generator's own word, which may hold anything, to what is safe in a file name."""
    return "-".join(re.findall(r"\w+", text.lower())) or "x"


def check_id(text: str) -> str:
    """Refuse an id that could lead out of the folder, or that some system cannot have in a name."""
    text = unicodedata.normalize("NFC", text)
    if not re.fullmatch(r"\w[\w -]*", text):
        raise vx.VoxolithError(
            f"An id is letters and digits, perhaps with spaces, - or _ between them, not {brief(text)}."
        )
    return text


def fold(name: str) -> str:
    """Reduce a name to what macOS and Windows tell apart."""
    return unicodedata.normalize("NFC", name).casefold()


def file_in(folder: Path, typed: str) -> Path:
    """Find a file that a kit names. A path with either slash works on every system."""
    return folder / typed.strip().replace("\\", "/")


def value_word(value: vx.Value) -> str:
    """Write a parameter's value for a name."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return slug(value) if isinstance(value, str) else str(value).removesuffix(".0")
