"""A picture of a whole tile."""

from typing import Any

import numpy as np
from PIL import Image

from .._contents import Contents
from .._tile import Floats
from ._scenery import on_one_grid

_MOST_COLUMNS = 1_100_000  # about one for each pixel that the land covers
_MOST_VOXELS = 400_000_000
_SCALES = (16, 8, 4, 2, 1, 0.5, 0.25)
_SMALLEST = 1.2  # voxels. A lower plant would be drawn as a block many times its size.
_YAW, _SUN_YAW, _SUN_PITCH = 35, -97, 38  # degrees. The sun is low and to the left, so that shadows show.
_SAMPLES = 32  # along a side, to learn the lie of the land
_VIEW: dict[str, Any] = {"width": 1600, "height": 1000, "pitch": 30, "zoom": 1.05, "ground": False}


def picture_of(contents: Contents, cut: tuple[Any, ...] | None = None, **options: Any) -> Image.Image:
    """Draw the tile in the finest voxels that the picture can show."""
    from voxolith_genkit.preview import cut_away, render  # it loads numba, which a refusal should not wait for

    tile = contents.tile
    heights = contents.terrain.land.height(*tile.columns(_SAMPLES / max(tile[2:]), rim=1))
    area = tile.width * tile.depth
    finest = min(np.sqrt(_MOST_COLUMNS / area), np.cbrt(_MOST_VOXELS / area / (np.ptp(heights) + 1)))
    scale = next((scale for scale in _SCALES if scale <= finest), _SCALES[-1])
    stands = (stand for stand in contents.stands() if stand.asset.height * scale >= _SMALLEST)
    model = on_one_grid(contents, stands, scale).merged()
    yaw = options.get("yaw", _YAW + 90 * _lowest_corner(heights) * bool(contents.terrain.whole))
    toward, up = np.radians([yaw + _SUN_YAW, _SUN_PITCH])
    view = _VIEW | {"yaw": yaw, "sun": (np.sin(toward) * np.cos(up), np.sin(up), np.cos(toward) * np.cos(up))} | options
    return render(cut_away(model, *cut) if cut else model, **view)


def _lowest_corner(heights: Floats) -> int:
    """Count the quarter turns to the corner from which the mountains stand at the back, and hide nothing."""
    x, z = (side // 2 for side in heights.shape)
    quarters = heights[-x:, -z:], heights[-x:, :z], heights[:x, :z], heights[:x, -z:]
    return int(np.argmin([one.mean() + one.max() for one in quarters]))
