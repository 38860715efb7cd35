"""The pixels of a user's picture, with all their bits."""

import math
import warnings
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, UnidentifiedImageError

import voxolith_engine as vx

MAP_SUFFIXES = (".png", ".tif", ".tiff", ".exr", ".r16", ".raw")

_MAX_SIDE = 8193
_TOO_LARGE = f"it is over the limit of {_MAX_SIDE}x{_MAX_SIDE} pixels"
_EXR_MAGIC = b"\x76\x2f\x31\x01"


class Pixels(NamedTuple):
    """Arrays `[x, z]`: a picture's rows run along x."""

    colors: NDArray[Any]
    """With a last axis of one grey, or of red, green and blue."""
    alpha: NDArray[Any] | None
    notes: dict[str, Any]
    """The texts in a PNG."""

    @property
    def white(self) -> float:
        """The brightest value of its type."""
        return 1.0 if self.colors.dtype.kind == "f" else float(np.iinfo(self.colors.dtype).max)


def read_pixels(path: str, what: str, corners: tuple[int, int]) -> Pixels:
    """Read a picture. `corners` is the shape to try first for a file that has no header."""
    vx.note_input(path)
    suffix, notes = Path(path).suffix.lower(), dict[str, Any]()
    try:
        if suffix in (".r16", ".raw"):
            rows = _read_raw(Path(path), corners)
        elif suffix == ".exr":
            rows = _read_exr(path)
        else:
            rows, notes = _read_png_or_tiff(path)
    except UnidentifiedImageError:
        reason = "it is not a PNG or a TIFF"
    except (OSError, ValueError, SyntaxError, RuntimeError) as error:  # the decoders report damage in all these ways
        reason = str(getattr(error, "strerror", None) or error)
    else:
        channels = np.atleast_3d(rows).transpose(1, 0, 2)
        has_alpha = channels.shape[2] in (2, 4)
        return Pixels(
            channels[..., : 3 if channels.shape[2] > 2 else 1], channels[..., -1] if has_alpha else None, notes
        )
    raise vx.VoxolithError(f"Cannot read the {what} {path}: {reason.rstrip('.')}.")


def _read_png_or_tiff(path: str) -> tuple[NDArray[Any], dict[str, Any]]:
    """Pillow reads the header. It would cut the pixels to 8 bits if they have colours or alpha."""
    import imagecodecs  # slow to import

    with warnings.catch_warnings():
        warnings.simplefilter("ignore", Image.DecompressionBombWarning)  # our own limit is lower
        try:
            picture = Image.open(path, formats=["PNG", "TIFF"])
        except Image.DecompressionBombError:
            raise ValueError(_TOO_LARGE) from None
    with picture:
        _check_size(*picture.size)
        notes = {str(key): value for key, value in picture.info.items()}
        if picture.mode in ("1", "P", "CMYK"):
            return np.asarray(picture.convert("RGBA")), notes
        decode = imagecodecs.png_decode if picture.format == "PNG" else imagecodecs.tiff_decode
    return decode(Path(path).read_bytes()), notes


def _read_exr(path: str) -> NDArray[Any]:
    import OpenEXR

    with Path(path).open("rb") as file:
        if file.read(len(_EXR_MAGIC)) != _EXR_MAGIC:
            raise ValueError("it is not an EXR")
    low, high = OpenEXR.File(path, header_only=True).header()["dataWindow"]
    _check_size(*(high.astype(int) - low + 1))
    channels = OpenEXR.File(path, separate_channels=True).channels()
    if not channels:
        raise ValueError("it is damaged")
    # Terrain tools keep heights in red alone.
    return channels[next((name for name in "RYZ" if name in channels), min(channels))].pixels.astype(np.float32)


def _read_raw(path: Path, corners: tuple[int, int]) -> NDArray[np.uint16]:
    size = path.stat().st_size
    width, depth = corners if size == 2 * math.prod(corners) else (math.isqrt(size // 2),) * 2
    if not size or size != 2 * width * depth:
        raise ValueError(f"its {size:,} bytes are no square of 16-bit values, nor one for each metre of the map")
    _check_size(width, depth)
    return np.fromfile(path, "<u2").reshape(depth, width)


def _check_size(width: int, height: int) -> None:
    if width * height > _MAX_SIDE**2:
        raise ValueError(_TOO_LARGE)
