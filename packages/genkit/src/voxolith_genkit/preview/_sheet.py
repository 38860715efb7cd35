"""Contact sheets: labelled pictures in a grid."""

import math
from collections.abc import Iterable

from PIL import Image, ImageDraw, ImageFont

from voxolith_engine import VoxolithError

from .._checks import check_count, check_whole

_MOST_PIXELS = 1 << 28
_PAPER = (24, 27, 33)
_INK = (226, 230, 236)
# In pixels.
_GAP = 4
_LABEL_HEIGHT = 22
_TITLE_HEIGHT = 34
_SMALLEST_TEXT = 8


def contact_sheet(
    cells: Iterable[tuple[Image.Image, str]], *, columns: int | None = None, title: str = ""
) -> Image.Image:
    """Lay `(picture, label)` pairs out in rows, by default about as many as there are columns."""
    cells = list(cells)
    if not cells:
        raise VoxolithError("A contact sheet needs at least one picture.")
    columns = math.ceil(math.sqrt(len(cells))) if columns is None else check_whole("columns", columns, 1)
    columns = min(columns, len(cells))
    width, height = (max(picture.size[axis] for picture, _ in cells) for axis in (0, 1))
    top = _TITLE_HEIGHT if title else _GAP
    rows = math.ceil(len(cells) / columns)
    size = columns * (width + _GAP) + _GAP, top + rows * (height + _LABEL_HEIGHT)
    check_count("pixels", size[0] * size[1], _MOST_PIXELS)
    sheet = Image.new("RGB", size, _PAPER)
    _write(sheet, title, (0, 0, sheet.width, top))
    for place, (picture, label) in enumerate(cells):
        x, y = _GAP + place % columns * (width + _GAP), top + place // columns * (height + _LABEL_HEIGHT)
        corner = x + (width - picture.width) // 2, y + height - picture.height
        sheet.paste(picture, corner, picture if picture.mode == "RGBA" else None)
        _write(sheet, label, (x, y + height, width, _LABEL_HEIGHT))
    return sheet


def _write(sheet: Image.Image, text: str, box: tuple[int, int, int, int]) -> None:
    """Centre a line of text in a box: smaller if it is long, and cut short if it is still too long."""
    x, y, width, height = box
    text = " ".join(text.split())[:width]
    if not text:
        return
    size = height * 3 // 5
    while (font := ImageFont.load_default(size)).getlength(text) > width and size > _SMALLEST_TEXT:
        size -= 1
    while font.getlength(text) > width and len(text) > 4:
        text = f"{text[:-4]}..."
    ImageDraw.Draw(sheet).text((x + width / 2, y + height / 2), text, _INK, font, anchor="mm")
