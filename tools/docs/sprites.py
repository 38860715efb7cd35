"""The picture on the page about sprites."""

from PIL import Image

import voxolith_engine as vx
from voxolith_genkit.preview import sprite_sheet

from .shots import SEED

_PIXELS_PER_METRE = {"oak": 2.6, "boulder": 10, "fly agaric": 230}
_PALETTE = ("1f2a24", "2f5233", "4f8035", "9cc457", "4a3426", "8a6a45", "5d6066", "9a9c98", "e8e4d4", "c23a2b")
_ROWS = (("oak", None), ("oak", _PALETTE), ("boulder", _PALETTE), ("fly agaric", _PALETTE))
_BACKGROUND = (150, 172, 196)
_ZOOM = 2


def draw_sprites() -> Image.Image:
    """Draw a sheet in its own colours, and three in a palette of ten."""
    sheets = [
        sprite_sheet(vx.generate(name, seed=SEED), pixels_per_metre=_PIXELS_PER_METRE[name], palette=palette).image
        for name, palette in _ROWS
    ]
    width, height = max(sheet.width for sheet in sheets), sum(sheet.height for sheet in sheets)
    picture, top = Image.new("RGB", (width, height), _BACKGROUND), 0
    for sheet in sheets:
        picture.paste(sheet, ((width - sheet.width) // 2, top), sheet)
        top += sheet.height
    return picture.resize((_ZOOM * width, _ZOOM * height), Image.Resampling.NEAREST)
