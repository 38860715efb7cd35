"""A picture of a whole tile."""

from PIL import Image

import voxolith_engine as vx

from ._tile import Tile

_SIZE = 1600, 1000
_MOST_COLUMNS = 1_100_000  # about one for each pixel that the land covers
_SUN = (-0.68, 0.6, 0.36)  # low and to the left, so that shadows show
_SCALES = (16, 8, 4, 2, 1)


def picture_scale(tile: Tile) -> int:
    """Choose the finest voxels that the picture can show."""
    return next(scale for scale in _SCALES if tile.width * tile.depth * scale * scale <= _MOST_COLUMNS)


def picture_of(model: vx.Model) -> Image.Image:
    """Draw the merged models."""
    from voxolith_genkit.preview import render  # it loads numba, which a refusal should not wait for

    return render(model, width=_SIZE[0], height=_SIZE[1], yaw=35, pitch=30, zoom=1.05, sun=_SUN, ground=False)
