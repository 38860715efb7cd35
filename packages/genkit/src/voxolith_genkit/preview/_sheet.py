"""Contact sheets: labelled pictures in a grid."""

import math
import reprlib
import unicodedata
from collections.abc import Iterable
from functools import cache

import fontpkg  # type: ignore[import-untyped]
from PIL import Image, ImageDraw, ImageFont

from voxolith_engine import Entity, Model, VoxolithError

from .._checks import check_count, check_whole
from ._subject import listed

Subject = Image.Image | Model | Entity

_MOST_PIXELS = 1 << 28
_FONT = "Roboto"  # Pillow's own has hardly more than ASCII, and this has Latin, Greek and Cyrillic
_PAPER = (24, 27, 33)
_INK = (226, 230, 236)
# In pixels.
_CELL_SIDE = 360
_GAP = 4
_LABEL_HEIGHT = 22
_TITLE_HEIGHT = 34
_SMALLEST_TEXT = 8


def contact_sheet(
    cells: Iterable[Subject | tuple[Subject, str]], *, columns: int | None = None, title: str = ""
) -> Image.Image:
    """Lay labelled pictures out in a grid.

    Args:
        cells: Each is a picture, a model or an entity, alone or in a pair with its label. Models are drawn as `render`
            does, and an entity's own label is its id.
        columns: Pictures in a row. By default, about as many as there are rows.
        title: A line of text above them.
    """
    columns = None if columns is None else check_whole("columns", columns, 1)
    pictures = [_labelled_picture(cell) for cell in listed(cells, "pictures, models or entities")]
    if not pictures:
        raise VoxolithError("A contact sheet needs at least one picture.")
    columns = min(columns or math.ceil(math.sqrt(len(pictures))), len(pictures))
    width, height = (max(picture.size[axis] for picture, _ in pictures) for axis in (0, 1))
    top = _TITLE_HEIGHT if title else _GAP
    rows = math.ceil(len(pictures) / columns)
    size = columns * (width + _GAP) + _GAP, top + rows * (height + _LABEL_HEIGHT)
    check_count("pixels", size[0] * size[1], _MOST_PIXELS)
    sheet = Image.new("RGB", size, _PAPER)
    _write(sheet, title or "", (0, 0, sheet.width, top))
    for place, (picture, label) in enumerate(pictures):
        x, y = _GAP + place % columns * (width + _GAP), top + place // columns * (height + _LABEL_HEIGHT)
        corner = x + (width - picture.width) // 2, y + height - picture.height
        sheet.paste(picture, corner, picture if picture.mode == "RGBA" else None)
        _write(sheet, label, (x, y + height, width, _LABEL_HEIGHT))
    return sheet


def _labelled_picture(cell: object) -> tuple[Image.Image, object]:
    subject, label = cell if isinstance(cell, (tuple, list)) and len(cell) == 2 else (cell, None)
    if not isinstance(subject, Subject) or isinstance(label, Subject):
        raise VoxolithError(
            "Each cell of a sheet is a picture, a model or an entity, or a pair of one and its label, "
            f"not {reprlib.repr(cell)}."
        )
    if label is None:
        label = subject.id if isinstance(subject, Entity) else ""
    if isinstance(subject, Image.Image):
        return subject, label
    from ._render import render  # and numba with it

    return render(subject, width=_CELL_SIDE, height=_CELL_SIDE), label


def _write(sheet: Image.Image, label: object, box: tuple[int, int, int, int]) -> None:
    """Centre a line of text in a box: smaller if it is long, and cut short if it is still too long."""
    x, y, width, height = box
    # Composed, since macOS gives file names with their accents apart, and Pillow alone would misplace those.
    text = unicodedata.normalize("NFC", " ".join(str(label).split()))[:width]
    if not text:
        return
    size = height * 3 // 5
    while (font := _font(size)).getlength(text) > width and size > _SMALLEST_TEXT:
        size -= 1
    while font.getlength(text) > width and len(text) > 4:
        text = f"{text[:-4]}..."
    ImageDraw.Draw(sheet).text((x + width / 2, y + height / 2), text, _INK, font, anchor="mm")


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(fontpkg.path(_FONT)), size)
