"""Every preset side by side at life size."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

import voxolith_engine as vx
from voxolith_genkit.preview import render

from .shots import SEED

_PAPER, _INK = (226, 232, 238), (40, 46, 54)
# In pixels.
_WIDTH, _GAP, _LABELS, _TEXT, _LARGEST_RENDER = 1800, 14, 40, 13, 520
# Each row starts at a height, and has a measuring bar. Both are in metres.
_ROWS = ((15.0, 10.0), (4.0, 5.0), (1.1, 1.0), (0.0, 0.5))


class _Specimen(NamedTuple):
    name: str
    picture: Image.Image
    metres: float

    @property
    def width(self) -> float:
        return self.metres * self.picture.width / self.picture.height


def draw_lineup() -> Image.Image:
    """Draw the presets in rows, from the tallest down."""
    names = [f"{generator.id}:{preset}" for generator in vx.generators().values() for preset in generator.presets]
    left, rows = sorted(map(_specimen, names), key=lambda specimen: -specimen.metres), []
    for least, bar in _ROWS:
        own, left = [one for one in left if one.metres >= least], [one for one in left if one.metres < least]
        rows += [_row(own, bar)] if own else []
    whole = Image.new("RGB", (_WIDTH, sum(row.height for row in rows)))
    for place, row in enumerate(rows):
        whole.paste(row, (0, sum(above.height for above in rows[:place])))
    return whole


def _specimen(name: str) -> _Specimen:
    """Seen level and without perspective, the picture's height is the model's."""
    model = vx.generate(name, seed=SEED).model
    picture = render(model, width=_LARGEST_RENDER, height=_LARGEST_RENDER, pitch=0, fov=0, transparent=True, samples=1)
    return _Specimen(name.partition(":")[2], picture.crop(picture.getbbox()), model.size[1] / model.voxels_per_metre)


def _row(specimens: Sequence[_Specimen], bar: float) -> Image.Image:
    per_metre = (_WIDTH - _GAP * (len(specimens) + 6)) / sum(one.width for one in specimens)
    ground = round(max(specimens[0].metres, bar) * per_metre) + 2 * _GAP
    row = Image.new("RGB", (_WIDTH, ground + _LABELS), _PAPER)
    pen, font, x = ImageDraw.Draw(row), ImageFont.load_default(_TEXT), 4.0 * _GAP
    pen.line([(1.5 * _GAP, ground - bar * per_metre), (1.5 * _GAP, ground), (_WIDTH - _GAP, ground)], _INK, 2)
    pen.text((1.5 * _GAP, ground - bar * per_metre - 3), f"{bar:g} m", _INK, font, anchor="mb")
    for place, one in enumerate(specimens):
        width, height = (max(round(side * per_metre), 1) for side in (one.width, one.metres))
        picture = one.picture.resize((width, height), Image.Resampling.LANCZOS)
        row.paste(picture, (round(x), ground - height), picture)
        pen.text((x + width / 2, ground + 4 + place % 2 * (_TEXT + 2)), one.name, _INK, font, anchor="ma")
        x += width + _GAP
    return row
