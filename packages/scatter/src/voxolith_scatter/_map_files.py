"""Reading a user's height maps and masks."""

import warnings

import numpy as np
from numpy.typing import NDArray
from PIL import Image, UnidentifiedImageError

import voxolith_engine as vx

from ._maps import Map
from ._tile import Tile

_MAX_PIXELS = 4097**2


def read_map(path: str, what: str, tile: Tile, size: tuple[float, ...] | None) -> Map:
    """Read a PNG's brightness. It shows `size` metres from 0, or else the tile. Its rows run along x."""
    values = _brightness(path, what).T
    corner, (width, depth) = ((0, 0), size) if size else ((tile.x, tile.z), (tile.width, tile.depth))
    if not size and corner != (0, 0):
        warnings.warn(
            f"The {what} is stretched over this tile alone. For tiles that join, give the map size.",
            vx.VoxolithWarning,
            stacklevel=2,
        )
    cell = width / values.shape[0], depth / values.shape[1]
    return Map(values, (corner[0] + cell[0] / 2, corner[1] + cell[1] / 2), cell)


def _brightness(path: str, what: str) -> NDArray[np.float32]:
    vx.note_input(path)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", Image.DecompressionBombWarning)  # our own limit is lower
            with Image.open(path, formats=["PNG"]) as picture:
                if picture.width * picture.height > _MAX_PIXELS:
                    raise Image.DecompressionBombError
                return _grey(picture)
    except Image.DecompressionBombError:
        reason = f"it is over the limit of {_MAX_PIXELS:,} pixels"
    except UnidentifiedImageError:
        reason = "it is not a PNG"
    except (OSError, ValueError, SyntaxError) as error:  # Pillow reports some damage as a SyntaxError
        reason = str(getattr(error, "strerror", None) or error)
    raise vx.VoxolithError(f"Cannot read the {what} {path}: {reason}.")


def _grey(picture: Image.Image) -> NDArray[np.float32]:
    """Keep all 16 bits of a grey picture that has them. What is transparent is white, as on paper."""
    if picture.mode.startswith("I"):
        return np.asarray(picture, np.float32) / np.float32(0xFFFF)
    on_white = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    return np.asarray(on_white.convert("L"), np.float32) / np.float32(0xFF)
