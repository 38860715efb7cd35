"""An artist's own palette: reading its file, and giving a model its colours."""

import io
import os
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from reprlib import repr as brief

import numpy as np

import voxolith_engine as vx

from ._checks import BadFileError

Palette = str | os.PathLike[str] | Sequence[vx.Color | str]
"""The word `teardown`, the path of a palette file, or a list of colours."""

_TEARDOWN = "teardown"
_MAX_COLORS = 1024
_MAX_FILE_BYTES = 1 << 22
_MAX_PIXELS = 1 << 22
# GIMP's and Aseprite's lines are red, green and blue, then perhaps alpha, then a name.
_GPL_COLOR = re.compile(r"(\d{1,3})\s+(\d{1,3})\s+(\d{1,3})(?:\s+(\S+).*)?", re.ASCII)
_GPL_HEADING = re.compile(r"gimp palette|(name|columns|channels)\s*:.*|#.*", re.IGNORECASE)
_HEX_COLOR = re.compile(r"(?:#|0x)?([0-9a-f]{2})?([0-9a-f]{6})", re.IGNORECASE)
_HEX_COMMENT = re.compile(r"(^\s*;|//|#\s|#$).*")


def read_palette(path: str | os.PathLike[str]) -> tuple[vx.Color, ...]:
    """Read the colours of a palette, each once and in its order.

    `path` names a palette of GIMP (`.gpl`), JASC (`.pal`) or Paint.NET (`.txt`), a list of `rrggbb` (`.hex`), or a
    `.png` whose pixels are the colours.
    """
    if not isinstance(path, (str, os.PathLike)) or "\0" in str(path):
        raise vx.VoxolithError(f"{brief(path)} is not the path of a file.")
    if (read := _READERS.get(Path(path).suffix.lower())) is None:
        raise vx.VoxolithError(f"Cannot read the palette {path}: its suffix must be one of {', '.join(_READERS)}.")
    vx.note_input(path)
    try:
        with Path(path).open("rb") as file:
            if len(data := file.read(_MAX_FILE_BYTES + 1)) > _MAX_FILE_BYTES:
                raise BadFileError(f"it is over the limit of {_MAX_FILE_BYTES >> 20} MB")
        colors = dict.fromkeys(read(data))
        _check_count(len(colors))
    except OSError as error:
        raise vx.VoxolithError(f"Cannot read the palette {path}: {error.strerror or error}.") from None
    except BadFileError as error:
        raise vx.VoxolithError(f"Cannot read the palette {path}: {error}.") from None
    return tuple(vx.rgb(color.hex()) for color in colors)


def apply_palette(entity: vx.Entity, palette: Palette | None) -> vx.Entity:
    """Give each of an entity's roles the nearest colour of a palette. Its voxels, roles and materials stay.

    Args:
        entity: The entity to copy.
        palette: A file that `read_palette` reads, or a list of colours. `None` and `"teardown"` change nothing.
    """
    if not isinstance(entity, vx.Entity):
        raise vx.VoxolithError(f"A palette is applied to an Entity, not to {brief(entity)}.")
    if (colors := palette_colors(palette)) is None:
        return entity
    roles = entity.model.roles
    matches = vx.match_colors(np.reshape([role.color for role in roles], (-1, 3)), colors).tolist()
    return replace(
        entity, model=entity.model.with_colors({role.id: color for role, color in zip(roles, matches, strict=True)})
    )


def is_teardown(palette: object) -> bool:
    """Tell whether a palette is the word that asks for Teardown's indices."""
    return isinstance(palette, str) and vx.fold_name(palette) == _TEARDOWN


def palette_colors(palette: Palette | None) -> Sequence[vx.Color | str] | None:
    """Check a palette, and give its colours if it has any."""
    if palette is None or is_teardown(palette):
        return None
    if isinstance(palette, str) and not Path(palette).suffix:
        raise vx.unknown_name("palette", palette, [_TEARDOWN, *(f"FILE{suffix}" for suffix in _READERS)])
    if isinstance(palette, (str, os.PathLike)):
        return read_palette(palette)
    vx.match_colors((0, 0, 0), palette)
    return palette


def _check_count(colors: int) -> None:
    if not colors:
        raise BadFileError("it has no colours")
    if colors > _MAX_COLORS:
        raise BadFileError(f"it has {colors:,} colours, over the limit of {_MAX_COLORS:,}")


def _read_gpl(data: bytes) -> list[bytes]:
    lines = _lines(data)
    has_alpha = any("".join(line.lower().split()) == "channels:rgba" for _, line in lines)
    return _read_levels([(number, line) for number, line in lines if not _GPL_HEADING.fullmatch(line)], has_alpha)


def _read_jasc(data: bytes) -> list[bytes]:
    """Read past a heading, a version and a count. Aseprite adds alpha to each colour."""
    lines = _lines(data)
    if len(lines) < 3 or lines[0][1].upper() != "JASC-PAL" or not lines[2][1].isdecimal():
        raise BadFileError("it does not start with the lines JASC-PAL, 0100 and a count. No other .pal can be read")
    return _read_levels(lines[3:], has_alpha=True)


def _read_levels(lines: list[tuple[int, str]], has_alpha: bool) -> list[bytes]:
    colors = []
    for number, line in lines:
        if not (match := _GPL_COLOR.fullmatch(line)) or max(levels := list(map(int, match.groups()[:3]))) > 255:
            raise BadFileError(f"line {number}, {brief(line)}, is not three numbers from 0 to 255, as in '90 145 48'")
        if not (has_alpha and match[4] == "0"):
            colors.append(bytes(levels))
    return colors


def _read_hex(data: bytes, *, has_alpha: bool = False) -> list[bytes]:
    """Read `rrggbb`. Paint.NET puts alpha before that; elsewhere, eight digits could as well end with it."""
    colors, wanted = [], "eight hex digits, as in 'ff5a9130'" if has_alpha else "six hex digits, as in '5a9130'"
    for number, line in _lines(data):
        words = line.partition(";")[0] if has_alpha else line
        for word in re.findall(r"[^\s,;\"']+", _HEX_COMMENT.sub("", words)):
            if not (match := _HEX_COLOR.fullmatch(word)) or (match[1] and not has_alpha):
                raise BadFileError(f"line {number} has {brief(word)}, which is not {wanted}")
            if match[1] != "00":
                colors.append(bytes.fromhex(match[2]))
    return colors


def _lines(data: bytes) -> list[tuple[int, str]]:
    """Number the lines that are not blank. Only ASCII matters in them, so the encoding of a colour's name does not."""
    text = data.decode("utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig", errors="replace")
    return [(number, " ".join(line.split())) for number, line in enumerate(text.splitlines(), 1) if line.strip()]


def _read_png(data: bytes) -> list[bytes]:
    """Take the colours of the pixels that are not clear, from the top left."""
    from PIL.PngImagePlugin import PngImageFile  # slow to import, and only this needs it

    try:
        with PngImageFile(io.BytesIO(data)) as picture:
            if picture.width * picture.height > _MAX_PIXELS:
                raise BadFileError(f"it is {picture.width}x{picture.height}, over the limit of {_MAX_PIXELS:,} pixels")
            # Pillow would clip 16-bit greys, not scale them.
            source = picture.point(lambda level: level / 257) if picture.mode.startswith("I") else picture
            pixels = np.asarray(source.convert("RGBA")).reshape(-1, 4)
    except (OSError, SyntaxError, ValueError) as error:
        raise BadFileError(f"it is damaged, or not a PNG ({error})") from None
    colors = pixels[pixels[:, 3] > 0].view("<u4")[:, 0] & 0xFFFFFF
    _, firsts = np.unique(colors, return_index=True)
    _check_count(len(firsts))
    return [color.to_bytes(3, "little") for color in colors[np.sort(firsts)].tolist()]


_READERS: dict[str, Callable[[bytes], list[bytes]]] = {
    ".gpl": _read_gpl,
    ".hex": _read_hex,
    ".pal": _read_jasc,
    ".png": _read_png,
    ".txt": partial(_read_hex, has_alpha=True),
}
