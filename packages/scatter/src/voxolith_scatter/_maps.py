"""Grids of values that lie over the land: a user's pictures, and the shade of the trees."""

import warnings
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, UnidentifiedImageError

import voxolith_engine as vx

from ._tile import Floats, Tile

_MAX_PIXELS = 4097**2


class Map(NamedTuple):
    """Values from 0 to 1, `[x, z]`, at the middles of equal cells. Past its edges it stays level."""

    values: NDArray[np.float32]
    corner: tuple[int, int]
    """Where it begins, in metres."""
    cell: tuple[float, float]
    """The sides of a cell, in metres."""

    def at(self, x: Floats, z: Floats) -> Floats:
        """Read it between its cells."""
        (x0, x1, along_x), (z0, z1, along_z) = self._between(x, 0), self._between(z, 1)
        near = self.values[x0, z0] + (self.values[x1, z0] - self.values[x0, z0]) * along_x
        far = self.values[x0, z1] + (self.values[x1, z1] - self.values[x0, z1]) * along_x
        return near + (far - near) * along_z

    def _between(self, place: Floats, axis: int) -> tuple[NDArray[np.intp], NDArray[np.intp], Floats]:
        cells, last = (place - self.corner[axis]) / self.cell[axis] - 0.5, self.values.shape[axis] - 1
        below = np.floor(cells).astype(np.intp)
        return np.clip(below, 0, last), np.clip(below + 1, 0, last), cells - below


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
    return Map(values, corner, (width / values.shape[0], depth / values.shape[1]))


def _brightness(path: str, what: str) -> NDArray[np.float32]:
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
